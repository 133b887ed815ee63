"""What a column's values look like, whatever its header says."""

import math
from collections import Counter
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import METRES
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.durations import LONGEST_SESSION_H, parse_clock, parse_duration
from pitchload_engine.readers.cells.numbers import parse_number
from pitchload_engine.readers.cells.vocabulary import MISSING
from pitchload_engine.readers.kinds.measures import LARGEST_KM, minutes_in, typical
from pitchload_engine.readers.tables.table import Table, cell_text

_SAMPLE_ROWS = 400
_CELLS_FOR_A_SHAPE = 40


class Shape(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    TIME = auto()
    """A duration or a time of day."""
    TEXT = auto()


def shape_of(cell: Any) -> Shape:
    if isinstance(cell, bool):
        return Shape.TEXT
    if isinstance(cell, int | float):
        return Shape.NUMBER
    if fold(cell_text(cell)) in MISSING:
        return Shape.EMPTY
    if parse_duration(cell, minutes_first=False) is not None:
        return Shape.TIME
    try:
        is_bare = not parse_number(cell, ".")[1]
    except ValueError:
        if parse_date(cell):
            return Shape.DATE
        return Shape.TIME if len(str(cell)) < 14 and parse_clock(cell) else Shape.TEXT
    return Shape.NUMBER if is_bare or len(str(cell).split()) <= 2 else Shape.TEXT


class Sample:
    """Rows from all through a table. Looking at them leaves no note or question on it."""

    def __init__(self, table: Table) -> None:
        step = math.ceil(len(table.rows) / _SAMPLE_ROWS) or 1
        self.table = replace(
            table,
            rows=table.rows[::step],
            row_numbers=table.row_numbers[::step],
            notes=[],
            questions=[],
        )
        self._columns: dict[int, Contents] = {}

    def __getitem__(self, index: int) -> "Contents":
        return self._columns.setdefault(index, Contents(self.table, index))

    def of(self, name: str) -> "Contents | None":
        """The column that holds a field, as the table stands now."""
        columns = self.table.layout.columns
        return self[columns[name][0]] if name in columns else None


class Contents:
    """One column of a sample. Every array has a value for each of the sample's rows."""

    def __init__(self, table: Table, index: int) -> None:
        self._table, self.index = table, index
        self.header, self.label = table.layout.headers[index], table.layout.labels[index]

    @cached_property
    def cells(self) -> list[Any]:
        return self._table.column(self.index)

    @cached_property
    def texts(self) -> list[str]:
        return self._table.texts_at(self.index)

    @cached_property
    def filled(self) -> float:
        return sum(map(bool, self.texts)) / max(len(self.texts), 1)

    @cached_property
    def shape(self) -> Shape:
        stated = [cell for cell in self.cells if cell != ""]
        shapes = Counter(map(shape_of, stated[:: len(stated) // _CELLS_FOR_A_SHAPE + 1]))
        del shapes[Shape.EMPTY]
        return shapes.most_common(1)[0][0] if shapes else Shape.EMPTY

    @cached_property
    def numbers(self) -> Floats:
        return self._numbers(large=False)

    def _numbers(self, *, large: bool) -> Floats:
        try:
            return self._table.numbers(self.index, large=large)[0]
        except FileProblem:
            return np.full(len(self.cells), np.nan)

    @cached_property
    def typical(self) -> float:
        return typical(self.numbers)

    @cached_property
    def metres(self) -> Floats:
        """Read as a distance; with no unit stated, in kilometres or metres by its size."""
        values = self._numbers(large=self.header.unit not in ("km", "mi"))
        assumed = 1000.0 if typical(values) < LARGEST_KM else 1.0
        return values * METRES.get(self.header.unit or "", assumed)

    @cached_property
    def minutes(self) -> Floats:
        """Read as a duration."""
        try:
            return minutes_in(self._table, self.index)
        except FileProblem:
            return np.full(len(self.cells), np.nan)

    @cached_property
    def is_time_of_day(self) -> bool:
        clocks = [c for cell in self.cells if isinstance(c := parse_clock(cell), float) and c]
        return (
            self.shape is Shape.TIME
            and bool(clocks)
            and min(clocks) > LONGEST_SESSION_H * 60
            and max(clocks) < 1440
        )

    def share(self, test: Any) -> float:
        """Of its filled cells, those whose text passes the test."""
        counts = Counter(filter(None, self.texts))
        return sum(n for text, n in counts.items() if test(text)) / max(counts.total(), 1)

    def example(self) -> str:
        """Its header with a few of its values, for a question."""
        first = list(dict.fromkeys(text[:24] for text in self.texts if text))[:2]
        return f"{self.label} ({', '.join(first)})"
