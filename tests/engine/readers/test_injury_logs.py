"""What physios write in an injury log's cells."""

from datetime import date

import pytest

from helpers import csv_of
from pitchload_engine.domain.questions import BadRows
from pitchload_engine.readers.cells.sides import side_within, stated_sides


def test_words_for_still_out_leave_the_case_open(load):
    words = [
        "Present",
        "ONGOING (rehab)",
        "Sigue de baja",
        "läuft",
        "À ce jour",
        "ad oggi",
        "atual",
    ]
    rows = [(f"Player {chr(65 + n) * 3}", "2025-03-14", word) for n, word in enumerate(words)]
    load(csv_of("Player,Injury date,Return date", [*rows, ("Zoe", "2025-03-14", "2025-03-20")]))
    assert load.column("return_date", "injuries") == [None] * len(words) + [date(2025, 3, 20)]


def test_every_return_that_is_no_date_is_listed(load):
    rows = [("Ada", "2025-03-14", "fit"), ("Bea", "2025-03-14", ""), ("Cy", "2025-03-14", "May")]
    with pytest.raises(BadRows) as raised:
        load(csv_of("Player,Injury date,Return date", rows))
    assert list(raised.value.faults) == [2, 4]


def test_a_column_of_sides_in_letters():
    assert stated_sides(["L", "g", "I", "E", "Sx", "Li.", "Izq"]) == ["left"] * 7
    assert stated_sides(["R", "D", "Der", "Dx", "re", "Rt"]) == ["right"] * 6
    assert stated_sides(["L+R", "D/G", "B", "Left and right"]) == ["both"] * 4
    assert stated_sides(["D", "ND", "n/a", "central", ""]) == [None] * 5


@pytest.mark.parametrize(("side", "texts"), [
    ("left", ["ISCHIO G", "Droit fémoral G", "L hamstring", "Knee (L) sprain", "Isquio I",
              "Zerrung der linken Wade", "Coxa E", "Left ankle, grade I"]),
    ("right", ["QUADRI D", "R. calf", "Tobillo der.", "Ankle - R", "Genou droit"]),
    (None, ["Zerrung der Wade", "Droit fémoral", "Esguince grado I", "L5 disc", "Hamstring G2",
            "Sprained ankle I", "Weber B", "Low vitamin D"]),
])  # fmt: skip
def test_a_side_within_a_body_area_or_diagnosis(side, texts):
    assert {text: side_within(text) for text in texts} == dict.fromkeys(texts, side)


def test_the_other_leg_is_no_recurrence(load):
    load("""
        Player,Injury date,Return date,Body area
        Ada,2025-01-14,2025-01-28,ISCHIO G
        Ada,2025-02-18,2025-03-01,ISCHIO D
        Ada,2025-03-18,2025-03-30,ISCHIO D
    """)
    assert load.column("recurrence", "injuries") == [None, None, "early"]


def test_muscle_or_tendon_is_muscle_unless_the_diagnosis_says_tendon(load):
    load("""
        Player,Injury date,Body area,Tissue,Diagnosis
        Ada,2025-01-14,Thigh,Muscle/Tendon,
        Bea,2025-01-15,Lower leg,Muscle/Tendon,Achilles tendinopathy
    """)
    assert load.column("tissue", "injuries") == ["muscle", "tendon"]


@pytest.mark.parametrize("name", ["h.csv", "soreness.csv", "minutes lost.csv", "nordic.csv"])
def test_a_log_is_not_taken_for_players_by_days_whatever_its_file_is_called(load, name):
    rows = [(player, "2025-01-14", "2025-01-20", "Strain") for player in ("Ada", "Bea", "Cat")]
    load(csv_of("Player,Injury date,Return date,Diagnosis", rows), name)
    assert load.column("days_lost", "injuries") == [5] * 3
