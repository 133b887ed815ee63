"""Files of strength and jump tests, through an import and `export tests`."""

import time

import pandas as pd
import pytest

from helpers import csv_of
from pitchload_engine.domain.errors import PitchloadError

NORDBORD = (
    "Name,Date,Time,Device,Test,L Reps,R Reps,L Max Force (N),R Max Force (N),L Avg Force (N)"
)
HAWKIN = "TestId,Date,Time,Name,Type,Excluded,Tags,System Weight,Jump Height,Contact Time"


def results(load, *columns):
    table = load.club.reports.table("tests")
    return sorted(map(tuple, table[list(columns or ("test", "side", "value", "unit"))].to_numpy()))


def nordic(*trials):
    rows = [("Ada", "2025-03-13", at, "NB-1", "Nordic", 3, 3, *forces, 1) for at, *forces in trials]
    return csv_of(NORDBORD, rows)


def exported(load, measure):
    table = load.club.reports.table("tests")
    rows = table[table["measure"] == measure]
    return rows.set_index(["player", "date", "test", "side"])["value"].to_dict(), set(rows["unit"])


def with_days(path, column, spelling):
    table = pd.read_csv(path).rename(columns=str.strip)
    return table.assign(day=pd.to_datetime(table[column], format=spelling).dt.strftime("%Y-%m-%d"))


