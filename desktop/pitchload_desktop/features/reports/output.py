"""Sending a report to a PDF file or a printer."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPicture,
    QTransform,
)

from pitchload_desktop.features.reports.catalogue import REPORTS, Content
from pitchload_desktop.printing.page import (
    FOOTER_HEIGHT,
    HEADER_HEIGHT,
    SMALL,
    Flow,
    paint_frame,
)
from pitchload_desktop.ui.plot import Plot
from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.reports.exports import replacing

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


def _scale(device: QPagedPaintDevice) -> float:
    """Smaller or landscape paper gets the same pages, scaled down."""
    return min(
        device.logicalDpiX() / 96,
        device.width() / _SMALLEST_PAGE.width(),
        device.height() / _SMALLEST_PAGE.height(),
    )


def _paint_pages(
    device: QPagedPaintDevice,
    content: Content,
    report: str,
    player_id: int | None,
    progress: Progress,
    new_page: Callable[[int], AbstractContextManager[QPainter]],
) -> int:
    """Lays the report out for `device`, and paints each page on what `new_page` gives."""
    if isinstance(content, Briefing):
        content.check_is_whole()
    width, height = device.width() / _scale(device), device.height() / _scale(device)
    room = QSizeF(width, height - HEADER_HEIGHT - FOOTER_HEIGHT)
    pages, plot = REPORTS[report].pages(content, player_id, room), Plot(SMALL)
    try:
        for number, page in enumerate(pages, 1):
            progress(number - 1, len(pages), f"Page {number} of {len(pages)}")
            with new_page(number) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                flow = Flow(painter, plot, 0, width, 0, height)
                if page.is_medical and isinstance(content, Briefing):
                    paint_frame(flow, content, page, number, len(pages))
                page.paint(flow)
    finally:
        plot.deleteLater()
    return len(pages)


def _begin(device: QPagedPaintDevice) -> QPainter:
    painter = QPainter()
    if not painter.begin(device):
        raise PitchloadError("The printer could not be started. Check it, or save a PDF instead.")
    return painter


def print_report(
    printer: QPagedPaintDevice,
    content: Content,
    report: str,
    player_id: int | None,
    progress: Progress = silent,
) -> int:
    """Returns the number of pages.

    All are drawn before the printer is started, because Qt cannot abort a job on Linux: whatever
    had been painted would be sent.
    """
    pictures: list[QPicture] = []

    def new_page(number: int) -> QPainter:
        pictures.append(QPicture())
        return QPainter(pictures[-1])

    pages = _paint_pages(printer, content, report, player_id, progress, new_page)
    with _begin(printer) as painter:
        for number, picture in enumerate(pictures):
            if number:
                printer.newPage()
            # Playing a picture scales it from its own resolution to the device's.
            across = _scale(printer) * picture.logicalDpiX() / printer.logicalDpiX()
            down = _scale(printer) * picture.logicalDpiY() / printer.logicalDpiY()
            painter.setTransform(QTransform.fromScale(across, down))
            painter.drawPicture(0, 0, picture)
    return pages


def _write_pages(
    writer: QPdfWriter, content: Content, report: str, player_id: int | None, progress: Progress
) -> int:
    def new_page(number: int) -> AbstractContextManager[QPainter]:
        if number > 1:
            writer.newPage()
        return nullcontext(painter)

    with _begin(writer) as painter:
        painter.scale(_scale(writer), _scale(writer))
        return _paint_pages(writer, content, report, player_id, progress, new_page)


def save_pdf(
    content: Content,
    report: str,
    player_id: int | None,
    path: Path,
    paper: str | None = None,
    progress: Progress = silent,
) -> int:
    with replacing(path) as draft:
        writer = QPdfWriter(str(draft))
        writer.setResolution(96)
        writer.setPageLayout(page_layout(paper or content.settings.paper))
        writer.setTitle(REPORTS[report].title)
        writer.setCreator("Pitchload")
        pages = _write_pages(writer, content, report, player_id, progress)
        del writer
        # Qt does not report a failed write.
        if not draft.read_bytes().rstrip().endswith(b"%%EOF"):
            raise PitchloadError(
                f"{path} could not be written in full. Check the disk's free space."
            )
    return pages
