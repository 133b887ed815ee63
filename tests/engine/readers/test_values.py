"""The number, date and duration parsers."""

import math
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.durations import (
    counts_minutes_first,
    parse_clock,
    parse_duration,
)
from pitchload_engine.readers.cells.numbers import decimal_mark, parse_number, plain_numbers

DAYS = st.dates(date(1995, 1, 1), date(2055, 12, 31))
STYLES = [(".", ""), (".", ","), (",", ""), (",", "."), (",", " "), (",", "\u202f"), (".", "'")]


@given(st.integers(-(10**9), 10**9), st.sampled_from([1, 2, 3, 4]), st.sampled_from(STYLES))
def test_a_number_reads_back_in_any_style(whole, decimals, style):
    value, (mark, group) = whole / 10**decimals, style
    text = f"{value:,.{decimals}f}".translate({ord("."): mark, ord(","): group})
    assert parse_number(text, mark) == (pytest.approx(value), "")
    assert decimal_mark([text]) in (mark, None)


@given(st.text(max_size=24) | st.text("0123456789:.,-/ hmse", max_size=24))
def test_no_text_crashes_a_parser(text):
    try:
        assert isinstance(parse_number(text, ",")[0], float)
    except ValueError:
        assert not (text.isascii() and text.isdecimal())
    assert parse_date(text) is None or any(parse_date(text))
    assert (parse_duration(text, False) or 0) >= 0
    assert (parse_clock(text) or 0) >= 0


@pytest.mark.parametrize("text", ["", " ", "-", "NA", "#DIV/0!", "n/a"])
def test_missing_is_never_zero(text):
    assert math.isnan(parse_number(text, ".")[0])


@pytest.mark.parametrize("text", ["1.2.3", "12,34,56", "abc", "1:30", "5-6"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(ValueError, match=text):
        parse_number(text, ".")


@given(
    DAYS,
    st.sampled_from(
        [
            "%Y-%m-%d",
            "%Y/%m/%d %H:%M",
            "%d %b %Y",
            "%B %d, %Y",
            "%d-%b-%y",
            "%A %d %B %Y",
            "%Y%m%d",
            "%Y-%m-%dT10:30:00Z",
        ]
    ),
)
def test_an_unambiguous_spelling_gives_one_date(day, form):
    assert parse_date(day.strftime(form)) == (day, day)
    assert parse_date(float((day - date(1899, 12, 30)).days) + 0.6) == (day, day)


@given(
    DAYS,
    st.sampled_from("/.-"),
    st.sampled_from(["{:d}", "{:02d}"]),
    st.sampled_from(["", " 17:02:10", " 5:40 PM"]),
)
def test_day_first_and_month_first_are_both_kept(day, mark, pad, clock):
    d, m = pad.format(day.day), pad.format(day.month)
    assert parse_date(f"{d}{mark}{m}{mark}{day.year}{clock}").dmy == day
    assert parse_date(f"{m}{mark}{d}{mark}{day.year}{clock}").mdy == day
    assert parse_date(f"{d}{mark}{m}{mark}{day.year}").is_ambiguous == (day.month != day.day <= 12)


@pytest.mark.parametrize("text", [
    "mardi 6 janvier 2026", "6 de enero de 2026", "Dienstag, 6. Januar 2026", "6 gennaio 2026",
    "terça-feira, 6 de janeiro de 2026", "2026/01/06 5:40:12 p. m. GMT-3", "Jan 6th, 2026",
    "Tue 06/01/2026", datetime(2026, 1, 6, 23, 59),
])  # fmt: skip
def test_dates_in_words(text):
    assert {day for day in parse_date(text) if day} == {date(2026, 1, 6)}


@given(st.integers(1, 6 * 3600 - 1))
def test_a_duration_reads_back_in_any_spelling(seconds):
    hours, minutes, rest = seconds // 3600, seconds // 60 % 60, seconds % 60
    for cell in (
        f"{hours}:{minutes:02}:{rest:02}",
        f"{hours}h {minutes}m {rest}s",
        timedelta(seconds=seconds),
        time(hours, minutes, rest),
    ):
        assert parse_duration(cell, False) == pytest.approx(seconds / 60)
    assert parse_duration(f"{seconds // 60}:{rest:02}", True) == pytest.approx(seconds / 60)


@pytest.mark.parametrize(("column", "minutes"), [
    (["1:30", "0:45"], [90, 45]),
    (["56:23", "4:30"], [56 + 23 / 60, 4.5]),
    (["1:02:00", "4:30"], [62, 4.5]),
    (["1h30", "2 h"], [90, 120]),
    ([timedelta(hours=56, minutes=23)], [56 + 23 / 60]),
])  # fmt: skip
def test_the_column_settles_what_two_parts_mean(column, minutes):
    first = counts_minutes_first(column)
    assert [parse_duration(cell, first) for cell in column] == pytest.approx(minutes)


@given(st.lists(st.from_regex(r"-?\d{0,4}[.,]?\d{0,4}\n?", fullmatch=True), min_size=1, max_size=4))
def test_the_short_cut_for_plain_numbers_agrees_with_the_full_reading(cells):
    if (plain := plain_numbers(cells)) is not None:
        # With no evidence the other mark is assumed, which a plain column must not depend on.
        full = [parse_number(cell, decimal_mark(cells) or ",")[0] for cell in cells]
        assert plain == pytest.approx(full, nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "plain"),
    [(["5.359", "4.2"], [5.359, 4.2]), (["5.359", "4.200"], None), (["1\n2"], None)],
)
def test_a_column_is_plain_only_if_it_proves_its_decimal_point(cells, plain):
    assert plain_numbers(cells) == plain
