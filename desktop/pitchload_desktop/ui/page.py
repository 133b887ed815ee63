"""What every page shares: it redraws when what it shows changes, but only while it is in view."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.cover import Cover
from pitchload_desktop.ui.jobs import Job, Lane
from pitchload_desktop.ui.workspace import Freshness, Workspace
from pitchload_engine.domain.audit import Audit
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import Saved
from pitchload_engine.domain.progress import Progress

Result = TypeVar("Result")


class Shows(Enum):
    FACTS = auto()
    """It is redrawn with the facts, and never reads an estimate."""
    ESTIMATES = auto()
    """It is covered until the estimates have come, and only then redrawn."""
    BOTH = auto()
    """It is redrawn for each, and itself marks the estimates while the briefing `is_updating`."""


class Printable(Struct, frozen=True):
    """A report that belongs to a view, by its name in the catalogue."""

    report: str
    alone: bool = False
    """For the player in view."""
    audit: Audit | None = None
    send: Callable[[bool], object] | None = None
    """Prints it as the view has it, given whether it is wanted as a PDF."""


class Page(QWidget):
    shows: ClassVar[Shows] = Shows.ESTIMATES
    typed: ClassVar[tuple[type, ...] | None] = None
    """Of the kinds that no load or estimate rests on, those that it shows. None is all."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._is_stale = True
        self._long_job: Job | None = None
        self._has_loaded = self._is_behind = False
        self.kept: dict[Hashable, Any] = {}
        """Results for the whole club. They outlast a change of team, and nothing else."""
        self._cover = Cover(self, self._try_again)
        workspace.outdated.connect(self._outdated)
        workspace.changed.connect(self._club_changed)
        workspace.saved.connect(self._saved)
        if self.shows is not Shows.FACTS:
            workspace.estimated.connect(self._club_changed)

    @property
    def _awaits_estimates(self) -> bool:
        return self.shows is Shows.ESTIMATES and self.workspace.briefing.is_updating

    def _outdated(self) -> None:
        self.kept.clear()
        self._stop()
        # With the window's cover, or the old contents would show between the one and the other.
        self._cover.wait()

    def _club_changed(self) -> None:
        self._is_behind = self._has_loaded
        self.invalidate()

    def _saved(self, saved: Saved) -> None:
        if self.is_touched_by(saved):
            self.kept.clear()
            self._club_changed()

    def is_touched_by(self, saved: Saved) -> bool:
        """Whether to redraw after a save that changed no records."""
        if self.typed is None:
            return bool(saved.kinds)
        return any(TYPED[value].name in saved.kinds for value in self.typed)

    def _try_again(self) -> None:
        if self._awaits_estimates:
            self.workspace.refresh()
        else:
            self.invalidate()

    def invalidate(self) -> None:
        self._is_stale = self._awaits_estimates or not self.isVisible()
        if not self._is_stale:
            self._stop()
            self.redraw()
            if not self._long_job:
                self._cover.lift()
        elif self._awaits_estimates and self.isVisible():
            self._stop()
            if self.workspace.estimates is Freshness.STOPPED:
                self._cover.stop()
            else:
                self._cover.wait()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()

    def run_long(
        self,
        label: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        lane: Lane | None = None,
    ) -> None:
        """Work that gives way to a newer request, and to any other page.

        The page is covered while it shows the club as it was, and if the work does not finish.
        Unless told otherwise, a page of facts works beside the models, and any other behind them.
        """

        def ended(result: Result) -> None:
            if self._long_job is job:
                self._long_job, self._has_loaded, self._is_behind = None, True, False
                self._cover.lift()
                then(result)

        def stopped(error: Exception) -> None:
            if self._long_job is job:
                self._long_job, self._is_stale, self._is_behind = None, True, self._has_loaded
                self._cover.stop()
                self.workspace.jobs.report(error)

        if self._awaits_estimates:
            return
        self._stop()
        if self._is_behind:
            self._cover.wait()
        else:
            self._cover.lift()
        lane = lane or (Lane.VIEWS if self.shows is Shows.FACTS else Lane.MODELS)
        job = self._long_job = self.workspace.jobs.run(label, work, ended, stopped, lane)

    def run_for_club(
        self,
        label: str,
        choices: Hashable,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        lane: Lane = Lane.MODELS,
    ) -> None:
        """As `run_long`, for a result that is `kept`."""
        key = label, choices, self.workspace.club

        def keep(result: Result) -> None:
            self.kept[key] = result
            then(result)

        if key in self.kept:
            self._is_behind = False
            then(self.kept[key])
        else:
            self.run_long(label, work, keep, lane)

    def _stop(self) -> None:
        if self._long_job:
            self._long_job.cancel()
            self._long_job = None

    def hideEvent(self, event: QHideEvent) -> None:
        if self._long_job and not event.spontaneous():
            self._stop()
            self._is_stale = True

    def printables(self) -> list[Printable]:
        """What Print offers first while this is in view."""
        return []

    def redraw(self) -> None:
        raise NotImplementedError
