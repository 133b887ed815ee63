"""What a trace adds to the player's daily load."""

import numpy as np

from pitchload_engine.domain.traces import Floats, Recording, runs
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS
from pitchload_engine.movement.cleaning import HZ, Motion, clean

HARD_MPS2 = 3.0
HIGH_POWER_W_KG = 25.5
_SHORTEST_EFFORT_SAMPLES = 3
_SHORTEST_DEAD_S = 60.0
_FINEST_SPACING_S = 0.25
"""Sampled less often than this, a trace cannot show accelerations."""


def metres_above(motion: Motion) -> list[int]:
    """The distance at or above each tenth of a km/h, so that zones can be changed later."""
    speed = motion.speed_mps[motion.speed_mps <= FASTEST_HUMAN_MPS]
    metres = np.bincount((speed * 36 + 1e-6).astype(int), speed / HZ)
    return [round(total) for total in np.cumsum(metres[::-1])[::-1].tolist()]


def _efforts(motion: Motion, change: Floats) -> tuple[float, float]:
    """How many there were, and the distance covered in them."""
    efforts = [
        (start, end)
        for start, end in runs(change > HARD_MPS2)
        if end - start >= _SHORTEST_EFFORT_SAMPLES
    ]
    return len(efforts), sum(
        float(np.nansum(motion.speed_mps[start:end])) for start, end in efforts
    ) / HZ


def totals(recording: Recording) -> tuple[dict[str, float], list[int]]:
    """Metrics by key, and `metres_above`. The device's own totals stand where it gives them.

    A dead unit gets minutes alone: its zeros are not a player standing still.
    """
    time_s, motion = recording.trace.time_s, clean(recording.trace)
    found = {"minutes": recording.minutes or float(time_s[-1]) / 60}
    distance, is_tracked = (
        recording.distance_m or motion.distance_m,
        not np.isnan(motion.speed_mps).all(),
    )
    if distance < 1 and (time_s[-1] >= _SHORTEST_DEAD_S or not is_tracked):
        return found, []
    found["distance_m"] = distance
    top = float(np.nanmax(motion.speed_mps)) if is_tracked else np.inf
    if top <= FASTEST_HUMAN_MPS:
        found["max_speed_mps"] = top
    if is_tracked and time_s[-1] / len(time_s) <= _FINEST_SPACING_S:
        found["hmld_m"] = float(motion.speed_mps[motion.power_w_kg > HIGH_POWER_W_KG].sum()) / HZ
        found["accelerations"], found["acceleration_m"] = _efforts(motion, motion.acceleration_mps2)
        found["decelerations"], found["deceleration_m"] = _efforts(
            motion, -motion.acceleration_mps2
        )
    # Anything faster than a runner, such as a bicycle, would pass for high-speed running.
    is_on_foot = is_tracked and np.sum(motion.speed_mps > FASTEST_HUMAN_MPS) < 10 * HZ
    return found, metres_above(motion) if is_on_foot else []
