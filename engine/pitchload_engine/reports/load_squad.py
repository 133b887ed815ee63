"""Whom a load report lists, and under which headings."""

from collections import defaultdict

import numpy as np

from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.text import fold
from pitchload_engine.reports.for_coaches import sounds_medical
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_engine.workload.targets import Targets

_SEEN_WITHIN_DAYS = 28
_NO_POSITION = "No position"


def team_label(targets: Targets, number: int) -> str:
    return targets.team_names[number] or "No team"


def listed_rows(grid: Grid, members: Flags, first: int, last: int) -> Ints:
    """Those with a session on these days, and those in the squad who had one shortly before."""
    days = slice(first, last + 1)
    latest = int(np.flatnonzero((grid.trained & members)[:, : last + 1].any(axis=0)).max(initial=0))
    lately = slice(max(min(first, latest) - _SEEN_WITHIN_DAYS, 0), last + 1)
    is_current = (grid.is_member & members)[:, days].any(axis=1)
    took_part = (grid.trained & members)[:, days].any(axis=1)
    return np.flatnonzero(took_part | (is_current & grid.trained[:, lately].any(axis=1)))


def main_team(grid: Grid, rows: Ints, column: int) -> int:
    """The one that most of these players are in."""
    return int(np.bincount(grid.team[rows, column], minlength=1).argmax())


def _by_position(grid: Grid, rows: Ints) -> dict[str, list[int]]:
    """Goalkeepers come first. With no positions there is one group, with no name."""
    players, sport = list(grid.records.players.values()), grid.records.settings.sport
    found: dict[str, list[int]] = defaultdict(list)
    for row in rows.tolist():
        position = players[row].position or ""
        found["" if sounds_medical(position) else fold(position)].append(row)
    order = sorted(found, key=lambda key: (not is_goalkeeper(key, sport), not key, key))
    otherwise = _NO_POSITION if len(found) > 1 else ""
    return {(key and players[found[key][0]].position) or otherwise: found[key] for key in order}


def grouped(targets: Targets, rows: Ints, column: int) -> dict[str, list[int]]:
    """By position, within each team if they are in several on that day."""
    grid = targets.grid
    teams = grid.team[rows, column]
    numbers = np.unique(teams).tolist()
    if len(numbers) == 1:
        return _by_position(grid, rows)
    return {
        " · ".join(filter(None, (team_label(targets, number), position))): own
        for number in numbers
        for position, own in _by_position(grid, rows[teams == number]).items()
    }
