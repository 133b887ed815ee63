"""A column is decided by its values as well as its header, and never by its position."""

from datetime import date

import pytest

from helpers import csv_of
from pitchload_engine.domain.questions import Unanswered

SQUAD = ("Ada Nordvik", "Béa Lacroix", "Cleo Marsh")


def asked(load, text, **answers):
    return [question.flag for question in load.preview(text, **answers).files[0].questions]


@pytest.mark.parametrize(("header", "cell", "name", "value"), [
    ("Sum of Total Distance", 5200, "distance_m", 5200),
    ("Apex_Distance_clean", 5200, "distance_m", 5200),
    ("Matka (km)", 5.2, "distance_m", 5200),
    ("3. Session RPE 1-10", 6, "rpe", 6),
    ("RPE (0 = rest, 10 = max)", 6, "rpe", 6),
    ("distance_over_19_8_kmh", 310, "hsr_m", 310),
    ("distance_over_21", 310, "hsr_m", 310),
    ("sprint_distance_set_2_25kmh", 45, "sprint_m", 45),
    ("Explosive Distance", 5200, "distance_m", None),
    ("Planned distance", 5200, "distance_m", None),
    ("Jogging Distance", 2100, "distance_m", None),
    ("Unnamed distance", 300, "distance_m", None),
    ("Max Speed Target", 31, "max_speed_mps", None),
])  # fmt: skip
def test_a_header_with_further_words_counts_if_its_values_bear_it_out(
    load, header, cell, name, value
):
    load(f'Player,Date,Minutes,"{header}"\nAda,2025-03-13,70,{cell}\n')
    assert load.column(name) == [value]


@pytest.mark.parametrize(("headers", "cells", "hours", "quality"), [
    ("Sleep,Fatigue 1-5", ("7,2", "8,3"), [7, 8], [None, None]),
    ("Sleep,Fatigue", ("7.5,8", "8,6"), [7.5, 8], [None, None]),
    ("Sleep,Fatigue", ("7,8", "8,6"), [None, None], [7, 8]),
    ("Sleep,Sleep quality", ("7,4", "8,3"), [7, 8], [4, 3]),
    ("How was your sleep?,How long was your sleep in hours?", ("4,7", "3,8"), [7, 8], [4, 3]),
])  # fmt: skip
def test_hours_and_quality_of_sleep_are_told_apart(load, headers, cells, hours, quality):
    load(f"Name,Date,{headers}\nAda,2025-03-13,{cells[0]}\nBea,2025-03-13,{cells[1]}\n")
    assert load.column("sleep_hours", "wellness") == hours
    assert load.column("sleep_quality", "wellness") == quality


def test_sleep_that_could_be_either_is_a_question(load):
    text = "Name,Date,Sleep\nAda,2025-03-13,7\nBea,2025-03-13,8\n"
    assert asked(load, text) == ['--column "Sleep=sleep_hours|sleep_quality"']


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_distances_the_one_that_fits_the_pace_is_read(load, step):
    headers, cells = ["Total Distance", "Distance"][::step], [9600, 4800][::step]
    load(
        csv_of(
            f"Player,Date,Minutes,m/min,{','.join(headers)}",
            [("Ada", "2025-03-13", 60, 80, *cells)],
        )
    )
    assert load.column("distance_m") == [4800]


def test_two_distances_with_no_evidence_are_asked_about_once(load):
    text = "Player,Date,Minutes,Distance,Distance\nAda,2025-03-13,60,4800,5600\n"
    assert asked(load, text) == [
        '--column "Distance=distance_m" or --column "Distance #2=distance_m"'
    ]
    load(text, columns={"distance #2": "distance_m"})
    load(text.replace("13,60,4800,5600", "14,60,4000,5000"))
    assert load.column("distance_m") == [5600, 5000]


def test_one_distance_in_two_units_is_no_question(load):
    load("Player,Date,Minutes,Distance (km),Distance (m)\nAda,2025-03-13,60,4.81,4812.5\n")
    assert load.column("distance_m") == [4812.5]


@pytest.mark.parametrize("header", ["Date of session", "Which day was it?", "Pvm"])
def test_a_forms_stated_day_comes_before_its_timestamp(load, header):
    load(f"Timestamp,Name,{header},RPE\n2025-03-14 08:10:00,Ada,2025-03-13,6\n")
    assert load.column("date") == [date(2025, 3, 13)]


