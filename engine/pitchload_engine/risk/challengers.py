"""Models that may earn a share of the headline from their record at this club."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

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


@dataclass
class XgbseChallenger:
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
    def features(self) -> SurvivalFeatures:
        return SurvivalFeatures(self.assessor.features)

    @cached_property
    def training_sessions(self) -> Floats:
        one = self.assessor.training_sessions
        return self.features.matrix(one.rows, one.columns, one.is_match)

    def _inputs(self, chosen: Flags | slice) -> tuple[Floats, Floats, Flags]:
        one = self.assessor.training_sessions
        return self.training_sessions[chosen], one.minutes[chosen], one.injured[chosen]

    @contextmanager
    def _unless_unavailable(self) -> Iterator[None]:
        try:
            yield
        except LibraryUnavailable as fault:
            self.switched_off["xgbse"] = f"XGBSE is switched off: {fault}."

    def _can_fit(self, chosen: Flags | slice) -> bool:
        injuries = self.assessor.training_sessions.injured[chosen].sum()
        return bool(injuries >= FEWEST_INJURIES) and "xgbse" not in self.switched_off

    def _importance_in(self, chosen: Flags | slice) -> Floats:
        inputs = self._inputs(chosen)
        return np.array(
            self.fits.get("importance 1", inputs, lambda: survival.importance(*inputs).tolist())
        )

    def fit_on(self, chosen: Flags | slice, importance: Floats | None = None) -> Xgbse | None:
        """None where those of the club's sessions hold too few injuries, or it is switched off."""
        if not self._can_fit(chosen):
            return None
        with self._unless_unavailable():
            inputs = self._inputs(chosen)
            kept = survival.selected(
                self._importance_in(chosen) if importance is None else importance
            )
            return Xgbse.from_data(
                self.fits.get(
                    f"xgbse 2 {self.bin_minutes} {kept}",
                    inputs,
                    lambda: survival.fit(*inputs, self.bin_minutes, kept).to_data(),
                )
            )
        return None

    def _before(self, column: int) -> slice:
        days = [column - _LEARNS_FROM_DAYS, column]
        return slice(*np.searchsorted(self.assessor.training_sessions.columns, days))

    def importance(self, fitted_on: int) -> Floats | None:
        """That by which the features of that morning's model were selected."""
        for column in (self.assessor.period_start(fitted_on, _SELECTION_DAYS), fitted_on):
            if self._can_fit(self._before(column)):
                with self._unless_unavailable():
                    return self._importance_in(self._before(column))
        return None

    def model(self, fitted_on: int) -> Xgbse | None:
        """As it stood on the morning of that column."""
        if fitted_on not in self._models:
            self._models[fitted_on] = self.fit_on(
                self._before(fitted_on), self.importance(fitted_on)
            )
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
        rates = np.full((len(rows), survival.BINS), np.nan)
        matrix, refits = (
            self.features.matrix(rows, columns, is_match),
            np.unique(fitted_on).tolist(),
        )
        for done, column in enumerate(refits):
            progress(done, len(refits), "Refitting the club's own model")
            if model := self.model(column):
                cells = fitted_on == column
                rates[cells] = model.rates(matrix[cells])
        return rates
