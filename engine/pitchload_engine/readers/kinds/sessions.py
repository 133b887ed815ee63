"""Session summaries and RPE forms."""

import math
from datetime import date
from typing import Any

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, DISTANCES, METRICS
from pitchload_engine.domain.readings import (
    GPS_SHEET,
    MINUTES_SHEET,
    RPE_FORM,
    Batch,
    SessionReading,
)
from pitchload_engine.domain.text import compact, count
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.vocabulary import lookup, session_type
from pitchload_engine.readers.kinds import measures as measuring
from pitchload_engine.readers.kinds.checks import Sessions, check_sessions
from pitchload_engine.readers.kinds.grouping import clocks, find_sessions, kinds
from pitchload_engine.readers.kinds.own_measures import as_stored, read_own_measures
from pitchload_engine.readers.kinds.session_types import read_types
from pitchload_engine.readers.kinds.splits import Assembled
from pitchload_engine.readers.tables.table import Table

# Warming up on the touchline stays under this pace; even a goalkeeper on the pitch is above it.
_PLAYING_M_PER_MIN = 20.0
# A late substitute is under that pace too, but sprints.
_PLAYING_TOP_MPS = 7.0


def _combine(
    measures: dict[str, Floats], sessions: list[list[int]], minutes: Floats
) -> dict[str, Floats]:
    rows = np.array([index for session in sessions for index in session], dtype=int)
    firsts = np.cumsum([0, *map(len, sessions)])[:-1]
    if len(rows) == len(sessions):
        return {name: values[rows] for name, values in measures.items()}
    weights = np.nan_to_num(minutes[rows], nan=1.0)
    combined = {}
    for name, column in measures.items():
        values, how = column[rows], "sum" if name == "played" else METRICS[name].combine
        known = values > 0 if how == "mean" and name in METRICS else ~np.isnan(values)
        if how == "max":
            combined[name] = np.fmax.reduceat(values, firsts)
            continue
        weight = known * (weights if how == "mean" else 1.0)
        total = np.add.reduceat(np.where(known, values, 0) * weight, firsts)
        share = np.add.reduceat(weight, firsts)
        combined[name] = np.divide(
            total,
            share if how == "mean" else 1.0,
            out=np.full(len(firsts), np.nan),
            where=share > 0,
        )
    return combined


def _played_in_periods(session: Assembled) -> tuple[float, float]:
    """Minutes and metres of the match periods in which the player moved; NaN if it lists none."""
    periods = [
        s
        for s in (*session.counted, *session.uncounted)
        if s.label and s.minutes >= 0 and lookup("halves", s.label)
    ]
    if not periods:
        return math.nan, math.nan
    played = [
        s
        for s in periods
        if s.max_speed_mps >= _PLAYING_TOP_MPS or not s.distance_m < _PLAYING_M_PER_MIN * s.minutes
    ]
    return sum(s.minutes for s in played), sum(s.distance_m for s in played)


def _titles(table: Table) -> list[str]:
    if "title" in table:
        return table.texts("title")
    # "Gym" and "Pitch" are both training, yet they tell two sessions apart.
    texts = kinds(table)
    titles = {text: "" if compact(text) == session_type(text) else text for text in set(texts)}
    return [titles[text] for text in texts]


def _stream(table: Table) -> str:
    if table.layout.profile:
        return table.layout.profile.name
    if any(name in table for name in DEVICE_METRICS):
        return GPS_SHEET
    return RPE_FORM if "rpe" in table or "srpe" in table else MINUTES_SHEET


def _known(values: Floats) -> list[float | None]:
    if np.isnan(values).all():
        return [None] * len(values)
    return [None if value != value else value for value in np.round(values, 4).tolist()]


def _keep_only_time_of_other_sports(table: Table, measures: dict[str, Floats]) -> None:
    """A ride or a swim is load, but never running."""
    texts = kinds(table)
    others = {text for text in set(texts) if lookup("ways_of_moving", text) == "other"}
    rows = [i for i, text in enumerate(texts) if text in others and measures["distance_m"][i] > 0]
    for name in (*DISTANCES, "max_speed_mps"):
        measures[name][rows] = np.nan
    table.note_rows("Not on foot, so they add minutes but no distance or speed", rows)


