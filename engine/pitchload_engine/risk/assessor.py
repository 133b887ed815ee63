"""Risk for any player on any morning, from what the club knew by then."""

from functools import cached_property
from typing import TypeVar

import numpy as np
from msgspec import Struct, field
from msgspec.structs import astuple

from pitchload_engine.domain.briefing import HISTORY_DAYS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.digests import Digests
from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_engine.risk.features.exposure import Exposures, exposures
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_models import hazard
from pitchload_models.decisions import Lengths, Schedule, Stakes
from pitchload_models.priors import Prior

REASONS = tuple(dict.fromkeys(term.reason for term in TERMS.values() if term.reason != "base"))
_IN_REASON = np.array(
    [[term.reason == group for group in REASONS] for term in TERMS.values()], dtype=float
)
_FRAILTY = list(TERMS).index("frailty")
_SCHEDULE_DAYS = 84
_STORED_DAYS = HISTORY_DAYS + 14
"""The weights of a briefing's weeks. A replay's hundreds take as long to store as to fit."""
_Columns = TypeVar("_Columns", int, Ints)


class Assessment(Struct, frozen=True):
    """One entry for each planned session."""

    log_hazard: Floats
    usual_log_hazard: Floats
    """That of a typical player in the same kind of session."""
    spread: Floats
    reasons: Floats
    """Sessions by REASONS. They add up to the difference between the two log hazards."""


class Assessor(Struct, dict=True):
    """The weights are refitted for each Monday; a player's terms move every day."""

    grid: Grid
    prior: Prior
    fits: Fits | None = None
    _posteriors: dict[int, hazard.Posterior] = field(default_factory=dict)

    @cached_property
    def features(self) -> Features:
        return Features(self.grid, self.prior.base_rates)

    @cached_property
    def exposures(self) -> Exposures:
        return exposures(self.features)

    @cached_property
    def training_sessions(self) -> Exposures:
        """The exposures that the injury log covers, and that no injury put on record.

        XGBSE samples them by their place. So within a day they go by the players' minutes, and
        neither a name nor the order of a file's rows can move an estimate.
        """
        logged = self.exposures.take(self.exposures.is_lesson)
        player_ids = np.array(list(self.grid.rows), dtype=np.int64)[logged.rows]
        usual = (own[logged.rows, logged.columns] for own, _ in self.features.minutes.values())
        keys = player_ids, *usual, logged.minutes, logged.columns
        return logged.take(self.grid.kept.get(np.lexsort, keys))

    @cached_property
    def digests(self) -> Digests:
        return Digests(self.features, self.training_sessions)

    @cached_property
    def training_terms(self) -> Floats:
        return self.features.matrix(
            self.training_sessions.rows,
            self.training_sessions.columns,
            self.training_sessions.is_match,
        )

    def period_start(self, columns: _Columns, days: int) -> _Columns:
        """For whole weeks a Monday, counted from a fixed day so that no record can move it."""
        return columns - (columns + self.grid.first_day - 1) % days

    def monday(self, columns: _Columns) -> _Columns:
        return self.period_start(columns, 7)

    def learned_from(self, column: int) -> tuple[int, int]:
        """How many of the club's sessions and injuries stand behind that day's weights."""
        known = int(np.searchsorted(self.training_sessions.columns, self.monday(column)))
        return known, int(self.training_sessions.injured[:known].sum())

    def fit_on(self, chosen: Flags | slice, start: Floats | None = None) -> hazard.Posterior:
        minutes, injured = (
            self.training_sessions.minutes[chosen],
            self.training_sessions.injured[chosen],
        )
        return hazard.update(
            self.prior.posterior, self.training_terms[chosen], minutes, injured, start
        )

    def _fit_first(self, known: int) -> hazard.Posterior:
        fitted = self._posteriors.copy()  # Another thread may be adding to it.
        nearest = min(fitted, key=lambda other: abs(other - known), default=None)
        return self.fit_on(slice(known), None if nearest is None else fitted[nearest].mean)

    def posterior(self, fitted_on: int) -> hazard.Posterior:
        known = int(np.searchsorted(self.training_sessions.columns, fitted_on))
        if known in self._posteriors:
            return self._posteriors[known]
        if self.fits and known and fitted_on >= self.grid.shape[1] - _STORED_DAYS:
            stored = self.fits.get(
                f"hazard {self.digests.of_hazard(fitted_on)}",
                astuple(self.prior.posterior),
                lambda: [values.tolist() for values in astuple(self._fit_first(known))],
            )
            self._posteriors[known] = hazard.Posterior(*map(np.array, stored))
        else:
            self._posteriors[known] = self._fit_first(known)
        return self._posteriors[known]

    def assess(self, rows: Ints, columns: Ints, is_match: Flags) -> Assessment:
        terms = self.features.matrix(rows, columns, is_match)
        unsure = self.features.frailty_variance(rows, columns)
        effects, spread = np.empty(terms.shape), np.empty(len(rows))
        fitted_on = self.monday(columns)
        for column in np.unique(fitted_on):
            cells, posterior = fitted_on == column, self.posterior(column)
            effects[cells] = terms[cells] * posterior.mean
            frailty = unsure[cells] * posterior.mean[_FRAILTY] ** 2
            spread[cells] = hazard.spread(posterior, terms[cells], frailty)
        base = effects[:, ~_IN_REASON.any(axis=1)].sum(axis=1)
        return Assessment(effects.sum(axis=1), base, spread, effects @ _IN_REASON)

    def stakes(
        self, rows: Ints, columns: Ints, is_match: Flags, match_value: float | None = None
    ) -> Stakes:
        """From the injuries that had ended, and the weeks that had been played, by the first day.

        A `match_value` stands for every player and fixture.
        """
        records, known_by = self.grid.records, int(columns.min(initial=self.grid.shape[1]))
        logged = self.features.outcomes.logged
        ended = [
            s
            for s in self.grid.absences
            if s.injury.tracks_return and s.back <= known_by and s.onset >= 0 and logged[s.onset]
        ]
        own = np.array([s.back - s.onset - 1 for s in ended if s.is_outcome], dtype=float)
        lengths, schedule = Lengths.blend(self.prior.days_lost, own), self._schedule(known_by)
        if match_value:
            return Stakes(lengths, schedule, is_match, match_value)
        ordinary = records.settings.match_value
        values = np.array([player.match_value or ordinary for player in records.players.values()])
        importance, teams = np.ones(np.shape(columns)), records.teams
        playing = self.grid.team[rows, columns]
        playing = np.where(playing > 0, playing, teams.main)
        for fixture in records.all_fixtures:
            if fixture.match_value:
                is_it = (columns == self.grid.column(fixture.day)) & (
                    playing == teams.owner(fixture.team)
                )
                importance[is_it] = fixture.match_value / ordinary
        return Stakes(lengths, schedule, is_match, values[rows], importance)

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
