import csv
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from helpers import FIXTURES
from pitchload_desktop import places
from pitchload_desktop.cli import grammar
from pitchload_desktop.cli.export_flags import TABLES
from pitchload_engine.domain.model_names import MODELS

DOCS = (FIXTURES.parents[1] / "docs" / "command-line.md").read_text(encoding="utf-8")


@pytest.fixture
def run(capsys, club, qapp):
    def run(*arguments, code=0):
        assert grammar.main([*map(str, arguments), "--club", str(club.folder)]) == code
        return capsys.readouterr()

    return run


def rows(output):
    return list(csv.DictReader(io.StringIO(output.out)))


def test_tables_go_to_standard_output_with_the_promised_columns(run):
    assert run("import", *FIXTURES.glob("club_*.csv")).out == ""
    assert run("export", "sessions").out.startswith(
        "player,date,session_type,minutes,distance_m,played_minutes,"
    )
    assert (
        run("export", "injuries")
        .out.splitlines()[1]
        .startswith("Béa Lacroix,2025-02-03,2025-02-10,6,ankle")
    )
    risk = rows(run("risk", "--date", "2025-04-05", "--type", "match", "--minutes", 90))
    assert list(risk[0])[:6] == ["player", "probability", "low", "high", "tier", "advice"]
    highest, lower, out = risk
    assert float(highest["probability"]) > float(lower["probability"])
    assert (out["player"], out["probability"]) == ("Cleo Marsh", "")


def test_a_valuable_match_turns_the_advice_for_training(run):
    run("import", FIXTURES / "club_sessions.csv")
    assert {row["advice"] for row in rows(run("risk", "--type", "training"))} == {"play"}
    assert {
        row["advice"] for row in rows(run("risk", "--type", "training", "--match-value", 500))
    } == {"rest"}


@pytest.mark.parametrize("table", [table for table in TABLES if table != "player"])
def test_an_empty_club_exports_every_table_with_its_documented_columns(run, table):
    run("set", "sport", "rugby")
    header = run("export", table).out.splitlines()[0].split(",")
    row = re.search(rf"^\| `{table}` \|.*$", DOCS, re.M)[0]
    listed = re.search(r"`(\w+(?:,\w+)+)", row)[1].split(",")
    assert header[: len(listed)] == listed


def test_one_bad_file_stops_all_unless_it_is_skipped(run, load, club, tmp_path):
    load.write("Player,Date,Minutes\nAda,2025-03-13,60\n", "week/good.csv")
    load.write("Player,Date,RPE\nAda,03/04/2025,6\n", "week/unclear.csv")
    told = run("import", tmp_path / "week", code=2).err
    assert "unclear.csv" in told
    assert "--date-order" in told
    assert not club.folder.exists()
    run("import", tmp_path / "week", "--skip-bad")
    assert len(rows(run("export", "sessions"))) == 1
    run("undo")
    assert "no import to undo" in run("undo", code=2).err


@pytest.mark.parametrize(("arguments", "cause"), [
    (["set", "sport", "chess"], "one of football"),
    (["set", "colour", "red"], "no setting 'colour'"),
    (["export", "sessions", "--out", "table.txt"], ".csv or .xlsx"),
    (["export", "sessions", "--out", "missing/table.csv"], "cannot be written"),
    (["export", "audit", "--date", "2025-03-14"], "takes no --date"),
    (["export", "sessions", "--from", "2025-03-14"], "which is for `load`, `audit`"),
    (["export", "audit", "--from", "2025-03-14", "--to", "2025-03-01"], "before --from"),
    (["export", "player", "--out", "all.zip"], "Give --player"),
    (["report", "player", "--player", "Zed", "--out", "z.pdf"], "no player 'Zed'"),
    (["risk", "--date", "2020-01-01"], "no players on 1 Jan 2020"),
    (["demo"], "real records"),
])  # fmt: skip
def test_a_bad_request_exits_2_with_its_cause(run, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("import", FIXTURES / "club_sessions.csv")
    assert cause in run(*arguments, code=2).err


def test_a_name_is_never_a_formula(run, load, tmp_path):
    load('Player,Date,Minutes\n"=HYPERLINK(""x"")",2025-03-13,60\n')
    assert rows(run("export", "sessions"))[0]["player"] == '\'=HYPERLINK("x")'
    run("export", "sessions", "--out", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ('=HYPERLINK("x")', "s")
    assert (sheet["B2"].is_date, sheet["D2"].value) == (True, 60)


def test_after_the_demo_an_import_still_goes_to_the_real_club(run, load, capsys, qapp, demo_club):
    shutil.copytree(demo_club.folder, places.demo_club())  # Other tests make it.
    run("import", FIXTURES / "club_players.csv")
    assert grammar.main(["demo"]) == 0
    assert [Path(line).stat().st_size > 0 for line in capsys.readouterr().out.splitlines()] == [
        True
    ] * 4
    assert grammar.main(["import", str(FIXTURES / "club_sessions.csv")]) == 0
    assert len(load.column("player")) == 6


@pytest.mark.parametrize(("code", "unwanted"), [
    ("from pitchload_desktop.cli import grammar, running", "PySide6"),
    ("import pitchload_desktop.cli.grammar, pitchload_desktop.shell.window", "pandas"),
    ("import pitchload_desktop.features.squad.page", "sqlite_utils"),
    ("import pitchload_desktop.features.squad.page", "pyqtgraph"),
])  # fmt: skip
def test_heavy_libraries_load_only_where_they_are_needed(code, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert unwanted not in loaded.split()


def test_every_command_and_flag_is_documented():
    commands = grammar.build_parser()._subparsers._group_actions[0].choices
    for name, parser in commands.items():
        assert f"pitchload {name}" in DOCS
        assert [
            flag for action in parser._actions for flag in action.option_strings if flag not in DOCS
        ] in ([], ["-h"])
    assert [name for name in (*TABLES, *MODELS) if f"`{name}`" not in DOCS] == []
    assert [key for key in grammar.PARSERS if f"`{key.replace('_', '-')}`" not in DOCS] == []


def test_messages_keep_their_accents_where_a_pipe_has_a_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "pitchload_desktop", "risk", "--club", tmp_path / "Łódź"]
    assert "Łódź" in subprocess.run(command, capture_output=True, encoding="utf-8").stderr


def test_a_command_does_its_work_though_no_one_reads_its_output(load, club):
    def unread(*arguments):
        reading, writing = os.pipe()
        os.close(reading)
        command = [sys.executable, "-m", "pitchload_desktop", *arguments, "--club", club.folder]
        with os.fdopen(writing, "wb") as pipe:
            return subprocess.call(command, stdout=pipe, stderr=pipe)

    assert unread("import", FIXTURES / "club_sessions.csv") == 0
    assert len(load.column("player")) == 6
    assert (unread("export", "sessions"), unread("set", "sport", "chess")) == (0, 2)
