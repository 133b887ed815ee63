"""XGBSE's features: the survival paper's for each load metric, and the hazard model's terms."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.mornings import yesterday
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.rolling import decayed, ratio

_METRICS = (
    "distance_m",
    "hmld_m",
    "hsr_m",
    "accelerations",
    "decelerations",
    "acceleration_m",
    "deceleration_m",
    "srpe",
    "minutes",
)
_VIEWS = {
    "pace": "usual per minute",
    "ewma": "21-day average",
    "ratio": "6:28-day ratio",
    "monotony": "monotony",
}
_OURS = {
    "match": "Match or training",
    "return_3": "Return in the last days",
    "return_14": "Return in the last weeks",
    "return_60": "Return in the last months",
    "return_365": "Injuries in the last years",
    "days_lost": "Days lost",
    "frailty": "Injuries for the minutes played",
    "muscle_injuries": "Muscle injuries",
    "missed": "Share of matches missed",
    "missed_training": "Share of training missed",
    "layoff": "Missed the last match",
    "goalkeeper": "Goalkeeper",
    "usual_minutes": "Usual match minutes",
    "age": "Age",
    **{f"wellness_{item}": label for item, label in WELLNESS_ITEMS.items()},
}
LABELS = [
    *_OURS.values(),
    *(f"{METRICS[metric].label}, {view}" for metric in _METRICS for view in _VIEWS.values()),
]


@dataclass(frozen=True)
class SurvivalFeatures:
    features: Features

    def _pace(self, metric: str, kind: str) -> Floats:
        """The usual intensity, since the day's own, which the paper uses, is not yet known."""
        grid = self.features.grid
        sessions = grid.sessions
        counted = (
            (sessions["session_type"] == kind)
            & sessions[metric].notna()
            & (sessions["played_minutes"] > 0)
        )
        totals = (
            decayed(grid.total(sessions[name].where(counted, 0)), 28)
            for name in (metric, "played_minutes")
        )
        return yesterday(ratio(*totals), np.nan)

    @cached_property
    def _grids(self) -> dict[tuple[str, str], np.ndarray]:
        grids: dict[tuple[str, str], np.ndarray] = {}
        for metric in _METRICS:
            if self.features.grid.has_metric(metric):
                # A copy, so that its figures are not kept once they have been read.
                rolling = replace(self.features.load(metric).rolling)
                # Zeros for rest mean nothing until the player has been measured on this metric.
                has_begun = np.cumsum(rolling.load > 0, axis=1) > 0
                views = {
                    "ewma": np.where(np.isnan(rolling.acute), np.nan, rolling.ewma(21)),
                    "ratio": ratio(rolling.mean(6), rolling.chronic),
                    "monotony": rolling.monotony,
                }
                views = {
                    name: self.features.as_last_known(np.where(has_begun, values, np.nan))
                    for name, values in views.items()
                }
                if metric != "minutes":
                    views |= {kind: self._pace(metric, kind) for kind in ("match", "training")}
                grids |= {
                    (metric, name): values.astype(np.float32) for name, values in views.items()
                }
        return grids

    def matrix(self, rows: Ints, columns: Ints, is_match: Flags) -> Floats:
        """Sessions by LABELS, with NaN for unknown."""
        matrix = np.full((len(rows), len(LABELS)), np.nan, dtype=np.float32)
        matrix[:, : len(_OURS)] = self.features.values(list(_OURS), rows, columns)
        matrix[:, list(_OURS).index("match")] = is_match
        for (metric, name), values in self._grids.items():
            view, chosen = (
                (name, slice(None)) if name in _VIEWS else ("pace", is_match == (name == "match"))
            )
            index = len(_OURS) + _METRICS.index(metric) * len(_VIEWS) + list(_VIEWS).index(view)
            matrix[chosen, index] = values[rows[chosen], columns[chosen]]
        return matrix  # type: ignore[return-value]
