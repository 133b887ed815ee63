"""Turning sheets with a column per player, day or drill into a row per player and day."""

from collections import Counter
from pathlib import PurePath
from typing import Any

from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import compact, words
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.vocabulary import MONTHS, WEEKDAYS, is_group, session_type
from pitchload_engine.readers.screening.titles import parse_titles
from pitchload_engine.readers.tables.headers import MEASURES, RATINGS, parse_header, unit_of
from pitchload_engine.readers.tables.sheets import HEAD_ROWS, MOST_CELLS, Row, Sheet
from pitchload_engine.readers.tables.table import Table, cell_text

_VALUE_HEADERS = ("value", "values", "result", "answer", "valor", "wert", "valeur", "valore")


def _measure(text: Any) -> str | None:
    """The text, if it names something that is measured."""
    text = cell_text(text).removesuffix(" Data")
    header = parse_header(text)
    named = [name for name, _ in header.claims] + [n for n, _ in header.hints if n in RATINGS]
    return text if any(name in MEASURES for name in named) else None


def _test(text: Any) -> str | None:
    """The text, if it names a strength or jump test."""
    return cell_text(text) if parse_titles([cell_text(text)])[0].says("tests") else None


def _is_plain_measure(text: Any) -> bool:
    """A hint is not enough down a column, where "Groin pain" is a diagnosis."""
    return bool(_measure(text)) and not parse_header(cell_text(text)).hints


def _is_date(cell: Any) -> bool:
    return (
        bool(parse_date(cell)) and not isinstance(cell, int | float) and not str(cell).isdecimal()
    )


def _is_name(cell: Any) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell)) and not _is_date(cell)


def _numbered(sheet: Sheet) -> list[tuple[int, Row]]:
    """The rows that hold something, without the empty columns on their left."""
    rows = [(number, row) for number, row in enumerate(sheet.rows, 1) if any(c != "" for c in row)]
    left = min(
        (next(i for i, c in enumerate(row) if c != "") for _, row in rows[:HEAD_ROWS]), default=0
    )
    return [(number, row[left:]) for number, row in rows]


def unpivot(sheet: Sheet) -> Sheet | None:
    """One measure for players by days, either way round. A title or a name says which measure."""
    rows = _numbered(sheet)
    for position, (_, header) in enumerate(rows[:10]):
        across = [(i, cell) for i, cell in enumerate(header) if i and cell != ""]
        body = [
            (number, row)
            for number, row in rows[position + 1 :]
            if row and not is_group(cell_text(row[0]))
        ]
        days = [(i, cell) for i, cell in across if _is_date(cell)]
        dated = 2 * sum(bool(parse_date(row[0])) for _, row in body) > len(body)
        players = [(i, cell) for i, cell in across if not parse_header(cell_text(cell)).claims]
        if len(days) >= 2 and 2 * len(days) > len(across):
            cells = [(n, row[0], day, row[i]) for n, row in body for i, day in days if i < len(row)]
        elif (
            dated
            and len(players) >= 2
            and 2 * len(players) > len(across)
            and not any(_measure(c) for _, c in across)
        ):
            cells = [
                (n, name, row[0], row[i]) for n, row in body for i, name in players if i < len(row)
            ]
        else:
            continue
        titles = [
            header[0],
            *(row[0] for _, row in rows[:position]),
            sheet.title,
            PurePath(sheet.file).stem,
        ]
        measure = next(filter(None, [*map(_measure, titles), *map(_test, titles)]), None)
        cells = [cell for cell in cells if cell[3] != ""]
        if measure is None:
            return None
        long = [["Player", "Date", measure], *(list(cell[1:]) for cell in cells)]
        return replace(sheet, rows=long, numbers=[0, *(cell[0] for cell in cells)])
    return None


def could_be_a_name(title: str) -> bool:
    """Of a sheet: "Ada Nordvik" could, while "March", "Week 3" and "Sheet2" could not."""
    parts = words(title)
    is_known = (
        any(word in MONTHS or word in WEEKDAYS for word in parts) or parse_header(title).claims
    )
    return (
        bool(parts)
        and not any(map(str.isdigit, parts))
        and not is_known
        and not session_type(title)
        and not is_group(title)
    )


def is_listed(sheet: Sheet, sheets: list[Sheet]) -> bool:
    """Whether another sheet lists this one's name, as a squad list does a sheet for each player."""
    others = (row for other in sheets if other is not sheet for row in other.rows[:HEAD_ROWS])
    return could_be_a_name(sheet.title) and any(sheet.title in row for row in others)


