from datetime import date, datetime, timedelta

import numpy as np
import pytest

from helpers import csv_of
from pitchload_engine.store.tables.traces import unpack

WHO = {"player": "Ada", "date": date(2025, 3, 13)}
START = datetime(2025, 3, 13, 10, 0)


def lap(rate, seconds=120):
    """Round a circle of radius 30 m at 4 m/s: time, x and y."""
    time = np.arange(seconds * rate + 1) / rate
    return time, 30 * np.cos(time * 4 / 30), 30 * np.sin(time * 4 / 30)


def assert_four_metres_a_second(load, seconds=120):
    assert load.column("distance_m") == pytest.approx(
        [4 * seconds] * len(load.column("player")), rel=0.01
    )
    assert load.column("minutes")[0] == pytest.approx(seconds / 60, abs=0.02)
    assert load.column("max_speed_mps")[0] == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize("rate", [1, 10, 25, 100])
def test_positions_give_the_same_distance_at_any_rate(load, rate):
    load(csv_of("time_s,x_m,y_m", zip(*lap(rate), strict=True)), **WHO)
    assert_four_metres_a_second(load)


def test_latitude_and_longitude_with_excel_times(load):
    time, x, y = lap(10)
    degree = 111_195
    rows = zip(
        45729.5 + time / 86400,
        10 + x / degree / np.cos(np.radians(60)),
        60 + y / degree,
        strict=True,
    )
    load(csv_of("Timestamp, Longitude, Latitude", rows), player="Ada")
    assert_four_metres_a_second(load)
    assert (load.column("date"), load.column("start")) == ([date(2025, 3, 13)], ["12:00"])


def test_ten_rows_to_a_timestamp_with_decimal_commas(load):
    rows = [f"{START + timedelta(seconds=i // 10):%d/%m/%Y %H:%M:%S};14,4" for i in range(1200)]
    load(
        "\n".join(
            [
                "# Speed Units : Kilometers Per Hour",
                '"# Athlete: ""Ada"""',
                "Timestamp;Velocity",
                *rows,
            ]
        )
    )
    assert_four_metres_a_second(load)


def test_many_players_in_one_file_without_the_ball(load):
    rows = [
        (1741860000000 + round(t * 1000), name, x, y)
        for t, x, y in zip(*lap(20), strict=True)
        for name in ("Ada", "Ball 1", "Bea")
    ]
    load(csv_of("ts in ms,full name,x in m,y in m", rows))
    assert load.column("player") == ["Ada", "Bea"]
    assert_four_metres_a_second(load)


def test_no_distance_or_minutes_are_invented_across_a_gap(load):
    load(
        csv_of("Seconds,Speed (m/s)", [(t, 4) for t in lap(10, 600)[0] if not 60 < t < 540]), **WHO
    )
    assert (load.column("distance_m"), load.column("minutes")) == (
        [pytest.approx(480, abs=1)],
        [2],
    )


def test_an_odometer_is_a_difference_not_a_sum_and_shows_the_rate_and_unit(load):
    load(csv_of("Seconds,Velocity,Odometer", [(t, 14.4, 900 + 4 * t) for t in lap(10)[0]]), **WHO)
    assert_four_metres_a_second(load)


def test_a_trace_without_times_asks_for_its_rate(load):
    text = csv_of("Speed (m/s),Lat,Lon", [(4, "", "")] * 601)
    assert [question.about for question in load.preview(text, **WHO).files[0].questions] == [
        "sample_rate"
    ]
    load(text, sample_rate=5, **WHO)
    assert_four_metres_a_second(load)


def test_a_trace_is_stored_to_the_millimetre_and_goes_with_its_import(load, club):
    time, x, y = lap(10)
    x[5] = np.nan
    load(csv_of("time_s,x_m,y_m", zip(time, x, y, strict=True)), **WHO)
    (record,) = club.reports.table("sessions").index[0]
    trace = unpack(club.movement.analysis().packed(record))
    np.testing.assert_allclose([trace.time_s, trace.x_m, trace.y_m], [time, x, y], atol=0.00051)
    club.history.undo_import()
    load("Player,Date,Minutes\nAda,2025-03-13,60\n")
    assert club.records().traces == []


