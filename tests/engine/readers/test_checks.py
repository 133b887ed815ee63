"""A reading that does not add up is a question, and each question can be answered."""

import pytest

from helpers import csv_of, day

SQUAD = ("Ada", "Bea", "Cleo")
DOUBTFUL = {
    "pace": "Player,Date,Minutes,Distance (m),m/min\nAda,2025-03-13,60,9600,80\n",
    "drills": csv_of(
        "Player,Date,Drill,Minutes,Distance (m)",
        [("Ada", day(0), *row) for row in [("Total", 60, 9600), ("A", 20, 1600), ("B", 40, 3200)]],
    ),
    "matches": csv_of(
        "Player,Date,Minutes,Opponent", [("Ada", day(n), 60, "Eastbrook") for n in range(5)]
    ),
    "players": csv_of("Name,Date,RPE", [("North", day(0), n) for n in range(1, 8)]),
}


@pytest.mark.parametrize("check", DOUBTFUL)
def test_a_failed_check_stops_the_import_until_it_is_confirmed(load, check):
    questions = load.preview(DOUBTFUL[check]).files[0].questions
    assert [question.flag for question in questions] == [f"--confirm {check}"]
    assert load(DOUBTFUL[check], **questions[0].answered("yes").given()).changed


def with_speeds(header, speeds, sprints):
    rows = [(n, day(0), 5600, *row) for n, *row in zip(SQUAD, speeds, sprints, strict=True)]
    return csv_of(f"Player,Date,Distance (m),{header},Sprint distance (m)", rows)


def test_sprinters_who_peak_at_17_are_timed_in_mph(load):
    load(with_speeds("Max speed", (16, 17, 18), (20, 50, 90)))
    assert load.column("max_speed_mps") == pytest.approx([7.153, 7.6, 8.047], abs=1e-3)


def test_a_slow_day_without_sprints_is_in_km_h(load):
    load(with_speeds("Max speed", (14.4, 18, 18), (0, 0, 0)))
    assert load.column("max_speed_mps") == [4, 5, 5]


def test_a_stated_unit_that_cannot_be_right_is_asked_about(load):
    text = with_speeds("Max speed (km/h)", (7.5, 8, 8.5), (20, 50, 90))
    assert load.preview(text).files[0].questions[0].about == "speed_unit"
    load(text, speed_unit="m/s")
    assert load.column("max_speed_mps") == [7.5, 8, 8.5]


def with_last(metres):
    rows = [("Ada", day(n), "training", 80, m) for n, m in enumerate([5000, 6000] * 3 + [metres])]
    return csv_of("Player,Date,Type,Minutes,Distance (m)", rows)


@pytest.mark.parametrize(("metres", "answer", "stored"), [
    (9.4, "km", 9400), (9.4, "drop", None), (19_000, "keep", 19_000), (19_000, "drop", None),
])  # fmt: skip
def test_a_distance_far_from_the_players_own_is_a_question(load, metres, answer, stored):
    (question,) = load.preview(with_last(metres)).files[0].questions
    assert "row 8" in question.text
    assert answer in question.choices
    load(with_last(metres), unusual=answer)
    assert load.column("distance_m")[-1] == stored


@pytest.mark.parametrize("metres", [0, 300, 12_000])
def test_a_short_or_long_session_is_not(load, metres):
    assert not load.preview(with_last(metres)).errors
