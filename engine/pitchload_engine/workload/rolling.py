"""Rolling load figures. Each takes players by days, with NaN for unknown, and looks only back.

A window's figure is the mean of its known days, and unknown if too few of them are known.
"""

from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Ints, latest

ACUTE_DAYS, CHRONIC_DAYS = 7, 28
_KNOWN_SHARE = 0.7


def shifted(values: Floats, days: int, fill: float = np.nan) -> Floats:
    """Each day takes the value from so many days before."""
    return np.concatenate([np.full((len(values), days), fill), values], axis=1)[
        :, : values.shape[1]
    ]


def _gained(running: np.ndarray, days: int) -> np.ndarray:
    """What a running sum has gained in the last so many days."""
    gained = running.copy()
    gained[:, days:] -= running[:, :-days]
    return gained


def window_sum(values: Floats | Flags, days: int) -> Floats:
    return _gained(np.cumsum(values, axis=1, dtype=float), days)


def decayed(impulses: Floats, half_life_days: float) -> Floats:
    """The sum of all impulses so far, each halved for every half-life since."""
    # A running sum in the units of a block's eve. Blocks keep those units from overflowing.
    block = min(int(500 * half_life_days), impulses.shape[1])
    left = 0.5 ** (np.arange(1, block + 1) / half_life_days)
    total = np.empty_like(impulses, dtype=float)
    for start in range(0, total.shape[1], block):
        part = impulses[:, start : start + block]
        shares, before = left[: part.shape[1]], total[:, start - 1 : start] if start else 0
        total[:, start : start + block] = (before + np.cumsum(part / shares, axis=1)) * shares
    return total


def ratio(top: Floats, bottom: Floats) -> Floats:
    return np.asarray(np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom > 1e-6))


class Rolling(Struct, frozen=True, eq=False, dict=True):
    load: Floats
    restarts: Flags | None = None
    """No window reaches back past one of these days."""
    has_begun: Flags | None = None
    """By player: whether their series began before the first day."""

    def between(self, first: int, last: int) -> "Rolling":
        """It ends on column `last`, and goes back far enough for the windows from `first` on.

        That is not far enough for `ewma`.
        """
        days = slice(max(first + 1 - CHRONIC_DAYS, 0), last + 1)
        return Rolling(
            self.load[:, days],
            None if self.restarts is None else self.restarts[:, days],
            np.asarray(~np.isnan(self.load[:, : days.start]).all(axis=1)),
        )

    def week_to(self, column: int, acwr_method: str) -> list[Floats]:
        """By player: that day's chronic load, ACWR, monotony and strain."""
        recent = self.between(0 if acwr_method == "ewma" else column, column)
        figures = recent.chronic, recent.acwr(acwr_method), recent.monotony, recent.strain
        return [figure[:, -1] for figure in figures]

    def _age(self) -> Ints:
        """Days since the series began or last restarted, that day included."""
        known = ~np.isnan(self.load)
        if self.has_begun is not None:
            known[:, 0] |= self.has_begun
        starts = known & (np.arange(known.shape[1]) == known.argmax(axis=1)[:, None])
        began = latest(starts if self.restarts is None else starts | self.restarts)
        return np.where(began < 0, 0, np.arange(self.load.shape[1]) - began + 1)

    def _means(self, *lengths: int) -> list[Floats]:
        is_known = ~np.isnan(self.load)
        counts = (np.cumsum(flags, axis=1, dtype=np.int32) for flags in (is_known, self.load > 0))
        running = np.cumsum(np.where(is_known, self.load, 0.0), axis=1), *counts
        found, age = [], self._age()
        for days in lengths:
            total, known, worked = (_gained(so_far, days) for so_far in running)
            # Days of rest alone must not vouch for a window whose working days are all unknown.
            enough = (age >= days) & (known >= _KNOWN_SHARE * days) & (days - known <= worked)
            found.append(np.where(enough, np.maximum(total / np.maximum(known, 1), 0), np.nan))
        return found

    def mean(self, days: int) -> Floats:
        return self._means(days)[0]

    def ewma(self, days: int) -> Floats:
        """With lambda = 2 / (days + 1), seeded with the first day. Unknown days are passed over."""
        smoothed = np.array(
            pd.DataFrame(self.load.T).ewm(span=days, adjust=False, ignore_na=True).mean()
        ).T
        if self.restarts is not None:
            for row, column in np.argwhere(self.restarts):
                smoothed[row, column:] = Rolling(self.load[[row], column:]).ewma(days)[0]
        return smoothed

    @cached_property
    def _acute_and_chronic(self) -> list[Floats]:
        return self._means(ACUTE_DAYS, CHRONIC_DAYS)

    @property
    def acute(self) -> Floats:
        return self._acute_and_chronic[0]

    @property
    def chronic(self) -> Floats:
        return self._acute_and_chronic[1]

    def acwr(self, method: str) -> Floats:
        """`coupled`, `uncoupled` or `ewma`; all need four weeks of mostly known days."""
        if method == "coupled":
            return ratio(self.acute, self.chronic)
        if method == "uncoupled":
            found = ratio(self.acute, shifted(self.mean(CHRONIC_DAYS - ACUTE_DAYS), ACUTE_DAYS))
        else:
            found = ratio(self.ewma(ACUTE_DAYS), self.ewma(CHRONIC_DAYS))
        return np.where(np.isnan(self.acute + self.chronic), np.nan, found)

    @cached_property
    def monotony(self) -> Floats:
        """The week's mean over its sample deviation. It needs all seven days."""
        width = self.load.shape[1]
        padded = np.pad(self.load, ((0, 0), (ACUTE_DAYS, 0)), constant_values=np.nan)
        squares = np.zeros(self.load.shape)
        for start in range(ACUTE_DAYS, 0, -1):
            squares += (padded[:, start : start + width] - self.acute) ** 2
        return ratio(self.acute, np.sqrt(squares / (ACUTE_DAYS - 1)))

    @property
    def strain(self) -> Floats:
        return self.acute * ACUTE_DAYS * self.monotony
