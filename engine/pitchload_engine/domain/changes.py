"""What an import finds in the store, and what it will write there."""

from typing import Any, NamedTuple

from msgspec import Struct, field

from pitchload_engine.domain.readings import Source, SourceRow


class Name(NamedTuple):
    """One spelling. Rows belong to a spelling, so merging players only moves spellings."""

    id: int
    spelling: str
    player_id: int


class Stored(NamedTuple):
    id: int
    record: int
    """Shared by a row and the corrections that replace it."""
    source_id: int | None
    name_id: int | None
    reading: Any


class StoredSource(NamedTuple):
    document: str
    digest: str
    file: str


class SourceChanges(Struct):
    id: int
    origin: StoredSource
    source: Source
    added: dict[str, list[tuple[Stored, list[SourceRow]]]] = field(default_factory=dict)
    replaced: dict[str, list[int]] = field(default_factory=dict)
    repeated: dict[str, list[int]] = field(default_factory=dict)
    """By table: the stored rows that it has too, which stay if their own import is undone."""
