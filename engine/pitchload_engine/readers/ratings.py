"""Answers on a rating scale, which forms give as "7", "7 - very hard" or "very hard"."""

import re
from typing import Any

from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.table import Table
from pitchload_engine.readers.vocabulary import lookup

_NUMBER_AMONG_WORDS = re.compile(r"\D*?(?<![-\d])(\d+(?:[.,]\d+)?)(?: ?/ ?10|\D*)")


def read_ratings(table: Table, name: str) -> Floats:
    scale = "rpe_words" if name == "rpe" else "wellness_words"

    def rating(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        found = _NUMBER_AMONG_WORDS.fullmatch(cell)
        return found[1] if found else lookup(scale, cell) or cell

    cells = table.cells(name)
    ratings = {cell: rating(cell) for cell in set(cells)}
    return table.numbers(table.layout.columns[name][0], [ratings[cell] for cell in cells])[0]