def read_sessions(table: Table, names: list[str], days: list[date]) -> Batch:
    measures = measuring.read_measures(table)
    stream = _stream(table)
    _keep_only_time_of_other_sports(table, measures)
    if not table.questions:  # An answer may yet put the figures right.
        measuring.check_plausible(table, measures)
    measuring.set_aside(table, measures)
    # A form's timestamp is when it was filled in, so it is never taken for a start.
    starts = clocks(table, "start", *(() if stream == RPE_FORM else ("date", "unix_start")))
    sessions = find_sessions(table, names, days, measures, starts)
    counted = [[split.row for split in session.counted] for session in sessions]
    firsts = [rows[0] for rows in counted]
    values = _combine(measures, counted, measures["minutes"])
    own = _combine(read_own_measures(table), counted, measures["minutes"])
    stated = np.flatnonzero(~np.isnan(list(values.values())).all(axis=0)).tolist()
    failed = [firsts[index] for index in np.flatnonzero(values["distance_m"] == 0)]
    table.note_rows("No distance was recorded, so the load is unknown, not zero", failed)
    measuring.blank_false_zeros(values)

    types = read_types(table, sessions, values)
    if not table.questions:
        who, when = [names[row] for row in firsts], [days[row] for row in firsts]
        check_sessions(table, Sessions(sessions, who, when, types, values), measures)
    table.stop_for_answers()
    if None in types and stream != RPE_FORM:
        table.notes.append(
            f"No match or training is stated for {count(types.count(None), 'session')}: "
            "they count as training, except on a fixture's day."
        )
    periods, played_m = np.reshape(list(map(_played_in_periods, sessions)), (-1, 2)).T
    played, played_from = _playing_time(values, periods, stream)
    values["minutes"] = np.fmax(
        values["minutes"], np.where(values["minutes"] > 0, np.nan, values["played"])
    )
    titles, teams = _titles(table), table.texts("team")
    iso = {day: day.isoformat() for day in set(days)}
    began = [
        starts[rows[0]] if len(rows) == 1 else np.fmin.reduce(starts[rows]) for rows in counted
    ]
    columns: list[list[Any]] = [
        [names[row] for row in firsts],
        [iso[days[row]] for row in firsts],
        [stream] * len(firsts),
        _known(np.array(began)),
        [titles[row] or None for row in firsts],
        types,
        [teams[row] or None for row in firsts],
        _known(played),
        played_from,
        _known(played_m),
        as_stored(own, len(firsts)),
        *(_known(values[name]) for name in METRICS),
    ]
    readings = list(map(SessionReading._make, zip(*columns, strict=True)))
    rows = [
        [table.source_row(split.row) for split in sessions[index].counted]
        + [table.source_row(split.row, counted=False) for split in sessions[index].uncounted]
        for index in stated
    ]
    return Batch(table.source(stream), "sessions", [readings[index] for index in stated], rows)


def _playing_time(
    values: dict[str, Floats], periods: Floats, stream: str
) -> tuple[Floats, list[str | None]]:
    """Time on the pitch, and what it rests on. It matters only for matches."""
    field_time, minutes = values["played"], values["minutes"]
    if stream in (MINUTES_SHEET, RPE_FORM):
        values["minutes"] = np.where(np.isnan(minutes), field_time, minutes)
    # Field time that equals the recording only shows that no one was ever benched.
    is_benched = (field_time >= 0) & ~(np.abs(field_time - minutes) < 0.05)
    cases = [
        is_benched,
        periods >= 0,
        (minutes >= 0) & (stream == MINUTES_SHEET),
    ]
    played = np.select(cases, [field_time, periods, minutes], np.nan)
    bases = np.select(cases, ["field time", "periods", "sheet"], "").tolist()
    return played, [basis or None for basis in bases]
