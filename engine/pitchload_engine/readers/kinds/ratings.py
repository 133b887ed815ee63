"""Answers on a rating scale, which forms give as "7", "7 - very hard" or "very hard"."""

import re
from typing import Any

from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.vocabulary import lookup
from pitchload_engine.readers.tables.sheets import is_error
from pitchload_engine.readers.tables.table import Table

_NUMBER_AMONG_WORDS = re.compile(r"\D*?(?<![-\d])(\d+(?:[.,]\d+)?)(?: ?/ ?(?:5|7|10)|\D*)")


def rating(cell: Any, name: str) -> Any:
    """The number that an answer stands for, or else the cell as it is."""
    if not isinstance(cell, str) or is_error(cell):
        return cell
    found = _NUMBER_AMONG_WORDS.fullmatch(cell)
    scale = "rpe_words" if name == "rpe" else "wellness_words"
    return found[1] if found else lookup(scale, cell) or cell


def read_ratings(table: Table, name: str) -> Floats:
    cells = table.cells(name)
    ratings = {cell: rating(cell, name) for cell in set(cells)}
    return table.numbers(table.layout.columns[name][0], [ratings[cell] for cell in cells])[0]
