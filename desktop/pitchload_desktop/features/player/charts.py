"""A player's charts: risk and load over time, and risk against planned minutes."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, band, bars, line, uprights
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.briefing import Briefing, Curve, DayState, Estimate, PlayerBriefing
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.traces import Floats, runs


def _top(values: Floats, least: float) -> float:
    return max(float(np.nanmax(values, initial=0)) * 1.1, least)


def _shown_days(briefing: Briefing, listed: PlayerBriefing, most: int) -> Any:
    """From the player's first session, but never fewer than four weeks."""
    joined = int(np.sum(listed.history.state != DayState.NOT_IN_SQUAD))
    return np.arange(briefing.days - min(max(joined, 28), most, briefing.days), briefing.days)


def _over_time(
    briefing: Briefing,
    listed: PlayerBriefing,
    days: Any,
    title: str,
    keys: list[Key],
    items: list[Any],
    top: float,
    theme: Theme,
    suffix: str = "",
) -> Chart:
    history = listed.history
    absences = np.array(runs(history.out[days])).reshape(-1, 2) + days[0]
    backdrop = bars(absences.mean(axis=1) - 0.5, top, absences[:, 1] - absences[:, 0], theme.shade)
    if history.injured[days].any() or len(absences):
        keys = [*keys, Key("Injury", mark="upright", colour=theme.alert), Key("Out", theme.shade)]
    mondays = [day for day in days[1:-2] if briefing.date_at(int(day)).weekday() == 0]
    ticks = [
        (float(day), f"{briefing.date_at(int(day)).day} {briefing.date_at(int(day)):%b}")
        for day in mondays[:: len(mondays) // 9 + 1]
    ]

    def hover(x: float) -> str:
        return wording.day_details(briefing, listed, int(np.clip(round(x), days[0], days[-1])))

    onsets = uprights(days[history.injured[days]], top, theme.alert)
    return Chart(
        title,
        keys,
        [backdrop, *items, onsets],
        (days[0] - 0.5, days[-1] + 0.5),
        (0, top),
        hover,
        ticks,
        suffix,
    )


def _risk_parts(
    x: Floats, risk: Floats, low: Floats, high: Floats, usual: Floats, theme: Theme
) -> tuple[list[Key], list[Any], float]:
    keys = [
        Key("Risk", mark="line", colour=theme.accent),
        Key("Likely range", theme.wash),
        Key("Usual", mark="dashes", colour=theme.muted),
    ]
    items = [
        band(x, low * 100, high * 100, theme.wash),
        line(x, usual * 100, theme.muted, 1.2, dashed=True),
        line(x, risk * 100, theme.accent),
    ]
    return keys, items, _top(np.fmax(high, usual) * 100, 0.1)


def risk_over_time(
    briefing: Briefing, listed: PlayerBriefing, most_days: int, theme: Theme
) -> Chart:
    days, history = _shown_days(briefing, listed, most_days), listed.history
    keys, items, top = _risk_parts(
        days,
        history.probability[days],
        history.low[days],
        history.high[days],
        history.usual[days],
        theme,
    )
    kind = "a match" if briefing.session_type == SessionType.MATCH else "training"
    return _over_time(
        briefing,
        listed,
        days,
        f"Risk in {kind}, as estimated each morning",
        keys,
        items,
        top,
        theme,
        "%",
    )


def load_over_time(
    briefing: Briefing, listed: PlayerBriefing, most_days: int, theme: Theme
) -> Chart:
    days, history = _shown_days(briefing, listed, most_days), listed.history
    load, match, top = history.load[days], history.match[days], _top(history.load[days], 10)
    unknown = days[
        np.isnan(load) & (history.state[days] != DayState.NOT_IN_SQUAD) & (days < briefing.days - 1)
    ]
    keys = [
        Key("Training", theme.load[1]),
        Key("Match", theme.load[3]),
        Key("7-day mean", mark="line"),
        Key("28-day mean", mark="dashes"),
        Key("Unknown", mark="unknown", colour=theme.muted),
    ]
    slashes = line(
        np.repeat(unknown, 3) + np.tile([-0.4, 0.4, 0], len(unknown)),
        np.tile([0, top * 0.08, np.nan], len(unknown)),
        theme.muted,
        1,
    )
    estimated = history.estimated[days]
    outline = bars(days[estimated], load[estimated], 0.8, theme.card)
    outline.setPen(pg.mkPen(theme.load[3], width=0.8))
    if estimated.any():
        keys.append(Key("Estimated", theme.card))
    items = [
        bars(days[~match], load[~match], 0.8, theme.load[1]),
        bars(days[match], load[match], 0.8, theme.load[3]),
        outline,
        slashes,
        line(days, history.chronic[days], theme.text, 1.2, dashed=True),
        line(days, history.acute[days], theme.text, 1.5),
    ]
    if history.redefined[days].any():
        keys.append(Key("New vendor or threshold", mark="upright", colour=theme.ratio[3]))
        items.append(uprights(days[history.redefined[days]] - 0.5, top, theme.ratio[3]))
    return _over_time(
        briefing,
        listed,
        days,
        f"{wording.with_unit(briefing.metric)} each day",
        keys,
        items,
        top,
        theme,
    )


def risk_by_minutes(curve: Curve, estimate: Estimate, theme: Theme) -> Chart:
    keys, items, top = _risk_parts(
        curve.minutes, curve.probability, curve.low, curve.high, curve.usual, theme
    )
    keys.append(Key("Planned", mark="upright"))
    items.append(uprights(np.array([estimate.minutes]), top, theme.text))
    if estimate.max_minutes:
        keys.append(Key("Limit", mark="upright", colour=theme.alert))
        items.append(uprights(np.array([estimate.max_minutes]), top, theme.alert))

    def hover(minutes: float) -> str:
        risk, low, high = (
            wording.percent(float(np.interp(round(minutes), curve.minutes, values)))
            for values in (curve.probability, curve.low, curve.high)
        )
        return f"{minutes:.0f} minutes: {risk} ({low} to {high})"

    longest = float(curve.minutes[-1])
    ticks = [(float(minutes), str(minutes)) for minutes in range(0, int(longest) + 1, 30)]
    return Chart(
        "Risk against planned minutes", keys, items, (0, longest), (0, top), hover, ticks, "%"
    )
