"""Making backups. Each is a copy of the records, with a list of the traces that go with them.

A one-file backup holds those traces itself. The automatic ones share a pool of them, filed by
digest, so that a daily backup stays small.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from pitchload_engine.store import cipher, schema
from pitchload_engine.store.vault import TRACES_FILE, Vault, remove

MODELS = "models"
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
# How a backup's date is grouped -> how many of the latest groups keep one.
_KEPT = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
_KEPT_SPECIAL = 5
DAILY = "daily"
_COPY_NAME = "copy-name"


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    reason: str


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in sorted(folder.glob("* - *.sqlite"), reverse=True):
        stamp, _, reason = path.stem.partition(" - ")
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(stamp, _STAMP), reason))
    return found


@contextmanager
def live(vault: Vault) -> Iterator[Database]:
    """The club's own two files. SQLite would take a lost or emptied one for a new club."""
    key = vault.key
    if not all(path.is_file() and path.stat().st_size for path in (vault.records, vault.traces)):
        raise vault.damaged()
    with schema.opened(vault.records, vault.traces, key) as db:
        yield db


def is_sound(db: Database) -> bool:
    return bool(db.execute("PRAGMA main.quick_check").fetchone()[0] == "ok")


def write(vault: Vault, db: Database, path: Path, pool: Path | None = None) -> None:
    """Hold the vault alone, so that records and traces are of one moment."""
    if not is_sound(db):
        raise vault.damaged()
    with cipher.connect(path, vault.key) as copy:
        db.conn.backup(copy)
        cipher.attach(copy, vault.traces, "raw", vault.key)
        if pool:
            cipher.attach(copy, pool, "pool", vault.key)
        kept = "pool.kept_traces" if pool else "main.kept_traces"
        copy.executescript(
            f"""BEGIN;
            CREATE TABLE kept_speeds AS SELECT * FROM raw.speeds;
            CREATE TABLE kept_models (name TEXT, data BLOB);
            CREATE TABLE IF NOT EXISTS {kept} (digest TEXT PRIMARY KEY, samples BLOB NOT NULL);
            INSERT OR IGNORE INTO {kept} SELECT digest, samples FROM raw.speeds
                CROSS JOIN raw.traces USING (session_id)
                WHERE digest NOT IN (SELECT digest FROM {kept});
            COMMIT"""
        )
        models = [] if pool else [one for one in (vault.folder / MODELS).glob("*") if one.is_file()]
        copy.executemany(
            "INSERT INTO kept_models VALUES (?, ?)",
            ((one.name, one.read_bytes()) for one in models),
        )
        copy.commit()


def thinned(backups: list[Backup]) -> list[Backup]:
    """Those to keep, of backups that are listed newest first."""
    daily = [one for one in backups if one.reason == DAILY]
    kept = [one for one in backups if one.reason != DAILY][:_KEPT_SPECIAL]
    for grouping, most in _KEPT.items():
        kept += list({one.made_at.strftime(grouping): one for one in reversed(daily)}.values())[
            -most:
        ]
    return [one for one in backups if one in kept]


def prune_pool(folder: Path, key: str) -> None:
    """Drops the traces that no readable backup lists."""
    wanted = set()
    for one in listed(folder):
        with cipher.unless_damaged(), cipher.connect(one.path, key) as backup:
            wanted |= set(backup.execute("SELECT digest FROM kept_speeds"))
    with cipher.connect(folder / TRACES_FILE, key) as pool:
        pool.execute("PRAGMA secure_delete = ON")
        pool.executemany(
            "DELETE FROM kept_traces WHERE digest = ?",
            set(pool.execute("SELECT digest FROM kept_traces")) - wanted,
        )
        pool.commit()


def keep(vault: Vault, db: Database, reason: str, now: datetime | None = None) -> None:
    """An automatic backup."""
    vault.backups.mkdir(0o700, exist_ok=True)
    draft, pool = vault.backups / "draft", vault.backups / TRACES_FILE
    with cipher.unless_damaged(lambda: remove(pool)), cipher.connect(pool, vault.key) as kept:
        kept.execute("SELECT * FROM sqlite_master")
    for left_over in vault.backups.glob("draft*"):
        remove(left_over)
    try:
        write(vault, db, draft, pool)
        draft.rename(vault.backups / f"{now or datetime.now():{_STAMP}} - {reason}.sqlite")
    finally:
        remove(draft)


def thin(vault: Vault) -> None:
    backups = listed(vault.backups)
    if unwanted := set(backups) - set(thinned(backups)):
        for one in unwanted:
            remove(one.path)
        prune_pool(vault.backups, vault.key)


def _looks_the_same(one: Path, other: Path) -> bool:
    """A USB drive keeps times to two seconds."""
    a, b = one.stat(), other.stat()
    return a.st_size == b.st_size and abs(a.st_mtime - b.st_mtime) <= 2


def mirror(vault: Vault, second: Path, *, afresh: bool) -> None:
    """Makes a folder within `second` the same as the automatic backups.

    Its name stays with this laptop, so a restored club never thins the backups it came from.
    """
    name = cipher.private(vault.folder / _COPY_NAME)
    if not name.read_text():
        name.write_text(secrets.token_hex(4))
    copy = second / f"Pitchload backups {name.read_text()}"
    copy.mkdir(0o700, exist_ok=True)
    wanted = sorted(vault.backups.glob("*.sqlite"), reverse=True)  # The pool first.
    for path in wanted:
        target = copy / path.name
        if afresh or not target.exists() or not _looks_the_same(path, target):
            Path(shutil.copy2(path, cipher.private(copy / "draft"))).replace(target)
    for path in set(copy.glob("*.sqlite")) - {copy / one.name for one in wanted}:
        remove(path)
