"""The week's plan as a grid of players by days, in which minutes are typed."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtGui import QBrush, QFontMetrics, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.drawing import CENTRE, LEFT, RIGHT, fill_of, ink_on
from pitchload_desktop.ui.parts import tip
from pitchload_desktop.ui.table import Index, set_widths, show_text
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.planning import LONGEST_SESSION_MINUTES, Plan, PlannedMinutes, Purpose
from pitchload_engine.domain.settings import number_between
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.reports.planner import DAYS, PlannedSession, PlannedWeek, Planner

_TOP = QModelIndex()
_ROLE = Qt.ItemDataRole
_NARROWEST_NAME, _NARROWEST_DAY, _PADDING, _TOTAL_WIDTHS = 130, 82, 16, (58, 76, 76)


class Week(Struct):
    planner: Planner
    plan: Plan
    players: list[PlannedWeek]

    @classmethod
    def work_out(cls, planner: Planner, plan: Plan) -> "Week":
        return cls(planner, plan, planner.weeks(plan, range(len(planner.players))))

    def only(self, choice: str | None) -> "Week":
        """Of the whole club's week."""
        planner = self.planner.only(choice)
        return Week(planner, planner.own_plan(self.plan), [self.players[n] for n in planner.places])

    def key(self, cell: Index) -> tuple[int, date]:
        return self.planner.players[cell.row()].id, self.planner.days[cell.column() - 1]

    def type_minutes(self, cell: Index, minutes: float | None) -> list[PlannedMinutes]:
        """Changes `plan`, and returns what is to be saved, if anything."""
        plan, key = self.plan, self.key(cell)
        is_out = self.players[cell.row()].sessions[cell.column() - 1].unavailable
        purpose = Purpose.REHAB if is_out and minutes else None
        if plan.minutes.get(key) == minutes and plan.purposes.get(key) is not Purpose.REHAB:
            purpose = purpose or plan.purposes.get(key)  # Retyping the same keeps a swap.
        before = plan.minutes.pop(key, None), plan.purposes.pop(key, None)
        if minutes is not None:
            plan.minutes[key] = minutes
        if purpose:
            plan.purposes[key] = purpose
        return [PlannedMinutes(*key, minutes, purpose)] * (before != (minutes, purpose))


def _cell_text(session: PlannedSession) -> str:
    minutes, advised = f"{session.minutes:.0f}\u2032", session.advised
    if session.unavailable:
        return f"{minutes} rehab" if session.minutes else session.unavailable
    if advised is None or advised.max_minutes is None:
        if session.estimate or session.is_typed:
            return minutes
        return "Bench" * (session.session_type == SessionType.MATCH)
    limit = f"max {advised.max_minutes:g}" if advised.max_minutes else "rest"
    return f"{minutes} {'▲' if session.is_over_limit else '·'} {limit}"


def _level(session: PlannedSession) -> int | None:
    """Its place on the theme's scale of risk."""
    if session.advised is None or session.advised.advice == "play":
        return None
    if not session.is_over_limit:
        return 1
    return 3 if session.advised.advice == "rest" else 2


class PlanModel(QAbstractTableModel):
    typed = Signal(object)
    """A list of PlannedMinutes."""
    told = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.week: Week | None = None
        self._titles: list[str] = []
        self.colours = theme.current()

    def put(self, week: Week) -> None:
        self.beginResetModel()
        self.week, self._titles, self.colours = week, self._titles_of(week), theme.current()
        self.endResetModel()

    def session_at(self, index: Index) -> PlannedSession | None:
        return (
            self.week.players[index.row()].sessions[index.column() - 1]
            if self.week and 1 <= index.column() <= DAYS
            else None
        )

    def first_to_decide(self) -> QModelIndex:
        """The earliest session that is planned above its limit; invalid with none."""
        cells = (
            self.index(row, column)
            for column in range(1, DAYS + 1)
            for row in range(self.rowCount())
        )
        over = (cell for cell in cells if (found := self.session_at(cell)) and found.is_over_limit)
        return next(over, QModelIndex())

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.week.players) if self.week else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return DAYS + 4

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if self.week is None or orientation != Qt.Orientation.Horizontal:
            return None
        if role == _ROLE.TextAlignmentRole:
            return LEFT if section == 0 else RIGHT if section > DAYS else CENTRE
        return self._titles[section] if role == 0 else None

    @staticmethod
    def _titles_of(week: Week) -> list[str]:
        planner = week.planner
        days = [
            f"{day:%a} {day.day} {day:%b}\n{planner.session_type(week.plan, day).capitalize()} ▾"
            for day in planner.days[:DAYS]
        ]
        last = day_text(planner.days[DAYS - 1], year=False)
        return [
            "Player",
            *days,
            f"Risk to\n{last}",
            f"Load ({planner.metric.unit})\nto {last}",
            f"ACWR\non {last}",
        ]

    def _tip(self, week: Week, index: Index) -> str:
        name, session = week.planner.players[index.row()].name, self.session_at(index)
        return tip(
            f"{name}\n{wording.risk(session.estimate)}" if session and session.estimate else name
        )

    def text(self, index: Index) -> str:
        assert self.week
        row, column = index.row(), index.column()
        week = self.week.players[row]
        if column <= DAYS:
            name = self.week.planner.players[row].name
            return _cell_text(week.sessions[column - 1]) if column else name
        return (
            wording.percent(week.risk) if week.risk else "",
            wording.number(week.load),
            wording.number(week.acwr, 2),
        )[column - DAYS - 1]

    def data(self, index: Index, role: int = 0) -> Any:
        if self.week is None or role not in (0, 3):  # Text, and the tooltip.
            return None
        return self._tip(self.week, index) if role else self.text(index)

    def flags(self, index: Index) -> Qt.ItemFlag:
        session, flags = self.session_at(index), super().flags(index)
        is_editable = session and session.unavailable in (None, "Out")
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        return self.fill([index], value)

    def _takes_part(self, index: Index) -> bool:
        session = self.session_at(index)
        return bool(session and session.advised)

    def _to_fill(self, week: Week, cells: Sequence[Index]) -> list[Index]:
        """Among several cells, days off, absences and logged decisions are left as they are."""
        cells = [cell for cell in cells if self.flags(cell) & Qt.ItemFlag.ItemIsEditable]
        if len(cells) == 1:
            return cells
        wanted = list(filter(self._takes_part, cells)) or cells
        return [cell for cell in wanted if week.key(cell) not in week.plan.decided]

    def fill(self, cells: Sequence[Index], value: str) -> bool:
        """One value for all of them, as one change. Among several, no one goes above their cap."""
        week = self.week
        if week is None:
            return False
        try:
            minutes = number_between(0, LONGEST_SESSION_MINUTES)(value) if value.strip() else None
        except ValueError as error:
            self.told.emit(f"'{value}' was not taken: give {error}.")
            return False
        filled, changes = self._to_fill(week, cells), []
        for cell in filled:
            cap = week.planner.statuses[cell.row()][cell.column() - 1].minutes_cap
            is_capped = len(cells) > 1 and minutes is not None and cap is not None and cap < minutes
            changes += week.type_minutes(cell, cap if is_capped else minutes)
        if changes:
            self.typed.emit(changes)
        rows = list({cell.row() for cell in filled})
        for row, planned in zip(rows, week.planner.weeks(week.plan, rows), strict=True):
            week.players[row] = planned
        self.dataChanged.emit(
            self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
        )
        if len(cells) > 1:
            self.told.emit(
                f"Set {count(len(filled), 'session')}. "
                "Caps, logged decisions, absences and days off are kept."
            )
        return True


