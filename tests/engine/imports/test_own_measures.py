"""Any numeric column can be kept, and is then a measure like the others."""

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.metrics import METRICS, own_key

OWN = {"Explosive distance (m)": "own", "Max acceleration": "own", "Time in red zone": "own"}
DRILLS = """
    Player,Date,Drill,Minutes,Distance (m),Explosive distance (m),Max acceleration,Time in red zone
    Ada,2025-03-13,Rondo,20,1500,110,3.9,0:01:30
    Ada,2025-03-13,Pressing,40,3400,290,4.6,0:06:00
    Bea,2025-03-13,Pressing,40,3100,,4.1,0:00:00
"""


def week(first):
    rows = [("Ada", day(first + n), 60, 10 * (n + 1)) for n in range(7)]
    return csv_of("Player,Date,Minutes,Jumps", rows)


def test_drills_add_up_and_peaks_do_not(load):
    load(DRILLS, columns=OWN)
    assert [load.column(name) for name in OWN] == [[400, None], [4.6, 4.1], [7.5, 0]]


@pytest.mark.parametrize(("name", "label", "unit", "combine"), [
    ("Explosive distance (m)", "Explosive distance", "m", "sum"),
    ("maxAccel", "maxAccel", "AU", "max"),
    ("Step balance", "Step balance", "AU", "mean"),
    ("HSR per minute", "HSR per minute", "AU", "mean"),
    ("Impacts (5-10 g)", "Impacts (5-10 g)", "AU", "sum"),
])  # fmt: skip
def test_its_header_gives_its_unit_and_how_it_combines(name, label, unit, combine):
    metric = METRICS[own_key(name)]
    assert (metric.label, metric.unit, metric.combine) == (label, unit, combine)


def test_it_is_remembered_charted_and_rolled_up(load, club):
    load(week(0), columns={"Jumps": "own"})
    load(week(7))
    assert load.column("Jumps_acute", "days")[-1] == 40
    briefing = club.reports.briefing(Request(day(14), metric=own_key("Jumps")))
    assert briefing.metric.label == "Jumps"
    assert briefing.players[0].history.load[-2] == 70


def test_an_earlier_file_gains_it_when_imported_again(load):
    earlier = load.write(week(0))
    load(earlier)
    load(week(7), columns={"Jumps": "own"})
    load(earlier)
    assert load.column("Jumps") == [10, 20, 30, 40, 50, 60, 70] * 2


def test_it_joins_the_session_from_another_source_and_can_be_corrected(load, club):
    load("Player,Date,Minutes,Distance (m)\nAda,2025-03-13,60,5000\n")
    load("Player,Date,RPE,Enjoyment\nAda,2025-03-13,6,4\n", columns={"Enjoyment": "own"})
    assert (load.column("distance_m"), load.column("Enjoyment")) == ([5000], [4])
    club.edits.correct_session(club.reports.table("sessions").index[0], **{own_key("Enjoyment"): 2})
    assert load.column("Enjoyment") == [2]


def test_one_with_no_session_belongs_to_the_day(load, club):
    load("Player,Date,Weight (kg)\nAda,2025-03-13,61.5\n", columns={"Weight (kg)": "own"})
    assert load.column("Weight (kg)", "wellness") == [61.5]
    assert club.records().sessions.empty


def test_words_cannot_be_a_measure(load):
    plan = load.preview(
        "Player,Date,Minutes,Boots\nAda,2025-03-13,60,blue\n", columns={"Boots": "own"}
    )
    assert "holds no numbers" in str(plan.errors[0])
