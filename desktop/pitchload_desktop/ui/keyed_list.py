"""A list whose rows are made once. Styling a new row takes Qt several milliseconds."""

from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from pitchload_desktop.ui.parts import column, scroll_upright

_MOST_HIDDEN = 40


class KeyedList(QScrollArea):
    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._layout = column(None, spacing=spacing)
        self._rows: dict[Hashable, QWidget] = {}
        """Those shown last come last."""
        scroll_upright(self, self._layout)

    def show_rows(self, makers: Mapping[Hashable, Callable[[], QWidget]]) -> None:
        """A row's key must stand for all that it shows, and all that its actions hold."""
        self._layout.setEnabled(False)  # Or each row that comes or goes would lay them all out.
        for key in (hidden := [key for key in self._rows if key not in makers]):
            self._rows[key].hide()
        for key in hidden[:-_MOST_HIDDEN]:
            self._rows.pop(key).deleteLater()
        for place, (key, make) in enumerate(makers.items()):
            row = self._rows[key] = self._rows.pop(key) if key in self._rows else make()
            if self._layout.indexOf(row) != place:
                self._layout.removeWidget(row)
                self._layout.insertWidget(place, row)
            row.show()
        self._layout.setEnabled(True)
        self._layout.invalidate()
        self.event(QEvent(QEvent.Type.LayoutRequest))  # Now, or they would be painted twice.
        buttons = (found for key in makers for found in self._rows[key].findChildren(QPushButton))
        for pair in pairwise(buttons):  # Or Tab would go in the order that they were made.
            QWidget.setTabOrder(*pair)
