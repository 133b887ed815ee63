"""One player's rows of a raw file as a trace: their times, units and channels."""

from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.traces import Floats, Trace, long_gaps, to_metres
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS, METRES, METRES_PER_SECOND, MINUTES
from pitchload_engine.readers.cells.dates import ORDERS, parse_date
from pitchload_engine.readers.cells.durations import parse_clock, without_clock
from pitchload_engine.readers.cells.numbers import parse_number
from pitchload_engine.readers.kinds.clocks import Stretch, stretches
from pitchload_engine.readers.tables.headers import unit_of
from pitchload_engine.readers.tables.table import Table, cell_text

CHANNELS = ("speed", "odometer", "latitude", "longitude", "x", "y", "centiseconds")
TIMES = ("elapsed", "minutes", "stamp", "time", "start", "date")
_RATES_HZ = (1, 2, 4, 5, 10, 15, 18, 20, 25, 50, 100)
_MOST_RESTARTS = 3
"""A clock may start again with each half, and each half of extra time."""


class Samples(Struct, frozen=True):
    """One activity among a player's rows."""

    trace: Trace
    odometer_m: float | None
    stretch: Stretch


def _by_value(column: "pd.Series[Any]", parse: Any) -> Floats:
    codes, distinct = pd.factorize(column)
    return np.array([*map(parse, distinct), None], dtype=float)[codes]


def _number_or_none(cell: Any) -> float | None:
    try:
        return parse_number(cell, ".")[0]
    except ValueError:
        return None


def _floats(column: "pd.Series[Any]") -> Floats:
    values = (
        column.to_numpy(dtype=float)
        if column.dtype.kind in "fi"
        else _by_value(column, _number_or_none)
    )
    return np.where(np.isfinite(values), values, np.nan)


def stated_unit(table: Table, name: str) -> str | None:
    return table.layout.headers[table.layout.columns[name][0]].unit


def _seconds(table: Table, frame: pd.DataFrame) -> Floats | None:
    """Each row's time in seconds from any origin; None if the table does not tell it."""
    name = next(
        (
            name
            for name in TIMES
            if name in frame and (name != "date" or parse_clock(frame[name].iloc[0]))
        ),
        None,
    )
    if name is None:
        return None
    column = frame[name]
    stated = column.dropna().head(9)
    if stated.empty or 2 * sum(_number_or_none(cell) is None for cell in stated) > len(stated):
        return _clock_seconds(column)
    values = _floats(column)
    first = float(np.nanmedian(values))
    steps = np.diff(values)
    if 30_000 < first < 80_000 and np.any(steps > 0) and np.median(steps[steps > 0]) < 1e-3:
        return values * 86400
    if "centiseconds" in frame:
        values = values + _floats(frame["centiseconds"]) / 100
    return (
        values
        * 60
        * MINUTES.get(stated_unit(table, name) or "", MINUTES["ms" if first > 1e11 else "s"])
    )


def _wrapped(seconds: Floats, period_s: int) -> Floats:
    """For a clock that starts again every hour or every day."""
    wraps = np.diff(seconds, prepend=seconds[0]) < -0.85 * period_s
    return np.asarray(seconds + period_s * np.cumsum(wraps))


def _day_numbers(texts: "pd.Series[str]") -> Floats:
    """Of stamps that begin with a date, in whichever order keeps them closest. NaN without one."""
    days = texts.map({text: without_clock(text.lower()) for text in texts.unique()})

    def numbered(order: str) -> Floats:
        def number(text: str) -> int | None:
            day = (found := parse_date(text)) and found.read(order)
            return day.toordinal() if day else None

        return _by_value(days, number)

    return min(
        map(numbered, ORDERS),
        key=lambda found: (np.isnan(found).sum(), np.nansum(np.abs(np.diff(found)))),
    )


