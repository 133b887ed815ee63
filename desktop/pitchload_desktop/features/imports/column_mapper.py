"""A file's first rows, under a choice of what each column holds."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableWidget, QTableWidgetItem

from pitchload_desktop.ui import theme
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.readers.reading import TablePreview

LEFT_OUT = "Left out"
_GROUPS = {
    "Who and when": {
        "player": "Player", "first_name": "First name", "last_name": "Surname", "date": "Date",
        "start": "Start time", "end": "End time", "title": "Session title",
        "session_type": "Session type", "split": "Drill or period", "team": "Team",
        "position": "Position", "born": "Born",
    },
    "Load": {"played": "Minutes played", **{key: metric.label for key, metric in METRICS.items()}},
    "Wellness": WELLNESS_ITEMS,
    "Injury": {
        "injury_date": "Injury date", "return_date": "Return date", "days_lost": "Days lost",
        "body_area": "Body area", "side": "Side", "mechanism": "Mechanism",
        "diagnosis": "Diagnosis", "tissue": "Tissue", "onset": "Sudden or gradual",
        "injury_or_illness": "Injury or illness",
    },
    "Fixture": {"opponent": "Opponent", "venue": "Venue", "competition": "Competition"},
    "Raw trace": {
        "elapsed": "Elapsed time", "stamp": "Timestamp", "speed": "Speed", "odometer": "Odometer",
        "latitude": "Latitude", "longitude": "Longitude", "x": "X", "y": "Y",
    },
}  # fmt: skip
_TITLES = {key: title for fields in _GROUPS.values() for key, title in fields.items()}


class ColumnMapper(QTableWidget):
    mapped = Signal(str, str)
    """A header, and the field that the user says it holds."""

    def __init__(self) -> None:
        super().__init__()
        self._headers: list[str] = []
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setHighlightSections(False)
        self.cellClicked.connect(self._offer)
        self.cellActivated.connect(self._offer)

    def show_preview(self, preview: TablePreview) -> None:
        """The columns that are read come first: some exports have over a thousand."""
        order = sorted(
            (i for i, header in enumerate(preview.headers) if header),
            key=lambda i: not preview.fields[i],
        )
        self._headers = [preview.headers[index] for index in order]
        self.clear()
        self.setColumnCount(len(order))
        self.setRowCount(len(preview.rows) + 1)
        self.setHorizontalHeaderLabels(self._headers)
        colours, measure = theme.current(), self.fontMetrics().horizontalAdvance
        for place, index in enumerate(order):
            field = preview.fields[index]
            title = _TITLES.get(field, field.replace("_", " ").capitalize()) or LEFT_OUT
            cells = [f"{title} ▾", *(row[index] for row in preview.rows)]
            for number, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                if number == 0:
                    item.setBackground(QColor(colours.wash if field else colours.background))
                    item.setForeground(QColor(colours.accent if field else colours.muted))
                self.setItem(number, place, item)
            self.setColumnWidth(
                place, min(measure(max([*cells, self._headers[place]], key=len)) + 22, 230)
            )

    def _offer(self, row: int, column: int) -> None:
        header, menu = self._headers[column], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(LEFT_OUT).setData("")
        for group, fields in _GROUPS.items():
            submenu = menu.addMenu(group)
            for key, title in fields.items():
                submenu.addAction(title).setData(key)
        menu.triggered.connect(lambda action: self.mapped.emit(header, action.data()))
        menu.popup(
            self.viewport().mapToGlobal(self.visualRect(self.model().index(0, column)).bottomLeft())
        )
