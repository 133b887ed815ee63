"""The window's side of opening a locked or damaged club, of backups and of the passphrase."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from pitchload_desktop.features.backups.passphrase import PassphraseDialog
from pitchload_desktop.ui.parts import confirm, show_error, tell
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.errors import Damaged, PassphraseNeeded
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import day_text

if TYPE_CHECKING:
    from pitchload_engine.club import Club

_FILES = "Pitchload backups (*.pitchload *.sqlite);;All files (*)"


class Keeping:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    def explain(self, error: Exception) -> None:
        """Shows an error, with the way out where there is one."""
        workspace, club = self._workspace, self._workspace.wanted
        if isinstance(error, PassphraseNeeded) and club:
            PassphraseDialog(
                self._window,
                lambda typed: workspace.open(club.folder, passphrase=typed),
                str(error),
            ).open()
        elif isinstance(error, Damaged) and club:
            self._offer_last_good(club, error)
        else:
            show_error(self._window, error)

    def _offer_last_good(self, club: "Club", damage: Damaged) -> None:
        def find(progress: Progress) -> tuple[Path, str] | None:
            from pitchload_engine.backups.safekeeping import lost_traces

            if (backup := club.backups.last_good_backup()) is None:
                return None
            when = f"{day_text(backup.made_at)}, {backup.made_at:%H:%M}"
            question = (
                f"{damage}\n\nGo back to its last good backup, of {when}? The damaged "
                f"files are kept in its backups folder. {lost_traces(backup.lost_traces)}"
            )
            return backup.path, question.strip()

        def offer(found: tuple[Path, str] | None) -> None:
            if found:
                path, question = found
                confirm(self._window, question, "Restore", lambda: self._restore(path))
            else:
                tell(
                    self._window,
                    f"{damage} It has no good automatic backup. "
                    "If you saved one, use File, then Restore.",
                )

        self._workspace.jobs.run(
            "Checking the backups", find, offer, lambda error: show_error(self._window, error)
        )

    def change_passphrase(self) -> None:
        def chosen(passphrase: str | None) -> None:
            done = "The club and its automatic backups are now " + (
                "encrypted" if passphrase else "not encrypted"
            )
            self._workspace.change(
                lambda club: club.backups.set_passphrase(passphrase),
                lambda warning: tell(
                    self._window,
                    f"{done}. Backup files that you saved earlier are as they were. {warning}",
                ),
            )

        PassphraseDialog(self._window, chosen).open()

    def back_up(self) -> None:
        workspace, club = self._workspace, self._workspace.club
        if name := QFileDialog.getSaveFileName(
            self._window, "Back up the club", f"Club {club.today()}.pitchload", _FILES
        )[0]:
            workspace.jobs.run(
                "Backing up",
                lambda progress: club.backups.back_up(Path(name)),
                lambda warning: (
                    tell(self._window, f"Saved {name}. {warning}")
                    if warning
                    else workspace.told.emit(f"Saved {name}")
                ),
            )

    def erase_former(self) -> None:
        """For a player who left the club with an undone import or a restore."""
        club = self._workspace.club

        def offer(former: list[list[Name]]) -> None:
            from pitchload_desktop.features.backups.former_player import FormerPlayerDialog

            if former:
                FormerPlayerDialog(self._window, self._workspace, former).open()
            else:
                tell(
                    self._window,
                    "The backups hold no one but the club's own players. To erase one of those, "
                    "open their details on the Player page.",
                )

        self._workspace.jobs.run(
            "Reading the backups", lambda progress: club.backups.former_players(), offer
        )

    def restore(self) -> None:
        workspace, club = self._workspace, self._workspace.wanted
        if club and (
            name := QFileDialog.getOpenFileName(
                self._window, "Restore a backup", str(club.vault.backups), _FILES
            )[0]
        ):
            if (
                workspace.is_open
                and workspace.club is club
                and workspace.records.settings.invented == "yes"
            ):
                tell(
                    self._window,
                    "This is the demo club. Use File, then Open or start a club, and restore "
                    "there.",
                )
            else:
                question = (
                    f"Replace the club at {club.folder} with this backup? What is there now is "
                    "backed up first."
                )
                confirm(self._window, question, "Restore", lambda: self._restore(Path(name)))

    def _restore(self, file: Path, passphrase: str | None = None) -> None:
        workspace, club = self._workspace, self._workspace.wanted
        assert club

        def refused(error: Exception) -> None:
            if isinstance(error, PassphraseNeeded):
                PassphraseDialog(
                    self._window, lambda typed: self._restore(file, typed), str(error)
                ).open()
            else:
                show_error(self._window, error)

        def restored(warning: str) -> None:
            workspace.open(club.folder, passphrase=club.vault.passphrase)
            if warning:
                tell(self._window, f"Restored. {warning}")

        workspace.jobs.run(
            "Checking and restoring",
            lambda progress: club.backups.restore(file, passphrase),
            restored,
            refused,
        )
