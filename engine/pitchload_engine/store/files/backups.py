"""Making backups. Each is a copy of the records, listing their traces and attachments.

A one-file backup holds those itself. The automatic ones share a pool of them, filed by
digest, so that a daily backup stays small.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct

from pitchload_engine.store import schema
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.files import cipher, pool
from pitchload_engine.store.files.disk import discard, drafting, filled
from pitchload_engine.store.files.vault import TRACES_FILE, Vault
from pitchload_engine.store.tables import attachments, traces

MODELS = "models"
DAILY = "daily"
TABLES = ("kept_speeds", "kept_models", "kept_order", pool.TABLE)
"""What a backup has beside the club's own tables."""
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
# How a backup's date is grouped -> how many of the latest groups keep one.
_KEPT = {"%G-%V": 5, "%Y-%m": 12}
_KEPT_DAYS, _KEPT_SPECIAL = 7, 5
# A leap of the date that may be a wrong clock, and for how many daily backups it stops thinning.
_LEAP, _DOUBTED = timedelta(days=90), 7


class Backup(Struct, frozen=True):
    path: Path
    made_at: datetime
    reason: str


def listed(folder: Path) -> list[Backup]:
    """By the date in the name, newest first."""
    found = []
    for path in filled(*sorted(folder.glob("* - *.sqlite"), reverse=True)):
        stamp, _, reason = path.stem.partition(" - ")
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(stamp, _STAMP), reason))
    return found


def _rows(path: Path, keys: cipher.Keys, query: str) -> list[Any]:
    if (key := keys.of(path)) is not None:
        with cipher.unless_damaged(), cipher.connect(path, key) as backup:
            return list(backup.execute(query))
    return []


def _tables(path: Path, keys: cipher.Keys) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return {name for (name,) in _rows(path, keys, query)}


def read(path: Path, keys: cipher.Keys, table: str, columns: str, where: str = "1") -> list[Any]:
    """No rows from a backup that is damaged, cannot be opened or has no such table."""
    is_there = table in _tables(path, keys)
    return _rows(path, keys, f"SELECT {columns} FROM {table} WHERE {where}") if is_there else []


def _seconds(moment: datetime) -> int:
    return (moment - datetime.min) // timedelta(seconds=1)


def order(backup: Backup, keys: cipher.Keys) -> int:
    """Rises with each backup made, whatever the clock said. Early versions did not record it."""
    for (number,) in read(backup.path, keys, "kept_order", "number"):
        return int(number)
    return _seconds(backup.made_at) if backup.made_at <= datetime.now() else 0


def digests(path: Path, keys: cipher.Keys) -> set[str]:
    """Of its traces and attachments."""
    attached = read(path, keys, "log", attachments.DIGEST, attachments.IS_ATTACHMENT)
    return {
        digest for (digest,) in [*read(path, keys, "kept_speeds", "digest"), *attached] if digest
    }


def wanted_traces(folder: Path, keys: cipher.Keys) -> set[str]:
    return {digest for path in folder.glob("*.sqlite") for digest in digests(path, keys)}


def is_one_file(path: Path, keys: cipher.Keys) -> bool:
    return pool.TABLE in _tables(path, keys)


def is_good(path: Path, keys: cipher.Keys) -> bool:
    """Whether it is a backup whose records are sound. Its traces are judged one by one."""
    tables = _tables(path, keys) - {pool.TABLE}
    if {"kept_speeds", "revision"} <= tables:
        with cipher.unless_damaged(), cipher.connect(path, keys.of(path) or "") as backup:
            checks = (backup.execute(f'PRAGMA integrity_check("{table}")') for table in tables)
            return all(check.fetchall() == [("ok",)] for check in checks)
    return False


@contextmanager
def live(vault: Vault) -> Iterator[Connection]:
    """The club's own two files. SQLite would take a lost or emptied one for a new club."""
    key = vault.key
    if len(filled(vault.records, vault.traces)) < 2:
        raise vault.damaged()
    with schema.opened(vault.records, vault.traces, key) as db:
        yield db


def is_sound(db: Connection) -> bool:
    return bool(db.execute("PRAGMA main.quick_check").fetchone()[0] == "ok")


def _write_records(
    vault: Vault, db: Connection, path: Path, number: int, models: list[Path]
) -> None:
    if not is_sound(db):
        raise vault.damaged()
    with cipher.connect(path, vault.key) as copy:
        db.backup(copy)
        cipher.attach(copy, vault.traces, "raw", vault.key)
        copy.executescript(
            f"""BEGIN;
            {"".join(f"DROP TABLE IF EXISTS main.{table};" for table in TABLES)}
            CREATE TABLE kept_speeds AS SELECT * FROM raw.speeds;
            CREATE TABLE kept_order AS SELECT {number} AS number;
            CREATE TABLE kept_models (name TEXT, data BLOB);
            COMMIT"""
        )
        copy.executemany(
            "INSERT INTO kept_models VALUES (?, ?)",
            ((model.name, model.read_bytes()) for model in models),
        )
        copy.commit()


