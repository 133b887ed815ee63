"""What is plainly one record is corrected. What only resembles one is asked about."""

from itertools import permutations

import pandas as pd
import pytest

from helpers import csv_of, day
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury

SESSIONS = "Player,Date,Type,Minutes,Distance"
LOG = "Player,Injury date,Return date,Body area,Side,Diagnosis"
FIXTURES = "Date,Opponent,Venue"
SEASON = [("Ada", day(n), "training" if n != 5 else "match", 60, 4001 + n) for n in range(12)]


def asked(load, content, name=None, **answers):
    with pytest.raises(PitchloadError) as refusal:
        load(content, name, **answers)
    return str(refusal.value)


def cases(load):
    columns = ("player", "injury_date", "return_date", "side")
    return sorted(zip(*(load.column(name, "injuries") for name in columns), strict=True), key=str)


def test_a_training_only_export_keeps_the_matches(load):
    load(csv_of(SESSIONS, SEASON), "export.csv")
    load(csv_of(SESSIONS, [row for row in SEASON if row[2] == "training"]), "export.csv")
    assert load.column("session_type").count("match") == 1


@pytest.mark.parametrize(("answer", "left"), [("remove", 11), ("keep", 12)])
def test_a_row_that_has_left_its_file_is_asked_about_once(load, answer, left):
    load(csv_of(SESSIONS, SEASON), "export.csv")
    rows = SEASON[:3] + SEASON[4:]
    message = asked(load, csv_of(SESSIONS, rows), "export.csv")
    assert "4,004 m" in message
    assert "--missing remove|keep" in message
    load(csv_of(SESSIONS, rows), "export.csv", missing=answer)
    assert len(load.column("date")) == left
    load(csv_of(SESSIONS, [*rows, ("Ada", day(13), "training", 50, 3000)]), "export.csv")
    assert len(load.column("date")) == left + 1


@pytest.mark.parametrize("name", ["export.csv", None])
@pytest.mark.parametrize("title", ["", "Training", "Team training"])
@pytest.mark.parametrize(("answer", "metres"), [("add", [5000, 4300]), ("replace", [4300])])
def test_an_afternoon_like_the_morning_is_a_question(load, name, title, answer, metres):
    morning, afternoon = (
        csv_of("Player,Date,Session,Minutes,Distance", [("Ada", day(0), title, 60, distance)])
        for distance in (5000, 4300)
    )
    load(morning, name)
    message = asked(load, afternoon, name)
    assert all(text in message for text in ("5,000 m", "4,300 m", "--same-day replace|add"))
    load(afternoon, name, same_day=answer)
    assert load.column("distance_m") == metres


@pytest.mark.parametrize(("column", "value"), [("Start time", "10:00"), ("Session", "MD-2 AM")])
def test_a_re_export_of_the_same_session_needs_no_answer(load, column, value):
    for figures in ("95,5200", "60,3100"):
        load(f"Player,Date,{column},Minutes,Distance\nAda,{day(0)},{value},{figures}\n")
    assert load.column("distance_m") == [3100]


def test_add_outranks_a_shared_title(load):
    for metres in (5000, 4300):
        load(
            f"Player,Date,Session,Minutes,Distance\nAda,{day(0)},MD-2,60,{metres}\n", same_day="add"
        )
    assert load.column("distance_m") == [5000, 4300]


@pytest.mark.parametrize(("name", "offset"), [("Ada", 1), ("Bea", 0)])
def test_a_recording_under_another_day_or_player_is_a_question(load, name, offset):
    header = "Player,Date,Minutes,Distance,HSR"
    load(csv_of(header, [("Ada", day(0), 61, 5234, 412)]))
    again = csv_of(header, [(name, day(offset), 61, 5234, 412)])
    assert "--moved" in asked(load, again)
    load(again, moved="replace")
    assert (load.column("player"), load.column("date")) == ([name], [day(offset)])


@pytest.mark.parametrize("name", ["log.csv", None])
def test_the_other_knee_is_another_injury(load, name):
    load(csv_of(LOG, [("Ada", day(0), "", "knee", "left", "ACL rupture")]), name)
    load(csv_of(LOG, [("Ada", day(0), day(3), "knee", "right", "bruise")]), name)
    assert cases(load) == [("Ada", day(0), day(3), "right"), ("Ada", day(0), None, "left")][::-1]


@pytest.mark.parametrize("other", [("knee", "left", "bruise"), ("", "", "bruise")])
def test_another_diagnosis_on_the_same_day_is_a_question(load, other):
    load(csv_of(LOG, [("Ada", day(0), "", "knee", "left", "ACL rupture")]))
    assert "ACL rupture" in asked(load, csv_of(LOG, [("Ada", day(0), day(3), *other)]))


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_monthly_logs_give_the_same_cases_in_any_order(load, tmp_path, order, together):
    knee, ankle = ("knee", "left", "sprain"), ("ankle", "right", "sprain")
    months = [
        [("Ada", day(0), "", *knee), ("Bea", day(2), "", "", "", "flu")],
        [("Ada", day(0), "", *knee), ("Bea", day(2), day(35), "", "", "flu")],
        [("Ada", day(0), day(70), *knee), ("Bea", day(65), "", *ankle)],
    ]
    for place, month in enumerate(order):
        path = load.write(csv_of(LOG, months[month]), f"logs/{place}.csv")
        if not together:
            load(path)
    load(tmp_path / "logs")
    assert cases(load) == [("Ada", day(0), day(70), "left"), ("Bea", day(65), None, "right")]
    assert [illness.return_date for illness in load.club.records().illnesses] == [day(35)]


