"""What an import says it read, did not read and left out."""

import json
from datetime import date

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.planning import PlannedDay

BAD_ROWS = """
    Player,Date,Minutes
    Ada,2025-03-13,60
    Bea,2025-02-30,50
    Cleo,,40
    Marsh, Dee,2025-03-13,30
    Eve,2052-03-13,20
    Flo,2025-03-13,10
"""


def test_every_column_is_listed_with_its_values(load):
    text = "Player,Date,Minutes,Boots,,Jumps\nAda,2025-03-13,60,blue,7,\nBea,2025-03-13,50,red,8,\n"
    (table,) = load.preview(text).files[0].previews
    assert [(column.label, column.read_as, column.values) for column in table.columns] == [
        ("Player", "Player", "Ada | Bea"),
        ("Date", "Date", "2025-03-13"),
        ("Minutes", "Minutes", "60 | 50"),
        ("Boots", "Not read", "blue | red"),
        ("Column 5", "Not read", "7 | 8"),
        ("Jumps", "Not read", "(empty)"),
    ]


@pytest.mark.parametrize(("headers", "cells", "said"), [
    ("Distance (m)", "5000", "Not found in it: minutes, high-speed running, wellness. Without"),
    ("Minutes,HSR (m)", "60,300", "Not found in it: wellness."),
    ("Minutes,Fatigue", "60,3", "Not found in it: high-speed running."),
])  # fmt: skip
def test_it_says_what_it_did_not_find(load, headers, cells, said):
    receipt = load(f"Player,Date,{headers}\nAda,2025-03-13,{cells}\n")
    assert receipt.files[0].not_found.startswith(said)


def test_bad_rows_are_listed_all_at_once(load):
    assert list(load.preview(BAD_ROWS).errors[0].faults) == [3, 4, 5, 6]


def test_the_rest_can_go_ahead_and_the_bad_rows_are_named(load):
    notes = load(BAD_ROWS, skip_bad=True).files[0].notes
    assert load.column("player") == ["Ada", "Flo"]
    assert [note[:14] for note in notes if "Left out" in note] == [
        f"Left out row {number}" for number in (3, 4, 5, 6)
    ]


def test_a_word_for_a_match_is_remembered_in_every_layout(load):
    load("Player,Date,Minutes,Type\nAda,2025-03-15,90,Kilpailu\n", types={"Kilpailu": "match"})
    load("Name,Day,RPE,Session type\nBea,2025-03-22,8,kilpailu\n")
    assert load.column("session_type") == ["match", "match"]


def distances(metres, first=0):
    rows = [("Ada", day(first + n), "training", 90, m) for n, m in enumerate(metres)]
    return csv_of("Player,Date,Type,Minutes,Distance (m)", rows)


def test_a_lone_row_is_checked_against_the_players_stored_record(load):
    load(distances([5000, 6000, 5500, 4000, 6100]))
    assert "usually 5,500 m" in str(load.preview(distances([19_000], first=9)).errors[0])


def test_a_season_file_does_not_ask_again_about_the_same_row(load):
    season = [5000, 6000, 5500, 4000, 6100, 9.4]
    load(distances(season), "season.csv", unusual="km")
    load(distances([*season, 5200]), "season.csv")
    assert load.column("distance_m")[-2:] == [9400, 5200]
    assert load.preview(distances([*season, 5200, 8.1]), "season.csv").errors


def test_a_folder_of_players_own_reports(load, club, tmp_path):
    twice = {"rpe": 3, "duration": 40, "date": "17.03.2025"}
    load.write(json.dumps({"Ada": [twice, twice], "Bea": [twice]}), "all/session.json")
    load.write('{"theme": "dark"}', "all/settings.json")
    load.write("Date,Ada,Bea\n17.03.2025,240,120\n18.03.2025,0,0\n", "all/daily_load.csv")
    load.write("Date,Ada,Bea\n17.03.2025,1.2,0.9\n18.03.2025,1.1,0.8\n", "all/acwr.csv")
    knee = '"{""left_knee"":""minor""}"'
    reports = [("Ada", knee, f"{n}.03.2025") for n in (14, 18, 29)]
    load.write(csv_of("player_name,type,timestamp", reports), "all/injury.csv")
    load.write('player_name,problems,timestamp\nBea,"[""fever""]",19.03.2025\n', "all/illness.csv")
    receipt = load(tmp_path / "all")
    assert load.column("srpe") == [120] * 3
    assert load.column("injury_date", "injuries") == [date(2025, 3, 14), date(2025, 3, 29)]
    assert load.column("side", "injuries") == ["left", "left"]
    assert len(club.records().illnesses) == 1
    passed = [file.name for file in receipt.files if "Passed over" in "".join(file.notes)]
    assert passed == ["acwr.csv", "daily_load.csv", "settings.json"]


def test_a_file_that_adds_nothing_is_refused_when_it_comes_alone(load):
    assert "not a list of records" in str(load.preview("[1, 2]", "list.json").errors[0])


def test_soccermons_whole_folder(shared, load, club):
    load(shared / "soccermon")
    records = club.records()
    assert (len(records.players), len(records.sessions), len(records.injuries)) == (50, 16_265, 40)
    assert club.reports.table("wellness")["fatigue"].count() == 16_992


def test_a_year_of_birth_saved_as_a_decimal(load):
    load("Player,Born\nAda,1998.0\nBea,\n")
    assert load.column("born", "players") == ["1998", None]


def test_a_bad_row_does_not_hand_its_block_to_the_one_above(load):
    text = "Player,Date,Minutes\nAda,2025-03-13,60\n,2025-03-14,61\nBea,soon,50\n,2025-03-15,51\n"
    load(text, skip_bad=True)
    assert load.column("player") == ["Ada", "Ada", "Bea"]
    dated = "Date,Player,RPE\n2025-04-13,Ada,6\n,Bea,5\nsoon,Ada,4\n,Bea,3\n"
    assert list(load.preview(dated).errors[0].faults) == [4, 5]


def test_a_fixture_that_a_file_moves_leaves_no_match_planned_on_its_old_day(load, club):
    load("Date,Opponent\n2026-11-14,Eastbrook\n")
    club.edits.save_fixture(date(2026, 11, 14), "Eastbrook", "2")
    load("Date,Opponent\n2026-11-15,Eastbrook\n", moved="replace")
    assert list(club.records().fixtures) == [date(2026, 11, 15)]
    assert club.of(PlannedDay)[-1] == PlannedDay(date(2026, 11, 14), "rest")
    club.history.undo_import()
    assert club.of(PlannedDay)[-1] == PlannedDay(date(2026, 11, 14), "match")
