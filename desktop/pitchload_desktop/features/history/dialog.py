"""Who changed what and when, for the club or one record. Any change can be undone or redone."""

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from pitchload_desktop.features.history import steps
from pitchload_desktop.ui.form import text_box
from pitchload_desktop.ui.jobs import while_open
from pitchload_desktop.ui.parts import button, column, label, row
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.log import Change
from pitchload_engine.domain.text import day_text, fold

Record = tuple[str, tuple[int, ...]]
"""A kind's name, and a record's number or those of the readings behind a session."""


def _row(change: Change) -> list[str | None]:
    made_at = change.made_at
    when = f"{day_text(made_at)}, {made_at:%H:%M}" if made_at else "Not recorded"
    return [when, change.author or None, change.summary, "Undone" if change.is_undone else None]


class HistoryDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, record: Record | None = None) -> None:
        super().__init__(parent)
        self._workspace, self._record = workspace, record
        self._changes: list[Change] = []
        self.setWindowTitle("History of this record" if record else "History of changes")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(940, 320 if record else 540)
        self.search = text_box("", "Find a player, a colleague or a word")
        self.search.textChanged.connect(self._fill)
        self.search.setVisible(record is None)
        self.table, self._note = Table(workspace, stretch=2), label("Loading…", "muted", wrap=True)
        self.table.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.picked.connect(self._offer)
        self.step_button = button("Undo this change", self._step, "primary")
        self.step_button.setEnabled(False)
        export, close = button("Export…", self.table.export), button("Close", self.reject)
        buttons = row(self._note, export, self.step_button, close, grow=self._note)
        self.setLayout(column(self.search, self.table, buttons, grow=self.table, margin=16))
        self._load()

    def _load(self) -> None:
        history, record = self._workspace.club.history, self._record
        self._workspace.jobs.run(
            "Loading",
            lambda progress: history.of_record(*record) if record else history.changes(),
            while_open(self, self._show),
        )

    def _show(self, changes: list[Change]) -> None:
        self._changes = changes
        self._fill()

    def _fill(self) -> None:
        wanted = fold(self.search.text())
        places = [
            place
            for place, change in enumerate(self._changes)
            if not wanted or wanted in fold(f"{change.author} {change.summary}")
        ]
        rows = [_row(self._changes[place]) for place in places]
        columns = ["When", "Who", "What", "Now"]
        self.table.show_frame(pd.DataFrame(rows, columns=columns, index=places, dtype=object))
        self.table.selectRow(0)

    def _offer(self) -> None:
        place = self.table.key
        change = None if place is None else self._changes[place]
        self.step_button.setEnabled(bool(change and change.can_undo))
        self.step_button.setText(f"{'Redo' if change and change.is_undone else 'Undo'} this change")
        self._note.setText(
            "Newest first. Undoing one change leaves the later ones as they are."
            if self._changes
            else "Nothing has been typed about this yet."
        )

    def _step(self) -> None:
        change = self._changes[self.table.key]
        take = steps.redo if change.is_undone else steps.undo
        take(self, self._workspace, change, while_open(self, lambda _: self._load()))


def history_button(dialog: QDialog, workspace: Workspace, record: Record) -> QPushButton:
    """For a form about one record. It closes, since an undo would leave its fields out of date."""

    def show() -> None:
        parent = dialog.parentWidget() or dialog
        dialog.reject()
        HistoryDialog(parent, workspace, record).open()

    return button("History…", show)
