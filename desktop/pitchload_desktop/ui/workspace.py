"""What the window has open: a club, the session being planned, and their briefing.

An update has two steps. The facts (statuses, loads, injuries) come first, in a briefing that
`is_updating` and has no estimates in it. The whole briefing follows.
"""

from collections.abc import Callable
from datetime import date
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict, TypeVar, Unpack

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal

from pitchload_desktop import places
from pitchload_desktop.ui.jobs import Job, Jobs, Lane
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing, Request
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.errors import Cancelled, FieldError
from pitchload_engine.domain.log import Saved
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.structs import replace

if TYPE_CHECKING:  # These load pandas, which must wait until the window is painted.
    from pitchload_engine.club import Club
    from pitchload_engine.domain.records import Records
    from pitchload_engine.risk.ensemble import Ensemble
    from pitchload_engine.workload.grid import Grid

Result = TypeVar("Result")


class Freshness(Enum):
    CURRENT = auto()
    UPDATING = auto()
    STOPPED = auto()
    """The update was cancelled, or failed."""


class RequestFields(TypedDict, total=False):
    day: date | None
    session_type: SessionType | None
    minutes: float | None
    metric: str | None
    team: str | None


class _Facts(NamedTuple):
    club: "Club"
    ensemble: "Ensemble"
    whole: Briefing
    team: str | None


def _read_facts(club: "Club", request: Request) -> _Facts:
    """A team that the club no longer has gives way to the whole club."""
    ensemble = club.risk.ensemble(request.day)
    team = request.team if request.team in ensemble.assessor.grid.records.teams.choices else None
    whole = club.briefings.facts(ensemble, replace(request, team=team))
    return _Facts(club, ensemble, whole, team)


