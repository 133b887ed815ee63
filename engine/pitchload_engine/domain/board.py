"""The morning board: what needs a decision today, and what staff have dismissed."""

from datetime import date
from enum import IntEnum, StrEnum

from msgspec import Struct


class Flag(StrEnum):
    CONCUSSION = "concussion"
    LIMIT = "limit"
    RETURN = "return"
    WELLNESS = "wellness"
    TEST = "test"
    RISK = "risk"
    LOAD = "load"
    SPEED = "speed"
    DATA = "data"


class Concern(IntEnum):
    """Most urgent first."""

    STAND_DOWN = 0
    SUGGESTED_LIMIT = 1
    RETURN_DUE = 2
    TRAINED_WHILE_ILL = 3
    POOR_WELLNESS = 4
    TEST_DROP = 5
    CAP_EXCEEDED = 6
    AWAITS_SIGN_OFF = 7
    PLAYED_WHILE_OUT = 8
    LOAD_SPIKE = 9
    RAISED_RISK = 10
    NO_FAST_RUNNING = 11

    @property
    def flag(self) -> Flag:
        return _FLAGS[self]


_FLAGS = {
    Concern.STAND_DOWN: Flag.CONCUSSION,
    Concern.SUGGESTED_LIMIT: Flag.LIMIT,
    Concern.RETURN_DUE: Flag.RETURN,
    Concern.TRAINED_WHILE_ILL: Flag.RETURN,
    Concern.POOR_WELLNESS: Flag.WELLNESS,
    Concern.TEST_DROP: Flag.TEST,
    Concern.CAP_EXCEEDED: Flag.LIMIT,
    Concern.AWAITS_SIGN_OFF: Flag.RETURN,
    Concern.PLAYED_WHILE_OUT: Flag.RETURN,
    Concern.LOAD_SPIKE: Flag.LOAD,
    Concern.RAISED_RISK: Flag.RISK,
    Concern.NO_FAST_RUNNING: Flag.SPEED,
}


class Item(Struct, frozen=True):
    player_id: int
    concern: Concern
    action: str
    """What to do, in a few words."""
    why: str
    facts: str
    """What it rests on, in short. A dismissal holds for as long as this stays the same."""
    size: float = 0.0
    """Of two items of one concern, the larger comes first."""

    @property
    def key(self) -> str:
        return f"{self.concern.name.lower()} {self.facts}"


class Dismissal(Struct, frozen=True):
    player_id: int
    day: date
    """Earlier mornings still show the item."""
    flag: Flag
    key: str
    """The item's."""
    is_dismissed: bool = True
    """False brings the item back."""


class Note(Struct, frozen=True):
    """One line about several players."""

    flag: Flag
    text: str
    player_ids: tuple[int, ...]
    """It is shown wherever any of them is."""
    lists_them: bool = False
    """Whether the names of those in view follow the text."""


class Outing(Struct, frozen=True):
    """One player's minutes on a recent day."""

    player_id: int
    day: date
    minutes: float
    is_estimated: bool
    status_cap: float | None


class Signs(Struct, frozen=True):
    """What a briefing holds for the board. None of it rests on a model."""

    observed: tuple[Item, ...] = ()
    notes: tuple[Note, ...] = ()
    outings: tuple[Outing, ...] = ()
    """Oldest first."""
    test_drops: tuple[Item, ...] = ()
    dismissals: tuple[Dismissal, ...] = ()
    """In the order typed. These two can change while the records stay the same."""
