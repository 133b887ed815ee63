"""Moving what formats 1 and 2 kept in ten tables of typed data into the log.

It names no class of the domain, so that it goes on writing format 3 when those change.
"""

import json
import uuid
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from msgspec import Struct, field
from sqlite_utils import Database

_Fields = dict[str, Any]
_STRUCTURE = """
    CREATE TABLE log (
        id TEXT PRIMARY KEY, clock INTEGER NOT NULL, change TEXT NOT NULL, made_at TEXT,
        author TEXT NOT NULL, name_id INTEGER REFERENCES names (id), kind TEXT NOT NULL,
        action TEXT NOT NULL, record INTEGER NOT NULL, day TEXT, payload TEXT NOT NULL
    );
    CREATE INDEX log_by_clock ON log (clock);
    CREATE INDEX log_by_record ON log (record);
    CREATE TABLE repeats (
        source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
        kind TEXT NOT NULL, first_id INTEGER NOT NULL, last_id INTEGER NOT NULL
    );
    CREATE TABLE tests (
        id INTEGER PRIMARY KEY, record INTEGER NOT NULL,
        source_id INTEGER REFERENCES sources (id) ON DELETE CASCADE,
        replaced_by INTEGER REFERENCES imports (id) ON DELETE SET NULL, source_rows TEXT,
        name_id INTEGER NOT NULL REFERENCES names (id), date TEXT NOT NULL, test TEXT NOT NULL,
        measure TEXT NOT NULL, side TEXT NOT NULL, trial TEXT NOT NULL, value REAL,
        unit TEXT NOT NULL
    );
    CREATE INDEX tests_by_date ON tests (date);
    CREATE INDEX tests_by_record ON tests (record);
    ALTER TABLE names ADD COLUMN first_player_id INTEGER REFERENCES players (id);
    ALTER TABLE players ADD COLUMN split_by TEXT;
    CREATE UNIQUE INDEX players_by_split ON players (split_by);
    ALTER TABLE fixtures ADD COLUMN team TEXT;
    ALTER TABLE sessions ADD COLUMN own_measures TEXT;
    ALTER TABLE sessions ADD COLUMN played_m REAL
"""
_REPLACED = (
    "entries", "changes", "edits", "settings", "identity_changes", "duties", "planned_days",
    "planned_minutes", "decisions", "periods",
)  # fmt: skip
_INJURY_COLUMNS = (
    "date, return_date, tracks_return, body_area, side, mechanism, diagnosis, session_type, "
    "trace_minute, tissue, onset"
)
_FIRST_NEW_RECORD = -(10**9)
"""Below those of typed sessions, which keep their numbers."""


class _Writer(Struct):
    db: Database
    clock: int = 0
    edits: dict[str, dict[int, _Fields]] = field(default_factory=lambda: defaultdict(dict))

    def write(
        self,
        kind: str,
        fields: _Fields,
        name_id: int | None = None,
        *,
        action: str = "add",
        record: int | None = None,
        day: str | None = None,
        change: str | None = None,
        made_at: str | None = None,
        author: str = "",
    ) -> str:
        """The id comes from the contents, so two copies of one club get the same ids."""
        self.clock += 1
        record = _FIRST_NEW_RECORD - self.clock if record is None else record
        row = [made_at, author, name_id, kind, action, record, day or fields.get("day")]
        row.append(json.dumps(fields, ensure_ascii=False))
        entry = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps([self.clock, *row])).hex
        self.db.execute(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [entry, self.clock, change or entry, *row],
        )
        return entry


def _players(log: _Writer) -> dict[int, int]:
    """Details, merges and splits. Returns a spelling for every player that there has been."""
    db = log.db
    player_of = dict(db.execute("SELECT id, player_id FROM names ORDER BY id"))
    spelled = dict(db.execute("SELECT id, spelling FROM names"))
    names = dict(db.execute("SELECT id, name FROM players"))
    moves, spelling_of = [], {}
    query = "SELECT summary, names_before FROM identity_changes ORDER BY id DESC"
    for summary, text in db.execute(query).fetchall():
        before = {int(name): player for name, player in json.loads(text).items()}
        moves.append((summary.startswith("splitting"), min(before), player_of[min(before)]))
        player_of |= before
    db.conn.executemany("UPDATE names SET first_player_id = ?2 WHERE id = ?1", player_of.items())

    def introduce(player: int, name_id: int, is_typed: bool) -> None:
        spelling_of[player] = name_id
        details = log.edits["players"].get(player, {})
        if is_typed or names[player] != spelled[name_id]:
            details = {"name": names[player]} | details
        if details:
            log.write("player", details, name_id)

    typed = {name_id for (name_id,) in db.execute("SELECT id FROM names WHERE import_id IS NULL")}
    for name_id, player in player_of.items():
        if player not in spelling_of:
            introduce(player, name_id, name_id in typed)
    for is_split, name_id, target in reversed(moves):
        source = player_of[name_id]
        moved = [name_id] if is_split else [n for n in player_of if player_of[n] == source]
        # A merge's target has no spelling left if the import that brought it was undone.
        if target not in player_of.values():
            entry = log.write("split", {}, name_id)
            db.execute("UPDATE players SET split_by = ? WHERE id = ?", [entry, target])
            player_of[name_id] = target
            introduce(target, name_id, False)
        into = min(name for name, player in player_of.items() if player == target)
        if waiting := [name for name in moved if player_of[name] != target]:
            log.write("merge", {"into": into}, waiting[0])
            player_of |= dict.fromkeys(waiting, target)
    return spelling_of | {player: name for name, player in reversed(player_of.items())}


