"""Reading a players-by-days array as it stood on each morning."""

import numpy as np
from numpy.typing import NDArray

from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.rolling import shifted

Term = NDArray[np.float32]


def yesterday(values: Floats | Flags, fill: float = 0.0) -> Floats:
    return shifted(np.asarray(values, dtype=float), 1, fill)


def as_term(values: Floats) -> Term:
    """0 where nothing is known."""
    term = values.astype(np.float32, order="C")
    term[np.isnan(term)] = 0
    return term


def at_columns(values: Floats, columns: Ints) -> Floats:
    """Each cell takes its player's value on the given column; NaN where that is -1."""
    found = np.take(values, columns + np.arange(len(values))[:, None] * values.shape[1])
    return np.where(columns >= 0, found, np.nan)
