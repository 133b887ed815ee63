"""The coach sheet. It is given only a CoachSheet, so it has nothing medical to print."""

import math
from collections import Counter
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor

from pitchload_desktop.features.squad.status_marks import paint_mark, status_colour
from pitchload_desktop.printing.page import BODY, FOOTER_HEIGHT, Flow, Page, paint_header
from pitchload_desktop.printing.sheets import Block, Sheets
from pitchload_desktop.ui.drawing import RIGHT, text
from pitchload_desktop.ui.theme import PAPER
from pitchload_desktop.ui.wording import weekday
from pitchload_engine.domain.coach import CoachRow, CoachSheet, Selection
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text

_SIZES = range(26, 10, -1)
"""Of a name, in pixels. The largest is used at which everything fits one page."""
_LARGEST_NAME, _LARGEST_TEXT = 22, 17
_LONG_NAME, _GAP = 28, 14
_NAME_SHARE, _STATUS_SHARE = 0.37, 0.19
_MATCH_HEIGHT, _HEADING_HEIGHT = 72, 44


def _text_size(size: int) -> int:
    return min(max(size - 3, BODY), _LARGEST_TEXT)


def _limit(row: CoachRow) -> str:
    if row.minutes_cap is None:
        return ""
    return f"At most {row.minutes_cap:g} minutes" if row.minutes_cap else "Rest today"


def _return(row: CoachRow) -> str:
    if row.is_overdue and row.return_to:
        return f"Overdue since {day_text(row.return_to, year=False)}: not cleared"
    first, last = (day and weekday(day) for day in (row.return_from, row.return_to))
    if first and last:
        return f"Back {first}" if first == last else f"Back {first} to {last}"
    if first or last:
        return f"Not before {first}" if first else f"Back by {last}"
    return "" if row.status in (Selection.FULL, Selection.MODIFIED) else "Return not known yet"


def _told(sheet: CoachSheet, row: CoachRow) -> list[str]:
    """Today's limit, the return, and the limits ahead."""

    def ahead(day: date, cap: float) -> str:
        when = weekday(day) + " (match)" * (day == sheet.match_day)
        return f"{when}: at most {cap:g} minutes" if cap else f"{when}: rest"

    return list(filter(None, (_limit(row), _return(row), *(ahead(*c) for c in row.later_caps))))


def _paint_match(sheet: CoachSheet, flow: Flow) -> None:
    box = flow.take(_MATCH_HEIGHT).adjusted(0, 10, 0, 0)
    flow.painter.setPen(Qt.PenStyle.NoPen)
    flow.painter.setBrush(QColor(PAPER.wash))
    flow.painter.drawRoundedRect(box, 6, 6)
    top = QRectF(box.left() + 14, box.top() + 6, box.width() - 28, 18)
    main = top.adjusted(0, 18, 0, 30)
    text(flow.painter, top, "Next match", 12, PAPER.muted)
    if sheet.match_day is None:
        text(flow.painter, main, "None in the fixtures", 18, PAPER.muted)
        return
    days = (sheet.match_day - sheet.day).days
    when = {0: "Today", 1: "Tomorrow"}.get(days, f"In {days} days")
    match = f"{sheet.match_day:%A} {day_text(sheet.match_day, year=False)}"
    match += f", {sheet.opponent}" if sheet.opponent else ""
    text(flow.painter, main.adjusted(0, 0, -130, 0), match, 22, PAPER.text, bold=True)
    text(flow.painter, main, when, 18, PAPER.accent, RIGHT, bold=True)


def _paint_heading(words: str, flow: Flow) -> None:
    box = flow.take(_HEADING_HEIGHT).adjusted(0, 18, 0, 0)
    text(flow.painter, box, words, 15, PAPER.text, bold=True)
    flow.rule(PAPER.text, 0.9)


