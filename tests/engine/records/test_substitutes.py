"""Minutes for players whose unit recorded the whole half or match."""

import pytest

from helpers import csv_of, day

STARTERS = {"Ada": 9000, "Bea": 9900, "Cleo": 10_800, "Dora": 9450, "Eva": 10_350, "Fay": 9900}


def match(load, offset, metres, fast_m=None):
    fast_m = {name: total / 20 for name, total in metres.items()} | (fast_m or {})
    rows = [
        (name, day(offset), "Match", 90, metres[name] + offset, fast_m[name]) for name in metres
    ]
    load(csv_of("Player,Date,Type,Minutes,Distance (m),HSR (m)", rows))


def played(club, name):
    sessions = club.reports.table("sessions")
    rows = sessions[sessions["player"] == name]
    return list(zip(rows["played_minutes"], rows["played_from"], strict=True))


def test_a_substitute_gets_the_time_that_their_distance_takes_at_their_own_pace(load, club):
    match(load, 0, STARTERS | {"Gia": 11_250})
    match(load, 7, STARTERS | {"Gia": 2500})
    assert played(club, "Gia") == [(90, "recorded"), (20, "estimated")]
    assert {played(club, name)[1] for name in STARTERS} == {(90, "recorded")}


def test_team_mates_pace_stands_in_and_later_matches_change_nothing(load, club):
    match(load, 0, STARTERS | {"Gia": 1540})
    assert played(club, "Gia") == [(14, "estimated")]
    match(load, 7, STARTERS | {"Gia": 13_000})
    assert played(club, "Gia")[0] == (14, "estimated")


def test_a_goalkeeper_is_no_substitute(load, club):
    for offset in (0, 7):
        match(load, offset, STARTERS | {"Gia": 4800, "Hana": 4950}, fast_m={"Gia": 15})
    assert played(club, "Gia") == [(90, "recorded")] * 2
    assert played(club, "Hana") == [(45, "estimated")] * 2


@pytest.mark.parametrize(("metres", "top_mps", "expected"), [
    (1540, 8, (14, "estimated")), (550, 8, (5, "estimated")), (550, 4, (0, "periods")),
])  # fmt: skip
def test_a_part_of_a_half(load, club, metres, top_mps, expected):
    halves = [(name, half, m / 2, 8) for name, m in STARTERS.items() for half in ("1st", "2nd")]
    halves += [("Gia", "1st", 0, 0), ("Gia", "2nd", metres, top_mps)]
    rows = [(name, day(0), f"{half} half", 45, m, top) for name, half, m, top in halves]
    load(csv_of("Player,Date,Period,Minutes,Distance (m),Max speed (m/s)", rows))
    assert played(club, "Gia") == [expected]


def test_written_minutes_win_and_an_estimate_returns_when_they_are_taken_back(load, club):
    match(load, 0, STARTERS | {"Gia": 1540})
    readings = club.reports.table("sessions").index[-1]
    club.edits.correct_session(readings, played_minutes=25)
    assert played(club, "Gia") == [(25, "typed")]
    club.edits.correct_session(readings, played_minutes=None)
    assert played(club, "Gia") == [(14, "estimated")]
    load(f"Player,Date,Type,Minutes\nGia,{day(0)},Match,30\n")
    assert played(club, "Gia") == [(30, "sheet")]


def test_a_warm_up_outside_the_halves_is_not_played(load, club):
    rows = []
    for name, metres in (STARTERS | {"Gia": 0}).items():
        first, second = (metres / 2, metres / 2) if metres else (0, 1540)
        splits = [
            ("Session", 130, first + second + 1500),
            ("1st half", 45, first),
            ("2nd half", 45, second),
        ]
        rows += [(name, day(0), *split) for split in splits]
    load(csv_of("Player,Date,Period,Minutes,Distance (m)", rows))
    assert played(club, "Gia") == [(14, "estimated")]
