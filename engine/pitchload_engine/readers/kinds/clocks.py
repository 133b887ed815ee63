"""A recording's clock: where one activity ends, and where the clock merely jumped."""

from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

from pitchload_engine.domain.text import count
from pitchload_engine.domain.traces import Floats, Trace, long_gaps, usual_step

Indexes = NDArray[np.intp]

_JUMP_FORWARD_S = 3 * 3600
_JUMP_BACK_S = 5
_SHORTEST_ACTIVITY_S = 120
_SAME_PLACE_M = 30
_MOVING_MPS = 0.5
_SHUFFLED_SHARE = 0.02
_STRAY_SHARE = 0.1


class Stretch(Struct, frozen=True):
    """One activity's samples."""

    indexes: Indexes
    time_s: Floats
    """From zero, never falling, with the clock's jumps closed."""
    anchor: int
    """The position among them of the first sample whose own clock is believed."""
    jumps: int
    restarts: int
    """How many of the jumps went back over time that it had already covered."""


def _in_order(raw: Trace) -> Indexes:
    """The timed samples in the order in which they were taken, without repeated blocks."""
    indexes = np.flatnonzero(~np.isnan(raw.time_s))
    steps = np.diff(raw.time_s[indexes])
    falls = np.count_nonzero(steps < 0)
    if falls > max(_SHUFFLED_SHARE * np.count_nonzero(steps), 2) or not np.any(steps > 0):
        return indexes[np.argsort(raw.time_s[indexes], kind="stable")]
    if np.any(steps < -_JUMP_BACK_S):
        channels = [values for values in astuple(raw) if values is not None]
        rows = np.nan_to_num(np.column_stack(channels)[indexes])
        _, firsts, same = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        block = np.cumsum(np.append(False, steps < -_JUMP_BACK_S))
        return np.asarray(indexes[block[firsts[same]] == block])
    return indexes


def _carries_on(raw: Trace, before: int, after: int) -> bool:
    """Whether the player is in the same place, or still moving, on both sides of a step."""
    if raw.x_m is not None and raw.y_m is not None:
        apart = np.hypot(raw.x_m[after] - raw.x_m[before], raw.y_m[after] - raw.y_m[before])
        if not np.isnan(apart):
            return bool(apart < _SAME_PLACE_M)
    return raw.speed_mps is not None and bool(raw.speed_mps[[before, after]].min() > _MOVING_MPS)


def _closed(indexes: Indexes, seconds: Floats) -> Stretch:
    steps = np.diff(seconds)
    is_jump = (steps > _JUMP_FORWARD_S) | (steps < -_JUMP_BACK_S)
    starts = np.append(0, np.flatnonzero(is_jump) + 1)
    lengths = np.diff(starts, append=len(seconds))
    # Before its first fix, a unit's clock can be years out.
    is_main = lengths >= min(_STRAY_SHARE * len(seconds), lengths.max())
    anchor = int(starts[np.argmax(is_main)])
    restarts = int(np.sum(np.abs(seconds[starts[1:]] - seconds[0]) < _JUMP_BACK_S))
    closed = seconds - seconds[0]
    if is_jump.any():
        steps[is_jump] = usual_step(steps[~is_jump & (steps > 0)])
        closed = np.append(0, np.cumsum(steps))
    order = np.argsort(closed, kind="stable")
    time_s = np.round(closed[order] - closed[order[0]], 3)
    return Stretch(indexes[order], time_s, anchor, len(starts) - 1, restarts)


def stretches(raw: Trace, *, is_dated: bool) -> list[Stretch]:
    """The activities in samples as a file lists them, with times in seconds from any origin.

    Hours without samples part two activities, unless the player carries straight on across them
    or either side is too short to be one. Only a clock that `is_dated` can tell of a second.
    """
    indexes = _in_order(raw)
    if not len(indexes):
        return []
    seconds = raw.time_s[indexes]
    breaks = (np.flatnonzero(np.abs(np.diff(seconds)) > _JUMP_FORWARD_S) + 1).tolist()
    pieces = [
        (start, end)
        for start, end in pairwise([0, *breaks, len(seconds)])
        if is_dated and seconds[end - 1] - seconds[start] >= _SHORTEST_ACTIVITY_S
    ]
    cuts = [
        start
        for (_, end), (start, _) in pairwise(pieces)
        if not _carries_on(raw, indexes[end - 1], indexes[start])
    ]
    return list(map(_closed, np.split(indexes, cuts), np.split(seconds, cuts)))


def clock_notes(name: str, stretch: Stretch) -> list[str]:
    """What the receipt says of an activity's jumps and long gaps."""
    notes = []
    if stretch.jumps:
        notes.append(
            f"The clock of {name}'s recording jumps ({count(stretch.jumps, 'time')}): "
            "the samples are read as one unbroken session. Check its date."
        )
    steps = np.diff(stretch.time_s)
    steps = steps[steps > 0]
    if lost_s := steps[long_gaps(steps)].sum():
        notes.append(
            f"{name}'s recording has no samples for {count(round(lost_s / 60), 'minute')}, "
            "and nothing is worked out across the gap."
        )
    return notes
