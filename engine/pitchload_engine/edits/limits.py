"""The range of each number that can be typed."""

from collections.abc import Mapping

from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.planning import LONGEST_SESSION_MINUTES
from pitchload_engine.domain.settings import parse_settings

HIGHEST = {"played_minutes": METRICS["minutes"].highest, "minutes_cap": LONGEST_SESSION_MINUTES}
HIGHEST |= {key: metric.highest for key, metric in METRICS.items()}
HIGHEST |= dict.fromkeys(WELLNESS_ITEMS, 100) | {"sleep_hours": 24}


def check_numbers(numbers: Mapping[str, float | None]) -> None:
    for name, number in numbers.items():
        if name not in HIGHEST:
            raise FieldError(name, f"There is no figure called '{name}'.")
        if number is not None and not 0 <= number <= HIGHEST[name]:
            raise FieldError(name, f"Give a number from 0 to {HIGHEST[name]:g}.")


def checked_match_value(text: str) -> float | None:
    return parse_settings({"match_value": text.strip()}).match_value if text.strip() else None
