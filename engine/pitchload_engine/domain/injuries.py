"""Injuries, as the IOC consensus statement of 2020 counts them."""

from datetime import date

from msgspec import Struct

from pitchload_engine.domain.structs import replace

BODY_AREAS = (
    "head", "neck", "shoulder", "upper arm", "elbow", "forearm", "wrist", "hand", "chest",
    "thoracic spine", "lumbosacral", "abdomen", "hip", "groin", "thigh", "knee", "lower leg",
    "ankle", "foot",
)  # fmt: skip
SIDES = ("left", "right", "both")
MECHANISMS = ("non-contact", "contact", "indirect contact", "direct contact")
TISSUES = ("muscle", "tendon", "ligament", "bone", "cartilage", "nerve or brain", "skin", "other")
ONSETS = ("sudden", "gradual")
# Severity -> the most days lost.
SEVERITIES = {
    "0 days": 0,
    "1-3 days": 3,
    "4-7 days": 7,
    "8-28 days": 28,
    "29-90 days": 90,
    "91-180 days": 180,
    "over 180 days": 10**9,
}
_EARLY_DAYS = 61


class SignOff(Struct, frozen=True):
    """A named person's decision, in force from its day."""

    day: date
    clinician: str
    comment: str = ""
    unmet: tuple[str, ...] = ()
    """The criteria of the rehab stage that were not met."""


class Injury(Struct, frozen=True):
    player_id: int
    injury_date: date
    return_date: date | None = None
    """Only a return that has happened."""
    body_area: str | None = None
    side: str | None = None
    mechanism: str | None = None
    diagnosis: str | None = None
    session_type: str | None = None
    tracks_return: bool = True
    trace_minute: float | None = None
    """How far into that day's raw trace it happened."""
    record: int | None = None
    """Its number in the store; None until it is saved."""
    tissue: str | None = None
    onset: str | None = None
    is_recurrence: bool | None = None
    """None leaves it to `recurrence`."""
    expected_return: date | None = None
    """Of an open case. It stays open past this day, until a person records the return."""
    training_sign_off: SignOff | None = None
    play_sign_off: SignOff | None = None
    symptom_free_from: date | None = None
    """After a concussion: the first day without symptoms at rest."""
    override: SignOff | None = None
    """It ends a concussion's stand-down."""

    def as_known_on(self, today: date) -> "Injury":
        """A return after today is only expected."""
        back, expected = self.return_date, self.return_date or self.expected_return
        if back and self.injury_date <= back <= today and not self.expected_return:
            return self
        if back and back <= today:
            return replace(self, return_date=max(back, self.injury_date), expected_return=None)
        if expected:
            return replace(self, return_date=None, expected_return=expected, tracks_return=True)
        return self

    @property
    def days_lost(self) -> int | None:
        """Neither the day of onset nor the day of return counts. None while it is open."""
        if self.return_date is None:
            return None
        return max((self.return_date - self.injury_date).days - 1, 0)

    @property
    def identity(self) -> tuple[object, ...]:
        """Two records that agree in these are one injury."""
        return self.player_id, self.injury_date, self.body_area, self.side, self.diagnosis

    @property
    def is_contact(self) -> bool:
        return self.mechanism not in (None, "non-contact")

    @property
    def label(self) -> str:
        side = self.side if self.side != "both" and self.body_area else None
        return " ".join(part for part in (side, self.body_area, "injury") if part)


class Illness(Struct, frozen=True):
    """Typed, or from an injury log. It is an absence, and counts in no injury figure."""

    player_id: int
    first_day: date
    return_date: date | None = None
    expected_return: date | None = None
    record: int | None = None
    diagnosis: str | None = None

    @property
    def is_typed(self) -> bool:
        return (self.record or 0) <= 0


def severity(days_lost: int | None) -> str | None:
    return (
        None
        if days_lost is None
        else next(name for name, most in SEVERITIES.items() if days_lost <= most)
    )


def index_injury(injury: Injury, others: list[Injury]) -> Injury | None:
    """The latest injury to the same site and tissue from which the player had returned.

    A side or a tissue that is not coded is taken to match.
    """
    earlier = [
        other
        for other in others
        if (other.player_id, other.body_area) == (injury.player_id, injury.body_area or "")
        and all(
            a == b or not (a and b)
            for a, b in ((other.side, injury.side), (other.tissue, injury.tissue))
        )
        and other.return_date
        and other.injury_date < other.return_date <= injury.injury_date
    ]
    return max(earlier, key=lambda other: other.return_date or date.min, default=None)


def recurrence(injury: Injury, others: list[Injury]) -> str | None:
    """`early` within two months of the return, `late` after, or None."""
    earlier = index_injury(injury, others)
    if not (earlier if injury.is_recurrence is None else injury.is_recurrence):
        return None
    if earlier is None or earlier.return_date is None:
        return "yes"
    return "early" if (injury.injury_date - earlier.return_date).days <= _EARLY_DAYS else "late"


def as_it_stood(injury: Injury, day: date) -> Injury:
    """Without a return or a sign-off that came later."""
    to_train, to_play, back = injury.training_sign_off, injury.play_sign_off, injury.return_date
    if not (to_train or to_play) and (back is None or back <= day):
        return injury
    return replace(
        injury,
        return_date=back if back and back <= day else None,
        training_sign_off=to_train if to_train and to_train.day <= day else None,
        play_sign_off=to_play if to_play and to_play.day <= day else None,
    )
