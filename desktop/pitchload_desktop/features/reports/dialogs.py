"""Print preview and Save as PDF, with progress. Qt paints charts on the GUI thread only."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths, Qt, QTimer
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from pitchload_desktop.features.reports import output
from pitchload_desktop.features.reports.catalogue import REPORTS, Content
from pitchload_desktop.ui.parts import show_error
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.errors import Cancelled, PitchloadError
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import count


@contextmanager
def _page_by_page(parent: QWidget) -> Iterator[Progress]:
    """Lets the window answer between pages."""
    dialog = QProgressDialog("Preparing pages", "Cancel", 0, 1, parent, minimumDuration=300)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)

    def progress(done: int, total: int, label: str) -> None:
        dialog.setMaximum(total)
        dialog.setLabelText(label)
        dialog.setValue(done)
        if total > 1:
            dialog.show()
            QCoreApplication.processEvents()
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield progress
    except Cancelled:
        pass
    except PitchloadError as error:
        show_error(parent, error)
    finally:
        dialog.reset()
        dialog.deleteLater()


def preview(
    parent: QWidget, content: Content, report: str, player_id: int | None
) -> QPrintPreviewDialog:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageLayout(output.page_layout(content.settings.paper))
    printer.setDocName(REPORTS[report].title)
    dialog = QPrintPreviewDialog(printer, parent)

    def paint() -> None:
        with _page_by_page(dialog) as progress:
            try:
                output.print_report(printer, content, report, player_id, progress)
            except Cancelled:
                QTimer.singleShot(0, dialog, dialog.reject)
                raise

    dialog.paintRequested.connect(paint)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(860, max(parent.height() - 40, 500))
    dialog.open()
    return dialog


def save_as(
    parent: QWidget, workspace: Workspace, content: Content, report: str, player_id: int | None
) -> None:
    who = "" if player_id is None else f" {workspace.records.players[player_id].name}"
    who = who or (f" {workspace.team}" if workspace.team else "")
    name = re.sub(r"[^\w -]", "", f"{REPORTS[report].title}{who} {content.day}")[:100]
    folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )
    chosen, _ = QFileDialog.getSaveFileName(
        parent, "Save as PDF", str(folder / f"{name}.pdf"), "PDF (*.pdf)"
    )
    if chosen:
        path = Path(chosen if chosen.lower().endswith(".pdf") else f"{chosen}.pdf")
        with _page_by_page(parent) as progress:
            pages = output.save_pdf(content, report, player_id, path, progress=progress)
            workspace.told.emit(f"Saved {count(pages, 'page')} to {path}")


def send(
    parent: QWidget,
    workspace: Workspace,
    content: Content,
    report: str,
    player_id: int | None,
    *,
    as_pdf: bool,
) -> None:
    if as_pdf:
        save_as(parent, workspace, content, report, player_id)
    else:
        preview(parent, content, report, player_id)
