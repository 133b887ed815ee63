"""The charts of one trace, of the squad's profiles and of the spike model."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from pitchload_desktop.ui.drawing import Key
from pitchload_desktop.ui.plot import Chart, band, bars, filled, line, round_levels, words
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.movement import Profiles, SpikeStudy, TraceView
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import KMH_PER_MPS
from pitchload_engine.movement.analysis import SPEEDS
from pitchload_models.mixture import densities

_MOST_COUNTABLE = 60
_HEAT_QUANTILES = (0.0, 0.4, 0.65, 0.85, 0.96)
_EFFECTS = ("By variation in recent speed (m/s)", "By seconds at high speed, 10 s earlier")


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    return [(level, f"{level:g}") for level in round_levels(low, high).tolist()]


def _spans(spans: Floats, bottom: float, top: float, colour: str) -> Any:
    path = QPainterPath()
    for start, end in spans:
        path.addRect(QRectF(start, bottom, end - start, top - bottom))
    return filled(path, colour)


def speed_trace(view: TraceView, theme: Theme) -> Chart:
    top = max(float(np.nanmax(view.speed_kmh, initial=0)) * 1.18, 10)
    left_out = np.array([period[1:] for period in view.left_out]).reshape(-1, 2)
    keys = [
        Key("3-second mean", mark="line", colour=theme.accent),
        Key("In play", theme.load[0]),
        Key("Spike", theme.risk[2]),
    ]
    keys += [
        Key(f"Left out: {', '.join(name for name, _, _ in view.left_out)[:60]}", theme.out)
    ] * bool(view.left_out)
    items = [
        _spans(view.bouts, 0, top, theme.load[0]),
        _spans(left_out, 0, top, theme.out),
        _spans(view.spikes, 0, top, theme.risk[1]),
        _spans(view.spikes, top * 0.93, top, theme.risk[2]),
        line(view.minutes, view.speed_kmh, theme.accent, 1),
    ]

    def hover(minute: float) -> str:
        states = [
            name
            for name, spans in (("in play", view.bouts), ("spike", view.spikes))
            if any((spans[:, 0] <= minute) & (minute < spans[:, 1]))
        ]
        speed = np.interp(minute, view.minutes, view.speed_kmh)
        return ", ".join(
            [f"Minute {minute:.1f}", "no data" if np.isnan(speed) else f"{speed:.1f} km/h", *states]
        )

    return Chart(
        "Speed (km/h) by minute",
        keys,
        items,
        (0, max(view.minutes[-1], 0.2)),
        (0, top),
        hover,
        can_zoom=True,
    )


def pitch(view: TraceView, theme: Theme) -> Chart | None:
    seconds, size = view.seconds_at, view.square_m
    if seconds is None or not seconds.any():
        return None
    edges = np.quantile(seconds[seconds > 0], _HEAT_QUANTILES)
    paths = [QPainterPath() for _ in edges]
    levels = np.searchsorted(edges, seconds[seconds > 0], side="right") - 1
    corners = np.argwhere(seconds > 0) * size
    for level, corner in zip(levels.tolist(), corners.tolist(), strict=True):
        paths[level].addRect(*corner, size, size)
    length, width = (count * size for count in seconds.shape)
    outline = line(
        np.array([0, length, length, 0, 0]), np.array([0, 0, width, width, 0]), theme.muted, 1
    )
    keys = [
        Key(f"{edge:.0f}+" if edge >= 1 else "Some", colour)
        for edge, colour in zip(edges, theme.load, strict=True)
    ]

    def hover(along: float) -> str:
        return (
            f"{seconds[min(int(along / size), len(seconds) - 1)].sum() / seconds.sum():.0%} of "
            "the time was spent in this strip"
        )

    title = f"Seconds spent, over {length:.0f} by {width:.0f} m"
    return Chart(
        title,
        keys[::2],
        [*map(filled, paths, theme.load), outline],
        (0, length),
        (0, width),
        hover,
        is_map=True,
    )


def zones(view: TraceView, theme: Theme) -> Chart | None:
    if not view.zones:
        return None
    limits, metres = np.array(view.zones).T
    names = [f"{limit:g}+" for limit in limits]

    def hover(x: float) -> str:
        zone = int(np.clip(round(x), 0, len(names) - 1))
        return f"From {limits[zone]:g} km/h: {metres[zone]:,.0f} m"

    top, places = max(metres.max() * 1.18, 10), np.arange(len(names), dtype=float)
    items = [
        bars(places, metres, 0.7, theme.load[3]),
        *(
            words(f"{m:,.0f}", x, m, theme.text, (0.5, 1))
            for x, m in zip(places, metres, strict=True)
        ),
    ]
    return Chart(
        "Metres in each zone, by its km/h",
        [Key("Whole recording", theme.load[3])],
        items,
        (-0.5, len(names) - 0.5),
        (0, top),
        hover,
        list(enumerate(names)),
    )


def speed_mixture(view: TraceView, theme: Theme) -> Chart | None:
    if view.summary.mixture is None:
        return None
    counts, joined = np.array(view.summary.speed_counts), 5
    width, speeds = (SPEEDS[1] - SPEEDS[0]) * joined, SPEEDS.reshape(-1, joined).mean(axis=1)
    shares = 100 * counts.reshape(-1, joined).sum(axis=1) / counts.sum()
    easy, fast = 100 * width * densities(SPEEDS, np.array(view.summary.mixture))
    keys = [Key("In play", theme.load[1]), Key("Easy", mark="dashes"), Key("Fast", mark="line")]
    items = [
        bars(speeds, shares, width * 0.9, theme.load[1]),
        line(SPEEDS, easy, theme.text, 1.3, dashed=True),
        line(SPEEDS, fast, theme.text, 1.3),
    ]
    right = float(speeds[shares > 0.02].max() + width)

    def hover(speed: float) -> str:
        return (
            f"About {speed:.1f} m/s ({speed * KMH_PER_MPS:.0f} km/h): "
            f"{shares[np.abs(speeds - speed).argmin()]:.1f}% of the time in play"
        )

    return Chart(
        "Time in play by speed (m/s), and its two paces",
        keys,
        items,
        (0, right),
        (0, max(shares.max(), easy.max()) * 1.08),
        hover,
        _ticks(0, right),
        "%",
    )


def cluster_map(profiles: Profiles, theme: Theme) -> Chart | None:
    """Each player is drawn as their group's number, so groups read without colour."""
    if not profiles.clusters:
        return None
    (x, y), names = profiles.map.T, list(profiles.players.values())
    colours = (theme.accent, theme.alert, theme.ratio[3], theme.text)
    margin = 0.12 * max(np.ptp(x), np.ptp(y)) or 1.0  # Everyone may be alike.
    # In a crowd too large to count, numbers that lie on top of one another are drawn once.
    is_crowd = len(names) > _MOST_COUNTABLE
    places = np.rint(profiles.map / (margin / 3)) if is_crowd else np.arange(len(names))
    apart = np.unique(np.column_stack([places, profiles.clusters]), axis=0, return_index=True)[1]
    items = [
        words(str(group), x[i], y[i], colours[(group - 1) % len(colours)], size=14)
        for i, group in zip(apart, np.array(profiles.clusters)[apart], strict=True)
    ]

    def hover(at: float) -> str:
        return "\n".join(
            f"{names[i]}: group {profiles.clusters[i]}" for i in np.argsort(np.abs(x - at))[:3]
        )

    ranges = [(values.min() - margin, values.max() + margin) for values in (x, y)]
    keys = [Key("A player's group. Nearer is more alike.")]
    return Chart(
        "Map of the profiles (principal components)",
        keys,
        items,
        ranges[0],
        ranges[1],
        hover,
        _ticks(*ranges[0]),
    )


