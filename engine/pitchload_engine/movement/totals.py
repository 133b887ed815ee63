"""What a trace adds to the player's daily load."""

import numpy as np

from pitchload_engine.domain.traces import Floats, Recording, runs, usual_step
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS
from pitchload_engine.movement.cleaning import HZ, SUSTAINED_MPS, Motion, Trailing, clean

HARD_MPS2 = 3.0
HIGH_POWER_W_KG = 25.5
_SHORTEST_EFFORT_SAMPLES = 3
_SHORTEST_DEAD_S = 60.0
_SUSTAINED_S = 120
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


def _is_carried(motion: Motion) -> bool:
    """Whether it holds speeds that only a bicycle or a car could keep up."""
    if np.count_nonzero(motion.speed_mps > FASTEST_HUMAN_MPS) >= 10 * HZ:
        return True
    if np.count_nonzero(motion.speed_mps > SUSTAINED_MPS) < _SUSTAINED_S * HZ / 4:
        return False
    return bool(np.any(Trailing(motion.speed_mps).mean(_SUSTAINED_S * HZ) > SUSTAINED_MPS))


def totals(recording: Recording) -> tuple[dict[str, float], list[int]]:
    """Metrics by key, and `metres_above`. The device's own totals stand where it gives them.

    A dead unit gets minutes alone: its zeros are not a player standing still.
    """
    trace = recording.trace
    found = {"minutes": recording.minutes or trace.recorded_s / 60}
    if not recording.is_on_foot:
        return found | {"distance_m": 0.0}, [0]
    motion = clean(trace)
    distance = recording.distance_m or motion.distance_m
    is_tracked = not np.isnan(motion.speed_mps).all()
    if distance < 1 and (trace.time_s[-1] >= _SHORTEST_DEAD_S or not is_tracked):
        return found, []
    found["distance_m"] = distance
    if not is_tracked or _is_carried(motion):
        return found, []
    top = float(np.nanmax(motion.speed_mps))
    if top <= FASTEST_HUMAN_MPS:
        found["max_speed_mps"] = top
    if usual_step(np.diff(trace.time_s)) <= _FINEST_SPACING_S:
        found["hmld_m"] = float(motion.speed_mps[motion.power_w_kg > HIGH_POWER_W_KG].sum()) / HZ
        found["accelerations"], found["acceleration_m"] = _efforts(motion, motion.acceleration_mps2)
        found["decelerations"], found["deceleration_m"] = _efforts(
            motion, -motion.acceleration_mps2
        )
    return found, metres_above(motion)
