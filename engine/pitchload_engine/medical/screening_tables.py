"""Test results as tables: for a spreadsheet, and in words for a page."""

from datetime import date

import pandas as pd

from pitchload_engine.domain.screening import Comparison, Limb, Results
from pitchload_engine.domain.text import day_text, fold
from pitchload_engine.medical.screening import history, watched

CASE_HEADERS = ["Test", "Date", "Result", "Baseline", "Against baseline", "Against other side"]


def results_table(results: Results, player_id: int | None = None) -> pd.DataFrame:
    """`export tests`: a row for each day's result, by player and date."""
    rows = [
        (name, day.isoformat(), measure.test, measure.name, side.value, value, measure.unit)
        for player, name in results.names.items()
        if player_id in (None, player)
        for measure in results.definitions
        for day, sides in results.days(measure, player).items()
        for side, value in sides.items()
    ]
    rows.sort(key=lambda row: (fold(row[0]), row[1]))
    columns = ["player", "date", "test", "measure", "side", "value", "unit"]
    return pd.DataFrame(rows, columns=columns).astype({"value": float})


def _by_side(texts: dict[Limb, str]) -> str:
    """Such as "L 380 N, R 402 N"."""
    return ", ".join(f"{side[:1].upper()} {text}".strip() for side, text in texts.items())


def case_row(found: Comparison) -> list[str]:
    """Under CASE_HEADERS."""
    shown, sides = found.measure.shown, found.sides.items()
    return [
        found.measure.title if found.measure.unit else found.measure.label,
        day_text(found.day),
        _by_side({side: shown(result.value) for side, result in sides}),
        _by_side({side: shown(result.baseline) for side, result in sides if result.baseline}),
        _by_side(
            {side: f"{result.change:+z.0%}" for side, result in sides if result.change is not None}
        ),
        found.asymmetry_text,
    ]


def case_rows(results: Results, player_id: int, injured_on: date, day: date) -> list[list[str]]:
    """The watched results from an injury to that day, against the baseline from before it."""
    return [
        case_row(found)
        for measure in watched(results)
        for found in history(results, measure, player_id, day, injured_on)
        if found.day >= injured_on
    ]
