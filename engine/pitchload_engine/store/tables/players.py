"""Players and their spellings: adding, merging, splitting, and taking those back."""

import json
from typing import Any

from sqlite_utils import Database

from pitchload_engine.domain.changes import Name

OWNED = (
    "sessions",
    "injuries",
    "illnesses",
    "details",
    "wellness",
    "duties",
    "decisions",
    "entries",
)
"""The tables whose rows belong to a spelling."""


def all_names(db: Database) -> list[Name]:
    return [
        Name(*row) for row in db.execute("SELECT id, spelling, player_id FROM names ORDER BY id")
    ]


def _by_player(db: Database, table: str, column: str, where: str) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for player_id, value in db.execute(
        f"""SELECT DISTINCT player_id, {column} FROM {table} JOIN names ON names.id = name_id
        WHERE replaced_by IS NULL AND {where}"""
    ):
        found.setdefault(player_id, set()).add(value)
    return found


def births(db: Database) -> dict[int, set[str]]:
    """As imported: a year, or an ISO date."""
    return _by_player(db, "details", "value", "item = 'born'")


def teams(db: Database) -> dict[int, set[str]]:
    return _by_player(db, "sessions", "team", "team IS NOT NULL")


def add_player(db: Database, name: str) -> int:
    return int(db.execute("INSERT INTO players (name) VALUES (?)", [name]).lastrowid or 0)


def add_spelling(db: Database, player_id: int, spelling: str) -> None:
    db.execute("INSERT INTO names (spelling, player_id) VALUES (?, ?)", [spelling, player_id])


def move_names(db: Database, names: list[Name], player_id: int, summary: str) -> None:
    before = json.dumps({name.id: name.player_id for name in names})
    db.execute(
        "INSERT INTO identity_changes (summary, names_before) VALUES (?, ?)", [summary, before]
    )
    db.conn.executemany(
        "UPDATE names SET player_id = ? WHERE id = ?", ((player_id, name.id) for name in names)
    )


def last_identity_change(db: Database) -> str | None:
    row = db.execute("SELECT summary FROM identity_changes ORDER BY id DESC").fetchone()
    return row[0] if row else None


def undo_identity_change(db: Database) -> None:
    row = db.execute("SELECT id, names_before FROM identity_changes ORDER BY id DESC").fetchone()
    if row:
        moves = ((player_id, int(name_id)) for name_id, player_id in json.loads(row[1]).items())
        db.conn.executemany("UPDATE names SET player_id = ? WHERE id = ?", moves)
        db.execute("DELETE FROM identity_changes WHERE id = ?", [row[0]])


def rows_held(db: Database, player_id: int) -> dict[str, list[dict[str, Any]]]:
    """By table. The cells of a source row are left out: a wide sheet's hold other players too."""
    own = "name_id IN (SELECT id FROM names WHERE player_id = :id)"
    filters = dict.fromkeys(OWNED, own)
    for kind in ("sessions", "injuries", "illnesses"):
        # A row that was first filed under the wrong player is the right one's.
        filters[kind] += f""" AND (replaced_by IS NULL OR record NOT IN
            (SELECT record FROM {kind} WHERE replaced_by IS NULL AND NOT {own}))"""
    filters |= {
        "planned_minutes": "player_id = :id",
        "edits": (
            "kind = 'players' AND record = :id OR kind = 'injuries' AND record IN (SELECT record "
            f"FROM injuries WHERE {filters['injuries']})"
        ),
    }
    return {
        table: [
            {name: value for name, value in row.items() if name != "source_rows"}
            for row in db.query(f"SELECT * FROM {table} WHERE {where}", {"id": player_id})
        ]
        for table, where in filters.items()
    }
