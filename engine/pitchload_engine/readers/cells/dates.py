"""Dates in any spelling, and what a file shows about day first or month first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from pitchload_engine.domain.text import fold, words
from pitchload_engine.readers.cells.durations import EXCEL_EPOCH, from_unix, without_clock
from pitchload_engine.readers.cells.vocabulary import MONTHS, WEEKDAYS

ORDERS = ("dmy", "mdy")
_SERIAL = re.compile(r"\d{5,13}([.,]\d+)?(e\+?\d+)?")
_GROUPED_SERIAL = re.compile(r"4\d[., ]\d{3}([.,]\d+)?")
_JOINED = re.compile(r"(\d\d)(\d\d)(20\d\d)")
_IN_A_NAME = re.compile(r"(?<!\d)(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")
_YEAR_LAST_IN_A_NAME = re.compile(r"(?<!\d)\d\d?([-_.])\d\d?\1(20\d\d)(?!\d)")
_BESIDE_A_DATE = {"t", "st", "nd", "rd", "th", "er", "de", "of", "o", "feira", "a", "um", "at", "z"}
_BESIDE_A_DATE |= {"del", "the", "on", "le", "el", "il", "am", "den", "las", "as", "alle", "ore"}


class ParsedDate(NamedTuple):
    """The date that a cell means in each order; None where that order makes no date."""

    dmy: date | None
    mdy: date | None

    def read(self, order: str) -> date | None:
        return self.dmy if order == "dmy" else self.mdy

    @property
    def is_ambiguous(self) -> bool:
        return self.dmy is not None and self.mdy is not None and self.dmy != self.mdy


def _day(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError, OverflowError):
        return date(year + (0 if year >= 100 else 2000 if year < 60 else 1900), month, day)
    return None


@lru_cache(maxsize=16384, typed=True)
def parse_date(cell: Any) -> ParsedDate | None:
    """None if the cell holds no date."""
    if isinstance(cell, date):
        day: date | None = cell.date() if isinstance(cell, datetime) else cell
        return ParsedDate(day, day)
    text = without_clock(fold(str(cell))).strip()
    if _GROUPED_SERIAL.fullmatch(text):
        text = text[:2] + text[3:]
    if _SERIAL.fullmatch(text.removesuffix("t")):
        day = _from_number(float(text.removesuffix("t").replace(",", ".")))
        if day:
            return ParsedDate(day, day)
        if not (joined := _JOINED.fullmatch(text)):
            return None
        text = " ".join(joined.groups())
    parts = words(text)
    numbers = [part for part in parts if part.isdecimal()]
    letters = [part for part in parts if not part.isdecimal() and part not in _BESIDE_A_DATE]
    months = [MONTHS[word] for word in letters if word in MONTHS]
    if any(word not in MONTHS and word not in WEEKDAYS for word in letters):
        return None
    if len(numbers) == 2 and months:
        first, second = numbers[::-1] if len(numbers[0]) == 4 else numbers
        day = _day(int(second), months[-1], int(first))
        return ParsedDate(day, day) if day else None
    if len(numbers) != 3:
        return None
    a, b, c = map(int, numbers)
    if len(numbers[0]) == 4:
        found = ParsedDate(_day(a, b, c), _day(a, b, c))
    elif len(numbers[2]) in (2, 4):
        found = ParsedDate(_day(c, b, a), _day(c, a, b))
    else:
        return None
    if letters and letters[0] in WEEKDAYS:
        found = ParsedDate(
            *(d if d and d.weekday() == WEEKDAYS[letters[0]] else None for d in found)
        )
    return found if any(found) else None


def _from_number(number: float) -> date | None:
    if 10_000 <= number < 80_000:
        return (EXCEL_EPOCH + timedelta(days=int(number))).date()
    if 19_000_000 < number < 21_000_000:
        return _day(int(number) // 10_000, int(number) // 100 % 100, int(number) % 100)
    moment = from_unix(number)
    return moment.date() if moment else None


def date_in_name(name: str) -> date | None:
    """A year-first date within a file's name."""
    found = _IN_A_NAME.search(name)
    return _day(int(found[1]), int(found[3]), int(found[4])) if found else None


def spelled_in_name(name: str) -> ParsedDate | None:
    """The same, or one that ends in its year and so may be read two ways."""
    if day := date_in_name(name):
        return ParsedDate(day, day)
    found = _YEAR_LAST_IN_A_NAME.search(name)
    return parse_date(found[0].replace("_", "-")) if found else None


def possible_orders(dates: Iterable[ParsedDate]) -> list[str]:
    """The orders in which every one of these is a date."""
    distinct = set(dates)
    return [order for order in ORDERS if all(spelled.read(order) for spelled in distinct)]


def order_by_weekday(pairs: Iterable[tuple[ParsedDate, str]]) -> str | None:
    named = {
        (s, WEEKDAYS[w[0]]) for s, name in set(pairs) if (w := words(name)) and w[0] in WEEKDAYS
    }
    return _only(
        order
        for order in ORDERS
        if all((day := s.read(order)) and day.weekday() == weekday for s, weekday in named)
    )


def order_by_nearness(pairs: Iterable[tuple[ParsedDate, date]]) -> str | None:
    """From the same moments spelled unambiguously; a time zone can shift them by a day."""
    distinct = set(pairs)
    return _only(
        order
        for order in ORDERS
        if all((day := s.read(order)) and abs((day - near).days) <= 1 for s, near in distinct)
    )


def _only(orders: Iterable[str]) -> str | None:
    found = list(orders)
    return found[0] if len(found) == 1 else None
