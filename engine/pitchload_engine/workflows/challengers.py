"""Models that may earn a share of the headline from their record at this club."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.store.fits import Fits
from pitchload_engine.workflows.assessing import Assessor
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.survival_features import SurvivalFeatures
from pitchload_models import survival
from pitchload_models.survival import Xgbse

FEWEST_INJURIES = 10
_LEARNS_FROM_DAYS = 4 * 365


@dataclass
class XgbseChallenger:
    assessor: Assessor
    fits: Fits
    tuning: survival.Tuning = field(default_factory=survival.Tuning)
    _models: dict[int, Xgbse | None] = field(default_factory=dict)

    @property
    def bin_minutes(self) -> float:
        """The paper's 30 minutes, for a match of 90."""
        return self.assessor.grid.records.settings.match_length / 3

    @cached_property
    def features(self) -> SurvivalFeatures:
        return SurvivalFeatures(self.assessor.features)

    @cached_property
    def lessons(self) -> Floats:
        one = self.assessor.lessons
        return self.features.matrix(one.rows, one.columns, one.is_match)

    def fit_on(self, chosen: Flags | slice) -> Xgbse | None:
        """None where those of the club's sessions hold too few injuries."""
        one = self.assessor.lessons
        if one.injured[chosen].sum() < FEWEST_INJURIES:
            return None
        inputs: list[Any] = [self.lessons[chosen], one.minutes[chosen], one.injured[chosen]]

        def fit() -> object:
            return survival.fit(
                inputs[0], inputs[1], inputs[2], self.bin_minutes, self.tuning
            ).to_data()

        return Xgbse.from_data(
            self.fits.get(f"xgbse 1 {self.tuning} {self.bin_minutes}", inputs, fit)
        )

    def model(self, fitted_on: int) -> Xgbse | None:
        """As it stood on the morning of that column."""
        if fitted_on not in self._models:
            first, last = np.searchsorted(
                self.assessor.lessons.columns, [fitted_on - _LEARNS_FROM_DAYS, fitted_on]
            )
            self._models[fitted_on] = self.fit_on(slice(first, last))
        return self._models[fitted_on]

    def rates(
        self, rows: Ints, columns: Ints, is_match: Flags, fitted_on: Ints, progress: Progress
    ) -> Floats:
        """Sessions by bins of minutes; NaN where it had too little to learn from."""
        rates = np.full((len(rows), survival.BINS), np.nan)
        refits = np.unique(fitted_on).tolist()
        for done, column in enumerate(refits):
            progress(done, len(refits), "Refitting the club's own model")
            if model := self.model(column):
                cells = fitted_on == column
                rates[cells] = model.rates(
                    self.features.matrix(rows[cells], columns[cells], is_match[cells])
                )
        return rates
