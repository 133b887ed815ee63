import json
import shutil
import sys
import zipfile
from contextlib import closing
from datetime import date, timedelta

import pytest
from sqlcipher3 import dbapi2

from helpers import FIXTURES, Importer, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store.files import backups
from pitchload_engine.store.schema import SCHEMA_VERSION
from safety.clubs import (
    EITHER,
    PASSPHRASE,
    files_holding,
    make_club,
    open_club,
    state,
    with_backups,
)


@EITHER
def test_one_file_moves_a_whole_club(tmp_path, passphrase):
    club, other = make_club(tmp_path, passphrase), open_club(tmp_path / "other")
    (club.folder / "models").mkdir()
    (club.folder / "models" / "own.json").write_text("{}")
    club.backups.back_up(tmp_path / "all.pitchload")
    other.backups.restore(tmp_path / "all.pitchload", passphrase)
    assert state(open_club(other.folder, passphrase)) == state(club)
    assert (other.folder / "models" / "own.json").read_text() == "{}"
    assert other.backups.is_encrypted == bool(passphrase)


@EITHER
def test_the_second_folder_alone_brings_back_the_club_with_its_traces(tmp_path, passphrase):
    club = with_backups(tmp_path, passphrase)
    before = state(club)
    shutil.rmtree(club.folder)
    (file,) = (tmp_path / "usb").rglob("*daily.sqlite")
    again = open_club(club.folder, passphrase)
    again.backups.restore(file)
    assert state(again) == before
    again.backups.back_up_daily(day(51))
    assert file.exists()


def test_a_missing_second_folder_is_a_warning(tmp_path):
    club = with_backups(tmp_path)
    shutil.rmtree(tmp_path / "usb")
    assert "could not be brought up to date" in club.backups.back_up_daily(day(51))
    assert len(backups.listed(club.vault.backups)) == 2


def test_backups_are_thinned_by_day_week_and_month(club):
    club.edits.set({"name": "Rovers"})
    for n in range(100):
        club.backups.back_up_daily(date(2026, 1, 1) + timedelta(days=n))
    kept = [f"{backup.made_at:%m-%d}" for backup in backups.listed(club.vault.backups)]
    assert kept == [
        *(f"04-{n:02}" for n in range(10, 3, -1)),
        "03-31",
        "03-29",
        "03-22",
        "03-15",
        "02-28",
        "01-31",
    ]


