"""Removing a player from one database: their rows, and their name wherever it is written."""

import json

from sqlite_utils import Database

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.players import spelling_key
from pitchload_engine.domain.readings import KINDS
from pitchload_engine.store.files.scrubbing import Scrubber
from pitchload_engine.store.tables.players import OWNED, all_names

_encode = json.JSONEncoder(ensure_ascii=False).encode
_TEXTS = {
    "sources": ("document", "file"),
    "imports": ("summary",),
    "changes": ("summary",),
    "sessions": ("title",),
    "injuries": ("diagnosis",),
    "decisions": ("why",),
    "periods": ("name",),
}
_JSON = {
    "sources": ("columns", "notes"),
    "entries": ("data",),
    **dict.fromkeys(KINDS, ("source_rows",)),
}
_LABELS = ("sources", "imports", "changes", "players")
"""The tables whose text is names, file names, headings and the app's own summaries, not prose."""


def _likeness(one: Name, other: Name) -> int:
    if one.spelling == other.spelling:
        return 3 if one.id == other.id else 2
    return int(spelling_key(one.spelling) == spelling_key(other.spelling))


def matching(names: list[Name], erased: list[Name], spared: list[Name]) -> list[Name]:
    """The erased player's names in a backup, which may number or spell its players differently.

    Only the closest count, and none that is as close to a spared player's: that is a namesake.
    """
    found = []
    alike: dict[str, list[Name]] = {}
    for one in names:
        alike.setdefault(spelling_key(one.spelling), []).append(one)
    for own in erased:
        candidates = alike.get(spelling_key(own.spelling), [])
        closest = max((_likeness(own, one) for one in candidates), default=0)
        found += [
            one
            for one in candidates
            if _likeness(own, one) == closest
            and all(_likeness(one, other) < closest for other in spared)
        ]
    return found


def _scrub(
    db: Database,
    scrubber: Scrubber,
    table: str,
    column: str,
    where: str = "1",
    *,
    is_json: bool = False,
) -> None:
    changed = []
    for rowid, text in db.execute(f"SELECT rowid, {column} FROM {table} WHERE {where}").fetchall():
        is_escaped = is_json and "\\u" in text
        if scrubber.might_hold(_encode(json.loads(text)) if is_escaped else text):
            value = scrubber.value(json.loads(text) if is_json else text, is_label=table in _LABELS)
            changed.append((_encode(value) if is_json else value, rowid))
    db.conn.executemany(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)


def erase(db: Database, erased: list[Name], spared: list[Name]) -> None:
    """`spared` are the names of the club's other players today."""
    names = all_names(db)
    found = matching(names, erased, spared)
    own = json.dumps([one.id for one in found])
    for table in OWNED:
        db.execute(f"DELETE FROM {table} WHERE name_id IN (SELECT value FROM json_each(?))", [own])
    db.execute("DELETE FROM names WHERE id IN (SELECT value FROM json_each(?))", [own])
    # No merge can be undone after this, which frees the players that were kept for that.
    db.execute("DELETE FROM identity_changes")
    db.execute("DELETE FROM players WHERE id NOT IN (SELECT player_id FROM names)")
    db.execute(
        "DELETE FROM edits WHERE kind = 'players' AND record NOT IN (SELECT id FROM players)"
    )
    db.execute(
        "DELETE FROM edits WHERE kind = 'injuries' AND record NOT IN (SELECT record FROM injuries)"
    )
    db.execute(
        "DELETE FROM entries WHERE record > 0 AND record NOT IN (SELECT record FROM sessions)"
    )
    db.execute("DELETE FROM changes WHERE id NOT IN (SELECT change_id FROM entries)")
    scrubber = Scrubber(
        [one.spelling for one in erased],
        [one.spelling for one in (*names, *spared) if one not in found],
    )
    for listed, is_json in ((_TEXTS, False), (_JSON, True)):
        for table, columns in listed.items():
            for column in columns:
                _scrub(db, scrubber, table, column, is_json=is_json)
    _scrub(db, scrubber, "players", "name")
    _scrub(db, scrubber, "edits", "value", "field IN ('diagnosis', 'name')")
    for rowid, answers in db.execute("SELECT rowid, answers FROM layouts").fetchall():
        if scrubber.text(answers, is_label=True) != answers:
            db.execute("DELETE FROM layouts WHERE rowid = ?", [rowid])
