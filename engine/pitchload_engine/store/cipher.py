"""SQLite files, plain or under SQLCipher. A key of "" is a plain file."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from sqlcipher3 import dbapi2 as sqlite

LOCK_WAIT_S = 3.0
Error: type[Exception] = sqlite.DatabaseError
_CODES = {
    "disk I/O error": 10,
    "database disk image is malformed": 11,
    "database or disk is full": 13,
    "file is not a database": 26,
}
_PLAIN = b"SQLite format 3\0"


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_PLAIN))


def is_plain(path: Path) -> bool:
    return _header(path) == _PLAIN


@lru_cache(maxsize=8)
def _derive(passphrase: str, salt: bytes) -> str:
    """SQLCipher 4's own derivation, done once rather than for every connection."""
    key = hashlib.pbkdf2_hmac("sha512", passphrase.encode(), salt, 256_000, 32)
    return f"x'{key.hex()}{salt.hex()}'"


def new_key(passphrase: str | None) -> str:
    return _derive(passphrase, os.urandom(16)) if passphrase else ""


def key_that_opens(path: Path, passphrase: str) -> str | None:
    key = _derive(passphrase, _header(path).ljust(16))
    with unless_damaged(), connect(path, key) as connection:
        if connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            return key
    return None


def is_damage(error: Exception) -> bool:
    return code(error) in (sqlite.SQLITE_CORRUPT, sqlite.SQLITE_NOTADB)


@contextmanager
def unless_damaged(otherwise: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Stops at a damaged file. Any other failure, such as a full disk, is raised."""
    try:
        yield
    except Error as error:
        if not is_damage(error):
            raise
        otherwise()


def code(error: Exception) -> int:
    """SQLite's result code. The backup API and sqlcipher_export keep only its text."""
    return _CODES.get(str(error)) or getattr(error, "sqlite_errorcode", 0) & 0xFF


def private(path: Path) -> Path:
    """Makes a missing file, for its owner alone. SQLite gives its journals the same mode."""
    if not path.exists():
        path.touch(0o600)
    return path


@contextmanager
def connect(path: Path | None, key: str = "") -> Iterator[Any]:
    """None is a database in memory."""
    with closing(
        sqlite.connect(str(private(path) if path else ":memory:"), timeout=LOCK_WAIT_S)
    ) as connection:
        if key:
            connection.execute("PRAGMA cipher_log_level = NONE")
            connection.execute(f'PRAGMA key = "{key}"')
        connection.execute("PRAGMA temp_store = MEMORY")
        yield connection


def attach(connection: Any, path: Path | None, name: str, key: str) -> None:
    connection.execute(
        f"ATTACH DATABASE ? AS {name} KEY ?", [str(private(path) if path else ":memory:"), key]
    )


def copy(source: Path, key: str, target: Path, target_key: str) -> None:
    """A fresh file with the same contents, under any key."""
    with connect(source, key) as connection:
        attach(connection, target, "target", target_key)
        connection.execute("SELECT sqlcipher_export('target')")
        connection.commit()
