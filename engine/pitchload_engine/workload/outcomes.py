"""Which recorded session each injury came in, and which sessions can be learned from.

An injury never makes a session. If it did, a club that records only matches would seem to be
hurt in every training session that it ever held.
"""

from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.workload.coverage import log_start
from pitchload_engine.workload.grid import Flags, Grid, Ints, latest

NO_SESSION = -1
_ROUTINE_DAYS = 28


class Outcomes(Struct, frozen=True, dict=True):
    """Arrays follow the grid's sessions, unless they say otherwise."""

    grid: Grid

    @cached_property
    def logged(self) -> Flags:
        """By day: whether an injury then would be in the log. With no log, none would."""
        grid, days = self.grid, np.arange(self.grid.shape[1])
        first, last = (
            log_start(grid.records, grid.day(days[-1])),
            grid.records.settings.injury_log_to,
        )
        if first is None:
            return np.zeros(len(days), dtype=bool)
        return (days >= grid.column(first)) & (days <= (grid.column(last) if last else len(days)))

    @property
    def cells(self) -> tuple[Ints, Ints]:
        return self.grid.placed.cells

    @property
    def is_match(self) -> Flags:
        return self.grid.placed.is_match

    @cached_property
    def at_risk(self) -> Flags:
        """Rehab is load, not exposure."""
        sessions = self.grid.sessions
        is_rehab = sessions["session_type"] == SessionType.REHAB
        return np.asarray(sessions["happened"] & ~sessions["while_out"] & ~is_rehab)

    @cached_property
    def on_injury_day(self) -> Flags:
        """Whether the player has any entry in the injury log for that day."""
        hurt = np.zeros(self.grid.shape, dtype=bool)
        for absence in self.grid.absences:
            if absence.onset >= 0:
                hurt[absence.row, absence.onset] = True
        return np.asarray(hurt[self.cells])

    @cached_property
    def is_routine(self) -> Flags:
        """Whether the session would be on record had nobody been hurt in it.

        So it is if an unhurt team-mate has that kind of session on the same day, or if the player
        has lately recorded that kind alone and unhurt. Its own outcome plays no part.
        """
        rows, columns = self.cells
        unhurt = self.at_risk & ~self.on_injury_day
        (players, width), team = self.grid.shape, self.grid.team[rows, columns]
        # A number for each day of each player's, or team's, matches; and of their training.
        own, of_team = (
            (2 * who.astype(np.int64) + self.is_match) * width + columns for who in (rows, team)
        )
        in_company = np.bincount(of_team, unhurt)[of_team] > np.bincount(own, unhurt)[own]
        alone = np.zeros((2 * players, width), dtype=bool)
        alone.flat[own[unhurt & ~in_company]] = True
        last_alone = np.where(columns > 0, latest(alone).ravel()[own - 1], -1)
        is_habit = (last_alone >= 0) & (columns - last_alone <= _ROUTINE_DAYS)
        return np.asarray(self.at_risk & (in_company | is_habit))

    @cached_property
    def session_of(self) -> Ints:
        """By spell: the place of the player's session in which it came, or NO_SESSION.

        Where the log does not say which kind, it is the match, or else the day's last.
        """
        (rows, columns), width = self.cells, self.grid.shape[1]
        may_be_match = self.is_match | self.grid.placed.is_assumed
        fits: dict[str, Flags] = {
            SessionType.MATCH: may_be_match,
            SessionType.TRAINING: ~self.is_match,
        }
        cells = np.where(self.at_risk, rows * width + columns, NO_SESSION)
        order = np.argsort(cells, kind="stable")
        absences, in_order = self.grid.absences, cells[order]
        onsets = np.array([absence.row * width + absence.onset for absence in absences], np.int64)
        starts, ends = (np.searchsorted(in_order, onsets + step).tolist() for step in (0, 1))
        found = np.full(len(absences), NO_SESSION)
        for index, absence in enumerate(absences):
            if absence.onset >= 0:
                own = order[starts[index] : ends[index]]
                own = own[fits.get(absence.injury.session_type or "", self.at_risk)[own]]
                found[index] = max(own, key=lambda i: (self.is_match[i], i), default=NO_SESSION)
        return found

    @cached_property
    def injured(self) -> Flags:
        """Whether the session ended in the kind of injury that the models predict."""
        is_outcome = np.array([absence.is_outcome for absence in self.grid.absences], dtype=bool)
        return np.isin(np.arange(len(self.grid.sessions)), self.session_of[is_outcome])

    @cached_property
    def elsewhere(self) -> Ints:
        """The column of each logged injury of that kind which came in no routine session."""
        return np.array(
            [
                absence.onset
                for absence, place in zip(self.grid.absences, self.session_of, strict=True)
                if absence.is_outcome
                and absence.onset >= 0
                and self.logged[absence.onset]
                and (place == NO_SESSION or not self.is_routine[place])
            ],
            dtype=np.int64,
        )
