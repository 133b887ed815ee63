"""The imported rows that are in force."""

import json
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from pitchload_engine.domain.entries import Withdrawn
from pitchload_engine.domain.kinds import Kind
from pitchload_engine.domain.log import Fields
from pitchload_engine.domain.readings import SessionReading
from pitchload_engine.domain.session_table import WELLNESS_COLUMNS, as_column, frame_of
from pitchload_engine.store.connections import Connection, named_rows
from pitchload_engine.store.tables.imports import value_columns

# SQLite's Julian day at noon, less this, is Python's ordinal.
_DAY = "CAST(julianday(date) - 1721424.5 AS INTEGER)"
_NAMED = "JOIN names ON names.id = name_id WHERE replaced_by IS NULL"
_NUMBERS = ("player_id", "name_id", "day", "record", "source_id")
_READING = [*_NUMBERS, *SessionReading._fields[2:]]
_AMONG = "record IN (SELECT value FROM json_each(?))"
_ROWS_AT_ONCE = 5000
TEAM_COLUMNS = ["player_id", "day", "team"]


def _select(db: Connection, columns: list[str], rest: str, *values: str) -> Any:
    selected = ", ".join(_DAY if name == "day" else name for name in columns)
    return db.execute(f"SELECT {selected} FROM {rest}", values)


def _framed(columns: list[str], batches: Iterable[list[Any]]) -> pd.DataFrame:
    parts = []
    for rows in chain([[]], batches):
        cells = np.array(rows, dtype=object).reshape(-1, len(columns))
        parts.append(list(map(as_column, columns, cells.T)))
    joined = zip(columns, map(np.concatenate, zip(*parts, strict=True)), strict=True)
    return frame_of(dict(joined))


def _frame(db: Connection, columns: list[str], rest: str) -> pd.DataFrame:
    """In parts: a whole club as Python's objects fills memory, and stalls the window."""
    cursor = _select(db, columns, rest)
    return _framed(columns, iter(lambda: cursor.fetchmany(_ROWS_AT_ONCE), []))


def on_days(days: set[date] | None) -> str:
    """A further condition for a query. None is every day."""
    return "" if days is None else f"AND date IN ({', '.join(repr(str(day)) for day in days)})"


def session_readings(db: Connection, days: set[date]) -> pd.DataFrame:
    return _frame(db, _READING, f"sessions {_NAMED} {on_days(days)}")


def readings_of(db: Connection, records: list[int]) -> Callable[[], pd.DataFrame]:
    """They are read now. The frame is made when it is wanted, and needs no transaction."""
    cursor = _select(db, _READING, f"sessions {_NAMED} AND {_AMONG}", json.dumps(records))
    return partial(_framed, _READING, [cursor.fetchall()])


def days_of(db: Connection, records: list[int]) -> dict[int, int]:
    """By record: the day, as an ordinal, of each of those session readings that is in force."""
    query = f"SELECT record, {_DAY} FROM sessions WHERE replaced_by IS NULL AND {_AMONG}"
    return dict(db.execute(query, [json.dumps(records)]))


def numbers_by_day(db: Connection, table: str, since: date) -> dict[int, str]:
    """By day, as an ordinal: the numbers of its rows, and of their files and players."""
    numbers = f"{table}.id", f"record - {table}.id", "source_id", "player_id"
    listed = " || ' ' || ".join(f"group_concat({number})" for number in numbers)
    query = f"SELECT {_DAY}, {listed} FROM {table} {_NAMED} AND date >= ? GROUP BY date"
    return dict(db.execute(query, [since.isoformat()]))


def teams(db: Connection, days: set[date]) -> pd.DataFrame:
    """The player, day and team of sessions that name one, in order of time."""
    stated = f"sessions {_NAMED} AND team IS NOT NULL {on_days(days)} ORDER BY date, start_min"
    return _frame(db, TEAM_COLUMNS, stated)


def wellness(db: Connection, days: set[date]) -> pd.DataFrame:
    rest = f"wellness {_NAMED} {on_days(days)} ORDER BY wellness.id"
    return _frame(db, list(WELLNESS_COLUMNS), rest)


def definitions(db: Connection) -> dict[int, dict[str, str]]:
    rows = db.execute("SELECT id, definitions FROM sources WHERE definitions != '{}'")
    return {source_id: json.loads(text) for source_id, text in rows}


def details(db: Connection) -> list[tuple[int, str, str]]:
    """Player, item and value, oldest first."""
    return db.execute(
        f"SELECT player_id, item, value FROM details {_NAMED} ORDER BY details.id"
    ).fetchall()


def _foretold(db: Connection, table: str) -> set[tuple[int, str]]:
    """The records and return dates that a log gave before the day had come."""
    return set(
        db.execute(
            f"""SELECT record, return_date FROM {table} JOIN sources ON sources.id = source_id
            JOIN imports ON imports.id = import_id WHERE return_date > date(made_at)"""
        )
    )


def as_fields(db: Connection, kind: Kind) -> dict[int, Fields]:
    """By record: the readings of a kind that can also be typed, as its value's fields."""
    columns = ["record", *["player_id"] * kind.has_player, *value_columns(kind.name)]
    flags = [name for name, hint in kind.reading.__annotations__.items() if hint is bool]
    foretold = _foretold(db, kind.name) if "return_date" in columns else set()
    where = _NAMED if kind.has_player else "WHERE replaced_by IS NULL"
    found = {}
    query = f"SELECT {', '.join(columns)} FROM {kind.name} {where} ORDER BY record"
    for row in named_rows(db, query):
        record, row[kind.day] = row.pop("record"), row.pop("date")
        row |= {name: bool(row[name]) for name in flags}
        if (record, row.get("return_date")) in foretold:
            row |= {"return_date": None, "expected_return": row["return_date"]}
        found[record] = row
    return found


def as_withdrawn(db: Connection, records: list[int]) -> list[Withdrawn]:
    found = db.execute(
        f"""SELECT player_id, date, record, stream, start_min, minutes FROM sessions {_NAMED}
        AND {_AMONG}""",
        [json.dumps(records)],
    )
    return [Withdrawn(player, date.fromisoformat(day), *rest) for player, day, *rest in found]


def spellings_and_erasures(db: Connection) -> object:
    """It differs once a spelling has been added or a player erased."""
    return db.execute(
        "SELECT max(id), (SELECT count(*) FROM log WHERE kind = 'erasure') FROM names"
    ).fetchone()
