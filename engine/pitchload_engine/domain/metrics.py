"""The metric dictionary: every number that a session or a wellness answer can carry."""

import math
import re
from typing import Literal

from msgspec import Struct

from pitchload_engine.domain.text import fold
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS


class Metric(Struct, frozen=True):
    key: str
    label: str
    unit: str
    highest: float
    """One session cannot exceed this: a larger value is set aside."""
    combine: Literal["sum", "max", "mean"] = "sum"
    vendor_defined: bool = False
    """Whether its meaning changes with the vendor or the club's thresholds."""


_OWN = "own:"
_NAME_AND_UNIT = re.compile(r"(.+?) ?[(\[]([^\d()\[\]]{1,8})[)\]]")
_PEAK = re.compile(r"(?<![a-z])(max|peak|top|best|highest)")
_LEVEL = re.compile(
    r"[%/]|(?<![a-z])(avg|av|average|mean|media|moy|per|percent|pct|ratio|index|rate|score|balance"
    r"|rating|weight|mass|hrv|bpm|temp)(?![a-z])"
)


def own_key(name: str) -> str:
    """The metric key of one of the club's own measures, which is named after its column."""
    return _OWN + name


def own_name(key: str) -> str:
    return key.removeprefix(_OWN)


def is_own(key: object) -> bool:
    return isinstance(key, str) and key.startswith(_OWN)


class _Metrics(dict[str, Metric]):
    """It lists the metrics that every club has, and also looks up any club's own."""

    def __missing__(self, key: str) -> Metric:
        if not is_own(key):
            raise KeyError(key)
        name = own_name(key)
        label, unit = found.groups() if (found := _NAME_AND_UNIT.fullmatch(name)) else (name, "AU")
        text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
        if _PEAK.search(text):
            return Metric(key, label, unit, math.inf, "max")
        return Metric(key, label, unit, math.inf, "mean" if _LEVEL.search(text) else "sum")


METRICS = _Metrics(
    {
        metric.key: metric
        for metric in (
            Metric("minutes", "Minutes", "min", 720),
            Metric("distance_m", "Distance", "m", 100_000),
            Metric("hsr_m", "High-speed running", "m", 15_000, vendor_defined=True),
            Metric("sprint_m", "Sprint distance", "m", 10_000, vendor_defined=True),
            Metric("hmld_m", "High metabolic load distance", "m", 20_000, vendor_defined=True),
            Metric("accelerations", "Accelerations", "count", 5000, vendor_defined=True),
            Metric("decelerations", "Decelerations", "count", 5000, vendor_defined=True),
            Metric("acceleration_m", "Acceleration distance", "m", 20_000, vendor_defined=True),
            Metric("deceleration_m", "Deceleration distance", "m", 20_000, vendor_defined=True),
            Metric("player_load", "Body load", "AU", 20_000, vendor_defined=True),
            Metric("max_speed_mps", "Top speed", "m/s", FASTEST_HUMAN_MPS, "max"),
            Metric("hr_mean_bpm", "Mean heart rate", "bpm", 230, "mean"),
            Metric("hr_max_bpm", "Highest heart rate", "bpm", 240, "max"),
            Metric("rpe", "RPE", "0-10", 10, "mean"),
            Metric("srpe", "Session RPE load", "AU", 7200),
        )
    }
)
LOADS = tuple(key for key, metric in METRICS.items() if metric.combine == "sum")
DISTANCES = tuple(key for key, metric in METRICS.items() if metric.unit == "m")
DEVICE_METRICS = tuple(key for key in METRICS if key not in ("minutes", "rpe", "srpe"))

# Kept on the club's own scale, whichever way round it runs.
WELLNESS_ITEMS = {
    "fatigue": "Fatigue",
    "soreness": "Soreness",
    "sleep_quality": "Sleep quality",
    "sleep_hours": "Hours slept",
    "stress": "Stress",
    "mood": "Mood",
    "readiness": "Readiness",
}
