"""A case's scans and letters. None is written to the disk unless a person saves a copy."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QFileDialog, QFrame, QListWidget

from pitchload_desktop.features.injuries.case import wording
from pitchload_desktop.ui.jobs import Lane, while_open
from pitchload_desktop.ui.parts import button, column, confirm, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.case_events import LARGEST_ATTACHMENT_MB, Attachment
from pitchload_engine.domain.cases import CaseFile
from pitchload_engine.reports.exports import replacing

_PICTURES = (".png", ".jpg", ".jpeg")


class AttachmentsPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAcceptDrops(True)
        self._workspace, self._record = workspace, 0
        self._attachments: tuple[Attachment, ...] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Scans and letters")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.itemActivated.connect(self._open)
        self._hint = label(
            f"Drop files here, up to {LARGEST_ATTACHMENT_MB} MB each. They are kept in the club.",
            "small",
            wrap=True,
        )
        self.refusal = label(role="alert", wrap=True)
        self._actions = [
            button("Open…", self._open, "link"),
            button("Remove…", self._remove, "link"),
        ]
        top = row(label("Scans and letters", "heading"), None, button("Attach…", self._choose))
        actions = row(*self._actions, None, spacing=14)
        self.setLayout(
            column(top, self._hint, self.list, self.refusal, actions, margin=12, spacing=4)
        )

    def show_file(self, file: CaseFile) -> None:
        self._record, self._attachments = file.case.injury.record or 0, file.events.attachments
        self.list.clear()
        self.list.addItems([f"{a.name} ({wording.size(a)})" for a in self._attachments])
        self.list.setCurrentRow(len(self._attachments) - 1)
        self.list.setFixedHeight(min(len(self._attachments), 3) * self.list.sizeHintForRow(0) + 4)
        for part in (self.list, *self._actions):
            part.setVisible(bool(self._attachments))
        self._hint.setVisible(not self._attachments)
        self.refusal.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.attach(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def _choose(self) -> None:
        title = f"Attach scans and letters, up to {LARGEST_ATTACHMENT_MB} MB each"
        if names := QFileDialog.getOpenFileNames(self, title)[0]:
            self.attach([Path(name) for name in names])

    def attach(self, paths: list[Path]) -> None:
        def refused(error: Exception) -> None:
            self.refusal.setText(f"{error} Nothing was attached.")
            self.refusal.show()

        record = self._record
        self._workspace.change(
            lambda club: club.edits.attach(record, paths), otherwise=while_open(self, refused)
        )

    def _remove(self) -> None:
        attachment, record = self._attachments[self.list.currentRow()], self._record
        detach = partial(
            self._workspace.change, lambda club: club.edits.detach(record, attachment.digest)
        )
        confirm(self, f"Remove {attachment.name} from this case?", "Remove", detach)

    def _open(self) -> None:
        """A picture is shown. Anything else needs another program, and so a copy."""
        attachment, club = self._attachments[self.list.currentRow()], self._workspace.club
        if Path(attachment.name).suffix.lower() not in _PICTURES:
            self._save_copy(attachment)
            return
        self._workspace.jobs.run(
            "Opening",
            lambda progress: QImage.fromData(club.medical.contents(attachment)),
            while_open(self, partial(self._show_picture, attachment)),
            lane=Lane.VIEWS,
        )

    def _show_picture(self, attachment: Attachment, image: QImage) -> None:
        if image.isNull():
            self._save_copy(attachment)
            return
        dialog, picture = QDialog(self), label()
        dialog.setWindowTitle(attachment.name)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = image.size().boundedTo(self.screen().availableSize() * 0.8)
        smoothly = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        picture.setPixmap(QPixmap.fromImage(image.scaled(room, *smoothly)))
        save = button("Save a copy…", partial(self._save_copy, attachment))
        dialog.setLayout(
            column(picture, row(None, save, button("Close", dialog.reject)), margin=12)
        )
        dialog.open()

    def _save_copy(self, attachment: Attachment) -> None:
        title, club = "Save a copy, which will not be encrypted", self._workspace.club
        name, _ = QFileDialog.getSaveFileName(self, title, attachment.name)

        def write(progress: object) -> None:
            with replacing(Path(name)) as draft:
                draft.write_bytes(club.medical.contents(attachment))

        if name:
            told = self._workspace.told
            self._workspace.jobs.run("Saving", write, lambda _: told.emit(f"Saved {name}"))