def _limited(sheet: CoachSheet, row: CoachRow, size: int) -> Block:
    told, status, line = _told(sheet, row), Availability[row.status.name], 1.3 * size
    height = line * max(len(told), 1) + 0.7 * size

    def paint(flow: Flow) -> None:
        painter, box = flow.painter, flow.take(height)
        name = QRectF(box.left(), box.top() + 0.35 * size, box.width() * _NAME_SHARE - 8, line)
        text(painter, name, row.name, min(size, _LARGEST_NAME), PAPER.text, bold=True)
        word = QRectF(name.right() + 8, name.top(), box.width() * _STATUS_SHARE, line)
        paint_mark(painter, word, 0.7 * size, status, PAPER)
        colour = status_colour(status, PAPER)
        text(
            painter,
            word.adjusted(size, 0, -_GAP, 0),
            row.status.value,
            min(size, _LARGEST_NAME) - 2,
            colour,
            bold=True,
        )
        for place, words in enumerate(told):
            beside = QRectF(
                word.right(), word.top() + place * line, box.right() - word.right(), line
            )
            is_limit = words != _return(row)
            text(painter, beside, words, _text_size(size), PAPER.text, bold=is_limit)
        flow.rule(width=0.4)

    return height, paint


def _paint_names(rows: tuple[CoachRow, ...], size: int, columns: int, flow: Flow) -> None:
    box = flow.take(1.55 * size)
    width = (box.width() + _GAP) / columns
    for place, row in enumerate(rows):
        cell = QRectF(box.left() + place * width, box.top(), width - _GAP, box.height())
        paint_mark(flow.painter, cell, 0.55 * size, Availability[row.status.name], PAPER)
        is_in = row.status in (Selection.FULL, Selection.MODIFIED)
        name = (
            row.name if row.status is Selection.FULL else f"{row.name} ({row.status.value.lower()})"
        )
        colour = PAPER.text if is_in else PAPER.muted
        text(flow.painter, cell.adjusted(0.9 * size, 0, 0, 0), name, _text_size(size), colour)


def _paint_position(
    title: str, first: tuple[CoachRow, ...], size: int, columns: int, flow: Flow
) -> None:
    """With its first line of names, so that a page never ends on a position alone."""
    flow.take(0.4 * size)
    if title:
        text(
            flow.painter,
            flow.take(1.2 * size),
            title,
            _text_size(size) - 1,
            PAPER.accent,
            bold=True,
        )
    _paint_names(first, size, columns, flow)


def _blocks(sheet: CoachSheet, size: int) -> list[Block]:
    limited = [row for row in sheet.rows if row.status is not Selection.FULL or row.later_caps]
    limited.sort(key=lambda row: row.status is Selection.FULL)
    heading = "Limited or unavailable" if limited else "No one is limited or unavailable"
    blocks: list[Block] = [
        (_MATCH_HEIGHT, partial(_paint_match, sheet)),
        (_HEADING_HEIGHT, partial(_paint_heading, heading)),
        *(_limited(sheet, row, size) for row in limited),
        (_HEADING_HEIGHT, partial(_paint_heading, "The squad")),
    ]
    columns = 2 if any(len(row.name) > _LONG_NAME for row in sheet.rows) else 3
    for position, rows in sheet.positions:
        full = sum(row.status is Selection.FULL for row in rows)
        title = f"{position}: {full} of {len(rows)} fully available" if position else ""
        first, *others = (
            rows[line * columns : (line + 1) * columns]
            for line in range(math.ceil(len(rows) / columns))
        )
        height = size * (1.95 + 1.2 * bool(title))
        blocks.append((height, partial(_paint_position, title, first, size, columns)))
        blocks += [(1.55 * size, partial(_paint_names, line, size, columns)) for line in others]
    return blocks


def _paint(sheet: CoachSheet, body: Page, flow: Flow) -> None:
    counts = Counter(row.status for row in sheet.rows)
    told = ", ".join(f"{number} {status.value.lower()}" for status, number in counts.items())
    paint_header(flow, sheet.club_name, sheet.crest, "Availability", told, sheet.day)
    body.paint(flow)


def pages(sheet: CoachSheet, room: QSizeF) -> list[Page]:
    height = room.height() + FOOTER_HEIGHT  # This sheet has no footer.
    fitting = (size for size in _SIZES if sum(part for part, _ in _blocks(sheet, size)) <= height)
    sheets = Sheets(height)
    sheets.add(*_blocks(sheet, next(fitting, _SIZES[-1])))
    return [
        replace(body, paint=partial(_paint, sheet, body), is_medical=False)
        for body in sheets.pages("", "")
    ]
