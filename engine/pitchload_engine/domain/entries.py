"""What a physio types about the week. It lies over the imported rows, the latest on top."""

from datetime import date
from enum import StrEnum

from msgspec import Struct, field

from pitchload_engine.domain.enums import Availability


class GapAnswer(StrEnum):
    """What a player's day with no session was."""

    REST = "rest"
    UNUSED = "unused"
    ABSENT = "absent"
    ESTIMATED = "estimated"
    """It is stored as a session like the team-mates', and never as a Gap."""
    UNRECORDED = "unrecorded"
    """What ESTIMATED becomes on a day when no team-mate has data either."""


STATUSES = {status.value: status.capitalize() for status in Availability}
GAPS = {
    GapAnswer.REST: "Rested",
    GapAnswer.UNUSED: "Unused substitute",
    GapAnswer.ABSENT: "Absent",
    GapAnswer.ESTIMATED: "Trained, no data",
}
NEEDS_CLEARING = (Availability.REHAB, Availability.OUT, Availability.ILL)
"""These never end on a day that was named in advance."""


class Hold(StrEnum):
    """What keeps a player out of matches, whatever status is typed."""

    STAND_DOWN = "stand-down"
    AWAITS_SIGN_OFF = "awaits sign-off"
    """Signed off to train, but not yet to play."""


class Status(Struct, frozen=True):
    """From its first day until its last, or until a later entry takes over."""

    player_id: int
    status: Availability
    first_day: date
    last_day: date | None = None
    minutes_cap: float | None = None
    return_from: date | None = None
    return_to: date | None = None
    note: str | None = None
    hold: Hold | None = None
    """Worked out from the injuries, and never typed. `note` then says it in words."""

    @property
    def can_play(self) -> bool:
        return self.can_take_part and self.hold is None

    @property
    def can_take_part(self) -> bool:
        return self.status in (Availability.FULL, Availability.MODIFIED)

    def is_overdue(self, day: date) -> bool:
        return (
            self.status != Availability.FULL and self.return_to is not None and self.return_to < day
        )


class Gap(Struct, frozen=True):
    player_id: int
    day: date
    was: GapAnswer


class TypedSession(Struct, frozen=True):
    player_id: int
    day: date
    stream: str
    figures: dict[str, float]
    """By metric. `minutes` is always there."""
    session_type: str | None = None
    title: str | None = None
    team: str | None = None
    record: int | None = None


class Correction(Struct, frozen=True):
    """It lies over one reading of a session. None is as the files say."""

    player_id: int
    day: date
    record: int
    session_type: str | None = None
    figures: dict[str, float | None] = field(default_factory=dict)
    """By metric, or `played_minutes`."""
    excluded: bool = False
    moved: bool = False
    """Whether the session was given to `player_id`."""


class Withdrawn(Struct, frozen=True):
    """A corrected reading whose import was undone, by which a later import knows it again."""

    player_id: int
    day: date
    record: int
    stream: str
    start_min: float | None = None
    minutes: float | None = None


class TypedWellness(Struct, frozen=True):
    player_id: int
    day: date
    answers: dict[str, float | None]
    """By item. None clears an imported answer."""
