"""Targets: what an ordinary player should do on each kind of day."""

from datetime import date, timedelta
from enum import StrEnum

from msgspec import Struct

from pitchload_engine.domain.log import Fields
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.text import day_text

WEEK_DAYS = 7
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MATCH_DAY = "MD"
TOP_UP = "Top-up"
"""The row of a template that a substitute's match and top-up should reach together."""
MATCH_CODES = ("MD+1", "MD+2", *(f"MD-{days}" for days in range(6, 0, -1)))
CODES = (*MATCH_CODES, *WEEKDAYS, TOP_UP)
"""The rows of a template. A day with none of the match codes goes by its weekday."""
TARGETED = ("minutes", "distance_m", "hsr_m", "sprint_m", "accelerations", "srpe")


class DayKind(StrEnum):
    MATCH = "match"
    TRAINING = "training"
    REST = "rest"


class Target(Struct, frozen=True):
    """One typed cell of a template. It holds from its first day, so past weeks keep theirs."""

    first_day: date
    code: str
    measure: str
    amount: float | None
    """None goes back to the club's own past."""
    team: str | None = None
    """None is every team."""


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def describe_target(fields: Fields) -> str:
    amount = "the club's usual" if fields["amount"] is None else f"{fields['amount']:,g}"
    whose = " ".join(filter(None, (fields.get("team"), fields["code"])))
    since = day_text(date.fromisoformat(fields["first_day"]))
    return f"{METRICS[fields['measure']].label} target for {whose}: {amount}, from {since}"
