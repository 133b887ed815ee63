"""Layouts that other clubs keep, with invented values."""

import pytest

from pitchload_engine.domain.questions import Answers, Unanswered
from pitchload_engine.readers.reading import read_file
from pitchload_engine.readers.tables.documents import Document


def read(text, name="sheet.csv", **answers):
    return read_file(Document(name, text.encode), Answers(**answers), lambda layout: Answers())


def values(text, *names, kind="sessions", **options):
    found = read(text, **options)
    assert found.error is None
    readings = [r for batch in found.batches if batch.kind == kind for r in batch.readings]
    return [tuple(getattr(reading, name) for name in names) for reading in readings]


def asked(text, **options):
    error = read(text, **options).error
    assert isinstance(error, Unanswered)
    return [(question.about, question.subject) for question in error.questions]


@pytest.mark.parametrize(("headers", "cells", "expected"), [
    ("sRPE", "6.5", {"rpe": 6.5, "srpe": None}),
    ("sRPE", "420", {"rpe": None, "srpe": 420}),
    ("RPE,Internal load", "6,420", {"srpe": 420}),
    ("RPE,Vest load", "6,205", {"srpe": None}),
    ("Distance,carga_total_semanal", "5200,1800", {"srpe": None}),
    ("Distance,RPE,Load", "5200,6,610", {"srpe": None, "player_load": 610}),
    ("Distance,Distance TIP,Sprint Distance TIP", "5200,2300,41", {"sprint_m": None}),
    ("Distance,Sprinting", "5200,88.4", {"sprint_m": 88.4}),
    ("Distance,Sprints", "5200,18", {"sprint_m": None}),
    ("DT,DAV,vmax_kmh", "10420,610,27", {"distance_m": 10420, "hsr_m": 610, "max_speed_mps": 7.5}),
])  # fmt: skip
def test_a_header_that_clubs_use_differently_is_settled_by_its_values(headers, cells, expected):
    text = f"Player,Date,Minutes,{headers}\nAda,2025-03-13,70,{cells}\n"
    assert values(text, *expected) == [tuple(expected.values())]


def test_fc_is_a_club_or_a_heart_rate():
    text = "id,FC Player name,Date,Minutes,FC Distance,FC max\n7,Ada,2025-03-13,70,5200,188\n"
    assert values(text, "name", "distance_m", "hr_max_bpm") == [("Ada", 5200, 188)]


def test_a_row_of_zeros_is_no_session_if_it_says_rest():
    text = "Player,Date,Type,Minutes,Distance\nAda,2025-03-13,Training,70,5200\n"
    text += "Ada,2025-03-14,Rest,0,0\nAda,2025-03-15,Training,0,0\nAda,2025-03-16,Off,20,2500\n"
    assert values(text, "date") == [("2025-03-13",), ("2025-03-15",), ("2025-03-16",)]


def test_sessions_side_by_side_each_count():
    text = "Date,Player,AM Duration,AM RPE,PM Duration,PM RPE\n"
    text += "2025-03-13,Ada,80,5,45,7\n2025-03-14,Ada,60,4,,\n"
    assert values(text, "minutes", "rpe") == [(80, 5), (45, 7), (60, 4)]


def test_the_time_taken_over_a_form_is_not_the_session():
    text = "Start time,End time,Player,RPE\n2025-03-13 12:10:05,2025-03-13 12:12:40,Ada,6\n"
    assert values(text, "date", "start_min", "minutes") == [("2025-03-13", None, None)]


@pytest.mark.parametrize(("before", "match"), [
    ("J-2", "J"), ("GD-2", "GD"), ("Krafttraining", "Meisterschaftsspiel"),
])  # fmt: skip
def test_words_and_codes_for_the_match_day(before, match):
    text = f"Player,Date,Type,Minutes\nAda,2025-03-13,{before},70\nAda,2025-03-15,{match},90\n"
    assert values(text, "session_type") == [("training",), ("match",)]


def test_an_unknown_type_word_is_asked_about_however_light_its_sessions():
    text = "Player,Date,Type,Opponent,Minutes,Distance\nAda,2025-03-13,Zorb,,30,2100\n"
    text += "Ada,2025-03-15,Match,Eastfield,90,10400\n"
    assert asked(text) == [("types", "Zorb")]


def test_distances_beside_speeds_in_mph_may_be_yards():
    text = "Player,Date,Minutes,Distance,Max Speed\nAda,2025-03-13,70,5000,18.2\n"
    assert asked(text, speed_unit="mph") == [("distance_unit", "")]
    assert values(text, "distance_m", speed_unit="mph", distance_unit="yd") == [(4572,)]


def test_a_file_s_name_may_end_its_date_with_the_year():
    text = "Player,Minutes\nAda,70\n"
    assert values(text, "date", name="gps_13-03-2025.csv") == [("2025-03-13",)]
    assert asked(text, name="gps_04-03-2025.csv") == [("date_order", "")]


def test_a_daily_sheet_s_healthy_days_are_no_injuries():
    text = "player_id,injury_date,injury_occurred,injury_type,days_missed\n"
    text += "P1,2025-03-12,0,,\nP1,2025-03-13,1,Ankle sprain,9\n"
    assert values(text, "date", kind="injuries") == [("2025-03-13",)]


def test_an_available_player_has_no_injury():
    text = "Player,Date,Status,Injury site,Injury\n"
    text += "Ada,2025-03-13,Available,,\nBea,2025-03-13,Out,Knee,Sprain\n"
    assert values(text, "name", kind="injuries") == [("Bea",)]


def test_an_answer_in_words_beside_its_score_needs_no_question():
    text = "Date,About,UUID,Fatigue,Fatigue Score,Fatigue Score Inverted\n"
    text += "2025-03-13,Ada Nordvik,81,Fresh,4,2\n"
    assert values(text, "name", "value", kind="wellness") == [("Ada Nordvik", 4)]


def test_a_suspension_is_no_injury():
    text = "player,date,injury_type,injury_reason\nAda,2025-03-13,Missing Fixture,Wrist Injury\n"
    text += "Bea,2025-03-13,Missing Fixture,Red Card\nCleo,2025-03-13,Questionable,Coronavirus\n"
    assert values(text, "name", "body_area", kind="injuries") == [("Ada", "wrist")]
    assert values(text, "name", kind="illnesses") == [("Cleo",)]


@pytest.mark.parametrize("headers", [
    "Name,DOI,Problem,Est. Return,Cleared",
    "player_name,injury_from,injury_type,expected_return,injury_to",
    "Spieler,Verletzt seit,Verletzung,Voraussichtliche Rückkehr,Wieder im Training",
])  # fmt: skip
def test_an_expected_return_is_not_the_return(headers):
    text = f"{headers}\nAda,2025-03-13,Ankle sprain,2025-04-01,2025-04-08\n"
    assert values(text, "date", "return_date", "body_area", kind="injuries") == [
        ("2025-03-13", "2025-04-08", "ankle")
    ]


def test_the_club_is_the_team_in_every_fixture():
    text = "Date,Home Team,Away Team\n2025-03-15,Harbour,Eastfield\n2025-03-22,Westby,Harbour\n"
    assert values(text, "opponent", "venue", kind="fixtures") == [
        ("Eastfield", "Home"),
        ("Westby", "Away"),
    ]
