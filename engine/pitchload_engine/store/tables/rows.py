"""The imported rows that are in force."""

import json
from datetime import date
from itertools import chain

import numpy as np
import pandas as pd
from sqlite_utils import Database

from pitchload_engine.domain.entries import Withdrawn
from pitchload_engine.domain.kinds import Kind
from pitchload_engine.domain.log import Fields
from pitchload_engine.domain.readings import SessionReading
from pitchload_engine.domain.session_table import WELLNESS_COLUMNS, as_column, empty, frame_of
from pitchload_engine.store.tables.imports import value_columns

# SQLite's Julian day at noon, less this, is Python's ordinal.
_DAY = "CAST(julianday(date) - 1721424.5 AS INTEGER)"
_NAMED = "JOIN names ON names.id = name_id WHERE replaced_by IS NULL"
_NUMBERS = ("player_id", "name_id", "day", "record", "source_id")
_READING = [*_NUMBERS, *SessionReading._fields[2:]]
_AMONG = "record IN (SELECT value FROM json_each(?))"
_ROWS_AT_ONCE = 5000


def _frame(db: Database, columns: list[str], rest: str, *values: str) -> pd.DataFrame:
    """In parts: a whole club as Python's objects fills memory, and stalls the window."""
    selected = ", ".join(_DAY if name == "day" else name for name in columns)
    cursor, parts = db.execute(f"SELECT {selected} FROM {rest}", values), []
    for rows in chain([[]], iter(lambda: cursor.fetchmany(_ROWS_AT_ONCE), [])):
        cells = np.array(rows, dtype=object).reshape(-1, len(columns))
        parts.append(list(map(as_column, columns, cells.T)))
    joined = zip(columns, map(np.concatenate, zip(*parts, strict=True)), strict=True)
    return frame_of(dict(joined))


def on_days(days: set[date] | None) -> str:
    """A further condition for a query. None is every day."""
    return "" if days is None else f"AND date IN ({', '.join(repr(str(day)) for day in days)})"


def session_readings(db: Database, days: set[date]) -> pd.DataFrame:
    return _frame(db, _READING, f"sessions {_NAMED} {on_days(days)}")


def readings_of(db: Database, records: list[int]) -> pd.DataFrame:
    return _frame(db, _READING, f"sessions {_NAMED} AND {_AMONG}", json.dumps(records))


def days_of(db: Database, records: list[int]) -> dict[int, int]:
    """By record: the day, as an ordinal, of each of those session readings that is in force."""
    query = f"SELECT record, {_DAY} FROM sessions WHERE replaced_by IS NULL AND {_AMONG}"
    return dict(db.execute(query, [json.dumps(records)]))


def numbers_by_day(db: Database, table: str) -> list[tuple[int, str]]:
    """For each day, as an ordinal: the numbers of its rows, and of their files and players."""
    numbers = f"{table}.id", f"record - {table}.id", "source_id", "player_id"
    listed = " || ' ' || ".join(f"group_concat({number})" for number in numbers)
    return db.execute(f"SELECT {_DAY}, {listed} FROM {table} {_NAMED} GROUP BY date").fetchall()


def teams(db: Database) -> pd.DataFrame:
    """The player, day and team of sessions that name one. With one team, each player's first."""
    columns, stated = ["player_id", "day", "team"], f"sessions {_NAMED} AND team IS NOT NULL"
    (several,) = db.execute("SELECT min(team) != max(team) FROM sessions").fetchone()
    if several is None:  # No session names one.
        return empty(columns)
    rest = "ORDER BY date, start_min" if several else "GROUP BY player_id HAVING min(date)"
    return _frame(db, columns, f"{stated} {rest}")


def wellness(db: Database, days: set[date]) -> pd.DataFrame:
    rest = f"wellness {_NAMED} {on_days(days)} ORDER BY wellness.id"
    return _frame(db, list(WELLNESS_COLUMNS), rest)


def definitions(db: Database) -> dict[int, dict[str, str]]:
    rows = db.execute("SELECT id, definitions FROM sources WHERE definitions != '{}'")
    return {source_id: json.loads(text) for source_id, text in rows}


def details(db: Database) -> list[tuple[int, str, str]]:
    """Player, item and value, oldest first."""
    return db.execute(
        f"SELECT player_id, item, value FROM details {_NAMED} ORDER BY details.id"
    ).fetchall()


def _foretold(db: Database, table: str) -> set[tuple[int, str]]:
    """The records and return dates that a log gave before the day had come."""
    return set(
        db.execute(
            f"""SELECT record, return_date FROM {table} JOIN sources ON sources.id = source_id
            JOIN imports ON imports.id = import_id WHERE return_date > date(made_at)"""
        )
    )


def as_fields(db: Database, kind: Kind) -> dict[int, Fields]:
    """By record: the readings of a kind that can also be typed, as its value's fields."""
    columns = ["record", *["player_id"] * kind.has_player, *value_columns(kind.name)]
    flags = [name for name, hint in kind.reading.__annotations__.items() if hint is bool]
    foretold = _foretold(db, kind.name) if "return_date" in columns else set()
    where = _NAMED if kind.has_player else "WHERE replaced_by IS NULL"
    found = {}
    for row in db.query(f"SELECT {', '.join(columns)} FROM {kind.name} {where} ORDER BY record"):
        record, row[kind.day] = row.pop("record"), row.pop("date")
        row |= {name: bool(row[name]) for name in flags}
        if (record, row.get("return_date")) in foretold:
            row |= {"return_date": None, "expected_return": row["return_date"]}
        found[record] = row
    return found


def as_withdrawn(db: Database, records: list[int]) -> list[Withdrawn]:
    found = db.execute(
        f"""SELECT player_id, date, record, stream, start_min, minutes FROM sessions {_NAMED}
        AND {_AMONG}""",
        [json.dumps(records)],
    )
    return [Withdrawn(player, date.fromisoformat(day), *rest) for player, day, *rest in found]


def spellings_and_erasures(db: Database) -> object:
    """It differs once a spelling has been added or a player erased."""
    return db.execute(
        "SELECT max(id), (SELECT count(*) FROM log WHERE kind = 'erasure') FROM names"
    ).fetchone()
