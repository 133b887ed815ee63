"""From a raw trace at any rate to smooth speed, acceleration and position at 10 Hz."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pitchload_engine.domain.traces import Floats, Trace, long_gaps, runs, usual_step
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS

HZ = 10
_JUMP_MPS = 2 * FASTEST_HUMAN_MPS
_LONGEST_GLITCH_SAMPLES = 10
_POSITION_NOISE_M = 1.25
_SURGE_MPS = 5.0
_SPARSE_STEP_S = 0.5
SUSTAINED_MPS = 7.5
"""Faster than this for minutes on end is faster than the 1,500 m world record."""
_REACH = 3
"""Half of the smoothing window, in samples."""
_SHORTEST_GAP_S = 2.0
_LONGEST_S = 24 * 3600

_GRAVITY = 9.81
_GRASS = 1.29
_STEEPEST_MPS2 = 4.41
_ENERGY_COST = (155.4, -30.4, -43.3, 46.3, 19.5, 3.6)


def metabolic_power(speed_mps: Floats, acceleration_mps2: Floats) -> Floats:
    """W/kg, after di Prampero 2005 and Osgnach 2010. The fit holds only to the clamp."""
    slope = np.clip(acceleration_mps2, -_STEEPEST_MPS2, _STEEPEST_MPS2) / _GRAVITY
    cost = np.full(slope.shape, _ENERGY_COST[0])
    for coefficient in _ENERGY_COST[1:]:  # In place: polyval takes three times as long.
        cost *= slope
        cost += coefficient
    return np.asarray(speed_mps * _GRASS * np.sqrt(slope * slope + 1) * cost)


class Motion(Struct, frozen=True, dict=True):
    """A sample every tenth of a second from the trace's start. NaN within a gap."""

    speed_mps: Floats
    bridged_m: float
    """The straight lines across short gaps in positions: distance covered at an unknown speed."""

    @cached_property
    def acceleration_mps2(self) -> Floats:
        return _change(self.speed_mps) * (HZ / (2 * _REACH))

    @cached_property
    def power_w_kg(self) -> Floats:
        return metabolic_power(self.speed_mps, np.nan_to_num(self.acceleration_mps2))

    @property
    def distance_m(self) -> float:
        return float(np.nansum(self.speed_mps[1:]) / HZ + self.bridged_m)


def _change(values: Floats) -> Floats:
    """From _REACH samples before each one to as many after, or to the end if that is nearer."""
    padded = np.concatenate([np.full(_REACH, values[0]), values, np.full(_REACH, values[-1])])
    return np.asarray(padded[2 * _REACH :] - padded[: -2 * _REACH])


def _windowed(ticks: Floats, time_s: Floats, steps: Floats) -> Floats:
    """The sum of steps within each window. It works by time, so the sampling rate drops out."""
    running = np.empty(len(time_s))
    running[0] = 0
    np.cumsum(steps, out=running[1:])
    return _change(np.interp(ticks, time_s, running))


def _longest_step(seconds: Floats) -> float:
    return max(_SHORTEST_GAP_S, 5 * usual_step(seconds))


def _brief(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Without the long stretches: lasting speed is a vehicle's, and no glitch."""
    brief = flags.copy()
    for start, end in runs(flags):
        brief[start:end] = end - start <= _LONGEST_GLITCH_SAMPLES
    return brief


def _surges(speed_mps: Floats) -> NDArray[np.bool_]:
    """Sprinting speeds far above the median of the five about them."""
    about = np.median(sliding_window_view(np.pad(speed_mps, 2, "reflect"), 5), axis=1)
    return np.asarray(speed_mps > np.maximum(about + _SURGE_MPS, SUSTAINED_MPS))


def _jumps(seconds: Floats, metres: Floats) -> NDArray[np.bool_]:
    """The steps between positions that no one ran, and those with a position missing."""
    jumps = ~(metres < _JUMP_MPS * seconds)
    jumps |= _brief(metres > FASTEST_HUMAN_MPS * seconds + _POSITION_NOISE_M)
    # At a high rate one step is mostly noise, which smoothing deals with.
    if usual_step(seconds) >= _SPARSE_STEP_S:
        jumps |= _surges(metres / seconds)
    return jumps


def _per_second(ticks: Floats, time_s: Floats, metres: Floats, good_seconds: Floats) -> Floats:
    covered = _windowed(ticks, time_s, good_seconds)
    speed = np.divide(
        metres, covered, out=np.full(len(ticks), np.nan), where=covered > 0.9 * _REACH / HZ
    )
    return np.asarray(speed)


def _from_speed(ticks: Floats, time_s: Floats, speed_mps: Floats) -> Motion:
    seconds = np.diff(time_s)
    seconds[(seconds > _longest_step(seconds)) | long_gaps(seconds)] = 0
    metres = _windowed(ticks, time_s, (speed_mps[1:] + speed_mps[:-1]) / 2 * seconds)
    return Motion(_per_second(ticks, time_s, metres, seconds), 0.0)


def _from_positions(ticks: Floats, time_s: Floats, x_m: Floats, y_m: Floats) -> Motion:
    seconds, east, north = np.diff(time_s), np.diff(x_m), np.diff(y_m)
    metres = np.sqrt(east * east + north * north)
    is_lost = _jumps(seconds, metres) | long_gaps(seconds)
    is_gap = seconds > _longest_step(seconds)
    bad = np.flatnonzero(is_lost | is_gap)
    bridged = float(metres[is_gap & ~is_lost & (metres < SUSTAINED_MPS * seconds)].sum())
    seconds[bad] = east[bad] = north[bad] = 0
    east, north = (_windowed(ticks, time_s, steps) for steps in (east, north))
    return Motion(
        _per_second(ticks, time_s, np.sqrt(east * east + north * north), seconds),
        bridged,
    )


def clean(trace: Trace) -> Motion:
    """The unit's own speed is used where it gives one, and positions otherwise."""
    time_s = trace.time_s
    ticks = np.arange(int(min(time_s[-1], _LONGEST_S) * HZ + 1.5)) / HZ
    if trace.speed_mps is not None:
        known = (trace.speed_mps >= 0) & (trace.speed_mps < _JUMP_MPS)
        known &= ~_brief(trace.speed_mps > FASTEST_HUMAN_MPS)
        if known.sum() > 1:
            return _from_speed(ticks, time_s[known], trace.speed_mps[known])
    if trace.x_m is not None and trace.y_m is not None:
        fixed = ~np.isnan(trace.x_m)
        # Rows from a faster sensor stand between the fixes; otherwise a missing fix is a break.
        kept = fixed if fixed.mean() < 0.5 else slice(None)
        if fixed.sum() > 1:
            return _from_positions(ticks, time_s[kept], trace.x_m[kept], trace.y_m[kept])
    return Motion(np.full(len(ticks), np.nan), 0.0)


class Trailing:
    """Running totals of one series, from which the mean over any window is a subtraction."""

    def __init__(self, values: Floats) -> None:
        unknown, places = np.isnan(values), np.arange(len(values), dtype=np.int32)
        self._totals = np.zeros(len(values) + 1)
        np.cumsum(np.where(unknown, 0, values), out=self._totals[1:])
        self._known_in_a_row = places - np.maximum.accumulate(np.where(unknown, places, -1))

    def mean(self, samples: int) -> Floats:
        """Of each sample and those before it. NaN if the window touches a gap."""
        means = np.zeros(len(self._known_in_a_row))
        np.subtract(self._totals[samples:], self._totals[:-samples], out=means[samples - 1 :])
        means /= samples
        means[self._known_in_a_row < samples] = np.nan
        return means