class Workspace(QObject):
    outdated = Signal()
    """The facts no longer match the club or the request, and new ones are on their way."""
    changed = Signal()
    """New facts have come."""
    stopped = Signal()
    """They will not come."""
    estimated = Signal()
    """The estimates for those facts have come, or will not: see `estimates`."""
    saved = Signal(Saved)
    """Something was written that no load or estimate rests on."""
    sessions_imported = Signal(object)
    """Their last day."""
    told = Signal(str)
    report_wanted = Signal(str, object)
    """A report, and the audit in view if it is that one."""
    player_wanted = Signal(int)
    source_wanted = Signal(int, object)

    club: "Club"
    records: "Records"
    briefing: Briefing
    """Of the team in view."""
    _whole: Briefing
    _grid: "Grid"

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.request = Request()
        self.is_open = self.is_current = False
        """`is_current` is said of the facts."""
        self.estimates = Freshness.UPDATING
        self.wanted: Club | None = None
        """The club last asked for, whether or not it opened."""
        self.chosen_player: int | None = None
        self._estimating: Job | None = None
        self._writes = 0
        self._owes_backup = False

    @property
    def player(self) -> PlayerBriefing | None:
        """The player in view: the chosen one, or else the first who needs a look."""
        everyone = [*self.briefing.to_review, *self.briefing.players]
        return next(
            (listed for listed in everyone if listed.player.id == self.chosen_player),
            everyone[0] if everyone else None,
        )

    @property
    def player_id(self) -> int | None:
        return self.player.player.id if self.player else None

    @property
    def team(self) -> str | None:
        """The team or group in view. None is the whole club."""
        return self.briefing.team

    @property
    def leading_team(self) -> str | None:
        """The team whose fixtures and days are in view. None is a club's only team."""
        teams = self.records.teams
        return teams.leading(self.team, self.briefing.day) if len(teams.teams) > 1 else None

    def open(
        self,
        folder: Path,
        *,
        demo: bool = False,
        passphrase: str | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def work(progress: Progress) -> _Facts:
            from pitchload_engine.club import Club

            club = self.wanted = Club(
                folder, passphrase=passphrase or places.passphrase(), author=places.author()
            )
            if demo:
                club.demo.fill(progress)
            records = club.records()
            places.remember(folder, is_invented=records.settings.invented == "yes")
            return _read_facts(club, Request(team=places.last_team(folder)))

        def opened(facts: _Facts) -> None:
            self.request, self.chosen_player = Request(), None
            self._owes_backup = True
            self._show_facts(facts)
            then()

        self._writes += 1
        # A restore replaces the files of the club in view, and then opens it again.
        is_in_view = self.is_open and folder == self.club.folder
        stopped = partial(self._stop, self._outdate()) if is_in_view else None
        self.jobs.run("Making the demo club" if demo else "Opening the club", work, opened, stopped)

    def _back_up(self, club: "Club") -> None:
        self._owes_backup = False
        self.jobs.run(
            "Backing up",
            lambda progress: club.backups.back_up_daily(club.today()),
            lambda warning: self.told.emit(warning) if warning else None,
        )

    def _outdate(self) -> Request:
        """Returns a new request object. Only the answer to the newest is ever shown."""
        self.request, self.is_current = replace(self.request), False
        self._drop_estimates()
        self.outdated.emit()
        return self.request

    def _drop_estimates(self) -> None:
        if self._estimating:
            self._estimating.cancel()
        self._estimating, self.estimates = None, Freshness.UPDATING

    def _stop(self, request: Request, error: Exception) -> None:
        if request is self.request:
            self.stopped.emit()
            if self._owes_backup:
                self._back_up(self.club)
        self.jobs.report(error)

    def _hold(self, whole: Briefing) -> None:
        from pitchload_engine.reports.narrowing import narrowed

        self._whole, self.briefing = whole, narrowed(whole, self._grid, self.request.team)

    def _show_facts(self, facts: _Facts) -> None:
        self.club, self._grid = facts.club, facts.ensemble.assessor.grid
        self.records = self._grid.records
        if facts.team != self.request.team:
            self.request = replace(self.request, team=facts.team)
        self._hold(facts.whole)
        self.is_open = self.is_current = True
        self._drop_estimates()
        self.changed.emit()
        # Painted now, or each call to Qt would wait for the estimates to give up the GIL.
        for waiting in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
            QCoreApplication.sendPostedEvents(None, waiting)
        if self.is_current:
            self._estimate(facts)
        if self._owes_backup:  # Last, so that it slows neither the facts nor their estimates.
            self._back_up(facts.club)

    def _estimate(self, facts: _Facts) -> None:
        briefings, request = facts.club.briefings, self.request

        def arrived(briefing: Briefing) -> None:
            if self._estimating is job:
                self._estimating, self.estimates = None, Freshness.CURRENT
                self._hold(briefing)
                self._work_ahead()
                self.estimated.emit()

        def stopped(error: Exception) -> None:
            if self._estimating is job:
                self._estimating, self.estimates = None, Freshness.STOPPED
                self.estimated.emit()
                self.jobs.report(error)

        job = self._estimating = self.jobs.run(
            "Updating the estimates",
            lambda progress: briefings.estimated(facts.whole, facts.ensemble, request, progress),
            arrived,
            stopped,
            Lane.MODELS,
        )

    def _work_ahead(self) -> None:
        """So that neither the next start, Load nor Movement has anything to wait for."""
        club, day = self.club, self.briefing.day

        def work(progress: Progress) -> None:
            club.data.records(every_change=True)
            club.loads.prepare(progress)
            club.movement.prepare(day, progress)

        self.jobs.when_idle(work)

    def ask(self, **changes: Unpack[RequestFields]) -> None:
        """Change the day, the planned session or the metric."""
        self.request = replace(self.request, **changes)
        self.refresh()

    def choose_team(self, team: str | None) -> None:
        """Nothing is computed again, unless only one of the two teams has a match that day."""
        from pitchload_engine.reports.narrowing import planned_type

        places.remember_team(self.club.folder, team)
        planned = self.request.session_type or planned_type(self._grid, self._whole.day, team)
        if self.is_current and planned == self._whole.session_type:
            self.request = replace(self.request, team=team)
            self._hold(self._whole)
            self.changed.emit()
        else:
            self.ask(team=team)

    def written(self, **changes: Unpack[RequestFields]) -> None:
        """After a write. A club that has just been made gets its first backup here."""
        self._writes += 1
        self._owes_backup = True
        self.ask(**changes)

    def refresh(self) -> None:
        club, request = self.club, self._outdate()

        def work(progress: Progress) -> _Facts:
            if request is not self.request:
                raise Cancelled  # A later request is waiting.
            return _read_facts(club, request)

        self.jobs.run(
            "Updating",
            work,
            lambda facts: self._show_facts(facts) if request is self.request else None,
            partial(self._stop, request),
        )

    def change(
        self,
        edit: Callable[["Club"], Result],
        then: Callable[[Result], object] = lambda result: None,
        otherwise: Callable[[Exception], object] | None = None,
    ) -> None:
        """Write to the club, then bring the pages up to date.

        If `edit` returns a `Saved` that changes no records, nothing is computed again.
        """
        club, records, briefing = self.club, self.records, self._whole
        request = self.request if self.is_current else None

        def work(progress: Progress) -> tuple[Result, Briefing | None]:
            result = edit(club)
            is_light = isinstance(result, Saved) and not result.changes_records
            # An edit of several steps returns what its last step touched, and no more.
            if is_light and club.records() is records:
                return result, club.briefings.with_typed(briefing, records)
            return result, None

        def saved(outcome: tuple[Result, Briefing | None]) -> None:
            result, retyped = outcome
            if retyped and self.request is request and not retyped.is_updating:
                self._writes += 1
                self._hold(retyped)
                self._back_up(club)
                self._work_ahead()
                self.saved.emit(result)
            else:
                self.written()
            then(result)

        def failed(error: Exception) -> None:
            if not isinstance(error, FieldError):
                self._writes += 1  # An edit of several steps may have made some of them.
                self.refresh()
            (otherwise or self.jobs.report)(error)

        self.jobs.run("Saving", work, saved, failed)

    def prepare(
        self,
        label: str,
        work: Callable[["Club", Request, Progress], Result],
        then: Callable[[Result], object],
        lane: Lane,
    ) -> None:
        """For paper: work that is done again if a save overtakes it."""
        club, request, writes = self.club, self.request, self._writes

        def check(result: Result) -> None:
            if self.club is not club:
                return
            if self._writes == writes:
                then(result)
            else:
                self.prepare(label, work, then, lane)

        def after_any_saves(result: Result) -> None:
            self.jobs.run(label, lambda progress: result, check)

        self.jobs.run(label, partial(work, club, request), after_any_saves, lane=lane)
