"""The units of strength and jump tests, and what a test's name says about its results."""

from functools import lru_cache

import pitchload_resources
from pitchload_engine.domain.screening import Better
from pitchload_engine.domain.text import fold, words

_KNOWN = pitchload_resources.toml("screening/measures.toml")
DEVICE_MEASURES = {name: Better(better) for name, better in _KNOWN["measures"].items()}
"""In order of importance."""
_UNITS = {
    fold(spelling): unit
    for unit, listed in _KNOWN["units"].items()
    for spelling in listed.split(",")
}
_GRAVITY_MPS2, _POUND_KG = 9.80665, 0.45359237
_ALWAYS = {
    "kN": ("N", 1000.0),
    "kgf": ("N", _GRAVITY_MPS2),
    "lbf": ("N", _POUND_KG * _GRAVITY_MPS2),
    "lb": ("kg", _POUND_KG),
    "in": ("cm", 2.54),
}
_OF_FORCES = {"kg": _ALWAYS["kgf"], "lb": _ALWAYS["lbf"]}
_OF_HEIGHTS = {"m": ("cm", 100.0), "mm": ("cm", 0.1)}
_NEVER_ZERO = ("N", "Nm", "N/kg", "Nm/kg", "W", "W/kg", "kg", "s", "ms", "m/s", "km/h", "mmHg")


def known_unit(text: str) -> str | None:
    """The unit that the whole text spells."""
    return _UNITS.get(fold(text))


def _says(listed: str, name: str) -> bool:
    return not set(_KNOWN[listed].split()).isdisjoint(words(name))


@lru_cache(maxsize=4096)
def standard_unit(unit: str, name: str) -> tuple[str, float]:
    """Forces in N and heights in cm: the unit for the test so named, and the factor to it."""
    unit = known_unit(unit) or unit
    if unit in _OF_FORCES and _says("forces", name):
        return _OF_FORCES[unit]
    if unit in _OF_HEIGHTS and _says("heights", name):
        return _OF_HEIGHTS[unit]
    return _ALWAYS.get(unit, (unit, 1.0))


@lru_cache(maxsize=4096)
def can_be_zero(unit: str, name: str) -> bool:
    """True of a score, an angle or a reach. A force or a jump of 0 is a failed repetition."""
    if unit in _NEVER_ZERO:
        return False
    return unit == "%" or _says("can_be_zero", name) or (bool(unit) and not _says("heights", name))


def usual_direction(test: str, measure: str, unit: str) -> Better:
    if measure in DEVICE_MEASURES:
        return DEVICE_MEASURES[measure]
    name = f"{test} {measure}"
    if unit in ("s", "ms"):
        return Better.HIGHER if _says("held", name) else Better.LOWER
    return Better.LOWER if "/" not in unit and _says("lower_is_better", name) else Better.HIGHER
