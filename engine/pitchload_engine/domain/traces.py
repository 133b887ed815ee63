"""One player's raw recording."""

from datetime import date

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.readings import Source

Floats = NDArray[np.float64]
EARTH_RADIUS_M = 6_371_008.8
_LONG_GAP_S = (60.0, 300.0)
_SPARSEST_STEP_S = 1800.0


class UnusableTrace(PitchloadError):
    """One stored trace cannot be read. The club's others are not affected."""


class Trace(Struct, frozen=True):
    """Samples in rising time. A channel is None if not recorded, and NaN where it dropped out."""

    time_s: Floats
    speed_mps: Floats | None = None
    x_m: Floats | None = None
    y_m: Floats | None = None

    @property
    def recorded_s(self) -> float:
        """Its length without its long gaps."""
        steps_s = np.diff(self.time_s)
        return float(steps_s[~long_gaps(steps_s)].sum())


class Recording(Struct, frozen=True):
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
    is_on_foot: bool = True
    """False for a ride, a swim or a gym session, which add minutes and no running."""


def usual_step(steps_s: Floats) -> float:
    """The median time between samples, estimated from 500 of them."""
    return float(np.median(steps_s[:: len(steps_s) // 500 + 1])) if len(steps_s) else 0.0


def long_gaps(steps_s: Floats) -> NDArray[np.bool_]:
    """The steps between samples during which the unit is taken to have been off.

    Those over a minute; or up to five, for a watch that samples only every few seconds.
    """
    usual = usual_step(steps_s)
    limit = max(float(np.clip(60 * usual, *_LONG_GAP_S)), min(3 * usual, _SPARSEST_STEP_S))
    return steps_s > limit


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
