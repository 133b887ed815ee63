"""A table that sorts, copies and exports. Columns with nothing in them are hidden."""

from collections.abc import Callable, Mapping
from datetime import date
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFileDialog,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.parts import tell, tip
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.text import day_text, fold
from pitchload_engine.reports.exports import to_csv, write_table

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_ROWS_IN_VIEW = 20
_SAMPLED_ROWS, _PADDING, _WIDEST, _NARROWEST_STRETCHED = 30, 22, 240, 150


def _decimals(values: Any) -> int:
    """One number of decimals for a whole column, so that its figures line up."""
    sample = values[:: len(values) // 500 + 1]
    if sample.dtype.kind != "f" or not np.nansum(sample % 1):
        return 0
    largest = np.nanmax(np.abs(sample))
    return 0 if largest >= 200 else 1 if largest >= 20 else 2


def shown(cell: Any, decimals: int = 0) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, float):
        return f"{cell:,.{decimals}f}"
    return day_text(cell) if isinstance(cell, date) else str(cell)


def _sort_key(cell: Any) -> Any:
    """Figures that are already worded, such as "≥ 1,200", still sort by size."""
    if not isinstance(cell, str):
        return 0, cell.toordinal() if isinstance(cell, date) else cell, ""
    try:
        return 0, float(cell.replace(",", "").strip("≥≈%× ")), ""
    except ValueError:
        return 1, 0, fold(cell)


def set_widths(view: QTableView, widths: Mapping[int, int | None]) -> None:
    """By column. None hides one. Left to Qt, a timer would follow and paint every cell again."""
    with QSignalBlocker(view.horizontalHeader()):
        for place, width in widths.items():
            view.setColumnHidden(place, width is None)
            if width is not None:
                view.setColumnWidth(place, width)
    view.doItemsLayout()


def show_text(option: QStyleOptionViewItem, text: str, alignment: Qt.AlignmentFlag) -> None:
    option.features |= QStyleOptionViewItem.ViewItemFeature.HasDisplay
    option.text, option.displayAlignment = text.replace("\n", " "), alignment


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.heading: Callable[[str], str] = str
        self.put(pd.DataFrame())

    def put(self, frame: pd.DataFrame) -> None:
        self.beginResetModel()
        self.frame, self.order = frame, np.arange(len(frame))
        self._columns = [frame.iloc[:, i].to_numpy() for i in range(frame.shape[1])]
        self.decimals = [_decimals(values) for values in self._columns]
        self._is_figure = [
            values.dtype.kind in "fi"
            or any(isinstance(c, str) and _sort_key(c)[0] == 0 for c in values[:20])
            for values in self._columns
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._columns)

    def text(self, index: Index) -> str:
        column = index.column()
        return shown(self._columns[column][self.order[index.row()]], self.decimals[column])

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return _RIGHT if self._is_figure[column] else _LEFT

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (0, 3):  # Display and tooltip: plain numbers compare faster.
            return None
        text = self.text(index)
        return text if role == 0 else tip(text) if len(text) > 20 else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (0, 7) or orientation != Qt.Orientation.Horizontal:
            return None
        if role == 7:
            return self.alignment(section)
        return self.heading(str(self.frame.columns[section]))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self._columns):
            return
        ranks = self._columns[column]
        if ranks.dtype.kind not in "fi":
            codes, distinct = pd.factorize(ranks)
            places = np.argsort(sorted(range(len(distinct)), key=lambda i: _sort_key(distinct[i])))
            ranks = np.append(places, np.nan)[codes]
        self.beginResetModel()
        self.order = np.argsort(
            ranks if order == Qt.SortOrder.AscendingOrder else -ranks, kind="stable"
        )
        self.endResetModel()


class _Cells(QStyledItemDelegate):
    """Qt's own would call the model seven times for each cell."""

    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        show_text(option, self._model.text(index), self._model.alignment(index.column()))


