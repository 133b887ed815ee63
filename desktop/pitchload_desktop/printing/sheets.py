"""Dealing blocks and table rows onto as many pages as they need."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pitchload_desktop.printing.page import BODY, Flow, Page, height_of, name_height
from pitchload_desktop.ui.theme import PAPER

HEADING = 28
_NAME_SHARE = 0.29
_FEWEST_ROWS = 8

Paint = Callable[[Flow], object]
Block = tuple[float, Paint]


def entry(name: str, first: str, rest: str, width: float) -> Block:
    right_width = (width - 8) * (1 - _NAME_SHARE)
    height = (
        height_of(first, right_width) + 5 + (height_of(rest, right_width, 10) + 3 if rest else 0)
    )
    height = max(height, name_height(name, (width - 8) * _NAME_SHARE, BODY))

    def paint(flow: Flow) -> None:
        left, right = flow.split(_NAME_SHARE, 8)
        left.name(name, BODY)
        right.take(1)
        right.paragraph(first)
        if rest:
            right.paragraph(rest, 10, PAPER.muted)
        flow.take(height)

    return height, paint


def _paint_all(parts: list[Paint], flow: Flow) -> None:
    for part in parts:
        part(flow)


class Sheets:
    def __init__(self, height: float) -> None:
        self._height, self._used = height, 0.0
        self._sheets: list[list[Paint]] = [[]]

    def _make_room(self, height: float) -> None:
        if self._used and self._used + height > self._height:
            self._sheets.append([])
            self._used = 0

    def add(self, *blocks: Block) -> None:
        for height, paint in blocks:
            self._make_room(height)
            self._sheets[-1].append(paint)
            self._used += height

    def add_rows(
        self,
        rows: list[Any],
        row_height: float,
        overhead: float,
        paint: Callable[[list[Any], Flow], object],
    ) -> None:
        """`overhead` is the heading and notes that each page's part of the table repeats."""
        while rows:
            self._make_room(overhead + row_height * min(_FEWEST_ROWS, len(rows)))
            fitting = max(int((self._height - self._used - overhead) // row_height), 1)
            part, rows = rows[:fitting], rows[fitting:]
            self.add((overhead + row_height * len(part), partial(paint, part)))

    def pages(self, title: str, subtitle: str, footnote: str | None = None) -> list[Page]:
        return [
            Page(title, subtitle, partial(_paint_all, parts), footnote) for parts in self._sheets
        ]
