"""The log of typed entries. Nothing in it is updated, so undoing a change is a deletion."""

import json
from datetime import date

from sqlite_utils import Database

from pitchload_engine.domain.entries import Change, Entry


def write_change(db: Database, summary: str, entries: list[Entry]) -> None:
    change = db.execute("INSERT INTO changes (summary) VALUES (?)", [summary]).lastrowid
    db.conn.executemany(
        "INSERT INTO entries VALUES (NULL, ?, (SELECT min(id) FROM names WHERE player_id = ?), ?, "
        "?, ?, ?)",
        (
            (
                change,
                one.player_id,
                one.kind,
                one.day.isoformat(),
                one.record,
                json.dumps(one.values, default=str),
            )
            for one in entries
        ),
    )


def read_entries(db: Database) -> list[Entry]:
    """Oldest first."""
    rows = db.execute(
        """SELECT kind, player_id, date, data, iif(kind = 'session', -entries.id, record)
        FROM entries JOIN names ON names.id = name_id ORDER BY entries.id"""
    )
    return [
        Entry(kind, player, date.fromisoformat(day), json.loads(data), record)
        for kind, player, day, data, record in rows
    ]


def list_changes(db: Database) -> list[Change]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, summary FROM changes WHERE id IN (SELECT change_id FROM entries) ORDER BY id "
        "DESC"
    )
    return [Change(*row) for row in rows]


def delete_change(db: Database, change: int) -> None:
    db.execute("DELETE FROM changes WHERE id = ?", [change])
    db.execute("DELETE FROM entries WHERE record < 0 AND -record NOT IN (SELECT id FROM entries)")
