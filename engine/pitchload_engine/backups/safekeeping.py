"""Backups, restores, the passphrase and erasure."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.errors import Damaged, PitchloadError
from pitchload_engine.domain.text import count, some
from pitchload_engine.records.data import ClubData
from pitchload_engine.store import database
from pitchload_engine.store.files import backups, cipher, copies, erasure, restoring, rewriting
from pitchload_engine.store.files.disk import replacing
from pitchload_engine.store.files.vault import TRACES_FILE, Vault
from pitchload_engine.store.tables.attachments import ATTACHED
from pitchload_engine.store.tables.players import all_names

BEYOND_ERASURE = (
    "Erasure cannot reach backup files that you saved yourself, backups made by another laptop, "
    "exports, printed or saved reports, the vendor's files, a surname or nickname alone in a "
    "note, a name inside a file attached for someone else, "
    "or a name that reads there as an ordinary word or a team-mate's. "
    "Importing a file with the name brings the player back."
)
UNDONE = (
    "Backups made since that import still hold it. To remove a player from them, use File, then "
    "Erase a player from the backups, or `pitchload erase`."
)


def lost_traces(which: Sequence[str]) -> str:
    if not which:
        return ""
    noun = "file" if any(ATTACHED in described for described in which) else "raw trace"
    return (
        f"Left out as damaged or missing: {count(len(which), noun)} "
        f"({some(list(which), 10)}). The sessions and all other records are kept."
    )


def _about(paths: list[Path], warning: str) -> str:
    return f"{warning}: {some(list(map(str, paths)), 5)}." if paths else ""


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _joined(*warnings: str) -> str:
    return " ".join(filter(None, warnings))


class Backups(Struct, frozen=True):
    """Methods that return text return a warning for the user, or nothing."""

    data: ClubData

    @property
    def vault(self) -> Vault:
        return self.data.vault

    @property
    def is_encrypted(self) -> bool:
        with database.reading(self.vault):
            return bool(self.vault.key if self.vault.exists else self.vault.passphrase)

    def _left_behind(self) -> str:
        return _about(
            self.vault.left_behind(),
            "Old copies of the records could not be deleted, and may be readable. Delete these "
            "yourself",
        )

    def _mirror(self, today: date) -> str:
        """The second folder, and any former one that an erasure or a passphrase has missed."""
        setting, missed, warning = self.data.settings().backup_folder, [], ""
        second = Path(setting) if setting else None
        for former, is_behind in copies.used(self.vault).items():
            with suppress(OSError, cipher.Error):
                if is_behind and former != second and former.is_dir():
                    missed += copies.mirror(self.vault, former, today, adds=False)
        try:
            if second:
                missed += copies.mirror(self.vault, second, today)
        except (OSError, cipher.Error) as error:
            warning = (
                f"The backups in {second} could not be brought up to date ({_cause(error)}). "
                "They will be once it can be reached."
            )
        return _joined(
            warning,
            _about(
                missed,
                "These backups were out of reach at an erasure or a change of passphrase, and may "
                "be as they were. Erase the player again, or delete them",
            ),
        )

    def _keep_daily(self, today: date) -> str:
        vault = self.vault
        with vault.held(alone=True), backups.live(vault) as db:
            stuck = backups.encrypt_strays(vault.backups, vault.key)
            now = datetime.combine(today, datetime.now().time())
            lost = backups.keep(vault, db, backups.DAILY, now)
            backups.thin(vault, today)
        return _joined(
            f"Today's backup was made. {lost_traces(lost)}" if lost else "",
            _about(stuck, "These files are damaged and not encrypted. Delete them"),
        )

    def back_up_daily(self, today: date) -> str:
        """A failure is only a warning: the work that came before it is saved."""
        if not self.vault.exists or self.data.settings().invented == "yes":
            return ""
        is_made = any(
            backup.made_at.date() == today and backup.reason == backups.DAILY
            for backup in backups.listed(self.vault.backups)
        )
        try:
            warning = "" if is_made else self._keep_daily(today)
        except Damaged:
            raise
        except PitchloadError as error:
            return (
                f"Today's backup was not made. {str(error).removesuffix(' Nothing was changed.')}"
            )
        return _joined(warning, self._mirror(today), self._left_behind())

    def back_up(self, file: Path) -> str:
        if self.vault.folder.resolve() in file.resolve().parents:
            raise PitchloadError("Save the backup outside the club's own folder.")
        self.data.settings()
        with replacing(file) as draft, self.vault.held(alone=True), backups.live(self.vault) as db:
            return lost_traces(backups.write(self.vault, db, draft))

    def restore(self, file: Path, passphrase: str | None = None) -> str:
        vault = self.vault
        was_plain = vault.exists and not vault.key
        lost = restoring.restore(vault, file, passphrase or vault.passphrase)
        self.data.forget()
        is_newly_encrypted = was_plain and self.is_encrypted
        return _joined(
            lost_traces(lost),
            self._reach(self._mark_behind(), vault.keys, None) if is_newly_encrypted else "",
            self._left_behind(),
        )

    def last_good_backup(self) -> restoring.GoodBackup | None:
        return restoring.last_good(self.vault)

    def _mark_behind(self) -> dict[Path, bool]:
        """Before a rewrite, so that a kill cannot hide it. Returns which were behind already."""
        with self.vault.held():
            before = dict.fromkeys(copies.ever_used(self.vault), False) | copies.used(self.vault)
            copies.note(self.vault, dict.fromkeys(before, True))
        return before

    def _reach(
        self, seconds: dict[Path, bool], old: cipher.Keys, edit: rewriting.Edit | None
    ) -> str:
        """Rewrites the backups in each second folder where they are, and tells what is left."""
        vault, warnings, others = self.vault, [], []
        keys, sources = vault.keys | old, (vault.backups / TRACES_FILE, vault.traces)
        left = rewriting.not_rewritten(vault.backups, keys)
        for second, was_behind in seconds.items():
            try:
                folder = copies.own_folder(vault, second)
                if folder in list(second.iterdir()):
                    rewriting.rewrite_backups(folder, keys, folder, vault.key, edit, *sources)
                    left += rewriting.not_rewritten(folder, keys)
                    copies.note(vault, {second: was_behind})
                elif not copies.not_own(vault, second):  # Perhaps another drive of that name.
                    warnings.append(f"No backups were found in {second}, so none was changed.")
                others += copies.not_own(vault, second)
            except (OSError, cipher.Error, PitchloadError) as error:
                warnings.append(
                    f"The backups in {second} could not be reached ({_cause(error)}), so they "
                    "hold what they did, as readable as before. Open the club with that folder "
                    "connected, or delete them."
                )
        return _joined(
            *warnings,
            _about(left, "These backups could not be opened, and are as they were"),
            _about(
                others,
                "These folders are another club's, or this one's from another laptop or folder, "
                "and are as they were",
            ),
        )

    def _rewrite(self, passphrase: str | None, edit: rewriting.Edit | None = None) -> str:
        self.data.settings()
        seconds, old = self._mark_behind(), self.vault.keys
        lost = rewriting.rewrite(self.vault, passphrase, edit)
        self.data.forget()
        return _joined(lost_traces(lost), self._reach(seconds, old, edit), self._left_behind())

    def set_passphrase(self, passphrase: str | None) -> str:
        """None leaves the club unencrypted."""
        if not self.vault.exists:
            self.vault.passphrase = passphrase
            return ""
        return self._rewrite(passphrase)

    def former_players(self) -> list[list[Name]]:
        """The names of each player who is in the backups or the history, but not in the club."""
        vault = self.vault
        former: list[list[Name]] = []
        with self.data.reading() as view:
            known, players_now = list(view.roster.names), view.roster.players
        if not vault.exists:
            return []
        for player_id in {name.player_id for name in known} - players_now.keys():
            former.append([name for name in known if name.player_id == player_id])
        with vault.held():
            folders = [
                vault.backups,
                *(copies.own_folder(vault, second) for second in copies.ever_used(vault)),
            ]
            for path in (
                file for folder in folders for file in sorted(folder.glob("*"), reverse=True)
            ):
                rows = backups.read(path, vault.keys, "names", "id, spelling, player_id")
                names = [Name(*row) for row in rows]
                met = set(erasure.matching(names, known, []))
                players: dict[int, list[Name]] = {}
                for name in names:
                    if name not in met:
                        players.setdefault(name.player_id, []).append(name)
                former += players.values()
                known += [name for name in names if name not in met]
        return sorted(former, key=lambda names: names[0].spelling)

    def erase(self, player_id: int) -> str:
        with self.data.reading() as view:
            names = view.roster.spellings(player_id)
        return self.erase_names(names)

    def erase_names(self, names: list[Name]) -> str:
        """Of one player, in the club or from `former_players`."""
        with database.reading(self.vault) as db:
            spared = [name for name in all_names(db) if name not in names]
        return self._rewrite(
            self.vault.passphrase if self.is_encrypted else None,
            lambda db: erasure.erase(db, names, spared, self.data.author),
        )
