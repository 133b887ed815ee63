"""The season audit's figures. Rates are per 1,000 hours, and NaN is not known."""

from datetime import date

from msgspec import Struct


class Season(Struct, frozen=True):
    name: str
    covered: tuple[date, date] | None
    """The first and last day with both sessions and an injury log; None if there is none."""
    rates: dict[str, dict[str, float]]
    """For `match`, `training` and `all`."""
    areas: dict[str, dict[str, float]]
    """The same figures by body area, heaviest burden first."""
    severities: dict[str, int]
    left_out: int
    """Injuries with no recorded hours of their kind to set them against."""


class Audit(Struct, frozen=True):
    seasons: dict[date, str]
    """Every season on record, by its first day."""
    this: Season
    other: Season | None
    ratios: dict[str, tuple[float, ...]]
    """This season's incidence over the other's, with its 95% interval."""
