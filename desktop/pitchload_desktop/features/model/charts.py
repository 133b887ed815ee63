"""The Model page's charts. In each, the model is the solid line and the baselines are dashed."""

from datetime import date
from typing import Any

import numpy as np

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, band, line, round_levels
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.text import day_text
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.track_record import CERTAINTIES, Scores
from pitchload_models import evaluation

Series = dict[str, tuple[Floats, Floats]]
_MOST_POINTS = 400


def _compared(
    title: str, series: Series, theme: Theme, x_suffix: str, y_suffix: str, top: float | None = None
) -> Chart:
    colours = {"Session type alone": theme.ratio[3], "ACWR": theme.risk[2]}
    keys: list[Key] = []
    items: list[Any] = []
    for number, (name, (x, y)) in enumerate(series.items()):
        colour = colours.get(name, theme.muted) if number else theme.accent
        kept = np.unique(np.linspace(0, len(x) - 1, _MOST_POINTS).astype(int))
        keys.append(
            Key(
                name.removesuffix(" alone").replace("Pitchload's estimate", "Pitchload"),
                mark="dashes" if number else "line",
                colour=colour,
            )
        )
        items.insert(0, line(x[kept], y[kept], colour, 1.2 if number else 2, dashed=bool(number)))
    xs, ys = (np.concatenate(values) for values in zip(*series.values(), strict=True))
    low, high = min(float(ys.min()), 0), top or max(float(ys.max()), 0)
    low = max(low, -high / 2) if top else low
    margin, right = max(high - low, 1e-3) * 0.06, max(float(xs.max()), 1e-3)

    def hover(at: float) -> str:
        values = (f"{name}: {np.interp(at, x, y):.3g}{y_suffix}" for name, (x, y) in series.items())
        return "\n".join([f"At {at:.3g}{x_suffix}", *values])

    ticks = [(level, f"{level:g}{x_suffix}") for level in round_levels(0, right).tolist()]
    return Chart(
        title,
        keys,
        items,
        (0, right * 1.03),
        (low - margin * (low < 0), high + margin),
        hover,
        ticks,
        y_suffix,
    )


def _cumulative(scores: Scores, first_day: int, theme: Theme) -> Chart:
    days = scores.sessions.columns - scores.sessions.columns[0]
    expected, low, high = evaluation.cumulative_range(next(iter(scores.probability.values())), days)
    observed, x = (
        np.cumsum(np.bincount(days, scores.sessions.injured), dtype=float),
        np.arange(len(expected), dtype=float),
    )
    start = first_day + int(scores.sessions.columns[0])

    def hover(at: float) -> str:
        day = min(round(at), len(x) - 1)
        return (
            f"By {day_text(date.fromordinal(start + day))}\nHappened: {observed[day]:.0f}\n"
            f"Expected: {expected[day]:.0f} ({low[day]:.0f} to {high[day]:.0f})"
        )

    keys = [
        Key("Expected", mark="line", colour=theme.accent),
        Key("95% range", theme.wash),
        Key("Happened", mark="dashes"),
    ]
    items: list[Any] = [
        band(x, low, high, theme.wash),
        line(x, expected, theme.accent),
        line(x, observed, theme.text, 1.4, dashed=True),
    ]
    ticks = [
        (float(day), f"{date.fromordinal(start + int(day)):%b %y}")
        for day in len(x) * np.array([0.1, 0.5, 0.88])
    ]
    return Chart(
        "Injuries so far: expected and happened",
        keys,
        items,
        (0, len(x)),
        (0, max(high[-1], observed[-1]) * 1.05),
        hover,
        ticks,
    )


def charts(scores: Scores, first_day: int, theme: Theme) -> list[Chart]:
    injured, (name, risk) = scores.sessions.injured, next(iter(scores.probability.items()))
    hurt, unhurt = injured.sum(), (~injured).sum()
    curves = {model: ranking.curve for model, ranking in scores.rankings.items()}
    roc = {
        model: (100 * (flagged - caught) / unhurt, 100 * caught / hurt)
        for model, (flagged, caught) in curves.items()
    }
    # From 2% of sessions up: precision among the first few alerts is only noise.
    alerts = np.linspace(0.02, 1, 200) * len(injured)
    found = {model: np.interp(alerts, *curve) for model, curve in curves.items()}
    precision = {
        model: (100 * caught / hurt, 100 * caught / alerts) for model, caught in found.items()
    }
    predicted, observed = (100 * values for values in evaluation.reliability(risk, injured))
    ends = np.array([0, predicted.max()])
    thresholds = np.linspace(0, min(float(np.quantile(risk, 0.995)), 0.5), 60)
    benefit = {
        model: (100 * thresholds, 1000 * evaluation.net_benefit(values, injured, thresholds))
        for model, values in scores.probability.items()
        if model != "Chance"
    }
    benefit["Rest everyone"] = (
        100 * thresholds,
        1000 * evaluation.net_benefit(np.ones(len(risk)), injured, thresholds),
    )
    return [
        _compared(
            "Matches' worth gained, by certainty asked",
            {model: (100 * CERTAINTIES, gain) for model, gain in scores.gain.items()},
            theme,
            "%",
            "",
        ),
        _cumulative(scores, first_day, theme),
        _compared(
            "Reliability: share injured, by estimate",
            {name: (predicted, observed), "Perfect": (ends, ends)},
            theme,
            "%",
            "%",
        ),
        _compared("ROC: injuries caught, by false alarms", roc, theme, "%", "%"),
        _compared(
            "Precision: alerts that were right, by injuries caught", precision, theme, "%", "%"
        ),
        _compared(
            "Net benefit per 1,000 sessions, by threshold",
            benefit,
            theme,
            "%",
            "",
            1000 * injured.mean(),
        ),
    ]
