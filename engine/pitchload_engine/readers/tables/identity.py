"""Whose each row is."""

import re
from itertools import pairwise
from typing import Any

from pitchload_engine.domain.players import clean_name
from pitchload_engine.domain.text import compact, some
from pitchload_engine.readers.cells.vocabulary import is_group
from pitchload_engine.readers.tables.headers import parse_header
from pitchload_engine.readers.tables.sheets import is_error
from pitchload_engine.readers.tables.table import Table, cell_text

PLAYER_FIELDS = ("player", "first_name", "last_name", "player_code")
_NO_ONE = "#"
_EXPORT_FOR = re.compile(r"export for (.+?)(?: \d+)?$", re.IGNORECASE)


def names_players(table: Table) -> bool:
    return any(name in table for name in PLAYER_FIELDS)


def column_names(table: Table) -> list[str]:
    first, last, whole = (table.texts(name) for name in ("first_name", "last_name", "player"))
    # A bare "Name" beside "Surname" or "First name" is the other half, not the whole.
    halves = [half for half in (first, last) if any(half)]
    if any(whole) and len(halves) == 1:
        is_half = not any(
            b and compact(b) in compact(a) for a, b in zip(whole, halves[0], strict=True)
        )
        halves = [part for part in (first, whole, last) if any(part)] if is_half else [whole]
    elif any(whole):
        halves = [whole]
    names = [" ".join(parts) for parts in zip(*halves or [table.texts("player_code")], strict=True)]
    cleaned = {name: clean_name(name) for name in set(names)}
    return [cleaned[name] for name in names]


def stated_player(table: Table) -> str | None:
    """The player that the lines above the header, or the file's name, say it is about."""
    for key, value in table.preamble.items():
        if any(name == "player" for name, _ in parse_header(key).claims):
            return clean_name(cell_text(value))
    found = _EXPORT_FOR.search(table.sheet.title)
    return found[1] if found else None


def sole_player(table: Table) -> str:
    """The one player that a table without a player column is about."""
    if stated := stated_player(table):
        return stated
    if table.answers.player is None:
        table.ask("player", "It has no player column. Whose data is it?")
    return table.answers.player or "?"


def filled_down(table: Table, name: str, cells: list[Any]) -> list[Any]:
    """Settled once for a field, so that leaving out a bad row gives its block to no one else."""
    numbers = table.row_numbers
    if "" not in cells or len(set(numbers)) < len(numbers):  # A reshaped sheet repeats its numbers.
        return _filled_down(cells) if "" in cells else cells
    filled = table.filled.setdefault(name, dict(zip(numbers, _filled_down(cells), strict=True)))
    return [filled.get(number, cell) for number, cell in zip(numbers, cells, strict=True)]


def _filled_down(cells: list[Any]) -> list[Any]:
    """Blanks take the value above only where values head blocks, as merged cells do."""
    stated = [cell for cell in cells if cell != ""]
    repeats = any(a == b for a, b in pairwise(stated))
    if not stated or cells[0] == "" or repeats or 2 * len(stated) > len(cells):
        return cells
    filled: list[Any] = []
    for cell in cells:
        filled.append(filled[-1] if cell == "" else cell)
    return filled


def keep_players(table: Table) -> list[str]:
    """Drop the rows that are totals, averages or no one's; return the others' players."""
    if not names_players(table):
        return [sole_player(table)] * len(table.rows)
    names = column_names(table)
    # A formula's error stands where a name should be, so the blanks under it are no one's.
    lost = [
        i
        for name in PLAYER_FIELDS
        if name in table
        for i, cell in enumerate(table.cells(name))
        if is_error(cell)
    ]
    for index in lost:
        names[index] = names[index] or _NO_ONE
    names = ["" if name == _NO_ONE else name for name in filled_down(table, "player", names)]
    profile = table.layout.profile
    telltales = [
        i for name in (profile.players_fill if profile else []) for i in table.layout.find(name)
    ]
    marked = [any(cell_text(row[i]) for i in telltales) for row in table.rows] if telltales else []
    if not any(marked):
        marked = [True] * len(names)
    groups = {name for name in set(names) if is_group(name)}
    # An average for each position stands under the position's name.
    groups |= set(names) & set(table.texts("position"))
    # Max is also a name: he is a statistic only in the company of others.
    if {compact(name) for name in groups} == {"max"}:
        groups = set()
    wanted = [
        bool(name) and name not in groups and mark for name, mark in zip(names, marked, strict=True)
    ]
    dropped = [i for i, keep in enumerate(wanted) if not keep and _has_figures(table.rows[i])]
    if labels := list(dict.fromkeys(names[i] for i in dropped if names[i])):
        table.notes.append(f"Left out as totals or averages: {some(labels, 8)}.")
    table.note_rows("Left out, with no player named", [i for i in dropped if not names[i]])
    table.keep(wanted)
    return [name for name, keep in zip(names, wanted, strict=True) if keep]


def _has_figures(row: list[object]) -> bool:
    return any(re.search("[1-9]", str(cell)) for cell in row)
