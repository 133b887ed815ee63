"""What the records cannot settle, and a person must."""

from datetime import date
from typing import NamedTuple

import numpy as np

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.loose_ends import Misdated, SilentDay
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.records import Records
from pitchload_engine.workload.grid import Grid, Ints
from pitchload_engine.workload.rolling import CHRONIC_DAYS

_LAPSED_SESSIONS = 6
_LAPSED_DAYS = 28
_BREAK_DAYS = 7
"""A longer silence of the whole squad counts as only this long."""


class Lapse(NamedTuple):
    last_seen: int
    """The column on which they were last accounted for."""
    is_vouched_for: bool
    """An open status, set four weeks or more into the absence, says that they are still here."""


def _last_accounted_for(grid: Grid, column: int) -> Ints:
    """By row: the last column with a session, an absence, an injury or their joining; else -1."""
    # A whole squad's day off says nothing of who is still in it.
    telling = grid.squad_day | (np.arange(grid.shape[1]) == column)
    known = (((grid.excused | grid.out) & telling) | grid.placed.has_row)[:, : column + 1]
    last = np.where(known.any(axis=1), column - np.argmax(known[:, ::-1], axis=1), -1)
    dated = [(past.injury.player_id, past.injury.injury_date) for past in grid.absences] + [
        (player.id, date.fromisoformat(player.joined))
        for player in grid.records.players.values()
        if player.joined
    ]
    cells = [(grid.rows[player_id], grid.column(day)) for player_id, day in dated]
    rows, columns = np.array(cells, dtype=np.int64).reshape(-1, 2).T
    np.maximum.at(last, rows[columns <= column], columns[columns <= column])
    return np.asarray(last, dtype=np.int64)


def lapsed(grid: Grid, column: int) -> dict[int, Lapse]:
    """By row: those whose team has held six sessions over four weeks without them, breaks aside."""
    last = _last_accounted_for(grid, column)
    vouched = {
        grid.rows[status.player_id]
        for status in grid.statuses
        if last[grid.rows[status.player_id]] + _LAPSED_DAYS
        <= grid.column(status.first_day)
        <= column
        and (status.last_day or date.max) >= grid.day(column)
    }
    found = {}
    is_unseen = (last >= 0) & (column - last >= _LAPSED_DAYS) & grid.is_member[:, column]
    for row in np.flatnonzero(is_unseen).tolist():
        missed = np.flatnonzero(grid.squad_day[row, last[row] + 1 : column + 1])
        days = np.minimum(np.diff(missed, prepend=-1), _BREAK_DAYS).sum()
        if len(missed) >= _LAPSED_SESSIONS and days >= _LAPSED_DAYS:
            found[row] = Lapse(int(last[row]), row in vouched)
    return found


def reappeared(grid: Grid, through: int) -> tuple[Player, ...]:
    """Those with a recent session after their last day, who would otherwise be on no list."""
    recent = slice(max(through - CHRONIC_DAYS + 1, 0), through + 1)
    outside = (grid.trained & ~grid.is_member)[:, recent]
    return tuple(
        player
        for player, days in zip(grid.records.players.values(), outside, strict=True)
        if player.left
        and days.any()
        and grid.day(recent.start + np.flatnonzero(days)[-1]) > date.fromisoformat(player.left)
    )


def silent_days(grid: Grid, rows: Ints, through: int) -> tuple[SilentDay, ...]:
    """Newest first, within the four weeks of data that load ratios rest on."""
    players, found = np.array(list(grid.rows), dtype=int), []
    for column in range(through, max(through - CHRONIC_DAYS, -1), -1):
        is_open = grid.due[:, column] & (grid.state[:, column] == DayState.UNKNOWN)
        if is_open[rows].any():
            day = grid.day(column)
            has_fixture = grid.records.teams.has_fixture(
                grid.team[is_open, column], day.toordinal()
            )
            found.append(SilentDay(day, bool(has_fixture.any()), tuple(players[is_open].tolist())))
    return tuple(found)


def misdated(records: Records) -> tuple[Misdated, ...]:
    sessions = records.sessions
    is_late = sessions["day"] > (records.last_session or records.today).toordinal()
    if not is_late.any():
        return ()
    return tuple(
        Misdated(
            date.fromordinal(group["day"].iloc[0]),
            tuple(records.players[key].name for key in group["player_id"].unique()),
            tuple(group["records"]),
        )
        for _, group in sessions[is_late].groupby("day")
    )
