"""From a forecast to estimates with advice: what the briefing and the plan both show."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pitchload_engine.domain.briefing import Curve, Estimate
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.ensemble import Forecast
from pitchload_engine.risk.reasons import Explainer
from pitchload_engine.workload.grid import Absence, Flags, Ints
from pitchload_models.decisions import Stakes

_WHOLE_MINUTES = np.arange(301.0)


def tier_of(times_usual: float, tiers: dict[str, float]) -> str:
    # By the figure as it is shown, so that "2.0 times" never has two tiers.
    return next(
        (name for name in ("high", "raised") if round(times_usual, 1) >= tiers[name]), "usual"
    )


@dataclass(frozen=True)
class Advisor:
    """For a set of planned sessions. Nothing is fitted here, so it answers at once."""

    assessor: Assessor
    rows: Ints
    columns: Ints
    is_match: Flags
    forecast: Forecast
    match_value: float | None = None
    certainty: float | None = None

    @cached_property
    def _stakes(self) -> Stakes:
        return self.assessor.stakes(self.rows, self.columns, self.is_match, self.match_value)

    @cached_property
    def _highest_risk(self) -> Floats:
        usual = self.assessor.grid.records.settings.certainty
        return self._stakes.highest_risk(usual if self.certainty is None else self.certainty)

    @cached_property
    def _absences(self) -> dict[int, list[Absence]]:
        absences = defaultdict(list)
        for absence in self.assessor.grid.absences:
            absences[absence.row].append(absence)
        return absences

    @cached_property
    def usual_minutes(self) -> Floats:
        return self.assessor.features.usual_minutes(self.rows, self.columns, self.is_match)

    @cached_property
    def squad_minutes(self) -> Floats:
        return self.assessor.features.squad_minutes(self.columns, self.is_match)

    def explainer(self, index: int) -> Explainer:
        row = int(self.rows[index])
        return Explainer(self.assessor, row, int(self.columns[index]), self._absences[row])

    def curve(self, index: int, longest: float) -> Curve:
        minutes = np.linspace(0, longest, 61)
        return Curve(
            minutes, *self.forecast.take(np.full(len(minutes), index)).figures(minutes, minutes)
        )

    def estimate(self, index: int, minutes: float, squad_minutes: float) -> Estimate:
        """`squad_minutes` are those of the usual risk, with which this one is compared."""
        figures = self.forecast.take(np.array([index])).figures(
            np.array([minutes]), np.array([squad_minutes])
        )
        probability, low, high, usual = figures[:, 0].tolist()
        limit = self._highest_risk[index]
        tolerable = (
            self.forecast.take(np.full(len(_WHOLE_MINUTES), index)).probability(_WHOLE_MINUTES)
            <= limit
        )
        return Estimate(
            minutes,
            probability,
            low,
            high,
            probability / usual,
            tier_of(probability / usual, self.assessor.prior.tiers),
            "rest" if probability > limit else "play",
            float(self._stakes.certainty(np.full(len(self.rows), probability))[index]),
            None if tolerable.all() else float(max(tolerable.sum() - 1, 0)),
            self.explainer(index).reasons(
                self.forecast.hazard.reasons[index],
                minutes,
                squad_minutes,
                probability / usual,
                is_usual=abs(minutes - self.usual_minutes[index]) < 1,
            ),
        )
