"""Traces and attachments in backups, filed by SHA-256.

Each is read alone, so a damaged one costs only itself.
"""

import errno
import hashlib
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pitchload_engine.store.files import cipher
from pitchload_engine.store.files.disk import drafting

TABLE = "kept_traces"
ATTACHMENTS = "attachments"
"""In a club's own file of traces. It has the columns of TABLE."""
Find = Callable[[str], bytes | None]
"""From a digest to a trace that is seen to match it."""
_RECHECKED = 200


def is_intact(packed: object, digest: str) -> bool:
    return isinstance(packed, bytes) and hashlib.sha256(packed).hexdigest() == digest


class _Shelf:
    """A pool, a one-file backup, or a club's own file of traces."""

    def __init__(self, path: Path, key: str) -> None:
        self._file, self._open = (path, key), ExitStack()
        self._connection: Any = None
        names = {name for (name,) in self._rows("SELECT name FROM sqlite_master")}
        self._by_digest = names & {TABLE, ATTACHMENTS}
        self._sessions: dict[str, list[int]] = {}
        if "speeds" in names:
            for digest, session_id in self._rows("SELECT digest, session_id FROM speeds"):
                self._sessions.setdefault(digest, []).append(session_id)

    def close(self) -> None:
        self._open.close()
        self._connection = None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with cipher.unless_damaged(self.close):  # SQLCipher reads no more after one bad page.
            self._connection = self._connection or self._open.enter_context(
                cipher.connect(*self._file)
            )
            return list(self._connection.execute(query, values))
        return []

    def copies(self, digest: str) -> Iterator[object]:
        query = "SELECT CAST(samples AS BLOB) FROM {} WHERE {} = ?"
        for table in self._by_digest:
            yield from (row[0] for row in self._rows(query.format(table, "digest"), digest))
        for session_id in self._sessions.get(digest, []):
            yield from (
                row[0] for row in self._rows(query.format("traces", "session_id"), session_id)
            )


@contextmanager
def finder(keys: cipher.Keys, *paths: Path) -> Iterator[Find]:
    """Looks in each file in turn, passing over those that are missing or cannot be opened."""
    with ExitStack() as stack:
        shelves = [_Shelf(path, key) for path in paths if (key := keys.of(path)) is not None]
        for shelf in shelves:
            stack.callback(shelf.close)
        yield lambda digest: next(
            (
                packed
                for shelf in shelves
                for packed in shelf.copies(digest)
                if isinstance(packed, bytes) and is_intact(packed, digest)
            ),
            None,
        )


def not_written(path: Path) -> OSError:
    return OSError(errno.EIO, "what was written did not read back the same", str(path))


def add(path: Path, key: str, digests: set[str], find: Find) -> set[str]:
    """Writes those traces and reads them back. Returns the digests that were not found."""
    lost = set()
    with cipher.connect(path, key) as pool:
        pool.execute(
            f"CREATE TABLE IF NOT EXISTS {TABLE} (digest TEXT PRIMARY KEY, samples BLOB NOT NULL)"
        )
        for digest in sorted(digests):
            if packed := find(digest):
                pool.execute(f"INSERT OR REPLACE INTO {TABLE} VALUES (?, ?)", [digest, packed])
            else:
                lost.add(digest)
        pool.commit()
    with finder(cipher.Keys((key,), ()), path) as written:
        if not all(map(written, digests - lost)):
            raise not_written(path)
    return lost


def _held(path: Path, key: str) -> set[str]:
    with cipher.connect(path, key) as pool:
        if not pool.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [TABLE]).fetchone():
            return set()
        return {digest for (digest,) in pool.execute(f"SELECT digest FROM {TABLE}")}


def rebuild(path: Path, keys: cipher.Keys, key: str, wanted: set[str], *sources: Path) -> set[str]:
    """A fresh pool of just those traces, from the old one or the sources. Returns those lost."""
    with drafting(path) as draft, finder(keys, path, *sources) as find:
        return add(draft, key, wanted, find)


def stock(path: Path, keys: cipher.Keys, key: str, wanted: set[str], *sources: Path) -> set[str]:
    """Makes the pool hold just those traces, under that key. Returns those found nowhere.

    Some of what it holds already is checked each time, and a damaged pool is made afresh.
    """
    if keys.of(path) == key:
        with cipher.unless_damaged():
            held = _held(path, key)
            with finder(keys, path) as find:
                is_sound = all(map(find, random.sample(sorted(held), min(len(held), _RECHECKED))))
            if is_sound:
                with cipher.connect(path, key) as pool, pool:
                    for digest in held - wanted:
                        pool.execute(f"DELETE FROM {TABLE} WHERE digest = ?", [digest])
                with finder(keys, *sources) as find:
                    return add(path, key, wanted - held, find)
    return rebuild(path, keys, key, wanted, *sources)
