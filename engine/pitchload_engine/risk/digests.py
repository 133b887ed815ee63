"""Digests of all that the models learn from before each day. Fits are filed under them.

A change leaves the digests up to its day as they were, and so the fits. None of them depends on
a player's name, on their row in the grid, or on players who have no load.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.metrics import LOADS
from pitchload_engine.risk.features.catalogue import IN_TRAINING, TERMS
from pitchload_engine.risk.features.exposure import Exposures
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.loads import Load, load_metrics
from pitchload_engine.workload.placing import Placed

_Read = Callable[[slice], Iterable[np.ndarray]]
_ROWS_AT_ONCE = 2048
_ROUNDING = 1e-9


class _Running:
    """Digests of the rows of a table before any column. The rows come in order of column.

    `read` gives the table's columns for some rows, so that the whole is never held.
    """

    def __init__(self, columns: Ints, first_day: int, read: _Read) -> None:
        self._columns, self._first_day, self._read = columns, first_day, read
        self._states = {0: hashlib.sha256()}

    def before(self, column: int) -> str:
        end = int(np.searchsorted(self._columns, column))
        done = max(rows for rows in list(self._states) if rows <= end)
        state = self._states[done].copy()
        for start in range(done, end, _ROWS_AT_ONCE):  # Each part stays in the CPU's cache.
            part = slice(start, min(start + _ROWS_AT_ONCE, end))
            table = np.array([self._columns[part] + self._first_day, *self._read(part)], np.float32)
            # The order of a sum over players leaves about 1e-16 in a term that should be 0.
            table[np.abs(table) < _ROUNDING] = 0
            state.update(table.T.tobytes())
            self._states[part.stop] = state.copy()
        return state.hexdigest()


def _of_sessions(placed: Placed, first_day: int, metrics: list[str]) -> _Running:
    sessions, columns = placed.sessions, placed.cells[1]
    order, names = np.argsort(columns, kind="stable"), ["player_id", "played_minutes", *metrics]
    series = [sessions["session_type"].cat.codes, *(sessions[name] for name in names)]
    arrays = [cells.to_numpy() for cells in series]
    return _Running(
        columns[order], first_day, lambda part: (np.take(cells, order[part]) for cells in arrays)
    )


def _of_days(
    placed: Placed, first_day: int, player_ids: Ints, squad_day: Flags, loads: list[Load]
) -> _Running:
    by_id = np.argsort(player_ids)
    has_load = np.logical_or.reduce([~np.isnan(load.values) for load in loads])
    has_trained = np.asarray(placed.trained.any(axis=1))
    has_begun = np.logical_or.accumulate(has_load, axis=1) & has_trained[:, None]
    columns, places = np.nonzero(has_begun[by_id].T)
    cells = by_id[places] * placed.shape[1] + columns
    flags = [squad_day, *(load.redefined for load in loads)]
    packed = sum(flag.astype(np.int64) << bit for bit, flag in enumerate(flags))
    owners = np.broadcast_to(player_ids[:, None], placed.shape).ravel()
    arrays = [owners, packed, *(load.values for load in loads)]
    return _Running(
        columns, first_day, lambda part: (np.take(days, cells[part]) for days in arrays)
    )


class Digests(Struct, frozen=True, dict=True):
    features: Features
    training_sessions: Exposures

    @cached_property
    def _player_ids(self) -> Ints:
        return np.array(list(self.features.grid.rows), dtype=np.int64)

    @cached_property
    def _of_terms(self) -> _Running:
        """The nets read a match's terms before training too, where the hazard model has 0."""
        sessions, features, player_ids = self.training_sessions, self.features, self._player_ids
        names = list(dict.fromkeys(name.removesuffix(IN_TRAINING) for name in TERMS))

        def read(part: slice) -> Iterator[np.ndarray]:
            rows, columns = sessions.rows[part], sessions.columns[part]
            is_match = sessions.is_match[part]
            yield from (player_ids[rows], is_match, sessions.minutes[part], sessions.injured[part])
            yield features.usual_minutes(rows, columns, is_match)
            yield from features.each(names, rows, columns)

        return _Running(sessions.columns, features.grid.first_day, read)

    @cached_property
    def _metrics(self) -> list[str]:
        """The nets' load comes first."""
        main, available = load_metrics(self.features.grid, None)
        return [main, *(metric for metric in LOADS if metric in available and metric != main)]

    @cached_property
    def _of_loads(self) -> tuple[_Running, _Running]:
        grid, loads = self.features.grid, list(map(self.features.load, self._metrics))
        placed, first_day = grid.placed, grid.first_day
        return (
            grid.kept.get(_of_sessions, placed, first_day, self._metrics),
            grid.kept.get(_of_days, placed, first_day, self._player_ids, grid.squad_day, loads),
        )

    def of_hazard(self, column: int) -> str:
        """The logged sessions' terms, minutes and outcomes."""
        return self._of_terms.before(column)

    def of_challengers(self, column: int) -> str:
        """Those, and the loads from which XGBSE's features and the nets' windows are made."""
        parts = (self._of_terms, *self._of_loads)
        day = self.features.grid.first_day + column
        return f"{day} {self._metrics} {[running.before(column) for running in parts]}"
