"""The coach sheet. It is given only a CoachSheet, so it has nothing medical to print."""

import math
from collections import Counter
from functools import partial

from PySide6.QtCore import QSizeF

from pitchload_desktop.printing.page import BODY, TABLE_ROW, Flow, Page, paint_header
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.coach import CoachRow, CoachSheet, Selection
from pitchload_engine.domain.text import day_text

_NAME_COLUMNS = 3
_HEADINGS, _LATER_HEADING = 90, 55


def _limit(row: CoachRow) -> str:
    if row.minutes_cap is None:
        return ""
    return f"At most {row.minutes_cap:g} minutes" if row.minutes_cap else "Rest today"


def _return(row: CoachRow) -> str:
    if row.is_overdue and row.return_to:
        return f"Overdue since {day_text(row.return_to, year=False)}: not cleared"
    first, last = (
        day and f"{day:%a} {day_text(day, year=False)}" for day in (row.return_from, row.return_to)
    )
    if first and last:
        return first if first == last else f"{first} to {last}"
    return (
        f"Not before {first}"
        if first
        else f"By {last}"
        if last
        else ""
        if row.status is Selection.MODIFIED
        else "Not known yet"
    )


def _later(row: CoachRow) -> list[list[str]]:
    return [
        [
            row.name,
            f"{day:%a} {day_text(day, year=False)}",
            f"At most {cap:g} minutes" if cap else "Rest",
        ]
        for day, cap in row.later_caps
    ]


def _paint(sheet: CoachSheet, rows: tuple[CoachRow, ...], flow: Flow) -> None:
    counts = ", ".join(
        f"{n} {status.value.lower()}"
        for status, n in Counter(row.status for row in sheet.rows).items()
    )
    paint_header(flow, sheet.club_name, sheet.crest, "Availability", counts, sheet.day)
    limited = [
        [row.name, row.status.value, _limit(row), _return(row)]
        for row in rows
        if row.status is not Selection.FULL
    ]
    if limited:
        flow.heading("Limited or unavailable")
        flow.table(
            ["Player", "Status", "Limit", "Expected back in full"], [0, 90, 150, 190], limited
        )
    if later := [line for row in rows for line in _later(row)]:
        flow.take(8)
        flow.heading("Limits in the days ahead")
        flow.table(["Player", "Day", "Limit"], [0, 90, 340], later)
    names = [
        row.name + " (limit ahead)" * bool(row.later_caps)
        for row in rows
        if row.status is Selection.FULL
    ]
    if names:
        flow.take(8)
        flow.heading("Full")
        each, rest = math.ceil(len(names) / _NAME_COLUMNS), flow
        for number in range(_NAME_COLUMNS):
            part, rest = rest.split(1 / (_NAME_COLUMNS - number), 8)
            for name in names[number * each : (number + 1) * each]:
                part.line(name, BODY + 1, PAPER.text)


def pages(sheet: CoachSheet, room: QSizeF) -> list[Page]:
    """One page holds about 140 players who are fit, or 45 who are not."""
    parts: list[list[CoachRow]] = [[]]
    used = 0.0
    headings = _HEADINGS + _LATER_HEADING * any(row.later_caps for row in sheet.rows)
    for row in reversed(sheet.rows):
        height = TABLE_ROW * (
            len(row.later_caps) + 1 / (_NAME_COLUMNS if row.status is Selection.FULL else 1)
        )
        used += height
        if used > room.height() - headings:
            parts, used = [*parts, []], height
        parts[-1].insert(0, row)
    return [Page("", "", partial(_paint, sheet, tuple(rows)), is_medical=False) for rows in parts]
