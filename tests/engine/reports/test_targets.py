import math

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.load_report import Period
from pitchload_engine.domain.targets import DayKind, Target

HEADER = "player,date,type,minutes,distance (m)"
SHARES = {"Ana": 1, "Bea": 1, "Cat": 1, "Dee": 1, "Eve": 0.8}
USUAL = {0: 3000, 2: 7000, 3: 5000, 4: 2000}
"""By weekday, with a match on Saturdays: MD+2, MD-3, MD-2 and MD-1."""
WEEK = 28


def training(offset, metres, names=SHARES):
    return [(name, day(offset), "training", 60, metres * SHARES[name]) for name in names]


def match(offset, minutes):
    return [(name, day(offset), "match", played, 100 * played) for name, played in minutes.items()]


@pytest.fixture
def season(club, load):
    """Four weeks, in whose last match Dee came on for 20 minutes, and Eve has no data."""
    rows = []
    for monday in range(0, WEEK, 7):
        for offset, metres in USUAL.items():
            rows += training(monday + offset, metres)
        last = {"Ana": 90, "Bea": 90, "Cat": 70, "Dee": 20}
        rows += match(monday + 5, last if monday == WEEK - 7 else dict.fromkeys(SHARES, 90))
    load(csv_of(HEADER, rows))
    club.edits.save_fixture(day(WEEK + 5), "Rovers")
    return {player.name: player.id for player in club.records().players.values()}


def courses(club, offset):
    return {p.name: p.courses["distance_m"] for p in club.loads.week(day(offset)).players}


def planned(course):
    return [None if math.isnan(target) else round(target) for target in course.targets]


def test_targets_start_from_past_weeks_and_follow_each_players_share(club, season):
    week = club.loads.week(day(WEEK))
    assert [(found.code, found.kind) for found in week.days][::2] == [
        ("MD+2", DayKind.TRAINING),
        ("MD-3", DayKind.TRAINING),
        ("MD-1", DayKind.TRAINING),
        ("MD+1", DayKind.REST),
    ]
    assert planned(courses(club, WEEK)["Ana"]) == [3000, None, 7000, 5000, 2000, None, None]
    assert planned(courses(club, WEEK)["Eve"]) == [None, None, 5600, 4000, 1600, None, None]


def test_a_hard_day_that_is_said_to_be_training_is_not_taken_for_a_match(club, season, load):
    club.edits.delete_fixture(day(WEEK + 5))
    load(csv_of(HEADER, training(WEEK, 9000)))
    report = club.loads.report(Period(day(WEEK), day(WEEK)))
    assert report.squad.figures["distance_m"].of_target > 2
    assert not report.may_be_match


def test_targets_move_with_the_match(club, season):
    club.edits.delete_fixture(day(WEEK + 5))
    club.edits.save_fixture(day(WEEK + 6))
    assert planned(courses(club, WEEK)["Ana"])[3:] == [7000, 5000, None, None]


def test_no_match_is_planned_without_a_fixture(club, season):
    assert DayKind.MATCH not in [found.kind for found in club.loads.week(day(WEEK + 7)).days]
    assert "Add the next fixture" in club.loads.week(day(WEEK + 7)).notes[-1]


def test_planned_against_actual_as_the_week_goes(club, load, season):
    load(csv_of(HEADER, training(WEEK, 3000) + training(WEEK + 2, 4000, ["Ana", "Cat", "Dee"])))
    found = courses(club, WEEK + 2)
    assert (found["Ana"].of_due, found["Ana"].target, found["Ana"].needed) == (0.7, 17000, 8750)
    # A day with no data is not a day's work to make up.
    assert (found["Bea"].of_due, found["Bea"].needed, found["Bea"].days_missing) == (1, 7000, 1)
    # Looking back to Tuesday, Wednesday has yet to come.
    assert courses(club, WEEK + 1)["Ana"].needed == 14000
    report = club.loads.report(Period(day(WEEK + 2), day(WEEK + 2)))
    assert report.squad.figures["distance_m"].of_target == pytest.approx(4 / 7)


def test_substitutes_are_topped_up_to_an_hour_of_their_match(club, load, season):
    top_ups = {top_up.name: top_up for top_up in club.loads.week(day(WEEK)).top_ups}
    assert set(top_ups) == {"Dee", "Eve"}
    assert (top_ups["Dee"].minutes, top_ups["Dee"].needs) == (20, {"distance_m": 4000})
    assert math.isnan(top_ups["Eve"].minutes)
    assert top_ups["Eve"].needs == {"distance_m": 6000}
    assert planned(courses(club, WEEK)["Dee"])[0] == 4000
    assert planned(courses(club, WEEK - 4)["Dee"])[0] == 3000
    load(csv_of(HEADER, training(WEEK, 3900)))
    assert [top_up.name for top_up in club.loads.week(day(WEEK)).top_ups] == ["Eve"]


