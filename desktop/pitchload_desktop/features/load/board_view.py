"""A board on screen. The names stay in view, and it sorts and copies."""

import math
from typing import Any

import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from pitchload_desktop.features.load import widths
from pitchload_desktop.features.load.board import Board, paint_cells, paint_headings, paint_name
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.parts import tip
from pitchload_desktop.ui.table import Index, set_widths
from pitchload_engine.domain.structs import replace
from pitchload_engine.reports.exports import to_csv

_TOP = QModelIndex()
_TEXT, _HEADING_TEXT, _ROW, _HEADER = 12, 11, 21, 48
_NAMES = 150, 300
_WIDEST = 170


class _Model(QAbstractTableModel):
    board = Board()
    colours = theme.LIGHT

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.board.lines)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.board.columns)

    def data(self, index: Index, role: int = 0) -> Any:
        cell = self.board.lines[index.row()].cells[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and cell.tip:
            return tip(cell.tip)
        return cell.text if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (0, 3):  # Text, and the tooltip.
            return None
        if orientation == Qt.Orientation.Vertical:
            words = self.board.lines[section].name
        else:
            words = self.board.columns[section].tip or self.board.columns[section].title
        return tip(words) if role else words


class _Names(QHeaderView):
    def __init__(self, model: _Model) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.setMinimumSectionSize(_ROW)
        self.setDefaultSectionSize(_ROW)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        paint_name(painter, QRectF(rect), self._model.board.lines[section], theme.current(), _TEXT)


class _Headings(QHeaderView):
    def __init__(self, model: _Model) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setFixedHeight(_HEADER)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns = self._model.board.columns
        boxes = [
            QRectF(self.sectionViewportPosition(place), 0, self.sectionSize(place), _HEADER - 2)
            for place in range(len(columns))
        ]
        with QPainter(self.viewport()) as painter:
            paint_headings(painter, boxes, columns, theme.current(), _HEADING_TEXT)


class BoardView(QTableView):
    player_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model, self._given = _Model(self), Board()
        self._needs: list[float] = []
        self._order: tuple[tuple[str, str], bool] | None = None
        """The band and title of the column that is sorted by, and whether from the highest."""
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Headings(self._model))
        self.setVerticalHeader(_Names(self._model))
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(True)
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.activated.connect(lambda index: self._choose(index.row()))
        self.verticalHeader().sectionDoubleClicked.connect(self._choose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy", self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)

    @property
    def board(self) -> Board:
        """As it is sorted."""
        return self._model.board

    def show_board(self, board: Board) -> None:
        self._given, position = board, self.verticalScrollBar().value()
        headings = [(column.band, column.title) for column in board.columns]
        if self._order and self._order[0] in headings:
            place, descending = headings.index(self._order[0]), self._order[1]
            columns = list(board.columns)
            arrow = "↓" if descending else "↑"
            columns[place] = replace(columns[place], below=f"{arrow} {columns[place].below}")
            board = Board(tuple(columns), board.sorted_by(place, descending=descending).lines)
        self._needs = [math.ceil(need) for need in widths.needed(board, _TEXT, _HEADING_TEXT)]
        self._model.beginResetModel()
        self._model.board, self._model.colours = board, theme.current()
        self._model.endResetModel()
        longest = math.ceil(widths.name_width(board, _TEXT))
        self.verticalHeader().setFixedWidth(min(max(longest, _NAMES[0]), _NAMES[1]))
        self.updateGeometries()
        self._share_width()
        self.verticalScrollBar().setValue(position)

    def sort_by(self, place: int) -> None:
        """From the highest, then from the lowest, then by name again."""
        heading = self._given.columns[place].band, self._given.columns[place].title
        following = {(heading, True): (heading, False), (heading, False): None}
        self._order = following.get(self._order or (("", ""), True), (heading, True))
        self.show_board(self._given)

    def _share_width(self) -> None:
        shares = widths.shared(self.board, self._needs, self.viewport().width(), _WIDEST)
        set_widths(self, dict(enumerate(map(int, shares))))

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass: a delegate would be called for each of several hundred cells."""
        board, colours = self.board, self._model.colours
        first = self.rowAt(event.rect().top())
        if first < 0 or not board.columns:
            return
        rows = range(first, min(first + event.rect().height() // _ROW + 2, len(board.lines)))
        top, places = self.rowViewportPosition(first), range(len(board.columns))
        boxes = [
            QRectF(self.columnViewportPosition(place), top, self.columnWidth(place), _ROW)
            for place in places
        ]
        with QPainter(self.viewport()) as painter:
            for row in filter(self.selectionModel().isRowSelected, rows):
                line = boxes[0].united(boxes[-1]).translated(0, (row - first) * _ROW)
                painter.fillRect(line, QColor(colours.wash))
            paint_cells(painter, boxes, board.lines[rows.start : rows.stop], colours, _TEXT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _choose(self, row: int) -> None:
        if (player_id := self.board.lines[row].player_id) is not None:
            self.player_chosen.emit(player_id)

    def copy(self) -> None:
        chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
        lines = [self.board.lines[row] for row in chosen] or self.board.lines
        titles = [f"{column.band} {column.title}".strip() for column in self.board.columns]
        table = pd.DataFrame([[line.name, *(cell.text for cell in line.cells)] for line in lines])
        if lines:
            table = pd.concat([pd.DataFrame([["Player", *titles]]), table])
            QGuiApplication.clipboard().setText(to_csv(table, "\t").partition("\n")[2])
