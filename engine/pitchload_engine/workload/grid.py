"""The daily grid: players by calendar days, with rest kept apart from unknown."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.traces import Floats

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

LONGEST_REST_DAYS = 3
"""A squad that is silent for longer has a missing export or a break, not days off."""
_SQUAD_SHARE = 1 / 3
_RECENT_DAYS = 28
STILL_OUT = 10**7


@dataclass(frozen=True)
class Spell:
    """An injury on the grid. The player is out on the columns between `onset` and `back`."""

    injury: Injury
    row: int
    onset: int
    back: int

    @property
    def is_time_loss(self) -> bool:
        return self.back - self.onset > 1 or not self.injury.tracks_return

    @property
    def is_outcome(self) -> bool:
        """What the model predicts. Most logs give no mechanism, so unknown counts."""
        return self.is_time_loss and not self.injury.is_contact


@dataclass(frozen=True)
class Grid:
    """Every array is players by days."""

    records: Records
    rows: dict[int, int]
    """Player id -> row."""
    first_day: int
    sessions: pd.DataFrame
    """Those within the grid, with their `row` and `column`, and rehab marked as such."""
    spells: list[Spell]
    state: NDArray[np.int8]
    out: Flags
    squad_day: Flags
    """Whether the player's team trained or played."""
    match_day: Flags
    """Whether the player's team had a match."""
    played: Flags
    team: NDArray[np.int32]
    """A number for the team that the player last trained with."""

    @property
    def has_joined(self) -> Flags:
        return np.asarray(self.state != DayState.BEFORE_JOINING)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.state.shape

    def column(self, day: date) -> int:
        return day.toordinal() - self.first_day

    def day(self, column: int) -> date:
        return date.fromordinal(self.first_day + int(column))

    def total(self, values: "pd.Series[float] | pd.Series[bool] | Floats | Flags") -> Floats:
        """One value for each session, added up by player and day."""
        return _total(self.shape, self.sessions, np.asarray(values, dtype=float))


def _total(shape: tuple[int, ...], sessions: pd.DataFrame, values: Floats) -> Floats:
    cells = sessions["row"].to_numpy() * shape[1] + sessions["column"].to_numpy()
    return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape).astype(float, copy=False)


def latest(flags: Flags) -> Ints:
    """For each cell, the last column up to it that is flagged; -1 if none is."""
    return np.maximum.accumulate(np.where(flags, np.arange(flags.shape[1]), -1), axis=1)


def _spells(records: Records, rows: dict[int, int], first_day: int, trained: Flags) -> list[Spell]:
    spells = []
    for injury in records.injuries:
        row, onset = rows[injury.player_id], injury.injury_date.toordinal() - first_day
        back = STILL_OUT
        if injury.return_date:
            back = injury.return_date.toordinal() - first_day
        elif not injury.tracks_return:
            later = np.flatnonzero(trained[row, onset + 1 :])
            back = onset + 1 + int(later[0]) if later.size else STILL_OUT
        if onset < trained.shape[1]:
            spells.append(Spell(injury, row, onset, back))
    return spells


def _teams(sessions: pd.DataFrame, shape: tuple[int, int]) -> NDArray[np.int32]:
    codes = pd.factorize(sessions["team"])[0] + 1
    stated, named = np.zeros(shape, dtype=np.int32), sessions[codes > 0]
    stated[named["row"], named["column"]] = codes[codes > 0]
    return np.take_along_axis(stated, np.maximum(latest(stated > 0), 0), axis=1)


def team_totals(team: NDArray[np.int32], values: Floats | Flags) -> Floats:
    """Teams by days."""
    shape = int(team.max(initial=0)) + 1, team.shape[1]
    cells = team * shape[1] + np.arange(shape[1])
    return (
        np.bincount(cells.ravel(), values.ravel(), shape[0] * shape[1]).reshape(shape).astype(float)
    )


def _team_days(
    team: NDArray[np.int32], trained: Flags, played: Flags, out: Flags
) -> tuple[Flags, Flags]:
    """The days on which a player's team trained, and those on which it had a match."""
    days, last = np.arange(trained.shape[1]), latest(trained)
    recent = (last >= 0) & (days - last < _RECENT_DAYS) & ~out
    enough = np.maximum(_SQUAD_SHARE * team_totals(team, recent), 1)
    held, matches = (
        (team_totals(team, flags) >= enough)[team, days] for flags in (trained & ~out, played)
    )
    return held, matches


def build_grid(records: Records, last_day: date, at_least_days: int = 1) -> Grid:
    """Nothing dated after `last_day` is looked at."""
    end = last_day.toordinal()
    sessions = records.sessions[records.sessions["day"] <= end]
    starts = [injury.injury_date for injury in records.injuries[:1]] + [
        records.settings.injury_log_from or last_day
    ]
    first_day = int(
        sessions["day"]
        .to_numpy()
        .min(initial=min(end - at_least_days + 1, min(starts).toordinal()))
    )
    rows = {player_id: row for row, player_id in enumerate(records.players)}
    shape = (len(rows), end - first_day + 1)
    sessions = sessions.assign(
        row=sessions["player_id"].map(rows).astype(int), column=sessions["day"] - first_day
    )
    trained = _total(shape, sessions, sessions["happened"].to_numpy(float)) > 0
    has_row = _total(shape, sessions, np.ones(len(sessions))) > 0
    is_match = (sessions["session_type"] == "match") & sessions["happened"]
    played = _total(shape, sessions, is_match.to_numpy(float)) > 0

    spells = _spells(records, rows, first_day, trained)
    out = np.zeros(shape, dtype=bool)
    for spell in spells:
        out[spell.row, spell.onset + 1 : spell.back] = True
    sessions["while_out"] = out[sessions["row"], sessions["column"]]
    sessions.loc[sessions["while_out"] & ~is_match, "session_type"] = "rehab"

    team = _teams(sessions, shape)
    squad_day, match_day = _team_days(team, trained, played, out)
    before = latest(squad_day)
    after = shape[1] - 1 - latest(squad_day[:, ::-1])[:, ::-1]
    covered = (before >= 0) & (after < shape[1]) & (after - before <= LONGEST_REST_DAYS + 1)
    away = np.zeros(shape, dtype=bool)
    for duty in records.duties:
        first, last = (day.toordinal() - first_day for day in (duty.first_day, duty.last_day))
        away[rows[duty.player_id], max(first, 0) : max(last + 1, 0)] = True
    state = np.select(
        [trained, has_row, latest(has_row) < 0, covered & out, away & ~out, covered & ~squad_day],
        [
            DayState.MEASURED,
            DayState.UNKNOWN,
            DayState.BEFORE_JOINING,
            DayState.OUT,
            DayState.AWAY,
            DayState.REST,
        ],
        DayState.UNKNOWN,
    ).astype(np.int8)
    return Grid(
        records, rows, first_day, sessions, spells, state, out, squad_day, match_day, played, team
    )
