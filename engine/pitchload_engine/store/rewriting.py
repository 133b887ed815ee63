"""What replaces a club's files whole: a restore, a new passphrase, and an erasure."""

import hashlib
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from sqlite_utils import Database

from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store import backups, cipher, schema
from pitchload_engine.store.vault import BACKUPS, RECORDS_FILE, TRACES_FILE, Vault, remove

DAMAGED = "damaged"
_INTACT_TRACES = (
    "FROM main.kept_speeds JOIN pool.kept_traces USING (digest) WHERE sha256(samples) = digest"
)


def _mark_as_new(db: Database) -> None:
    """So that no open window takes its cached records for these."""
    db.execute("UPDATE revision SET number = ?", [secrets.randbits(48)])


def _copy_backups(
    vault: Vault, folder: Path, key: str, edit: Callable[[Database], object] | None
) -> None:
    """What cannot be read cannot be encrypted or erased from, so it is not kept."""
    folder.mkdir(0o700)
    for path in vault.backups.glob("*.sqlite"):
        with cipher.unless_damaged(partial(remove, folder / path.name)):
            cipher.copy(path, vault.key, folder / path.name, key)
            if edit and path.name != TRACES_FILE:
                with schema.opened(folder / path.name, None, key) as db:
                    _edit(db, edit, "kept_speeds")
    if edit and (folder / TRACES_FILE).exists():
        backups.prune_pool(folder, key)


def _edit(db: Database, edit: Callable[[Database], object], *trace_tables: str) -> None:
    db.execute("PRAGMA secure_delete = ON")
    schema.migrate(db)  # A backup may be of an older format.
    with db.atomic():
        edit(db)
        for table in trace_tables:
            db.execute(f"DELETE FROM {table} WHERE session_id NOT IN (SELECT id FROM sessions)")
        _mark_as_new(db)
    db.execute("VACUUM")


def rewrite(
    vault: Vault, passphrase: str | None, edit: Callable[[Database], object] | None = None
) -> None:
    """The club and every automatic backup, under that passphrase and after that edit."""
    with vault.held(alone=True):
        key = cipher.new_key(passphrase)
        with vault.rebuilding() as new:
            for path in (vault.records, vault.traces):
                cipher.copy(path, vault.key, new / path.name, key)
            if edit:
                with schema.opened(new / RECORDS_FILE, new / TRACES_FILE, key) as db:
                    _edit(db, edit, "raw.traces", "raw.speeds")
            _copy_backups(vault, new / BACKUPS, key, edit)
        vault.passphrase = passphrase


def _key_of(file: Path, passphrase: str | None) -> str:
    if cipher.is_plain(file):
        return ""
    if key := passphrase and cipher.key_that_opens(file, passphrase):
        return key
    raise PassphraseNeeded(
        f"{file.name} needs the passphrase that it was made with, or is not a Pitchload backup."
    )


def _refuse(file: Path) -> NoReturn:
    raise PitchloadError(f"{file} is damaged, or is not a Pitchload backup. Nothing was changed.")


def _is_backup(db: Database) -> bool:
    return {"kept_speeds", "revision"} <= set(db.table_names()) and backups.is_sound(db)


def _attach_traces(db: Database, pool: Path, key: str) -> int:
    """Readies a backup for _INTACT_TRACES, and returns how many there should be."""
    listed: int = db.execute("SELECT count(*) FROM kept_speeds").fetchone()[0]
    if listed:
        if not pool.is_file():
            raise PitchloadError(f"That backup needs the {TRACES_FILE} that was in its folder.")
        cipher.attach(db.conn, pool, "pool", key)
        db.conn.create_function("sha256", 1, lambda samples: hashlib.sha256(samples).hexdigest())
    return listed


def _unpack(file: Path, file_key: str, new: Path, key: str) -> None:
    """Builds a whole club in `new`, checking every page and every trace on the way."""
    with schema.opened(file, None, file_key) as db:
        if not _is_backup(db):
            _refuse(file)
        schema.pending(db)
        is_whole = db["kept_traces"].exists()
    cipher.copy(file, file_key, new / RECORDS_FILE, key)
    with schema.opened(new / RECORDS_FILE, new / TRACES_FILE, key) as db:
        listed = _attach_traces(db, file if is_whole else file.with_name(TRACES_FILE), file_key)
        with db.atomic():
            schema.create_trace_tables(db)
            db.execute("INSERT INTO raw.speeds SELECT * FROM main.kept_speeds")
            copy = f"INSERT INTO raw.traces SELECT session_id, samples {_INTACT_TRACES}"
            if listed and db.execute(copy).rowcount != listed:
                _refuse(file)
            if is_whole:
                (new / backups.MODELS).mkdir(0o700)
            for name, data in db.execute("SELECT name, data FROM main.kept_models").fetchall():
                cipher.private(new / backups.MODELS / Path(name).name).write_bytes(data)
            for table in ("kept_speeds", "kept_traces", "kept_models"):
                db.execute(f"DROP TABLE IF EXISTS main.{table}")
            _mark_as_new(db)
        schema.migrate(db)
        db.execute("VACUUM")


def _keep_what_is_there(vault: Vault) -> None:
    with suppress(Damaged), cipher.unless_damaged(), backups.live(vault) as db:
        schema.pending(db)
        backups.keep(vault, db, "before a restore")
        return
    (vault.backups / DAMAGED).mkdir(0o700, parents=True, exist_ok=True)
    for path in filter(Path.is_file, (vault.records, vault.traces)):
        shutil.copy2(path, vault.backups / DAMAGED)


def restore(vault: Vault, file: Path, passphrase: str | None) -> None:
    """An encrypted club keeps its passphrase; a plain or a new one takes on the backup's."""
    if not file.is_file():
        raise PitchloadError(f"There is no file {file}.")
    file_key = _key_of(file, passphrase)
    with vault.held(alone=True):
        takes_on = bool(file_key) and not (vault.exists and vault.key)
        key = cipher.new_key(passphrase) if takes_on else vault.key
        with vault.rebuilding() as new:
            with cipher.unless_damaged(lambda: _refuse(file)):
                _unpack(file, file_key, new, key)
            if vault.exists:
                _keep_what_is_there(vault)
                if takes_on:
                    _copy_backups(vault, new / BACKUPS, key, None)
        if takes_on:
            vault.passphrase = passphrase


def _can_be_restored(file: Path, key: str) -> bool:
    with suppress(cipher.Error, PitchloadError), schema.opened(file, None, key) as db:
        if _is_backup(db):
            listed = _attach_traces(db, file.with_name(TRACES_FILE), key)
            count = f"SELECT count(*) {_INTACT_TRACES}"
            return not listed or bool(db.execute(count).fetchone()[0] == listed)
    return False


def last_good(vault: Vault) -> backups.Backup | None:
    with vault.held():
        listed = backups.listed(vault.backups)
        return next((one for one in listed if _can_be_restored(one.path, vault.key)), None)
