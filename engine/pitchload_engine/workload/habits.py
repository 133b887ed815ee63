"""What the squad is likely to do on the days ahead."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from pitchload_engine.domain.targets import WEEK_DAYS
from pitchload_engine.workload.grid import Grid
from pitchload_engine.workload.schedule import schedule

_HABIT_WEEKS, _FEWEST_MATCHES, _DAYS_BETWEEN_MATCHES = 8, 2, 3


def habits(
    grid: Grid, days: list[date], planned: Mapping[date, str] | None = None, team: str | None = None
) -> dict[date, str]:
    """For consecutive days, from earlier data alone. A match is a fixture, or in `planned`."""
    ahead = range(grid.column(days[0]), grid.column(days[-1]) + 1)
    found = schedule(grid, team or grid.records.teams.teams[0], planned or {}, ahead)
    return {day: found.kind(column).value for day, column in zip(days, ahead, strict=True)}


def likely_match(grid: Grid, first: date, team: str | None) -> date | None:
    """In the seven days from `first`: the weekday of most recent matches, for staff to confirm.

    It is never within two days of the last match.
    """
    start = grid.column(first)
    played = np.flatnonzero((grid.match_day & grid.members(team))[:, :start].any(axis=0))
    played = played[played >= start - WEEK_DAYS * _HABIT_WEEKS]
    counts = np.bincount((played - start) % WEEK_DAYS, minlength=WEEK_DAYS)
    if len(played):
        counts[: max(played[-1] + _DAYS_BETWEEN_MATCHES - start, 0)] = 0
    return grid.day(start + int(counts.argmax())) if counts.max() >= _FEWEST_MATCHES else None
