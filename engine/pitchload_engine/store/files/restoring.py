"""Going back to a backup, and finding the one to go back to."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store import schema
from pitchload_engine.store.connections import transaction
from pitchload_engine.store.files import backups, cipher, copies, pool, rewriting
from pitchload_engine.store.files.disk import discard
from pitchload_engine.store.files.vault import BACKUPS, RECORDS_FILE, TRACES_FILE, Vault
from pitchload_engine.store.tables import attachments, traces


class GoodBackup(backups.Backup, frozen=True):
    lost_traces: tuple[str, ...]


def _refuse(file: Path) -> NoReturn:
    raise PitchloadError(f"{file} is damaged, or is not a Pitchload backup. Nothing was changed.")


def _second_folders(vault: Vault) -> list[Path]:
    return [copies.own_folder(vault, second) for second in copies.used(vault)]


def _trace_files(vault: Vault, file: Path) -> list[Path]:
    """A trace is known by its digest, so any intact copy will do."""
    folders = [file.parent, vault.backups, vault.folder, *_second_folders(vault)]
    return [file, *dict.fromkeys(folder / TRACES_FILE for folder in folders)]


def _unpack(vault: Vault, file: Path, keys: cipher.Keys, new: Path, key: str) -> list[str]:
    """Builds a whole club in `new`, checking every page and every trace on the way."""
    if not backups.is_good(file, keys):
        _refuse(file)
    cipher.copy(file, keys.of(file) or "", new / RECORDS_FILE, key, without=pool.TABLE)
    with schema.opened(new / RECORDS_FILE, new / TRACES_FILE, key) as db:
        schema.pending(db)
        with transaction(db):
            traces.create_tables(db)
            db.execute("INSERT INTO raw.speeds SELECT * FROM main.kept_speeds")
            if backups.is_one_file(file, keys):
                (new / backups.MODELS).mkdir(0o700)
            for name, data in db.execute("SELECT name, data FROM main.kept_models").fetchall():
                cipher.private(new / backups.MODELS / Path(name).name).write_bytes(data)
            for table in backups.TABLES:
                db.execute(f"DROP TABLE IF EXISTS main.{table}")
            rewriting.mark_as_new(db)
        with pool.finder(keys, *_trace_files(vault, file)) as find:
            lost = rewriting.fill_traces(db, find)
        schema.migrate(db)
        db.execute("VACUUM")
    return lost


def _keep_what_is_there(vault: Vault) -> None:
    with suppress(Damaged), cipher.unless_damaged(), backups.live(vault) as db:
        schema.pending(db)
        backups.keep(vault, db, "before a restore")
        return
    aside = vault.backups / rewriting.DAMAGED
    aside.mkdir(0o700, parents=True, exist_ok=True)
    for path in filter(Path.is_file, (vault.records, vault.traces)):
        if vault.key and cipher.is_plain(path):  # An old plain file, put over the club's own.
            discard(aside / path.name)
            with cipher.unless_damaged():
                cipher.copy(path, "", aside / path.name, vault.key)
        else:
            shutil.copy2(path, aside)


def restore(vault: Vault, file: Path, passphrase: str | None) -> list[str]:
    """An encrypted club keeps its passphrase; a plain or a new one takes on the backup's.

    Returns the traces that are left out, since no intact copy was found.
    """
    if not file.is_file():
        raise PitchloadError(f"There is no file {file}.")
    with vault.held(alone=True):
        keys = vault.keys | cipher.Keys((), (passphrase,))
        if (file_key := keys.of(file)) is None:
            raise PassphraseNeeded(
                f"{file.name} needs the passphrase that it was made with, or is not a Pitchload "
                "backup."
            )
        takes_on = bool(file_key) and not (vault.exists and vault.key)
        key = cipher.new_key(passphrase) if takes_on else vault.key
        with vault.rebuilding() as new:
            with cipher.unless_damaged(lambda: _refuse(file)):
                lost = _unpack(vault, file, keys, new, key)
            if vault.exists:
                _keep_what_is_there(vault)
                if takes_on:
                    rewriting.rewrite_backups(vault.backups, keys, new / BACKUPS, key, None)
            else:
                copies.forget(vault)
        if takes_on:
            vault.passphrase = passphrase
    return lost


def _lost_traces(vault: Vault, file: Path) -> tuple[str, ...]:
    with (
        schema.opened(file, None, vault.keys.of(file) or "") as db,
        pool.finder(vault.keys, *_trace_files(vault, file)) as find,
    ):
        rows = db.execute(
            "SELECT session_id, digest FROM kept_speeds WHERE digest != ''"
        ).fetchall()
        files = [text for digest, text in attachments.listed(db).items() if not find(digest)]
        return (
            *traces.described(db, [session for session, digest in rows if not find(digest)]),
            *files,
        )


def last_good(vault: Vault) -> GoodBackup | None:
    """The last made whose records are sound, in the club's folder or a second one."""
    with vault.held():
        folders, keys = [vault.backups, *_second_folders(vault)], vault.keys
        found = [backup for folder in folders for backup in backups.listed(folder)]
        for backup in sorted(found, key=lambda backup: -backups.order(backup, keys)):
            if backups.is_good(backup.path, keys):
                return GoodBackup(
                    backup.path, backup.made_at, backup.reason, _lost_traces(vault, backup.path)
                )
    return None
