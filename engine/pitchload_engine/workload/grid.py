"""The daily grid: players by calendar days, with rest kept apart from unknown."""

from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.entries import STATUSES, GapAnswer, Status
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.kept import Kept
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.teams import Teams
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.availability import in_force
from pitchload_engine.workload.coverage import log_start
from pitchload_engine.workload.placing import Flags as Flags
from pitchload_engine.workload.placing import Ints as Ints
from pitchload_engine.workload.placing import Placed, in_rows, place, with_rehab

LONGEST_REST_DAYS = 3
"""A squad that is silent for longer has a missing export or a break, not days off."""
_SQUAD_SHARE = 1 / 3
_RECENT_DAYS = 28
_USUAL_WEEKS, _FEWEST_WEEKS, _USUAL_SHARE = 8, 2, 0.85
STILL_OUT = 10**7


class Absence(Struct, frozen=True):
    """An injury on the grid. The player is out on the columns between `onset` and `back`.

    Both are below zero for one from before the grid.
    """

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


class Grid(Struct, frozen=True, dict=True):
    """Every array is players by days."""

    records: Records
    rows: dict[int, int]
    """Player id -> row."""
    first_day: int
    placed: Placed
    """The sessions within the grid, with rehab marked as such."""
    absences: list[Absence]
    state: NDArray[np.int8]
    out: Flags
    squad_day: Flags
    """Whether the player's team trained or played."""
    match_day: Flags
    """Whether the player's team had a match."""
    team: NDArray[np.int32]
    """The number of the player's team: see `Teams.on`."""
    is_member: Flags
    """False before a stated day of joining, and after one of leaving."""
    statuses: list[Status]
    excused: Flags
    """The days accounted for as rest, absence or unrecorded training."""
    due: Flags
    """The team has no data, though it had a fixture or usually trains, and no one has said why."""
    unrecorded: Flags
    """Said to have trained, with nothing to estimate the load from."""
    kept: Kept
    """Shared with the grids that it follows, if it was given one."""

    @property
    def sessions(self) -> pd.DataFrame:
        return self.placed.sessions

    @property
    def trained(self) -> Flags:
        return self.placed.trained

    @property
    def played(self) -> Flags:
        return self.placed.played

    @cached_property
    def absences_by_row(self) -> list[list[Absence]]:
        found: list[list[Absence]] = [[] for _ in self.rows]
        for absence in self.absences:
            found[absence.row].append(absence)
        return found

    def members(self, choice: str | None) -> Flags:
        """Who was in a team or a group on which days. None is the whole club."""
        players = np.array(list(self.rows))[:, None]
        given = self.records.teams, choice, players, self.first_day + np.arange(self.shape[1])
        return self.records.kept.get(Teams.includes, *given, name=choice or "")

    @property
    def has_joined(self) -> Flags:
        return np.asarray(self.state != DayState.NOT_IN_SQUAD)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.state.shape

    def column(self, day: date) -> int:
        return day.toordinal() - self.first_day

    def day(self, column: int) -> date:
        return date.fromordinal(self.first_day + int(column))


def latest(flags: Flags) -> Ints:
    """For each cell, the last column up to it that is flagged; -1 if none is."""
    return np.maximum.accumulate(np.where(flags, np.arange(flags.shape[1]), -1), axis=1)


def _absences(
    records: Records, rows: dict[int, int], first_day: int, trained: Flags
) -> list[Absence]:
    absences = []
    for injury in records.injuries:
        row, onset = rows[injury.player_id], injury.injury_date.toordinal() - first_day
        back = STILL_OUT
        if injury.return_date:
            back = injury.return_date.toordinal() - first_day
        elif not injury.tracks_return and onset < 0:
            back = onset + 2  # No sessions are on record from then to say when they came back.
        elif not injury.tracks_return:
            later = np.flatnonzero(trained[row, onset + 1 :])
            back = onset + 1 + int(later[0]) if later.size else STILL_OUT
        if onset < trained.shape[1]:
            absences.append(Absence(injury, row, onset, back))
    return absences


def team_totals(team: NDArray[np.int32], values: Floats | Flags) -> Floats:
    """Teams by days."""
    shape = int(team.max(initial=0)) + 1, team.shape[1]
    cells = team * shape[1] + np.arange(shape[1])
    return (
        np.bincount(cells.ravel(), values.ravel(), shape[0] * shape[1]).reshape(shape).astype(float)
    )


def _team_days(
    team: NDArray[np.int32], trained: Flags, played: Flags, out: Flags, elsewhere: Flags
) -> tuple[Flags, Flags]:
    """The days on which a player's team trained, and those on which it had a match."""
    days, last = np.arange(trained.shape[1]), latest(trained)
    recent = (last >= 0) & (days - last < _RECENT_DAYS) & ~out & (trained | ~elsewhere)
    enough = np.maximum(_SQUAD_SHARE * team_totals(team, recent), 1)
    held, matches = (
        (team_totals(team, flags) >= enough)[team, days] for flags in (trained & ~out, played)
    )
    return held, matches


def _earlier(flags: Flags, days: int) -> Flags:
    earlier = np.zeros_like(flags)
    earlier[:, days:] = flags[:, : max(flags.shape[1] - days, 0)]
    return earlier


