"""Times in UTC, and dates, clocks and durations as people and programs write them."""

import time
from datetime import date, datetime, timedelta

import pytest

from helpers import csv_of
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.durations import parse_clock, parse_duration


@pytest.fixture
def in_sydney():
    if not hasattr(time, "tzset"):
        pytest.skip("The time zone cannot be changed here.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "AEDT-11")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(("header", "cells", "day", "start"), [
    ("Start time", "2025-03-18T22:30:00Z", 19, "09:30"),
    ("Date", "2025-03-18 22:30:00+00:00", 19, "09:30"),
    ("Date", "18/03/2025 10:30 PM UTC", 19, "09:30"),
    ("Start time (UTC)", "2025-03-18 22:30", 19, "09:30"),
    ("Date UTC,Time UTC", "18/03/2025,10:30 PM", 19, "09:30"),
    ("Date,Start time", "2025-03-19,2025-03-18T22:30:00Z", 19, "09:30"),
    ("Date,Start time", "2025-03-19,1899-12-30T22:30:00Z", 19, "09:30"),
    ("Start time (UTC)", "1742337000", 19, "09:30"),
    ("Start time", "2025-03-18T22:30:00+01:00", 18, "22:30"),
    ("Start time", "2025/03/18 10:30:00 p. m. GMT-3", 18, "22:30"),
    ("Date", "2025-03-18T00:00:00.000Z", 18, None),
])  # fmt: skip
def test_utc_becomes_local_time_and_nothing_else_moves(load, in_sydney, header, cells, day, start):
    load(f"Player,{header},Minutes,Distance (m)\nAda,{cells},60,5000\n")
    assert (load.column("date"), load.column("start")) == ([date(2025, 3, day)], [start])


@pytest.mark.parametrize(("header", "form"), [
    ("Time", "%Y-%m-%dT%H:%M:%S.%fZ"), ("time[ISO-UTC]", "%Y%m%dT%H%M%S%f"),
])  # fmt: skip
def test_a_trace_in_utc_is_dated_locally(load, in_sydney, header, form):
    moments = [datetime(2025, 3, 18, 22, 30) + timedelta(seconds=n / 10) for n in range(601)]
    load(csv_of(f"{header},Speed (m/s)", [(f"{m:{form}}", 3) for m in moments]), player="Ada")
    found = [load.column(name) for name in ("date", "start", "distance_m")]
    assert found == [[date(2025, 3, 19)], ["09:30"], [180]]


@pytest.mark.parametrize(("minutes", "texts"), [
    (75, ["1:15:00 AM", "1:15 a. m.", "0 days 01:15:00", "1899-12-30 01:15:00", "PT1H15M",
          "30/12/1899 1:15:00 AM", "1 hr, 15 mins", "1 hour and 15 minutes", "1 Std. 15 Min."]),
    (45, ["12:45:00 AM", "PT2700S"]),
    (62.5, ["62'30\"", "62’30"]),
    (94, ["90+4"]),
    (None, ["4:30 PM", "8:30 AM to 9"]),
])  # fmt: skip
def test_durations(minutes, texts):
    assert {text: parse_duration(text, False) for text in texts} == dict.fromkeys(texts, minutes)


def test_clocks_as_typed():
    texts = ["6.30pm", "6.30 p.m.", "18.30 Uhr", "18h30", "20250318T183000"]
    assert list(map(parse_clock, texts)) == [18 * 60 + 30] * len(texts)
    assert list(map(parse_clock, ["6pm", "18h", "18/03/2025 6 PM"])) == [18 * 60] * 3


@pytest.mark.parametrize("text", [
    "20250318T100000000", "Tue Mar 18 10:00:00 CET 2025", "18032025", "the 18th of March 2025",
    "le 18 mars 2025 à 18h", "18 de marzo del 2025", "18/03/2025 6pm", "18MAR25", "18. 3. 2025.",
])  # fmt: skip
def test_dates(text):
    assert parse_date(text).dmy == date(2025, 3, 18)
