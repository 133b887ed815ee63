import csv
import io

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from helpers import TODAY, Importer, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.club import Club
from pitchload_engine.domain.entries import Status

NAMES = ["Ana", "Bea", "Cat", "Dee", "Eve"]
HEADER = "player,date,type,minutes,distance (m)"
SESSIONS = [
    (name, day(7 * week + offset), kind, 90, 4000 + 100 * place + 1000 * offset)
    for week in range(4)
    for offset, kind in ((1, "training"), (3, "training"), (5, "match"))
    for place, name in enumerate(NAMES)
    if name != "Eve" or week < 3
]
DATES = "--from", day(21), "--to", day(27)


@pytest.fixture
def run(capsys, club, qapp):
    def run(*arguments, code=0, club=club):
        assert grammar.main([*map(str, arguments), "--club", str(club.folder)]) == code
        return capsys.readouterr()

    return run


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_the_commands_give_the_same_totals_with_their_dates(run, load, tmp_path):
    load(csv_of(HEADER, SESSIONS))
    output = run("export", "load", *DATES)
    assert output.out.startswith("player,sessions,minutes,distance_m,hsr_m,")
    rows = {row["player"]: row for row in csv.DictReader(io.StringIO(output.out))}
    assert (rows["Bea"]["sessions"], rows["Bea"]["distance_m"]) == ("3", "21300")
    assert (rows["Eve"]["sessions"], rows["Eve"]["distance_m"]) == ("0", "")
    assert "24 to 29 Mar 2025" in output.err
    run("report", "load", *DATES, "--out", tmp_path / "load.pdf")
    (page,) = pages_of(tmp_path / "load.pdf")
    assert "24 to 29 Mar 2025" in page
    assert "Bea 3 270 21,300" in page
    run("report", "load", "--out", tmp_path / "load.pdf")
    assert "no session" not in pages_of(tmp_path / "load.pdf")[0]
    run("report", "week", "--date", day(23), "--out", tmp_path / "week.pdf")
    # Thursday's median of 7,200, at Bea's 12,200 of the squad's 12,400.
    assert "Bea 5,100 (7,084)" in pages_of(tmp_path / "week.pdf")[0]


def test_dates_with_nothing_in_them_are_answered(run, load, tmp_path):
    load(csv_of(HEADER, SESSIONS))
    out = "--out", tmp_path / "a.pdf"
    assert "29 Mar 2025" in run("report", "load", "--from", day(40), *out, code=2).err
    assert run("export", "load", "--from", day(40)).out.count("\n") == 1
    assert "before the first" in run("export", "load", "--from", day(9), "--to", day(1), code=2).err
    assert "load" in run("report", "week", "--from", day(1), *out, code=2).err
    assert "No one" in run("report", "week", "--date", day(-30), *out, code=2).err
    assert not (tmp_path / "a.pdf").exists()


def test_what_is_wrong_with_a_player_changes_nothing_that_the_coach_gets(run, tmp_path):
    """Two clubs differ in all that is medical, but not in who could train."""
    given = []
    for diagnosis, area, sleep in (("Concussion", "head", 4), ("ACL rupture", "knee", 9)):
        folder = tmp_path / area
        club = Club(folder / "club", today=lambda: TODAY)
        load = Importer(club, folder)
        load(csv_of(HEADER, SESSIONS))
        load(
            f"player,injury date,return date,diagnosis,body area\nEve,{day(19)},,{diagnosis},{area}"
        )
        load(f"player,date,sleep hours,soreness\nAna,{day(22)},{sleep},{sleep}")
        apart = [
            (name, day(n), "rehab", f"{diagnosis} rehab", 30, 1000)
            for name in ("Dee", "Eve")
            for n in (23, 24)
        ]
        load(csv_of("player,date,type,session title,minutes,distance (m)", apart))
        bea = next(player.id for player in club.records().players.values() if player.name == "Bea")
        club.edits.set_status(Status(bea, "modified", day(21), minutes_cap=45, note=diagnosis))
        texts = []
        for dates in (DATES, ("--date", day(23)), ("--date", day(24))):
            texts.append(run("export", "load", *dates, club=club).out)
            run("export", "load", *dates, "--out", folder / "a.xlsx", club=club)
            texts += [str(list(sheet.values)) for sheet in load_workbook(folder / "a.xlsx")]
            run("report", "load", *dates, "--out", folder / "a.pdf", club=club)
            texts += pages_of(folder / "a.pdf")
        run("report", "week", "--date", day(24), "--out", folder / "a.pdf", club=club)
        given.append(" ".join([*texts, *pages_of(folder / "a.pdf")]).lower())
    assert given[0] == given[1]
    assert "eve" in given[0]
    for word in ("injur", "rehab", "risk", "medical", "modified", "sleep", "sore", "concussion"):
        assert word not in given[0]


