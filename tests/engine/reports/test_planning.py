import math

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Decision, Request
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.planning import Duty, Plan

SQUAD = {
    "Ada": "Defender",
    "Bea": "Defender",
    "Cleo": "Defender",
    "Dee": "Keeper",
    "Eve": "Defender",
}
ADA = 1
# Weekday -> (type, minutes, metres)
WEEK = {
    0: ("training", 60, 3000),
    1: ("training", 60, 6000),
    3: ("training", 60, 4500),
    5: ("match", 90, 9900),
}


def weeks(load, numbers, players=SQUAD):
    rows = [
        (
            name,
            SQUAD[name],
            day(7 * week + weekday),
            kind,
            minutes,
            metres / (3 if name == "Dee" else 1),
        )
        for week in numbers
        for weekday, (kind, minutes, metres) in WEEK.items()
        for name in players
    ]
    load(csv_of("Player,Position,Date,Type,Minutes,Distance", rows))


@pytest.fixture
def planner(load, club):
    weeks(load, range(8))
    load(
        "Player,Date,Type,Minutes,Distance\n"
        + "".join(f"{name},{day(56)},training,60,3000\n" for name in SQUAD)
    )
    club.edits.plan_day(day(61), "match")
    return lambda **asked: club.plan.planner(Request(day(57), **asked))


def test_the_plan_follows_the_clubs_habits_and_compounds_the_risk(planner, club):
    (week,) = planner().weeks(Plan(), [0])
    assert [(one.session_type, one.minutes) for one in week.sessions if one.minutes] == [
        ("training", 60),
        ("training", 60),
        ("match", 90),
        ("training", 60),
    ]
    assert week.risk == pytest.approx(
        1 - math.prod(1 - one.estimate.probability for one in week.sessions if one.estimate)
    )
    assert week.load == pytest.approx(23_400, rel=0.02)
    assert week.acwr == pytest.approx(1, abs=0.02)
    assert week.sessions[0].estimate.probability == pytest.approx(
        club.reports.briefing(Request(day(57), "training")).players[0].estimate.probability
    )


def test_typed_minutes_are_kept_and_change_risk_and_load(planner, club):
    (usual,) = planner().weeks(Plan(), [0])
    club.edits.plan_minutes(ADA, day(61), 45)
    club.edits.plan_day(day(59), "rest")
    (week,) = planner().weeks(club.plan.typed(day(57)), [0])
    assert week.sessions[4].estimate.probability == pytest.approx(
        usual.sessions[4].estimate.probability / 2, rel=0.02
    )
    assert week.load == pytest.approx(usual.load - 9900 / 2 - 4500, rel=0.02)


def test_rest_is_advised_exactly_where_it_is_more_likely_than_not_to_pay(planner):
    made = planner(match_value=60)
    estimates = [
        made.session(Plan(minutes={(ADA, day(57)): minutes}), 0, 0).estimate
        for minutes in range(5, 300, 5)
    ]
    assert {(found.advice, found.rest_certainty > 0.5) for found in estimates} == {
        ("play", False),
        ("rest", True),
    }


def test_a_fixture_and_a_player_can_have_their_own_value(planner, club):
    def certainty(player, offset):
        return planner().session(club.plan.typed(day(57)), player, offset).estimate.rest_certainty

    match, training = certainty(0, 4), certainty(1, 0)
    club.edits.save_fixture(day(61), "A friendly", "1")
    assert certainty(0, 4) > match
    club.edits.save_player(ADA, "Ada", match_value="40")
    assert certainty(0, 0) > training == certainty(1, 0)
    club.edits.delete_fixture(day(61))
    assert planner().session(club.plan.typed(day(57)), 0, 4).estimate is None


def test_a_decision_is_frozen_and_becomes_the_plan(planner, club, load):
    estimate = planner().session(Plan(), 0, 4).estimate
    with pytest.raises(FieldError, match="who decided"):
        club.edits.log_decision(
            Decision(ADA, day(61), "match", estimate, "cap", 60, " ", "Tight calf")
        )
    club.edits.log_decision(
        Decision(ADA, day(61), "match", estimate, "cap", 60, "Physio", "Tight calf")
    )
    assert club.plan.typed(day(57)).minutes == {(ADA, day(61)): 60}
    club.history.undo_import()
    club.history.undo_import()
    (logged,) = club.plan.decisions()
    assert (logged.estimate, logged.why) == (estimate, "Tight calf")
    assert load.column("player", "decisions") == ["Ada"]


def days_of(club, first, last):
    table = club.reports.table("days")
    return table[(table["player"] == "Ada") & table["date"].between(day(first), day(last))]


def test_duty_is_estimated_from_match_minutes_and_position_and_marked(load, club):
    weeks(load, [*range(6), 7])
    weeks(load, [6], list(SQUAD)[1:])
    club.edits.save_duty(Duty(ADA, day(43), day(48)))
    assert days_of(club, 43, 48)["state"].tolist() == ["away"] * 6
    assert days_of(club, 43, 48)["distance_m"].isna().all()
    club.edits.save_duty(
        Duty(ADA, day(43), day(48), {day(46): 45}, club.records().duties[0].record)
    )
    away = days_of(club, 43, 48)
    assert away["state"].tolist() == ["estimated"] * 6
    # Two days before a match defenders run 4,500 m, on the days either side they rest.
    assert away["distance_m"].tolist()[1:5] == pytest.approx([4500, 0, 4950, 0])
    assert "No data for" not in " ".join(club.reports.briefing(Request(day(49))).players[0].review)
    with pytest.raises(FieldError, match="overlaps"):
        club.edits.save_duty(Duty(ADA, day(48), day(50)))


def test_a_failed_unit_is_estimated_from_team_mates_and_marked(load, club):
    rows = [("Ada", 30, 0), ("Bea", 60, 4200), ("Cleo", 60, 4800), ("Eve", 60, 6000)]
    load(csv_of("Player,Date,Minutes,Distance", [(name, day(0), *rest) for name, *rest in rows]))
    assert load.column("distance_m")[0] is None
    assert days_of(club, 0, 0)[["state", "distance_m"]].to_numpy().tolist() == [["estimated", 2400]]
    assert club.reports.briefing().players[0].weeks[1].estimated_days == 1
