"""What must wait for a person: returns, limits, leavers, silent days and misdated sessions."""

import numpy as np
import pytest
from msgspec.structs import astuple, replace

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Decision, Request
from pitchload_engine.domain.coach import Selection, coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.reports import tables
from pitchload_engine.reports.week_check import week_check

ADA, SQUAD = 1, ("Ada", "Bea", "Cat", "Dee")
LOG = "Player,Injury date,Return date,Diagnosis\nAda,{},{},{}"


def train(load, offsets, players=SQUAD):
    rows = [(name, day(n), 60, 5000) for n in offsets for name in players]
    load(csv_of("Player,Date,Minutes,Distance", rows))


def weekdays(first, last):
    return [n for n in range(first, last) if n % 7 < 5]


def make_today(club, offset):
    club.data.today = lambda: day(offset)


def adas_row(club):
    briefing = club.reports.for_report(club.reports.briefing(days=1), "coach", None)
    return next(row for row in coach_sheet(briefing).rows if row.name == "Ada")


def scored(club):
    return [one.player.name for one in club.reports.briefing(days=1).players if one.estimate]


@pytest.fixture
def week(load, club):
    make_today(club, 7)
    train(load, range(5))
    return club


@pytest.mark.parametrize("how", ["typed", "imported", "illness", "out", "rehab", "ill"])
def test_a_return_named_in_advance_waits_for_a_person(week, load, how):
    if how == "typed":
        week.edits.save_injury(Injury(ADA, day(4), day(10)))
    elif how in ("imported", "illness"):
        load(LOG.format(day(4), day(10), "Flu" if how == "illness" else "Sprain"))
    else:
        week.edits.set_status(Status(ADA, how, day(5), day(9)))
    for offset in (7, 10, 12):
        make_today(week, offset)
        row = adas_row(week)
        assert row.status in (Selection.OUT, Selection.REHAB)
        assert (row.return_to, row.is_overdue) == (day(10), offset == 12)
    if injuries := week.records().injuries:
        assert load.column("days_lost", "injuries") == [None]
        assert load.column("expected_return", "injuries") == [day(10)]
        week.edits.save_injury(replace(injuries[0], return_date=day(10)))
        assert load.column("days_lost", "injuries") == [5]
    else:
        week.edits.set_status(Status(ADA, "full", day(12)))
    assert adas_row(week).status is Selection.FULL


def test_a_later_log_closes_a_case_only_with_a_new_date(week, load):
    load(LOG.format(day(4), day(10), "Sprain"), "log.csv")
    make_today(week, 12)
    load(LOG.format(day(4), day(10), "Sprain"), "log.csv")
    assert adas_row(week).status is Selection.OUT
    load(LOG.format(day(4), day(11), "Sprain"), "log.csv")
    assert adas_row(week).status is Selection.FULL


def test_a_corrected_case_stays_expected_when_its_import_is_undone(week, load):
    load(LOG.format(day(4), day(10), "Sprain"))
    week.edits.save_injury(replace(week.records().injuries[0], side="left"))
    week.history.undo_import()
    make_today(week, 12)
    assert adas_row(week).is_overdue


def test_a_return_in_2205_is_no_days_lost(week):
    week.edits.save_injury(Injury(ADA, day(4), day(10).replace(year=2205)))
    audit = week.reports.for_report(week.reports.briefing(days=1), "audit", None).audit
    assert audit.this.rates["all"]["days_lost"] == 3


def test_no_one_is_cleared_in_advance(week):
    week.edits.set_status(Status(ADA, "out", day(5)))
    with pytest.raises(FieldError, match="ahead of the day"):
        week.edits.set_status(Status(ADA, "full", day(9)))


@pytest.mark.parametrize(
    ("typed", "allowed", "cap"),
    [
        (30, 30, 30),
        (30, None, 30),
        (None, 30, 30),
        (None, 55, 55),
        (0, None, 0),
        (None, 60, None),
        (75, 75, None),
    ],
)
def test_limited_minutes_reach_the_coach_sheet(week, typed, allowed, cap):
    week.edits.plan_minutes(ADA, day(7), typed)
    if allowed:
        estimate = week.plan.planner().session(week.plan.typed(day(7)), 0, 0).estimate
        week.edits.log_decision(
            Decision(ADA, day(7), "training", estimate, "play", allowed, "Jo", "Calf")
        )
    row = adas_row(week)
    assert (row.minutes_cap, row.status is Selection.FULL) == (cap, cap is None)


def test_a_limit_for_saturdays_match_is_on_mondays_sheet(week):
    week.edits.save_fixture(day(12))
    week.edits.plan_minutes(ADA, day(12), 70)
    assert adas_row(week).later_caps == ((day(12), 70),)


