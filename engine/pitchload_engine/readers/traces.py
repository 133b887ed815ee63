"""Raw traces in tables: time with speed, x and y, or latitude and longitude."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.traces import Floats, Recording, Trace, to_metres
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS, METRES, METRES_PER_SECOND, MINUTES
from pitchload_engine.readers.durations import parse_clock
from pitchload_engine.readers.headers import unit_of
from pitchload_engine.readers.identity import (
    PLAYER_FIELDS,
    column_names,
    names_players,
    sole_player,
)
from pitchload_engine.readers.numbers import decimal_mark, parse_number
from pitchload_engine.readers.sheets import Text
from pitchload_engine.readers.table import Table, cell_text
from pitchload_engine.readers.timing import dated_field, read_days
from pitchload_engine.readers.vocabulary import is_group, session_type

_CHANNELS = ("speed", "odometer", "latitude", "longitude", "x", "y", "centiseconds")
_TIMES = ("elapsed", "minutes", "stamp", "time", "start", "date")
_RATES_HZ = (1, 2, 4, 5, 10, 15, 18, 20, 25, 50, 100)
_NOT_PLAYERS = ("ball", "balon", "ballon", "pallone", "bola")


def is_trace(table: Table) -> bool:
    located = ("latitude" in table and "longitude" in table) or ("x" in table and "y" in table)
    if "max_speed_mps" in table or ("split" in table and not located):
        return False
    if located or "odometer" in table:
        return True
    # A bare "Speed" also turns up in summaries, whose rows are whole sessions.
    if "minutes" in table and table.layout.headers[table.layout.columns["minutes"][0]].unit not in (
        "s",
        "ms",
    ):
        return False
    return "speed" in table and not any(
        name in table for name in METRICS if name not in ("minutes", "distance_m")
    )


def _columns(table: Table) -> dict[str, int]:
    """The columns worth reading: of those that tell the time, only the first that can."""
    wanted = [name for name in (*_CHANNELS, *PLAYER_FIELDS, "distance_m") if name in table]
    if any(name in table for name in PLAYER_FIELDS[:-1]) and "player_code" in wanted:
        wanted.remove("player_code")
    wanted += [
        name
        for name in _TIMES
        if name in table and (name != "date" or parse_clock(table.cells(name)[0]))
    ][:1]
    if "date" in table and "date" not in wanted:
        wanted.append("date")
    return {name: table.layout.columns[name][0] for name in wanted}


def _load(table: Table, text: Text | None) -> pd.DataFrame:
    """The whole of a table of which, for a text file, only the first rows have been read."""
    columns = _columns(table)
    if text is None:
        return pd.DataFrame({name: table.column(index) for name, index in columns.items()})
    mark = decimal_mark(
        row[i] for row in table.rows for n, i in columns.items() if n not in PLAYER_FIELDS
    )
    try:
        frame = pd.read_csv(
            io.BytesIO(text.data),
            sep=text.delimiter,
            encoding="utf-8" if text.encoding == "utf_8_sig" else text.encoding,
            header=None,
            names=range(len(table.layout.headers)),
            index_col=False,
            skiprows=table.header_index + 1,
            usecols=list(columns.values()),
            dtype={i: "category" for name, i in columns.items() if name in PLAYER_FIELDS},
            decimal=mark or ".",
            skipinitialspace=True,
            low_memory=False,
        )
    except (pd.errors.ParserError, ValueError):
        raise table.problem("its rows do not all fit its header", "Export it again") from None
    last = (
        text.data[-2000:]
        .decode(text.encoding, errors="ignore")
        .splitlines()[-1]
        .split(text.delimiter)
    )
    text.check_ending(len(table.sheet.rows[-2]), last, table.header_index + 1 + len(frame))
    frame = frame.rename(columns={index: name for name, index in columns.items()})
    # Without times, a row with no fix still takes up its tick of the clock.
    return frame.dropna(how="all") if any(name in frame for name in _TIMES) else frame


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


def _unit(table: Table, name: str) -> str | None:
    return table.layout.headers[table.layout.columns[name][0]].unit


def _seconds(table: Table, frame: pd.DataFrame) -> Floats | None:
    """Each row's time in seconds from any origin; None if the table does not tell it."""
    name = next(
        (
            name
            for name in _TIMES
            if name in frame and (name != "date" or parse_clock(frame[name].iloc[0]))
        ),
        None,
    )
    if name is None:
        return None
    column = frame[name]
    if _number_or_none(column.iloc[0]) is None:
        seconds = _clock_seconds(column)
        # Past midnight the clock starts again.
        return seconds + 86400 * np.cumsum(np.diff(seconds, prepend=seconds[0]) < -80000)
    values = _floats(column)
    first = float(np.nanmedian(values))
    steps = np.diff(values)
    if (
        30_000 < first < 80_000
        and 0 < np.nanmax(values) - np.nanmin(values) < 400
        and np.median(steps[steps > 0]) < 1e-3
    ):
        return values * 86400
    if "centiseconds" in frame:
        values = values + _floats(frame["centiseconds"]) / 100
    return (
        values * 60 * MINUTES.get(_unit(table, name) or "", MINUTES["ms" if first > 1e11 else "s"])
    )


