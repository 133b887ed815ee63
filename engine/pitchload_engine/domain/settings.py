"""A club's settings, and how each is read from text."""

import base64
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from msgspec import Struct

import pitchload_resources
from pitchload_engine.domain.advice import Ramp, Tolerance, parse_ramp, usual_ramp
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.metrics import LOADS, WELLNESS_ITEMS

SPORTS: dict[str, dict[str, Any]] = pitchload_resources.toml("sports.toml")
ACWR_METHODS = {"coupled": "coupled 7:28", "uncoupled": "uncoupled 7:21", "ewma": "EWMA 7:28"}
PAPERS = {"a4": "A4", "letter": "Letter"}
# Where jogging, running, high-speed running and sprinting begin, in km/h.
USUAL_ZONES = {"male": (7.2, 14.4, 19.8, 25.2), "female": (7.0, 13.0, 19.0, 23.0)}
Zones = tuple[tuple[date, tuple[float, ...]], ...]
SHORTEST_PASSPHRASE = 8
FIRST_DAY, LAST_DAY = date(1990, 1, 1), date(2099, 12, 31)


class Setting(Struct, frozen=True):
    key: str
    text: str
    """Empty for the default."""


class Settings(Struct, frozen=True):
    name: str | None = None
    sport: str = "football"
    sex: str = "male"
    match_minutes: float | None = None
    injury_log_from: date | None = None
    injury_log_to: date | None = None
    load_metric: str | None = None
    acwr_method: str = "coupled"
    match_value: float = 5.0
    certainty: float = 0.5
    tolerance: Tolerance = Tolerance.BALANCED
    return_ramp: Ramp | None = None
    concussion_days: int = 21
    concussion_symptom_free_days: int = 14
    wellness_best: tuple[tuple[str, int], ...] = ()
    """Items whose scale the club has stated: 1 where high is best, -1 where low is."""
    speed_zones: Zones = ()
    season_start: int = 7
    crest: bytes | None = None
    backup_folder: str | None = None
    paper: str = "a4"
    invented: str = "no"

    @property
    def club_name(self) -> str:
        name = self.name or "Pitchload"
        return f"{name} (invented data)" if self.invented == "yes" else name

    @property
    def match_length(self) -> float:
        return self.match_minutes or float(SPORTS[self.sport]["match_minutes"])

    @property
    def ramp(self) -> Ramp:
        return usual_ramp(self.match_length) if self.return_ramp is None else self.return_ramp

    def zones_on(self, day: date) -> tuple[float, ...]:
        dated = [limits for since, limits in self.speed_zones if since <= day]
        return dated[-1] if dated else USUAL_ZONES[self.sex]


def iso_day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise ValueError("a date written as YYYY-MM-DD") from None
    if not FIRST_DAY <= day <= LAST_DAY:
        raise ValueError(f"a date from {FIRST_DAY.year} to {LAST_DAY.year}")
    return day


def number_between(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            value = float("nan")
        if not low <= value <= high:
            raise ValueError(f"a number from {low:g} to {high:g}")
        return value

    return parse


def _one_of(choices: Iterable[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return text.lower()

    return parse


def zones_text(zones: Zones) -> str:
    return "; ".join(
        " ".join([str(since), *(f"{limit:g}" for limit in limits)]) for since, limits in zones
    )


def _zones(text: str) -> Zones:
    """Such as "7 14 20 25; 2025-07-01 7 13 19 23". With no date, a set holds from the start."""
    found = {}
    for parts in (entry.split() for entry in text.split(";")):
        since = iso_day(parts.pop(0)) if len(parts) == 5 else FIRST_DAY
        found[since] = limits = tuple(map(number_between(1, 45), parts))
        if len(limits) != 4 or list(limits) != sorted(set(limits)):
            raise ValueError("four rising speeds in km/h, after the date from which they hold")
    return tuple(sorted(found.items()))


def _best_ends(text: str) -> tuple[tuple[str, int], ...]:
    """Such as "soreness low; mood high"."""
    found = {}
    for entry in filter(str.strip, text.lower().split(";")):
        item, _, end = entry.strip().partition(" ")
        item, end = item.replace("-", "_"), end.strip()
        if item not in WELLNESS_ITEMS or end not in ("high", "low"):
            items = ", ".join(name.replace("_", "-") for name in WELLNESS_ITEMS)
            raise ValueError(f"an item ({items}) and its best end, as in 'soreness low; mood high'")
        found[item] = 1 if end == "high" else -1
    return tuple(found.items())


PARSERS: dict[str, Callable[[str], Any]] = {
    "name": str,
    "sport": _one_of(SPORTS),
    "sex": _one_of(sorted(USUAL_ZONES)),
    "match_minutes": number_between(10, 200),
    "injury_log_from": iso_day,
    "injury_log_to": iso_day,
    "load_metric": _one_of(LOADS),
    "acwr_method": _one_of(ACWR_METHODS),
    "match_value": number_between(1, 1000),
    "certainty": number_between(0, 1),
    "tolerance": lambda text: Tolerance(_one_of(list(Tolerance))(text)),
    "return_ramp": parse_ramp,
    "concussion_days": lambda text: int(number_between(1, 365)(text)),
    "concussion_symptom_free_days": lambda text: int(number_between(0, 365)(text)),
    "speed_zones": _zones,
    "wellness_best": _best_ends,
    "season_start": lambda text: int(number_between(1, 12)(text)),
    "crest": base64.b64decode,
    "backup_folder": str,
    "paper": _one_of(PAPERS),
    "invented": _one_of(("no", "yes")),
}


def parse_settings(texts: dict[str, str]) -> Settings:
    """An empty text means the default."""
    values = {}
    for key, text in texts.items():
        if key not in PARSERS:
            known = ", ".join(name.replace("_", "-") for name in PARSERS)
            raise FieldError(key, f"There is no setting '{key}'. The settings are: {known}.")
        try:
            if text:
                values[key] = PARSERS[key](text)
        except ValueError as error:
            raise FieldError(key, f"'{text}' will not do: give {error}.") from None
    return Settings(**values)
