"""Undoing a correction, a status or anything else typed about the week."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QListWidget, QWidget

from pitchload_desktop.ui.form import Form
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.log import Change


class ChangesDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, changes: list[Change]) -> None:
        super().__init__(parent, workspace, "Undo a change")
        changes = [one for one in changes if one.can_undo and not one.is_undone]
        self._changes, self.list = changes, QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.addItems([one.summary for one in changes])
        self.list.setCurrentRow(0)
        self.add(
            "change",
            "",
            self.list,
            "Newest first." if changes else "Nothing has been corrected yet.",
        )
        self.save_button.setText("Undo")
        self.save_button.setEnabled(bool(changes))

    def edit(self) -> Callable[[Club], Any]:
        change = self._changes[self.list.currentRow()].id
        return lambda club: club.history.undo(change)
