"""Typing, and correcting, a day's results of one test for the whole squad."""

import re
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Edit, Form
from pitchload_desktop.ui.parts import choice
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.screening import LARGEST_RESULT, Better, Limb, Measure, Results, figure
from pitchload_engine.domain.settings import number_between
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.results import refusal

_GROUPED = re.compile(r"[1-9][ ,]\d{3}")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Grid(QTableWidget):
    """Enter goes to the other side and then to the next player, the order in which one tests."""

    def _typable(self, row: int, column: int) -> QTableWidgetItem | None:
        item = self.item(row, column)
        return item if item and item.flags() & Qt.ItemFlag.ItemIsEditable else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column = self.currentRow(), self.currentColumn()
        if event.key() in _ENTER:
            if self._typable(row, column + 1):
                self.setCurrentCell(row, column + 1)
            elif row + 1 < self.rowCount():
                self.setCurrentCell(row + 1, 0)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for item in self.selectedItems():
                item.setText("")
        elif event.matches(QKeySequence.StandardKey.Paste):
            for down, line in enumerate(QGuiApplication.clipboard().text().splitlines()):
                for across, text in enumerate(line.split("\t")):
                    if cell := self._typable(row + down, column + across):
                        cell.setText(text.strip())
        else:
            super().keyPressEvent(event)


class ResultsDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        results: Results,
        measure: Measure,
        day: date,
        player_id: int | None = None,
    ) -> None:
        super().__init__(parent, workspace, "Test results")
        self._results, self._measures = results, list(results.definitions)
        self._players: list[int] = []
        self._sides: list[Limb] = []
        self._stored: dict[tuple[int, Limb], str] = {}
        labels = dict(enumerate(listed.label for listed in self._measures))
        self.test, self.day = choice(labels, self._measures.index(measure)), DayBox(day)
        self.day.end_at(workspace.records.today)
        self.grid = _Grid()
        self.grid.setAccessibleName("Results")
        self.grid.verticalHeader().setDefaultSectionSize(24)
        self.grid.verticalHeader().setMaximumWidth(230)
        self.grid.setMinimumHeight(420)
        self.setMinimumWidth(720)
        self.add("measure", "Test", self.test)
        self.add("day", "Day", self.day)
        self.add(
            "values",
            "",
            self.grid,
            "Type, then Enter. For several trials type 312 330 325, and the best counts. Leave a "
            "failed test empty. You can paste from a spreadsheet. Ctrl+S saves.",
        )
        QShortcut(QKeySequence.StandardKey.Save, self, self.save)
        self.test.activated.connect(self._fill)
        self.day.dateChanged.connect(self._fill)
        self._fill()
        self.grid.setCurrentCell(
            self._players.index(player_id) if player_id in self._players else 0, 0
        )
        self.grid.setFocus()

    @property
    def _measure(self) -> Measure:
        return self._measures[self.test.currentIndex()]

    def _changed(self) -> dict[tuple[int, Limb], str]:
        texts = {
            (player_id, side): self.grid.model().index(row, column).data().strip()
            for row, player_id in enumerate(self._players)
            for column, side in enumerate(self._sides)
        }
        return {cell: text for cell, text in texts.items() if text != self._stored[cell]}

    def _fill(self) -> None:
        """What has been typed stays, since it is the day or the test that was wrong."""
        typed = {cell: text for cell, text in self._changed().items() if text}
        results, measure, day = self._results, self._measure, self.day.day()
        on_day = {player: results.days(measure, player).get(day, {}) for player in results.names}
        used = {
            side for days in results.values[measure].values() for d in days.values() for side in d
        }
        used |= {Limb.LEFT, Limb.RIGHT} if results.definitions[measure].has_sides else {Limb.BOTH}
        used |= {side for _, side in typed}
        self._sides = [side for side in Limb if side in used]
        members = self.workspace.records.teams.members(
            self.workspace.team, self.workspace.briefing.day
        )
        self._players = [
            player.id
            for player in self.workspace.records.players.values()
            if player.id in on_day
            and player.id in members
            and (on_day[player.id] or (player.left or "9") >= day.isoformat())
        ]
        self._stored = {
            (player, side): f"{on_day[player][side]:g}" if side in on_day[player] else ""
            for player in self._players
            for side in self._sides
        }
        grid, unit = self.grid, f" ({measure.unit})" * bool(measure.unit)
        grid.setRowCount(len(self._players))
        grid.setColumnCount(len(self._sides) + 1)
        headings = [(side.capitalize() or "Result") + unit for side in self._sides]
        grid.setHorizontalHeaderLabels([*headings, "Last time"])
        grid.setVerticalHeaderLabels([results.names[player] for player in self._players])
        grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for row, player in enumerate(self._players):
            texts = [typed.get((player, side), self._stored[player, side]) for side in self._sides]
            for column, text in enumerate([*texts, self._last_time(player, day)]):
                grid.setItem(row, column, item := QTableWidgetItem(text))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _last_time(self, player_id: int, day: date) -> str:
        days = self._results.days(self._measure, player_id)
        last = max((earlier for earlier in days if earlier < day), default=None)
        if last is None:
            return ""
        figures = (figure(days[last][side]) if side in days[last] else "-" for side in self._sides)
        return f"{' / '.join(figures)} on {day_text(last, year=last.year != day.year)}"

    def _value(self, player_id: int, side: Limb, text: str) -> float | None:
        measure, read = self._measure, number_between(-LARGEST_RESULT, LARGEST_RESULT)
        is_lower = self._results.definitions[measure].better is Better.LOWER
        try:
            trials = [read(trial) for trial in text.replace("/", " ").replace(", ", " ").split()]
            why = next(filter(None, (refusal(measure, trial) for trial in trials)), "")
        except ValueError:
            why = "give a number"
        if _GROUPED.fullmatch(text) and measure.unit != "s":
            why = (
                f"write {text} without a space or comma if it is in thousands, or else with a point"
            )
        if why:
            self.grid.setCurrentCell(self._players.index(player_id), self._sides.index(side))
            self.grid.setFocus()
            raise FieldError("values", f"For {self._results.names[player_id]}, {why}.")
        return (min if is_lower else max)(trials, default=None)

    def edit(self) -> Edit:
        self.save_button.setFocus()  # Commits a cell that is still being typed.
        measure, day = self._measure, self.day.day()
        values = {cell: self._value(*cell, text) for cell, text in self._changed().items()}
        return lambda club: club.edits.type_results(day, measure, values)
