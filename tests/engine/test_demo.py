from helpers import TODAY
from pitchload_engine.domain.board import Concern
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.coach import coach_sheet
from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.reports.morning.board import morning_board


def test_the_demo_has_two_teams_each_with_a_match_to_come(demo_club):
    teams = demo_club.records().teams
    for team, players in (("First team", 25), ("Under-21s", 13)):
        assert len(demo_club.reports.facts(Request(team=team)).players) == players
        assert max(teams.fixtures(team)) > TODAY


def test_every_injury_of_the_demo_has_a_diagnosis(demo_club):
    injuries = demo_club.records().injuries
    assert len(injuries) > 30
    assert all(recognise(injury.diagnosis, injury.body_area) for injury in injuries)


def test_the_demos_first_morning_has_something_of_each_kind_to_decide(demo_club):
    briefing = demo_club.reports.briefing()
    concerns = [item.concern for item in (*briefing.signs.observed, *briefing.signs.test_drops)]
    assert (concerns.count(Concern.POOR_WELLNESS), concerns.count(Concern.TEST_DROP)) == (1, 1)
    assert any(listed.is_limited for listed in briefing.players)
    assert sum(decision.day < TODAY for _, decision in briefing.decisions) == 3


def test_the_demos_board_is_short_and_its_coach_sheet_has_a_limit(demo_club):
    briefing = demo_club.reports.briefing(Request(team="First team"))
    board = morning_board(briefing)
    assert 2 <= len(board.entries) <= 6
    assert board.entries[0].items[0].concern is Concern.SUGGESTED_LIMIT
    assert any(row.minutes_cap for row in coach_sheet(briefing).rows)