@pytest.mark.parametrize("harm", ["cut", "scribbled", "other"])
def test_a_bad_backup_replaces_nothing(tmp_path, harm):
    club, file = make_club(tmp_path), tmp_path / "backup"
    club.backups.back_up(file)
    data = file.read_bytes()
    harmed = {
        "cut": data[: len(data) // 2],
        "scribbled": data[:8192] + b"x" * 30_000 + data[38_192:],
    }
    file.write_bytes(harmed.get(harm, club.vault.traces.read_bytes()))
    before = state(club)
    with pytest.raises(PitchloadError, match="is not a Pitchload backup"):
        club.backups.restore(file)
    assert state(club) == before


def test_a_restore_can_itself_be_taken_back(tmp_path):
    club = make_club(tmp_path)
    club.backups.back_up(tmp_path / "backup")
    club.edits.save_player(None, "Late Signing")
    latest = state(club)
    club.backups.restore(tmp_path / "backup")
    assert state(club) != latest
    club.backups.restore(club.backups.last_good_backup().path)
    assert state(club) == latest


@EITHER
@pytest.mark.parametrize("content", [b"", b"not a database" * 999, None])
def test_a_damaged_club_goes_back_to_its_last_good_backup(tmp_path, passphrase, content):
    club = with_backups(tmp_path, passphrase)
    before = state(club)
    club.backups.back_up_daily(day(51))
    for newest in tmp_path.rglob(f"{day(51)}*.sqlite"):
        newest.write_bytes(b"also damaged" * 999)
    club.vault.records.unlink() if content is None else club.vault.records.write_bytes(content)
    club = open_club(club.folder, passphrase)
    with pytest.raises(Damaged):
        club.records()
    good = club.backups.last_good_backup()
    assert good.made_at.date() == day(50)
    club.backups.restore(good.path)
    assert state(club) == before


def test_a_passphrase_covers_every_file_and_can_be_changed(tmp_path):
    club = with_backups(tmp_path)
    before, places = state(club), (club.folder, tmp_path / "usb")
    assert len(files_holding("Nordvik", *places)) >= 3
    club.backups.set_passphrase("the first one")
    club.backups.set_passphrase(PASSPHRASE)
    assert state(open_club(club.folder, PASSPHRASE)) == before
    club.reports.table("movement")
    assert (club.folder / "fits.sqlite").exists()
    assert files_holding("Nordvik", *places) + files_holding("SQLite format", *places) == []
    for wrong in (None, "the first one"):
        with pytest.raises(PassphraseNeeded):
            open_club(club.folder, wrong).records()
    with closing(dbapi2.connect(str(club.vault.records))) as plain_sqlcipher:
        plain_sqlcipher.execute("PRAGMA key = '{}'".format(PASSPHRASE.replace("'", "''")))
        assert ("Ada Nordvik",) in plain_sqlcipher.execute("SELECT spelling FROM names").fetchall()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_the_owner_can_read_a_club(tmp_path):
    club = with_backups(tmp_path)
    club.backups.erase(2)
    club.backups.back_up(tmp_path / "usb" / "file")
    paths = [club.folder, *club.folder.rglob("*"), *(tmp_path / "usb").rglob("*")]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


def test_erasure_leaves_no_trace_of_the_name_and_spares_the_others(tmp_path):
    club = make_club(tmp_path)
    load = Importer(club, tmp_path)
    load(
        csv_of(
            "Player,Date,Minutes,Session",
            [
                ("Ada Berg", day(32), 30, '"Extras with NORDVIK, Ada"'),
                ("A. Nordvik", day(32), 30, "Extras"),
            ],
        ),
        "AdaNordvik.csv",
    )
    ids = {player.name: player.id for player in club.records().players.values()}
    club.edits.merge_players(ids["A. Nordvik"], ids["Ada Nordvik"])
    (tmp_path / "usb").mkdir()
    club.edits.set({"backup-folder": str(tmp_path / "usb")})
    club.backups.back_up_daily(day(50))
    before, trace = club.reports.table("sessions"), bytes.fromhex(state(club)[1][0])[100:130]
    club.backups.erase(ids["Ada Nordvik"])
    assert files_holding("Nordvik", club.folder, tmp_path / "usb") == []
    assert not any(trace in path.read_bytes() for path in tmp_path.rglob("*.sqlite"))
    club.backups.restore(club.backups.last_good_backup().path)
    kept = ["player", "date", "minutes", "distance_m"]
    assert club.reports.table("sessions")[kept].equals(
        before.loc[before["player"] != "Ada Nordvik", kept]
    )
    assert club.records().statuses[0].note == "Caught it from (erased)'s flatmate"


def test_a_players_export_holds_all_of_theirs_and_no_one_elses(tmp_path):
    club = make_club(tmp_path)
    assert (
        grammar.main(
            [
                "export",
                "player",
                "--player",
                "ada nordvik",
                "--out",
                str(tmp_path / "ada.zip"),
                "--club",
                str(club.folder),
            ]
        )
        == 0
    )
    with zipfile.ZipFile(tmp_path / "ada.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert {
        "sessions.csv",
        "wellness.csv",
        "decisions.csv",
        "typed/duty.csv",
        "as stored/changes.csv",
    } <= set(texts)
    assert [
        len(text.splitlines()) for name, text in texts.items() if name.startswith("traces/")
    ] == [3001]
    for other in list(club.records().players.values())[1:]:
        assert other.name not in "".join(texts.values())


def test_the_command_line_encrypts_at_creation_and_asks_thereafter(tmp_path, monkeypatch, capsys):
    club = ["--club", str(tmp_path / "club")]
    monkeypatch.setenv("PITCHLOAD_PASSPHRASE", PASSPHRASE)
    assert grammar.main(["import", str(FIXTURES / "club_sessions.csv"), *club]) == 0
    assert grammar.main(["backup", str(tmp_path / "backup"), *club]) == 0
    assert grammar.main(["erase", "Ada Nordvik", *club]) == 2
    assert grammar.main(["erase", "Ada Nordvik", "--yes", *club]) == 0
    assert grammar.main(["restore", str(tmp_path / "backup"), *club]) == 0
    assert grammar.main(["export", "players", *club]) == 0
    assert "Ada Nordvik" in capsys.readouterr().out
    assert files_holding("Nordvik", tmp_path) == []
    monkeypatch.delenv("PITCHLOAD_PASSPHRASE")
    assert grammar.main(["export", "players", *club]) == 2
    assert "PITCHLOAD_PASSPHRASE" in capsys.readouterr().err


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_a_club_of_each_format_opens_whole(tmp_path, version):
    club = open_club(shutil.copytree(FIXTURES / "clubs" / f"v{version}", tmp_path / "club"))
    for name, expected in json.loads((club.folder / "expected.json").read_text()).items():
        assert club.reports.table(name)[list(expected)].map(str).to_dict("list") == expected
    records = club.records()
    assert (records.settings.name, records.settings.match_value) == ("Rovers", 7)
    assert [status.minutes_cap for status in records.statuses] == [30, None]
    assert [illness.return_date for illness in records.illnesses] == [day(5)] * (version > 1)
    assert records.duties[0].matches == {day(42): 90}
    assert records.fixtures[day(33)].opponent == "Eastbrook"
    assert club.reports.table("movement")["distance_m"].tolist() == pytest.approx([920], rel=0.02)


def test_an_erasure_reaches_a_backup_of_an_older_format(tmp_path):
    club = open_club(shutil.copytree(FIXTURES / "clubs" / "v1", tmp_path / "club"))
    (club.folder / "expected.json").unlink()
    ids = {player.name: player_id for player_id, player in club.records().players.items()}
    before_the_update = club.backups.last_good_backup().path
    club.backups.erase(ids["Ada Nordvik"])
    assert files_holding("Nordvik", club.folder) == []
    club.backups.restore(before_the_update)
    assert club.reports.table("players")["player"].tolist() == ["Béa Lacroix", "Cleo Marsh"]


def test_a_club_of_format_1_that_has_a_table_of_illnesses_opens(tmp_path):
    folder = shutil.copytree(FIXTURES / "clubs" / "v1", tmp_path / "club")
    with closing(dbapi2.connect(str(folder / "club.sqlite"))) as connection, connection:
        connection.execute(
            "CREATE TABLE illnesses (id INTEGER PRIMARY KEY, record INTEGER NOT NULL, source_id, "
            "replaced_by, source_rows, name_id INTEGER NOT NULL, date TEXT NOT NULL, return_date)"
        )
        connection.execute(
            "INSERT INTO illnesses VALUES (1, 1, 1, NULL, '[]', 1, '2025-03-05', NULL)"
        )
    assert [illness.first_day for illness in open_club(folder).records().illnesses] == [day(2)]