def _injury(values: _Fields, today: str) -> _Fields:
    values = {"injury_date" if name == "date" else name: item for name, item in values.items()}
    for name in ("tracks_return", "is_recurrence"):
        if values.get(name) is not None:
            values[name] = bool(values[name])
    if (values.get("return_date") or "") > today:
        values |= {"return_date": None, "expected_return": values["return_date"]}
    return values


def _edited_rows(log: _Writer, table: str, today: str) -> None:
    """Injuries or fixtures. A row with no source was typed, and now lives in the log alone."""
    is_injury = table == "injuries"
    columns = f"name_id, {_INJURY_COLUMNS}" if is_injury else "date, opponent"
    query = f"SELECT record, source_id, replaced_by, {columns} FROM {table} ORDER BY id"
    for row in list(log.db.query(query)):
        record, name_id = row.pop("record"), row.pop("name_id", None)
        is_typed, is_live = row.pop("source_id") is None, row.pop("replaced_by") is None
        edited = dict(log.edits[table].get(record, {}))
        is_deleted, day = edited.pop("deleted", False), min(row["date"], edited.get("date", "9"))
        edited.pop("name", None)
        if is_injury:
            row, edited = _injury(row, today), _injury(edited, today)
        else:
            row = {"day": row["date"], "opponent": row["opponent"]}
        stated = {name: value for name, value in row.items() if value is not None}
        if is_typed and is_live:
            log.write(table, stated | edited, name_id, record=record, day=day)
        elif is_typed:
            log.write(table, stated, name_id, action="keep", record=record, day=day)
        elif is_live and edited:
            log.write(table, edited, name_id, action="amend", record=record, day=day)
        if is_live and is_deleted:
            log.write(table, {}, name_id, action="delete", record=record, day=day)
    log.db.execute(f"DELETE FROM {table} WHERE source_id IS NULL")


def _status(day: str, values: _Fields, today: str) -> _Fields:
    """A last day that is not over yet becomes an expected return: a person must clear them."""
    if values["status"] in ("out", "rehab", "ill") and (values["last_day"] or "") >= today:
        if not (values["return_from"] or values["return_to"]):
            back = str(date.fromisoformat(values["last_day"]) + timedelta(days=1))
            values |= {"return_from": back, "return_to": back}
        values["last_day"] = None
    return {"first_day": day} | values


def _entries(log: _Writer, today: str) -> None:
    changes: dict[int, str] = {}
    query = "SELECT id, change_id, name_id, kind, date, record, data FROM entries ORDER BY id"
    for entry, change, name_id, kind, day, record, data in log.db.execute(query).fetchall():
        values = json.loads(data)
        if kind == "status":
            values = _status(day, values, today)
        elif kind == "wellness":
            kind, values = "typed wellness", {"day": day, "answers": values}
        elif kind == "gap":
            values = {"day": day} | values
        else:
            named = ("stream", "session_type", "title", "team", "excluded", "moved")
            figures = {name: item for name, item in values.items() if name not in named}
            values = {name: item for name, item in values.items() if name in named}
            if kind == "session":
                kind, record = "typed session", -entry
                figures = {
                    name: item
                    for name, item in figures.items()
                    if item is not None and not name.startswith("played_")
                }
            values |= {"day": day, "figures": figures}
        written = log.write(
            kind, values, name_id, record=record, day=day, change=changes.get(change)
        )
        changes.setdefault(change, written)


def _plans(log: _Writer, spelling_of: dict[int, int]) -> None:
    db = log.db
    for row in list(db.query("SELECT * FROM duties ORDER BY id")):
        duty = {"first_day": row["first_date"], "last_day": row["last_date"]}
        duty["matches"] = json.loads(row["matches"])
        log.write("duty", duty, row["name_id"], day=row["first_date"])
    for row in list(db.query("SELECT * FROM decisions ORDER BY id")):
        del row["id"]
        row |= {"day": row.pop("date"), "estimate": json.loads(row["estimate"])}
        name_id = row.pop("name_id")
        log.write("decision", row, name_id, made_at=row["made_at"], author=row["decided_by"])
    for day, session_type in db.execute("SELECT * FROM planned_days ORDER BY date").fetchall():
        log.write("planned day", {"day": day, "session_type": session_type})
    for player, day, minutes in db.execute("SELECT * FROM planned_minutes").fetchall():
        if player in spelling_of:
            log.write("planned minutes", {"day": day, "minutes": minutes}, spelling_of[player])
    by_day = defaultdict(list)
    for row in db.query("SELECT date AS day, name, start_min, end_min FROM periods"):
        by_day[row["day"]].append(row)
    for day, periods in by_day.items():
        log.write("periods", {"day": day, "periods": periods})


def migrate(db: Database, today: date) -> None:
    for statement in _STRUCTURE.split(";"):
        db.execute(statement)
    log = _Writer(db)
    for kind, record, name, value in db.execute("SELECT * FROM edits").fetchall():
        log.edits[kind].setdefault(record, {})[name] = value
    for number, made_at, summary in db.execute("SELECT * FROM imports ORDER BY id").fetchall():
        log.write("import", {"summary": summary, "number": number}, made_at=made_at)
    for key, text in db.execute("SELECT * FROM settings").fetchall():
        if text:
            log.write("setting", {"key": key, "text": text})
    spelling_of = _players(log)
    for table in ("injuries", "fixtures"):
        _edited_rows(log, table, today.isoformat())
    _entries(log, today.isoformat())
    _plans(log, spelling_of)
    for table in _REPLACED:
        db.execute(f"DROP TABLE {table}")
    db.execute("ALTER TABLE players DROP COLUMN name")
