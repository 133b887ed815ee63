"""Opening a club's files, and turning SQLite's failures into plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database as Database

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.store.schema import MIGRATIONS, SCHEMA_VERSION

RECORDS_FILE = "club.sqlite"
TRACES_FILE = "traces.sqlite"
LOCK_WAIT_S = 3.0

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close it there, then try again",
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space, then try again",
    sqlite3.SQLITE_READONLY: "cannot be written to. Check the folder's permissions",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the folder's permissions",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space",
    sqlite3.SQLITE_CORRUPT: "is damaged. Put back a copy of its folder",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a Pitchload club. Put back a copy of its folder",
}


def exists(folder: Path) -> bool:
    return (folder / RECORDS_FILE).is_file()


def create(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        for name in (RECORDS_FILE, TRACES_FILE):
            os.close(os.open(folder / name, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise PitchloadError(
            f"A club cannot be made at {folder}: {error.strerror}. Choose another folder."
        ) from None


@contextmanager
def _connect(folder: Path) -> Iterator[Database]:
    """A club that is not there yet reads as an empty one, and nothing is written."""
    records, traces = (
        str(folder / name) if exists(folder) else ":memory:" for name in (RECORDS_FILE, TRACES_FILE)
    )
    try:
        with closing(sqlite3.connect(records, timeout=LOCK_WAIT_S)) as connection:
            db = Database(connection, execute_plugins=False)
            # The default rollback journal is kept: WAL cannot commit two files as one.
            connection.execute("ATTACH DATABASE ? AS raw", [traces])
            connection.execute("PRAGMA foreign_keys = ON")
            _migrate(db, folder)
            yield db
    except sqlite3.DatabaseError as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise PitchloadError(f"The club at {folder} {cause}. Nothing was changed.") from None


def _migrate(db: Database, folder: Path) -> None:
    applied = {migration.name for migration in MIGRATIONS.applied(db)}
    pending = MIGRATIONS.pending(db)
    if len(applied) + len(pending) > SCHEMA_VERSION:
        raise PitchloadError(
            f"The club at {folder} was saved by a newer Pitchload. Update Pitchload to open it."
        )
    if pending:
        MIGRATIONS.apply(db)


@contextmanager
def reading(folder: Path) -> Iterator[Database]:
    """One consistent view, however many queries it takes."""
    with _connect(folder) as db, db.atomic():
        yield db


@contextmanager
def writing(folder: Path, *, changes_records: bool = True) -> Iterator[Database]:
    """One transaction, which takes the write lock before anything is read.

    Plans and decisions change no estimate, so writing them leaves the revision as it is.
    """
    if not exists(folder):
        create(folder)
    with _connect(folder) as db, db.atomic():
        db.execute("UPDATE revision SET number = number + ?", [changes_records])
        yield db


def revision(db: Database) -> int:
    """It changes with every write, so it says when a cache is stale."""
    return int(db.execute("SELECT number FROM revision").fetchone()[0])
