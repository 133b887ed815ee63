"""The rows of a table of tests, as one reading for each trial, measure and side."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.screening import (
    LARGEST_RESULT,
    PLAIN_MEASURE,
    Better,
    Limb,
    Measure,
    ResultReading,
)
from pitchload_engine.domain.screening_units import (
    DEVICE_MEASURES,
    can_be_zero,
    known_unit,
    standard_unit,
)
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import clock_text, fold, some
from pitchload_engine.readers.cells.durations import parse_clock
from pitchload_engine.readers.cells.sides import stated_sides
from pitchload_engine.readers.cells.vocabulary import is_label
from pitchload_engine.readers.screening.columns import Columns, ResultColumn
from pitchload_engine.readers.screening.titles import Title, parse_titles
from pitchload_engine.readers.tables.identity import filled_down, keep_players
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import read_days

_SUFFIXED = re.compile(r"\s*([-+]?[\d.,]*\d)\s*([^\d.,\s].*?)\s*")
_TOWARDS = {"l": "-", "r": ""}
"""VALD writes an asymmetry as "4.2 L". It is kept as (right - left) / the greater."""
_STANDS_OUT = 1.5


def _figures(table: Table, column: ResultColumn) -> tuple[list[float], list[str]]:
    """Each row's value, and the unit that its cell or its header states."""
    cells, parted = table.column(column.index), dict[Any, tuple[Any, str]]()
    for cell in set(cells):
        found = _SUFFIXED.fullmatch(cell) if isinstance(cell, str) else None
        if found and (unit := known_unit(found[2])):
            parted[cell] = found[1], unit
        elif found and found[2].lower() in _TOWARDS and column.title.unit == "%":
            parted[cell] = _TOWARDS[found[2].lower()] + found[1], ""
    typed = {unit for _, unit in parted.values() if unit}
    usual = column.title.unit or (min(typed) if len(typed) == 1 else "")
    rows = [parted.get(cell, (cell, "")) for cell in cells]
    values = table.numbers(column.index, [cell for cell, _ in rows], large=usual in ("N", "W"))[0]
    return values.tolist(), [unit or usual for _, unit in rows]


def _detail(table: Table, columns: Columns, role: str) -> list[str]:
    index = columns.details.get(role)
    return [""] * len(table.rows) if index is None else table.texts_at(index)


def _tests(table: Table, columns: Columns) -> list[Title]:
    """Each row's test, with any side and unit that the row states. Empty if no column names it."""
    parts = [filled_down(table, f"test {i}", table.texts_at(i)) for i in columns.test]
    parts[1:] = [[text.lower() for text in texts] for texts in parts[1:]]
    if "load" in columns.details:
        index = columns.details["load"]
        unit = columns.titles[index].unit
        parts.append([f"+{n:g} {unit}" if n > 0 else "" for n in table.numbers(index)[0].tolist()])
    names = [" ".join(" ".join(row).split()) for row in zip(*parts, strict=True)]
    names = names or [""] * len(table.rows)
    distinct = list(dict.fromkeys(names))
    parsed = {
        name: title if title.side or (title.unit and not columns.profile) else Title((name,))
        for name, title in zip(distinct, parse_titles(distinct), strict=True)
    }
    stated = zip(
        names,
        stated_sides(_detail(table, columns, "side")),
        _detail(table, columns, "unit"),
        strict=True,
    )
    rows = list(stated)
    titles = {
        (name, side, unit): replace(
            parsed[name],
            side=Limb(side) if side in ("left", "right") else parsed[name].side,
            unit=unit or parsed[name].unit,
        )
        for name, side, unit in set(rows)
    }
    return [titles[row] for row in rows]


def _clocks(table: Table) -> list[str]:
    """Each row's time of day, to the minute, which a spreadsheet keeps when it saves the file."""
    name = next((name for name in ("time", "start", "stamp", "date") if name in table), "")
    cells = table.cells(name)
    minutes = {cell: parse_clock(cell) for cell in set(cells)}
    texts = {c: clock_text(m) if m else "" for c, m in minutes.items()}
    return [texts[cell] for cell in cells]


def _unnamed(table: Table, columns: Columns) -> str:
    """The test's name where no cell gives one: the device's, or the sheet's without its date."""
    if columns.profile:
        return columns.profile.unnamed
    return " ".join(re.sub(r"[\d\W_]+", " ", table.sheet.title).split()) or "Test"


