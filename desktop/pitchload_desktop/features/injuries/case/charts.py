"""Rehab's measured criteria over time, against their targets."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import numpy as np
import pyqtgraph as pg

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, line, uprights
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.cases import CaseFile, CriterionState, Reading
from pitchload_engine.domain.rehab import Criterion, Gauge
from pitchload_engine.domain.text import day_text

_HIGHEST_PERCENT = 150
# The legend's marks and pyqtgraph's symbols, which tell the series apart without colour.
_SYMBOLS = {"match": "o", "injury": "x"}


def _name(criterion: Criterion) -> str:
    if criterion.gauge.is_test:
        against = "baseline" if criterion.gauge is Gauge.TEST_BASELINE else "other side"
        return f"{criterion.text} / {against}"
    return criterion.gauge.capitalize()


def _mark(criterion: Criterion) -> str:
    if criterion.gauge.is_test:
        return "injury"
    return "match" if criterion.gauge is Gauge.TOP_SPEED else "line"


def _series(readings: Sequence[Reading], mark: str, colour: str) -> list[Any]:
    x = np.array([reading.day.toordinal() for reading in readings], dtype=float)
    y = np.minimum([reading.percent for reading in readings], _HIGHEST_PERCENT)
    if mark == "line":
        return [
            line(x, y, colour, 2),
            pg.ScatterPlotItem(x[-1:], y[-1:], size=4, pen=None, brush=colour),
        ]
    points = pg.ScatterPlotItem(x, y, symbol=_SYMBOLS[mark], size=7, pen=None, brush=colour)
    return [line(x, y, colour, 0.8), points]


def trend(file: CaseFile, states: Sequence[CriterionState], theme: Theme) -> Chart | None:
    """None if nothing has been measured. Of two targets for one measure, the later is drawn."""
    shown = {
        _name(state.criterion): (state.criterion, state.trend.readings)
        for state in states
        if state.trend and state.trend.readings
    }
    if not shown:
        return None
    every = [reading for _, readings in shown.values() for reading in readings]
    first = file.case.injury.injury_date.toordinal()
    last = max(first + 7, *(reading.day.toordinal() + 1 for reading in every))
    targets = [criterion.target_percent or 0 for criterion, _ in shown.values()]
    top = 1.12 * max(100, *targets, *(min(r.percent, _HIGHEST_PERCENT) for r in every))
    begun = np.array([move.day.toordinal() for move in file.events.moves], dtype=float)
    colours = (theme.accent, theme.alert, theme.ratio[3], theme.text)
    keys, items = [], [uprights(begun, top, theme.out)]
    for place, (name, (criterion, readings)) in enumerate(shown.items()):
        colour, mark, target = colours[place % len(colours)], _mark(criterion), targets[place]
        keys.append(Key(f"{name}, target {target:g}%", mark=mark, colour=colour))
        items.append(line(np.array([first, last]), np.full(2, target), colour, 1, dashed=True))
        items += _series(readings, mark, colour)
    keys.append(Key("Target", mark="dashes", colour=theme.muted))
    if begun.size:
        keys.append(Key("New stage", mark="upright", colour=theme.out))

    def hover(x: float) -> str:
        day = min((reading.day for reading in every), key=lambda day: abs(day.toordinal() - x))
        lines = (
            f"{name}: {reading.percent:.0f}%"
            for name, (_, readings) in shown.items()
            for reading in readings
            if reading.day == day
        )
        return "\n".join([day_text(day), *lines])

    days = range(first, last, 7 * ((last - first) // 42 + 1))
    ticks = [(float(day), day_text(date.fromordinal(day), year=False)) for day in days]
    return Chart(
        "Progress against the targets", keys, items, (first, last), (0, top), hover, ticks, "%"
    )
