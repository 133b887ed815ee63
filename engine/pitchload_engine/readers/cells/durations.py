"""Durations and clock times, in minutes."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from pitchload_engine.domain.text import fold

_COLONS = re.compile(r"(\d+):([0-5]?\d)(?::([0-5]?\d))?(?:[.,](\d+))?(?: ?(?:h|min))?")
_SPELLED = re.compile(
    r"(?:(\d+) ?(?:h[a-z]*|or[ae]|std|stunden?)\.?,? ?(?:(?:and|y|e|et|und) )?)?"
    r"(?:(\d+) ?(?:m[a-z]*\.?)?,? ?)??(?:(\d+) ?s[a-z]*\.?)?"
)
_ISO_DURATION = re.compile(r"p(?:0d)?t(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s)?")
_PRIMES = re.compile(r"(\d+) ?['’\u2032] ?(\d\d?) ?(?:[\"”\u2033]|['’]{2})?")
_ADDED_TIME = re.compile(r"(45|90|105|120) ?\+ ?(\d\d?)")
# A spreadsheet shows a duration as a time of day, perhaps on its day zero; pandas adds "0 days".
_DAY_ZERO = re.compile(r"^(?:0 days?,?|1899-12-3[01]|1900-01-00|3[01]\W12\W1899|12/3[01]/1899)[ t]")
_BEFORE_NOON = re.compile(r"(\d\d?)(:\d\d)(:\d\d)? ?a\.? ?m\.?")
_COMPACT_ISO = re.compile(r"(\d{4}-?\d\d-?\d\d)t(\d\d)(\d\d)(\d\d)[.,]?(\d*)")
_CLOCK = re.compile(r"(?<![\d:])(\d{1,2})[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.? ?m\b)?")
# As typed: "6pm", "6.30 pm", "18h", "18.30 Uhr".
_TYPED_CLOCK = re.compile(r"(?<!\S)(\d\d?)(?:\.(\d\d))? ?([ap]\.? ?m\b\.?|(?:h|hs|uhr)$)")
EXCEL_EPOCH = datetime(1899, 12, 30)
LONGEST_SESSION_H = 6


def _span(cell: Any) -> timedelta | None:
    """A spreadsheet's time cell as the time since midnight."""
    if isinstance(cell, time):
        return datetime.combine(date.min, cell) - datetime.min
    if isinstance(cell, datetime) and cell.year <= 1900:
        return cell - EXCEL_EPOCH - timedelta(days=1)
    return cell if isinstance(cell, timedelta) else None


def _undone(text: str) -> str:
    """A duration as it was before a program rewrote it as a time of day."""
    text = _DAY_ZERO.sub("", text)
    if found := _BEFORE_NOON.fullmatch(text):
        return f"{int(found[1]) % 12}{found[2]}{found[3] or ':00'}"
    return text


def _with_colons(text: str) -> str:
    """Any time of day within the text, spelled as h:mm."""
    if ":" in text:
        return text
    if found := _COMPACT_ISO.match(text):
        day, hour, minute, second, fraction = found.groups()
        return f"{day} {hour}:{minute}:{second}.{fraction or 0}{text[found.end() :]}"
    return _TYPED_CLOCK.sub(lambda typed: f"{typed[1]}:{typed[2] or '00'} {typed[3]}", text)


def _parts(cell: Any) -> tuple[float, float, float | None] | None:
    """The two or three numbers between the colons."""
    if (span := _span(cell)) is not None:
        minutes, seconds = divmod(round(span.total_seconds(), 3), 60)
        return minutes // 60, minutes % 60, seconds
    if isinstance(cell, str) and ":" in cell and (found := _COLONS.fullmatch(_undone(fold(cell)))):
        first, second, third, digits = found.groups()
        fraction = float(f"0.{digits or 0}")
        if third is None:
            return float(first), float(second) + fraction, None
        return float(first), float(second), float(third) + fraction
    return None


def counts_minutes_first(cells: Iterable[Any]) -> bool:
    """Whether a column's a:b are minutes and seconds, since as hours they would be too long.

    A spreadsheet stores a typed 56:23 as 56:23:00, so those count as a:b too.
    """
    parts = [found for cell in cells if (found := _parts(cell))]
    pairs = [first for first, _, third in parts if not third]
    if any(third is None for _, _, third in parts):
        pairs = [first for first, _, third in parts if third is None]
        # Beside h:mm:ss, a program drops the hours only when there are none.
        if len(pairs) < len(parts):
            return True
    return 2 * sum(first > LONGEST_SESSION_H for first in pairs) >= max(len(pairs), 1)


def parse_duration(
    cell: Any, minutes_first: bool, longest_h: int = LONGEST_SESSION_H
) -> float | None:
    """Minutes, if the cell is spelled as a duration; None for a bare number or anything else."""
    if parts := _parts(cell):
        first, second, third = parts
        too_long = first > longest_h and not third
        if (third is None and (minutes_first or too_long)) or (minutes_first and too_long):
            return first + second / 60
        return first * 60 + second + (third or 0) / 60
    if not isinstance(cell, str) or cell.isdigit():
        return None
    if found := _PRIMES.fullmatch(cell.strip()):
        return float(found[1]) + float(found[2]) / 60
    text = fold(cell)
    if found := _ADDED_TIME.fullmatch(text):
        return float(found[1]) + float(found[2])
    found = _SPELLED.fullmatch(text)
    if not (found and (found[1] or (found[2] and found[3] and "m" in found[0]))):
        found = _ISO_DURATION.fullmatch(text)
    if found is None:
        return None
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    return hours * 60 + minutes + seconds / 60


def parse_clock(cell: Any) -> float | None:
    """Minutes after midnight, from a time of day with or without its date."""
    if isinstance(cell, datetime):
        cell = cell.time()
    if (span := _span(cell)) is not None:
        return span.total_seconds() / 60
    text = _with_colons(fold(str(cell)))
    if found := _CLOCK.search(text):
        hour = int(found[1])
        if found[4]:
            hour = hour % 12 + (12 if found[4] == "p" else 0)
        return hour * 60 + int(found[2]) + float((found[3] or "0").replace(",", ".")) / 60
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    if moment := from_unix(number):
        return parse_clock(moment)
    return number % 1 * 1440 if number % 1 and (number < 1 or 30_000 < number < 80_000) else None


def without_clock(text: str) -> str:
    """The date that stands beside a time of day."""
    text = _with_colons(text)
    found = _CLOCK.search(text)
    if found is None:
        return text
    if not found.start():
        return text[found.end() :]
    # As in "Tue Mar 18 10:00:00 CET 2025".
    year = re.fullmatch(r"(?:[a-z]* |[+-]\d{4} )?(20\d\d)", text[found.end() :])
    return text[: found.start()] + (year[1] if year else "")


def from_unix(number: float) -> datetime | None:
    """Local time, if the number is a plausible count of seconds or milliseconds since 1970."""
    for per_second in (1, 1000):
        if 6.4e8 < number / per_second < 4.1e9:
            return datetime.fromtimestamp(number / per_second)
    return None