def _check(vault: Vault, db: Connection, path: Path, lost: set[str]) -> list[str]:
    if not is_good(path, vault.keys):
        raise pool.not_written(path)
    rows = db.execute("SELECT session_id, digest FROM raw.speeds")
    named = traces.described(db, [session_id for session_id, digest in rows if digest in lost])
    return named + [text for digest, text in attachments.listed(db).items() if digest in lost]


def write(vault: Vault, db: Connection, path: Path) -> list[str]:
    """A one-file backup. Returns the traces that it lacks.

    Hold the vault alone, so that records and traces are of one moment.
    """
    _write_records(vault, db, path, 0, filled(*(vault.folder / MODELS).glob("*")))
    with pool.finder(vault.keys, vault.traces, vault.backups / TRACES_FILE) as find:
        lost = pool.add(path, vault.key, digests(path, vault.keys), find)
    return _check(vault, db, path, lost)


def keep(vault: Vault, db: Connection, reason: str, now: datetime | None = None) -> list[str]:
    """An automatic backup. Returns the traces that it lacks."""
    now, keys = now or datetime.now(), vault.keys
    vault.backups.mkdir(0o700, exist_ok=True)
    number = max([_seconds(now), *(order(backup, keys) + 1 for backup in listed(vault.backups))])
    with drafting(vault.backups / f"{now:{_STAMP}} - {reason}.sqlite") as draft:
        _write_records(vault, db, draft, number, [])
        lost = stock(vault.backups, keys, vault.key, digests(draft, keys), vault.traces)
        return _check(vault, db, draft, lost)


def is_foreign(path: Path, keys: cipher.Keys) -> bool:
    """Under a passphrase that is not at hand."""
    return path.is_file() and cipher.looks_encrypted(path) and keys.of(path) is None


def stock(folder: Path, keys: cipher.Keys, key: str, more: set[str], *sources: Path) -> set[str]:
    """Gives a folder's pool what its backups list, and `more`. Returns the digests found nowhere.

    Backups under another passphrase first move to a folder of their own, with their pool.
    """
    shared = folder / TRACES_FILE
    wanted = more | wanted_traces(folder, keys)
    if is_foreign(shared, keys):
        foreign = [backup.path for backup in listed(folder) if is_foreign(backup.path, keys)]
        with pool.finder(keys, *sources) as find:
            if foreign or not all(map(find, wanted)):
                aside = folder / f"another passphrase {secrets.token_hex(2)}"
                aside.mkdir(0o700)
                for path in (*foreign, shared):
                    path.rename(aside / path.name)
    return pool.stock(shared, keys, key, wanted, *sources)


def encrypt_strays(folder: Path, key: str) -> list[Path]:
    """Encrypts plain backups put into an encrypted club's folder. Returns those too damaged."""
    keys, stuck = cipher.Keys((key,), ()), []
    for path in filter(cipher.is_plain, filled(*folder.glob("*")) if key else []):
        if is_good(path, keys):
            with drafting(path) as draft:
                cipher.copy(path, "", draft, key, without=pool.TABLE)
                copy_own_traces(path, keys, draft, key)
        elif path.name != TRACES_FILE:
            stuck.append(path)
    return stuck


def copy_own_traces(path: Path, keys: cipher.Keys, target: Path, key: str) -> None:
    """Those that `target` lists, if `path` is a one-file backup."""
    if is_one_file(path, keys):
        with pool.finder(keys, path) as find:
            pool.add(target, key, digests(target, cipher.Keys((key,), ())), find)


def _by_age(backups: list[Backup], today: date) -> list[Backup]:
    """Those to keep. One dated after today is kept, and takes no other's place."""
    past = [backup for backup in backups if backup.made_at.date() <= today]
    daily = [backup for backup in past if backup.reason == DAILY]
    if any(new.made_at - old.made_at > _LEAP for new, old in pairwise(daily[: _DOUBTED + 1])):
        return backups
    kept = [backup for backup in past if backup.reason != DAILY][:_KEPT_SPECIAL]
    # A day has two if the club's own backups were lost on it, and the first may be the better.
    days = sorted({backup.made_at.date() for backup in daily})[-_KEPT_DAYS:]
    kept += [backup for backup in daily if backup.made_at.date() in days]
    for grouping, most in _KEPT.items():
        latest = {backup.made_at.strftime(grouping): backup for backup in reversed(daily)}
        kept += list(latest.values())[-most:]
    return [backup for backup in backups if backup in kept or backup not in past]


def unwanted(backups: list[Backup], keys: cipher.Keys, today: date) -> list[Backup]:
    """Of backups listed newest first. None gives way to a newer one that is not good."""
    kept = _by_age(backups, today)
    for newer, older in pairwise(backups):
        if newer in kept and older not in kept and not is_good(newer.path, keys):
            return unwanted([backup for backup in backups if backup != newer], keys, today)
    return [backup for backup in backups if backup not in kept]


def thin(vault: Vault, today: date) -> None:
    """The traces that only these listed leave the pool with the next backup."""
    for backup in unwanted(listed(vault.backups), vault.keys, today):
        discard(backup.path)
