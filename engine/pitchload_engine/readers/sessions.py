"""Session summaries and RPE forms."""

import math
from collections import defaultdict
from datetime import date
from pathlib import PurePath

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, METRICS
from pitchload_engine.domain.readings import (
    GPS_SHEET,
    MINUTES_SHEET,
    RPE_FORM,
    Batch,
    SessionReading,
)
from pitchload_engine.domain.text import count, fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers import measures as measuring
from pitchload_engine.readers.durations import LONGEST_SESSION_H, parse_clock
from pitchload_engine.readers.splits import Assembled, Split, assemble, unlisted_whole_labels
from pitchload_engine.readers.table import Table
from pitchload_engine.readers.timing import dated_field
from pitchload_engine.readers.vocabulary import is_label, lookup, session_type

# Warming up on the touchline stays under this pace; even a goalkeeper on the pitch is above it.
_PLAYING_M_PER_MIN = 20.0


def settle_roles(table: Table) -> None:
    """Decide what the columns with more than one possible meaning hold."""
    columns = table.layout.columns
    if "time" in table and dated_field(table) != "time":
        clocks = [
            clock
            for cell in table.cells("time")[:200]
            if not isinstance(cell, int | float) and (clock := parse_clock(cell))
        ]
        is_clock = bool(clocks) and min(clocks) > LONGEST_SESSION_H * 60 and max(clocks) < 1440
        columns.setdefault("start" if is_clock else "minutes", columns.pop("time"))
    if "split" not in table:
        for name in ("title", "session_type"):
            labels = set(table.texts(name))
            if any(lookup("halves", label) for label in labels) or (
                len(labels) > 1
                and any(is_label("whole", label) and not session_type(label) for label in labels)
            ):
                columns["split"] = columns[name]
                if name == "title":
                    del columns["title"]
                break
    # A bare "Load" beside GPS figures is the device's own, not RPE times minutes.
    is_beside_gps = "srpe" in table and "rpe" not in table and "distance_m" in table
    if is_beside_gps and not {"rpe", "srpe"} & table.layout.headers[columns["srpe"][0]].ideas:
        columns.setdefault("player_load", columns.pop("srpe"))


def _clocks(table: Table, *names: str) -> Floats:
    for name in names:
        cells = table.cells(name)
        clocks = {cell: parse_clock(cell) for cell in set(cells)}
        if any(clocks.values()):
            return np.array([clocks[cell] for cell in cells], dtype=float)
    return np.full(len(table.rows), np.nan)


def _drop_duplicates(table: Table, names: list[str], days: list[date]) -> list[int]:
    seen: dict[tuple[object, ...], int] = {}
    for index, row in enumerate(table.rows):
        seen.setdefault((names[index], days[index], *row), index)
    if repeats := len(table.rows) - len(seen):
        table.notes.append(f"Left out {count(repeats, 'exact duplicate row')}.")
    return list(seen.values())


def _group(
    table: Table, names: list[str], days: list[date], measures: dict[str, Floats], starts: Floats
) -> list[Assembled] | list[int]:
    """The sessions of a table with splits; for one without, the rows that are sessions."""
    indexes = _drop_duplicates(table, names, days)
    if "split" not in table:
        return indexes
    labels, titles, types = (table.texts(name) for name in ("split", "title", "session_type"))
    if table.layout.columns.get("session_type") == table.layout.columns["split"]:
        types = [""] * len(types)
    ends = _clocks(table, "end")
    numbers = np.column_stack(
        [
            measures["distance_m"],
            measures["minutes"],
            measures["max_speed_mps"],
            starts,
            np.where(ends < starts, ends + 1440, ends),
        ]
    ).tolist()
    groups: dict[tuple[str, date, str, str], list[Split]] = defaultdict(list)
    for i in indexes:
        groups[fold(names[i]), days[i], fold(titles[i]), fold(types[i])].append(
            Split(i, fold(labels[i]), *numbers[i])
        )
    unlisted = unlisted_whole_labels(list(groups.values()))
    table.notes.extend(
        f"Read '{label}' as the whole session, since it totals the other rows."
        for label in sorted(unlisted)
        if label and not is_label("whole_if_largest", label)
    )
    sessions = [
        session for key, group in groups.items() for session in assemble(group, key[2], unlisted)
    ]
    if added := sum(len(session.counted) > 1 for session in sessions):
        table.notes.append(
            f"Added up the periods of {count(added, 'session')} with no whole-session row."
        )
    overlapping = [
        s.index
        for one in sessions
        for s in one.uncounted
        if s.size and s.label == one.counted[0].label
    ]
    table.note_rows("Left out as a second recording of the same time", overlapping)
    return sessions


def _combine(measures: dict[str, Floats], sessions: list[list[int]]) -> dict[str, Floats]:
    rows = np.array([index for session in sessions for index in session], dtype=int)
    firsts = np.cumsum([0, *map(len, sessions)])[:-1]
    if len(rows) == len(sessions):
        return {name: values[rows] for name, values in measures.items()}
    weights = np.nan_to_num(measures["minutes"][rows], nan=1.0)
    combined = {}
    for name, column in measures.items():
        values, how = column[rows], METRICS[name].combine if name in METRICS else "sum"
        known = values > 0 if how == "mean" else ~np.isnan(values)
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