def best(table, test, column, side="", factor=1):
    found = table.groupby(["Name", "day", test])[column].max() * factor
    return {(*key, side): value for key, value in found.dropna().items()}


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")

    def move(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


def test_real_nordbord_export(load, shared, zone):
    zone("UTC")
    load(path := shared / "screening" / "nordbord_hub.csv")
    table = with_days(path, "Date UTC", "%m/%d/%Y")
    for measure, column, unit in (("force", "Force (N)", "N"), ("torque", "Torque (Nm)", "Nm")):
        expected = {}
        for letter, side in (("L", "left"), ("R", "right")):
            valid = table[(table[f"{letter} Reps"] > 0) & (table[f"{letter} Max {column}"] > 0)]
            expected |= best(valid, "Test", f"{letter} Max {column}", side)
        assert exported(load, f"Peak {measure}") == (pytest.approx(expected), {unit})
    assert load.column("player") == []


def test_real_forceframe_export(load, shared):
    load(path := shared / "screening" / "forceframe_hub.csv")
    table = with_days(path, "Date", "%d/%m/%Y")
    table["test"] = table["Position"] + " " + table["Direction"].str.lower()
    expected = best(table, "test", "L Max Force (N)", "left")
    expected |= best(table, "test", "R Max Force (N)", "right")
    assert exported(load, "Peak force") == (expected, {"N"})
    assert set(load.column("position", "players")) == {None}


def test_real_forcedecks_export(load, shared):
    load(path := shared / "screening" / "forcedecks_jumps.csv")
    table, height = with_days(path, "Date", "%m/%d/%Y"), "Jump Height (Imp-Mom) in Inches [in]"
    heights = best(table, "Test Type", height, factor=2.54)
    assert exported(load, "Jump height") == (pytest.approx(heights), {"cm"})
    reactive = best(table, "Test Type", "RSI-modified (Imp-Mom) [m/s]")
    assert exported(load, "RSI-modified") == (reactive, {"m/s"})
    # Ada's highest jump, at 8:34, has "1.3 L" and "15.6 R".
    ada = "Ada Quill", "2025-12-17", "CMJ", ""
    assert exported(load, "Concentric impulse asymmetry")[0][ada] == -1.3
    assert exported(load, "Braking impulse asymmetry")[0][ada] == 15.6


@pytest.mark.parametrize(
    "name", ["screening/hawkin_drop_jumps.csv", "misread/jump_test_as_sessions.csv"]
)
def test_real_hawkin_export_keeps_its_units_unstated(load, shared, name):
    load(shared / name)
    table = with_days(shared / name, "Date", "%m/%d/%Y")
    for measure, column in (("Jump height", "Jump Height"), ("RSI", "RSI")):
        assert exported(load, measure) == (pytest.approx(best(table, "Type", column)), {""})
    assert load.column("player") == []


def test_real_hand_kept_sheet(load, shared):
    load(path := shared / "screening" / "dynamometer_fr.csv")
    table = with_days(path, "Date Test", "%Y-%m-%d")
    table["Name"] = table["Prénom"] + " " + table["NOM"]
    expected = {}
    for test in ("Soléaire", "Gastro", "Tibial post", "Fibulaire", "Abducteur", "Adducteur"):
        for letter, side in (("G", "left"), ("D", "right")):
            expected |= best(table.assign(test=test), "test", f"{test} {letter}", side)
    assert exported(load, "Result") == (expected, {""})


PAIR = [("Nordic", "left", 310, "N"), ("Nordic", "right", 350, "N")]


@pytest.mark.parametrize(
    "text",
    [
        "Player,Date,Nordic L (N),Nordic R (N),Asym %\nAda,2025-03-13,310,350,11",
        "Player,Date,Left Nordic [N],Right Nordic [N],L/R ratio\nAda,2025-03-13,310,350,0.9",
        "Player,Date,Nordic_left_N,Nordic_right_N\nAda,2025-03-13,310,350",
        "Player,Date,NordicLeft,NordicRight\nAda,2025-03-13,310 N,350N",
        "Jugador;Fecha;Nordic DER (N);Nordic IZQ (N);Peso\nAda;13/03/2025;350,0;310,0;71",
        "Jugador;Fecha;Nordic D (N);Nordic I (N)\nAda;13/03/2025;350;310",
        "Spieler;Datum;Nordic li. (N);Nordic re. (N)\nAda;13.03.2025;310;350",
        "Giocatore;Data;Nordic sx (N);Nordic dx (N)\nAda;13/03/2025;310;350",
        "Player,Date,Nordic L1 (N),Nordic L2 (N),Nordic R1 (N),Nordic R2 (N),Nordic mean L,"
        "Nordic mean R\nAda,2025-03-13,310,0,340,350,155,345",
        "Player,Date,Nordic trial 1 L (N),Nordic trial 1 R (N),Nordic trial 2 L (N),"
        "Nordic trial 2 R (N)\nAda,2025-03-13,310,340,x,350",
        "Player,Date,Nordic (N),\n,,L,R\nAda,2025-03-13,310,350",
        "Player,Date,Nordic (N),,,\n,,Left,,Right,\n,,1,2,1,2\nAda,2025-03-13,310,300,340,350",
        "Player,Date,Nordic G (N),Nordic D (N),H/Q G,H/Q D\nAda,2025-03-13,310,350,0.5,0.6",
        "Player,Date,Nordic L (N),Nordic R (N)\n,,-,-\nAda,2025-03-13,310,350",
        "Player,Date,Nordic L,Nordic R\n,,N,N\nAda,2025-03-13,310,350",
        "Player,Date,Nordic L\uff08N\uff09,Nordic R\uff08N\uff09\nAda,2025-03-13,310,350",
        ",,Nordic (N),,,\nPlayer,Date,L1,L2,R1,R2\nAda,2025-03-13,310,300,340,350",
        "Player,Date,Test,Left (N),Right (N)\nAda,2025-03-13,Nordic,310,340\n"
        "Ada,2025-03-13,Nordic,300,350",
        "Player,Date,Test,Side,Value,Unit\nAda,2025-03-13,Nordic,L,310,N\n"
        "Ada,2025-03-13,Nordic,R,350,N",
        "Player,Date,Test,Result\nAda,2025-03-13,Nordic L (N),310\nAda,2025-03-13,Nordic R (N),350",
        "Player,Date,Leg,Nordic (N)\nAda,2025-03-13,Left,310\nAda,2025-03-13,Right,350",
        "Player,Date,Nordic L (kN),Nordic R (kN)\nAda,2025-03-13,0.31,0.35\nAverage,,0.3,0.3",
        "Screening\n\nPlayer,Date,Nordic L (N),Nordic R (N)\nAda,2025-03-13,310,350\nBo,,,",
    ],
)
def test_hand_kept_layouts(load, text):
    load(text)
    assert results(load) == PAIR
    assert set(results(load, "player", "date")) == {("Ada", "2025-03-13")}


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        ("CMJ (in),Age", "10,24", [("CMJ", "", 25.4, "cm")]),
        ("Jump height (m)", "0.31", [("Jump height", "", 31, "cm")]),
        ("Grip force (kg)", "10", [("Grip force", "", 98.0665, "N")]),
        ("Squat 1RM (kg)", "120", [("Squat 1RM", "", 120, "kg")]),
        ("Quad_torque_Nm_kg", "2.5", [("Quad torque", "", 2.5, "Nm/kg")]),
        ("CMJ,SJ,Yo-Yo distance", "31,29,1600", [("CMJ", "", 31, ""), ("SJ", "", 29, "")]),
        ("CMJ 1,CMJ 2,CMJ best", "31,33,33", [("CMJ", "", 33, "")]),
        ("Hop D,Hop ND", "150,140", [("Hop D", "", 150, ""), ("Hop ND", "", 140, "")]),
        ("Sprint 10m 1 (s),Sprint 10m 2 (s)", "1.8,1.7", [("Sprint 10m", "", 1.7, "s")]),
        (
            "Hop distance L (cm),Hop distance R (cm)",
            "150,0",
            [("Hop distance", "left", 150, "cm")],
        ),
        (
            "Squeeze 0,Squeeze 45,Squeeze pain",
            "200,220,0",
            [("Squeeze 0", "", 200, ""), ("Squeeze 45", "", 220, ""), ("Squeeze pain", "", 0, "")],
        ),
    ],
)
def test_units_trials_and_zeros(load, headers, cells, expected):
    load(f"Player,Date,{headers}\nAda,2025-03-13,{cells}")
    assert results(load) == expected


