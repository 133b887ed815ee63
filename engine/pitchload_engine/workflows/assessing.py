"""Risk for any player on any morning, from what the club knew by then."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.exposure import Exposures, exposures
from pitchload_engine.workload.features import TERMS, Features
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_models import hazard
from pitchload_models.decisions import Lengths, Schedule, Stakes
from pitchload_models.priors import Prior

REASONS = tuple(dict.fromkeys(reason for reason in TERMS.values() if reason != "base"))
_IN_REASON = np.array(
    [[reason == group for group in REASONS] for reason in TERMS.values()], dtype=float
)
_FRAILTY = list(TERMS).index("frailty")
_SCHEDULE_DAYS = 84


@dataclass(frozen=True)
class Assessment:
    """One entry for each planned session."""

    log_hazard: Floats
    usual_log_hazard: Floats
    """That of a typical player in the same kind of session."""
    spread: Floats
    reasons: Floats
    """Sessions by REASONS. They add up to the difference between the two log hazards."""

    def probability(self, minutes: Floats) -> Floats:
        return hazard.probability(self.log_hazard, minutes)

    def interval(self, minutes: Floats) -> tuple[Floats, Floats]:
        return hazard.probability(self.log_hazard - self.spread, minutes), hazard.probability(
            self.log_hazard + self.spread, minutes
        )

    def usual(self, minutes: Floats) -> Floats:
        return hazard.probability(self.usual_log_hazard, minutes)


@dataclass
class Assessor:
    """The weights are refitted for each Monday; a player's terms move every day."""

    grid: Grid
    prior: Prior
    _beliefs: dict[int, hazard.Belief] = field(default_factory=dict)

    @cached_property
    def features(self) -> Features:
        return Features(self.grid, self.prior.base_rates)

    @cached_property
    def exposures(self) -> Exposures:
        return exposures(self.features)

    @cached_property
    def _lessons(self) -> tuple[Ints, Floats, Floats, Flags]:
        one, logged = self.exposures, self.exposures.logged
        terms = self.features.matrix(one.rows[logged], one.columns[logged], one.is_match[logged])
        return one.columns[logged], terms, one.minutes[logged], one.injured[logged]

    def monday(self, columns: Ints) -> Ints:
        return columns - (columns + self.grid.first_day - 1) % 7

    def learned_from(self, column: int) -> tuple[int, int]:
        """How many of the club's sessions and injuries stand behind that day's weights."""
        columns, _, _, injured = self._lessons
        known = int(np.searchsorted(columns, self.monday(np.array([column]))[0]))
        return known, int(injured[:known].sum())

    def belief(self, monday: int) -> hazard.Belief:
        columns, terms, minutes, injured = self._lessons
        known = int(np.searchsorted(columns, monday))
        if known not in self._beliefs:
            nearest = min(self._beliefs, key=lambda other: abs(other - known), default=None)
            start = None if nearest is None else self._beliefs[nearest].mean
            self._beliefs[known] = hazard.update(
                self.prior.belief, terms[:known], minutes[:known], injured[:known], start
            )
        return self._beliefs[known]

    def assess(self, rows: Ints, columns: Ints, is_match: Flags) -> Assessment:
        terms = self.features.matrix(rows, columns, is_match)
        unsure = self.features.frailty_variance(rows, columns)
        effects, spread = np.empty(terms.shape), np.empty(len(rows))
        mondays = self.monday(columns)
        for monday in np.unique(mondays):
            week, belief = mondays == monday, self.belief(monday)
            effects[week] = terms[week] * belief.mean
            spread[week] = hazard.spread(
                belief, terms[week], unsure[week] * belief.mean[_FRAILTY] ** 2
            )
        return Assessment(
            effects.sum(axis=1), effects[:, :2].sum(axis=1), spread, effects @ _IN_REASON
        )

    def stakes(self, column: int, is_match: Flags, match_value: float | Floats) -> Stakes:
        """From the injuries that had ended, and the weeks that had been played, by that morning."""
        own = [
            s.back - s.onset - 1
            for s in self.grid.spells
            if s.is_outcome and s.injury.tracks_return and s.back <= column
        ]
        return Stakes(
            Lengths.blend(self.prior.days_lost, np.array(own, dtype=float)),
            self._schedule(column),
            is_match,
            match_value,
        )

    def _schedule(self, column: int) -> Schedule:
        weeks = min(_SCHEDULE_DAYS, column) // 7
        recent = slice(column - 7 * weeks, column)
        squad_days = self.grid.squad_day[:, recent].reshape(len(self.grid.rows), weeks, 7)
        matches = squad_days & self.grid.match_day[:, recent].reshape(squad_days.shape)
        active = squad_days.any(axis=2)
        if active.any(axis=0).sum() < 4:
            return Schedule()
        a_week = matches.sum() / active.sum()
        # With no match on record, the exports most likely do not say which sessions were.
        if not a_week:
            return Schedule(trainings_a_week=max(squad_days.sum() / active.sum() - 1, 1))
        return Schedule(a_week, squad_days.sum() / active.sum() - a_week)