def transpose(sheet: Sheet, across: str) -> Sheet | None:
    """Metrics down the first column, perhaps units next, then a column for each of `across`."""
    rows = _numbered(sheet)[: 4 * HEAD_ROWS]
    metrics = [position for position, (_, row) in enumerate(rows) if _is_plain_measure(row[0])]
    if len(metrics) < 2:
        return None
    width = max(len(row) for _, row in rows)
    rows = [(number, row + [""] * (width - len(row))) for number, row in rows]
    seconds = [rows[position][1][1] for position in metrics] if width > 1 else []
    first = (
        2
        if all(
            cell == "" or not any(map(str.isdigit, str(cell))) or unit_of(str(cell))
            for cell in seconds
        )
        else 1
    )
    headings = [
        p for p in range(metrics[0]) if 2 * sum(map(_is_name, rows[p][1][first:])) > width - first
    ]
    if not headings:
        return None
    heading = max(headings, key=lambda p: len(set(rows[p][1][first:])))
    body = [
        row for _, row in rows[heading + 1 :] if row[0] != "" and any(c != "" for c in row[first:])
    ]
    header = [
        f"{row[0]} ({row[1]})" if first == 2 and unit_of(str(row[1])) else row[0] for row in body
    ]
    # A later block repeats the names with per-minute values.
    kept = [i for i, row in enumerate(body) if all(other[0] != row[0] for other in body[:i])]
    long = [
        [name, *(body[i][column] for i in kept)]
        for column, name in enumerate(rows[heading][1])
        if column >= first and name != ""
    ]
    above = [row for _, row in rows[:heading]]
    numbers = [0] * (len(above) + 1) + [rows[heading][0]] * len(long)
    return replace(
        sheet, rows=[*above, [across, *(header[i] for i in kept)], *long], numbers=numbers
    )


def joined(file: str, sheets: list[Sheet]) -> Sheet:
    """Unpivoted sheets side by side, joined by player and day, never by position."""
    merged: dict[tuple[Any, ...], tuple[int, Row]] = {}
    for column, sheet in enumerate(sheets):
        seen: dict[tuple[Any, Any], int] = {}
        for number, (name, day, value) in zip(
            (sheet.numbers or [])[1:], sheet.rows[1:], strict=True
        ):
            seen[name, day] = seen.get((name, day), 0) + 1
            _, row = merged.setdefault(
                (name, day, seen[name, day]), (number, [name, day, *[""] * len(sheets)])
            )
            row[2 + column] = value
    header = ["Player", "Date", *(sheet.rows[0][2] for sheet in sheets)]
    return Sheet(
        file,
        "",
        [header, *(row for _, row in merged.values())],
        [0, *(n for n, _ in merged.values())],
    )


def pivot(table: Table) -> Sheet | None:
    """A row for each measure, with its name in one column and its figure in a "Value" column."""
    headers = table.layout.headers
    values = [i for i, header in enumerate(headers) if compact(header.text) in _VALUE_HEADERS]
    if len(values) != 1:
        return None
    named = [
        index
        for index in range(len(headers))
        if sum(bool(_measure(cell)) for cell in {row[index] for row in table.rows[:200]}) > 1
    ]
    if len(named) != 1:
        return None
    units = [i for i, header in enumerate(headers) if compact(header.text) in ("unit", "units")]
    keys = [i for found in table.layout.columns.values() for i in found if i not in named + values]
    merged: dict[tuple[Any, ...], tuple[int, dict[str, Any]]] = {}
    seen = Counter[tuple[Any, ...]]()
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        unit = "".join(f" ({row[i]})" for i in units if unit_of(str(row[i])))
        key, name = tuple(row[i] for i in keys), f"{row[named[0]]}{unit}"
        seen[key, name] += 1
        merged.setdefault((key, seen[key, name]), (number, {}))[1][name] = row[values[0]]
    names = list(dict.fromkeys(name for _, name in seen))
    if len(names) * len(merged) > MOST_CELLS:
        return None
    rows = [[*key, *(found.get(n, "") for n in names)] for (key, _), (_, found) in merged.items()]
    return replace(
        table.sheet,
        rows=[[*(headers[i].text for i in keys), *names], *rows],
        numbers=[0, *(number for number, _ in merged.values())],
    )
