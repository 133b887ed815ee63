"""Every column of a file with some of its values, and a choice of what each is read as."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableWidget, QTableWidgetItem

from pitchload_desktop.ui import theme
from pitchload_engine.domain.columns import FIELD_GROUPS, ColumnPreview, TablePreview
from pitchload_engine.domain.questions import OWN_MEASURE

_HEADINGS = {"Column": 270, "Read as": 230, "Values": 0}


class ColumnMapper(QTableWidget):
    mapped = Signal(str, str)
    """A column's label, and the field that the user says it holds."""

    def __init__(self) -> None:
        super().__init__(0, len(_HEADINGS))
        self.columns: list[ColumnPreview] = []
        self.setAccessibleName("The file's columns")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        self.setHorizontalHeaderLabels(list(_HEADINGS))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        for index, width in enumerate(_HEADINGS.values()):
            self.setColumnWidth(index, width)
        self.cellClicked.connect(self._offer)
        self.cellActivated.connect(self._offer)

    def show_preview(self, preview: TablePreview, containing: str = "") -> None:
        """Only the columns whose labels contain the text."""
        wanted = containing.casefold()
        self.columns = [read for read in preview.read_first if wanted in read.label.casefold()]
        self.setRowCount(len(self.columns))
        colours = theme.current()
        for number, column in enumerate(self.columns):
            cells = column.label, f"{column.read_as} ▾", column.values
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                if not column.field:
                    item.setForeground(QColor(colours.muted))
                elif place == 1:
                    item.setForeground(QColor(colours.accent))
                self.setItem(number, place, item)

    def _offer(self, row: int) -> None:
        column, menu = self.columns[row], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if column.is_numeric:
            menu.addAction("Keep as the club's own measure").setData(OWN_MEASURE)
        menu.addAction("Do not read").setData("")
        menu.addSeparator()
        for group, fields in FIELD_GROUPS.items():
            submenu = menu.addMenu(group)
            for key, title in fields.items():
                submenu.addAction(title).setData(key)
        menu.triggered.connect(lambda action: self.mapped.emit(column.label, action.data()))
        corner = self.visualRect(self.model().index(row, 1)).bottomLeft()
        menu.popup(self.viewport().mapToGlobal(corner))
