"""`v2-typed` was made by the released version, with every kind of thing that it could type."""

import json
import shutil

import pytest

from helpers import FIXTURES, TODAY, day
from pitchload_engine.club import Club
from pitchload_engine.domain.planning import Plan
from pitchload_engine.domain.trace_entries import Period


def opened(folder):
    return Club(shutil.copytree(FIXTURES / "clubs" / "v2-typed", folder), today=lambda: TODAY)


@pytest.fixture
def old(tmp_path):
    return opened(tmp_path / "old")


def ids(club):
    return {player.name.split()[0]: player.id for player in club.records().players.values()}


def assert_as_released(club):
    expected = json.loads((FIXTURES / "clubs" / "v2-typed" / "expected.json").read_text("utf-8"))
    for name, columns in expected.items():
        assert club.reports.table(name)[list(columns)].map(str).to_dict("list") == columns


def test_every_table_reads_as_it_did(old):
    assert_as_released(old)


def test_plans_fixtures_gaps_and_periods_are_kept(old):
    records, who = old.records(), ids(old)
    fixtures = {on: (one.opponent, one.match_value) for on, one in records.fixtures.items()}
    assert fixtures == {day(13): ("Eastbrook Town", 10), day(33): ("Northgate", None)}
    days = {day(32): "training", day(33): "match"}
    assert old.plan.typed(day(21)) == Plan(
        days,
        {(who["Dee"], day(31)): 0, (who["Bea"], day(32)): 40, (who["Ada"], day(31)): 45},
        decided={(who["Ada"], day(31)): 45},
        team_days={0: days},
    )
    assert records.gaps == {(who["Cleo"], day(4)): "rest"}
    assert [(one.minutes_cap, one.note) for one in records.statuses] == [(30, "Easy")]
    assert records.duties[0].matches == {day(42): 90}
    assert records.players[who["Cleo"]].match_value == 9
    assert (records.settings.name, records.settings.sex) == ("Rovers", "female")
    assert old.movement.analysis().periods == [Period(day(30), "Half-time", 1, 2)]


def test_an_old_merge_deletion_and_import_can_still_be_undone(old):
    changes = {change.summary: change.id for change in old.history.changes()}
    old.history.undo(next(one for text, one in changes.items() if "Okorro into" in text))
    players = old.reports.table("players").set_index("player")
    assert players.loc["Dee Okorro", "position"] == "Goalkeeper"
    old.history.undo(changes["Cleo Marsh-Hale: Injury of 12 Mar 2025 deleted"])
    old.history.undo_import()
    injuries = old.reports.table("injuries").set_index("body_area")
    assert injuries.loc["foot", "diagnosis"] == "Blister"
    assert injuries.loc["ankle", ["diagnosis", "tissue"]].tolist() == ["Rolled it", None]


def test_the_backup_from_before_the_update_restores_whole(old):
    old.edits.merge_players(ids(old)["Ada"], ids(old)["Bea"])
    old.backups.restore(old.backups.last_good_backup().path)
    assert_as_released(old)


def test_two_copies_of_a_club_migrate_to_the_same_entries(old, tmp_path):
    ours, theirs = (club.history.changes() for club in (old, opened(tmp_path / "copy")))
    assert [one.id for one in ours] == [one.id for one in theirs]
    assert len({one.id for one in ours}) == len(ours) > 20