@pytest.mark.parametrize(("answer", "back"), [("replace", 9), ("keep", 20)])
def test_two_logs_with_different_returns_are_a_question(load, answer, back):
    first, second = (csv_of(LOG, [("Ada", day(0), day(n), "knee", "", "")]) for n in (20, 9))
    load(first)
    assert "--conflict replace|keep" in asked(load, second)
    load(second, conflict=answer)
    assert load.column("return_date", "injuries") == [day(back)]


@pytest.mark.parametrize("others", [0, 3])
@pytest.mark.parametrize(
    ("name", "onset", "file"),
    [("Ada", -1, "log.csv"), ("Ada", -1, "v2.csv"), ("Ada", 6, "log.csv"), ("Bea", 0, "log.csv")],
)
def test_a_corrected_date_or_player_keeps_the_record(load, club, others, name, onset, file):
    rest = [(f"P{n}", day(n), day(n + 4), "ankle", "", "") for n in range(others)]
    load(csv_of(LOG, [("Ada", day(0), "", "knee", "left", "sprain"), *rest]), "log.csv")
    (stored,) = (injury for injury in club.records().injuries if injury.body_area == "knee")
    typed = {"body_area": "knee", "side": "left", "diagnosis": "MCL sprain"}
    club.edits.save_injury(Injury(stored.player_id, day(0), record=stored.record, **typed))
    before = cases(load)
    log = csv_of(LOG, [(name, day(onset), day(20), "knee", "left", "sprain"), *rest])
    assert "--moved replace|add" in asked(load, log, file)
    load(log, file, moved="replace")
    (now,) = (injury for injury in club.records().injuries if injury.body_area == "knee")
    assert (now.record, now.diagnosis) == (stored.record, "MCL sprain")
    assert cases(load)[0] == (name, day(onset), day(20), "left")
    club.history.undo_import()
    assert cases(load) == before


def test_a_recurrence_and_a_team_mates_injury_need_no_answer(load):
    rows = [("Ada", day(0), day(9), "knee", "left", "sprain")]
    load(csv_of(LOG, rows), "log.csv")
    rows += [("Ada", day(11), "", *rows[0][3:]), ("Bea", *rows[0][1:])]
    load(csv_of(LOG, rows), "log.csv")
    assert len(cases(load)) == 3


@pytest.mark.parametrize("file", ["fixtures.csv", "new.csv"])
@pytest.mark.parametrize("moved_to", [1, 80])
def test_a_moved_fixture_keeps_its_match_value(load, club, file, moved_to):
    rows = [(day(0), "Rovers", "Home"), (day(7), "United", "Away"), (day(14), "City", "Home")]
    load(csv_of(FIXTURES, rows), "fixtures.csv")
    club.edits.save_fixture(day(0), "Rovers", "9")
    again = csv_of(FIXTURES, [(day(moved_to), "Rovers", "Home"), *rows[1:]])
    assert "Rovers" in asked(load, again, file)
    load(again, file, moved="replace")
    fixtures = club.records().fixtures
    assert set(fixtures) == {day(moved_to), day(7), day(14)}
    assert fixtures[day(moved_to)].match_value == 9


def test_the_return_fixture_needs_no_answer_and_another_opponent_does(load, club):
    load(csv_of(FIXTURES, [(day(0), "Rovers", "Home")]))
    load(csv_of(FIXTURES, [(day(14), "Rovers", "Away")]))
    assert "--conflict" in asked(load, csv_of(FIXTURES, [(day(0), "City", "Home")]))
    assert len(club.records().fixtures) == 2


def test_reading_a_file_again_in_the_other_date_order_moves_its_rows(load):
    path = load.write("Player,Date,Minutes,Distance\nAda,03/04/2025,60,5000\n")
    load(path, date_order="dmy")
    load(path, date_order="mdy")
    assert load.column("date") == [day(1)]


def test_a_log_that_clears_out_its_closed_cases_needs_no_answer(load):
    rows = [(f"P{n}", day(n), day(9) if n == 1 else "", "knee", "", "") for n in range(4)]
    load(csv_of(LOG, rows), "log.csv")
    load(csv_of(LOG, [rows[0], *rows[2:], ("P9", day(20), "", "hip", "", "")]), "log.csv")
    assert len(cases(load)) == 5


@pytest.mark.parametrize("same_name", [True, False])
def test_overlapping_weeks_of_a_real_season_need_no_answers(load, shared, same_name):
    season = pd.read_csv(shared / "nba" / "sessions.csv").query(
        "'2015-02-01' <= date <= '2015-02-28'"
    )
    for first, last in (("01", "14"), ("08", "21"), ("15", "28")):
        weeks = season[season["date"].str[-2:].between(first, last)]
        load(weeks.to_csv(index=False), "export.csv" if same_name else None)
    assert len(load.club.records().sessions) == len(season)


@pytest.mark.parametrize(
    ("columns", "first", "second"),
    [("Start time,Session", "12:00,AM", "12:00,PM"), ("Team,Session", "First,MD-2", "U18,MD-2")],
)
def test_one_shared_label_beside_one_that_differs_is_a_question(load, columns, first, second):
    header = f"Player,Date,{columns},Minutes,Distance"
    load(csv_of(header, [("Ada", day(0), first, 60, 5000)]))
    assert "--same-day" in asked(load, csv_of(header, [("Ada", day(0), second, 45, 4300)]))


def test_reading_an_open_case_again_does_not_reopen_it(load):
    load(csv_of(LOG, [("Ada", day(0), day(40), "knee", "left", "")]))
    may = load.write(csv_of(LOG, [("Ada", day(0), "", "knee", "left", "sprain")]))
    for _ in range(2):
        load(may, date_order="dmy")
    assert cases(load) == [("Ada", day(0), day(40), "left")]
