"""What the records leave open, each with the question that settles it."""

from datetime import date

from msgspec import Struct

from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.text import day_text, some


class Lapsed(Struct, frozen=True):
    """A player who has stopped appearing. They are asked about, and have no estimate."""

    player: Player
    last_seen: date
    availability: Status


def back_question(player: Player) -> str:
    return f"{player.name} is recorded as having left, but has a later session. Are they back?"


class SilentDay(Struct, frozen=True):
    """A fixture or a usual training day with no data for the squad."""

    day: date
    has_fixture: bool
    player_ids: tuple[int, ...]

    @property
    def question(self) -> str:
        why = "there was a fixture" if self.has_fixture else "the squad usually trains"
        return f"No data for {self.day:%a} {day_text(self.day)}, when {why}. Was it a day off?"


class Misdated(Struct, frozen=True):
    """The sessions of one day that lies after `Records.last_session`."""

    day: date
    names: tuple[str, ...]
    sessions: tuple[tuple[int, ...], ...]
    """The readings behind each."""

    @property
    def question(self) -> str:
        return (
            f"A session of {some(list(self.names))} is dated {day_text(self.day)}, "
            "out of step with the records. Is the date mistyped?"
        )