@pytest.mark.parametrize("report", ["load", "week"])
def test_long_names_run_onto_a_second_page_and_each_prints_once(run, load, tmp_path, report):
    names = ["<b>Ada</b> & co", *(f"Þórdís Núñez-Wiśniewska {n:02}" for n in range(89))]
    load(csv_of(HEADER, [(name, day(1), "training", 60, 5000) for name in names]))
    run("report", report, "--date", day(1), "--out", tmp_path / "a.pdf")
    pages = pages_of(tmp_path / "a.pdf")
    assert len(pages) == 2
    assert [name for name in names if " ".join(pages).count(name) != 1] == []


@pytest.mark.parametrize("name", ["Ana", "Þórdís Núñez-Wiśniewska da Conceição"])
@pytest.mark.parametrize("dates", [("--date", day(24)), ("--from", day(0), "--to", day(24))])
def test_no_figure_or_heading_is_cut_however_many_measures(run, load, tmp_path, name, dates):
    header = (
        f"{HEADER},high speed running (m),sprint distance (m),accelerations,decelerations,"
        "max speed (km/h),rpe,player load,hmld"
    )
    usual = [
        (f"{name} {who}", when, kind, 90, 6000, 400, 90, 50, 45, 30, 4, 600, 900)
        for who, when, kind, *_ in SESSIONS
        if when < day(24)
    ]
    hard = [
        (f"{name} {who}", day(24), "training", 90, 12000, 1200, 90, 50, 45, 30, 9, 600, 900)
        for who in NAMES
    ]
    load(csv_of(header, usual + hard))
    run("report", "load", *dates, "--out", tmp_path / "a.pdf")
    text = " ".join(pages_of(tmp_path / "a.pdf"))
    assert "…" not in text
    for heading in ("Distance", "Top speed", "RPE load", "Of own match", "Of target", "Decels"):
        assert heading in text
    if dates[0] == "--date":
        assert "▲200% ▲300% ▲225%" in text


def test_a_session_that_is_hard_for_everyone_names_no_one(run, load, tmp_path):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    rows = [(name, day(n), "training", 60, 4000) for n in (1, 8, 15) for name in names]
    rows += [(name, day(22), "training", 60, 6000) for name in names[1:]]
    load(csv_of(HEADER, [*rows, (names[0], day(22), "training", 60, 2000)]))
    run("report", "load", "--out", tmp_path / "a.pdf")
    told = "Well over on distance: 9 of 10 players. Well under on distance: Player A 50%."
    assert told in pages_of(tmp_path / "a.pdf")[0]


def test_no_one_has_fallen_short_while_there_is_training_to_come(run, load, tmp_path):
    load(csv_of(HEADER, [(name, day(0), "training", 60, 5000) for name in NAMES]))
    for as_of, band in ((day(1), "Still needs"), (day(6), "Fell short by")):
        run("report", "week", "--date", as_of, "--out", tmp_path / "a.pdf")
        assert band in pages_of(tmp_path / "a.pdf")[0].partition("The line under")[0]
