"""Whose each record is, when a session or an injury may have been given to another player."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct

from pitchload_engine.domain.kinds import KINDS
from pitchload_engine.domain.log import MOVED, Entry, Log
from pitchload_engine.store.connections import Connection, named_rows
from pitchload_engine.store.tables.log import encoded
from pitchload_engine.store.tables.players import OWNED

Key = tuple[str, int]
"""A kind's subject, and a record."""
_AMONG = "IN (SELECT value FROM json_each(?))"


def _key(entry: Entry) -> Key:
    return KINDS[entry.kind].subject, entry.record


class Ownership(Struct, frozen=True):
    db: Connection
    log: Log
    holders: dict[Key, int]
    """The spelling that holds each record now."""

    @classmethod
    def read(cls, db: Connection, log: Log) -> "Ownership":
        named = [entry for entry in log.entries if entry.spelling]
        holders = {_key(entry): entry.spelling or 0 for entry in reversed(named)}
        for table in OWNED:
            query = f"SELECT record, name_id FROM {table} ORDER BY replaced_by IS NULL, id"
            holders |= {(table, record): name_id for record, name_id in db.execute(query)}
        for entry in named:
            if entry.fields.get(MOVED) and entry.change not in log.undone:
                holders[_key(entry)] = entry.spelling or 0
        return cls(db, log, holders)

    def records(self, table: str, spellings: Collection[int]) -> str:
        """As a JSON list."""
        return encoded(
            [key[1] for key, name in self.holders.items() if key[0] == table and name in spellings]
        )

    def entries(self, spellings: Collection[int]) -> list[Entry]:
        return [
            entry
            for entry in self.log.entries
            if entry.spelling and self.holders[_key(entry)] in spellings
        ]

    def rows(self, table: str, spellings: Collection[int]) -> Iterator[dict[str, Any]]:
        """Replaced ones too. Source cells are left out: a wide sheet's hold other players."""
        query = f"SELECT * FROM {table} WHERE record {_AMONG}"
        for row in named_rows(self.db, query, self.records(table, spellings)):
            yield {name: value for name, value in row.items() if name != "source_rows"}

    def delete(self, spellings: Collection[int]) -> None:
        """These spellings and their records. What they gave to others stays with those."""
        db, names = self.db, encoded(list(spellings))
        for table in OWNED:
            db.execute(
                f"DELETE FROM {table} WHERE record {_AMONG}", [self.records(table, spellings)]
            )
            given = db.execute(f"SELECT id, record FROM {table} WHERE name_id {_AMONG}", [names])
            db.executemany(
                f"UPDATE {table} SET name_id = ?, source_rows = '[]' WHERE id = ?",
                [(self.holders[table, record], row) for row, record in given.fetchall()],
            )
        own = [entry.id for entry in self.entries(spellings)]
        db.execute(f"DELETE FROM log WHERE id {_AMONG}", [encoded(own)])
        db.executemany(
            "UPDATE log SET name_id = ? WHERE id = ?",
            (
                (self.holders[_key(entry)], entry.id)
                for entry in self.log.entries
                if entry.spelling in spellings
            ),
        )
        db.execute(f"DELETE FROM names WHERE id {_AMONG}", [names])
