"""Fitted models as JSON, filed under a digest of what they were fitted on.

A correction changes the digest, so nothing stale is ever found. The file can be deleted at
any time, and a failure to use it costs only a refit.
"""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pitchload_engine.store.files import cipher
from pitchload_engine.store.files.vault import FITS_FILE, Vault

_MOST_FITS = 5000


@dataclass
class Fits:
    vault: Vault
    _seen: dict[str, Any] = field(default_factory=dict)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        """A damaged file is begun afresh. A club that is not saved yet has none."""
        path = self.vault.folder / FITS_FILE
        where = (path, self.vault.key) if self.vault.exists else (None, "")
        with cipher.unless_damaged(path.unlink), cipher.connect(*where) as connection, connection:
            yield connection

    def _read(self, query: str, *values: str) -> list[Any]:
        with suppress(cipher.Error, OSError), self._opened() as connection:
            return list(connection.execute(query, values))
        return []

    def _write(self, table: str, key: str, data: str, most: float = math.inf) -> None:
        with suppress(cipher.Error, OSError), self._opened() as connection:
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute(
                f"CREATE TABLE IF NOT EXISTS {table} (digest TEXT PRIMARY KEY, data TEXT)"
            )
            added = connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", [key, data])
            connection.execute(f"DELETE FROM {table} WHERE rowid <= ?", [added.lastrowid - most])

    def get(self, name: str, inputs: Iterable[Any], fit: Callable[[], Any]) -> Any:
        """`name` must tell apart the method and its tuning; `inputs` are the arrays it reads."""
        digest = hashlib.sha256(name.encode())
        for values in inputs:
            digest.update(np.ascontiguousarray(values).data)
        key = digest.hexdigest()
        if key not in self._seen:
            if rows := self._read("SELECT data FROM fits WHERE digest = ?", key):
                self._seen[key] = json.loads(rows[0][0])
            else:
                self._seen[key] = found = fit()
                self._write("fits", key, json.dumps(found), _MOST_FITS)
        return self._seen[key]

    @cached_property
    def _of_traces(self) -> dict[str, str]:
        return dict(self._read("SELECT digest, data FROM traces"))

    def of_trace(self, name: str, fit: Callable[[], Any]) -> Any:
        """As `get`, but never dropped to make room: every trace is wanted at every visit."""
        key = hashlib.sha256(name.encode()).hexdigest()
        if key not in self._of_traces:
            self._of_traces[key] = data = json.dumps(fit())
            self._write("traces", key, data)
        return json.loads(self._of_traces[key])
