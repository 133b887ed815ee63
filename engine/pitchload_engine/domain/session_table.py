"""The columns of `Records.sessions` and `Records.wellness`, and of the readings behind them.

`Records.sessions` also has a column of numbers for each of the club's own measures (`own_key`).
"""

from collections.abc import Iterable
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.metrics import METRICS


class Holds(Enum):
    WHOLE = "int64"
    NUMBER = "float64"
    """NaN is unknown."""
    FLAG = "bool"
    TEXT = "text"
    """Python's strings. None is unknown."""
    RECORDS = "records"
    """A tuple of record numbers."""


class Column(Struct, frozen=True):
    holds: Holds
    meaning: str
    unit: str = ""


SESSION_COLUMNS = {
    "player_id": Column(Holds.WHOLE, "The player, after merges and reassignments"),
    "day": Column(Holds.WHOLE, "As `date.toordinal()`"),
    "record": Column(Holds.WHOLE, "The number of the reading that leads the session"),
    "source_id": Column(Holds.WHOLE, "The file that it came from; 0 if it was typed"),
    "stream": Column(Holds.TEXT, "The vendor, or one of the streams in domain.readings"),
    "start_min": Column(Holds.NUMBER, "The start, after local midnight", "min"),
    "title": Column(Holds.TEXT, "As the file names the session"),
    "session_type": Column(Holds.TEXT, "`match`, `training` or `rehab`"),
    "team": Column(Holds.TEXT, "As the file names the team"),
    "played_minutes": Column(Holds.NUMBER, "The time at risk, without bench or warm-up", "min"),
    "played_from": Column(Holds.TEXT, "What `played_minutes` was taken from"),
    "played_m": Column(Holds.NUMBER, "The distance within the periods played", "m"),
    "own_measures": Column(Holds.TEXT, "The club's own measures, as a JSON object"),
    **{key: Column(Holds.NUMBER, metric.label, metric.unit) for key, metric in METRICS.items()},
    "hsr_m_from_kmh": Column(Holds.NUMBER, "The threshold behind a trace's `hsr_m`", "km/h"),
    "sprint_m_from_kmh": Column(Holds.NUMBER, "The threshold behind a trace's `sprint_m`", "km/h"),
    "records": Column(Holds.RECORDS, "Every reading behind the session, the leading one first"),
    "has_device": Column(Holds.FLAG, "A unit or a watch recorded it, or should have"),
    "failed": Column(Holds.FLAG, "That unit recorded no load"),
    "happened": Column(Holds.FLAG, "False where a failed unit's row is all that suggests it"),
    "type_from": Column(Holds.TEXT, "`file`, `fixture`, `typed` or `assumed`"),
}
WELLNESS_COLUMNS = {
    **{name: SESSION_COLUMNS[name] for name in ("player_id", "day")},
    "record": Column(Holds.WHOLE, "The reading's number; 0 if it was typed"),
    "item": Column(Holds.TEXT, "One of WELLNESS_ITEMS, or the key of one of the club's own"),
    "value": Column(Holds.NUMBER, "On the club's own scale"),
}
COLUMNS = {
    **WELLNESS_COLUMNS,
    **SESSION_COLUMNS,
    "name_id": Column(Holds.WHOLE, "Of a reading: the spelling that it came under"),
}


def as_column(name: str, cells: np.ndarray) -> np.ndarray:
    holds = COLUMNS[name].holds
    if holds == Holds.TEXT:
        codes, distinct = pd.factorize(cells)  # One copy of each text.
        return np.append(np.asarray(distinct, dtype=object), np.array([None]))[codes]
    return cells.astype(object if holds == Holds.RECORDS else holds.value, copy=False)


def frame_of(columns: dict[Any, np.ndarray]) -> pd.DataFrame:
    """From arrays that have their columns' types already. pandas would recast the texts."""
    return pd.DataFrame(
        {name: pd.Series(cells, dtype=cells.dtype, copy=False) for name, cells in columns.items()},
        copy=False,
    )


def conformed(frame: pd.DataFrame) -> pd.DataFrame:
    """With each column in its stated type. One that is not stated here is an error."""
    return frame_of({name: as_column(name, frame[name].to_numpy()) for name in frame.columns})


def empty(names: Iterable[str]) -> pd.DataFrame:
    return frame_of({name: as_column(name, np.empty(0, object)) for name in names})