def _usually_trains(squad_day: Flags, match_day: Flags) -> Flags:
    """Going by the same weekday in earlier weeks only.

    A week counts if the team trained in it, and was alike in having had a match the day before.
    So a club that records only matches has no usual days.
    """
    after_match = _earlier(match_day, 1)
    at_work = np.logical_or.reduce([_earlier(squad_day & ~match_day, days) for days in range(7)])
    weeks, trained = np.zeros((2, *squad_day.shape), dtype=np.int8)
    for days in range(7, 7 * _USUAL_WEEKS + 1, 7):
        alike = _earlier(at_work, days - 3) & (_earlier(after_match, days) == after_match)
        weeks += alike
        trained += alike & _earlier(squad_day, days)
    return np.asarray((weeks >= _FEWEST_WEEKS) & (trained >= _USUAL_SHARE * weeks))


def _between(first: date | None, last: date | None, first_day: int) -> slice:
    start, end = (
        (day or default).toordinal() - first_day
        for day, default in ((first, date.min), (last, date.max))
    )
    return slice(max(start, 0), max(end + 1, 0))


def _typed_days(
    records: Records,
    statuses: list[Status],
    rows: dict[int, int],
    first_day: int,
    shape: tuple[int, int],
) -> dict[str, Flags]:
    """The days of each status, of each kind of gap, of duty, and of membership."""
    codes = np.zeros(shape, dtype=np.int8)
    for status in statuses:
        days = _between(status.first_day, status.last_day, first_day)
        codes[rows[status.player_id], days] = list(STATUSES).index(status.status)
    found = {name: codes == code for code, name in enumerate(STATUSES)}
    found |= {
        name: np.zeros(shape, dtype=bool)
        for name in ("rest", "absent", GapAnswer.UNRECORDED, "member", "joined")
    }
    for (player_id, day), was in records.gaps.items():
        counts_as = "rest" if was == GapAnswer.UNUSED else was
        found[counts_as][rows[player_id], _between(day, day, first_day)] = True
    for duty in records.duties:
        found["away"][rows[duty.player_id], _between(duty.first_day, duty.last_day, first_day)] = (
            True
        )
    for row, player in enumerate(records.players.values()):
        joined, left = (
            date.fromisoformat(day) if day else None for day in (player.joined, player.left)
        )
        found["member"][row, _between(joined, left, first_day)] = True
        found["joined"][row] = found["member"][row] & bool(joined)
    return found


def _teams(teams: Teams, player_ids: list[int], days: Ints) -> tuple[NDArray[np.int32], Flags]:
    """Players by days: their team, and whether it has a fixture."""
    team = teams.on(np.array(player_ids)[:, None], days, with_hindsight=False)
    return team, teams.has_fixture(team, days)


def build_grid(
    records: Records, last_day: date, at_least_days: int = 1, kept: Kept | None = None
) -> Grid:
    """Nothing dated after `last_day` is looked at."""
    end, kept = last_day.toordinal(), kept or Kept(versions=0)
    start = min(end - at_least_days + 1, (log_start(records, last_day) or last_day).toordinal())
    first_day = int(records.sessions["day"].to_numpy().min(initial=start))
    rows = {player_id: row for row, player_id in enumerate(records.players)}
    sessions = records.kept.get(in_rows, records.sessions, rows)
    placed = kept.get(place, sessions, len(rows), first_day, end)
    shape, trained, has_row, played = placed.shape, placed.trained, placed.has_row, placed.played

    absences = _absences(records, rows, first_day, trained)
    out = np.zeros(shape, dtype=bool)
    for absence in absences:
        out[absence.row, max(absence.onset + 1, 0) : max(absence.back, 0)] = True
    statuses = in_force(records)
    typed = _typed_days(records, statuses, rows, first_day, shape)
    away = typed["away"] | typed["ill"] | typed["absent"]
    unrecorded = typed[GapAnswer.UNRECORDED]
    idle = out | typed["out"] | typed["rehab"]

    team, has_fixture = kept.get(_teams, records.teams, list(rows), np.arange(first_day, end + 1))
    squad_day, match_day = _team_days(team, trained, played, idle, away | ~typed["member"])
    before = latest(squad_day)
    after = shape[1] - 1 - latest(squad_day[:, ::-1])[:, ::-1]
    covered = (before >= 0) & (after < shape[1]) & (after - before <= LONGEST_REST_DAYS + 1)
    # For players with no team, any team's data accounts for a fixture.
    on_fixture = has_fixture & ((team > 0) | ~squad_day.any(axis=0))
    due = ~squad_day & (_usually_trains(squad_day, match_day) | on_fixture)
    cases, states = zip(
        (trained, DayState.MEASURED),
        (typed["rest"], DayState.REST),
        ((has_row & ~away) | unrecorded, DayState.UNKNOWN),
        (~typed["member"] | ((latest(has_row) < 0) & ~typed["joined"]), DayState.NOT_IN_SQUAD),
        (covered & idle, DayState.OUT),
        (away & ~out, DayState.AWAY),
        (covered & ~squad_day & ~due, DayState.REST),
        strict=True,
    )
    state = np.select(cases, states, DayState.UNKNOWN).astype(np.int8)
    return Grid(
        records,
        rows,
        first_day,
        kept.get(with_rehab, placed, out[placed.cells], typed["rehab"][placed.cells]),
        absences,
        state,
        out,
        squad_day,
        match_day,
        team,
        typed["member"],
        statuses,
        away | idle | typed["rest"] | unrecorded,
        due & ~unrecorded & ~idle,
        unrecorded,
        kept,
    )
