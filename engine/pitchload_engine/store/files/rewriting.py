"""Rewriting a club and its backups, for a new passphrase or an erasure."""

import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from pitchload_engine.store import schema
from pitchload_engine.store.connections import Connection, transaction
from pitchload_engine.store.files import backups, cipher, pool
from pitchload_engine.store.files.disk import DRAFT, discard, drafting, filled
from pitchload_engine.store.files.vault import BACKUPS, RECORDS_FILE, TRACES_FILE, Vault
from pitchload_engine.store.tables import attachments, traces

Edit = Callable[[Connection], object]
DAMAGED = "damaged"


def mark_as_new(db: Connection) -> None:
    """So that an import that was planned against the old records is planned again."""
    db.execute("UPDATE revision SET number = ?", [secrets.randbits(48)])


def _edit(db: Connection, edit: Edit, speeds: str) -> None:
    schema.migrate(db)  # A backup may be of an older format.
    with transaction(db):
        edit(db)
        db.execute(f"DELETE FROM {speeds} WHERE session_id NOT IN (SELECT id FROM sessions)")
        mark_as_new(db)
    db.execute("VACUUM")
    db.execute("VACUUM raw")


def fill_traces(db: Connection, find: pool.Find) -> list[str]:
    """Gives each row of raw.speeds its trace, and each attachment its contents. Returns the lost.

    A lost trace's row stays, with an empty digest, for the session's distances by speed.
    """
    lost, lost_files = [], []
    with transaction(db):
        for digest, described in attachments.listed(db).items():
            if contents := find(digest):
                attachments.write(db, contents)
            else:
                lost_files.append(described)
        for session_id, digest in db.execute(
            "SELECT session_id, digest FROM raw.speeds WHERE digest != ''"
        ).fetchall():
            if packed := find(digest):
                db.execute("INSERT INTO raw.traces VALUES (?, ?)", [session_id, packed])
            else:
                lost.append(session_id)
                db.execute("UPDATE raw.speeds SET digest = '' WHERE session_id = ?", [session_id])
    return traces.described(db, lost) + lost_files


def _rewrite_backup(
    path: Path, keys: cipher.Keys, target: Path, key: str, edit: Edit | None
) -> None:
    with drafting(target) as draft:
        cipher.copy(path, keys.of(path) or "", draft, key, without=pool.TABLE)
        if edit:
            with schema.opened(draft, None, key) as db:
                _edit(db, edit, "kept_speeds")
        backups.copy_own_traces(path, keys, draft, key)


def rewrite_backups(
    folder: Path, keys: cipher.Keys, target: Path, key: str, edit: Edit | None, *sources: Path
) -> None:
    """Into `target`, which may be the same folder. `sources` hold traces that its pool may lack.

    A damaged backup cannot be encrypted or erased from, so it is not kept. What is under another
    passphrase, or is not Pitchload's, stays as it is.
    """
    target.mkdir(0o700, exist_ok=True)
    keys, shared = keys | cipher.Keys((key,), ()), folder / TRACES_FILE
    for path in sorted(folder.glob("*")):
        is_ours = path.suffix in (".sqlite", ".pitchload", ".sqlite-journal")
        if path.name == DAMAGED or path.name.startswith(DRAFT):
            discard(target / path.name)
        elif backups.is_good(path, keys):
            _rewrite_backup(path, keys, target / path.name, key, edit)
        elif is_ours and not backups.is_foreign(path, keys):
            if path != shared:
                discard(target / path.name)
        elif target != folder:
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, target / path.name)
    if backups.is_foreign(shared, keys):
        backups.stock(target, keys, key, set(), *sources)
    elif shared.exists():
        wanted = backups.wanted_traces(target, keys)
        pool.rebuild(target / TRACES_FILE, keys, key, wanted, shared, *sources)


def not_rewritten(folder: Path, keys: cipher.Keys) -> list[Path]:
    """The backups that `rewrite_backups` has left as they were."""
    return [
        path
        for path in filled(*sorted(folder.rglob("*")))
        if path.suffix in (".sqlite", ".pitchload")
        and path.name != TRACES_FILE
        and (path.parent != folder or not backups.is_good(path, keys))
    ]


def rewrite(vault: Vault, passphrase: str | None, edit: Edit | None = None) -> list[str]:
    """The club and its backups folder, under that passphrase and after that edit.

    Returns the traces that were damaged beyond mending.
    """
    with vault.held(alone=True):
        keys = vault.keys
        key = vault.key if edit else cipher.new_key(passphrase)
        with vault.rebuilding() as new:
            cipher.copy(vault.records, vault.key, new / RECORDS_FILE, key)
            cipher.copy(
                vault.traces,
                vault.key,
                new / TRACES_FILE,
                key,
                without=pool.ATTACHMENTS,
                empty="traces",
            )
            with (
                schema.opened(new / RECORDS_FILE, new / TRACES_FILE, key) as db,
                pool.finder(keys, vault.traces, vault.backups / TRACES_FILE) as find,
            ):
                if edit:
                    _edit(db, edit, "raw.speeds")
                if lost := fill_traces(db, find):
                    with transaction(db):
                        mark_as_new(db)
            rewrite_backups(vault.backups, keys, new / BACKUPS, key, edit, vault.traces)
        vault.passphrase = passphrase
    return lost
