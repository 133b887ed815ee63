"""What a physio types about the week. Entries lie over the imported rows, the latest on top."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

STATUSES = {
    "full": "Full",
    "modified": "Modified",
    "rehab": "Rehab",
    "out": "Out",
    "ill": "Ill",
    "away": "Away",
}
GAPS = {"rest": "Rested", "absent": "Absent", "estimated": "Trained, no data"}
UNRECORDED = "unrecorded"
"""What `estimated` becomes on a day when no team-mate has data either."""
NEEDS_CLEARING = ("rehab", "out", "ill")
"""These never end on a day that was named in advance."""


@dataclass(frozen=True)
class Entry:
    kind: str
    """`status`, `gap`, `wellness`, `session` (a new one) or `correction` (to a session)."""
    player_id: int
    day: date
    values: dict[str, Any] = field(default_factory=dict)
    record: int | None = None
    """The reading that a correction is to. A typed session's is below zero."""


@dataclass(frozen=True)
class Status:
    """From its first day until its last, or until a later entry takes over."""

    player_id: int
    status: str
    first_day: date
    last_day: date | None = None
    minutes_cap: float | None = None
    return_from: date | None = None
    return_to: date | None = None
    note: str | None = None

    @property
    def can_take_part(self) -> bool:
        return self.status in ("full", "modified")

    def is_overdue(self, day: date) -> bool:
        return self.status != "full" and self.return_to is not None and self.return_to < day


@dataclass(frozen=True)
class Change:
    """The entries of one save, which are undone together."""

    id: int
    summary: str