@pytest.mark.parametrize("trace_first", [True, False])
def test_a_trace_is_never_added_to_the_vendors_summary_of_it(load, trace_first):
    files = [
        csv_of("time_s,x_m,y_m", zip(*lap(10), strict=True)),
        "Player,Date,Minutes,Distance (m)\nAda,2025-03-13,2,470\n",
    ]
    for text in files if trace_first else reversed(files):
        load(text, **WHO)
    assert load.column("distance_m") == [470]


def test_nameless_traces_given_to_one_player_are_not_silently_dropped(load, tmp_path):
    for name, speed in (("a", 3), ("b", 4)):
        load.write(
            csv_of("Time,Speed (m/s)", [(f"10:00:{s:02}", speed) for s in range(60)]),
            f"match/{name}.csv",
        )
    assert "same time" in str(load.preview(tmp_path / "match", **WHO).errors[0])


@pytest.mark.parametrize("jump_s", [30 * 86400, -30 * 86400, 3600, -3600, -30])
@pytest.mark.parametrize("form", ["%Y-%m-%dT%H:%M:%S.%f", "%d/%m/%Y %H:%M:%S"])
def test_a_jump_of_the_clock_adds_nothing(load, jump_s, form):
    time, x, y = lap(10, 300)
    moments = [START + timedelta(seconds=t + jump_s * (t >= 150)) for t in time.tolist()]
    rows = zip((f"{moment:{form}}" for moment in moments), x, y, strict=True)
    load(csv_of("Timestamp,x_m,y_m", rows), player="Ada")
    assert (load.column("date"), load.column("start")) == ([START.date()], ["10:00"])
    assert_four_metres_a_second(load, 300)


@pytest.mark.parametrize("order", ["newest first", "shuffled", "twice"])
def test_rows_out_of_order_or_repeated_are_no_jump(load, order):
    rows = list(zip(*lap(10), strict=True))
    shuffled = np.random.default_rng(1).permutation(rows).tolist()
    rows = {"newest first": rows[::-1], "shuffled": shuffled, "twice": rows * 2}[order]
    load(csv_of("time_s,x_m,y_m", rows), **WHO)
    assert_four_metres_a_second(load)


def test_two_days_in_one_table_are_two_sessions(load):
    rows = [
        (f"{START + timedelta(days=days, seconds=t):%d/%m/%Y %H:%M:%S}", x + 100 * days, y)
        for days in (0, 2)
        for t, x, y in zip(*lap(1), strict=True)
    ]
    load(csv_of("Timestamp,x_m,y_m", rows), player="Ada")
    assert load.column("date") == [date(2025, 3, 13), date(2025, 3, 15)]
    assert_four_metres_a_second(load)


def test_a_squad_under_an_unknown_column_is_not_one_long_session(load):
    rows = [(who, *row) for who in "abcdef" for row in zip(*lap(1), strict=True)]
    text = csv_of("Qq,time_s,x_m,y_m", [(w, t, x + ord(w), y) for w, t, x, y in rows])
    assert "several players" in str(load.preview(text, **WHO).errors[0])


def test_a_glitch_in_the_odometer_or_the_speed_adds_nothing(load):
    rows = [(t, 22 if t == 30 else 4, 4 * t + 5000 * (t > 60)) for t in lap(10)[0]]
    load(csv_of("Seconds,Speed (m/s),Odometer", rows), **WHO)
    assert_four_metres_a_second(load)
    assert (load.column("hsr_m"), load.column("accelerations")) == ([0], [0])


def test_a_block_of_columns_for_each_player(load):
    rows = [
        (1741860000000 + round(t * 1000), "Ada", x, y, "Bea", x / 2, y / 2)
        for t, x, y in zip(*lap(10), strict=True)
    ]
    load(csv_of("ts in ms" + ",full name,x in m,y in m" * 2, rows))
    assert load.column("player") == ["Ada", "Bea"]
    assert load.column("distance_m") == pytest.approx([480, 240], rel=0.01)


def test_blocks_that_do_not_each_name_a_player_are_refused(load):
    rows = [(t, "Ada", x, y, x / 2, y / 2) for t, x, y in zip(*lap(1), strict=True)]
    text = csv_of("Seconds,Player" + ",x in m,y in m" * 2, rows)
    assert "does not say whose" in str(load.preview(text, **WHO).errors[0])
