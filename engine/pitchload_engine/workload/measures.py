"""What follows from the grid with no model: loads, outcomes, and usual and exposed minutes."""

from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.briefing import HISTORY_DAYS
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Grid, Ints, build_grid, latest
from pitchload_engine.workload.loads import Load, daily_load
from pitchload_engine.workload.outcomes import Outcomes
from pitchload_engine.workload.placing import Placed
from pitchload_engine.workload.rolling import decayed, ratio, shifted

_USUAL_HALF_LIFE_SESSIONS = 5
_SQUAD_HALF_LIFE_DAYS = 180
_TRAINING_MINUTES = 75.0


def _usual(placed: Placed, kind: str, default: float) -> tuple[Floats, Floats]:
    """Minutes of that kind of session: players by mornings, and the squad's by morning."""
    played = placed.sessions["played_minutes"].to_numpy()
    counted = (placed.sessions["session_type"] == kind).to_numpy() & (played > 0)
    rows, columns = (places[counted] for places in placed.cells)
    totals = (
        np.bincount(columns, each, placed.shape[1]).astype(float)
        for each in (played[counted], None)
    )
    squad = ratio(
        *(shifted(decayed(total[None], _SQUAD_HALF_LIFE_DAYS), 1, 0.0) for total in totals)
    )
    squad = np.where(np.isnan(squad), default, squad)
    # Each player's sessions lie together, in order of day.
    places, firsts = np.arange(len(rows)), np.diff(rows, prepend=-1) != 0
    numbers = places - np.maximum.accumulate(places * firsts)
    own = np.full((numbers.max(initial=0) + 1, placed.shape[0]), np.nan, order="F")
    own[numbers, rows] = played[counted]
    means = pd.DataFrame(own).ewm(halflife=_USUAL_HALF_LIFE_SESSIONS).mean().to_numpy()
    smoothed = np.full(placed.shape, np.nan)
    smoothed[rows, columns] = means[numbers, rows]
    last = np.maximum(latest(~np.isnan(smoothed)), 0)
    usual = shifted(np.take_along_axis(smoothed, last, axis=1), 1)
    return np.where(np.isnan(usual), squad, usual), squad[0]


class Workload(Struct, frozen=True, eq=False, dict=True, weakref=True):
    grid: Grid

    @staticmethod
    def on(records: Records, last_day: date | None = None) -> "Workload":
        return Workload(build_grid(records, last_day or records.default_day, HISTORY_DAYS))

    @cached_property
    def _loads(self) -> dict[str, Load]:
        return {}

    def load(self, metric: str) -> Load:
        if metric not in self._loads:
            self._loads[metric] = daily_load(self.grid, metric)
        return self._loads[metric]

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.grid)

    @cached_property
    def exposure_minutes(self) -> Floats:
        """For each session, the minutes played; the usual where none were recorded."""
        sessions = self.grid.sessions
        played = sessions["played_minutes"].to_numpy()
        usual = self.usual_minutes(*self.outcomes.cells, self.outcomes.is_match)
        return np.where(np.isnan(played), usual, played) * sessions["happened"].to_numpy()

    @cached_property
    def minutes(self) -> dict[bool, tuple[Floats, Floats]]:
        """By whether it is a match: each player's usual minutes each morning, and the squad's."""
        grid = self.grid
        defaults = {
            SessionType.MATCH: grid.records.settings.match_length,
            SessionType.TRAINING: _TRAINING_MINUTES,
        }
        return {
            kind == SessionType.MATCH: grid.kept.get(_usual, grid.placed, kind, default, name=kind)
            for kind, default in defaults.items()
        }

    def usual_minutes(self, rows: Ints, columns: Ints, is_match: Flags) -> Floats:
        return np.where(
            is_match, self.minutes[True][0][rows, columns], self.minutes[False][0][rows, columns]
        )

    def squad_minutes(self, columns: Ints, is_match: Flags) -> Floats:
        return np.where(is_match, self.minutes[True][1][columns], self.minutes[False][1][columns])
