"""What the menus and the top bar's buttons do.

Dialogs load pandas or pyqtgraph, so each is imported when it is wanted, after the first paint.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from pitchload_desktop import places
from pitchload_desktop.features.backups.actions import Keeping
from pitchload_desktop.features.history.author import AuthorDialog
from pitchload_desktop.features.reports.catalogue import REPORTS, Asked, Content
from pitchload_desktop.shell.new_club import NewClubDialog
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.parts import confirm
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.audit import Audit
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.structs import replace

if TYPE_CHECKING:
    from pitchload_engine.club import Club


class OpenClub(Protocol):
    def __call__(self, folder: Path, *, demo: bool = False) -> None: ...


class Commands:
    def __init__(
        self, window: QWidget, workspace: Workspace, saved: QSettings, open_club: OpenClub
    ) -> None:
        self._window, self._workspace = window, workspace
        self._saved, self._open_club = saved, open_club
        self.keeping = Keeping(window, workspace)
        self.is_player_in_view = False
        self._started: Club | None = None

    @property
    def _is_demo(self) -> bool:
        return self._workspace.records.settings.invented == "yes"

    def open_demo(self) -> None:
        self._open_club(places.demo_club(), demo=True)

    def choose_club(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._window, "Choose a club's folder, or an empty one for a new club"
        ):
            self._open_club(Path(folder))

    def ask_author(self, then: Callable[[], object] = lambda: None) -> None:
        """Once on each computer, and never for the demo club."""
        if places.author() or self._is_demo:
            then()
        else:
            AuthorDialog(self._window, self._workspace, then).open()

    def show_guide(self) -> None:
        from pitchload_desktop.shell.guide import GuideDialog

        GuideDialog(self._window).show()

    def change_author(self) -> None:
        AuthorDialog(self._window, self._workspace).open()

    def _before_writing(self, then: Callable[[], object]) -> None:
        """A club that is about to be made is first asked about itself."""
        club = self._workspace.club

        def started() -> None:
            self._started = club
            then()

        if club.exists or self._started is club or club.vault.passphrase:
            self.ask_author(then)
        else:
            NewClubDialog(self._window, self._workspace, started).open()

    def import_paths(self, paths: list[Path]) -> None:
        from pitchload_desktop.features.imports.review import ReviewDialog

        window, workspace = self._window, self._workspace

        def review() -> None:
            self._before_writing(lambda: ReviewDialog(window, workspace, paths).open())

        if self._is_demo and workspace.club.folder.resolve() != places.last_real_club():
            question = (
                "The demo club is invented, so your files do not belong in it. "
                "Import them into your own club?"
            )
            confirm(
                window,
                question,
                "Open my club",
                lambda: workspace.open(places.last_real_club(), then=review),
            )
        else:
            review()

    def choose_files(self) -> None:
        from pitchload_engine.readers.tables.documents import SUFFIXES

        kinds = f"Exports (*{' *'.join(SUFFIXES)});;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(
            self._window, "Import", str(self._saved.value("imports", "")), kinds
        )
        if names:
            self._saved.setValue("imports", str(Path(names[0]).parent))
            self.import_paths([Path(name) for name in names])

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._window, "Import a folder", str(self._saved.value("imports", ""))
        ):
            self.import_paths([Path(folder)])

    def print_report(
        self, report: str, *, alone: bool = False, as_pdf: bool = False, audit: Audit | None = None
    ) -> None:
        """`alone` is for the player in view."""
        from pitchload_desktop.features.reports import dialogs

        window, workspace = self._window, self._workspace
        player_id = workspace.player_id if alone else None
        prepare = REPORTS[report].prepare

        def work(club: "Club", request: Request, progress: Progress) -> Content:
            """From the store, since the briefing in view may be from before a write."""
            if prepare:
                return prepare(club, Asked(request, player_id), progress)
            briefing = replace(club.reports.briefing(request, progress=progress), audit=audit)
            return club.reports.for_report(briefing, report, player_id, progress)

        def ready(content: Content) -> None:
            dialogs.send(window, workspace, content, report, player_id, as_pdf=as_pdf)

        workspace.prepare(
            "Preparing the report", work, ready, Lane.VIEWS if prepare else Lane.MODELS
        )

    def add_player(self) -> None:
        from pitchload_desktop.features.player.dialog import PlayerDialog

        self._before_writing(lambda: PlayerDialog(self._window, self._workspace).open())

    def add_injury(self) -> None:
        from pitchload_desktop.features.injuries.dialog import InjuryDialog

        player_id = self._workspace.player_id if self.is_player_in_view else None
        InjuryDialog(self._window, self._workspace, player_id).open()

    def edit_teams(self) -> None:
        from pitchload_desktop.features.teams.dialog import TeamsDialog

        TeamsDialog(self._window, self._workspace).open()

    def edit_settings(self) -> None:
        from pitchload_desktop.features.settings.dialog import SettingsDialog

        self._before_writing(lambda: SettingsDialog(self._window, self._workspace).open())

    def show_history(self) -> None:
        from pitchload_desktop.features.history.dialog import HistoryDialog

        HistoryDialog(self._window, self._workspace).open()
