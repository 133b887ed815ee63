"""A raw trace's distance, duration and top speed."""

from dataclasses import dataclass

import numpy as np

from pitchload_engine.domain.traces import Floats, Recording, Trace
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS

_WINDOW_S = 1.0
_JUMP_MPS = 2 * FASTEST_HUMAN_MPS
_SHORTEST_DEAD_S = 60.0


@dataclass(frozen=True)
class Totals:
    minutes: float
    distance_m: float | None
    """None for a dead unit, whose zeros are not a player standing still."""
    max_speed_mps: float | None


def _longest_step(time_s: Floats) -> float:
    """A longer step between samples is a gap."""
    return max(2.0, 5 * float(np.median(np.diff(time_s))))


def _steps_from_speed(time_s: Floats, speed_mps: Floats) -> tuple[Floats, Floats]:
    known = (speed_mps >= 0) & (speed_mps < _JUMP_MPS)
    time_s, speed_mps = time_s[known], speed_mps[known]
    if len(time_s) < 2:
        return time_s, np.zeros(0)
    seconds = np.diff(time_s)
    return time_s, (speed_mps[1:] + speed_mps[:-1]) / 2 * seconds * (
        seconds <= _longest_step(time_s)
    )


def _steps_from_positions(time_s: Floats, x_m: Floats, y_m: Floats) -> tuple[Floats, Floats]:
    """Between fixes about a fifth of a second apart, which leaves out most of their jitter."""
    if np.isnan(x_m).mean() > 0.5:  # Rows from a faster sensor stand between the fixes.
        time_s, x_m, y_m = (values[~np.isnan(x_m)] for values in (time_s, x_m, y_m))
    kept = np.unique(np.floor(time_s * 5 + 1e-6), return_index=True)[1]
    kept = np.union1d(kept, np.flatnonzero(np.isnan(x_m)))
    metres = np.hypot(np.diff(x_m[kept]), np.diff(y_m[kept]))
    return time_s[kept], np.where(metres < _JUMP_MPS * np.diff(time_s[kept]), metres, 0.0)


def _steps(trace: Trace) -> tuple[Floats, Floats]:
    """Times, and the metres covered between each and the next."""
    if trace.speed_mps is not None and (trace.x_m is None or not np.isnan(trace.speed_mps).all()):
        return _steps_from_speed(trace.time_s, trace.speed_mps)
    if trace.x_m is not None and trace.y_m is not None:
        return _steps_from_positions(trace.time_s, trace.x_m, trace.y_m)
    return trace.time_s[:1], np.zeros(0)


def totals(recording: Recording) -> Totals:
    """The device's own totals stand where it gives them."""
    seconds = float(recording.trace.time_s[-1])
    minutes = recording.minutes or seconds / 60
    time_s, steps = _steps(recording.trace)
    distance = recording.distance_m or float(steps.sum())
    if distance < 1 and (seconds >= _SHORTEST_DEAD_S or not steps.size):
        return Totals(minutes, None, None)
    if not steps.size:
        return Totals(minutes, distance, None)
    covered = np.concatenate([[0.0], np.cumsum(steps)])
    speeds = (np.interp(time_s + _WINDOW_S, time_s, covered) - covered) / _WINDOW_S
    return Totals(
        minutes, distance, float(speeds.max()) if speeds.max() <= FASTEST_HUMAN_MPS else None
    )
