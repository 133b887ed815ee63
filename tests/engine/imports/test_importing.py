"""Importing again, correcting and undoing."""

import pandas as pd
import pytest

from helpers import FIXTURES, csv_of, day
from pitchload_engine.domain.doubts import Undecided
from pitchload_engine.domain.errors import Cancelled
from pitchload_engine.domain.injuries import Injury

HEADER = "Player,Date,Type,Minutes,Distance\n"
WEEK = HEADER + (
    "Ada,2025-03-13,training,60,5000\nBea,2025-03-13,training,60,4000\n"
    "Ada,2025-03-15,match,120,9000\n"
)


def everything(club):
    return {
        name: club.reports.table(name).reset_index(drop=True).to_csv()
        for name in ("sessions", "injuries", "players", "days")
    }


def test_a_preview_writes_nothing(load, club):
    assert load.preview(WEEK).summary == "2 new players, 3 new sessions"
    assert not club.folder.exists()


@pytest.mark.parametrize("again", [WEEK, WEEK.replace(",", ";").upper()])
def test_importing_again_changes_nothing(load, club, again):
    load(WEEK)
    before = everything(club)
    assert not load(again).changed
    assert everything(club) == before
    assert len(club.imports.listed()) == 1


def test_each_undo_brings_back_the_state_before(load, club):
    states = []
    for content in (
        WEEK,
        FIXTURES / "club_injuries.csv",
        WEEK.replace("4000", "4400"),
        FIXTURES / "club_players.csv",
    ):
        states.append(everything(club))
        assert load(content).changed
    for state in reversed(states):
        club.history.undo_import()
        assert everything(club) == state


def test_a_corrected_export_replaces_its_rows_and_keeps_edits(load, club):
    original = load.write(WEEK)
    load(original)
    club.edits.correct_session(club.reports.table("sessions").index[2], played_minutes=71)
    assert (
        load(WEEK.replace("120,9000", "118,9400")).summary
        == "1 corrected session, 2 sessions already there"
    )
    assert (load.column("distance_m"), load.column("played_minutes")) == (
        [5000, 4000, 9400],
        [60, 60, 71],
    )
    assert not load(original).changed


def test_a_row_whose_date_was_corrected_moves(load):
    rows = [("Ada", day(n), "training", 60 + n, 4000 + n) for n in (0, 1, 2, 4, 7, 8, 9)]
    load(csv_of(HEADER.strip(), rows), "season.csv")
    rows[3] = ("Ada", day(5), *rows[3][2:])
    load(csv_of(HEADER.strip(), rows), "season.csv", moved="replace")
    assert load.column("date") == [row[1] for row in rows]


def test_a_filtered_export_under_the_same_name_removes_nothing(load):
    rows = [("Ada", day(n), "match" if n % 3 == 0 else "training", 60, 4000 + n) for n in range(10)]
    load(csv_of(HEADER.strip(), rows), "export.csv")
    load(csv_of(HEADER.strip(), rows[::3]), "export.csv")
    assert len(load.column("date")) == 10


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [("Start time", "10:00", "16:00"), ("Session", "AM", "PM"), ("Type", "Gym", "Pitch")],
)
def test_two_sessions_on_one_day_stay_two(load, column, first, second):
    for label, figures in ((first, "60,4000"), (second, "45,3000")):
        load(
            f"Player,Date,{column},Minutes,Distance\nAda,2025-03-13,{label},{figures}\n",
            "export.csv",
        )
    assert load.column("distance_m") == [4000, 3000]
    assert load.column("distance_m", "days") == [7000]


@pytest.mark.parametrize(("answer", "metres"), [("add", [5000, 3000]), ("replace", [3000])])
def test_a_row_that_could_be_either_is_a_question(load, answer, metres):
    load(HEADER + "Ada,2025-03-13,training,60,5000\n")
    with pytest.raises(Undecided, match="--same-day"):
        load(HEADER + "Ada,2025-03-13,training,45,3000\n")
    load(HEADER + "Ada,2025-03-13,training,45,3000\n", same_day=answer)
    assert load.column("distance_m") == metres


@pytest.mark.parametrize("order", [1, -1])
def test_gps_and_rpe_become_one_session_in_either_order(load, order):
    gps = (
        "Player,Date,Start time,Minutes,Distance\nAda,2025-03-13,10:00,40,3000\n"
        "Ada,2025-03-13,16:00,85,7000\n"
    )
    for text in [gps, "Player,Date,Minutes,RPE\nAda,2025-03-13,80,7\nAda,2025-03-13,40,3\n"][
        ::order
    ]:
        load(text)
    assert (load.column("distance_m"), load.column("srpe")) == ([3000, 7000], [120, 560])


def test_written_minutes_beat_a_matchs_recording_time(load):
    load(WEEK)
    load("Player,Date,Type,Minutes\nAda,2025-03-15,match,67\n")
    assert (load.column("minutes")[2], load.column("played_minutes")[2]) == (120, 67)


def test_a_log_closes_an_injury_and_keeps_what_was_coded_in_the_app(load, club):
    log = "Player,Injury date,Return date\nAda,2025-03-13,\n"
    load(log, "log.csv")
    stored = club.records().injuries[0]
    club.edits.save_injury(
        Injury(stored.player_id, stored.injury_date, body_area="knee", record=stored.record)
    )
    load(log.replace("13,", "13,2025-03-20"), "log.csv")
    assert (load.column("days_lost", "injuries"), load.column("body_area", "injuries")) == (
        [6],
        ["knee"],
    )


def test_undo_keeps_an_injury_typed_in_the_app_and_its_player(load, club):
    load(WEEK)
    club.edits.save_injury(Injury(next(iter(club.records().players)), day(12)))
    club.history.undo_import()
    assert (load.column("player", "players"), load.column("player", "injuries")) == (
        ["Ada"],
        ["Ada"],
    )


def test_a_deleted_injury_does_not_return_with_its_log(load, club):
    log = "Player,Injury date,Return date\nAda,2025-03-13,2025-03-20\n"
    load(log)
    club.edits.delete_injury(club.records().injuries[0].record)
    load(log + "Bea,2025-03-14,\n")
    assert load.column("player", "injuries") == ["Bea"]


def test_a_commit_that_is_cancelled_writes_nothing(load, club):
    def cancel(done, total, label):
        raise Cancelled

    load(FIXTURES / "club_players.csv")
    before = everything(club)
    with pytest.raises(Cancelled):
        club.imports.commit(load.preview(WEEK), cancel)
    assert everything(club) == before


def test_a_stale_plan_is_not_counted_twice(load, club):
    plan = load.preview(WEEK)
    load(WEEK.replace(",", ";"))
    assert not club.imports.commit(plan).changed
    assert len(load.column("player")) == 3


def test_every_session_knows_its_file_and_rows(load, club):
    load(FIXTURES / "statsports.csv")
    (found,) = club.imports.provenance("sessions", list(club.reports.table("sessions").index[0]))
    assert found.file == "statsports.csv"
    assert [(number, counted) for number, counted, _ in found.rows] == [
        (2, True),
        (3, False),
        (4, False),
    ]
    assert pd.Series(found.rows[0][2], found.columns)["Total Distance"] == "5359.3"
