"""Injuries, as the IOC consensus statement of 2020 counts them."""

from dataclasses import dataclass
from datetime import date

BODY_AREAS = (
    "head", "neck", "shoulder", "upper arm", "elbow", "forearm", "wrist", "hand", "chest",
    "thoracic spine", "lumbosacral", "abdomen", "hip", "groin", "thigh", "knee", "lower leg",
    "ankle", "foot",
)  # fmt: skip
SIDES = ("left", "right", "both")
MECHANISMS = ("non-contact", "contact", "indirect contact", "direct contact")


@dataclass(frozen=True)
class Injury:
    player_id: int
    injury_date: date
    return_date: date | None = None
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

    @property
    def days_lost(self) -> int | None:
        """Neither the day of onset nor the day of return counts. None while it is open."""
        if self.return_date is None:
            return None
        return max((self.return_date - self.injury_date).days - 1, 0)

    @property
    def is_contact(self) -> bool:
        return self.mechanism not in (None, "non-contact")

    @property
    def label(self) -> str:
        side = self.side if self.side != "both" and self.body_area else None
        return " ".join(part for part in (side, self.body_area, "injury") if part)
