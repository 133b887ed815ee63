"""A session and its own drills are never added together."""

import pytest

HEADER = "Player,Date,Drill,Minutes,Distance (m),Max speed (m/s)\n"


def rows(*splits, player="Ada"):
    return "".join(f"{player},2025-03-13,{split}\n" for split in splits)


@pytest.mark.parametrize(
    "whole",
    [
        "Session",
        "all",
        "Entire Session",
        "TOTAL",
        "Sesión completa",
        "Gesamt",
        "game",
        "",
        "Koko harjoitus",
    ],
)
def test_the_whole_session_stands_alone(load, whole):
    load(HEADER + rows("A,20,1500,6", f"{whole},70,5200,8", "B,40,3400,8"))
    assert (load.column("minutes"), load.column("distance_m")) == ([70], [5200])


def test_drills_are_added_where_there_is_no_whole(load):
    load(
        HEADER
        + rows("A,20,1500,6", "B,40,3400,8")
        + rows("Total,50,4000,7", "A,20,1400,7", player="Bea")
    )
    assert (load.column("distance_m"), load.column("max_speed_mps")) == ([4900, 4000], [8, 7])


@pytest.mark.parametrize("splits", [
    ("Warm up,15,1200,5", "Game,60,6000,8"),
    ("Warm up,15,1200,5", "Rondo,10,600,5.5", "Game,60,6000,8"),
    ("Warm up,15,1200,5", "Rondo,10,600,5.5", "11v11,25,2000,8"),
])  # fmt: skip
def test_a_long_last_drill_is_not_taken_for_the_whole(load, splits):
    load(HEADER + rows(*splits))
    assert load.column("distance_m") == [sum(int(split.split(",")[2]) for split in splits)]


def test_a_period_within_another_is_not_added_to_it(load):
    load("""
        Player,Date,Period,Start time,End time,Minutes,Distance (m)
        Ada,2025-03-15,1st half,15:00,15:45,45,5000
        Ada,2025-03-15,0-15,15:00,15:15,15,1800
        Ada,2025-03-15,2nd half,16:00,16:45,45,4800
    """)
    assert (load.column("distance_m"), load.column("session_type")) == ([9800], ["match"])


def test_a_restarted_unit_gives_two_recordings_and_an_overlap_gives_one(load):
    load("""
        Player,Date,Split,Start time,End time,Minutes,Distance (m)
        Ada,2025-03-15,all,10:00,10:30,30,2500
        Ada,2025-03-15,all,10:35,11:15,40,3000
        Bea,2025-03-15,all,10:00,11:15,75,5600
        Bea,2025-03-15,all,10:05,11:10,65,5100
    """)
    assert load.column("distance_m") == [2500, 3000, 5600]


@pytest.mark.parametrize("column", ["Harjoite", "Session"])
def test_splits_under_any_header_are_found_by_their_labels(load, column):
    load(HEADER.replace("Drill", column) + rows("Total,70,5200,8", "Warm up,20,1500,6"))
    assert load.column("distance_m") == [5200]


def test_a_total_that_nothing_names_is_found_by_its_numbers(load):
    text = HEADER.replace("Drill,", "") + rows("20,1500,6", "70,5200,8", "40,3400,8")
    receipt = load(text + rows("65,5000,7", "20,1400,6", player="Bea"))
    assert load.column("distance_m") == [5200, 5000]
    assert "the largest row as the whole session" in receipt.files[0].notes[0]
