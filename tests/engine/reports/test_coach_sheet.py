"""The coach sheet's limits, where they meet an injury, a stand-down or a sign-off."""

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.cases import Clearance
from pitchload_engine.domain.coach import Selection, coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury, SignOff
from pitchload_engine.domain.planning import Purpose

ADA, HURT, MORNING, MATCH = 1, 10, 12, 14


@pytest.fixture
def squad(club, load):
    """Ada is limited to 60 minutes of the coming match."""
    rows = [(name, day(n), 70) for n in range(HURT + 1) for name in ("Ada", "Bea")]
    load(csv_of("Player,Date,Minutes", rows))
    club.edits.save_fixture(day(MATCH), "Rovers")
    club.edits.plan_minutes(ADA, day(MATCH), 60)
    return club


def told(club, on=MORNING, session_type=None):
    briefing = club.reports.briefing(Request(day(on), session_type), days=1)
    sheet = coach_sheet(club.reports.for_report(briefing, "coach", None))
    (row,) = (row for row in sheet.rows if row.name == "Ada")
    return row.status, row.minutes_cap, row.later_caps


def test_minutes_planned_before_a_concussion_do_not_put_the_player_in_a_match(squad):
    assert told(squad) == (Selection.FULL, None, ((day(MATCH), 60),))
    squad.edits.save_injury(Injury(ADA, day(HURT), day(HURT + 1), diagnosis="Concussion"))
    assert told(squad) == told(squad, MATCH) == (Selection.REHAB, None, ())


def test_a_player_in_rehab_has_only_their_rehab_minutes(squad):
    squad.edits.save_injury(Injury(ADA, day(HURT), body_area="knee"))
    squad.edits.set_status(Status(ADA, "rehab", day(HURT + 1)))
    squad.edits.plan_minutes(ADA, day(MORNING), 30, Purpose.REHAB)
    assert told(squad) == (Selection.REHAB, 30, ())
    assert told(squad, MATCH) == (Selection.REHAB, None, ())


def test_a_player_signed_off_only_to_train_is_given_no_match_minutes(squad):
    record = squad.edits.save_injury(Injury(ADA, day(HURT), body_area="knee")).record
    squad.edits.sign_off(record, Clearance.TRAINING, SignOff(day(HURT + 1), "Club doctor"))
    assert told(squad) == (Selection.MODIFIED, None, ((day(MATCH), 0),))
    assert told(squad, MATCH) == (Selection.REHAB, None, ())
    assert told(squad, session_type="match")[0] is Selection.REHAB
    squad.edits.plan_day(day(MORNING), "match")
    assert told(squad)[0] is Selection.REHAB
