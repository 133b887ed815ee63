"""Wellness questionnaires."""

from datetime import date

import numpy as np

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.readings import Batch, WellnessReading
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.durations import parse_duration
from pitchload_engine.readers.kinds.ratings import read_ratings
from pitchload_engine.readers.tables.table import Table

_HIGHEST = {"sleep_hours": 20.0}
_HIGHEST_RATING = 100.0


def _hours(table: Table) -> Floats:
    index = table.layout.columns["sleep_hours"][0]
    cells = table.column(index)
    minutes = [parse_duration(cell, minutes_first=False, longest_h=24) for cell in cells]
    bare = ["" if found is not None else cell for cell, found in zip(cells, minutes, strict=True)]
    values, unit = table.numbers(index, bare)
    spelled = np.array(minutes, dtype=float) / 60
    return np.where(np.isnan(spelled), values / (60 if unit == "min" else 1), spelled)


def _item(table: Table, item: str) -> Floats:
    values = _hours(table) if item == "sleep_hours" else read_ratings(table, item)
    impossible = (values < -10) | (values > _HIGHEST.get(item, _HIGHEST_RATING))
    what = f"Set aside as impossible for {WELLNESS_ITEMS[item].lower()}"
    table.note_rows(what, np.flatnonzero(impossible).tolist())
    return np.where(impossible, np.nan, values)


def read_wellness(
    table: Table, names: list[str], days: list[date], own: dict[str, Floats]
) -> Batch:
    """A player's later answer on one day replaces the earlier."""
    table.stop_for_answers()
    # Namesakes are told apart later, by their birth and team.
    born, teams = table.texts("born"), table.texts("team")
    items = {item: _item(table, item) for item in WELLNESS_ITEMS if item in table} | own
    last: dict[tuple[str, date, str, str, str], tuple[float, int]] = {}
    for item, values in items.items():
        for index in np.flatnonzero(~np.isnan(values)).tolist():
            key = names[index], days[index], item, born[index], teams[index]
            last[key] = round(float(values[index]), 4), index
    return Batch(
        table.source("Wellness"),
        "wellness",
        [
            WellnessReading(name, day.isoformat(), item, value)
            for (name, day, item, *_), (value, _) in last.items()
        ],
        [[table.source_row(index)] for _, index in last.values()],
    )
