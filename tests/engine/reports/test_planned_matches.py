import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.planning import Plan

NAMES = ["Ana", "Bea", "Cat", "Dee", "Eve"]
TODAY = 41
"""A Sunday, after a match that was moved to the Saturday."""


@pytest.fixture
def season(club, load):
    """Ana, Bea and Cat start, Dee comes on, and Eve played once, long ago."""
    rows = [("Eve", day(6), "match", 90)]
    for week in range(6):
        match = 7 * week + (5 if week == 5 else 6)
        rows += [(name, day(match - back), "training", 60) for name in NAMES for back in (1, 3, 4)]
        rows += [(name, day(match), "match", 20 if name == "Dee" else 90) for name in NAMES[:4]]
    load(csv_of("player,date,type,minutes", rows))
    return club


def planned(club):
    return club.plan.planner(Request(day(TODAY))), club.plan.typed(day(TODAY))


def test_no_match_is_invented_and_none_is_offered_for_the_day_after_one(season):
    planner, plan = planned(season)
    assert planner.match_offsets(plan) == []
    assert planner.match_to_confirm(plan) is None
    assert "match" not in season.reports.facts(Request(day(TODAY))).players[0].habits.values()
    monday = season.plan.planner(Request(day(TODAY + 1)))
    assert monday.match_to_confirm(Plan()) == day(TODAY + 7)


def test_training_falls_around_a_confirmed_match_on_plan_and_in_the_targets(season):
    season.edits.plan_day(day(TODAY + 5), "match")
    planner, plan = planned(season)
    kinds = [planner.session_type(plan, found) for found in planner.days[1:7]]
    assert kinds == ["rest", "training", "rest", "training", "match", "rest"]
    assert [found.kind for found in season.loads.week(day(TODAY + 1)).days[:6]] == kinds


def test_only_those_who_have_been_starting_get_a_whole_match(season):
    season.edits.save_fixture(day(TODAY + 6))
    planner, plan = planned(season)
    assert [planner.minutes(plan, index, 6) for index in range(5)] == [90, 90, 90, 20, 0]
    assert planner.session(plan, 4, 6).advised
