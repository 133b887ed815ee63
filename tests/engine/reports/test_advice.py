import numpy as np
import pytest
from msgspec.structs import replace

from helpers import csv_of, day
from pitchload_engine.domain.advice import Rung
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.coach import Selection, coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.planning import Plan, Purpose
from pitchload_engine.reports import tables
from pitchload_engine.reports.limit_record import contrast
from pitchload_engine.reports.sharing import share_minutes
from pitchload_engine.risk.features.exposure import Exposures

# Name -> (position, match minutes)
SQUAD = {
    "Ada": ("Defender", 90),
    "Bea": ("Defender", 90),
    "Cleo": ("Defender", 20),
    "Dee": ("Keeper", 90),
    "Eve": ("Forward", 20),
}
ADA, BEA, CLEO, DEE, EVE = range(1, 6)
TODAY, MATCH, NEXT_MATCH = 84, 86, 89


@pytest.fixture
def season(load, club):
    """Twelve weeks. Ada's hamstring cost her 32 days, and she has trained since day 80."""
    rows = [
        (name, position, day(on), *(("match", minutes) if on % 7 == 5 else ("training", 60)))
        for on in range(TODAY)
        for name, (position, minutes) in SQUAD.items()
        if on % 7 in (0, 1, 3, 5) and not (name == "Ada" and (47 < on < 80 or on == 82))
    ]
    load(csv_of("Player,Position,Date,Type,Minutes", rows))
    hamstring = Injury(ADA, day(47), day(80), "thigh", "left", "non-contact", "Hamstring strain")
    club.edits.save_injury(hamstring)
    for on in (MATCH, NEXT_MATCH):
        club.edits.save_fixture(day(on), "Eastbrook")
    return club


def estimate(club, player=ADA, on=TODAY, kind="match", **asked):
    return (
        club.reports.briefing(Request(day(on), kind, **asked), days=1).players[player - 1].estimate
    )


def planned(club):
    return club.plan.planner(Request(day(TODAY))), club.plan.typed(day(TODAY))


def coach_row(club, name):
    sheet = coach_sheet(club.reports.briefing(Request(day(TODAY)), days=1))
    return next(row for row in sheet.rows if row.name == name)


def test_the_ramp_climbs_with_each_match_played_or_planned_and_then_ends(season):
    season.edits.set({"tolerance": "Off"})
    first = estimate(season)
    assert (first.advice, first.max_minutes, first.rung) == ("cap", 45, Rung.RAMP)
    assert first.limit_reason == "First match back after 32 days out (Hamstring strain)"
    assert estimate(season, kind="training").advice == "play"
    assert estimate(season, on=80 + 41).max_minutes == 45

    planner, plan = planned(season)
    second = NEXT_MATCH - TODAY
    assert planner.session(plan, 0, second).estimate.max_minutes == 70
    rested = Plan(minutes={(ADA, day(MATCH)): 0})
    assert planner.session(rested, 0, second).estimate.max_minutes == 45

    assert estimate(season, on=80 + 42).advice == "play"


def test_a_limit_is_never_as_long_as_the_session(season):
    season.edits.set({"tolerance": "off"})
    limits = [estimate(season, minutes=minutes).max_minutes for minutes in (30, 45, 50, 120)]
    assert limits == [None, None, 45, 45]
    season.edits.set({"match-minutes": "40"})
    assert estimate(season).max_minutes == 20


def test_the_club_edits_the_ramp(season):
    season.edits.set({"tolerance": "off", "return-ramp": "33: 10; 20: 25, 50"})
    assert estimate(season).max_minutes == 25
    season.edits.set({"return-ramp": "none"})
    assert estimate(season).advice == "play"
    for bad in ("45 60", "8: 62", "8: 0", "8: 60; 8: 45", "8: 5 5 5 5 5"):
        with pytest.raises(FieldError, match="will not do"):
            season.edits.set({"return-ramp": bad})


