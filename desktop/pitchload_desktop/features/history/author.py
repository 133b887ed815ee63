"""Asking, once on each computer, whose name goes on the changes made there."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from pitchload_desktop import places
from pitchload_desktop.ui.parts import button, column, label, row
from pitchload_desktop.ui.workspace import Workspace


class AuthorDialog(QDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, then: Callable[[], object] = lambda: None
    ) -> None:
        """`then` runs however it is closed. With no answer, the computer's user is kept."""
        super().__init__(parent)
        self._workspace = workspace
        self.setWindowTitle("Your name")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.name = QLineEdit(workspace.club.author)
        self.name.selectAll()
        self.save_button = button("Save", self.accept, "primary")
        self.save_button.setDefault(True)
        note = "It goes on the notes and changes made on this computer. Edit, Your name changes it."
        self.setLayout(
            column(
                label("What is your name?", "heading"),
                self.name,
                label(note, "small", wrap=True),
                row(None, self.save_button),
                margin=16,
            )
        )
        self.finished.connect(lambda result: self._remember(bool(result)))
        self.finished.connect(lambda _: then())

    def _remember(self, is_saved: bool) -> None:
        club = self._workspace.club
        if is_saved and (name := " ".join(self.name.text().split())):
            club.author = name
        places.remember_author(club.author)
