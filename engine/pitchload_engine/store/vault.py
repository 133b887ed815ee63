"""A club's folder: its key, its lock, and replacing several of its files as one step."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store import cipher

RECORDS_FILE, TRACES_FILE, FITS_FILE = "club.sqlite", "traces.sqlite", "fits.sqlite"
BACKUPS = "backups"
_LOCK_FILE, _BUILDING, _READY = "lock", ".building", ".ready"
# By SQLite's result code.
_CAUSES = {
    5: "is locked by another program. Close it there, then try again",
    8: "cannot be written to. Check the folder's permissions",
    10: "could not be read or written. Check the disk and its free space",
    13: "is on a full disk. Free some space, then try again",
    14: "cannot be opened. Check the folder's permissions",
}


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


class Vault:
    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        """The passphrase opens an encrypted club, and encrypts one that has yet to be made."""
        self.folder, self.passphrase = folder, passphrase
        self.records, self.traces, self.backups = (
            folder / name for name in (RECORDS_FILE, TRACES_FILE, BACKUPS)
        )
        self._key: str | None = None

    @property
    def exists(self) -> bool:
        return any(
            path.exists()
            for path in (
                self.records,
                self.traces,
                self.folder / _READY,
                self.backups / TRACES_FILE,
            )
        )

    @property
    def key(self) -> str:
        """All of a club's files share one, so a sound file gives the key of a damaged one."""
        if self._key is None:
            files = [
                path
                for path in (self.records, self.traces, *self.backups.glob("*.sqlite"))
                if path.is_file() and path.stat().st_size
            ]
            if not files:
                return cipher.new_key(self.passphrase)
            self._key = "" if any(map(cipher.is_plain, files)) else self._unlock(files)
        return self._key

    def _unlock(self, files: list[Path]) -> str:
        if not self.passphrase:
            raise PassphraseNeeded(f"The club at {self.folder} is encrypted. Give its passphrase.")
        for path in files:
            if key := cipher.key_that_opens(path, self.passphrase):
                return key
        raise PassphraseNeeded(f"That passphrase does not open the club at {self.folder}.")

    def damaged(self) -> Damaged:
        return Damaged(f"The club at {self.folder} is damaged. Nothing was changed.")

    @contextmanager
    def held(self, *, alone: bool = False) -> Iterator[None]:
        """Keeps the files in place, and puts failures into plain words."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with cipher.connect(self.folder / _LOCK_FILE) as lock:
                lock.execute("PRAGMA journal_mode = MEMORY")
                lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
                lock.execute("SELECT * FROM sqlite_master").fetchall()
                if (self.folder / _READY).exists():
                    lock.rollback()
                    lock.execute("BEGIN EXCLUSIVE")
                    self._move_in()
                yield
        except cipher.Error as error:
            if cipher.is_damage(error):
                self._key, before = None, self._key
                if self.key != before:  # Another program has changed the passphrase.
                    raise PassphraseNeeded(
                        "The club's passphrase has changed. Open it again."
                    ) from None
                raise self.damaged() from None
            if cause := _CAUSES.get(cipher.code(error)):
                raise PitchloadError(
                    f"The club at {self.folder} {cause}. Nothing was changed."
                ) from None
            raise
        except OSError as error:
            raise PitchloadError(
                f"{error.filename or self.folder} cannot be used: {error.strerror}. "
                "Check the folder and its disk."
            ) from None

    @contextmanager
    def rebuilding(self) -> Iterator[Path]:
        """A folder whose files replace the club's: all of them, or none. Hold the vault alone.

        Its renaming is the moment of change. If the moves after it are cut short, whoever
        next holds the vault finishes them.
        """
        building = self.folder / _BUILDING
        remove(building)
        building.mkdir(0o700)
        try:
            yield building
            building.rename(self.folder / _READY)
        finally:
            remove(building)
        self._move_in()

    def _move_in(self) -> None:
        ready, self._key = self.folder / _READY, None
        for path in list(ready.glob("*")):
            for stale in (FITS_FILE, f"{FITS_FILE}-journal", f"{path.name}-journal", path.name):
                remove(self.folder / stale)
            path.rename(self.folder / path.name)
        remove(ready)