def test_no_one_who_is_unfit_or_just_back_is_asked_for_more(club, load, season):
    club.edits.set_status(Status(season["Bea"], "modified", day(WEEK), minutes_cap=30))
    club.edits.set_status(Status(season["Cat"], "ill", day(WEEK + 3)))
    load(
        csv_of(
            "player,injury date,return date",
            [("Dee", day(WEEK - 12), day(WEEK - 7)), ("Eve", day(WEEK - 1), "")],
        )
    )
    found = courses(club, WEEK)
    assert planned(found["Bea"])[:3] == [1500, None, 3500]
    assert planned(found["Cat"])[2:] == [7000, None, None, None, None]
    assert planned(found["Dee"])[:3] == [None, None, 7000]
    assert math.isnan(found["Eve"].needed)
    assert not club.loads.week(day(WEEK)).top_ups


def test_the_plan_changes_the_targets(club, season):
    assert planned(courses(club, WEEK)["Ana"])[2] == 7000
    club.edits.plan_minutes(season["Ana"], day(WEEK + 2), 30)
    assert planned(courses(club, WEEK)["Ana"])[2] == 3500
    club.edits.plan_day(day(WEEK + 3), "rest")
    assert planned(courses(club, WEEK)["Ana"])[2:4] == [3500, None]


def test_a_typed_target_holds_from_its_week_and_can_be_taken_back(club, season):
    saved = club.edits.save_targets([Target(day(WEEK), "MD-3", "distance_m", 8000)])
    assert not saved.changes_records
    assert club.history.changes()[0].summary == "Distance target for MD-3: 8,000, from 31 Mar 2025"
    assert planned(courses(club, WEEK)["Eve"])[2] == 6400
    assert planned(courses(club, WEEK - 7)["Eve"])[2] == 5600
    club.edits.save_targets([Target(day(WEEK), "MD-3", "distance_m", None)])
    assert planned(courses(club, WEEK)["Eve"])[2] == 5600
    club.history.undo()
    assert planned(courses(club, WEEK)["Eve"])[2] == 6400
    for wrong in (-1, math.nan, 1e6):
        with pytest.raises(FieldError):
            club.edits.save_targets([Target(day(WEEK), "MD-3", "distance_m", wrong)])


def test_a_club_with_only_ratings_goes_by_weekday(club, load):
    rows = [
        (name, day(monday + offset), 60, rating)
        for monday in (0, 7, 14)
        for offset, rating in ((0, 4), (2, 7))
        for name in SHARES
    ]
    load(csv_of("player,date,minutes,rpe", rows))
    week = club.loads.week(day(21))
    assert [measure.key for measure in week.measures] == ["srpe", "minutes"]
    assert planned(week.players[0].courses["srpe"]) == [240, None, 420, None, None, None, None]
    assert "too few" in club.loads.week(day(0)).notes[0]


def test_each_team_has_its_own_days_targets_and_averages(club, load):
    rows = [
        (f"{team} {number}", team, day(monday + offset), 60, metres)
        for team, offset, metres in (("First", 0, 6000), ("Youth", 1, 4000))
        for monday in (0, 7, 14)
        for number in range(4 if team == "First" else 3)
    ]
    load(csv_of("player,team,date,minutes,distance (m)", rows))
    found = courses(club, 21)
    assert planned(found["First 0"])[:2] == [6000, None]
    assert planned(found["Youth 0"])[:2] == [None, 4000]
    club.edits.save_targets([Target(day(21), "Tue", "distance_m", 5000, "Youth")])
    youth = club.loads.week(day(21), "Youth")
    assert [planned(player.courses["distance_m"])[1] for player in youth.players] == [5000] * 3
    groups = club.loads.report(Period(day(0), day(1))).groups
    averages = {group.name: group.average.figures["distance_m"].value for group in groups}
    assert averages == {"First": 6000, "Youth": 4000}
    assert len(club.loads.report(Period(day(0), day(1)), "Youth").rows) == 3


def test_what_is_left_of_a_top_up_is_no_target_for_a_session_of_unknown_size(club, load):
    played = {"Ana": 90, "Bea": 90, "Cat": 90, "Dee": 55}
    load(csv_of(HEADER, match(5, played) + training(7, 5000)))
    assert planned(courses(club, 7)["Dee"])[0] is None
