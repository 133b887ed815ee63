"""Numbers as people and programs write them."""

import math
import re
from collections.abc import Iterable
from typing import Any

from pitchload_engine.domain.text import fold
from pitchload_engine.readers.cells.vocabulary import MISSING

_NUMBER = re.compile(r"([-+]?)([.,]?\d(?:[\d.,]| (?=\d{3}\b))*)(e[-+]?\d+)? ?(\D*)")
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_PLAIN_LINES = re.compile(r"(?:(?:-?[0-9]+(?:\.[0-9]+)?)?\n)*+")
OTHER_MARK = {".": ",", ",": "."}


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark that most cells prove; None if none does, as with "1,234" alone."""
    votes = {".": 0, ",": 0}
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            found = _NUMBER.fullmatch(fold(cell))
            if found and (mark := _proved_mark(found[2].replace(" ", ""))):
                votes[mark] += 1
                if votes[mark] > 200:
                    break
    return None if votes["."] == votes[","] else max(votes, key=votes.__getitem__)


def _proved_mark(digits: str) -> str | None:
    last = max(".,", key=digits.rfind)
    if last not in digits:
        return None
    if digits.count(last) > 1:
        return OTHER_MARK[last] if _GROUPED[last].fullmatch(digits) else None
    return None if _GROUPED[last].fullmatch(digits) else last


def parse_number(cell: Any, mark: str) -> tuple[float, str]:
    """The value and any unit typed after it. NaN if empty; ValueError if it is no number.

    `mark` is the decimal mark for a cell that could be read either way.
    """
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell), ""
    text = fold(str(cell))
    if text in MISSING:
        return math.nan, ""
    found = _NUMBER.fullmatch(text)
    if not found:
        raise ValueError(text)
    sign, digits, exponent, unit = found.groups("")
    digits = digits.replace(" ", "")
    # Before an exponent there are no thousands.
    mark = _proved_mark(digits) or (max(".,", key=digits.rfind) if exponent else mark)
    whole, _, fraction = digits.partition(mark)
    group = OTHER_MARK[mark]
    if group in whole and not _GROUPED[group].fullmatch(whole):
        raise ValueError(text)
    return float(f"{sign}{whole.replace(group, '') or 0}.{fraction}{exponent}"), unit


def plain_numbers(cells: list[Any]) -> list[float] | None:
    """A short cut for a column of text such as "5359.2", where no cell could mean anything else."""
    if set(map(type, cells)) != {str}:
        return None
    lines = "\n".join([*cells, ""])
    if lines.count("\n") != len(cells) or not _PLAIN_LINES.fullmatch(lines):
        return None
    if "." in lines and not any(_proved_mark(cell.lstrip("-")) for cell in cells):
        return None
    return [float(cell or "nan") for cell in cells]
