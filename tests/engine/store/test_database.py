import sqlite3
import sys
from contextlib import closing

import pytest

from helpers import FIXTURES
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.readings import SessionReading
from pitchload_engine.store import database


def connect(club):
    return closing(sqlite3.connect(club.folder / database.RECORDS_FILE, isolation_level=None))


def test_a_locked_club_says_so_and_loses_nothing(load, club, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_S", 0.05)
    load(FIXTURES / "club_players.csv")
    plan = load.preview(FIXTURES / "club_sessions.csv")
    with connect(club) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(PitchloadError, match="locked by another program"):
            club.commit(plan)
    assert club.table("sessions").empty
    assert club.commit(plan).changed


def test_a_club_from_a_newer_version_is_refused_untouched(club):
    club.set({"name": "Rovers"})
    with connect(club) as other:
        other.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('pitchload', 'v999')"
        )
    before = (club.folder / database.RECORDS_FILE).read_bytes()
    with pytest.raises(PitchloadError, match="newer Pitchload"):
        club.set({"name": "United"})
    assert (club.folder / database.RECORDS_FILE).read_bytes() == before


def test_a_damaged_club_says_so(club):
    club.folder.mkdir()
    (club.folder / database.RECORDS_FILE).write_bytes(b"not a database" * 100)
    with pytest.raises(PitchloadError, match="damaged"):
        club.records()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_the_owner_can_read_a_club(club):
    club.set({"name": "Rovers"})
    assert {path.stat().st_mode & 0o077 for path in (club.folder, *club.folder.iterdir())} == {0}


def test_a_reading_ends_with_the_metrics_in_their_order():
    assert SessionReading._fields[-len(METRICS) :] == tuple(METRICS)
