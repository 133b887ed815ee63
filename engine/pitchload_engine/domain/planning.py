"""Fixtures, international duty, the week's plan and the decisions taken on it."""

from datetime import date
from enum import StrEnum

from msgspec import Struct, field

from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import DayKind

PLANNED_DAYS = 7
RUN_DAYS = 14
"""How far ahead the minutes of matches are shared out."""
LONGEST_SESSION_MINUTES = 300
DECIDED = {Advice.PLAY: "Play", Advice.CAP: "Cap minutes", Advice.REST: "Rest"}


class Fixture(Struct, frozen=True):
    day: date
    opponent: str | None = None
    match_value: float | None = None
    """In training days, in place of the club's."""
    record: int | None = None
    team: str | None = None
    """None is the main team."""


class Duty(Struct, frozen=True):
    """Days away with another team, and the minutes played in its matches."""

    player_id: int
    first_day: date
    last_day: date
    matches: dict[date, float] = field(default_factory=dict)
    record: int | None = None


class Length(Struct, frozen=True):
    """A session's minutes for one player."""

    usual: float
    whole: float
    """Anything less is a limit."""


def session_length(settings: Settings, kind: str, own: float, squads: float) -> Length:
    """`own` and `squads` are the usual minutes in that kind of session."""
    whole = settings.match_length if kind == SessionType.MATCH else round(max(own, squads))
    return Length(round(own), whole)


class PlannedDay(Struct, frozen=True):
    day: date
    session_type: DayKind
    team: str | None = None
    """None is the main team."""


class Purpose(StrEnum):
    """Of planned minutes that are not simply typed for a squad session."""

    GIVEN = "given"
    TAKEN = "taken"
    """The two sides of a swap. Minutes taken on are no limit."""
    REHAB = "rehab"
    """Only these count while a player is out, so that no plan from before the injury does."""


class PlannedMinutes(Struct, frozen=True):
    player_id: int
    day: date
    minutes: float | None
    """None goes back to the player's usual."""
    purpose: Purpose | None = None


class Plan(Struct, frozen=True):
    """What has been typed. Anything else follows the fixtures and the club's habits."""

    days: dict[date, str] = field(default_factory=dict)
    """Each a DayKind, for the team in view."""
    minutes: dict[tuple[int, date], float] = field(default_factory=dict)
    """By player and day, as are the rest."""
    purposes: dict[tuple[int, date], Purpose] = field(default_factory=dict)
    decided: dict[tuple[int, date], float] = field(default_factory=dict)
    """The minutes allowed by the latest decision."""
    team_days: dict[int | None, dict[date, str]] = field(default_factory=dict)
    """The `days` of every team, by its number."""

    def of_team(self, team: int | None) -> "Plan":
        return replace(self, days=self.team_days.get(team, {}))


class Swap(Struct, frozen=True, kw_only=True):
    """Minutes of one match that pass between two players of one position."""

    day: date
    giver: Player
    giver_keeps: float
    taker: Player
    taker_plays: float
    """In all."""
    minutes: float
    injuries_avoided: float
    days_saved: float
    """Both are expected values, if the estimates hold for minutes that staff choose."""
