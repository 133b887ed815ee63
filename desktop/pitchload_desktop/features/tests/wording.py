"""Test results in a physio's words, and as the rows of a table."""

from datetime import date
from statistics import median

import pandas as pd

from pitchload_engine.domain.screening import (
    Better,
    Comparison,
    Definition,
    Limb,
    Measure,
    SideResult,
    figure,
)
from pitchload_engine.domain.text import count, day_text

_SUSPECT_RATIO = 2.2
_FEWEST_FOR_A_SQUAD = 3
CHANGE = "Change is from the player's baseline, on the worse side."
HOW_TO_START = (
    "Drop an export from VALD NordBord, ForceFrame or ForceDecks, from Hawkin, or your own sheet "
    "with left and right columns onto this window. Or define a test and type its results."
)


def flag(found: Comparison) -> str:
    """A drop outranks an asymmetry."""
    if not found.definition.is_watched:
        return ""
    return "▼ Real drop" if found.has_drop else "◆ Asymmetry" * found.is_asymmetric


def headline(findings: list[Comparison]) -> str:
    fit = [found for found in findings if not found.is_injured]
    dropped = {found.player_id for found in fit if found.has_drop}
    uneven = {found.player_id for found in fit} - dropped
    said = [f"{count(len(dropped), 'player')} with a real drop"] * bool(dropped)
    said += [f"{count(len(uneven), 'player')} with an asymmetry"] * bool(uneven)
    if not said:
        return "No real drop or asymmetry" + " among fit players" * bool(findings)
    return f"Look at {' and '.join(said)}"


def _level(found: Comparison) -> float:
    """The result without a side, or else the mean of the sides."""
    values = [result.value for result in found.sides.values()]
    return found.sides[Limb.BOTH].value if Limb.BOTH in found.sides else sum(values) / len(values)


def squad_median(squad: list[Comparison]) -> float | None:
    """Of results without a side where there are any, and else of each player's two sides."""
    return median(map(_level, squad)) if len(squad) >= _FEWEST_FOR_A_SQUAD else None


def rank(found: Comparison, squad: list[Comparison]) -> int | None:
    """1 is the best."""
    if len(squad) < _FEWEST_FOR_A_SQUAD or found.definition.better is Better.NEITHER:
        return None
    sign = -1 if found.definition.better is Better.LOWER else 1
    return 1 + sum(sign * _level(other) > sign * _level(found) for other in squad)


def _against_baseline(result: SideResult, found: Comparison) -> str:
    shown = found.measure.shown
    if result.baseline is None:
        return f"{shown(result.value)}: no baseline yet."
    usual = f"from {count(result.baseline_count, 'result')}"
    if result.variation is not None:
        usual = f"give or take {figure(result.variation)}"
    change = f", {percent(result.change)}" if result.change is not None else ""
    return f"{shown(result.value)}{change}. Baseline {figure(result.baseline)}, {usual}."


def explanation(found: Comparison, squad: list[Comparison]) -> str:
    """Against the baseline, the other side and the squad, a line each."""
    lines = [
        f"{side.capitalize() or 'Result'} {_against_baseline(result, found)}"
        for side, result in found.sides.items()
    ]
    last = [f"{found.asymmetry_text.capitalize()}."] * bool(found.asymmetry_text)
    if (place := rank(found, squad)) and (middle := squad_median(squad)) is not None:
        last.append(
            f"Number {place} of {len(squad)} in the squad (median {found.measure.shown(middle)})."
        )
    shares = [1 + result.change for result in found.sides.values() if result.change is not None]
    if not found.is_injured and any(not 1 / _SUSPECT_RATIO < s < _SUSPECT_RATIO for s in shares):
        last.append("A change this large may be a slip or another unit: check it.")
    return "\n".join(filter(None, [*lines, " ".join(last)]))


def percent(share: float | None) -> str | None:
    if share is None:
        return None
    return f"{share:+.0%}" if round(share, 2) else "0%"


def _worse_change(found: Comparison) -> float | None:
    changes = [result.change for result in found.sides.values() if result.change is not None]
    return (max if found.definition.better is Better.LOWER else min)(changes, default=None)


def cells(found: Comparison, squad: list[Comparison]) -> dict[str, object]:
    """By heading. A column that no row fills is hidden."""
    row: dict[str, object] = {"Flag": flag(found) or "Injured" * found.is_injured or None}
    row["Tested"] = found.day
    for side in (Limb.BOTH, Limb.LEFT, Limb.RIGHT):
        result = found.sides.get(side)
        row[side.capitalize() or "Result"] = figure(result.value) if result else None
    place = rank(found, squad)
    return row | {
        "Change": percent(_worse_change(found)),
        "R vs L": percent(found.asymmetry),
        "Rank": str(place) if place else None,
    }


def frame(rows: list[dict[str, object]]) -> pd.DataFrame:
    return pd.DataFrame(rows, dtype=object)


def period(last: date, days: int, day: date) -> str:
    said = f"Each player's latest results in the {days} days to {day_text(last)}."
    since = (day - last).days
    return said + f" No one has been tested for {count(since, 'day')}." * (since > days)


def about_measure(measure: Measure, definition: Definition, squad: list[Comparison]) -> str:
    if not squad:
        return "No results yet. Choose Type results."
    said = [CHANGE] * any(_worse_change(found) is not None for found in squad)
    if measure.lacks_unit:
        said.append("No unit was stated: give it under Unit and thresholds.")
    if not definition.is_watched:
        said.append("This measure raises no flags.")
    return " ".join(said)
