"""What replaces a club's files whole: a restore, a new passphrase, and an erasure."""

import hashlib
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store import backups, cipher, schema
from pitchload_engine.store.vault import BACKUPS, RECORDS_FILE, TRACES_FILE, Vault, remove

DAMAGED = "damaged"
_NOT_A_BACKUP = "{} is damaged, or is not a Pitchload backup. Nothing was changed."


def _mark_as_new(db: Database) -> None:
    """So that no open window takes its cached records for these."""
    db.execute("UPDATE revision SET number = ?", [secrets.randbits(48)])


def _copy_backups(
    vault: Vault, folder: Path, key: str, edit: Callable[[Database], object] | None
) -> None:
    """What cannot be read cannot be encrypted or erased from, so it is not kept."""
    folder.mkdir(0o700)
    for path in vault.backups.glob("*.sqlite"):
        try:
            cipher.copy(path, vault.key, folder / path.name, key)
            if edit and path.name != TRACES_FILE:
                with schema.opened(folder / path.name, None, key) as db:
                    _edit(db, edit, "kept_speeds")
        except cipher.Error as error:
            if not cipher.is_damage(error):
                raise
            remove(folder / path.name)
    if edit and (folder / TRACES_FILE).exists():
        backups.prune_pool(folder, key)


def _edit(db: Database, edit: Callable[[Database], object], *trace_tables: str) -> None:
    db.execute("PRAGMA secure_delete = ON")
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


def _unpack(file: Path, file_key: str, new: Path, key: str) -> None:
    """Builds a whole club in `new`, checking every page and every trace on the way."""
    refusal = PitchloadError(_NOT_A_BACKUP.format(file))
    with schema.opened(file, None, file_key) as db:
        tables = set(db.table_names())
        if not ({"kept_speeds", "revision"} <= tables and backups.is_sound(db)):
            raise refusal
        schema.pending(db)
    pool = file if "kept_traces" in tables else file.with_name(TRACES_FILE)
    cipher.copy(file, file_key, new / RECORDS_FILE, key)
    with schema.opened(new / RECORDS_FILE, new / TRACES_FILE, key) as db:
        listed = db.execute("SELECT count(*) FROM kept_speeds").fetchone()[0]
        if listed and not pool.is_file():
            raise PitchloadError(f"{file.name} needs the {TRACES_FILE} that was in its folder.")
        cipher.attach(db.conn, pool if listed else None, "pool", file_key)
        db.conn.create_function("sha256", 1, lambda samples: hashlib.sha256(samples).hexdigest())
        with db.atomic():
            schema.create_trace_tables(db)
            db.execute("INSERT INTO raw.speeds SELECT * FROM main.kept_speeds")
            copy = (
                "INSERT INTO raw.traces SELECT session_id, samples FROM raw.speeds JOIN "
                "pool.kept_traces USING (digest) WHERE sha256(samples) = digest"
            )
            if listed and db.execute(copy).rowcount != listed:
                raise refusal
            if pool == file:
                (new / backups.MODELS).mkdir(0o700)
            for name, data in db.execute("SELECT name, data FROM main.kept_models").fetchall():
                cipher.private(new / backups.MODELS / Path(name).name).write_bytes(data)
            for table in ("kept_speeds", "kept_traces", "kept_models"):
                db.execute(f"DROP TABLE IF EXISTS main.{table}")
            _mark_as_new(db)
        schema.migrate(db)
        db.execute("VACUUM")


def _keep_what_is_there(vault: Vault) -> None:
    try:
        with backups.live(vault) as db:
            schema.pending(db)
            backups.keep(vault, db, "before a restore")
    except (cipher.Error, Damaged) as error:
        if not (isinstance(error, Damaged) or cipher.is_damage(error)):
            raise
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
            try:
                _unpack(file, file_key, new, key)
            except cipher.Error as error:
                if not cipher.is_damage(error):
                    raise
                raise PitchloadError(_NOT_A_BACKUP.format(file)) from None
            if vault.exists:
                _keep_what_is_there(vault)
                if takes_on:
                    _copy_backups(vault, new / BACKUPS, key, None)
        if takes_on:
            vault.passphrase = passphrase


def last_good(vault: Vault) -> backups.Backup | None:
    with vault.held():
        for one in backups.listed(vault.backups):
            try:
                with schema.opened(one.path, None, vault.key) as db:
                    if db["kept_speeds"].exists() and backups.is_sound(db):
                        return one
            except cipher.Error:
                continue
    return None
