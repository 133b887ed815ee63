"""One player's raw recording."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from pitchload_engine.domain.readings import Source

Floats = NDArray[np.float64]
EARTH_RADIUS_M = 6_371_008.8


@dataclass(frozen=True)
class Trace:
    """Samples in rising time. A channel is None if not recorded, and NaN where it dropped out."""

    time_s: Floats
    speed_mps: Floats | None = None
    x_m: Floats | None = None
    y_m: Floats | None = None


@dataclass(frozen=True)
class Recording:
    """A trace, with what its file says about it."""

    source: Source
    name: str
    day: date
    start_min: float | None
    trace: Trace
    rows: tuple[int, int]
    """Its first and last row in the file."""
    title: str | None = None
    session_type: str | None = None
    distance_m: float | None = None
    """The device's own total, where it gives one. So is `minutes`."""
    minutes: float | None = None


def to_metres(latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
    """East and north of the median fix, which also keeps the location out of the store."""
    fixed = np.isfinite(latitude) & np.isfinite(longitude) & ((latitude != 0) | (longitude != 0))
    if not fixed.any():
        return np.full_like(latitude, np.nan), np.full_like(latitude, np.nan)
    latitude_0, longitude_0 = np.median(latitude[fixed]), np.median(longitude[fixed])
    east = np.radians(longitude - longitude_0) * np.cos(np.radians(latitude_0))
    north = np.radians(latitude - latitude_0)
    return (
        np.where(fixed, east * EARTH_RADIUS_M, np.nan),
        np.where(fixed, north * EARTH_RADIUS_M, np.nan),
    )


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and the end (exclusive) of each stretch of true values."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