def _played_in_periods(session: Assembled) -> float:
    """The length of the match periods in which the player moved; NaN if it lists none."""
    periods = [
        s
        for s in (*session.counted, *session.uncounted)
        if s.minutes >= 0 and lookup("halves", s.label)
    ]
    if not periods:
        return math.nan
    return sum(s.minutes for s in periods if not s.distance_m < _PLAYING_M_PER_MIN * s.minutes)


def _session_types(table: Table, firsts: list[int], halves: list[bool]) -> list[str | None]:
    stated, tags, titles = (table.texts(name) for name in ("session_type", "tags", "title"))
    named = session_type(PurePath(table.sheet.file).stem)
    one_day = named and len(set(table.cells("date"))) == 1
    return [
        session_type(stated[i])
        or session_type(tags[i])
        or session_type(titles[i])
        or ("match" if has_halves else "training" if stated[i] else named if one_day else None)
        for i, has_halves in zip(firsts, halves, strict=True)
    ]


def _stream(table: Table) -> str:
    if table.layout.profile:
        return table.layout.profile.name
    if any(name in table for name in DEVICE_METRICS):
        return GPS_SHEET
    return RPE_FORM if "rpe" in table or "srpe" in table else MINUTES_SHEET


def _known(values: Floats) -> list[float | None]:
    return [None if value != value else value for value in np.round(values, 4).tolist()]


def read_sessions(table: Table, names: list[str], days: list[date]) -> Batch:
    measures = measuring.read_measures(table)
    stream = _stream(table)
    table.stop_for_answers()
    measuring.check_plausible(table, measures)
    measuring.set_aside(table, measures)
    # A form's timestamp is when it was filled in, so it is never taken for a start.
    starts = (
        _clocks(table, "start", "date", "unix_start")
        if stream != RPE_FORM
        else _clocks(table, "start")
    )
    grouped = _group(table, names, days, measures, starts)
    assembled = [one for one in grouped if isinstance(one, Assembled)]
    counted = [
        [s.index for s in one.counted] if isinstance(one, Assembled) else [one] for one in grouped
    ]
    firsts = [indexes[0] for indexes in counted]
    values = _combine(measures, counted)
    stated = ~np.isnan(list(values.values())).all(axis=0)
    failed = values["distance_m"] == 0
    measuring.blank_false_zeros(values)
    if failed.any():
        table.note_rows(
            "No distance was recorded, so the load is unknown, not zero",
            [firsts[i] for i in np.flatnonzero(failed)],
        )

    halves = [
        any(lookup("halves", s.label) == "half" for s in (*one.counted, *one.uncounted))
        for one in assembled
    ]
    types = _session_types(table, firsts, halves or [False] * len(firsts))
    if None in types and stream != RPE_FORM:
        table.notes.append(
            f"No match or training is stated for {count(types.count(None), 'session')}: they count as training, except on a fixture's day."
        )
    played, played_from = _playing_time(values, assembled, stream)
    titles, teams = table.texts("title"), table.texts("team")
    if "title" not in table and table.layout.columns.get(
        "session_type"
    ) != table.layout.columns.get("split"):
        # "Gym" and "Pitch" are both training, yet they tell two sessions apart.
        titles = [
            "" if fold(text) == session_type(text) else text for text in table.texts("session_type")
        ]
    iso = {day: day.isoformat() for day in set(days)}
    columns = [
        [names[i] for i in firsts],
        [iso[days[i]] for i in firsts],
        [stream] * len(firsts),
        _known(
            np.array([starts[i[0]] if len(i) == 1 else np.fmin.reduce(starts[i]) for i in counted])
        ),
        [titles[i] or None for i in firsts],
        types,
        [teams[i] or None for i in firsts],
        _known(played),
        played_from,
        *(_known(values[name]) for name in METRICS),
    ]
    readings = list(map(SessionReading._make, zip(*columns, strict=True)))
    rows = [[table.source_row(i) for i in indexes] for indexes in counted]
    for listed, session in zip(rows, assembled, strict=False):
        listed.extend(table.source_row(split.index, counted=False) for split in session.uncounted)
    kept = np.flatnonzero(stated).tolist()
    return Batch(
        table.source(stream), "sessions", [readings[i] for i in kept], [rows[i] for i in kept]
    )


def _playing_time(
    values: dict[str, Floats], assembled: list[Assembled], stream: str
) -> tuple[Floats, list[str | None]]:
    """Time on the pitch, and what it rests on. It matters only for matches."""
    field_time, minutes = values["played"], values["minutes"]
    periods = np.array([_played_in_periods(one) for one in assembled] or np.nan, dtype=float)
    if stream in (MINUTES_SHEET, RPE_FORM):
        values["minutes"] = np.where(np.isnan(minutes), field_time, minutes)
    # Field time that equals the recording only shows that no one was ever benched.
    is_benched = (field_time >= 0) & ~(np.abs(field_time - minutes) < 0.05)
    cases = [
        is_benched,
        np.broadcast_to(periods >= 0, minutes.shape),
        (minutes >= 0) & (stream == MINUTES_SHEET),
    ]
    played = np.select(cases, [field_time, periods, minutes], np.nan)
    bases = np.select(cases, ["field time", "periods", "sheet"], "").tolist()
    return played, [basis or None for basis in bases]
