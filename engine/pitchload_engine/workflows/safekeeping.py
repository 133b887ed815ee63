"""Backups, restores, the passphrase and erasure."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from pitchload_engine.domain.errors import Damaged, PitchloadError
from pitchload_engine.store import backups, database, erasing, rewriting
from pitchload_engine.store.vault import Vault
from pitchload_engine.workflows.editing import spellings
from pitchload_engine.workflows.exporting import replacing

BEYOND_ERASURE = (
    "Erasure cannot reach backup files that you saved yourself, backups made by another laptop, "
    "exports, printed or saved reports, "
    "the vendor's files, or a surname or nickname alone in a note. "
    "Importing a file with the name brings the player back."
)


@dataclass(frozen=True)
class Safekeeping:
    """Methods that return text return a warning for the user, or nothing."""

    vault: Vault

    @property
    def is_encrypted(self) -> bool:
        with database.reading(self.vault):
            return bool(self.vault.key if self.vault.exists else self.vault.passphrase)

    def _mirror(self, *, afresh: bool = True) -> str:
        second = database.settings(self.vault).backup_folder
        try:
            if second:
                backups.mirror(self.vault, Path(second), afresh=afresh)
        except OSError as error:
            return (
                f"The backups in {second} could not be brought up to date ({error.strerror}). "
                "They will be once it can be reached."
            )
        return ""

    def back_up_daily(self, today: date) -> str:
        """A failure is only a warning: the work that came before it is saved."""
        if not self.vault.exists or database.settings(self.vault).invented == "yes":
            return ""
        try:
            if not any(
                one.made_at.date() == today and one.reason == backups.DAILY
                for one in backups.listed(self.vault.backups)
            ):
                with self.vault.held(alone=True), backups.live(self.vault) as db:
                    backups.keep(
                        self.vault,
                        db,
                        backups.DAILY,
                        datetime.combine(today, datetime.now().time()),
                    )
                    backups.thin(self.vault)
        except Damaged:
            raise
        except PitchloadError as error:
            return (
                f"Today's backup was not made. {str(error).removesuffix(' Nothing was changed.')}"
            )
        return self._mirror(afresh=False)

    def back_up(self, file: Path) -> None:
        if self.vault.folder.resolve() in file.resolve().parents:
            raise PitchloadError("Save the backup outside the club's own folder.")
        database.settings(self.vault)
        with replacing(file) as draft, self.vault.held(alone=True), backups.live(self.vault) as db:
            backups.write(self.vault, db, draft)

    def restore(self, file: Path, passphrase: str | None = None) -> None:
        rewriting.restore(self.vault, file, passphrase or self.vault.passphrase)

    def last_good_backup(self) -> backups.Backup | None:
        return rewriting.last_good(self.vault)

    def set_passphrase(self, passphrase: str | None) -> str:
        """None leaves the club unencrypted."""
        if not self.vault.exists:
            self.vault.passphrase = passphrase
            return ""
        database.settings(self.vault)
        rewriting.rewrite(self.vault, passphrase)
        return self._mirror()

    def erase(self, player_id: int) -> str:
        with database.reading(self.vault) as db:
            names = [one.spelling for one in spellings(db, player_id)]
        rewriting.rewrite(
            self.vault,
            self.vault.passphrase if self.is_encrypted else None,
            lambda db: erasing.erase(db, names),
        )
        return self._mirror()
