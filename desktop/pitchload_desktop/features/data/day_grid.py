"""Typing a day's minutes, RPE and wellness for the whole squad."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pitchload_desktop.ui.form import Form, number_text
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.settings import number_between
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.limits import HIGHEST
from pitchload_engine.edits.sessions import DayRow

_COLUMNS = {"played_minutes": "Minutes", "rpe": "RPE", **WELLNESS_ITEMS}


class _Grid(QTableWidget):
    """Enter moves down, as in a spreadsheet, and never saves the dialog."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.setCurrentCell(
                min(self.currentRow() + 1, self.rowCount() - 1), self.currentColumn()
            )
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for item in self.selectedItems():
                item.setText("")
        else:
            super().keyPressEvent(event)


class DayGridDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, day: date) -> None:
        super().__init__(parent, workspace, f"RPE and wellness, {day:%A} {day_text(day)}")
        sessions, answers = (
            table[table["day"] == day.toordinal()]
            for table in (workspace.records.sessions, workspace.records.wellness)
        )
        self._day, sessions_of, answers_of = day, defaultdict(list), defaultdict[int, Any](dict)
        for session in sessions[sessions["happened"]].to_dict("records"):
            sessions_of[session["player_id"]].append(session)
        for answer in answers.to_dict("records"):
            answers_of[answer["player_id"]][answer["item"]] = answer["value"]
        self._rows_shown: list[tuple[int, tuple[int, ...], list[str]]] = []
        names = []
        for player in (listed.player for listed in workspace.briefing.players):
            for number, session in enumerate(sessions_of[player.id] or [{}]):
                values = session if number else session | answers_of[player.id]
                texts = [number_text(values.get(name)) for name in _COLUMNS]
                self._rows_shown.append((player.id, session.get("records", ()), texts))
                names.append(player.name + (f" (session {number + 1})" if number else ""))
        self.grid = _Grid(len(names), len(_COLUMNS))
        self.grid.setHorizontalHeaderLabels(list(_COLUMNS.values()))
        self.grid.setVerticalHeaderLabels(names)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().setDefaultSectionSize(24)
        self.grid.verticalHeader().setMaximumWidth(230)
        self.grid.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for row, (_, _, texts) in enumerate(self._rows_shown):
            for column, text in enumerate(texts):
                self.grid.setItem(row, column, item := QTableWidgetItem(text))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.grid.setCurrentCell(0, 1)
        self.grid.setMinimumHeight(480)
        self.setMinimumWidth(1060)
        self.add(
            "minutes",
            "",
            self.grid,
            "Type, then Enter for the next player or Tab for the next column. "
            "Minutes for a player with no session add one.",
        )

    def _typed(self, row: int, column: int, text: str) -> float | None:
        name, title = list(_COLUMNS.items())[column]
        try:
            return number_between(0, HIGHEST[name])(text) if text else None
        except ValueError as error:
            self.grid.setCurrentCell(row, column)
            who = self.workspace.records.players[self._rows_shown[row][0]].name
            raise FieldError("minutes", f"{title} for {who}: give {error}.") from None

    def edit(self) -> Callable[[Club], Any]:
        self.save_button.setFocus()  # Commits a cell that is still being typed.
        rows, day = [], self._day
        for row, (player_id, readings, before) in enumerate(self._rows_shown):
            texts = [
                self.grid.model().index(row, column).data().strip()
                for column in range(len(_COLUMNS))
            ]
            changed = {
                name: self._typed(row, column, texts[column])
                for column, name in enumerate(_COLUMNS)
                if texts[column] != before[column]
            }
            if changed:
                rows.append(DayRow(player_id, readings, changed))
        return lambda club: club.edits.type_day(day, rows)