def test_a_count_of_every_change_of_speed_is_not_read_as_efforts(load):
    receipt = load("Player,Date,Minutes,Distance (m),Accelerations\nAda,2025-03-13,70,4700,2210\n")
    assert load.column("accelerations") == [None]
    assert "every change of speed" in receipt.files[0].notes[0]


def test_players_dates_types_and_durations_are_found_under_unknown_headers(load):
    days = [("13.03.2025", "Training", "1:10:00"), ("15.03.2025", "Game", "1:35:00")]
    load(csv_of("Kuka,Pvm,Laji,Kesto,Distance", [(n, *day, 7000) for day in days for n in SQUAD]))
    assert load.column("player") == [*SQUAD, *SQUAD]
    assert load.column("session_type") == ["training"] * 3 + ["match"] * 3
    assert load.column("minutes") == [70] * 3 + [95] * 3


def test_a_column_that_could_be_the_distance_is_asked_about(load):
    text = "Player,Date,Minutes,Matka\nAda,2025-03-13,60,5000\n"
    assert asked(load, text) == ['--column "Matka=distance_m" or --column "Matka="']


@pytest.mark.parametrize(("headers", "cells"), [
    ("Distance (m),m/min", "4800,80"),
    ("Distance (m),Start time,End time", "4800,10:30,11:30"),
    ("Distance (m),Field Time", "4800,60"),
])  # fmt: skip
def test_minutes_are_worked_out_where_no_column_gives_them(load, headers, cells):
    load(f"Player,Date,{headers}\nAda,2025-03-13,{cells}\n")
    assert load.column("minutes") == [60]


def test_short_drills_in_seconds_are_not_long_ones_in_minutes(load):
    load(
        "Player,Date,Drill,Duration,Distance (m)\nAda,2025-03-13,A,300,400\n"
        "Ada,2025-03-13,B,240,380\n"
    )
    assert load.column("minutes") == [9]


@pytest.mark.parametrize("codes", [("k3f9", "p8c2", "z1b7"), (4, 9, 17)])
def test_one_players_name_never_folds_a_squad(load, club, codes):
    rows = [
        (f"2025-03-{day}", code, 4000 + 100 * n) for day in (13, 14) for n, code in enumerate(codes)
    ]
    plan = load.preview(csv_of("Date,Tunnus,Distance", rows), player="Ada")
    club.imports.commit(plan)
    assert plan.files[0].questions or sorted(set(load.column("player"))) == sorted(codes)


def test_a_row_number_is_not_a_player(load):
    rows = [(n, 7 + n % 2, f"2025-03-{13 + n // 2}", 3) for n in range(8)]
    load(csv_of("id,dorsal,fecha,fatiga", rows))
    assert set(load.column("player", "wellness")) == {"7", "8"}


@pytest.mark.parametrize("form", ["{name} - {half}", "{half} - {name}", "{name} ({half})"])
def test_halves_are_not_players(load, form):
    rows = [
        (form.format(name=name, half=half), "2025-03-15", 45, 5000)
        for name in SQUAD[:2]
        for half in ("1st half", "2nd half")
    ]
    load(csv_of("Name,Date,Minutes,Distance", rows))
    assert (load.column("player"), load.column("distance_m")) == ([*SQUAD[:2]], [10_000] * 2)
    assert load.column("session_type") == ["match"] * 2


def test_a_double_name_is_not_parted(load):
    load("Name,Date,Minutes\nAda Smith - Jones,2025-03-15,45\nBea (U19),2025-03-15,45\n")
    assert load.column("player") == ["Ada Smith - Jones", "Bea (U19)"]


@pytest.mark.parametrize(("header", "words"), [
    ("Type", ("Game -1", "Game", "Game +1")),
    ("Type", ("Pre-game", "Game - 1st round", "Tactical")),
    ("Day", ("MD-1", "MD", "MD+1")),
    ("Match day", ("-1", "0", "+1")),
    ("Match?", ("No", "Yes", "No")),
    ("Opponent", ("", "Eastbrook", "-")),
    ("vs", ("Training", "Eastbrook", "")),
])  # fmt: skip
def test_only_the_match_is_a_match(load, header, words):
    rows = [("Ada", f"2025-03-{14 + n}", 60, word) for n, word in enumerate(words)]
    load(csv_of(f"Player,Date,Minutes,{header}", rows))
    assert load.column("session_type") == ["training", "match", "training"]


def test_an_unknown_type_word_is_asked_about_once_for_the_whole_club(load):
    text = "Player,Date,Minutes,Type\nAda,2025-03-15,90,Kilpailu\nAda,2025-03-16,30,Training\n"
    with pytest.raises(Unanswered, match=r'--type "Kilpailu=match\|training\|rehab"'):
        load(text)
    load(text, types={"kilpailu": "match"})
    load(text.replace("03-1", "03-2"))
    assert load.column("session_type") == ["match", "training"] * 2