def _clock_seconds(column: "pd.Series[Any]") -> Floats:
    texts = column.astype(str).fillna("")
    first = next(filter(None, texts), "")
    if first.count(":") == 1 and "." in first[-4:]:  # Excel shows mm:ss.0
        return _wrapped(_by_value("0:" + texts, parse_clock) * 60, 3600)
    is_compact = len(first) > len("20250318T100000") and first[9:].isdecimal()
    for form in ("%Y%m%dT%H%M%S%f",) if is_compact else ("ISO8601", "%H:%M:%S.%f"):
        try:
            moments = pd.to_datetime(texts, format=form, utc=True)
        except ValueError:
            continue
        seconds = np.asarray((moments - moments.min()).dt.total_seconds(), dtype=float)
        return seconds if parse_date(first) else _wrapped(seconds, 86400)
    seconds = _by_value(column, parse_clock) * 60
    if parse_date(first):
        days = _day_numbers(texts)
        return np.asarray(seconds + 86400 * (days - np.nanmin(days)))
    return _wrapped(seconds, 86400)


def _spread(seconds: Floats) -> Floats:
    """Rows that share a timestamp are spaced evenly up to the next one."""
    stamps, firsts, repeats = np.unique(seconds, return_index=True, return_counts=True)
    if len(stamps) < 2 or np.median(repeats) < 2:
        return seconds
    step = float(np.median(np.diff(stamps)))
    group = np.repeat(np.arange(len(stamps)), repeats)
    spacing = step / np.maximum(repeats, np.median(repeats))
    # The first stamp is usually a part of its step, and the end of it.
    lead = np.where(np.arange(len(stamps)) == 0, step - repeats * spacing, 0)
    return np.asarray(
        seconds + lead[group] + (np.arange(len(seconds)) - firsts[group]) * spacing[group]
    )


def _travelled(odometer: Floats) -> float:
    """It need not start at zero, and starts again when a unit is restarted."""
    steps = np.diff(odometer[~np.isnan(odometer)])
    return float(steps[steps > 0].sum())


def _odometer_m(odometer: Floats, seconds: Floats) -> float:
    """As `_travelled`, without its jumps or what it gained during a long gap."""
    known = ~np.isnan(odometer)
    steps, time_s = np.diff(odometer[known]), seconds[known]
    moved = np.flatnonzero(steps)
    # It may tick less often than the rows do, so a step is timed from the one before.
    taken_s = np.maximum(np.diff(time_s[moved + 1], prepend=time_s[0]), 1)
    is_real = (steps[moved] > 0) & (steps[moved] < 2 * FASTEST_HUMAN_MPS * taken_s)
    return float(steps[moved][is_real & ~long_gaps(np.diff(time_s))[moved]].sum())


def _speed_unit(table: Table, speed: Floats, metres_per_unit_second: float | None) -> str:
    stated = [stated_unit(table, "speed"), unit_of(cell_text(table.preamble.get("speedunits", "")))]
    stated += [
        table.answers.speed_unit,
        table.layout.profile.units.get("speed") if table.layout.profile else None,
    ]
    if unit := next((unit for unit in stated if unit in METRES_PER_SECOND), None):
        return unit
    for unit, factor in METRES_PER_SECOND.items():
        if metres_per_unit_second and abs(metres_per_unit_second / factor - 1) < 0.25:
            return unit
    peak = float(np.nanpercentile(speed, 99.9)) if np.any(speed > 0) else 0.0
    if peak > 25:
        return "km/h"
    if peak > 0 and not (4 < peak < FASTEST_HUMAN_MPS - 2 and len(speed) > 3000):
        table.ask(
            "speed_unit", f"In what unit is '{table.title_of('speed')}' (at most about {peak:.1f})?"
        )
    return "m/s"


def _sample_rate(table: Table, speed: Floats | None, odometer: Floats | None) -> float:
    profile = table.layout.profile
    if rate := table.answers.sample_rate or (profile.sample_rate if profile else None):
        return rate
    if speed is not None and odometer is not None and _travelled(odometer) > 50:
        unit = _speed_unit(replace(table, questions=[]), speed, None)
        implied = float(np.nansum(speed)) * METRES_PER_SECOND[unit] / _travelled(odometer)
        nearest = min(_RATES_HZ, key=lambda rate: abs(implied / rate - 1))
        if abs(implied / nearest - 1) < 0.05:
            table.notes.append(
                f"It has no times: {nearest} samples a second, as its odometer shows."
            )
            return nearest
    table.ask("sample_rate", "It has no time column. How many samples a second does it hold?")
    return 10.0


