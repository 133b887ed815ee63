"""The nets' inputs. Each player's load is scaled by their own past alone, so its unit drops out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import Ints, latest
from pitchload_engine.workload.rolling import ratio

SESSIONS, DAYS = 28, 14
CHANNELS = ("acute", "chronic", "ratio", "monotony", "recent")
FEWEST_SESSIONS = 10
_ACUTE, _RECENT, _HIGHEST_MONOTONY, _LARGEST_SCORE = 7, 3, 10, 4


def _scores(values: Floats, mean: Floats, square: Floats) -> Floats:
    """0 for unknown. The floor under the deviation keeps a flat history flat."""
    deviation = np.sqrt(np.maximum(square - mean**2, 0) + (0.02 * mean) ** 2)
    return np.clip(
        np.nan_to_num((values - mean) / np.where(deviation > 0, deviation, np.nan)),
        -_LARGEST_SCORE,
        _LARGEST_SCORE,
    )


def _by_session(load: Floats) -> tuple[Ints, Floats, Floats, Floats]:
    """For each worked day: its cell, its CHANNELS, and their means and squares so far."""
    cells = np.flatnonzero(load > 0)
    players = cells // load.shape[1]
    own = pd.Series(load.ravel()[cells]).groupby(players)
    week = own.rolling(_ACUTE, min_periods=1)
    acute, spread, chronic, recent = (
        series.to_numpy()
        for series in (
            week.mean(),
            week.std(),
            own.ewm(span=SESSIONS).mean(),
            own.ewm(span=_RECENT).mean(),
        )
    )
    monotony = acute / np.fmax(spread, acute / _HIGHEST_MONOTONY)
    channels = np.column_stack([acute, chronic, acute / chronic, monotony, recent])
    so_far = own.cumcount().to_numpy()[:, None] + 1
    mean, square = (
        pd.DataFrame(values).groupby(players).cumsum().to_numpy() / so_far
        for values in (channels, channels**2)
    )
    return cells, channels, mean, square


class Windows(Struct, frozen=True, dict=True):
    features: Features
    metric: str

    @property
    def load(self) -> Floats:
        return self.features.load(self.metric).values

    @cached_property
    def _sessions(self) -> tuple[Ints, Floats, Floats, Floats]:
        return self.features.grid.kept.get(_by_session, self.load)

    def session_columns(self, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
        """Mornings by SESSIONS, oldest first: each one's place and day; -1 for none."""
        cells, width = self._sessions[0], self.features.grid.shape[1]
        places = np.searchsorted(cells, rows * width + columns)[:, None] + np.arange(-SESSIONS, 0)
        is_own = places >= np.searchsorted(cells, rows * width)[:, None]
        return np.where(is_own, places, -1), np.where(
            is_own, np.append(cells, 0)[np.maximum(places, 0)] % width, -1
        )

    def sessions(self, rows: Ints, columns: Ints) -> Floats:
        """Mornings by SESSIONS by CHANNELS."""
        if not (self.load > 0).any():
            return np.zeros((len(rows), SESSIONS, len(CHANNELS)))
        (_, channels, mean, square), places = self._sessions, self.session_columns(rows, columns)[0]
        last = places[:, -1:]
        return np.asarray(
            _scores(channels[places], mean[last], square[last]) * (places >= 0)[:, :, None]
        )

    @cached_property
    def _daily(self) -> tuple[Floats, Floats, Floats, Ints]:
        load = self.load
        number = np.cumsum(~np.isnan(load), axis=1, dtype=float)
        mean, square = (ratio(np.nancumsum(values, axis=1), number) for values in (load, load**2))
        return load, mean, square, latest(self.features.grid.squad_day)

    def days(self, rows: Ints, columns: Ints) -> Floats:
        """Mornings by DAYS, oldest first. Days since the squad's last session are not yet known."""
        load, mean, square, last_squad_day = self._daily
        known_to = np.where(columns > 0, last_squad_day[rows, columns - 1], -1)[:, None]
        days, rows_at = columns[:, None] + np.arange(-DAYS, 0), rows[:, None]
        values = np.where(
            (days >= 0) & (days <= known_to), load[rows_at, np.maximum(days, 0)], np.nan
        )
        return _scores(values, mean[rows_at, known_to], square[rows_at, known_to])

    def inputs(
        self, net: str, static: Sequence[str], rows: Ints, columns: Ints
    ) -> tuple[Floats, Floats]:
        """The net's window, and the named terms of the hazard model."""
        window = (self.sessions if net == "frequency" else self.days)(rows, columns)
        return window, self.features.values(static, rows, columns)