def test_a_place_and_a_description_do_not_make_an_injury_log(load):
    load("Player,Date,Minutes,Location,Description\nAda,2025-03-13,60,North field,Windy\n")
    assert (load.column("minutes"), load.club.records().injuries) == ([60], [])


def test_jump_tests_are_not_sessions(load):
    text = "Name,Date,Type,Jump Height,Peak Velocity\nAda,2025-03-13,CMJ,31.5,2.6\n"
    load(text)
    assert (load.column("value", "tests"), load.column("player")) == ([31.5], [])


def test_a_jump_height_on_a_wellness_sheet_changes_nothing(load):
    load("Name,Date,Fatigue,CMJ\nAda,2025-03-13,3,31.5\n")
    assert load.column("fatigue", "wellness") == [3]


def test_a_row_for_each_measure(load):
    rows = [("Ada", "2025-03-13", "Distance", 5.2, "km"), ("Ada", "2025-03-13", "Duration", 60, "")]
    load(csv_of("Player,Date,Metric,Value,Unit", rows))
    assert (load.column("distance_m"), load.column("minutes")) == ([5200], [60])


def test_a_date_in_three_columns(load):
    load("Player,Year,Month,Day,Minutes\nAda,2025,3,4,60\n")
    assert load.column("date") == [date(2025, 3, 4)]


def test_yesterdays_rpe_belongs_to_yesterday(load):
    load("Timestamp,Name,Fatigue,Yesterday's RPE\n2025-03-14 08:10:00,Ada,3,6\n")
    assert load.column("date") + load.column("date", "wellness") == [
        date(2025, 3, n) for n in (13, 14)
    ]


def test_weekly_totals_are_not_one_days_sessions(load):
    text = "Player,Week commencing,Distance\nAda,2025-03-10,24000\nAda,2025-03-17,27000\n"
    assert "totals for a week" in str(load.preview(text).errors[0])


def test_minutes_played_are_a_match_and_training_minutes_are_not(load):
    load("Name,Date,Minutes played,Training minutes\nAda,2025-03-13,0,75\nAda,2025-03-15,90,0\n")
    assert (load.column("session_type"), load.column("minutes")) == (
        ["training", "match"],
        [75, 90],
    )


def test_an_age_group_is_no_session_type(load):
    load("Player,Date,Category,Minutes\nAda,2025-03-13,U19,60\nBea,2025-03-13,Senior,60\n")
    assert load.column("type_from") == ["assumed"] * 2


def test_a_ride_in_a_table_is_not_running(load):
    load(
        "Player,Date,Type,Minutes,Distance (km)\nAda,2025-03-13,Ride,90,42\n"
        "Ada,2025-03-14,Run,40,8\n"
    )
    assert (load.column("minutes"), load.column("distance_m")) == ([90, 40], [None, 8000])


def test_a_full_match_is_not_added_to_its_halves_beside_a_warm_up(load):
    parts = [("Warm-up", 1500), ("First half", 5000), ("Second half", 4800), ("Full match", 9800)]
    load(csv_of("Player,Date,Period,Distance", [("Ada", "2025-03-15", *part) for part in parts]))
    assert load.column("distance_m") == [11_300]


def test_an_injury_logs_dates_are_found_by_their_order(load):
    load("Player,Paluu,Alku,Injury,Days out\nAda,2025-03-30,2025-03-13,Calf strain,16 days\n")
    assert load.column("days_lost", "injuries") == [16]


def test_thousands_of_seconds_are_not_a_few_minutes(load):
    load('Player,Date,Distance,Duration\nAda,2025-03-13,"5,200","4,200"\n')
    assert (load.column("distance_m"), load.column("minutes")) == ([5200], [70])


def test_diagnoses_down_the_first_column_are_no_measures(load):
    load("Injury,Player,Date,Days\nGroin pain,Ada,2025-03-13,4\nKnee pain,Bea,2025-03-14,6\n")
    assert load.column("body_area", "injuries") == ["groin", "knee"]


def test_a_log_that_runs_from_and_to_in_compound_words(load):
    load("Player,injury,from,to,days\nAda,Wadenverletzung,15.03.2025,25.03.2025,10 Tage\n")
    assert load.column("return_date", "injuries") == [date(2025, 3, 25)]
    assert load.column("body_area", "injuries") == ["lower leg"]