@pytest.mark.parametrize(("today", "shown"), [(12, 12), (200, 10), (600, 10)])
def test_a_session_mistyped_a_year_ahead_moves_nothing_and_is_pointed_out(load, club, today, shown):
    train(load, range(10))
    train(load, [374], ["Ada"])
    make_today(club, today)
    briefing = club.reports.briefing(days=1)
    assert (briefing.day, club.reports.table("days")["date"].max()) == (day(shown), day(9))
    ((dated, names, (readings,)),) = (astuple(one) for one in briefing.misdated)
    assert (dated, names) == (day(374), ("Ada",))
    club.edits.correct_session(readings, excluded=True)
    assert club.reports.briefing(days=1).questions == []


@pytest.fixture
def without_ada(load, club):
    train(load, weekdays(0, 14))
    train(load, weekdays(14, 49), SQUAD[1:])
    return club


def test_a_player_who_stopped_appearing_is_asked_about_and_not_scored(without_ada):
    briefing = without_ada.reports.briefing(days=1)
    assert scored(without_ada) == list(SQUAD[1:])
    assert [(one.player.name, one.last_seen) for one in briefing.lapsed] == [("Ada", day(11))]
    row = tables.risk(briefing).set_index("player").loc["Ada"]
    assert (row["status"], np.isnan(row["probability"])) == ("not seen", True)
    assert without_ada.reports.briefing(Request(day(25)), days=1).lapsed == ()


def test_still_here_is_remembered(without_ada, load):
    without_ada.edits.set_status(Status(ADA, "full", day(47)))
    train(load, weekdays(49, 120), SQUAD[1:])
    assert (scored(without_ada), without_ada.reports.briefing(days=1).lapsed) == (
        list(SQUAD[1:]),
        (),
    )
    assert adas_row(without_ada).status is Selection.FULL
    train(load, [120])
    assert scored(without_ada) == list(SQUAD)


@pytest.mark.parametrize("why", ["injured", "ill", "away"])
def test_a_known_absence_is_not_asked_about(without_ada, why):
    if why == "injured":
        without_ada.edits.save_injury(Injury(ADA, day(11), day(40)))
    else:
        without_ada.edits.set_status(Status(ADA, why, day(12)))
    assert (scored(without_ada), without_ada.reports.briefing(days=1).lapsed) == (list(SQUAD), ())


def test_a_squads_break_loses_no_one(load, club):
    train(load, weekdays(0, 14))
    train(load, weekdays(70, 80), SQUAD[1:])
    assert scored(club) == list(SQUAD)


def states(club, *offsets):
    table = club.reports.table("days").set_index(["player", "date"])
    return [table.loc[("Ada", day(n)), "state"] for n in offsets]


@pytest.mark.parametrize(("was", "state"), [("rest", "rest"), ("estimated", "unknown")])
def test_a_wednesday_left_out_is_a_gap_until_answered(load, club, was, state):
    train(load, [n for n in weekdays(0, 35) if n != 30])
    assert states(club, 26, 27, 30) == ["rest", "rest", "unknown"]
    briefing = club.reports.briefing(days=1)
    assert [one.day for one in briefing.silent_days] == [day(30)]
    assert not np.isnan(briefing.players[0].weeks[0].acwr)
    gaps = week_check(club.risk.features().grid, np.arange(4), day(32)).gaps
    assert gaps == [(player, day(30)) for player in range(1, 5)]
    club.edits.resolve_gaps(gaps, was)
    assert (states(club, 30), club.reports.briefing(days=1).silent_days) == ([state], ())
    assert week_check(club.risk.features().grid, np.arange(4), day(32)).gaps == []


def test_usually_is_judged_from_earlier_weeks_and_a_fixture_needs_no_habit(load, club):
    train(load, [n for n in weekdays(0, 70) if n != 2])
    club.edits.save_fixture(day(5))
    assert states(club, 2, 5, 6) == ["rest", "unknown", "rest"]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [("RPE", "6"), ("RPE,sRPE", "6,540"), ("sRPE", "540"), ("RPE,Distance", "6,5000")],
)
def test_session_rpe_follows_corrected_minutes(load, club, columns, cells):
    load(f"Player,Date,Minutes,{columns}\nAda,{day(0)},90,{cells}")
    (readings,) = club.reports.table("sessions").index
    club.edits.correct_session(readings, played_minutes=30)
    assert (load.column("srpe"), load.column("srpe", "days")) == ([180], [180])
    club.edits.correct_session(readings, played_minutes=None)
    assert load.column("srpe") == [540]
