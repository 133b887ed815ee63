"""Raw traces in tables: time with speed, x and y, or latitude and longitude."""

import io
from pathlib import PurePath

import numpy as np
import pandas as pd

from pitchload_engine.domain.players import spelling_key
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import words
from pitchload_engine.domain.traces import Recording
from pitchload_engine.readers.cells.durations import parse_clock
from pitchload_engine.readers.cells.numbers import decimal_mark
from pitchload_engine.readers.cells.vocabulary import is_group, session_type
from pitchload_engine.readers.kinds.clocks import clock_notes
from pitchload_engine.readers.kinds.samples import CHANNELS, TIMES, read_samples
from pitchload_engine.readers.tables.identity import (
    PLAYER_FIELDS,
    column_names,
    names_players,
    sole_player,
)
from pitchload_engine.readers.tables.sheets import Text
from pitchload_engine.readers.tables.table import Table, cell_text
from pitchload_engine.readers.tables.timing import dated_field, read_days

_BALL = {"ball", "balon", "ballon", "pallone", "bola"}


def is_trace(table: Table) -> bool:
    located = ("latitude" in table and "longitude" in table) or ("x" in table and "y" in table)
    if "max_speed_mps" in table or located:
        return "max_speed_mps" not in table
    if any(name in table for name in ("split", "hsr_m", "sprint_m", "rpe")):
        return False
    # "Speed" and "Odometer" also turn up in summaries, whose rows are whole sessions.
    if "minutes" in table and table.layout.headers[table.layout.columns["minutes"][0]].unit not in (
        "s",
        "ms",
    ):
        return False
    return "speed" in table or "odometer" in table


def _columns(table: Table) -> dict[str, int]:
    """The columns worth reading: of those that tell the time, only the first that can."""
    wanted = [name for name in (*CHANNELS, *PLAYER_FIELDS, "distance_m") if name in table]
    if any(name in table for name in PLAYER_FIELDS[:-1]) and "player_code" in wanted:
        wanted.remove("player_code")
    wanted += [
        name
        for name in TIMES
        if name in table and (name != "date" or parse_clock(table.cells(name)[0]))
    ][:1]
    if "date" in table and "date" not in wanted:
        wanted.append("date")
    return {name: table.layout.columns[name][0] for name in wanted}


def _blocks(table: Table) -> list[dict[str, int]]:
    """The columns to read for each player, where a row holds a block of them for each."""
    columns, texts = _columns(table), [header.text for header in table.layout.headers]
    places = {
        name: [index for index, text in enumerate(texts) if text == texts[first]]
        for name, first in columns.items()
    }
    players = max((len(places[name]) for name in PLAYER_FIELDS if name in places), default=1)
    repeats = [len(places[name]) for name in CHANNELS if name in places]
    if len(repeats) > 1 and min(repeats) > players:
        cause = f"each row holds {min(repeats)} sets of samples, but does not say whose each is"
        raise table.problem(cause, "Export it with a player's name in each set")
    if players == 1 or players not in repeats:
        return [columns]
    return [
        {
            name: places[name][block] if len(places[name]) == players else first
            for name, first in columns.items()
        }
        for block in range(players)
    ]


def _load(table: Table, text: Text | None) -> pd.DataFrame:
    """The whole of a table of which, for a text file, only the first rows have been read."""
    blocks = _blocks(table)
    fields = {index: name for block in blocks for name, index in block.items()}
    if text is None:
        cells = pd.DataFrame({index: table.column(index) for index in fields})
    else:
        cells = _read_text(table, text, fields)
    frame = pd.concat(cells[list(block.values())].set_axis(list(block), axis=1) for block in blocks)
    # Without times, a row with no fix still takes up its tick of the clock.
    return frame.dropna(how="all") if any(name in frame for name in TIMES) else frame


def _read_text(table: Table, text: Text, fields: dict[int, str]) -> pd.DataFrame:
    mark = decimal_mark(
        row[i] for row in table.rows for i, name in fields.items() if name not in PLAYER_FIELDS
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
            usecols=list(fields),
            dtype={i: "category" for i, name in fields.items() if name in PLAYER_FIELDS},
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
    return frame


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


def _is_ball(name: str) -> bool:
    letters = {word for word in words(name) if not word.isdigit()}
    return bool(letters) and letters <= _BALL


def _parts(frame: pd.DataFrame) -> list[pd.DataFrame]:
    """The samples of each player on each day."""
    keys = [name for name in PLAYER_FIELDS if name in frame and frame[name].notna().any()]
    if "date" in frame and not parse_clock(frame["date"].iloc[0]):
        keys.append("date")
    codes = []
    for name in keys:
        raw, distinct = pd.factorize(frame[name])
        spelled = [spelling_key(cell_text(cell)) for cell in distinct]
        codes.append(np.array([*map(spelled.index, spelled), -1])[raw])
    return [part for _, part in frame.groupby(codes, sort=False)] if keys else [frame]


def read_traces(table: Table, text: Text | None) -> list[Recording]:
    title = cell_text(table.preamble.get("period", table.preamble.get("split", ""))) or None
    kind = session_type(title or "") or session_type(PurePath(table.sheet.file).stem)
    source = replace(table.source(TRACE), format=TRACE, columns=["Samples"])
    recordings = []
    for part in _parts(_load(table, text)):
        first = _first_row(table, part)
        name = column_names(first)[0] if names_players(first) else sole_player(first)
        if len(part) < 2 or not name or is_group(name) or _is_ball(name):
            continue
        is_dated = dated_field(first) == next((name for name in TIMES if name in part), "")
        for samples in read_samples(first, part, is_dated=is_dated):
            stretch = samples.stretch
            anchor = _first_row(table, part.iloc[stretch.indexes[stretch.anchor] :])
            day, clock = read_days(anchor)[0], _start_min(anchor)
            table.stop_for_answers()
            if clock is not None:
                clock = max(clock - float(stretch.time_s[stretch.anchor]) / 60, 0)
            numbers = table.header_index + 2 + part.index[stretch.indexes]
            rows = int(numbers.min()), int(numbers.max())
            source.notes.extend(clock_notes(name, stretch))
            recordings.append(
                Recording(
                    source, name, day, clock, samples.trace, rows, title, kind, samples.odometer_m
                )
            )
    if not recordings:
        raise table.problem("it holds no samples for any player", "Export the whole recording")
    return recordings
