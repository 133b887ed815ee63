"""In-play bouts, workload spikes and peak demands, after the touch rugby frailty paper."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.traces import Floats, runs
from pitchload_engine.movement.cleaning import HZ, Motion, Trailing

Flags = NDArray[np.bool_]

WALKING_MPS = {"female": 1.0, "male": 1.2}
FAST_MPS = {"female": 3.0, "male": 3.5}
SPIKE_RATIO = 1.5
PEAK_MINUTES = (1, 3, 5)
SPEED_BIN_MPS, SPEED_BINS = 0.05, 250
_SMOOTHING_S, _SHORTEST_BOUT_S = 3, 5
_ACUTE_S, _CHRONIC_S = 30, 120
_SPIKE_LINGERS_S = 5
"""A ratio that wavers about the threshold is one spike, not many."""
_LOWEST_CHRONIC_W_KG = 1.0
"""Getting up from the bench multiplies almost nothing, which is no spike."""
_BREAK_MPS, _BREAK_MINUTES = 0.9, (8, 25)


def find_half_time(motion: Motion) -> tuple[float, float] | None:
    """In minutes: the longest quiet spell about the middle of a match's recording."""
    quiet = Trailing(np.fmax(motion.speed_mps, 0)).mean(60 * HZ) < _BREAK_MPS
    length = len(quiet) / HZ / 60
    absences = [(start / HZ / 60 - 0.5, end / HZ / 60 - 0.5) for start, end in runs(quiet)]
    fitting = [
        (a, b)
        for a, b in absences
        if _BREAK_MINUTES[0] <= b - a <= _BREAK_MINUTES[1] and 0.3 < (a + b) / 2 / length < 0.75
    ]
    return max(fitting, key=lambda absence: absence[1] - absence[0], default=None)


class Segmented(Struct, frozen=True, dict=True):
    motion: Motion
    sex: str
    left_out: list[tuple[float, float]]
    """Minutes from the trace's start."""

    @cached_property
    def kept(self) -> Flags:
        kept = np.ones(len(self.motion.speed_mps), dtype=bool)
        for start, end in self.left_out:
            kept[max(round(start * 60 * HZ), 0) : max(round(end * 60 * HZ), 0)] = False
        return kept

    @cached_property
    def speed(self) -> Floats:
        return np.where(self.kept, self.motion.speed_mps, np.nan)

    @cached_property
    def _trailing_speed(self) -> Trailing:
        return Trailing(self.speed)

    @cached_property
    def _trailing_power(self) -> Trailing:
        return Trailing(np.where(self.kept, self.motion.power_w_kg, np.nan))

    @cached_property
    def smooth_speed(self) -> Floats:
        """The mean over the three seconds about each sample."""
        half = _SMOOTHING_S * HZ // 2
        centred = np.append(self._trailing_speed.mean(2 * half + 1), np.full(half, np.nan))
        return centred[half:]

    @cached_property
    def bouts(self) -> list[tuple[int, int]]:
        moving = runs(self.smooth_speed > WALKING_MPS[self.sex])
        return [(start, end) for start, end in moving if end - start > _SHORTEST_BOUT_S * HZ]

    @cached_property
    def in_play(self) -> Flags:
        flags = np.zeros(len(self.speed), dtype=bool)
        for start, end in self.bouts:
            flags[start:end] = True
        return flags

    @property
    def speed_counts(self) -> Floats:
        """In-play samples by bins of speed."""
        bins = (self.speed[self.in_play] / SPEED_BIN_MPS).astype(int)
        return np.bincount(bins[bins < SPEED_BINS], minlength=SPEED_BINS).astype(float)

    @cached_property
    def ratio(self) -> Floats:
        """The last 30 seconds' metabolic power over the last 120."""
        acute, chronic = (
            self._trailing_power.mean(seconds * HZ) for seconds in (_ACUTE_S, _CHRONIC_S)
        )
        return acute / np.where(chronic >= _LOWEST_CHRONIC_W_KG, chronic, np.nan)

    @cached_property
    def in_spike(self) -> Flags:
        samples = np.arange(len(self.ratio))
        last_above = np.maximum.accumulate(np.where(self.ratio > SPIKE_RATIO, samples, -(10**6)))
        return np.asarray(samples - last_above < _SPIKE_LINGERS_S * HZ)

    @cached_property
    def spikes(self) -> list[tuple[int, int]]:
        return runs(self.in_spike)

    def peaks(self) -> list[tuple[float, float]]:
        """For each of PEAK_MINUTES: the highest metres a minute, and the highest mean W/kg."""
        return [
            (
                60 * float(np.fmax.reduce(self._trailing_speed.mean(samples))),
                float(np.fmax.reduce(self._trailing_power.mean(samples))),
            )
            for samples in (minutes * 60 * HZ for minutes in PEAK_MINUTES)
        ]