class _AsTyped(QStyledItemDelegate):
    """One cell commits at each keystroke, so the risk follows the typing. Several, at Enter."""

    def __init__(self, grid: "PlanGrid") -> None:
        super().__init__(grid)
        self._grid, self._cells = grid, list[QModelIndex]()

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """Qt's own would call the model seven times for each cell."""
        plan = self._grid.plan
        session, colours = plan.session_at(index), plan.colours
        show_text(
            option, plan.text(index), CENTRE if session else RIGHT if index.column() else LEFT
        )
        if session is None:
            return
        level = _level(session)
        fill = colours.shade if session.unavailable else colours.risk[level] if level else None
        ink = (
            ink_on(fill) if level and fill else colours.text if session.is_typed else colours.muted
        )
        option.font = theme.font(12, bold=session.is_typed or session.is_over_limit)
        palette = option.palette
        palette.setColor(QPalette.ColorRole.Text, fill_of(ink))
        option.palette = palette
        if fill:
            option.backgroundBrush = QBrush(fill_of(fill))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        session, chosen = self._grid.plan.session_at(index), self._grid.selectedIndexes()
        self._cells = chosen if len(chosen) > 1 and index in chosen else []
        editor = QLineEdit(f"{session.minutes:g}" if session and session.is_typed else "", parent)
        editor.setPlaceholderText("Rehab" if session and session.unavailable else "Usual")
        if not self._cells:
            editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The model's answer must not overwrite what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # An editor that was only opened must not spread its cell's value over the others.
        if isinstance(editor, QLineEdit) and (editor.isModified() or not self._cells):
            self._grid.plan.fill(self._cells or [index], editor.text())


class PlanGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.plan = PlanModel(self)
        self.setModel(self.plan)
        self.setItemDelegate(_AsTyped(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setFixedHeight(40)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._days, self._longest = [_NARROWEST_DAY] * DAYS, 0
        self.plan.modelReset.connect(self._measure)
        self.plan.dataChanged.connect(self._measure)

    def _measure(self) -> None:
        week = self.plan.week
        if week is None:
            return
        in_bold, days = QFontMetrics(theme.font(12, bold=True)).horizontalAdvance, []
        for offset in range(DAYS):
            texts = {_cell_text(player.sessions[offset]) for player in week.players}
            days.append(max([_NARROWEST_DAY, *(in_bold(text) + _PADDING for text in texts)]))
        measure = self.fontMetrics().horizontalAdvance
        longest = max((measure(player.name) for player in week.planner.players), default=0)
        self._days, self._longest = days, longest
        self._fit()

    def _fit(self) -> None:
        """The days get what their cells need, the names what they can, and the days the rest."""
        days, longest = self._days, self._longest
        spare = self.viewport().width() - sum(days) - sum(_TOTAL_WIDTHS)
        names = max(min(longest + _PADDING, spare), _NARROWEST_NAME)
        extra = max(spare - names, 0) // DAYS
        widths = [names, *(day + extra for day in days), *_TOTAL_WIDTHS]
        set_widths(self, dict(enumerate(widths)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def type_for_everyone(self, column: int) -> None:
        cells = (self.plan.index(row, column) for row in range(self.plan.rowCount()))
        editable = (cell for cell in cells if self.plan.flags(cell) & Qt.ItemFlag.ItemIsEditable)
        if first := next(editable, None):
            self.selectColumn(column)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.edit(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.plan.fill(self.selectedIndexes(), "")
        else:
            super().keyPressEvent(event)
