from contextlib import closing

import pytest
from sqlcipher3 import dbapi2

from helpers import FIXTURES
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.readings import SessionReading
from pitchload_engine.store.files import cipher


def connect(club):
    return closing(dbapi2.connect(str(club.vault.records), isolation_level=None))


def test_a_locked_club_says_so_and_loses_nothing(load, club, monkeypatch):
    monkeypatch.setattr(cipher, "LOCK_WAIT_S", 0.05)
    load(FIXTURES / "club_players.csv")
    plan = load.preview(FIXTURES / "club_sessions.csv")
    with connect(club) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(PitchloadError, match="locked by another program"):
            club.imports.commit(plan)
    assert club.reports.table("sessions").empty
    assert club.imports.commit(plan).changed


def test_a_club_from_a_newer_version_is_refused_untouched(club):
    club.edits.set({"name": "Rovers"})
    with connect(club) as other:
        other.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('pitchload', 'v999')"
        )
    before = (club.vault.records).read_bytes()
    with pytest.raises(PitchloadError, match="newer Pitchload"):
        club.edits.set({"name": "United"})
    assert (club.vault.records).read_bytes() == before


def test_a_reading_ends_with_the_metrics_in_their_order():
    assert SessionReading._fields[-len(METRICS) :] == tuple(METRICS)
