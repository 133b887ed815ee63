"""The rows in force, with the user's edits over them."""

import json
from datetime import date
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from sqlite_utils import Database

from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.planning import Duty, Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import InjuryReading, SessionReading
from pitchload_engine.domain.text import fold
from pitchload_engine.store.tables.edits import read_edits
from pitchload_engine.store.tables.players import all_names

# SQLite's Julian day at noon, less this, is Python's ordinal.
_DAY = "CAST(julianday(date) - 1721424.5 AS INTEGER)"
_NAMED = "JOIN names ON names.id = name_id WHERE replaced_by IS NULL"
_WHOLE = ("player_id", "name_id", "day", "record", "source_id")
_TEXT = ("stream", "title", "session_type", "team", "played_from", "item")
_ROWS_AT_ONCE = 5000


def _column(name: str, cells: np.ndarray) -> np.ndarray:
    if name not in _TEXT:
        return cells.astype(int if name in _WHOLE else float)
    codes, distinct = pd.factorize(cells)  # One copy of each text.
    return np.append(distinct, np.array([None]))[codes]


def _frame(db: Database, columns: list[str], rest: str) -> pd.DataFrame:
    """In parts: a whole club as Python's objects fills memory, and stalls the window."""
    selected = ", ".join(_DAY if name == "day" else name for name in columns)
    cursor, parts = db.execute(f"SELECT {selected} FROM {rest}"), []
    for rows in chain([[]], iter(lambda: cursor.fetchmany(_ROWS_AT_ONCE), [])):
        cells = np.array(rows, dtype=object).reshape(-1, len(columns))
        parts.append(list(map(_column, columns, cells.T)))
    joined = zip(columns, map(np.concatenate, zip(*parts, strict=True)), strict=True)
    return pd.DataFrame({name: pd.Series(cells, dtype=cells.dtype) for name, cells in joined})


def on_days(days: set[date] | None) -> str:
    """A further condition for a query. None is every day."""
    return "" if days is None else f"AND date IN ({', '.join(repr(str(day)) for day in days)})"


def session_readings(db: Database, days: set[date] | None) -> pd.DataFrame:
    return _frame(db, [*_WHOLE, *SessionReading._fields[2:]], f"sessions {_NAMED} {on_days(days)}")


def days_of(db: Database, records: list[int]) -> set[date]:
    rows = db.execute(
        "SELECT date FROM sessions WHERE record IN (SELECT value FROM json_each(?))",
        [json.dumps(records)],
    )
    return {date.fromisoformat(day) for (day,) in rows}


def imported(db: Database) -> list[object]:
    """It differs whenever the imported rows do, or whose they are."""
    return [
        *db.execute("SELECT * FROM imports"),
        *db.execute("SELECT id, digest FROM sources"),
        *db.execute("SELECT session_id FROM raw.speeds WHERE digest = ''"),
        *all_names(db),
    ]


def wellness(db: Database) -> pd.DataFrame:
    return _frame(
        db,
        ["player_id", "day", "record", "item", "value"],
        f"wellness {_NAMED} ORDER BY wellness.id",
    )


def fixtures(db: Database) -> dict[date, Fixture]:
    edits, found = read_edits(db, "fixtures"), {}
    query = "SELECT record, date, opponent FROM fixtures WHERE replaced_by IS NULL ORDER BY date"
    for record, day, opponent in db.execute(query):
        values = {"opponent": opponent} | edits.get(record, {})
        if not values.pop("deleted", False):
            found[date.fromisoformat(day)] = Fixture(record, **values)
    return found


def duties(db: Database) -> list[Duty]:
    rows = db.execute(
        "SELECT duties.id, player_id, first_date, last_date, matches FROM duties JOIN names ON "
        "names.id = name_id ORDER BY first_date"
    )
    day = date.fromisoformat
    return [
        Duty(
            player_id,
            day(first),
            day(last),
            {day(on): m for on, m in json.loads(matches).items()},
            record,
        )
        for record, player_id, first, last, matches in rows
    ]


def definitions(db: Database) -> dict[int, dict[str, str]]:
    rows = db.execute("SELECT id, definitions FROM sources WHERE definitions != '{}'")
    return {source_id: json.loads(text) for source_id, text in rows}


def players(db: Database) -> dict[int, Player]:
    spellings: dict[int, list[str]] = {}
    for name in all_names(db):
        spellings.setdefault(name.player_id, []).append(name.spelling)
    values: dict[int, dict[str, Any]] = {
        one: {"name": name} for one, name in db.execute("SELECT id, name FROM players")
    }
    for player_id, item, value in db.execute(
        f"SELECT player_id, item, value FROM details {_NAMED} ORDER BY details.id"
    ):
        values[player_id][item] = value
    edits = read_edits(db, "players")
    found = [
        Player(one, **values[one] | edits.get(one, {}), spellings=tuple(spelled))
        for one, spelled in spellings.items()
    ]
    return {player.id: player for player in sorted(found, key=lambda player: fold(player.name))}


def _foretold(db: Database, kind: str) -> set[tuple[int, str]]:
    """The records and return dates that a log gave before the day had come."""
    return set(
        db.execute(
            f"""SELECT record, return_date FROM {kind} JOIN sources ON sources.id = source_id
            JOIN imports ON imports.id = import_id WHERE return_date > date(made_at)"""
        )
    )


def foretold_return(db: Database, record: int) -> str | None:
    """That of the injury's first row, which is the one that an undone import leaves."""
    query = "SELECT return_date FROM injuries WHERE record = ? ORDER BY id"
    back: str | None = db.execute(query, [record]).fetchone()[0]
    return back if (record, back) in _foretold(db, "injuries") else None


def injuries(db: Database, today: date) -> list[Injury]:
    columns = InjuryReading._fields[1:]
    edits, foretold = read_edits(db, "injuries"), _foretold(db, "injuries")
    found = {}
    for record, source_id, player_id, *cells in db.execute(
        f"SELECT record, source_id, player_id, {', '.join(columns)} FROM injuries {_NAMED}"
    ):
        values, typed = dict(zip(columns, cells, strict=True)), dict(edits.get(record, {}))
        logged = values["return_date"]
        is_orphan = logged == typed.pop("foretold", "") and source_id is None
        if is_orphan or (record, logged) in foretold:
            values |= {"return_date": None, "expected_return": logged}
        values |= typed
        if values.pop("deleted", False):
            continue
        onset, back = date.fromisoformat(values.pop("date")), values.pop("return_date")
        expected = values.pop("expected_return", None)
        if back and back > today.isoformat():
            back, expected = None, back
        values["tracks_return"] = bool(values["tracks_return"])
        injury = Injury(
            player_id,
            onset,
            max(date.fromisoformat(back), onset) if back else None,
            record=record,
            expected_return=date.fromisoformat(expected) if expected and not back else None,
            **values,
        )
        # Merging two spellings of a player can bring the same injury twice.
        found[player_id, onset, injury.body_area, injury.side, injury.diagnosis] = injury
    return sorted(found.values(), key=lambda injury: (injury.injury_date, injury.record))


def illnesses(db: Database) -> list[Illness]:
    query = f"SELECT record, player_id, date, return_date FROM illnesses {_NAMED} ORDER BY date"
    day, foretold = date.fromisoformat, _foretold(db, "illnesses")
    return [
        Illness(player, day(first), None, day(back))
        if (record, back) in foretold
        else Illness(player, day(first), day(back) if back else None)
        for record, player, first, back in db.execute(query)
    ]
