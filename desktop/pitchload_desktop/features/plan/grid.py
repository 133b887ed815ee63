"""The week's plan as a grid of players by days, in which minutes are typed."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor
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
from pitchload_desktop.ui.drawing import CENTRE, LEFT, RIGHT, ink_on
from pitchload_desktop.ui.table import Index
from pitchload_engine.domain.planning import LONGEST_SESSION_MINUTES, Plan, PlannedMinutes, Purpose
from pitchload_engine.domain.settings import number_between
from pitchload_engine.reports.planner import DAYS, PlannedSession, PlannedWeek, Planner

_TOP = QModelIndex()
_ROLE = Qt.ItemDataRole


@dataclass
class Week:
    planner: Planner
    plan: Plan
    players: list[PlannedWeek]

    @classmethod
    def work_out(cls, planner: Planner, plan: Plan) -> "Week":
        return cls(
            planner, plan, [planner.week(plan, index) for index in range(len(planner.players))]
        )


def _cell_text(session: PlannedSession) -> str:
    minutes, advised = f"{session.minutes:.0f}\u2032", session.advised
    if session.unavailable:
        return f"{minutes} rehab" if session.minutes else session.unavailable
    if advised is None or advised.max_minutes is None:
        if session.estimate is None:
            return minutes * session.is_typed
        return f"{minutes} {wording.percent(session.estimate.probability)}"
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
    """A PlannedMinutes."""
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.week: Week | None = None

    def put(self, week: Week) -> None:
        self.beginResetModel()
        self.week = week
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
        planner = self.week.planner
        days = [
            f"{day:%a} {day.day} {day:%b}\n"
            f"{planner.session_type(self.week.plan, day).capitalize()} ▾"
            for day in planner.days[:DAYS]
        ]
        titles = [
            "Player",
            *days,
            "7-day\nrisk",
            f"Projected\nload ({planner.metric.unit})",
            "ACWR\nat the end",
        ]
        return titles[section] if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if self.week is None or role not in (0, 6, 7, 8, 9):  # Text, font, alignment, colours.
            return None
        column, session, week = (
            index.column(),
            self.session_at(index),
            self.week.players[index.row()],
        )
        if role == _ROLE.TextAlignmentRole:
            return CENTRE if session else RIGHT if column else LEFT
        if session is None:
            totals = (
                wording.percent(week.risk) if week.risk else "",
                wording.number(week.load),
                wording.number(week.acwr, 2),
            )
            return (
                None
                if role
                else totals[column - DAYS - 1]
                if column
                else self.week.planner.players[index.row()].name
            )
        colours, level = theme.current(), _level(session)
        fill = colours.shade if session.unavailable else colours.risk[level] if level else None
        if role == _ROLE.DisplayRole:
            return _cell_text(session)
        if role == _ROLE.FontRole:
            return theme.font(12, bold=session.is_typed or session.is_over_limit)
        if role == _ROLE.BackgroundRole:
            return QColor(fill) if fill else None
        return QColor(
            ink_on(fill) if level and fill else colours.text if session.is_typed else colours.muted
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        session, flags = self.session_at(index), super().flags(index)
        is_editable = session and session.unavailable in (None, "Out")
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        if self.week is None:
            return False
        try:
            minutes = number_between(0, LONGEST_SESSION_MINUTES)(value) if value.strip() else None
        except ValueError as error:
            self.refused.emit(f"'{value}' was not taken: give {error}.")
            return False
        planner, plan, row = self.week.planner, self.week.plan, index.row()
        key = planner.players[row].id, planner.days[index.column() - 1]
        session = self.session_at(index)
        purpose = Purpose.REHAB if session and session.unavailable and minutes else None
        if plan.minutes.get(key) == minutes and plan.purposes.get(key) is not Purpose.REHAB:
            purpose = purpose or plan.purposes.get(key)  # Retyping the same keeps a swap.
        if (plan.minutes.pop(key, None), plan.purposes.pop(key, None)) != (minutes, purpose):
            self.typed.emit(PlannedMinutes(*key, minutes, purpose))
        if minutes is not None:
            plan.minutes[key] = minutes
        if purpose:
            plan.purposes[key] = purpose
        self.week.players[row] = planner.week(plan, row)
        self.dataChanged.emit(self.index(row, 0), self.index(row, self.columnCount() - 1))
        return True


class _AsTyped(QStyledItemDelegate):
    """Commits at each keystroke, so the risk follows the typing."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        session = model.session_at(index) if isinstance(model, PlanModel) else None
        editor = QLineEdit(f"{session.minutes:g}" if session and session.is_typed else "", parent)
        editor.setPlaceholderText("Rehab" if session and session.unavailable else "Usual")
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The model's answer must not overwrite what is being typed."""


class PlanGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.plan = PlanModel(self)
        self.setModel(self.plan)
        self.setItemDelegate(_AsTyped(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setFixedHeight(40)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 200), (DAYS + 1, 58), (DAYS + 2, 76), (DAYS + 3, 76)):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(section, width)
