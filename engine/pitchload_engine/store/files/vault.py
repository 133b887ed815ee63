"""A club's folder: its key, its lock, and replacing several of its files as one step."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.store.files import cipher
from pitchload_engine.store.files.disk import DRAFT, discard, filled

RECORDS_FILE, TRACES_FILE, FITS_FILE = "club.sqlite", "traces.sqlite", "fits.sqlite"
BACKUPS = "backups"
_LOCK_FILE, _BUILDING, _READY, _DISCARDED = "lock", ".building", ".ready", ".discarded"
# By SQLite's result code.
_CAUSES = {
    5: "is locked by another program. Close it there, then try again",
    8: "cannot be written to. Check the folder's permissions",
    10: "could not be read or written. Check the disk and its free space",
    13: "is on a full disk. Free some space, then try again",
    14: "cannot be opened. Check the folder's permissions",
}


class Vault:
    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        """The passphrase opens an encrypted club, and encrypts one that has yet to be made."""
        self.folder, self.passphrase = folder, passphrase
        self.records, self.traces, self.backups = (
            folder / name for name in (RECORDS_FILE, TRACES_FILE, BACKUPS)
        )
        self._key: str | None = None
        self._turn = threading.RLock()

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
        """The club's own two files decide it. Only where they cannot do its backups have a say."""
        if self._key is None:
            own = filled(self.records, self.traces)
            kept = filled(*sorted(self.backups.glob("*.sqlite"), reverse=True))
            if not own + kept:
                return cipher.new_key(self.passphrase)
            is_encrypted = any(map(cipher.looks_encrypted, own))
            if is_encrypted == any(map(cipher.is_plain, own)):
                is_encrypted = any(map(cipher.looks_encrypted, kept))
            self._key = self._unlock(own + kept) if is_encrypted else ""
        return self._key

    @property
    def keys(self) -> cipher.Keys:
        return cipher.Keys((self.key,), (self.passphrase,))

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
        """Keeps the files in place, and puts failures into plain words.

        This program's threads take turns, for as long as it takes. SQLite's locks give up after
        seconds, and are left for other programs.
        """
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self._turn, cipher.connect(self.folder / _LOCK_FILE) as lock:
                lock.execute("PRAGMA journal_mode = MEMORY")
                lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
                lock.execute("SELECT * FROM sqlite_master").fetchall()
                if (self.folder / _READY).exists():
                    lock.rollback()
                    lock.execute("BEGIN EXCLUSIVE")
                    self._move_in()
                self._sweep()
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
        self._put_aside(building)
        building.mkdir(0o700)
        try:
            yield building
            building.rename(self.folder / _READY)
        finally:
            self._sweep()
        self._move_in()
        self._sweep()

    def _move_in(self) -> None:
        ready, self._key = self.folder / _READY, None
        for path in list(ready.glob("*")):
            for stale in (FITS_FILE, f"{FITS_FILE}-journal", f"{path.name}-journal", path.name):
                self._put_aside(self.folder / stale)
            path.rename(self.folder / path.name)
        self._put_aside(ready)

    def _put_aside(self, path: Path) -> None:
        """Frees a name without deleting: OneDrive's folders can be renamed, but not removed."""
        if path.exists():
            (self.folder / _DISCARDED).mkdir(0o700, exist_ok=True)
            path.rename(self.folder / _DISCARDED / secrets.token_hex(4))

    def _sweep(self) -> None:
        """Deletes what was put aside, and what a killed program left half made."""
        with suppress(OSError):
            self._put_aside(self.folder / _BUILDING)
        for path in (self.folder / _BUILDING, self.folder / _DISCARDED, *self._drafts()):
            discard(path)

    def _drafts(self) -> list[Path]:
        return list(self.backups.glob(f"{DRAFT}*"))

    def left_behind(self) -> list[Path]:
        """Old files, or their folders, that could be neither deleted nor emptied."""
        folders = [self.folder / _BUILDING, self.folder / _DISCARDED]
        return [folder for folder in folders if filled(*folder.rglob("*"))] + filled(
            *self._drafts()
        )
