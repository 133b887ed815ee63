"""A chart as a value, and the pyqtgraph view that shows or prints it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPainterPath, QWheelEvent
from PySide6.QtWidgets import QGraphicsPathItem, QToolTip, QWidget

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.legend_view import LegendView
from pitchload_desktop.ui.parts import column, label, tip
from pitchload_desktop.ui.theme import Theme, font
from pitchload_engine.domain.traces import Floats, runs


class Chart(Struct, frozen=True):
    title: str
    """With its units."""
    keys: Sequence[Key]
    items: Sequence[Any]
    """Graphics items, from back to front."""
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    hover: Callable[[float], str]
    x_ticks: Sequence[tuple[float, str]] | None = None
    y_suffix: str = ""
    can_zoom: bool = False
    is_map: bool = False
    """A map keeps its proportions, and needs no axes."""


def round_levels(low: float, high: float) -> Floats:
    """Three or four round values within a range, for ticks."""
    rough = (high - low) / 3.5
    if not 0 < rough < np.inf:  # Every value is the same, or none is known.
        return np.array([low] if np.isfinite(low) else [], dtype=float)
    steps = np.array([1, 2, 2.5, 5, 10]) * 10 ** np.floor(np.log10(rough))
    step = steps[np.argmin(np.abs(np.log(steps / rough)))]
    return np.asarray(
        np.round(np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step, 9) + 0
    )


def line(x: Floats, y: Floats, colour: str, width: float = 1.8, *, dashed: bool = False) -> Any:
    pen = pg.mkPen(
        colour, width=width, style=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    )
    item = QGraphicsPathItem(
        pg.arrayToQPath(np.asarray(x, dtype=float), np.asarray(y, dtype=float), connect="finite")
    )
    item.setPen(pen)
    return item


def filled(path: QPainterPath, colour: str) -> Any:
    item = QGraphicsPathItem(path)
    item.setPen(pg.mkPen(None))
    item.setBrush(QColor(colour))
    return item


def band(x: Floats, low: Floats, high: Floats, colour: str) -> Any:
    path = QPainterPath()
    for start, end in runs(np.isfinite(low + high)):
        part = slice(start, end)
        path.addPath(
            pg.arrayToQPath(
                np.r_[x[part], x[part][::-1]].astype(float), np.r_[low[part], high[part][::-1]]
            )
        )
    return filled(path, colour)


def bars(x: Floats, heights: Floats | float, width: float | Floats, colour: str) -> Any:
    path = QPainterPath()
    for middle, height, wide in np.broadcast(x, heights, width):
        if np.isfinite(height) and height:
            path.addRect(QRectF(middle - wide / 2, 0, wide, height))
    return filled(path, colour)


def uprights(x: Floats, top: float, colour: str, *, dashed: bool = False) -> Any:
    return line(np.repeat(x, 3), np.tile([0, top, np.nan], len(x)), colour, dashed=dashed)


def words(
    text: str,
    x: float,
    y: float,
    colour: str,
    anchor: tuple[float, float] = (0.5, 0.5),
    size: int = 10,
) -> Any:
    item = pg.TextItem(text, colour, anchor=anchor)
    item.setFont(font(size, bold=size > 10))
    item.setPos(x, y)
    return item


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *_: Any) -> None:
        """Directly: pyqtgraph's cached picture is garbled at a printer's resolution."""
        if self.style["tickFont"]:
            painter.setFont(self.style["tickFont"])
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, text_size: int = 11) -> None:
        super().__init__(
            axisItems={side: _Axis(side, maxTickLength=3) for side in ("left", "bottom")},
            enableMenu=False,
        )
        self.chart: Chart | None = None
        self._theme: Theme | None = None
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFrameShape(self.Shape.NoFrame)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.disableAutoRange()
        self.plotItem.layout.setContentsMargins(0, 6, 12, 0)
        for side in ("left", "bottom"):
            self.plotItem.getAxis(side).setStyle(
                tickFont=font(text_size),
                maxTextLevel=0,
                maxTickLevel=0,
                hideOverlappingLabels=False,
                tickAlpha=255,
            )
        self.plotItem.getAxis("left").setWidth(text_size * 4.2)
        self.plotItem.getAxis("bottom").setHeight(text_size + 9)

    def _colour(self, theme: Theme) -> None:
        self._theme = theme
        self.setBackground(theme.card)
        for side in ("left", "bottom"):
            self.plotItem.getAxis(side).setPen(theme.line)
            self.plotItem.getAxis(side).setTextPen(theme.muted)

    def show_chart(self, chart: Chart, theme: Theme) -> None:
        self.chart, plot = chart, self.plotItem
        if theme is not self._theme:
            self._colour(theme)
        plot.clear()
        levels = round_levels(*chart.y_range)
        grid = line(
            np.tile([*chart.x_range, np.nan], len(levels)), np.repeat(levels, 3), theme.line, 0.6
        )
        for depth, item in enumerate([grid] * (not chart.is_map) + list(chart.items)):
            item.setZValue(depth)
            plot.addItem(item, ignoreBounds=True)
        plot.getAxis("left").setTicks(
            [[(level, f"{level:,g}{chart.y_suffix}") for level in levels]]
        )
        plot.getAxis("bottom").setTicks(None if chart.x_ticks is None else [list(chart.x_ticks)])
        plot.showAxes((not chart.is_map, False, False, not chart.is_map))
        plot.setAspectLocked(chart.is_map)
        plot.setMouseEnabled(chart.can_zoom, False)
        first, last = chart.x_range if chart.can_zoom else (None, None)
        plot.setLimits(xMin=first, xMax=last, minXRange=0.2 if chart.can_zoom else None)
        # Smoothing ten thousand segments would make panning drag.
        self.setRenderHint(QPainter.RenderHint.Antialiasing, not chart.can_zoom)
        plot.setRange(xRange=chart.x_range, yRange=chart.y_range, padding=0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over a chart that does not zoom, the wheel scrolls the page."""
        if self.chart and self.chart.can_zoom:
            super().wheelEvent(event)
        else:
            event.ignore()

    def paint_into(self, painter: QPainter, box: QRectF) -> None:
        source = QRectF(0, 0, box.width(), box.height())
        self.plotItem.setGeometry(source)
        self.plotItem.layout.activate()
        self.scene().prepareForPaint()
        self._size_lines_with_the_page()
        painter.setBrush(Qt.BrushStyle.NoBrush)  # The view box would fill itself with it.
        self.scene().render(painter, box, source)

    def _size_lines_with_the_page(self) -> None:
        """A cosmetic pen's width is in the device's dots, which on a printer make a hairline."""
        to_page = self.plotItem.vb.childTransform()
        for item in self.plotItem.items:
            is_line = (
                isinstance(item, QGraphicsPathItem) and item.pen().style() != Qt.PenStyle.NoPen
            )
            if is_line and (pen := item.pen()).isCosmetic():
                pen.setCosmetic(False)
                item.setPen(pen)
                item.setPath(to_page.map(item.path()))
                item.setTransform(to_page.inverted()[0])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.chart:
            point: QPointF = self.plotItem.vb.mapSceneToView(self.mapToScene(event.pos()))
            x = min(max(point.x(), self.chart.x_range[0]), self.chart.x_range[1])
            QToolTip.showText(event.globalPos(), tip(self.chart.hover(x)), self)
            return True
        return bool(super().viewportEvent(event))


class ChartView(QWidget):
    """A plot with its title and legend."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self._legend = label(role="strong"), LegendView()
        self._parts = column(self.title, self._legend, spacing=2)
        self.setLayout(self._parts)

    @cached_property
    def plot(self) -> Plot:
        """Made when first drawn on: a page's ten plots at once would stall the window."""
        plot = Plot()
        plot.setMinimumHeight(70)
        self._parts.insertWidget(1, plot, 1)
        return plot

    def show_chart(self, chart: Chart, theme: Theme) -> None:
        self.title.setText(chart.title)
        self.plot.setAccessibleName(chart.title)
        self.plot.show_chart(chart, theme)
        self._legend.show_keys(chart.keys)
