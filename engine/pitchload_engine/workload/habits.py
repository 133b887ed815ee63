"""What the squad is likely to do on the days ahead."""

from datetime import date

import numpy as np

from pitchload_engine.workload.grid import Grid

_HABIT_WEEKS = 8


def habits(grid: Grid, days: list[date]) -> dict[date, str]:
    """Fixtures first; otherwise what the squad did on most of the same weekdays lately."""
    first, fixtures = grid.column(days[0]), grid.records.fixtures
    held, matches = (np.sum(one[:, :first], axis=0) > 0 for one in (grid.squad_day, grid.match_day))
    active_weeks = [start for start in range(first - 7, -1, -7) if held[start : start + 7].any()][
        :_HABIT_WEEKS
    ]
    has_fixtures = any(day >= days[0] for day in fixtures)
    found = {}
    for offset, day in enumerate(days):
        same = np.array(active_weeks, dtype=int) + offset % 7
        trains = (
            2 * (held & ~matches)[same].sum() >= max(len(same), 1)
            if len(same)
            else day.weekday() in (0, 1, 3, 4)
        )
        plays = day in fixtures or (
            not has_fixtures and 2 * matches[same].sum() >= max(len(same), 1)
        )
        found[day] = "match" if plays else "training" if trains else "rest"
    return found
