"""What the window has open: a club, the session being planned, and their briefing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from pitchload_desktop import places
from pitchload_desktop.ui.jobs import Jobs
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing, Request
from pitchload_engine.domain.errors import Cancelled, FieldError
from pitchload_engine.domain.progress import Progress

if TYPE_CHECKING:  # These load pandas, which must wait until the window is painted.
    from pitchload_engine.club import Club
    from pitchload_engine.domain.records import Records


class Workspace(QObject):
    changed = Signal()
    outdated = Signal()
    """The briefing no longer matches the club or the request, and a new one is on its way."""
    stopped = Signal()
    """The new one was cancelled or failed."""
    told = Signal(str)
    report_wanted = Signal(str, object)
    """A report, and the audit in view if it is that one."""
    player_wanted = Signal(int)
    source_wanted = Signal(int, object)

    club: "Club"
    records: "Records"
    briefing: Briefing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.request = Request()
        self.is_open = self.is_current = False
        self.wanted: Club | None = None
        """The club last asked for, whether or not it opened."""
        self.chosen_player: int | None = None

    @property
    def player(self) -> PlayerBriefing | None:
        """The player in view: the chosen one, or else the first who needs a look."""
        everyone = [*self.briefing.to_review, *self.briefing.players]
        return next(
            (one for one in everyone if one.player.id == self.chosen_player),
            everyone[0] if everyone else None,
        )

    @property
    def player_id(self) -> int | None:
        return self.player.player.id if self.player else None

    def open(
        self,
        folder: Path,
        *,
        demo: bool = False,
        passphrase: str | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def work(progress: Progress) -> tuple["Club", "Records", Briefing]:
            from pitchload_engine.club import Club

            club = self.wanted = Club(folder, passphrase=passphrase or places.passphrase())
            if demo:
                club.demo.fill(progress)
            records = club.records()
            places.remember(folder, is_invented=records.settings.invented == "yes")
            return club, records, club.reports.briefing(progress=progress)

        def opened(result: tuple["Club", "Records", Briefing]) -> None:
            self.request, self.chosen_player = Request(), None
            self._show(result)
            self._back_up()
            then()

        # A restore replaces the files of the club in view, and then opens it again.
        is_in_view = self.is_open and folder == self.club.folder
        stopped = partial(self._stop, self._outdate()) if is_in_view else None
        self.jobs.run("Making the demo club" if demo else "Opening the club", work, opened, stopped)

    def _back_up(self) -> None:
        club = self.club
        self.jobs.run(
            "Backing up",
            lambda progress: club.backups.back_up_daily(club.today()),
            lambda warning: self.told.emit(warning) if warning else None,
        )

    def _show(self, result: tuple["Club", "Records", Briefing]) -> None:
        self.club, self.records, self.briefing = result
        self.is_open = self.is_current = True
        self.changed.emit()

    def _outdate(self) -> Request:
        """Returns a new request object. Only the answer to the newest is ever shown."""
        self.request, self.is_current = replace(self.request), False
        self.outdated.emit()
        return self.request

    def _stop(self, request: Request, error: Exception) -> None:
        if request is self.request:
            self.stopped.emit()
        self.jobs.report(error)

    def ask(self, **changes: Any) -> None:
        """Change the day, the planned session or the metric."""
        self.request = replace(self.request, **changes)
        self.refresh()

    def written(self, **changes: Any) -> None:
        """After a write. A club that has just been made gets its first backup here."""
        self.ask(**changes)
        self._back_up()

    def refresh(self) -> None:
        club, request = self.club, self._outdate()

        def work(progress: Progress) -> tuple["Club", "Records", Briefing]:
            if request is not self.request:
                raise Cancelled  # A later request is waiting.
            return club, club.records(), club.reports.briefing(request, progress=progress)

        self.jobs.run(
            "Updating",
            work,
            lambda result: self._show(result) if request is self.request else None,
            partial(self._stop, request),
        )

    def change(
        self,
        edit: Callable[["Club"], Any],
        then: Callable[[Any], object] = lambda result: None,
        otherwise: Callable[[Exception], object] | None = None,
    ) -> None:
        """Write to the club, then bring every page up to date."""
        club = self.club

        def saved(result: Any) -> None:
            self.written()
            then(result)

        def failed(error: Exception) -> None:
            if not isinstance(error, FieldError):
                self.refresh()  # An edit of several steps may have made some of them.
            (otherwise or self.jobs.report)(error)

        self.jobs.run("Saving", lambda progress: edit(club), saved, failed)
