"""A trace as one-second intervals at risk, for the three-state model's transitions."""

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.traces import Floats, runs
from pitchload_engine.movement.cleaning import HZ, Trailing
from pitchload_engine.movement.segmentation import FAST_MPS, Flags, Segmented

_VARIATION_S, _VARIATION_LAG_S, _FAST_LAG_S = 30, 3, 10
_SPIKE_FOLLOWS_S = 10


class Intervals(Struct, frozen=True):
    """Each is the second that follows one sample. Covariates look only backwards from it."""

    minutes: Floats
    """Since the start, without the periods left out."""
    covariates: Floats
    """The speed's deviation over 30 s, 3 s ago; the unbroken seconds at speed, 10 s ago."""
    could_spike: Flags
    spiked: Flags
    has_spiked: Flags
    injured: Flags


def _fast_seconds(segmented: Segmented) -> Floats:
    samples = np.arange(len(segmented.speed))
    last_slow = np.maximum.accumulate(
        np.where(segmented.speed > FAST_MPS[segmented.sex], -1, samples)
    )
    return np.asarray((samples - last_slow) / HZ)


def intervals(segmented: Segmented, injured_minute: float | None = None) -> Intervals:
    """An injury ends the player's time at risk."""
    speed = segmented.speed
    starts = np.arange((_VARIATION_S + _FAST_LAG_S) * HZ, len(speed) - HZ, HZ)
    hurt_at = np.inf if injured_minute is None else injured_minute * 60 * HZ
    starts = starts[starts < hurt_at]
    mean, square = (Trailing(values).mean(_VARIATION_S * HZ) for values in (speed, speed * speed))
    variation = np.sqrt(np.maximum(square - mean * mean, 0))[starts - _VARIATION_LAG_S * HZ]
    known = ~np.isnan(variation) & segmented.kept[starts]
    starts, in_spike = starts[known], segmented.in_spike
    return Intervals(
        np.cumsum(segmented.kept)[starts] / HZ / 60,
        np.column_stack([variation[known], _fast_seconds(segmented)[starts - _FAST_LAG_S * HZ]]),
        ~in_spike[starts] & ~np.isnan(segmented.ratio[starts]),
        in_spike[starts + HZ],
        np.maximum.accumulate(in_spike)[starts],
        starts + HZ >= hurt_at,
    )


def fast_runs(segmented: Segmented) -> list[tuple[float, bool]]:
    """Each run at high speed begun outside a spike: its seconds, and whether one followed."""
    return [
        ((end - start) / HZ, bool(segmented.in_spike[start : end + _SPIKE_FOLLOWS_S * HZ].any()))
        for start, end in runs(segmented.speed > FAST_MPS[segmented.sex])
        if not segmented.in_spike[start] and not np.isnan(segmented.ratio[start])
    ]
