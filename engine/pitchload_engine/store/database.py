"""Transactions on a club's records and traces."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pitchload_engine.store import schema
from pitchload_engine.store.connections import Connection, transaction
from pitchload_engine.store.files import backups, cipher, copies
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.files.vault import RECORDS_FILE, TRACES_FILE, Vault


def _create(vault: Vault) -> None:
    with vault.held(alone=True):
        if not vault.exists:
            copies.forget(vault)
            with (
                vault.rebuilding() as new,
                schema.opened(new / RECORDS_FILE, new / TRACES_FILE, vault.key) as db,
            ):
                schema.migrate(db)


@contextmanager
def _connect(vault: Vault) -> Iterator[Connection]:
    """A club that is not there yet reads as an empty one, and nothing is written."""
    if not vault.exists and vault.left_behind():
        with vault.held():  # Holding it clears away a first restore that was killed.
            pass
    if not vault.exists:
        with schema.opened(None, None, "") as db:
            schema.migrate(db)
            yield db
        return
    with vault.held(), backups.live(vault) as db:
        if not schema.pending(db):
            yield db
            return
    with vault.held(alone=True), backups.live(vault) as db:
        backups.keep(vault, db, "before an update")
        schema.migrate(db)
        yield db


@contextmanager
def reading(vault: Vault) -> Iterator[Connection]:
    """One consistent view, however many queries it takes."""
    with _connect(vault) as db, transaction(db):
        yield db


@contextmanager
def writing(vault: Vault) -> Iterator[Connection]:
    """One transaction, which takes the write lock before anything is read."""
    if not vault.exists:
        _create(vault)
    with _connect(vault) as db, transaction(db):
        db.execute("UPDATE revision SET number = number + 1")
        yield db


def compact(vault: Vault) -> None:
    """Rewrites the records without the stale copies of rows that secure deletion can miss.

    The tables that were built from them go too. The deletion is committed already, so a full
    disk or another program's lock is no failure.
    """
    with _connect(vault) as db, suppress(cipher.Error):
        db.execute("VACUUM")
    Fits(vault).drop_tables()


def revision(db: Connection) -> int:
    """It changes with every write, so it says when the plan of an import is stale."""
    return int(db.execute("SELECT number FROM revision").fetchone()[0])
