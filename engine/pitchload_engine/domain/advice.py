"""A limit in minutes, the rules that can set one, and the club's choices among them."""

import math
import re
from enum import StrEnum

from msgspec import Struct

STEP_MINUTES = 5
RAMP_MATCHES = 4
RAMP_LASTS_DAYS = 42
"""From the return. A player who has trained for so long is past the ramp, matches or none."""
NO_PROOF = "A limit picks out risky minutes. No data show that keeping to one prevents injuries."


class Rung(StrEnum):
    """The rules, in order of precedence between equal limits."""

    STAFF = "staff"
    RAMP = "ramp"
    CEILING = "ceiling"
    DAYS_LOST = "days lost"


class Advice(StrEnum):
    """What is suggested for a session, and what staff decide."""

    PLAY = "play"
    CAP = "cap"
    REST = "rest"

    @classmethod
    def of_limit(cls, limit_minutes: float | None) -> "Advice":
        if limit_minutes is None:
            return cls.PLAY
        return cls.CAP if limit_minutes else cls.REST


class Tier(StrEnum):
    """Of a risk, by how many times the usual it is."""

    USUAL = "usual"
    RAISED = "raised"
    HIGH = "high"


class Tolerance(StrEnum):
    CAUTIOUS = "cautious"
    BALANCED = "balanced"
    RELAXED = "relaxed"
    OFF = "off"

    @property
    def multiple(self) -> float:
        """The risk that is accepted, in an ordinary player's full sessions."""
        return {
            Tolerance.CAUTIOUS: 1.25,
            Tolerance.BALANCED: 1.5,
            Tolerance.RELAXED: 2.0,
            Tolerance.OFF: math.inf,
        }[self]


class RampRow(Struct, frozen=True):
    days_lost: int
    """The row holds for absences of at least this many days."""
    minutes: tuple[float, ...]
    """In the first match back, the second, and so on."""


Ramp = tuple[RampRow, ...]
_RAMP_OF_90_MINUTES = {8: (60,), 29: (45, 70), 91: (30, 45, 70)}


def usual_ramp(match_minutes: float) -> Ramp:
    """Football's, scaled to the length of a match."""

    def scaled(minutes: int) -> float:
        return STEP_MINUTES * max(round(minutes * match_minutes / 90 / STEP_MINUTES), 1)

    return tuple(
        RampRow(days, tuple(map(scaled, steps))) for days, steps in _RAMP_OF_90_MINUTES.items()
    )


def ramp_text(ramp: Ramp) -> str:
    rows = (f"{row.days_lost}: " + " ".join(f"{step:g}" for step in row.minutes) for row in ramp)
    return "; ".join(rows) or "none"


def parse_ramp(text: str) -> Ramp:
    """Such as "8: 60 75; 29: 45 60 75", or "none". A ValueError says what is wanted."""
    if text.strip().lower() == "none":
        return ()
    rows: dict[int, RampRow] = {}
    for entry in filter(str.strip, text.split(";")):
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*:([0-9,\s]*)", entry)
        if not found:
            raise ValueError('days lost, then minutes for each match, as in "8: 60 75; 29: 45 60"')
        days, steps = int(found[1]), tuple(map(float, found[2].replace(",", " ").split()))
        if days in rows or not days:
            raise ValueError("each row its own number of days lost, from 1 up")
        if len(steps) > RAMP_MATCHES:
            raise ValueError(f"minutes for at most {RAMP_MATCHES} matches")
        if any(step % STEP_MINUTES or not 0 < step <= 200 for step in steps):
            raise ValueError(f"minutes from {STEP_MINUTES} to 200, in steps of {STEP_MINUTES}")
        rows[days] = RampRow(days, steps)
    return tuple(rows[days] for days in sorted(rows))
