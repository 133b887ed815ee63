"""Fixtures, international duty, the week's plan and the decisions taken on it."""

from dataclasses import dataclass, field
from datetime import date

from pitchload_engine.domain.settings import Settings

PLANNED_DAYS = 7
LONGEST_SESSION_MINUTES = 300
DECIDED = {"play": "Play", "cap": "Cap minutes", "rest": "Rest"}


@dataclass(frozen=True)
class Fixture:
    day: date
    opponent: str | None = None
    match_value: float | None = None
    """In training days, in place of the club's."""
    record: int | None = None


@dataclass(frozen=True)
class Duty:
    """Days away with another team, and the minutes played in its matches."""

    player_id: int
    first_day: date
    last_day: date
    matches: dict[date, float] = field(default_factory=dict)
    record: int | None = None


@dataclass(frozen=True)
class Length:
    """A session's minutes for one player."""

    usual: float
    whole: float
    """Anything less is a limit."""


def session_length(settings: Settings, kind: str, own: float, squads: float) -> Length:
    """`own` and `squads` are the usual minutes in that kind of session."""
    return Length(round(own), settings.match_length if kind == "match" else round(max(own, squads)))


@dataclass(frozen=True)
class PlannedDay:
    day: date
    session_type: str
    """`match`, `training` or `rest`."""


@dataclass(frozen=True)
class PlannedMinutes:
    player_id: int
    day: date
    minutes: float | None
    """None goes back to the player's usual."""


@dataclass(frozen=True)
class Plan:
    """What has been typed. Anything else follows the fixtures and the club's habits."""

    days: dict[date, str] = field(default_factory=dict)
    """`match`, `training` or `rest`."""
    minutes: dict[tuple[int, date], float] = field(default_factory=dict)
    """By player and day."""
