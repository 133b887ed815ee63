"""Sending a report to a PDF file or a printer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from pitchload_desktop.features.injuries import audit_report
from pitchload_desktop.features.movement import report as movement_report
from pitchload_desktop.features.plan import decision_report
from pitchload_desktop.features.player import report as player_report
from pitchload_desktop.features.squad import coach_sheet as coach_report
from pitchload_desktop.features.squad import squad_sheet
from pitchload_desktop.printing.page import (
    FOOTER_HEIGHT,
    HEADER_HEIGHT,
    SMALL,
    Flow,
    Page,
    paint_frame,
)
from pitchload_desktop.ui.plot import Plot
from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.coach import coach_sheet
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.reports.exports import replacing

REPORTS: dict[str, tuple[str, Callable[[Briefing, int | None, QSizeF], list[Page]]]] = {
    "squad": ("Squad sheet", squad_sheet.pages),
    "player": ("Player report", player_report.pages),
    "decisions": ("Rest or play", decision_report.pages),
    "movement": ("Movement report", movement_report.pages),
    "coach": (
        "Coach sheet",
        lambda briefing, _, room: coach_report.pages(coach_sheet(briefing), room),
    ),
    "audit": ("Season audit", audit_report.pages),
}
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_SMALLEST_PAGE = QSizeF(680, 940)


def page_layout(paper: str) -> QPageLayout:
    margins = QMarginsF(14, 13, 14, 12)
    return QPageLayout(
        QPageSize(_PAPERS[paper]),
        QPageLayout.Orientation.Portrait,
        margins,
        QPageLayout.Unit.Millimeter,
    )


def print_report(
    device: QPagedPaintDevice,
    briefing: Briefing,
    report: str,
    player_id: int | None,
    progress: Progress = silent,
) -> int:
    """Returns the number of pages. Smaller or landscape paper gets the same pages, scaled down."""
    briefing.check_is_whole()
    scale = min(
        device.logicalDpiX() / 96,
        device.width() / _SMALLEST_PAGE.width(),
        device.height() / _SMALLEST_PAGE.height(),
    )
    width, height = device.width() / scale, device.height() / scale
    pages = REPORTS[report][1](
        briefing, player_id, QSizeF(width, height - HEADER_HEIGHT - FOOTER_HEIGHT)
    )
    painter, plot = QPainter(), Plot(SMALL)
    if not painter.begin(device):
        raise PitchloadError("The printer could not be started. Check it, or save a PDF instead.")
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        for number, page in enumerate(pages, 1):
            progress(number - 1, len(pages), f"Page {number} of {len(pages)}")
            if number > 1:
                device.newPage()
            flow = Flow(painter, plot, 0, width, 0, height)
            if page.is_medical:
                paint_frame(flow, briefing, page, number, len(pages))
            page.paint(flow)
    finally:
        painter.end()
        plot.deleteLater()
    return len(pages)


def save_pdf(
    briefing: Briefing,
    report: str,
    player_id: int | None,
    path: Path,
    paper: str | None = None,
    progress: Progress = silent,
) -> int:
    with replacing(path) as draft:
        writer = QPdfWriter(str(draft))
        writer.setResolution(96)
        writer.setPageLayout(page_layout(paper or briefing.settings.paper))
        writer.setTitle(REPORTS[report][0])
        writer.setCreator("Pitchload")
        pages = print_report(writer, briefing, report, player_id, progress)
        del writer
        # Qt does not report a failed write.
        if not draft.read_bytes().rstrip().endswith(b"%%EOF"):
            raise PitchloadError(
                f"{path} could not be written in full. Check the disk's free space."
            )
    return pages