def _rate(title: str, curve: list[list[float]], theme: Theme) -> Chart:
    x, rate, low, high = np.array(curve)
    top = min(high.max(), rate.max() * 2.5) * 1.05
    keys = [Key("Spikes per 10 min", mark="line", colour=theme.accent), Key("95%", theme.wash)]

    def hover(at: float) -> str:
        return "At {:.1f}: {:.1f} spikes per 10 minutes ({:.1f} to {:.1f})".format(
            at, *(np.interp(at, x, v) for v in (rate, low, high))
        )

    items = [band(x, low, np.minimum(high, top), theme.wash), line(x, rate, theme.accent)]
    return Chart(title, keys, items, (x[0], x[-1]), (0, top), hover, _ticks(x[0], x[-1]))


def _frailty(study: SpikeStudy, theme: Theme) -> Chart:
    ratio, low, high = np.array(study.frailty).T
    groups, ends = np.arange(1.0, len(ratio) + 1), np.array([0.5, len(ratio) + 0.5])
    gaps = np.full(len(ratio), np.nan)
    items = [
        line(ends, np.ones(2), theme.muted, 1, dashed=True),
        line(np.repeat(groups, 3), np.column_stack([low, high, gaps]).ravel(), theme.accent),
        line(
            np.column_stack([groups - 0.1, groups + 0.1, gaps]).ravel(),
            np.repeat(ratio, 3),
            theme.accent,
            3,
        ),
    ]

    def hover(at: float) -> str:
        group = int(np.clip(round(at), 1, len(ratio)))
        return "Group {}: ×{:.2f} ({:.2f} to {:.2f})".format(group, *study.frailty[group - 1])

    keys = [
        Key("Estimate, 95%", mark="upright", colour=theme.accent),
        Key("Average", mark="dashes", colour=theme.muted),
    ]
    return Chart(
        "Frailty: each group's spike rate",
        keys,
        items,
        (ends[0], ends[1]),
        (0, high.max() * 1.1),
        hover,
        [(g, f"Group {g:.0f}") for g in groups],
        "×",
    )


def spike_model(study: SpikeStudy, theme: Theme) -> list[Chart]:
    found = [_frailty(study, theme)] if study.frailty else []
    curves = zip(("Baseline, by minute", *_EFFECTS), [study.baseline, *study.effects], strict=False)
    return found + [_rate(title, curve, theme) for title, curve in curves if curve]
