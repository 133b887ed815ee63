"""Every measure that the club has, as one figure for each player and day."""

from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.metrics import DEVICE_METRICS, LOADS, METRICS, Metric, is_own
from pitchload_engine.domain.readings import ESTIMATED, ESTIMATED_FROM_PACE
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Grid
from pitchload_engine.workload.loads import daily_load


class Dailies(Struct, frozen=True, dict=True):
    """Every array is measures by players by days, and `minutes` is the first measure."""

    measures: tuple[Metric, ...]
    values: Floats
    """Of the sessions that have the measure: their sum, highest or mean. NaN with none."""
    counts: NDArray[np.int16]
    """How many sessions that is."""
    is_estimated: Flags
    is_partial: Flags
    """Some or all of the day's total is unknown. Never set for a highest value or a mean."""
    definition: NDArray[np.int16]
    """It goes up by one where the vendor or the threshold changes."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {measure.key: place for place, measure in enumerate(self.measures)}


def _column(measure: Metric) -> str:
    return "played_minutes" if measure.key == "minutes" else measure.key


def club_measures(grid: Grid) -> tuple[Metric, ...]:
    sessions = grid.sessions
    listed = [METRICS[key] for key in (*METRICS, *grid.records.own_measures)]
    return tuple(
        measure
        for measure in listed
        if measure.key == "minutes" or sessions[measure.key].notna().any()
    )


def measured(
    measures: tuple[Metric, ...], sessions: pd.DataFrame, shape: tuple[int, ...]
) -> Dailies:
    """From these sessions alone, placed by their `row` and `column` among players by days."""
    cells = sessions["row"].to_numpy() * shape[1] + sessions["column"].to_numpy()
    size, whole = shape[0] * shape[1], (len(measures), *shape)
    values, counts = np.full((len(measures), size), np.nan), np.zeros((len(measures), size), "i2")
    is_estimated, is_partial = np.zeros((2, *values.shape), dtype=bool)
    is_made_up = (sessions["stream"] == ESTIMATED).to_numpy()
    is_from_pace = (sessions["played_from"] == ESTIMATED_FROM_PACE).to_numpy()
    for place, measure in enumerate(measures):
        stated = sessions[_column(measure)].to_numpy(dtype=float)
        known = ~np.isnan(stated)
        counts[place] = np.bincount(cells[known], minlength=size)
        is_guess = is_made_up | (is_from_pace & (measure.key == "minutes"))
        is_estimated[place, cells[known & is_guess]] = True
        if measure.combine == "max":
            np.fmax.at(values[place], cells, stated)
            continue
        totals = np.bincount(cells[known], stated[known], size)
        divisors = counts[place] if measure.combine == "mean" else 1
        np.divide(totals, divisors, out=values[place], where=counts[place] > 0)
        if measure.combine == "sum":
            is_partial[place, cells[~known & _should_have(measure, sessions, known)]] = True
    arrays = values, counts, is_estimated, is_partial, np.zeros_like(counts)
    return Dailies(measures, *(array.reshape(whole) for array in arrays))


def _should_have(measure: Metric, sessions: pd.DataFrame, known: Flags) -> Flags:
    """A gym session without a unit hides no running, nor does a source without that column."""
    if is_own(measure.key):
        return sessions["stream"].isin(sessions["stream"][known].unique()).to_numpy()
    return np.asarray(sessions["has_device"] | (measure.key not in DEVICE_METRICS), dtype=bool)


def is_missing(grid: Grid) -> Flags:
    """Players by days: they may have trained, here or elsewhere, and nothing is recorded."""
    return np.asarray((grid.state == DayState.UNKNOWN) | (grid.state == DayState.AWAY))


def dailies(grid: Grid) -> Dailies:
    """With the same estimates, for failed units and days away, as the rolling loads."""
    found, missing = measured(club_measures(grid), grid.sessions, grid.shape), is_missing(grid)
    for place, measure in enumerate(found.measures):
        if measure.combine == "sum":
            found.is_partial[place] |= missing
        if measure.key in LOADS:
            load = daily_load(grid, measure.key)
            found.values[place][load.estimated] = load.values[load.estimated]
            found.is_estimated[place] |= load.estimated
            found.is_partial[place] &= ~load.estimated
            if measure.vendor_defined:
                found.definition[place] = np.cumsum(load.redefined, axis=1)
    return found


def median(values: Floats, fewest: int = 1) -> Floats:
    """Of the known values along the last axis; NaN with fewer than `fewest`.

    numpy's nanmedian warns of each empty slice, and is ten times slower on arrays this small.
    """
    if not values.shape[-1]:
        return np.full(values.shape[:-1], np.nan)
    ordered, known = np.sort(values), np.sum(~np.isnan(values), axis=-1, keepdims=True)
    middle = np.take_along_axis(ordered, np.concatenate([(known - 1) // 2, known // 2], -1), -1)
    return np.where(known[..., 0] >= fewest, middle.mean(axis=-1), np.nan)


def total(values: Floats) -> Floats:
    """Of the known values along the last axis; NaN with none."""
    return np.where(np.isnan(values).all(axis=-1), np.nan, np.nansum(values, axis=-1))


def mean(values: Floats) -> Floats:
    """Of the known values along the last axis; NaN with none."""
    return np.asarray(total(values) / np.maximum(np.sum(~np.isnan(values), axis=-1), 1))


def ratio(above: Floats, below: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(above / np.where(below > 0, below, np.nan))
