"""A legend on screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui import theme
from pitchload_desktop.ui.drawing import LEGEND_LINE, Key, legend, legend_places

_SIZE = 11


class LegendView(QWidget):
    keys: Sequence[Key] = ()

    def show_keys(self, keys: Sequence[Key]) -> None:
        self.keys = keys
        places = legend_places(keys, self.width(), _SIZE)
        self.setFixedHeight(int(places[-1].y() if places else 0) + LEGEND_LINE)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_keys(self.keys)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            legend(painter, QRectF(self.rect()), self.keys, theme.current(), _SIZE)
