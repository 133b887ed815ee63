"""XGBSE's features: the survival paper's for each load metric, and the hazard model's terms."""

from collections.abc import Container, Iterator
from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.rolling import Rolling, decayed, ratio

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


class SurvivalFeatures(Struct, frozen=True, dict=True):
    """Of some planned sessions. A feature is worked out only if it is wanted."""

    features: Features
    rows: Ints
    columns: Ints
    is_match: Flags

    @cached_property
    def _known_on(self) -> Ints:
        return self.features.last_known[self.rows, self.columns]

    @cached_property
    def _timed(self) -> list[tuple[Flags, Flags]]:
        """For each kind of session: the planned ones, and the grid's that have minutes."""
        sessions = self.features.grid.sessions
        has_minutes = sessions["played_minutes"].to_numpy() > 0
        kinds = (self.is_match, SessionType.MATCH), (~self.is_match, SessionType.TRAINING)
        return [
            (planned, has_minutes & (sessions["session_type"] == kind).to_numpy())
            for planned, kind in kinds
            if planned.any()
        ]

    def _pace(self, metric: str) -> Floats:
        """The usual intensity, since the day's own, which the paper uses, is not yet known."""
        placed, paces = self.features.grid.placed, np.full(len(self.rows), np.nan)
        loads, minutes = (placed.sessions[name].to_numpy() for name in (metric, "played_minutes"))
        for planned, timed in self._timed if metric != "minutes" else ():
            counted, chosen = timed & ~np.isnan(loads), planned & (self.columns > 0)
            eves = self.rows[chosen], self.columns[chosen] - 1
            totals = (placed.total(np.where(counted, values, 0)) for values in (loads, minutes))
            paces[chosen] = ratio(*(decayed(total, 28)[eves] for total in totals))
        return paces

    def _views(self, metric: str, views: list[str]) -> Iterator[Floats]:
        rolling, known_on = self.features.load(metric).rolling, self._known_on
        last = int(known_on.max(initial=0))
        first = int(known_on.min(initial=last, where=known_on >= 0))
        recent = rolling.between(first, last)
        cells = self.rows, np.maximum(known_on, first) - last - 1  # Counted from the right.
        # Zeros for rest mean nothing until the player has been measured on this metric.
        is_worked = rolling.load > 0
        began = np.where(is_worked.any(axis=1), is_worked.argmax(axis=1), is_worked.shape[1])
        for view in views:
            if view == "pace":
                yield self._pace(metric)
                continue
            if view == "ewma":
                smoothed = self.features.grid.kept.get(Rolling.ewma, rolling, 21, name=metric)
                values = smoothed[self.rows, known_on]
                values[np.isnan(recent.acute[cells])] = np.nan
            elif view == "ratio":
                values = ratio(recent.mean(6)[cells], recent.chronic[cells])
            else:
                values = recent.monotony[cells]
            yield np.where(known_on >= began[self.rows], values, np.nan)

    def matrix(self, wanted: Container[int] = range(len(LABELS))) -> Floats:
        """Sessions by LABELS. NaN is unknown, or not among the `wanted` places."""
        matrix = np.full((len(self.rows), len(LABELS)), np.nan, dtype=np.float32)
        matrix[:, : len(_OURS)] = self.features.values(list(_OURS), self.rows, self.columns)
        matrix[:, list(_OURS).index("match")] = self.is_match
        for number, metric in enumerate(_METRICS):
            places = enumerate(_VIEWS, len(_OURS) + number * len(_VIEWS))
            views = {place: view for place, view in places if place in wanted}
            if views and self.features.grid.placed.has_metric(metric):
                found = self._views(metric, list(views.values()))
                matrix[:, list(views)] = np.column_stack(list(found))
        return matrix  # type: ignore[return-value]
