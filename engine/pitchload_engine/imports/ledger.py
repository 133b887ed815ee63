"""The stored rows that an import is compared with, indexed by where it looks for them."""

from collections import defaultdict
from typing import Any

from pitchload_engine.domain.changes import Stored, StoredSource
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.imports import likeness
from pitchload_engine.imports.identities import Directory

Key = tuple[Any, ...]
Rows = dict[int, Stored]

LOGS = ("injuries", "illnesses", "fixtures")
"""Short lists, in which a date can be corrected by any amount."""


class Ledger:
    """The rows in force of one kind, kept up to date as each file is reconciled."""

    def __init__(
        self,
        kind: str,
        rows: list[Stored],
        next_id: int,
        edited: set[int],
        sources: dict[int, StoredSource],
        directory: Directory,
    ) -> None:
        self.kind, self.next_id, self.edited = kind, next_id, edited
        self.sources, self.directory = sources, directory
        self.first_new_source = max(sources, default=0) + 1
        self.slots: dict[Key, list[Stored]] = {}
        self.by_file: dict[str, Rows] = defaultdict(dict)
        self.by_move_key: dict[Key, Rows] = defaultdict(dict)
        for row in rows:
            self.add(row)

    def slot(self, player: int | None, reading: Any) -> Key:
        return (player, *[getattr(reading, name) for name in IMPORTED[self.kind].slot])

    def held(self, player: int | None, reading: Any) -> list[Stored]:
        return self.slots.get(self.slot(player, reading), [])

    def player(self, row: Stored) -> int | None:
        return self.directory.player_of.get(row.name_id or 0)

    def file(self, row: Stored) -> str:
        """Empty for a row typed in the app."""
        return self.sources[row.source_id].file if row.source_id else ""

    def _indexes(self, row: Stored) -> list[Rows]:
        is_traceable = self.kind in LOGS or likeness.is_measured(row.reading)
        keys = likeness.move_keys(self.player(row), row.reading) if is_traceable else []
        return [self.by_file[self.file(row)], *(self.by_move_key[key] for key in keys)]

    def add(self, row: Stored) -> None:
        self.slots.setdefault(self.slot(self.player(row), row.reading), []).append(row)
        for index in self._indexes(row):
            index[row.id] = row

    def remove(self, row: Stored) -> None:
        self.held(self.player(row), row.reading).remove(row)
        for index in self._indexes(row):
            del index[row.id]
