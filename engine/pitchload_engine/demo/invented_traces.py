"""Invented raw traces of one match, in the layout of a Catapult export."""

import cmath
import math
from datetime import date
from pathlib import Path

import numpy as np

from pitchload_engine.domain.traces import Floats

_HZ = 5
_HALF_TIME_MINUTES = 15
# Position -> (the pace of its runs in m/s, their share of bouts, its place along the pitch)
_STYLES = {
    "Goalkeeper": (2.6, 0.06, 8),
    "Defender": (3.6, 0.27, 32),
    "Midfielder": (3.3, 0.42, 52),
    "Forward": (4.4, 0.22, 74),
}


def _half(random: np.random.Generator, position: str, minutes: float) -> Floats:
    """Bouts of standing, walking and running, with busier and quieter spells."""
    pace, share, _ = _STYLES[position]
    samples, bouts = round(minutes * 60 * _HZ), round(minutes * 20)
    tempo = 1 + 0.8 * np.sin(np.cumsum(random.uniform(0, 0.5, bouts)))
    is_run = random.random(bouts) < share * tempo
    speeds = np.where(
        is_run,
        random.gamma(12, pace / 12, bouts).clip(max=8.6),
        random.normal(1.15, 0.5, bouts).clip(0),
    )
    lengths = (random.gamma(3, np.where(is_run, 1.6, 2.2)) * _HZ).astype(int) + _HZ
    steps = np.resize(np.repeat(speeds, lengths), samples)
    return np.convolve(steps, np.hanning(2 * _HZ + 1) / _HZ, "same")


def _path(random: np.random.Generator, position: str, speed: Floats) -> tuple[Floats, Floats]:
    """Wandering about the player's place, and turning home when far from it."""
    home = complex(_STYLES[position][2], 34 if position == "Goalkeeper" else random.uniform(18, 50))
    place, heading, places = home, 0.0, []
    for step, turn in zip(
        (speed / _HZ).tolist(), random.normal(0, 0.12, len(speed)).tolist(), strict=True
    ):
        away = place - home
        pull = min((away.real / 45) ** 2 + (away.imag / 22) ** 2, 1) * (
            12 if position == "Goalkeeper" else 1
        )
        heading += turn + 0.25 * min(pull, 1) * math.sin(cmath.phase(-away) - heading)
        place += cmath.rect(step, heading)
        places.append(place)
    return np.real(places), np.imag(places)


def write_trace(
    folder: Path,
    random: np.random.Generator,
    day: date,
    name: str,
    position: str,
    halves: list[float],
) -> None:
    interval = np.abs(random.normal(0, 0.05, _HALF_TIME_MINUTES * 60 * _HZ))
    parts = [_half(random, position, minutes) for minutes in halves]
    speed = np.concatenate([parts[0], *([interval, parts[1]] if len(parts) > 1 else [])])
    x, y = _path(random, position, speed)
    rows = zip(
        (np.arange(len(speed)) / _HZ).tolist(),
        speed.tolist(),
        (52 + y / 111_195).tolist(),
        (x / 68_458 - 1).tolist(),
        strict=True,
    )
    lines = [
        f"# Date: {day}",
        "# Speed Units : Meters Per Second",
        "# Period: Match",
        f"# Athlete: {name}",
        "Seconds,Velocity,Latitude,Longitude",
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.csv").write_text(
        "\n".join([*lines, *map("%.1f,%.2f,%.7f,%.7f".__mod__, rows), ""]), encoding="utf-8"
    )
