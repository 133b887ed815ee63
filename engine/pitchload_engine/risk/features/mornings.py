"""Reading a players-by-days array as it stood on each morning."""

import numpy as np

from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.rolling import shifted


def yesterday(values: Floats | Flags, fill: float = 0.0) -> Floats:
    return shifted(np.asarray(values, dtype=float), 1, fill)


def at_columns(values: Floats, columns: Ints) -> Floats:
    """Each cell takes its player's value on the given column; NaN where that is -1."""
    found = np.take(values, columns + np.arange(len(values))[:, None] * values.shape[1])
    return np.where(columns >= 0, found, np.nan)
