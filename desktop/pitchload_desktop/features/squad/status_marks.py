"""Each status has a colour and a shape, so that it reads in greyscale and to colour-blind eyes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from pitchload_desktop.ui.theme import DARK, Theme
from pitchload_engine.domain.enums import Availability

# On a light ground, then on a dark one.
_COLOURS = {
    Availability.FULL: ("#1d7a46", "#5fce8f"),
    Availability.MODIFIED: ("#b86e00", "#ffc24d"),
    Availability.REHAB: ("#1f62b0", "#7db8ff"),
    Availability.OUT: ("#b3261e", "#ff8a80"),
    Availability.ILL: ("#7b3fa8", "#cfa3f5"),
    Availability.AWAY: ("#5a6673", "#9ba8b5"),
}
# Corners, with the mark's box from -1 to 1. The others are circles.
_CORNERS = {
    Availability.MODIFIED: ((0, -1), (1, 0.85), (-1, 0.85)),
    Availability.REHAB: ((0, -1), (1, 0), (0, 1), (-1, 0)),
    Availability.OUT: ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    Availability.ILL: ((0, 1), (1, -0.85), (-1, -0.85)),
}


def status_colour(status: Availability, theme: Theme) -> str:
    return _COLOURS[status][theme is DARK]


def paint_mark(
    painter: QPainter, box: QRectF, size: float, status: Availability, theme: Theme
) -> None:
    """At the left of the box."""
    colour, radius = QColor(status_colour(status, theme)), size / 2
    centre = QPointF(box.left() + radius, box.center().y())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, size / 8))
    painter.setBrush(Qt.BrushStyle.NoBrush if status is Availability.AWAY else colour)
    if status in _CORNERS:
        painter.drawPolygon([centre + QPointF(*corner) * radius for corner in _CORNERS[status]])
    else:
        painter.drawEllipse(centre, 0.8 * radius, 0.8 * radius)
    painter.restore()