def _clock_seconds(column: "pd.Series[Any]") -> Floats:
    texts = column.astype(str)
    if texts.iloc[0].count(":") == 1 and "." in texts.iloc[0][-4:]:  # Excel shows mm:ss.0
        seconds = _by_value("0:" + texts, parse_clock) * 60
        return seconds + 3600 * np.cumsum(np.diff(seconds, prepend=seconds[0]) < -3000)
    for form in ("ISO8601", "%H:%M:%S.%f"):
        try:
            moments = pd.to_datetime(texts, format=form, utc=True)
        except ValueError:
            continue
        return np.asarray((moments - moments.iloc[0]).dt.total_seconds(), dtype=float)
    return _by_value(column, parse_clock) * 60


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


def _speed_unit(table: Table, speed: Floats, metres_per_unit_second: float | None) -> str:
    stated = [_unit(table, "speed"), unit_of(cell_text(table.preamble.get("speedunits", "")))]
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


def _trace(table: Table, frame: pd.DataFrame) -> tuple[Trace, float | None]:
    """One player's samples, and the distance on the odometer."""
    channels = {name: _floats(frame[name]) for name in (*_CHANNELS, "distance_m") if name in frame}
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
        unit = _unit(table, "odometer") or unit_of(
            cell_text(table.preamble.get("distanceunits", ""))
        )
        channels["odometer"] *= METRES.get(unit or table.answers.distance_unit or "m", 1.0)
    seconds = _seconds(table, frame)
    if seconds is None:
        seconds = np.arange(len(frame)) / _sample_rate(
            table, channels.get("speed"), channels.get("odometer")
        )
    order = np.argsort(seconds, kind="stable")[: np.count_nonzero(~np.isnan(seconds))]
    if len(order) < 2:
        raise table.problem("it has too few samples with a time", "Export the whole recording")
    seconds = _spread(np.round(seconds[order] - seconds[order[0]], 3))
    rising = np.diff(seconds, prepend=-1) > 0
    seconds, order = seconds[rising] - seconds[0], order[rising]
    channels = {name: values[order] for name, values in channels.items()}

    x, y = channels.get("x"), channels.get("y")
    if x is not None and y is not None:
        x, y = (
            values * METRES.get(_unit(table, "x") or table.answers.distance_unit or "m", 1.0)
            for values in (x, y)
        )
    elif "latitude" in channels and "longitude" in channels:
        x, y = to_metres(channels["latitude"], channels["longitude"])
    metres = _travelled(channels["odometer"]) if np.any(channels.get("odometer", 0.0)) else None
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
    return Trace(seconds, speed, x, y), metres


def _path_length(seconds: Floats, x: Floats | None, y: Floats | None) -> float:
    """Roughly, from one fix a second: enough to tell m/s from km/h."""
    if x is None or y is None:
        return 0.0
    fixed = np.flatnonzero(~np.isnan(x))
    each_second = fixed[np.unique(seconds[fixed].astype(int), return_index=True)[1]]
    steps = np.hypot(np.diff(x[each_second]), np.diff(y[each_second]))
    return float(steps[steps < FASTEST_HUMAN_MPS].sum())


def _first_row(table: Table, frame: pd.DataFrame) -> Table:
    """The table with one row: the first of these samples, as far as its columns were read."""
    row = list(table.rows[0])
    for name, value in frame.iloc[0].items():
        row[table.layout.columns[str(name)][0]] = "" if pd.isna(value) else value
    return replace(table, rows=[row], row_numbers=[table.header_index + 2 + int(frame.index[0])])


def _start_min(first: Table) -> float | None:
    """The local clock at the first sample; elapsed times do not tell it."""
    name = dated_field(first) or next((name for name in ("time", "stamp") if name in first), None)
    cell = first.cells(name or "")[0]
    is_elapsed = not dated_field(first) and (
        str(cell).count(":") != 2 or str(cell).startswith(("0:", "00:"))
    )
    return None if is_elapsed else parse_clock(cell)


def read_traces(table: Table, text: Text | None) -> Iterator[Recording]:
    """A recording for each player and day in the table."""
    frame = _load(table, text)
    keys = [name for name in PLAYER_FIELDS if name in frame]
    if "date" in frame and not parse_clock(frame["date"].iloc[0]):
        keys.append("date")
    groups = (
        [part for _, part in frame.groupby(keys, sort=False, observed=True)] if keys else [frame]
    )
    title = cell_text(table.preamble.get("period", table.preamble.get("split", "")))
    for part in groups:
        first = _first_row(table, part)
        name = column_names(first)[0] if names_players(first) else sole_player(first)
        if is_group(name) or name.lower().rstrip(" 0123456789") in _NOT_PLAYERS:
            continue
        day: date = read_days(first)[0]
        trace, metres = _trace(first, part)
        first.stop_for_answers()
        rows = first.row_numbers[0], table.header_index + 2 + int(part.index[-1])
        kind = session_type(title) or session_type(PurePath(table.sheet.file).stem)
        source = replace(table.source(TRACE), format=TRACE, columns=["Samples"])
        yield Recording(
            source, name, day, _start_min(first), trace, rows, title or None, kind, metres
        )
