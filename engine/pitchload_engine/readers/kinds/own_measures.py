"""The columns that a club keeps under their own names."""

import json

import numpy as np

from pitchload_engine.domain.metrics import own_key, own_name
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.kinds.measures import minutes_in
from pitchload_engine.readers.tables.contents import Contents, Shape
from pitchload_engine.readers.tables.table import Table


def read_own_measures(table: Table) -> dict[str, Floats]:
    """By metric key, a value for each row. Durations are in minutes; the rest are as written."""
    found = {}
    for index in table.layout.own_columns:
        column = Contents(table, index)
        if column.shape in (Shape.TEXT, Shape.DATE):
            cause = f"{column.example()} holds no numbers, so it cannot be a measure"
            raise table.problem(cause, "Leave it unread")
        is_timed = column.shape is Shape.TIME
        values = minutes_in(table, index) if is_timed else table.numbers(index)[0]
        found[own_key(column.label)] = np.where(np.isfinite(values), values, np.nan)
    return found


def as_stored(values: dict[str, Floats], sessions: int) -> list[str | None]:
    """For each session, a JSON object of name to number; None where it has none."""
    if not values:
        return [None] * sessions
    names = [own_name(key) for key in values]
    rows = np.round(list(values.values()), 4).T.tolist()
    stated = ({n: v for n, v in zip(names, row, strict=True) if v == v} for row in rows)
    return [json.dumps(own, ensure_ascii=False, sort_keys=True) if own else None for own in stated]