def _readings(table: Table, columns: Columns) -> Iterator[tuple[int, ResultReading]]:
    """With each one's row. A failed repetition has the value NaN, and an excluded one None."""
    names = keep_players(table)
    days = [day.isoformat() for day in read_days(table)] if names else []
    table.stop_for_answers()
    tests, clocks, unnamed = _tests(table, columns), _clocks(table), _unnamed(table, columns)
    measures = _detail(table, columns, "measure")
    excluded = [
        bool(text) and not is_label("no", text) and fold(text) != "included"
        for text in _detail(table, columns, "excluded")
    ]
    for column in columns.results:
        counts = [1.0] * len(names)
        if column.repetitions is not None:
            counts = table.numbers(column.repetitions)[0].tolist()
        for row, (value, stated) in enumerate(zip(*_figures(table, column), strict=True)):
            if math.isnan(value):
                continue
            test, measure = tests[row].name, measures[row] or column.name or PLAIN_MEASURE
            if not columns.test and not columns.profile:
                test, measure = column.name, measures[row] or PLAIN_MEASURE
            one_side = columns.profile.one_side if columns.profile and tests[row].side else ""
            test = " ".join(filter(None, (test or unnamed, column.direction, one_side)))
            named = f"{test} {measure}"
            unit, factor = standard_unit(stated or tests[row].unit, named)
            # A further column of a device, such as a depth, can be negative by nature.
            is_signed = value < 0 and bool(columns.profile) and measure not in DEVICE_MEASURES
            is_possible = value > 0 or is_signed or can_be_zero(unit, named)
            is_valid = is_possible and counts[row] != 0 and abs(value) < LARGEST_RESULT
            result = round(value * factor, 6) + 0 if is_valid else math.nan
            side, trial = column.title.side or tests[row].side, clocks[row] + column.title.trial
            yield row, ResultReading(
                names[row], days[row], test, measure, side.value, trial,
                None if excluded[row] else result, unit,
            )  # fmt: skip


def _note_doubts(table: Table, found: list[tuple[int, ResultReading]]) -> None:
    measures = dict.fromkeys(Measure(r.test, r.measure, r.unit) for _, r in found)
    lacking = (m.test if m.name == PLAIN_MEASURE else m.name for m in measures if m.lacks_unit)
    if unstated := list(dict.fromkeys(lacking)):
        table.notes.append(
            f"It states no unit for {some(unstated)}, so none is shown. Give it on the Tests page."
        )
    trials = defaultdict(list)
    for row, reading in found:
        if reading.value and DEVICE_MEASURES.get(reading.measure) is Better.HIGHER:
            trials[reading[:5]].append((reading.value, row))
    ranked = (sorted(values)[-2:] for values in trials.values() if len(values) > 1)
    table.note_rows(
        "Check that these trials are real, as each is over half as much again as the day's next",
        sorted(row for (second, _), (best, row) in ranked if best > _STANDS_OUT * second),
    )


def read_trials(table: Table, columns: Columns) -> Batch:
    indexes = [column.index for column in columns.results]
    table.keep([any(row[index] != "" for index in indexes) for row in table.rows])
    found, failed, seen = [], [], Counter[tuple[Any, ...]]()
    for row, reading in sorted(_readings(table, columns), key=lambda pair: pair[0]):
        seen[reading[:6]] += 1
        if reading.value is None or not math.isnan(reading.value):
            found.append((row, reading._replace(trial=f"{reading.trial}#{seen[reading[:6]]}")))
        # A device gives a torque of 0 wherever the lever's length is not set.
        elif reading.measure != "Peak torque":
            failed.append(row)
    table.note_rows("No result, since a repetition failed or gave 0", failed)
    table.note_rows("Not counted, as marked excluded", [i for i, r in found if r.value is None])
    _note_doubts(table, found)
    cells = {row: [table.source_row(row)] for row in {row for row, _ in found}}
    source = table.source("")
    return Batch(
        replace(source, format=columns.profile.name if columns.profile else "Sheet of tests"),
        "tests",
        [reading for _, reading in found],
        [cells[row] for row, _ in found],
    )