class Table(QTableView):
    picked = Signal()

    def __init__(self, workspace: Workspace, *, stretch: int | None = None) -> None:
        """`stretch` is the column that takes up the spare width."""
        super().__init__()
        self._workspace, self._stretch, self._model = workspace, stretch, _Model(self)
        self.widths: dict[int, int] = {}
        """What each column that has anything in it asks for."""
        self.setModel(self._model)
        self.setItemDelegate(_Cells(self._model))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.selectionModel().selectionChanged.connect(self.picked)
        # Sorting resets the model, which drops the selection without a signal.
        self.horizontalHeader().sortIndicatorChanged.connect(self.picked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, keys, slot in (
            ("Copy", QKeySequence(QKeySequence.StandardKey.Copy), self.copy),
            ("Export…", QKeySequence(), self.export),
        ):
            action = QAction(text, self)
            action.setShortcut(keys)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(slot)
            self.addAction(action)

    def show_frame(self, frame: pd.DataFrame, heading: Callable[[str], str] = str) -> None:
        self._model.heading, self.widths = heading, {}
        self._model.put(frame)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        measure = self.fontMetrics().horizontalAdvance
        # Qt's own sizing asks the model about thousands of cells.
        rows = range(len(frame))
        sampled = {*rows[:_ROWS_IN_VIEW], *rows[:: max(len(rows) // _SAMPLED_ROWS, 1)]}
        sample = frame.iloc[sorted(sampled)].to_numpy(dtype=object)
        for index, name in enumerate(frame.columns):
            cells = {shown(cell, self._model.decimals[index]) for cell in sample[:, index]}
            if cells != {""} or not frame.iloc[:, index].isna().all():
                width = max(map(measure, {heading(str(name)), *cells})) + _PADDING
                self.widths[index] = self.width_for(index, min(width, _WIDEST))
        set_widths(self, {**dict.fromkeys(range(frame.shape[1])), **self.widths, **self.fitted()})
        self.picked.emit()

    def width_for(self, place: int, measured: int) -> int:
        return measured

    def fitted(self) -> Mapping[int, int | None]:
        """The widths that depend on the table's own. Qt's stretching would crush the column."""
        if self._stretch not in self.widths:
            return {}
        wanted = self.widths[self._stretch]
        spare = self.viewport().width() - sum(self.widths.values())
        return {self._stretch: max(wanted + spare, min(wanted, _NARROWEST_STRETCHED))}

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if fitted := self.fitted():
            set_widths(self, fitted)

    def fit_rows(self, most: int) -> None:
        """Makes it as tall as its rows, so that it scrolls only beyond `most` of them."""
        rows = min(self._model.rowCount(), most) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 4)

    def show_rows(self, headers: list[str], rows: list[list[Any]]) -> None:
        self.show_frame(pd.DataFrame(rows, columns=headers, dtype=object))

    @property
    def frame(self) -> pd.DataFrame:
        return self._model.frame

    @property
    def position(self) -> int | None:
        """The selected row's place in the frame, however the view is sorted."""
        ranges = self.selectionModel().selection()
        return int(self._model.order[ranges.first().top()]) if ranges.count() else None

    @property
    def key(self) -> Any:
        """The selected row's index in the frame."""
        return None if self.position is None else self.frame.index.tolist()[self.position]

    @property
    def keys(self) -> list[Any]:
        """Those of every selected row."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return list(self.frame.index[self._model.order[rows]].tolist())

    def copy(self) -> None:
        ranges = self.selectionModel().selection()
        rows = sorted(
            row
            for i in range(ranges.count())
            for row in range(ranges.at(i).top(), ranges.at(i).bottom() + 1)
        )
        if self._model.columnCount():
            frame = self._as_sorted()
            QGuiApplication.clipboard().setText(to_csv(frame.iloc[rows] if rows else frame, "\t"))

    def _as_sorted(self) -> pd.DataFrame:
        """Each column gets a name of its own: a source file's headers may repeat."""
        names: list[str] = []
        for name in map(str, self.frame.columns):
            others = (f"{name} ({number})" for number in count(2))
            names.append(next(free for free in chain([name], others) if free not in names))
        return self.frame.iloc[self._model.order].set_axis(names, axis="columns")

    def export(self) -> None:
        if not self._model.columnCount():
            tell(self, "There is nothing in this table to export yet.")
            return
        frame = self._as_sorted()
        name, kind = QFileDialog.getSaveFileName(
            self, "Export", "Pitchload.xlsx", "Excel (*.xlsx);;CSV (*.csv)"
        )
        if name:
            path = Path(
                name if Path(name).suffix else name + (".csv" if "csv" in kind else ".xlsx")
            )
            self._workspace.jobs.run(
                "Exporting",
                lambda progress: write_table(frame, path),
                lambda _: self._workspace.told.emit(f"Saved {path}"),
                lane=Lane.VIEWS,
            )
