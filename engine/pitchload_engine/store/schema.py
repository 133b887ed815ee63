"""Opening a club's two files, and bringing them to this version's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.files import cipher

SCHEMA_VERSION = 3
"""The number of migrations."""


@contextmanager
def opened(records: Path | None, traces: Path | None, key: str) -> Iterator[Connection]:
    with cipher.connect(records, key) as connection:
        # The default rollback journal is kept: WAL cannot commit two files as one.
        cipher.attach(connection, traces, "raw", key)
        connection.execute("PRAGMA foreign_keys = ON")
        yield connection


def pending(db: Connection) -> bool:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchall():
        return True
    (applied,) = db.execute("SELECT count(*) FROM _sqlite_migrations").fetchone()
    if applied > SCHEMA_VERSION:
        raise PitchloadError(
            "This club was saved by a newer Pitchload. Update Pitchload to open it."
        )
    return bool(applied < SCHEMA_VERSION)


def migrate(db: Connection) -> None:
    from pitchload_engine.store import migrations

    migrations.apply(db)