@pytest.mark.parametrize(
    "headers",
    [
        "Total Distance,Step balance L,Step balance R",
        "Minutes,Jump,RPE",
        "Fatigue,Soreness L,Soreness R",
        "Minutes,Impacts left,Impacts right",
    ],
)
def test_sessions_and_wellness_with_sides_are_no_tests(load, headers):
    first = {"T": 5200, "M": 60, "F": 3}[headers[0]]
    load(f"Player,Date,{headers}\nAda,2025-03-13,{first},4,5")
    assert results(load) == []


def test_single_leg_and_loaded_jumps_on_forcedecks(load):
    heights = ",".join(f"Jump Height (Imp-Mom) [cm] {side}" for side in ("", "(L)", "(R)"))
    load(f"""
        Name,Test Type,Date,BW [KG],Reps (L),Reps (R),Additional Load [lb],{heights}
        Ada,SLJ,2025-03-13,-1,3,0,0,9.8,17.5,2.1
        Ada,SLJ,2025-03-13,-1,3,3,20,12.5,12,13
    """)
    assert results(load) == [
        ("SLJ", "left", 17.5, "cm"),
        ("SLJ +20 lb", "left", 12, "cm"),
        ("SLJ +20 lb", "right", 13, "cm"),
    ]


def test_a_trial_on_one_leg_is_not_set_against_two_legged_ones(load):
    load(f"{HAWKIN}\nt1,2025-03-13,,Ada,CMJ,,,640,30,\nt2,2025-03-13,,Ada,CMJ,,Left,640,15,")
    assert results(load) == [("CMJ", "", 30, ""), ("CMJ on one side", "left", 15, "")]


def test_another_device_keeps_its_movements_apart(load):
    load("""
        Name,Date,Device,Movement,Body Region,L Max Force (N),R Max Force (N)
        Ada,2025-03-13,D-1,Extension,Knee,400,
        Ada,2025-03-13,D-1,Flexion,Knee,200,
    """)
    assert results(load, "test", "value") == [("Knee extension", 400), ("Knee flexion", 200)]


def test_vald_api_dump(load, zone):
    zone("Australia/Sydney")
    header = (
        "profileId,modifiedDateUtc,testDateUtc,testPositionName,innerLeftMaxForce,"
        "innerLeftRepetitions,outerLeftMaxForce,outerLeftRepetitions"
    )
    row = "4f1c-77,2025-04-01T08:00:00Z,2025-03-13T22:30:00Z,Hip 60,326,3,22,0"
    with pytest.raises(PitchloadError, match="vendor's own identifier"):
        load(f"{header}\n{row}")
    load(f"name,{header}\nAda,{row}")
    assert results(load, "date", "test", "value") == [("2025-03-14", "Hip 60 squeeze", 326)]


