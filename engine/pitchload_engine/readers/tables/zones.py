"""Times that a table gives in UTC, as the computer's local time."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from pitchload_engine.domain.settings import FIRST_DAY
from pitchload_engine.domain.text import fold, words
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.durations import parse_clock
from pitchload_engine.readers.tables.table import Table, cell_text

_TIMED_FIELDS = ("injury_date", "date", "start", "stamp", "time", "end")
# Any other offset is the recorder's own zone, so the time before it is local already.
_ENDS_IN_UTC = re.compile(r"(?:\dz|\b(?:utc|gmt)(?: ?[+-]0+(?::?00)?)?\)?|[+-]00(?::?00)?)$")
_NAMES_UTC = re.compile(r"(?:utc|gmt)(?! ?[+-] ?0?[1-9])")
_LOCAL = "local time, from"


def _utc_clocks(table: Table, name: str) -> list[float | None]:
    """Minutes after midnight, for each of the column's cells that tells the time in UTC."""
    is_named = bool(_NAMES_UTC.search(fold(table.title_of(name))))

    def clock(cell: Any) -> float | None:
        text = fold(cell_text(cell))
        is_unix = text.replace(".", "").isdecimal() and len(words(text)[0]) in (10, 13)
        if is_unix or _LOCAL in text or not (is_named or _ENDS_IN_UTC.search(text)):
            return None
        return parse_clock(cell)

    cells = table.cells(name)
    found = {cell: clock(cell) for cell in set(cells)}
    # A column of midnights holds plain dates, written out in full by a program.
    if not any(found.values()):
        return []
    return [found[cell] for cell in cells]


def local_days(table: Table, days: list[date], dated_field: str | None, order: str) -> list[date]:
    """Each row's local day. Cells in UTC are rewritten as local time, followed by what they said.

    A day moves with its own time, or else with a time in another column that states no day.
    """
    moved: dict[int, date] = {}
    for name in (name for name in _TIMED_FIELDS if name in table):
        column = table.layout.columns[name][0]
        for index, clock in enumerate(_utc_clocks(table, name)):
            if clock is None:
                continue
            row = table.rows[index] = list(table.rows[index])
            stated = parse_date(row[column])
            utc_day = (stated and stated.read(order)) or days[index]
            if utc_day < FIRST_DAY:  # A spreadsheet's day zero, in 1899, has no offset on Windows.
                utc_day = days[index]
            midnight = datetime.combine(utc_day, time(), UTC)
            local = (midnight + timedelta(minutes=clock)).astimezone()
            row[column] = f"{local:%Y-%m-%d %H:%M:%S} {_LOCAL} {cell_text(row[column])}"
            is_all_utc = dated_field and _NAMES_UTC.search(fold(table.title_of(dated_field)))
            if name != "end" and (name == dated_field or not stated or is_all_utc):
                moved.setdefault(index, local.date())
    if moved:
        table.notes.append("Its times are in UTC, and were read in this computer's time zone.")
    return [moved.get(index, day) for index, day in enumerate(days)]
