"""Fitted models as JSON, filed under a digest of what they were fitted on.

A correction changes the digest, so nothing stale is ever found. The file can be deleted at
any time, and a failure to use it costs only a refit.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pitchload_engine.store import cipher
from pitchload_engine.store.vault import FITS_FILE, Vault

_MOST_FITS = 5000


@dataclass
class Fits:
    vault: Vault
    _seen: dict[str, Any] = field(default_factory=dict)

    def _run(self, *statements: tuple[str, list[Any]]) -> Any:
        if not self.vault.exists:
            return None
        with (
            suppress(cipher.Error, OSError),
            cipher.connect(self.vault.folder / FITS_FILE, self.vault.key) as connection,
            connection,
        ):
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS fits (digest TEXT PRIMARY KEY, data TEXT)"
            )
            return [connection.execute(*statement).fetchone() for statement in statements][0]  # noqa: RUF015
        return None

    def get(self, name: str, inputs: Iterable[Any], fit: Callable[[], Any]) -> Any:
        """`name` must tell apart the method and its tuning; `inputs` are the arrays it reads."""
        digest = hashlib.sha256(name.encode())
        for values in inputs:
            digest.update(np.ascontiguousarray(values).data)
        key = digest.hexdigest()
        if key not in self._seen:
            if row := self._run(("SELECT data FROM fits WHERE digest = ?", [key])):
                self._seen[key] = json.loads(row[0])
            else:
                self._seen[key] = fit()
                self._run(
                    (
                        "INSERT OR REPLACE INTO fits VALUES (?, ?)",
                        [key, json.dumps(self._seen[key])],
                    ),
                    (
                        "DELETE FROM fits WHERE rowid <= (SELECT max(rowid) FROM fits) - ?",
                        [_MOST_FITS],
                    ),
                )
        return self._seen[key]