def test_a_utc_evening_is_the_next_local_day(load, zone):
    zone("Australia/Sydney")
    load(nordic(("6:21 PM", 310, 350)).replace("Date,Time", "Date UTC,Time UTC"))
    assert set(load.column("date", "tests")) == {"2025-03-14"}


def test_a_trial_that_is_excluded_later_stops_counting(load):
    rows = (
        "t1,2025-03-13,09:10:00,Ada,DJ,{},,640,19,0.3\nt2,2025-03-13,09:12:00,Ada,DJ,,,640,15,0.2"
    )
    load(f"{HAWKIN}\n{rows.format('')}")
    assert results(load, "measure", "value") == [("Contact time", 0.3), ("Jump height", 19)]
    load(f"{HAWKIN}\n{rows.format('Excluded')}")
    assert results(load, "measure", "value") == [("Contact time", 0.2), ("Jump height", 15)]


def test_an_unread_column_can_be_kept(load):
    load(path := load.write(nordic(("9:00", 310, 350))))
    load(path, columns={"L Avg Force (N)": "own"})
    assert ("Avg Force", "left", 1, "N") in results(load, "measure", "side", "value", "unit")
    load("Player,Date,Wall L,Wall R,Beep\nAda,2025-03-13,9,11,12", columns={"Beep": "own"})
    load("Player,Date,Yoyo\nAda,2025-03-13,1800", columns={"Yoyo": "test_result"})
    assert {("Beep", 12), ("Yoyo", 1800)} <= set(results(load, "test", "value"))


def test_reimport_further_trials_correction_and_undo(load):
    load(nordic(("9:00", 310, 340)), "a.csv")
    assert not load(nordic(("9:00", 310, 340)), "copy.csv").changed
    load(nordic(("15:00", 300, 350)), "afternoon.csv")
    assert results(load) == PAIR
    assert "1 corrected" in load(nordic(("9:00", 305, 340)), "a.csv").summary
    assert load.column("value", "tests") == [305, 350]
    load.club.history.undo_import()
    assert results(load) == PAIR
    load.club.history.undo_import(1)
    assert load.column("value", "tests") == [300, 350]


def test_the_export_imports_to_itself(load, tmp_path):
    load(nordic(("9:00", 310, 350)))
    load("Player,Date,CMJ\nAda,2025-03-13,31")
    table = load.club.reports.table("tests")
    assert list(table.columns) == ["player", "date", "test", "measure", "side", "value", "unit"]
    load.club.history.undo_import()
    load.club.history.undo_import()
    load(table.to_csv(index=False))
    pd.testing.assert_frame_equal(load.club.reports.table("tests"), table)


def test_a_trial_deleted_from_its_file_is_asked_about(load):
    trials = ("9:00", 310, 350), ("9:05", 300, 340), ("9:10", 990, 995)
    load(nordic(*trials), "a.csv")
    assert "Nordic" in str(load.preview(nordic(*trials[:2]), "a.csv").errors[0])
    load(nordic(*trials[:2]), "a.csv", missing="remove")
    assert results(load) == PAIR


def test_a_grid_of_players_by_days(load):
    load("CMJ (cm),2025-03-13,2025-03-20\nAda,31,32.5\nBo,28,")
    assert results(load) == [("CMJ", "", value, "cm") for value in (28, 31, 32.5)]


def test_a_jump_beside_wellness_ratings(load):
    load("""
        Player,Date,Fatigue,Hamstring tightness,Fuerza,CMJ (cm)
        Ada,2025-03-13,3,2,4,31
        Bo,2025-03-13,,,,28
    """)
    assert results(load) == [("CMJ", "", 28, "cm"), ("CMJ", "", 31, "cm")]
    assert len(load.club.records().wellness) == 1


def test_another_sheet_of_the_same_day_is_asked_about(load):
    load("Player,Date,CMJ\nAda,2025-03-13,31", "morning.csv")
    later = load.write("Player,Date,CMJ\nAda,2025-03-13,29", "evening.csv")
    assert "correction, or a further" in str(load.preview(later).errors[0])
    load(later, same_day="add")
    assert load.column("value", "tests") == [31]
