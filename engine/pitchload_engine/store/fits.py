"""Fitted models as JSON, filed under a digest of what they were fitted on.

A correction changes the digest, so nothing stale is ever found. The file can be deleted at
any time, and a failure to use it costs only a refit.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pitchload_engine.store import cipher
from pitchload_engine.store.vault import FITS_FILE, Vault

_MOST_FITS = 5000


@dataclass
class Fits:
    vault: Vault
    _seen: dict[str, Any] = field(default_factory=dict)

    def _run(self, *statements: tuple[str, list[Any]]) -> list[Any]:
        """The first statement's rows."""
        if self.vault.exists:
            with (
                suppress(cipher.Error, OSError),
                cipher.connect(self.vault.folder / FITS_FILE, self.vault.key) as connection,
                connection,
            ):
                connection.execute("PRAGMA synchronous = OFF")
                for table in ("fits", "traces"):
                    connection.execute(
                        f"CREATE TABLE IF NOT EXISTS {table} (digest TEXT PRIMARY KEY, data TEXT)"
                    )
                rows, *_ = (connection.execute(*one).fetchall() for one in statements)
                return list(rows)
        return []

    def get(self, name: str, inputs: Iterable[Any], fit: Callable[[], Any]) -> Any:
        """`name` must tell apart the method and its tuning; `inputs` are the arrays it reads."""
        digest = hashlib.sha256(name.encode())
        for values in inputs:
            digest.update(np.ascontiguousarray(values).data)
        key = digest.hexdigest()
        if key not in self._seen:
            if rows := self._run(("SELECT data FROM fits WHERE digest = ?", [key])):
                self._seen[key] = json.loads(rows[0][0])
            else:
                self._seen[key] = found = fit()
                self._run(
                    ("INSERT OR REPLACE INTO fits VALUES (?, ?)", [key, json.dumps(found)]),
                    (
                        "DELETE FROM fits WHERE rowid <= (SELECT max(rowid) FROM fits) - ?",
                        [_MOST_FITS],
                    ),
                )
        return self._seen[key]

    @cached_property
    def _of_traces(self) -> dict[str, str]:
        return dict(self._run(("SELECT digest, data FROM traces", [])))

    def of_trace(self, name: str, fit: Callable[[], Any]) -> Any:
        """As `get`, but never dropped to make room: every trace is wanted at every visit."""
        key = hashlib.sha256(name.encode()).hexdigest()
        if key not in self._of_traces:
            self._of_traces[key] = data = json.dumps(fit())
            self._run(("INSERT OR REPLACE INTO traces VALUES (?, ?)", [key, data]))
        return json.loads(self._of_traces[key])
