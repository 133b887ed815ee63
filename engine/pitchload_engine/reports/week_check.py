"""A fortnight's loose ends: the days on which the squad trained, or was due to, with no data."""

from datetime import date

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.entries import GapAnswer
from pitchload_engine.domain.players import Player
from pitchload_engine.reports.briefing import squad_rows
from pitchload_engine.reports.norms import match_day_codes
from pitchload_engine.workload.grid import Grid, Ints

DAYS = 14
GAP, NO_DATA = "Gap", "?"
LIKELY_UNUSED, WAS_UNUSED = "Sub?", "Sub"
_WORDS = {
    DayState.REST: "Rest",
    DayState.OUT: "Out",
    DayState.AWAY: "Away",
    DayState.NOT_IN_SQUAD: "",
}


class WeekCheck(Struct, frozen=True):
    players: list[Player]
    days: list[date]
    codes: list[str]
    cells: list[list[str]]
    """Minutes, a state, GAP, or NO_DATA where the load is unknown and nothing is asked.

    LIKELY_UNUSED is a match with no data for a player who was at the team's session before it.
    """
    has_earlier: bool
    """Whether there are sessions before its first day."""

    @property
    def gaps(self) -> list[tuple[int, date]]:
        return self.marked(GAP)

    def marked(self, mark: str) -> list[tuple[int, date]]:
        return [
            (player.id, day)
            for player, cells in zip(self.players, self.cells, strict=True)
            for day, cell in zip(self.days, cells, strict=True)
            if cell == mark
        ]


def rows_until(grid: Grid, last: date, team: str | None) -> Ints:
    """The squad as it was on that day."""
    column = grid.column(last)
    rows = squad_rows(grid, column) if column >= 0 else np.zeros(0, dtype=np.int64)
    return np.asarray(rows[grid.members(team)[rows, max(column, 0)]])


def week_check(grid: Grid, rows: Ints, last: date) -> WeekCheck:
    if not len(rows):
        return WeekCheck([], [], [], [], has_earlier=False)
    players = list(grid.records.players.values())
    columns = range(max(grid.column(last) - DAYS + 1, 0), grid.column(last) + 1)
    minutes, guessed = (
        grid.placed.minutes,
        grid.placed.total(grid.placed.is_made_up),
    )

    def cell(row: int, column: int) -> str:
        state = DayState(grid.state[row, column])
        if state == DayState.MEASURED:
            return "≈" * bool(guessed[row, column]) + (
                f"{minutes[row, column]:.0f}\u2032" if minutes[row, column] else "Data"
            )
        is_gap = grid.due[row, column] or (
            grid.squad_day[row, column] and not grid.unrecorded[row, column]
        )
        if grid.records.gaps.get((players[row].id, grid.day(column))) == GapAnswer.UNUSED:
            return WAS_UNUSED
        if state in _WORDS or not is_gap:
            return _WORDS.get(state, NO_DATA)
        before = np.flatnonzero(grid.squad_day[row, :column])[-1:]
        is_fit = grid.trained[row, before].any() and not grid.excused[row, column]
        return LIKELY_UNUSED if grid.match_day[row, column] and is_fit else GAP

    codes = match_day_codes(
        grid, rows[np.argmax(grid.squad_day[rows, columns.start : columns.stop].sum(axis=1))]
    )
    return WeekCheck(
        [players[row] for row in rows],
        [grid.day(column) for column in columns],
        [codes[column] for column in columns],
        [[cell(row, column) for column in columns] for row in rows],
        has_earlier=bool(grid.trained[:, : columns.start].any()),
    )
