"""What a physio has to settle on a morning about those who are injured or ill."""

from collections.abc import Iterator
from datetime import date
from enum import StrEnum

from msgspec import Struct

from pitchload_engine.domain.concussion import StandDown
from pitchload_engine.domain.entries import Hold, Status
from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.text import day_text
from pitchload_engine.workload.availability import (
    availability,
    first_session_after,
    in_force,
    keeping_out,
    stand_down_on,
)


class Topic(StrEnum):
    RETURN_DUE = "return due"
    RETURN_OVERDUE = "return overdue"
    STAND_DOWN = "stand-down"
    AWAITS_SIGN_OFF = "awaits sign-off"
    TRAINED_WHILE_ILL = "trained while ill"


class Prompt(Struct, frozen=True):
    player_id: int
    topic: Topic
    text: str
    """For medical staff. It does not name the player."""
    day: date
    """The day expected, the stand-down's end, the sign-off for training or the session."""


def _stand_down_text(records: Records, held: StandDown, day: date) -> str:
    sessions, injury = records.sessions, held.injury
    played = sessions["day"][
        (sessions["player_id"] == injury.player_id)
        & (sessions["session_type"] == SessionType.MATCH)
        & (sessions["played_minutes"] > 0)
        & sessions["day"].between(injury.injury_date.toordinal() + 1, day.toordinal())
    ]
    facts = (
        [f"A return is on record for {day_text(held.early_return)}"] if held.early_return else []
    )
    if len(played):
        facts.append(f"Played a match on {day_text(date.fromordinal(played.min()))}")
    return ". ".join([held.text, *facts])


def _prompts(records: Records, status: Status, day: date) -> Iterator[Prompt]:
    player_id, back = status.player_id, status.return_to
    if held := stand_down_on(records, player_id, day):
        yield Prompt(player_id, Topic.STAND_DOWN, _stand_down_text(records, held, day), held.ends)
    if status.status != Availability.FULL and back and back < day:
        text = f"Overdue: was expected back on {day_text(back)}"
        yield Prompt(player_id, Topic.RETURN_OVERDUE, text, back)
    elif status.status != Availability.FULL and back == day:
        yield Prompt(player_id, Topic.RETURN_DUE, "Expected back today", day)
    if status.hold is Hold.AWAITS_SIGN_OFF:
        text = f"Signed off to train on {day_text(status.first_day)}, but not yet to play"
        yield Prompt(player_id, Topic.AWAITS_SIGN_OFF, text, status.first_day)
    if status.status == Availability.ILL:
        trained = first_session_after(records, player_id, status.first_day)
        if trained and trained <= day:
            text = (
                f"Marked ill since {day_text(status.first_day)}, but trained on {day_text(trained)}"
            )
            yield Prompt(player_id, Topic.TRAINED_WHILE_ILL, text, trained)


def prompts(records: Records, day: date) -> list[Prompt]:
    """In order of name. Those who have left are not asked about."""
    statuses, out = in_force(records), keeping_out(records, day)
    found: list[Prompt] = []
    for player in records.players.values():
        if not player.left or player.left >= day.isoformat():
            own = [injury for injury in out if injury.player_id == player.id]
            found += _prompts(records, availability(records, statuses, player.id, day, own), day)
    return found
