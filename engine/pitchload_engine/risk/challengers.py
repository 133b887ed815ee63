"""Models that may earn a share of the headline from their record at this club."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import Struct, field

from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.survival import SurvivalFeatures
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_models import survival
from pitchload_models.native import LibraryUnavailable
from pitchload_models.survival import Xgbse

FEWEST_INJURIES = 10
_LEARNS_FROM_DAYS = 4 * 365
_SELECTION_DAYS = 24 * 7


class XgbseChallenger(Struct, dict=True):
    assessor: Assessor
    fits: Fits
    switched_off: dict[str, str]
    """The ensemble's. This model adds itself when it finds that xgboost will not load."""
    _models: dict[int, Xgbse | None] = field(default_factory=dict)

    @property
    def bin_minutes(self) -> float:
        """The paper's 30 minutes, for a match of 90."""
        return self.assessor.grid.records.settings.match_length / 3

    @cached_property
    def training_sessions(self) -> Floats:
        sessions = self.assessor.training_sessions
        cells = sessions.rows, sessions.columns, sessions.is_match
        return SurvivalFeatures(self.assessor.features, *cells).matrix()

    def _inputs(self, chosen: Flags | slice) -> tuple[Floats, Floats, Flags]:
        sessions = self.assessor.training_sessions
        return self.training_sessions[chosen], sessions.minutes[chosen], sessions.injured[chosen]

    @contextmanager
    def _unless_unavailable(self) -> Iterator[None]:
        try:
            yield
        except LibraryUnavailable as fault:
            self.switched_off["xgbse"] = f"XGBSE is switched off: {fault}."

    def _can_fit(self, chosen: Flags | slice) -> bool:
        injuries = self.assessor.training_sessions.injured[chosen].sum()
        return bool(injuries >= FEWEST_INJURIES) and "xgbse" not in self.switched_off

    def _fit(self, chosen: Flags | slice, importance: Floats) -> Xgbse:
        return survival.fit(*self._inputs(chosen), self.bin_minutes, survival.selected(importance))

    def fit_on(self, chosen: Flags | slice) -> Xgbse | None:
        """None where those of the club's sessions hold too few injuries, or it is switched off."""
        if self._can_fit(chosen):
            with self._unless_unavailable():
                return self._fit(chosen, survival.importance(*self._inputs(chosen)))
        return None

    def _stored(self, name: str, column: int, fit: Callable[[], Any]) -> Any:
        digest = self.assessor.digests.of_challengers(column)
        return self.fits.get(f"{name} {self.bin_minutes} {digest}", [], fit)

    def _importance_before(self, column: int) -> Floats:
        def fit() -> Any:
            return survival.importance(*self._inputs(self._before(column))).tolist()

        return np.array(self._stored("importance", column, fit))

    def _before(self, column: int) -> slice:
        days = [column - _LEARNS_FROM_DAYS, column]
        return slice(*np.searchsorted(self.assessor.training_sessions.columns, days))

    def importance(self, fitted_on: int) -> Floats | None:
        """That by which the features of that morning's model were selected."""
        for column in (self.assessor.period_start(fitted_on, _SELECTION_DAYS), fitted_on):
            if self._can_fit(self._before(column)):
                with self._unless_unavailable():
                    return self._importance_before(column)
        return None

    def _model(self, fitted_on: int) -> Xgbse | None:
        chosen = self._before(fitted_on)
        if self._can_fit(chosen) and (importance := self.importance(fitted_on)) is not None:
            with self._unless_unavailable():
                return Xgbse.from_data(
                    self._stored(
                        "xgbse", fitted_on, lambda: self._fit(chosen, importance).to_data()
                    )
                )
        return None

    def model(self, fitted_on: int) -> Xgbse | None:
        """As it stood on the morning of that column."""
        if fitted_on not in self._models:
            self._models[fitted_on] = self._model(fitted_on)
        return self._models[fitted_on]

    def training_rates(self, chosen: Ints, fitted_on: int) -> Floats:
        """As `rates`, for logged sessions, whose features are at hand."""
        matrix = self.training_sessions[chosen]
        model = self.model(fitted_on) if len(matrix) else None
        return model.rates(matrix) if model else np.full((len(matrix), survival.BINS), np.nan)

    def rates(
        self, rows: Ints, columns: Ints, is_match: Flags, fitted_on: Ints, progress: Progress
    ) -> Floats:
        """Sessions by bins of minutes; NaN where it had too little to learn from."""
        refits, models = np.unique(fitted_on).tolist(), {}
        for done, column in enumerate(refits):
            progress(done, len(refits), "Refitting the club's own model")
            if model := self.model(column):
                models[column] = model
        read = {place for model in models.values() for place in model.forest.feature.tolist()}
        matrix = SurvivalFeatures(self.assessor.features, rows, columns, is_match).matrix(read)
        rates = np.full((len(rows), survival.BINS), np.nan)
        for column, model in models.items():
            rates[fitted_on == column] = model.rates(matrix[fitted_on == column])
        return rates
