"""The heatmap on screen: a fixed header over rows that scroll."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from pitchload_desktop.features.squad.heatmap import HEADER_HEIGHT, Heatmap
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.parts import tip
from pitchload_engine.domain.briefing import PlayerBriefing

_ROW_HEIGHTS = (17, 30)


class HeatmapView(QAbstractScrollArea):
    player_clicked = Signal(int)
    day_clicked = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.heatmap: Heatmap | None = None
        self.players: Sequence[PlayerBriefing] = ()
        self._picture: QPixmap | None = None
        """Of the rows in view. Each cover that comes or goes over them asks for another paint."""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Players by days")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalScrollBar().setSingleStep(_ROW_HEIGHTS[0])

    def show_heatmap(self, heatmap: Heatmap, players: Sequence[PlayerBriefing]) -> None:
        self.heatmap, self.players = heatmap, players
        self._fit()
        self._draw_again()

    def _draw_again(self) -> None:
        self._picture = None
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._draw_again()

    @property
    def _row_height(self) -> int:
        room = (self.viewport().height() - HEADER_HEIGHT) // max(len(self.players), 1)
        return min(max(room, _ROW_HEIGHTS[0]), _ROW_HEIGHTS[1])

    def _fit(self) -> None:
        room = self.viewport().height() - HEADER_HEIGHT
        beyond, policy = max(len(self.players) * self._row_height - room, 0), Qt.ScrollBarPolicy
        self.verticalScrollBar().setPageStep(room)
        self.verticalScrollBar().setRange(0, beyond)
        # Left to Qt, the bar would come or go after the rows were painted, and so paint them twice.
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if beyond else policy.ScrollBarAlwaysOff
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._draw_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.heatmap is None:
            return
        if self._picture is None or self._picture.devicePixelRatio() != self.devicePixelRatio():
            self._picture = self._drawn(self.heatmap)
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _drawn(self, heatmap: Heatmap) -> QPixmap:
        picture = QPixmap(self.viewport().size() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(heatmap.theme.card)
        width, height, scrolled = (
            self.viewport().width(),
            self._row_height,
            self.verticalScrollBar().value(),
        )
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            heatmap.paint_header(painter, QRectF(0, 0, width, HEADER_HEIGHT))
            painter.setClipRect(0, HEADER_HEIGHT, width, self.viewport().height())
            first, last = scrolled // height, (scrolled + self.viewport().height()) // height
            top = QRectF(0, HEADER_HEIGHT + first * height - scrolled, width, height)
            heatmap.paint_rows(painter, top, self.players[first : last + 1])
        return picture

    def _under(self, point: QPointF) -> tuple[PlayerBriefing | None, int | None]:
        row = int(point.y() - HEADER_HEIGHT + self.verticalScrollBar().value()) // self._row_height
        if self.heatmap is None or point.y() < HEADER_HEIGHT or row >= len(self.players):
            return None, None
        return self.players[row], self.heatmap.index_at(point.x(), self.viewport().width())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.heatmap:
            (listed, index), briefing = self._under(QPointF(event.pos())), self.heatmap.briefing
            if listed is None:
                QToolTip.hideText()
            elif index is None:
                told = (
                    "No estimate yet"
                    if listed.awaits_estimate
                    else wording.headline(briefing, listed)
                )
                QToolTip.showText(event.globalPos(), tip(f"{listed.player.name}\n{told}"), self)
            else:
                told = wording.day_details(briefing, listed, index)
                QToolTip.showText(
                    event.globalPos(), tip(f"{told}\nClick for the rows behind it"), self
                )
            return True
        return super().viewportEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        listed, index = self._under(event.position())
        if listed and self.heatmap and event.button() == Qt.MouseButton.LeftButton:
            if index is None:
                self.player_clicked.emit(listed.player.id)
            else:
                self.day_clicked.emit(listed.player.id, self.heatmap.briefing.date_at(index))
