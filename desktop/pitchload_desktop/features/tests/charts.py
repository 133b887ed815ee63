"""One player's results of one test over time."""

from datetime import date, timedelta
from typing import Any

import numpy as np
import pyqtgraph as pg

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, bars, line
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.screening import Comparison, Limb
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical.screening_tables import case_row

_SHOWN_DAYS, _TICKS = 365, 5


def _points(x: Any, y: Any, colour: str, symbol: str = "o", size: int = 6) -> Any:
    return pg.ScatterPlotItem(x, y, symbol=symbol, size=size, pen=None, brush=colour)


def _hover(found: Comparison) -> str:
    _, day, result, baseline, change, asymmetry = case_row(found)
    against = f"Baseline {baseline} ({change})" if baseline else "No baseline yet"
    return "\n".join(filter(None, (f"{day}: {result}", against, asymmetry.capitalize())))


def trend(
    history: list[Comparison], absences: list[tuple[date, date]], squad: float | None, theme: Theme
) -> Chart:
    """The last year of a history that is not empty. `squad` is the squad's median."""
    last = history[-1]
    shown = [found for found in history if (last.day - found.day).days <= _SHOWN_DAYS]
    first = shown[0].day
    days = np.array([(found.day - first).days for found in shown], dtype=float)
    margin = max(days[-1] * 0.04, 3)
    ends = np.array([-margin, days[-1] + margin])
    items, keys, levels = [], [], []
    for side in Limb:
        results = [found.sides.get(side) for found in shown]
        tested = np.array([result is not None for result in results])
        if not tested.any():
            continue
        x, y = days[tested], np.array([result.value for result in results if result])
        colour = theme.ratio[3] if side is Limb.RIGHT else theme.accent if side else theme.text
        is_dashed = side is Limb.RIGHT
        items += [
            line(x, y, colour, dashed=is_dashed),
            _points(x, y, colour, "s" if is_dashed else "o"),
        ]
        keys.append(
            Key(side.capitalize() or "Result", None, "dashes" if is_dashed else "line", colour)
        )
        levels += y.tolist()
        if side in last.sides and (baseline := last.sides[side].baseline) is not None:
            items.insert(0, line(ends, np.full(2, baseline), theme.muted, 0.9, dashed=is_dashed))
            levels.append(baseline)
        drops = np.array([result.is_drop for result in results if result])
        items.append(_points(x[drops], y[drops], theme.alert, "x", 13))
    if any(result.baseline is not None for result in last.sides.values()):
        keys.append(Key("Baseline", None, "out", theme.muted))
    if any(found.has_drop for found in shown):
        keys.append(Key("Real drop", None, "injury", theme.alert))
    if squad is not None:
        items.insert(0, line(ends, np.full(2, squad), theme.out, 4))
        keys.append(Key("Squad median", theme.out))
        levels.append(squad)
    room = max(np.ptp(levels) * 0.12, max(map(abs, levels)) * 0.08, 0.01)
    spans = [
        ((start - first).days, min((back - first).days, ends[1]))
        for start, back in absences
        if start <= last.day and back >= first
    ]
    low, high = min(levels) - room, max(levels) + room
    for start, end in spans:
        shade = bars(np.array([(start + end) / 2]), high - low, end - start, theme.shade)
        shade.setPos(0, low)
        items.insert(0, shade)
    keys += [Key("Injured", theme.shade)] * bool(spans)
    ticks = np.unique(np.linspace(0, days[-1], _TICKS).round())
    return Chart(
        last.measure.label,
        keys,
        items,
        (ends[0], ends[1]),
        (low, high),
        lambda x: _hover(shown[int(np.argmin(np.abs(days - x)))]),
        [(tick, day_text(first + timedelta(days=tick), year=len(ticks) == 1)) for tick in ticks],
    )
