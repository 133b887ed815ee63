"""The ladder of limits: a cap set by staff, the return ramp, the risk ceiling and rest-benefit.

The tightest wins. A status that rules a player out stands above them all, and is not a limit in
minutes: see `PlayerBriefing.advice`.
"""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.advice import RAMP_LASTS_DAYS, STEP_MINUTES, Rung
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.planning import LONGEST_SESSION_MINUTES, session_length
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.ensemble import Forecast
from pitchload_engine.workload.grid import Absence, Flags, Ints

_LEAST_CUT = 0.1
"""Of a session. A ceiling that takes off less is within the noise of the estimate."""
_FEWEST_MINUTES = 10
"""A ceiling below this is rest."""


class Bound(Struct, frozen=True):
    """A limit, before it is put into words."""

    minutes: float
    rung: Rung
    absence: Absence | None = None
    matches_since: int = 0
    """Both are for the ramp only."""


class Ladder(Struct, frozen=True, dict=True):
    """For a set of sessions. Every array has an entry for each."""

    assessor: Assessor
    rows: Ints
    columns: Ints
    is_match: Flags
    forecast: Forecast
    highest_risk: Floats
    """Above it, resting is expected to lose fewer days than taking part."""
    settings: Settings
    session_minutes: float | None = None
    """The length of the session for everyone, in place of the usual."""

    @cached_property
    def full_minutes(self) -> Floats:
        """A shorter session asked for does not lower the risk that the club accepts."""
        features = self.assessor.features
        usual = zip(
            np.where(self.is_match, SessionType.MATCH, SessionType.TRAINING).tolist(),
            features.usual_minutes(self.rows, self.columns, self.is_match).tolist(),
            features.squad_minutes(self.columns, self.is_match).tolist(),
            strict=True,
        )
        whole = np.array([session_length(self.settings, *each).whole for each in usual], float)
        return np.asarray(np.maximum(whole, self.session_minutes or 1))

    @cached_property
    def _full_session(self) -> Floats:
        return self.forecast.figures(self.full_minutes, self.full_minutes)

    @cached_property
    def times_ordinary(self) -> Floats:
        """The risk of a full session, over an ordinary player's in the same minutes."""
        return np.asarray(self._full_session[0] / self._full_session[3])

    @cached_property
    def _ceilings(self) -> Floats:
        """The most minutes, in steps, whose risk is within the tolerance."""
        tolerated = self.settings.tolerance.multiple * self._full_session[3]
        ceilings = np.zeros(len(self.rows))
        for minutes in range(STEP_MINUTES, LONGEST_SESSION_MINUTES + 1, STEP_MINUTES):
            is_within = self.forecast.probability(np.full(len(ceilings), minutes)) <= tolerated
            ceilings[is_within] = minutes
            if not (is_within & (minutes < self.full_minutes)).any():
                break
        is_worth_saying = ceilings <= (1 - _LEAST_CUT) * self.full_minutes
        return np.where(is_worth_saying, ceilings * (ceilings >= _FEWEST_MINUTES), np.inf)

    def ramp(self, index: int, planned_matches: Collection[int] = ()) -> Bound | None:
        """The tightest step, where the player has returned from more than one injury."""
        if not self.is_match[index]:
            return None
        row, column, bounds = int(self.rows[index]), int(self.columns[index]), []
        for absence in self.assessor.grid.absences_by_row[row]:
            if not 0 <= column - absence.back < RAMP_LASTS_DAYS:
                continue
            days_lost = absence.back - absence.onset - 1
            reached = [step.minutes for step in self.settings.ramp if step.days_lost <= days_lost]
            played = sum(
                bool(self.assessor.grid.played[row, day]) or day in planned_matches
                for day in range(max(absence.back, 0), column)
            )
            if reached and played < len(reached[-1]):
                bounds.append(Bound(reached[-1][played], Rung.RAMP, absence, played))
        return min(bounds, key=lambda bound: bound.minutes, default=None)

    def tightest(
        self,
        index: int,
        probability: float,
        staff_cap: float | None = None,
        planned_matches: Collection[int] = (),
    ) -> Bound | None:
        """None unless a rule stops short of the whole session.

        `probability` is that of the minutes planned. `planned_matches` are the columns of earlier
        matches that the player is down to play, which move them up the ramp.
        """
        bounds = [] if staff_cap is None else [Bound(staff_cap, Rung.STAFF)]
        if step := self.ramp(index, planned_matches):
            bounds.append(step)
        bounds.append(Bound(float(self._ceilings[index]), Rung.CEILING))
        if probability > self.highest_risk[index]:
            bounds.append(Bound(0.0, Rung.DAYS_LOST))
        bound = min(bounds, key=lambda bound: bound.minutes)
        return bound if bound.minutes < (self.session_minutes or self.full_minutes[index]) else None
