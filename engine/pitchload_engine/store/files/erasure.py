"""Removing a player from one database: their rows, and their name wherever it is written."""

import json

from pitchload_engine.domain.case_events import Attachment
from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.kinds import IMPORTED, KINDS, Erasure
from pitchload_engine.domain.players import Player, spelling_key
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.files.scrubbing import Scrubber
from pitchload_engine.store.tables import log
from pitchload_engine.store.tables.ownership import Ownership
from pitchload_engine.store.tables.players import all_names

_encode = json.JSONEncoder(ensure_ascii=False).encode


def _likeness(name: Name, other: Name) -> int:
    if name.spelling == other.spelling:
        return 3 if name.id == other.id else 2
    return int(spelling_key(name.spelling) == spelling_key(other.spelling))


def matching(names: list[Name], erased: list[Name], spared: list[Name]) -> list[Name]:
    """The erased player's names in a backup, which may number or spell its players differently.

    Only the closest count, and none that is as close to a spared player's: that is a namesake.
    """
    found = []
    alike: dict[str, list[Name]] = {}
    for name in names:
        alike.setdefault(spelling_key(name.spelling), []).append(name)
    for own in erased:
        candidates = alike.get(spelling_key(own.spelling), [])
        closest = max((_likeness(own, name) for name in candidates), default=0)
        found += [
            name
            for name in candidates
            if _likeness(own, name) == closest
            and all(_likeness(name, other) < closest for other in spared)
        ]
    return found


def _scrub(
    db: Connection, scrubber: Scrubber, table: str, column: str, *, is_json: bool = False
) -> None:
    is_label, changed = table not in IMPORTED, []
    for rowid, text in db.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
        is_escaped = is_json and "\\u" in text
        if scrubber.might_hold(_encode(json.loads(text)) if is_escaped else text):
            value = scrubber.value(json.loads(text) if is_json else text, is_label=is_label)
            changed.append((_encode(value) if is_json else value, rowid))
    db.executemany(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)


def _scrub_imports(db: Connection, scrubber: Scrubber) -> None:
    for kind in IMPORTED.values():
        _scrub(db, scrubber, kind.name, "source_rows", is_json=True)
        for _, column, holds, *_ in db.execute(f"PRAGMA table_info({kind.name})").fetchall():
            if holds == "TEXT" and column not in ("source_rows", "date", *kind.coded):
                _scrub(db, scrubber, kind.name, column)
    for name in ("document", "file", "columns", "notes"):
        _scrub(db, scrubber, "sources", name, is_json=name in ("columns", "notes"))
    for rowid, answers in db.execute("SELECT rowid, answers FROM layouts").fetchall():
        if scrubber.text(answers, is_label=True) != answers:
            db.execute("DELETE FROM layouts WHERE rowid = ?", [rowid])


def _scrub_log(db: Connection, scrubber: Scrubber) -> None:
    for entry in log.read(db).entries:
        kind = KINDS[entry.kind]
        if scrubber.might_hold(_encode(entry.fields)):
            is_label = kind.value in (Player, Attachment)
            scrubbed = scrubber.value(entry.fields, kind.coded, is_label=is_label)
            db.execute("UPDATE log SET payload = ? WHERE id = ?", [log.encoded(scrubbed), entry.id])


def erase(db: Connection, erased: list[Name], spared: list[Name], author: str) -> None:
    """`spared` are the names of the club's other players today."""
    names = all_names(db)
    found = matching(names, erased, spared)
    Ownership.read(db, log.read(db)).delete({name.id for name in found})
    scrubber = Scrubber(
        [name.spelling for name in erased],
        [name.spelling for name in (*names, *spared) if name not in found],
    )
    _scrub_imports(db, scrubber)
    _scrub_log(db, scrubber)
    log.append(db, [added(Erasure())], author)
