"""A team's days: which were or will be matches, training or rest, and their match-day codes."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.targets import MATCH_CODES, MATCH_DAY, WEEK_DAYS, WEEKDAYS, DayKind
from pitchload_engine.workload.grid import Flags, Grid, Ints

_HABIT_DAYS = 8
_FEWEST_FOR_A_HABIT = 2
_DAYS_WITH_NO_HISTORY = ("Mon", "Tue", "Thu", "Fri")
_FAR = 10**6


def _code(until: int, since: int) -> str:
    """Recovery names the two days after a match, unless the next is tomorrow."""
    if until <= 1 or (since > 2 and until < WEEK_DAYS):
        return f"MD-{until}" if until else MATCH_DAY
    return f"MD+{since}" if since < WEEK_DAYS else ""


def day_codes(matches: Ints, columns: Ints) -> NDArray[np.str_]:
    """Empty for a day that is a week or more from any match."""
    matches, gaps = np.unique(np.r_[-_FAR, matches, _FAR]).astype(int), range(WEEK_DAYS + 1)
    codes = np.array([[_code(until, since) for since in gaps] for until in gaps], dtype="U4")
    following = np.searchsorted(matches, columns)
    apart = matches[following] - columns, columns - matches[following - 1]
    return np.asarray(codes[tuple(np.minimum(apart, WEEK_DAYS))])


class Schedule(Struct, frozen=True, dict=True):
    """Every array has a value for each column of the grid."""

    held: Flags
    """The team has data."""
    due: Flags
    """It has none, though it usually trains."""
    is_match: Flags
    codes: NDArray[np.str_]
    weekdays: NDArray[np.str_]
    typed: dict[int, DayKind]

    @cached_property
    def template_rows(self) -> NDArray[np.str_]:
        return np.where(np.isin(self.codes, MATCH_CODES), self.codes, self.weekdays)

    @cached_property
    def last_held(self) -> int:
        return int(np.flatnonzero(self.held).max(initial=-1))

    @cached_property
    def _in_season(self) -> Flags:
        """The days up to the last with data that have some within the week before."""
        lately = np.convolve(self.held, np.ones(WEEK_DAYS))[: len(self.held)] > 0
        return lately & (np.arange(len(self.held)) <= self.last_held)

    def kind(self, column: int) -> DayKind:
        """The data first, then what was typed, then the team's habit. No match is ever guessed."""
        if self.is_match[column]:
            return DayKind.MATCH
        if self.held[column]:
            return DayKind.TRAINING
        if column in self.typed:
            return self.typed[column]
        trains = self.due[column] if column < self.last_held else self._usually_trains(column)
        return DayKind.TRAINING if trains else DayKind.REST

    def _usually_trains(self, column: int) -> bool:
        """On at least half of the latest days with that code, or else of that weekday."""
        trained, code = self.held & ~self.is_match, self.codes[column]
        alike = trained[self._in_season & (self.codes == code)]
        if code not in MATCH_CODES or len(alike) < _FEWEST_FOR_A_HABIT:
            alike = trained[self._in_season & (self.weekdays == self.weekdays[column])]
        if not len(alike):
            return self.weekdays[column] in _DAYS_WITH_NO_HISTORY
        return bool(alike[-_HABIT_DAYS:].mean() >= 0.5)


def schedule(
    grid: Grid, team: str, planned: Mapping[date, str], ahead: range | None = None
) -> Schedule:
    """`planned` is what was typed of the team's days.

    `ahead` is columns to foresee: it ends with them, and knows no data from their first on.
    """
    known, length = (ahead.start, ahead.stop) if ahead else (grid.shape[1], grid.shape[1])
    columns, teams = np.arange(length), grid.records.teams
    members = grid.members(team if len(teams.teams) > 1 else None)
    held, played, due = (
        np.pad((flags & members)[:, :known].any(axis=0), (0, length - known))
        for flags in (grid.squad_day, grid.match_day, grid.due)
    )
    typed = {grid.column(day): DayKind(kind) for day, kind in planned.items()}
    listed = {grid.column(day) for day in teams.fixtures(team)}
    stated = dict.fromkeys(listed, DayKind.MATCH) | typed
    # A match that was only planned gives way to a day's training data.
    trained = set(np.flatnonzero(held).tolist()) - listed
    matches = [day for day, kind in stated.items() if kind is DayKind.MATCH and day not in trained]
    every = np.r_[np.flatnonzero(played), matches].astype(int)
    weekdays = np.array(WEEKDAYS)[(columns + grid.day(0).weekday()) % WEEK_DAYS]
    return Schedule(held, due, np.isin(columns, every), day_codes(every, columns), weekdays, typed)
