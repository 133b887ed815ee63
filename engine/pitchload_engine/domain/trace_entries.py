"""What the records hold about traces, without their samples."""

from datetime import date

from msgspec import Struct


def distance_above(metres_above: list[int], kmh: float) -> float:
    tenth = round(kmh * 10)
    return float(metres_above[tenth]) if tenth < len(metres_above) else 0.0


class TraceEntry(Struct, frozen=True):
    record: int
    player_id: int
    player: str
    day: date
    start_min: float | None
    is_match: bool
    figures: dict[str, float]
    """Its totals by metric. Without a distance, the unit was dead."""
    metres_above: list[int]
    """By tenths of a km/h."""
    digest: str
    """Of its samples."""

    def above(self, kmh: float) -> float:
        return distance_above(self.metres_above, kmh)


class Period(Struct, frozen=True):
    """Left out of a day's traces. Minutes after midnight, or after a start with no clock."""

    day: date
    name: str
    start_min: float
    end_min: float


class PeriodsLeftOut(Struct, frozen=True):
    """All of one day's, in place of any before."""

    day: date
    periods: tuple[Period, ...]
