"""Removing a player from one database: their rows, and their name wherever it is written."""

import json
import re
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from pitchload_engine.domain.players import spelling_key
from pitchload_engine.domain.readings import KINDS
from pitchload_engine.domain.text import compact, fold, words
from pitchload_engine.store.players import OWNED, all_names

ERASED = "(erased)"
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
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]|['’](?!s\b))+|\d+")


def _forms(spellings: Iterable[str]) -> set[str]:
    """Run together, from any of its words on: so also surname first, and as in a file's name."""
    return {
        "".join(parts[cut:] + parts[:cut])
        for parts in map(words, spellings)
        for cut in range(len(parts))
    }


class _Scrubber:
    def __init__(self, erased: list[str], others: list[str]) -> None:
        self._erased = {form for form in _forms(erased) if not form.isdigit()}
        self._others = _forms(others) - self._erased
        self._longest = max(len(words(one)) for one in (*erased, *others))
        self._hints = [words(one) for one in erased]

    def might_hold(self, text: Any) -> bool:
        folded = fold(text) if isinstance(text, str) else ""
        return bool(folded) and any(all(word in folded for word in hint) for hint in self._hints)

    def text(self, text: str) -> str:
        """The longest name wins, so erasing Ada leaves Ada Berg alone."""
        found, kept, done, at = list(_WORD.finditer(text)), "", 0, 0
        while at < len(found):
            for last in reversed(range(at, min(at + self._longest, len(found)))):
                form = compact(text[found[at].start() : found[last].end()])
                if form in self._erased:
                    kept, done = kept + text[done : found[at].start()] + ERASED, found[last].end()
                if form in self._erased or form in self._others:
                    break
            at = last + 1
        return kept + text[done:]

    def value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: self.value(one) if key in ("note", "title") else one
                for key, one in value.items()
            }
        return (
            self.text(value)
            if isinstance(value, str)
            else list(map(self.value, value))
            if isinstance(value, list)
            else value
        )

    def column(
        self, db: Database, table: str, column: str, where: str = "1", *, is_json: bool = False
    ) -> None:
        changed = []
        for rowid, text in db.execute(
            f"SELECT rowid, {column} FROM {table} WHERE {where}"
        ).fetchall():
            plain = (
                json.dumps(json.loads(text), ensure_ascii=False)
                if is_json and "\\u" in text
                else text
            )
            if self.might_hold(plain):
                changed.append(
                    (
                        json.dumps(self.value(json.loads(text)), ensure_ascii=False)
                        if is_json
                        else self.text(text),
                        rowid,
                    )
                )
        db.conn.executemany(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)


def erase(db: Database, spellings: list[str]) -> None:
    """By spelling, since an older backup may number its players differently."""
    keys, names = set(map(spelling_key, spellings)), all_names(db)
    own = json.dumps([one.id for one in names if spelling_key(one.spelling) in keys])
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
    scrubber = _Scrubber(
        spellings, [one.spelling for one in names if spelling_key(one.spelling) not in keys]
    )
    for listed, is_json in ((_TEXTS, False), (_JSON, True)):
        for table, columns in listed.items():
            for column in columns:
                scrubber.column(db, table, column, is_json=is_json)
    scrubber.column(db, "players", "name")
    scrubber.column(db, "edits", "value", "field IN ('diagnosis', 'name')")
    for rowid, answers in db.execute("SELECT rowid, answers FROM layouts").fetchall():
        if scrubber.text(answers) != answers:
            db.execute("DELETE FROM layouts WHERE rowid = ?", [rowid])
