"""SQLite files, plain or under SQLCipher. A key of "" is a plain file."""

import hashlib
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from sqlcipher3 import dbapi2 as sqlite

LOCK_WAIT_S = 3.0
Error: type[Exception] = sqlite.DatabaseError
_CODES = {
    "disk I/O error": 10,
    "database disk image is malformed": 11,
    "database or disk is full": 13,
    "file is not a database": 26,
}
_PAGE = 4096
_PLAIN = b"SQLite format 3\0"


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_PLAIN))


def is_plain(path: Path) -> bool:
    return _header(path) == _PLAIN


def looks_encrypted(path: Path) -> bool:
    """Unlike a plain file, or most wrecks of one, ciphertext does not compress."""
    with path.open("rb") as file:
        start = file.read(2 * _PAGE)
    return len(zlib.compress(start)) >= len(start) >= _PAGE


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


class Keys(Struct, frozen=True):
    """What is at hand to open a backup, which may be from before a change of passphrase."""

    known: tuple[str, ...]
    passphrases: tuple[str | None, ...]

    def __or__(self, other: "Keys") -> "Keys":
        return Keys(self.known + other.known, self.passphrases + other.passphrases)

    def of(self, path: Path) -> str | None:
        """None for a file that is missing, is no database, or is under another passphrase."""
        if not path.is_file() or not path.stat().st_size:
            return None
        if is_plain(path):
            return ""
        for key in self.known:
            if key.endswith(f"{_header(path).hex()}'"):  # A key ends with its file's salt.
                return key
        tried = (key_that_opens(path, passphrase) for passphrase in self.passphrases if passphrase)
        return next(filter(None, tried), None)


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
    """SQLite's result code. The backup API keeps only its text."""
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
        connection.execute("PRAGMA secure_delete = ON")
        # On macOS a plain fsync stops at the drive's cache. It covers attached files too.
        connection.execute("PRAGMA fullfsync = ON")
        yield connection


def attach(connection: Any, path: Path | None, name: str, key: str) -> None:
    connection.execute(
        f"ATTACH DATABASE ? AS {name} KEY ?", [str(private(path) if path else ":memory:"), key]
    )


def copy(
    source: Path, key: str, target: Path, target_key: str, *, without: str = "", empty: str = ""
) -> None:
    """A fresh file with the same contents, under any key.

    The table `without` is left out, and the table `empty` gets no rows. Neither is read.
    """
    with connect(target, target_key) as connection:
        attach(connection, source, "source", key)
        parts = connection.execute(
            """SELECT type, name, sql FROM source.sqlite_master WHERE sql NOT NULL AND tbl_name != ?
            ORDER BY type != 'table', name = 'sqlite_sequence', rowid""",
            [without],
        ).fetchall()
        connection.execute("BEGIN")
        for kind, name, sql in parts:
            connection.execute(f"DELETE FROM main.{name}" if name == "sqlite_sequence" else sql)
            if kind == "table" and name != empty:
                described = connection.execute(f'PRAGMA main.table_info("{name}")')
                columns = ", ".join(f'"{column[1]}"' for column in described)
                connection.execute(
                    f'INSERT INTO main."{name}" ({columns}) SELECT {columns} FROM source."{name}"'
                )
        connection.commit()
