"""A table that fits its width instead of scrolling sideways."""

from collections.abc import Callable, Sequence

import pandas as pd
from PySide6.QtGui import QResizeEvent

from pitchload_desktop.ui.table import Table, shown
from pitchload_desktop.ui.workspace import Workspace

_PADDING, _READABLE, _NARROWEST = 22, 240, 90


class FittedTable(Table):
    """Copies and exports have every column, including those that there is no room to show."""

    def __init__(
        self, workspace: Workspace, *, elastic: Sequence[str], optional: Sequence[str] = ()
    ) -> None:
        """`elastic` columns hold free text, and share the width that the others leave.

        `optional` ones are hidden, from the first, until the elastic ones can be read.
        """
        super().__init__(workspace)
        self._elastic, self._optional = elastic, optional
        self.extra_width: dict[str, int] = {}
        """By column: room for what its delegate paints beside the text."""
        self._wanted: dict[str, int] = {}
        """The full width of each column that has anything in it."""

    def show_frame(self, frame: pd.DataFrame, heading: Callable[[str], str] = str) -> None:
        """A heading may have two lines."""
        self._wanted = {}
        super().show_frame(frame, heading)
        wanted, measure = {}, self.fontMetrics().horizontalAdvance
        for place, name in enumerate(frame.columns):
            if self.isColumnHidden(place):
                continue
            lines = heading(name).split("\n")
            wanted[name] = self.columnWidth(place) + self.extra_width.get(name, 0)
            if name in self._elastic or len(lines) > 1:
                longest = sorted(map(shown, frame[name].unique()), key=len)[-3:]
                wanted[name] = max(map(measure, [*lines, *longest])) + _PADDING
        self._wanted = wanted
        self._fit()

    def _fit(self) -> None:
        room, widths = self.viewport().width(), dict(self._wanted)
        least = {n: min(w, _READABLE) if n in self._elastic else w for n, w in widths.items()}
        for name in self._optional:
            if sum(least[kept] for kept in widths) > room:
                widths.pop(name, None)
        elastic = sorted((name for name in widths if name in self._elastic), key=widths.__getitem__)
        room -= sum(width for name, width in widths.items() if name not in elastic)
        for done, name in enumerate(elastic):
            widths[name] = min(widths[name], max(room // (len(elastic) - done), _NARROWEST))
            room -= widths[name]
        for name in self._wanted:
            place = list(self.frame.columns).index(name)
            self.setColumnHidden(place, name not in widths)
            if name in widths:
                self.setColumnWidth(place, widths[name])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
