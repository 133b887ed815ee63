"""A printed page, laid out top to bottom in pixels of 1/96 inch."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import LEFT, LEGEND_LINE, RIGHT, legend, legend_places, text
from pitchload_desktop.ui.plot import Chart, Plot
from pitchload_desktop.ui.theme import PAPER, font
from pitchload_engine.domain.briefing import INTENDED_USE, Briefing
from pitchload_engine.domain.text import day_text

HEADER_HEIGHT, FOOTER_HEIGHT = 66, 74
BODY, SMALL = 11, 9
TABLE_ROW = 17
_CREST = 56
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


def height_of(words: str, width: float, size: int = BODY, *, bold: bool = False) -> float:
    return (
        QFontMetricsF(font(size, bold=bold))
        .boundingRect(QRectF(0, 0, width - 2, 1e4), _WRAPPED, words)
        .height()
    )


def _wraps(name: str, width: float, size: int) -> bool:
    """Whether it is too long for a line, and breaks between words onto at most two."""
    measure = QFontMetricsF(font(size, bold=True)).horizontalAdvance
    if measure(name) <= width or any(measure(word) > width for word in name.split()):
        return False
    return height_of(name, width, bold=True) < 2.5 * height_of("A", width, bold=True)


def name_height(name: str, width: float, size: int) -> float:
    return height_of(name, width, bold=True) + 3 if _wraps(name, width, size) else size * 1.4


class Flow(Struct):
    """A column of the page, and how far down it has been filled."""

    painter: QPainter
    plot: Plot
    left: float
    width: float
    y: float
    bottom: float

    def take(self, height: float) -> QRectF:
        self.y += height
        return QRectF(self.left, self.y - height, self.width, height)

    def split(self, share: float, gap: float = 22) -> tuple["Flow", "Flow"]:
        first = (self.width - gap) * share
        return (
            Flow(self.painter, self.plot, self.left, first, self.y, self.bottom),
            Flow(
                self.painter,
                self.plot,
                self.left + first + gap,
                self.width - first - gap,
                self.y,
                self.bottom,
            ),
        )

    def rule(self, colour: str = PAPER.line, width: float = 0.6) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.drawLine(QLineF(self.left, self.y, self.left + self.width, self.y))

    def line(
        self, words: str, size: int = BODY, colour: str = PAPER.text, *, bold: bool = False
    ) -> None:
        text(self.painter, self.take(size * 1.4), words, size, colour, bold=bold)

    def paragraph(
        self, words: str, size: int = BODY, colour: str = PAPER.text, *, bold: bool = False
    ) -> None:
        box = self.take(height_of(words, self.width, size, bold=bold) + 3)
        self.painter.setFont(font(size, bold=bold))
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, _WRAPPED | Qt.TextFlag.TextDontClip, words)

    def name(self, words: str, size: int) -> None:
        """In bold, on the height that `name_height` gives."""
        if _wraps(words, self.width, size):
            self.paragraph(words, BODY, bold=True)
        else:
            self.line(words, size, bold=True)

    def heading(self, words: str) -> None:
        self.take(9)
        self.line(words, 12, bold=True)
        self.take(2)

    def table(
        self, headers: Sequence[str], widths: Sequence[float], rows: Sequence[Sequence[str]]
    ) -> None:
        """A width of 0 takes what is left; a negative one aligns its column to the right."""
        spare = self.width - sum(map(abs, widths))
        for number, cells in enumerate([headers, *rows]):
            box, x = self.take(TABLE_ROW), self.left
            for cell, width in zip(cells, widths, strict=True):
                place = QRectF(x, box.top(), (abs(width) or spare) - 4 * (width >= 0), TABLE_ROW)
                text(
                    self.painter,
                    place,
                    cell,
                    10,
                    PAPER.text if number else PAPER.muted,
                    RIGHT if width < 0 else LEFT,
                )
                x += abs(width) or spare
            self.rule(width=0.4 if number else 0.8)

    def chart(self, chart: Chart, height: float) -> None:
        top = self.y
        self.heading(chart.title)
        below = legend_places(chart.keys, self.width, SMALL)[-1].y() + LEGEND_LINE
        self.plot.show_chart(chart, PAPER)
        self.plot.paint_into(self.painter, self.take(height - (self.y - top) - below))
        legend(self.painter, self.take(below), chart.keys, PAPER, SMALL)


class Page(Struct, frozen=True):
    title: str
    subtitle: str
    paint: Callable[[Flow], None]
    footnote: str | None = None
    """In place of what the risk estimates rest on."""
    is_medical: bool = True
    """False leaves out the frame, which speaks of injuries."""
    signer: str = "Reviewed by"


def paint_header(
    flow: Flow,
    club: str,
    crest: bytes | None,
    title: str,
    subtitle: str,
    day: date | str,
    notes: tuple[str, str] = ("", ""),
) -> None:
    painter, top = flow.painter, flow.y
    left, right = flow.split(0.66)
    if crest and not (picture := QImage.fromData(crest)).isNull():
        size = QSizeF(picture.size()).scaled(110, _CREST, Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(
            QRectF(QPointF(left.left, top + (_CREST - size.height()) / 2), size), picture
        )
        left.left, left.width = left.left + size.width() + 12, left.width - size.width() - 12
    left.line(club, BODY, PAPER.accent, bold=True)
    left.line(title, 21, bold=True)
    left.line(subtitle, BODY, PAPER.muted)
    text(painter, right.take(BODY * 1.4), notes[0], SMALL, PAPER.muted, RIGHT)
    dated = day if isinstance(day, str) else f"{day:%A} {day_text(day)}"
    text(painter, right.take(21 * 1.4), dated, 13, PAPER.text, RIGHT, bold=True)
    text(painter, right.take(BODY * 1.4), notes[1], BODY, PAPER.muted, RIGHT)
    flow.y = top + HEADER_HEIGHT - 2
    flow.rule(PAPER.text, 1.2)


def paint_frame(flow: Flow, briefing: Briefing, page: Page, number: int, pages: int) -> None:
    """The header and the footer. Leaves `flow` between them."""
    painter, top = flow.painter, flow.y
    notes = "Confidential: medical staff only", wording.data_through(briefing)
    paint_header(
        flow,
        briefing.club_name,
        briefing.settings.crest,
        page.title,
        page.subtitle,
        briefing.day,
        notes,
    )

    flow.y = flow.bottom - FOOTER_HEIGHT + 14
    for part, words in zip(flow.split(0.66), (page.signer, "Date"), strict=True):
        part.line(words, SMALL, PAPER.muted)
        part.rule(PAPER.muted)
    flow.take(19)
    flow.paragraph(page.footnote or briefing.basis, SMALL, PAPER.muted)
    last = QRectF(flow.left, flow.bottom - 12, flow.width, 12)
    text(painter, last, INTENDED_USE, SMALL, PAPER.text, bold=True)
    text(painter, last, f"Pitchload · page {number} of {pages}", SMALL, PAPER.muted, RIGHT)
    flow.y, flow.bottom = top + HEADER_HEIGHT, flow.bottom - FOOTER_HEIGHT
