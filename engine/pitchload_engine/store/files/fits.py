"""Fitted models and built tables, as data, each filed under a digest of what it was made from.

A correction changes the digest, so nothing stale is ever found. The file can be deleted at
any time, and a failure to use it costs only a refit.
"""

import hashlib
import io
import json
import math
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from msgspec import Struct, field

import pitchload_engine
import pitchload_models
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.store.files import cipher
from pitchload_engine.store.files.vault import FITS_FILE, Vault

Arrays = dict[str, np.ndarray]
_MOST_FITS, _MOST_IN_MEMORY = 2000, 128
_FAILURES = cipher.Error, OSError, PitchloadError


@cache
def _program() -> str:
    """It differs once the code has changed, which may then make something else of the same rows."""
    folders = (*pitchload_engine.__path__, *pitchload_models.__path__)
    sources = sorted(path for folder in folders for path in Path(folder).rglob("*.py"))
    states = [path.stat() for path in sources or [Path(sys.executable)]]  # The built app has none.
    stamps = [(state.st_size, state.st_mtime_ns) for state in states]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()


def _key(name: str, inputs: Iterable[Any]) -> str:
    digest = hashlib.sha256(f"{_program()} {name}".encode())
    for values in inputs:
        digest.update(np.ascontiguousarray(values).data)
    return digest.hexdigest()


def _packed(arrays: Arrays, stamp: str) -> bytes:
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, stamp=stamp, **arrays)
    return packed.getvalue()


def _unpacked(data: bytes, stamp: str) -> Arrays | None:
    """None if they carry another stamp, or fail their checksums."""
    with suppress(zipfile.BadZipFile, ValueError, EOFError, KeyError):
        stored = np.load(io.BytesIO(data), allow_pickle=False)
        if stored["stamp"] == stamp:
            return dict(stored)
    return None


class Fits(Struct, dict=True):
    """Any thread may use it. No lock is held during a fit."""

    vault: Vault
    _seen: dict[str, Any] = field(default_factory=dict)
    """The last used come last."""
    _lock: Lock = field(default_factory=Lock)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        """A damaged file is begun afresh. A club that is not saved yet has none."""
        if not self.vault.exists:
            raise FileNotFoundError(self.vault.folder)
        path = self.vault.folder / FITS_FILE
        with (
            self.vault.held(),  # Or an erasure, or a new passphrase, could come in between.
            cipher.unless_damaged(path.unlink),
            cipher.connect(path, self.vault.key) as connection,
            connection,
        ):
            yield connection

    def _read(self, query: str, *values: str) -> list[Any]:
        with suppress(*_FAILURES), self._opened() as connection:
            return list(connection.execute(query, values))
        return []

    def _write(self, table: str, key: str, data: str | bytes, most: float = math.inf) -> None:
        with suppress(*_FAILURES), self._opened() as connection:
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute(
                f"CREATE TABLE IF NOT EXISTS {table} (digest TEXT PRIMARY KEY, data)"
            )
            added = connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", [key, data])
            connection.execute(f"DELETE FROM {table} WHERE rowid <= ?", [added.lastrowid - most])

    def _remember(self, key: str, fitted: Any) -> Any:
        with self._lock:
            self._seen.pop(key, None)
            self._seen[key] = fitted
            if len(self._seen) > _MOST_IN_MEMORY:
                del self._seen[next(iter(self._seen))]
        return fitted

    def _find(self, key: str) -> Any:
        if (fitted := self._seen.get(key)) is not None:
            return self._remember(key, fitted)
        rows = self._read("SELECT data FROM fits WHERE digest = ?", key)
        return self._remember(key, json.loads(rows[0][0])) if rows else None

    def get(self, name: str, inputs: Iterable[Any], fit: Callable[[], Any]) -> Any:
        """`name` and the arrays in `inputs` must together stand for all that `fit` reads."""
        key = _key(name, inputs)
        if (fitted := self._find(key)) is None:
            fitted = self._remember(key, fit())
            self._write("fits", key, json.dumps(fitted), _MOST_FITS)
        return fitted

    def array(self, slot: str, name: str, inputs: Iterable[Any] = ()) -> np.ndarray | None:
        """What the slot holds, if it was stored under this `name` and these `inputs`."""
        for (data,) in self._read("SELECT data FROM arrays WHERE digest = ?", slot):
            if (stored := _unpacked(data, _key(name, inputs))) is not None:
                return stored["values"]
        return None

    def store_array(
        self, slot: str, name: str, values: np.ndarray, inputs: Iterable[Any] = ()
    ) -> None:
        """In place of what the slot held: they are too large to keep every version of."""
        self._write("arrays", slot, _packed({"values": values}, _key(name, inputs)))

    @cached_property
    def _of_traces(self) -> dict[str, str]:
        return dict(self._read("SELECT digest, data FROM traces"))

    def of_trace(self, name: str, fit: Callable[[], Any]) -> Any:
        """As `get`, but never dropped to make room: every trace is wanted at every visit.

        They outlast an update too, so `name` must tell apart the method's versions.
        """
        key = hashlib.sha256(name.encode()).hexdigest()
        if key not in self._of_traces:
            self._of_traces[key] = data = json.dumps(fit())
            self._write("traces", key, data)
        return json.loads(self._of_traces[key])

    def tables(self) -> dict[str, Arrays]:
        """By name: those that this version of the code stored."""
        rows = self._read("SELECT digest, data FROM tables")
        return {name: stored for name, data in rows if (stored := _unpacked(data, _program()))}

    def store_table(self, name: str, arrays: Arrays) -> None:
        self._write("tables", name, _packed(arrays, _program()))

    def drop_tables(self) -> None:
        with suppress(*_FAILURES), self._opened() as connection:
            connection.execute("DROP TABLE IF EXISTS tables")
            connection.execute("VACUUM")
