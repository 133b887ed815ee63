"""Text, day marks and legends, painted the same on screen and on paper."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from pitchload_desktop.ui.theme import Theme, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ONE_LINE = Qt.TextFlag.TextSingleLine.value
LEGEND_LINE = 16
_SWATCH = 16
_SMALLEST_TEXT = 9


class Key(Struct, frozen=True):
    """One entry of a legend: a fill, a mark, or a mark on a fill."""

    text: str
    fill: str | None = None
    mark: str | None = None
    colour: str | None = None


def text(
    painter: QPainter,
    box: QRectF,
    words: str,
    size: int,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> None:
    """One line. If too long it is set smaller, then cut in the middle, which spares a surname."""
    for smaller in range(size, min(size, max(round(size * 0.7), _SMALLEST_TEXT)) - 1, -1):
        painter.setFont(font(smaller, bold=bold))
        fitted = QFontMetricsF(painter.font(), painter.device()).elidedText(
            words, Qt.TextElideMode.ElideMiddle, box.width()
        )
        if fitted == words:
            break
    painter.setPen(fill_of(colour))
    painter.drawText(box, align.value | _ONE_LINE, fitted)


@cache
def fill_of(colour: str, opacity: float = 1) -> QColor:
    """Shared, so it must not be changed. A table would otherwise parse one for each cell."""
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


@cache
def ink_on(fill: str) -> str:
    colour = QColor(fill)
    return (
        "#111111"
        if 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue() > 135
        else "#ffffff"
    )


@cache
def _pen(kind: str, colour: str) -> QPen:
    styles = {"match": Qt.PenStyle.NoPen, "dashes": Qt.PenStyle.DashLine}
    width = {"unknown": 0.7, "out": 1}.get(kind, 1.8)
    return QPen(QColor(colour), width, styles.get(kind, Qt.PenStyle.SolidLine))


def _strokes(box: QRectF, kind: str) -> list[QLineF]:
    x, y = box.center().x(), box.center().y()
    if kind == "injury":
        arm = max(min(min(box.width(), box.height()) * 0.3, 4.5), 2.5)
        return [
            QLineF(x - arm, y - arm, x + arm, y + arm),
            QLineF(x - arm, y + arm, x + arm, y - arm),
        ]
    if kind == "unknown":
        return [QLineF(box.left() + 1, box.bottom() - 1, box.right() - 1, box.top() + 1)]
    if kind == "upright":
        return [QLineF(x, box.top(), x, box.bottom())]
    return [QLineF(box.left(), y, box.right(), y)]


def mark(
    painter: QPainter,
    box: QRectF,
    kind: str,
    colour: str,
    offsets: Sequence[Sequence[float]] = ((0, 0),),
) -> None:
    """`match`, `injury`, `unknown`, `estimated`, `out`, `upright`, `line` or `dashes`.

    It is painted at each of the `offsets` from the box, rightwards and downwards.
    """
    size = min(box.width(), box.height())
    painter.setPen(_pen(kind, colour))
    if kind == "match":
        centre, radius = box.center(), min(size / 3, 2.4)
        dot = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.setBrush(fill_of(colour))
        for offset in offsets:
            painter.drawEllipse(dot.translated(*offset))
    elif kind == "estimated":
        for offset in offsets:
            wide = box.adjusted(-4, 0, 4, 0).translated(*offset)
            text(painter, wide, "≈", int(min(size, 13)) + 1, colour, CENTRE)
    else:
        painter.drawLines([line.translated(*by) for line in _strokes(box, kind) for by in offsets])


def legend_places(keys: Sequence[Key], width: float, size: int) -> list[QPointF]:
    """Where each entry starts, wrapping onto further lines."""
    measure, places, x, y = QFontMetricsF(font(size)).horizontalAdvance, [], 0.0, 0.0
    for key in keys:
        needed = _SWATCH + 4 + measure(key.text)
        if x and x + needed > width:
            x, y = 0, y + LEGEND_LINE
        places.append(QPointF(x, y))
        x += needed + 11
    return places


def legend(painter: QPainter, box: QRectF, keys: Sequence[Key], theme: Theme, size: int) -> float:
    """Returns the height that it took."""
    places = legend_places(keys, box.width(), size)
    for key, place in zip(keys, places, strict=True):
        corner = box.topLeft() + place
        swatch = QRectF(corner.x(), corner.y() + 2, _SWATCH, LEGEND_LINE - 4)
        if key.fill:
            painter.setPen(QPen(QColor(theme.line), 0.6))
            painter.setBrush(QColor(key.fill))
            painter.drawRect(swatch)
        if key.mark:
            mark(painter, swatch, key.mark, key.colour or theme.text)
        text(
            painter,
            QRectF(swatch.right() + 4, corner.y(), 400, LEGEND_LINE),
            key.text,
            size,
            theme.muted,
        )
    return places[-1].y() + LEGEND_LINE if places else 0
