"""The log of everything that a person does. It only grows, except by erasure.

Nothing in an entry depends on the laptop that wrote it, and the state is a function of the set
of entries in the order of (clock, id). So two logs can be merged by union.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

Fields = dict[str, Any]
"""Some or all of a value's fields, as JSON."""
MOVED = "moved"
"""A field that gives the record to the entry's player."""


class Action(StrEnum):
    ADD = "add"
    AMEND = "amend"
    DELETE = "delete"
    KEEP = "keep"
    """Stands in for an imported row that something typed rests on, once its import is undone."""
    UNDO = "undo"
    REDO = "redo"


class Entry(NamedTuple):
    id: str
    clock: int
    """One more than the highest that the writer had seen (a Lamport clock)."""
    change: str
    """Shared by the entries of one save, which are undone together."""
    made_at: str | None
    """ISO 8601. None for what was typed before format 3."""
    author: str
    spelling: int | None
    """A spelling of the player's name, so that the entry follows merges and splits."""
    kind: str
    action: str
    record: int
    day: str | None
    """The first day that it touches."""
    fields: Fields

    @property
    def is_marker(self) -> bool:
        """An undo or a redo. Its field `change` says of what."""
        return self.action in (Action.UNDO, Action.REDO)


class Draft(Struct, frozen=True, kw_only=True):
    """An entry that has yet to be written."""

    kind: str
    action: Action
    fields: Fields
    player_id: int | None = None
    spelling: int | str | None = None
    """In place of the player's main spelling. A text is a new spelling, of a new player."""
    record: int | None = None
    """None takes a new number."""
    day: date | None = None


class Saved(Struct, frozen=True, kw_only=True):
    """What a write touched."""

    change: str = ""
    """Empty if there was nothing to write."""
    kinds: frozenset[str] = frozenset()
    changes_records: bool = False
    """Whether loads and estimates may differ now."""
    first_day: date | None = None
    """They are as they were before this day. None is every day."""
    record: int | None = None
    player_id: int | None = None
    """With `record`, that of the first entry."""


class Step(Saved, frozen=True, kw_only=True):
    """An undo or a redo."""

    summary: str = ""


class Change(Struct, frozen=True, kw_only=True):
    """One save, in words."""

    id: str
    made_at: datetime | None
    author: str
    by_player: dict[int | None, str]
    """What it did to each player's records. None is the club's own."""
    summary: str
    can_undo: bool
    is_undone: bool
    is_import: bool


def patched(held: Fields, changed: Fields) -> Fields:
    """A mapping is changed key by key, and None removes a key of it (as in RFC 7386)."""
    result = held | changed
    for name, value in changed.items():
        if isinstance(value, dict):
            merged = (held.get(name) or {}) | value
            result[name] = {key: item for key, item in merged.items() if item is not None}
    return result


def difference(before: Fields, after: Fields) -> Fields:
    """What `patched` needs to turn one into the other."""
    changed = {}
    for name, value in after.items():
        old = before.get(name)
        if value == old:
            continue
        if isinstance(value, dict) and isinstance(old, dict):
            value = {key: value.get(key) for key in old | value if value.get(key) != old.get(key)}
        changed[name] = value
    return changed


class Log(Struct, frozen=True, dict=True):
    entries: tuple[Entry, ...] = ()
    """Oldest first."""

    @cached_property
    def undone(self) -> dict[str, Entry]:
        """The changes that are taken back, each with its undo, the latest last."""
        found: dict[str, Entry] = {}
        for entry in self.entries:
            if entry.is_marker:
                found.pop(entry.fields["change"], None)
                if entry.action == Action.UNDO:
                    found[entry.fields["change"]] = entry
        return found

    @cached_property
    def _by_kind(self) -> dict[str, list[Entry]]:
        found, undone = defaultdict(list), self.undone
        for entry in self.entries:
            if entry.change not in undone:
                found[entry.kind].append(entry)
        return found

    def in_force(self, kind: str) -> list[Entry]:
        return self._by_kind.get(kind, [])

    def of_change(self, change: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.change == change]


def replayed(
    entries: Iterable[Entry], imported: Mapping[int, Fields], player_of: Mapping[int, int]
) -> dict[int, Fields]:
    """By record: the imported fields, with the entries of one kind laid over them in order."""
    entries = list(entries)
    state = {
        entry.record: entry.fields | {"player_id": player_of.get(entry.spelling or 0)}
        for entry in entries
        if entry.action == Action.KEEP
    }
    state.update(imported)
    for entry in entries:
        held = state.get(entry.record)
        if entry.action == Action.DELETE:
            state.pop(entry.record, None)
        elif entry.action == Action.ADD or (entry.action == Action.AMEND and held is not None):
            state[entry.record] = fields = (
                dict(entry.fields) if held is None else patched(held, entry.fields)
            )
            if held is None or entry.fields.get(MOVED):
                fields["player_id"] = player_of.get(entry.spelling or 0)
    return state
