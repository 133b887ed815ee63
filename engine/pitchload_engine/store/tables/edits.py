"""What is typed in the app: settings, and corrections that lie over imported values."""

from typing import Any

from sqlite_utils import Database

from pitchload_engine.domain.settings import Settings, parse_settings

Edits = dict[int, dict[str, Any]]


def read_settings(db: Database) -> Settings:
    return parse_settings(dict(db.execute("SELECT key, value FROM settings").fetchall()))


def write_settings(db: Database, texts: dict[str, str]) -> None:
    db.conn.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", texts.items())


def read_edits(db: Database, kind: str) -> Edits:
    edits: Edits = {}
    for record, name, value in db.execute(
        "SELECT record, field, value FROM edits WHERE kind = ?", [kind]
    ):
        edits.setdefault(record, {})[name] = value
    return edits


def write_edits(db: Database, kind: str, record: int, values: dict[str, Any]) -> None:
    rows = ((kind, record, name, value) for name, value in values.items())
    db.conn.executemany("INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?)", rows)
