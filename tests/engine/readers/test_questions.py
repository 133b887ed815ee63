"""Evidence before questions, and never a guess."""

from datetime import date

import pytest

from pitchload_engine.domain.questions import Unanswered

UNCLEAR = "Player,Date,Minutes\nAda,03/04/2025,60\n"


def test_an_ambiguous_date_is_a_question_that_names_its_flag(load, club):
    with pytest.raises(Unanswered, match=r"3 Apr 2025.*4 Mar 2025.*--date-order dmy\|mdy"):
        load(UNCLEAR)
    assert not club.exists


def test_the_answer_is_remembered_for_that_layout_until_it_is_undone(load, club):
    load(UNCLEAR, date_order="mdy")
    load(UNCLEAR.replace("03/04", "03/05"))
    assert load.column("date") == [date(2025, 3, 4), date(2025, 3, 5)]
    assert load.preview("Player,Date,RPE\nAda,03/06/2025,6\n").files[0].questions
    club.history.undo_import()
    club.history.undo_import()
    assert load.preview(UNCLEAR).files[0].questions


def test_the_same_file_with_another_answer_replaces_its_rows(load):
    path = load.write(UNCLEAR)
    load(path, date_order="mdy")
    load(path, date_order="dmy")
    assert load.column("date") == [date(2025, 4, 3)]


@pytest.mark.parametrize(("text", "name"), [
    ("Player,Date,Day,Minutes\nAda,03/04/2025,jueves,60\n", None),
    ("Player,Date,Unix Start Time,Minutes\nAda,03/04/2025,1743674400,60\n", None),
    ("Player,Date,Minutes\nAda,03/04/2025,60\nAda,13/04/2025,60\n", None),
    (UNCLEAR, "20250403_training.csv"),
])  # fmt: skip
def test_evidence_in_the_file_outranks_an_answer(load, text, name):
    load(text, name, date_order="mdy")
    assert load.column("date")[0] == date(2025, 4, 3)


def test_a_sibling_file_settles_the_order(load, tmp_path):
    load.write(UNCLEAR, "week/a.csv")
    load.write(UNCLEAR.replace("03/04", "03/28"), "week/b.csv")
    load(tmp_path / "week")
    assert load.column("date") == [date(2025, 3, 4), date(2025, 3, 28)]


def test_a_return_before_its_injury_rules_out_an_order(load):
    load("Player,Injury date,Return date\nAda,10/03/2025,02/04/2025\n")
    assert load.column("days_lost", "injuries") == [22]


def test_all_of_a_files_questions_come_at_once(load):
    plan = load.preview("Minutes,Distance,Max speed\n60,4000,11.2\n")
    assert {question.about for question in plan.files[0].questions} == {
        "player",
        "date",
        "speed_unit",
    }


def test_the_default_of_metres_is_stated_and_can_be_corrected(load):
    path = load.write("Player,Date,Minutes,Distance\nAda,2025-03-13,60,5000\n")
    assert "read as metres" in load(path).files[0].notes[0]
    load(path, distance_unit="yd")
    assert load.column("distance_m") == [4572]


def test_mapped_columns_are_read_and_remembered(load):
    text = "Pelaaja,Pvm,Matka\nAda,2025-03-13,5000\n"
    assert load.preview(text).files[0].previews[0].columns[2].label == "Matka"
    load(text, columns={"Pelaaja": "player", "Pvm": "date", "Matka": "distance_m"})
    load(text.replace("13,5000", "14,4000"))
    assert load.column("distance_m") == [5000, 4000]