@pytest.mark.parametrize(("tolerance", "multiple"), [("cautious", 1.25), ("balanced", 1.5)])
def test_the_ceiling_is_the_last_step_within_the_tolerance(season, tolerance, multiple):
    season.edits.set({"tolerance": tolerance, "return-ramp": "none"})
    whole, limited = estimate(season, minutes=90), estimate(season)
    ordinary = whole.probability / whole.times_usual
    at, past = (estimate(season, minutes=limited.max_minutes + more) for more in (0, 5))
    assert at.probability <= multiple * ordinary < past.probability
    assert (limited.rung, limited.max_minutes % 5) == (Rung.CEILING, 0)
    assert limited.limit_reason.startswith("Back from a left thigh injury 4 days ago")
    assert estimate(season, BEA).advice == "play"


def test_the_tightest_rule_wins_and_a_status_leaves_no_advice(season):
    season.edits.set_status(Status(ADA, "modified", day(TODAY), minutes_cap=15))
    season.edits.set_status(Status(BEA, "ill", day(TODAY), minutes_cap=15))
    assert (estimate(season).max_minutes, estimate(season).rung) == (15, Rung.STAFF)
    season.edits.set_status(Status(ADA, "modified", day(TODAY), minutes_cap=80))
    assert estimate(season).max_minutes <= 45
    table = tables.risk(season.reports.briefing(Request(day(TODAY), "match"))).set_index("player")
    assert table.loc["Bea", ["advice", "max_minutes", "limit_reason"]].isna().all()


def test_with_no_injury_log_the_advice_says_what_it_rests_on(load, club):
    load(csv_of("Player,Date,Minutes", [(name, day(0), 60) for name in SQUAD]))
    assert estimate(club, on=1).advice == "play"
    assert "no injuries on record" in estimate(club, on=1).caveat


def test_replay_gives_the_limit_of_that_morning_and_ignores_the_minutes_played(season, load):
    morning = estimate(season, on=MATCH)
    rows = [(name, day(MATCH), "match", 7) for name in SQUAD]
    load(csv_of("Player,Date,Type,Minutes", rows))
    table = season.risk.replay(day(MATCH), day(MATCH)).table().set_index("player")
    assert table.loc["Ada", ["advice", "max_minutes"]].tolist() == ["cap", morning.max_minutes]
    assert table.loc["Bea", "advice"] == "play"
    assert np.isnan(table.loc["Bea", "max_minutes"])


def test_the_contrast_of_limited_sessions_with_the_others():
    # Limited: 4 injuries in 20 sessions of 30 minutes. Others: 6 in 80 of 90.
    limited = np.arange(100) < 20
    injured = np.isin(np.arange(100), [0, 1, 2, 3, 24, 25, 26, 27, 28, 29])
    every = np.ones(100, dtype=bool)
    rows, minutes = np.arange(100) % 10, np.where(limited, 30.0, 90.0)
    found = contrast(Exposures(rows, rows, every, minutes, injured, every, every), limited)
    assert (found.per_minute, found.per_session) == pytest.approx((8, 8 / 3))
    assert found.low < 8 < found.high


def test_accepting_a_limit_reaches_the_plan_the_log_and_the_coach_and_can_be_undone(season):
    suggested = estimate(season, on=MATCH)
    season.edits.accept_limit(ADA, day(MATCH), "match", suggested)
    (logged,) = season.plan.decisions()
    assert (logged.decided, logged.minutes) == ("cap", suggested.max_minutes)
    assert (logged.decided_by, logged.estimate) == (season.data.author, suggested)
    assert planned(season)[1].minutes == {(ADA, day(MATCH)): suggested.max_minutes}
    assert coach_row(season, "Ada").later_caps == ((day(MATCH), suggested.max_minutes),)
    season.history.undo()
    _, plan = planned(season)
    assert (season.plan.decisions(), plan) == ([], Plan(plan.days, team_days=plan.team_days))
    with pytest.raises(FieldError, match="No limit"):
        season.edits.accept_limit(BEA, day(MATCH), "match", estimate(season, BEA))


def test_accepting_a_limit_never_raises_the_planned_minutes(season):
    season.edits.plan_minutes(ADA, day(MATCH), 10)
    season.edits.accept_limit(ADA, day(MATCH), "match", estimate(season, on=MATCH))
    assert planned(season)[1].minutes == {(ADA, day(MATCH)): 10}


