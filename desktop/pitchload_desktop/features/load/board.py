"""A table of players with bars in its cells, painted the same on screen and on paper."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec import Struct
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from pitchload_desktop.ui.drawing import LEFT, RIGHT, fill_of, text
from pitchload_desktop.ui.theme import Theme, font
from pitchload_engine.domain.structs import replace


class Tone(Enum):
    PLAIN = auto()
    FAINT = auto()
    HIGH = auto()
    LOW = auto()


class Cell(Struct, frozen=True):
    text: str = ""
    value: float = math.nan
    """What it sorts by."""
    bar: float = math.nan
    target: float = math.nan
    """With `bar`, a share of the cell's width."""
    tone: Tone = Tone.PLAIN
    tip: str = ""


class Column(Struct, frozen=True):
    title: str
    below: str = ""
    """Its unit, or a day's code."""
    band: str = ""
    """A heading that it shares with its neighbours."""
    weight: float = 1.0
    """Its share of the width."""
    tip: str = ""


class Line(Struct, frozen=True):
    name: str
    cells: tuple[Cell, ...]
    player_id: int | None = None
    """None for a heading or an average."""


class Board(Struct, frozen=True):
    columns: tuple[Column, ...] = ()
    lines: tuple[Line, ...] = ()

    def with_columns(self, places: Sequence[int]) -> "Board":
        return Board(
            tuple(self.columns[place] for place in places),
            tuple(
                replace(line, cells=tuple(line.cells[place] for place in places))
                for line in self.lines
            ),
        )

    def sorted_by(self, place: int, *, descending: bool) -> "Board":
        """Players move within their group, and unknown values come last."""

        def rank(line: Line) -> tuple[bool, float]:
            value = line.cells[place].value
            return math.isnan(value), 0 if math.isnan(value) else -value if descending else value

        lines: list[Line] = []
        for are_players, run in groupby(self.lines, key=lambda line: line.player_id is not None):
            listed = list(run)
            lines += sorted(listed, key=rank) if are_players else listed
        return replace(self, lines=tuple(lines))


@cache
def face(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    """Making these for each of several hundred cells would be most of the time of a repaint."""
    made = font(size, bold=bold)
    return made, QFontMetricsF(made)


@lru_cache(maxsize=4096)
def text_width(words: str, size: int, bold: bool) -> float:
    return face(size, bold)[1].horizontalAdvance(words)


def is_bold(line: Line, cell: Cell) -> bool:
    return line.player_id is None or cell.tone in (Tone.HIGH, Tone.LOW)


@cache
def _pen(colour: str, width: float = 1) -> QPen:
    return QPen(QColor(colour), width)


def _rule(painter: QPainter, line: QLineF, colour: str, width: float) -> None:
    painter.setPen(_pen(colour, width))
    painter.drawLine(line)


def _paint_ground(painter: QPainter, box: QRectF, line: Line, theme: Theme) -> None:
    if line.player_id is None:
        painter.fillRect(box, fill_of(theme.shade))
    else:
        _rule(painter, QLineF(box.bottomLeft(), box.bottomRight()), theme.shade, 0.6)


def paint_name(painter: QPainter, box: QRectF, line: Line, theme: Theme, size: int) -> None:
    _paint_ground(painter, box, line, theme)
    is_heading = line.player_id is None
    text(painter, box.adjusted(4, 0, -2, 0), line.name, size, theme.text, bold=is_heading)


def paint_cells(
    painter: QPainter, boxes: Sequence[QRectF], lines: Sequence[Line], theme: Theme, size: int
) -> None:
    """`boxes` are the first line's. Things that look alike are painted together."""
    height, whole = boxes[0].height(), boxes[0].united(boxes[-1])
    tracks, bars, targets, texts = [], [], [], []
    insides = [(box.left() + 3, box.width() - 4) for box in boxes]
    for row, line in enumerate(lines):
        ground = whole.translated(0, row * height)
        _paint_ground(painter, ground, line, theme)
        edge, top, high = ground.top(), ground.top() + height / 8, height * 3 / 4
        for (left, wide), cell in zip(insides, line.cells, strict=True):
            if cell.bar >= 0:
                tracks.append(QRectF(left, top, wide, high))
                bars.append(QRectF(left, top, wide * min(cell.bar, 1), high))
            if cell.target > 0:
                targets.append(QRectF(left, top + high, wide * min(cell.target, 1), height / 14))
            if cell.text:
                box = QRectF(left - 3, edge, wide + 1, height)
                texts.append(((cell.tone, is_bold(line, cell)), box, cell.text))
    painter.setPen(Qt.PenStyle.NoPen)
    # The track ties a short bar to its figure, at the far end of the cell.
    fills = fill_of(theme.load[0], 0.55), fill_of(theme.load[1]), fill_of(theme.load[3])
    for fill, shapes in zip(fills, (tracks, bars, targets), strict=True):
        painter.setBrush(fill)
        painter.drawRects(shapes)
    colours = {Tone.FAINT: theme.muted, Tone.HIGH: theme.alert, Tone.LOW: theme.accent}
    # In the order of reading, which is how a PDF's text is copied.
    for (tone, bold), alike in groupby(texts, key=itemgetter(0)):
        figures = [(box, words) for _, box, words in alike]
        _paint_figures(painter, figures, size, colours.get(tone, theme.text), bold)


def _paint_figures(
    painter: QPainter, figures: list[tuple[QRectF, str]], size: int, colour: str, bold: bool
) -> None:
    lettering, right = face(size, bold)[0], RIGHT.value
    painter.setFont(lettering)
    painter.setPen(_pen(colour))
    for box, words in figures:
        if text_width(words, size, bold) <= box.width():
            painter.drawText(box, right, words)
        else:
            text(painter, box, words, size, colour, RIGHT, bold=bold)
            painter.setFont(lettering)


def paint_headings(
    painter: QPainter, boxes: Sequence[QRectF], columns: Sequence[Column], theme: Theme, size: int
) -> None:
    """Three lines: the bands, the titles, and what is below them."""
    for band, run in groupby(zip(boxes, columns, strict=True), key=lambda pair: pair[1].band):
        listed = list(run)
        whole = listed[0][0].united(listed[-1][0]).adjusted(5, 0, -1, 0)
        third = whole.height() / 3
        whole.setHeight(third)
        if band:
            text(painter, whole, band, size, theme.accent, LEFT, bold=True)
            _rule(painter, QLineF(whole.bottomLeft(), whole.bottomRight()), theme.line, 0.8)
        for box, column in listed:
            title = QRectF(box.left(), box.top() + third + 1, box.width() - 3, third)
            text(painter, title, column.title, size, theme.text, RIGHT, bold=True)
            text(painter, title.translated(0, third - 2), column.below, size, theme.muted, RIGHT)
