"""The injury timeline, and the audit's incidence-by-severity matrix."""

from datetime import date, timedelta

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, filled, line, words
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.audit import Season
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.text import count, day_text

_MOST_LANES = 14


def timeline(records: Records, last: date, theme: Theme, listed: set[int | None]) -> Chart | None:
    """Each absence takes the lowest free lane, so the height shows how many were out."""
    first, spans = last - timedelta(days=365), []
    bars = {theme.accent: QPainterPath(), theme.alert: QPainterPath()}
    for path in bars.values():
        path.setFillRule(Qt.FillRule.WindingFill)  # Past the last lane, absences overlap.
    free_from = np.zeros(_MOST_LANES)
    for injury in records.injuries:
        back = min(
            injury.return_date or (last if injury.tracks_return else injury.injury_date), last
        )
        if injury.record in listed and injury.injury_date <= last and back >= first:
            start, end = max((injury.injury_date - first).days, 0), (back - first).days + 1
            lane = int(np.argmin(np.maximum(free_from, start)))
            free_from[lane] = end + 2
            colour = (
                theme.alert
                if injury.tracks_return and (injury.return_date or date.max) > last
                else theme.accent
            )
            bars[colour].addRect(QRectF(start, lane + 0.12, end - start, 0.76))
            spans.append(
                (
                    start,
                    end,
                    f"{records.players[injury.player_id].name}: "
                    f"{injury.label}, {day_text(injury.injury_date)}",
                )
            )
    if not spans:
        return None

    def hover(x: float) -> str:
        out = [told for start, end, told in spans if start - 1 <= x <= end + 1]
        return "\n".join(
            [day_text(first + timedelta(days=int(x))), *(out[:_MOST_LANES] or ["No one out"])]
        )

    days = [first + timedelta(days=n) for n in range(8, 358)]
    ticks = [(float((day - first).days), f"{day:%b}") for day in days if day.day == 1]
    keys = [Key("Returned", theme.accent), Key("Still out", theme.alert)]
    return Chart(
        "Absences through injury in the last year, stacked",
        keys,
        [filled(path, colour) for colour, path in bars.items()],
        (0, 366),
        (0, max(int(np.count_nonzero(free_from)), 4)),
        hover,
        ticks,
    )


def matrix(season: Season, theme: Theme) -> Chart | None:
    areas = {name: row for name, row in season.areas.items() if row["burden"] > 0}
    if not areas:
        return None
    x, y = (np.array([row[key] for row in areas.values()]) for key in ("incidence", "mean_days"))
    right, top = float(x.max() * 1.25), float(y.max() * 1.25)
    across = np.linspace(right / 200, right, 200)
    items = [
        line(across, share * (x * y).max() / across, theme.muted, 0.8, dashed=True)
        for share in (0.25, 1)
    ]
    # Small counts put several areas on one spot.
    spots: dict[tuple[int, int], list[int]] = {}
    for index in range(len(x)):
        spots.setdefault((round(x[index] / right * 50), round(y[index] / top * 10)), []).append(
            index
        )
    for near in spots.values():
        items += [words("●", x[index], y[index], theme.accent, size=11) for index in near]
        items.append(
            words(
                ", ".join(list(areas)[index] for index in near),
                x[near[0]] + right / 100,
                y[near].mean(),
                theme.text,
                (0, 0.5),
            )
        )

    def hover(at: float) -> str:
        nearest = np.abs(x - at) <= np.abs(x - at).min()
        return "\n".join(
            f"{name.capitalize()}: {count(int(row['injuries']), 'injury', 'injuries')}, "
            f"{row['mean_days']:.0f} days each"
            for (name, row), is_near in zip(areas.items(), nearest, strict=True)
            if is_near
        )

    keys = [Key("Equal burden", mark="dashes", colour=theme.muted)]
    return Chart(
        "Mean days lost, against injuries per 1,000 hours", keys, items, (0, right), (0, top), hover
    )