def test_only_minutes_typed_for_rehab_count_while_a_player_is_out(season):
    season.edits.plan_minutes(BEA, day(MATCH), 90)
    season.edits.save_injury(Injury(BEA, day(TODAY - 1)))
    season.edits.plan_minutes(BEA, day(TODAY), 25, Purpose.REHAB)
    planner, plan = planned(season)
    (week,) = planner.weeks(plan, [BEA - 1])
    assert [session.minutes for session in week.sessions] == [25, 0, 0, 0, 0, 0, 0]
    assert (week.load, week.risk) == (25, 0)
    assert coach_row(season, "Bea").status is Selection.OUT


def test_a_swap_keeps_to_position_and_limits_and_gains_what_it_says(season):
    planner, plan = planned(season)
    swap, *_ = sharing = share_minutes(planner, plan).swaps
    assert {(each.giver.name, each.taker.name) for each in sharing} == {("Ada", "Cleo")}
    assert sum(each.minutes for each in sharing) <= 90
    assert swap.giver_keeps == estimate(season, on=MATCH).max_minutes
    assert (swap.day, swap.giver_keeps + swap.taker_plays) == (day(MATCH), 90 + 20)

    def injuries(plan):
        sessions = (planner.session(plan, player - 1, MATCH - TODAY) for player in (ADA, CLEO))
        return sum(session.estimate.probability for session in sessions)

    season.edits.accept_swaps([swap])
    after = planned(season)[1]
    assert injuries(plan) - injuries(after) == pytest.approx(swap.injuries_avoided)
    assert day(MATCH) not in {each.day for each in share_minutes(planner, after).swaps}
    assert coach_row(season, "Ada").later_caps == ((day(MATCH), swap.giver_keeps),)
    assert coach_row(season, "Cleo").later_caps == ()


@pytest.mark.parametrize("status", ["ill", "away"])
def test_no_minutes_go_to_someone_who_is_unavailable_or_held_back(season, status):
    season.edits.plan_minutes(CLEO, day(MATCH), 20)
    season.edits.set_status(Status(CLEO, status, day(MATCH + 1)))
    assert share_minutes(*planned(season)).swaps == ()


def test_a_report_dated_in_the_past_is_what_it_was_on_the_day(season, load):
    def printed():
        briefing = season.reports.briefing(Request(day(TODAY), "training"), days=1)
        return season.reports.for_report(briefing, "decisions", None)

    season.edits.save_injury(Injury(EVE, day(TODAY - 1), body_area="ankle"))
    before = printed()
    assert before.lookahead.next_match.estimates[ADA].max_minutes == 45
    first = before.lookahead.sharing.swaps[0]
    assert (first.giver.name, first.taker.name) == ("Ada", "Cleo")

    later = [(name, day(on), "match", 90) for name in SQUAD for on in (85, MATCH, NEXT_MATCH, 95)]
    load(csv_of("Player,Date,Type,Minutes", later))
    ankle = next(injury for injury in season.records().injuries if injury.player_id == EVE)
    season.edits.save_injury(replace(ankle, return_date=day(85)))
    season.edits.save_injury(Injury(CLEO, day(85)))
    season.edits.save_illness(Illness(DEE, day(85)))
    season.edits.set_status(Status(BEA, "modified", day(85), minutes_cap=10))
    season.edits.plan_minutes(CLEO, day(NEXT_MATCH), 0)
    season.edits.accept_limit(ADA, day(MATCH), "match", before.lookahead.next_match.estimates[ADA])
    after = printed()
    assert after.lookahead == before.lookahead
    assert (after.decisions, after.plan) == ((), before.plan)


def test_a_load_jump_says_its_dates(season, load):
    load(csv_of("Player,Date,Type,Minutes", [("Bea", day(on), "training", 280) for on in (79, 83)]))
    bea = season.reports.briefing(Request(day(TODAY + 2), "training"), days=1).players[BEA - 1]
    # 270 minutes a week, and 560 more in the last: 830 against a mean of 410.
    assert "Minutes, 19 to 25 May: 2.0 times their recent level" in bea.review
