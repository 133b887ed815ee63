"""A date as one person types or pastes it, with no other rows to settle its spelling."""

import re
from datetime import date

from pitchload_engine.domain.text import day_text, fold, words
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.vocabulary import MONTHS

_EXAMPLE = "Write it like 27 Jul 2024."
_NOT_FOR_TYPING = re.compile(
    r"(?!\d{8}$)\d+([.,]\d+)?(e\+?\d+)?"  # In a file, 41224 is a spreadsheet's day number.
    r"|4\d[., ]\d{3}([.,]\d+)?"
    r"|\d\d-\d\d-\d\d"  # The year may be at either end.
)


def read_day(text: str) -> date:
    """Raises ValueError, with what to tell the typist, unless the text means exactly one day."""
    text = fold(text)
    spelled = None if _NOT_FOR_TYPING.fullmatch(text) else parse_date(text)
    days = sorted({day for day in spelled or () if day})
    if len(days) > 1:
        raise ValueError(f"Is that {day_text(days[0])} or {day_text(days[1])}? Name the month.")
    named = {MONTHS[word] for word in words(text) if word in MONTHS}
    numbers = re.findall(r"\d+", text)
    if not days or (named and days[0].month not in named):
        raise ValueError(f"That is not a date. {_EXAMPLE}")
    if str(days[0].year) not in text and numbers[-1] != f"{days[0]:%y}":
        raise ValueError(f"The year is not clear. {_EXAMPLE}")
    return days[0]
