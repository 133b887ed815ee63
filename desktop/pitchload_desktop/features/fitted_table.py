"""A table that fits its width instead of scrolling sideways."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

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

    def width_for(self, place: int, measured: int) -> int:
        """A heading may have two lines."""
        name = self.frame.columns[place]
        lines = self.model().headerData(place, Qt.Orientation.Horizontal).split("\n")
        if name not in self._elastic and len(lines) == 1:
            return measured + self.extra_width.get(name, 0)
        longest = sorted(map(shown, self.frame[name].unique()), key=len)[-3:]
        return max(map(self.fontMetrics().horizontalAdvance, [*lines, *longest])) + _PADDING

    def fitted(self) -> dict[int, int | None]:
        names, room = self.frame.columns, self.viewport().width()
        widths = {names[place]: width for place, width in self.widths.items()}
        least = {n: min(w, _READABLE) if n in self._elastic else w for n, w in widths.items()}
        for name in self._optional:
            if sum(least[kept] for kept in widths) > room:
                widths.pop(name, None)
        elastic = sorted((name for name in widths if name in self._elastic), key=widths.__getitem__)
        room -= sum(width for name, width in widths.items() if name not in elastic)
        for done, name in enumerate(elastic):
            widths[name] = min(widths[name], max(room // (len(elastic) - done), _NARROWEST))
            room -= widths[name]
        return {place: widths.get(names[place]) for place in self.widths}