def _channels(table: Table, frame: pd.DataFrame) -> dict[str, Floats]:
    """With positions as x and y, and all lengths in metres. Speed stays in its own unit."""
    channels = {name: _floats(frame[name]) for name in (*CHANNELS, "distance_m") if name in frame}
    running = channels.pop("distance_m", None)
    if (
        running is not None
        and "odometer" not in channels
        and not np.mean(np.diff(running) < 0) > 0.01
    ):
        channels["odometer"], table.layout.columns["odometer"] = (
            running,
            table.layout.columns["distance_m"],
        )
    if "odometer" in channels:
        unit = stated_unit(table, "odometer") or unit_of(
            cell_text(table.preamble.get("distanceunits", ""))
        )
        channels["odometer"] *= METRES.get(unit or table.answers.distance_unit or "m", 1.0)
    if "x" in channels and "y" in channels:
        factor = METRES.get(stated_unit(table, "x") or table.answers.distance_unit or "m", 1.0)
        channels["x"], channels["y"] = channels["x"] * factor, channels["y"] * factor
    elif "latitude" in channels and "longitude" in channels:
        channels["x"], channels["y"] = to_metres(channels["latitude"], channels["longitude"])
    return channels


def read_samples(table: Table, frame: pd.DataFrame, *, is_dated: bool) -> list[Samples]:
    """Each activity in one player's rows. `is_dated` if their times also tell the day."""
    channels = _channels(table, frame)
    seconds = _seconds(table, frame)
    if seconds is None:
        seconds = np.arange(len(frame)) / _sample_rate(
            table, channels.get("speed"), channels.get("odometer")
        )
    if np.count_nonzero(~np.isnan(seconds)) < 2:
        raise table.problem("it has too few samples with a time", "Export the whole recording")
    raw = Trace(seconds, channels.get("speed"), channels.get("x"), channels.get("y"))
    found = stretches(raw, is_dated=is_dated)
    if (restarts := max(stretch.restarts for stretch in found)) > _MOST_RESTARTS:
        cause = f"its clock starts again {restarts} times, as if it held several players"
        raise table.problem(cause, "Name the column that tells them apart 'Player'")
    return [_samples(table, channels, stretch) for stretch in found]


def _samples(table: Table, all_channels: dict[str, Floats], stretch: Stretch) -> Samples:
    seconds = _spread(stretch.time_s)
    rising = np.diff(seconds, prepend=-1) > 0
    seconds = seconds[rising] - seconds[0]
    channels = {name: values[stretch.indexes[rising]] for name, values in all_channels.items()}
    x, y = channels.get("x"), channels.get("y")
    metres = None
    if np.any(channels.get("odometer", np.zeros(0)) > 0):
        metres = _odometer_m(channels["odometer"], seconds)
    speed = channels.get("speed")
    if speed is not None:
        known = ~np.isnan(speed)
        area = float(np.sum(speed[known][1:] * np.minimum(np.diff(seconds[known]), 1)))
        path = metres or _path_length(seconds, x, y)
        speed = (
            speed
            * METRES_PER_SECOND[
                _speed_unit(table, speed, path / area if path > 5 and area else None)
            ]
        )
    elif x is None and metres:
        speed = np.maximum(np.gradient(channels["odometer"], seconds), 0)
    return Samples(Trace(seconds, speed, x, y), metres, stretch)


def _path_length(seconds: Floats, x: Floats | None, y: Floats | None) -> float:
    """Roughly, from one fix a second: enough to tell m/s from km/h."""
    if x is None or y is None:
        return 0.0
    fixed = np.flatnonzero(~np.isnan(x))
    each_second = fixed[np.unique(seconds[fixed].astype(int), return_index=True)[1]]
    steps = np.hypot(np.diff(x[each_second]), np.diff(y[each_second]))
    return float(steps[steps < FASTEST_HUMAN_MPS].sum())
