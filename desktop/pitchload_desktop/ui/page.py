"""What every page shares: it redraws when the club changes, but only while it is in view."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.cover import Cover
from pitchload_desktop.ui.jobs import Job
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.progress import Progress


class Page(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._is_stale = True
        self._long_job: Job | None = None
        self._has_loaded = self._is_behind = False
        self._cover = Cover(self, self._try_again)
        workspace.changed.connect(self._club_changed)

    def _club_changed(self) -> None:
        self._is_behind = self._has_loaded
        self.invalidate()

    def _try_again(self) -> None:
        self._cover.lift()
        self.redraw()

    def invalidate(self) -> None:
        self._is_stale = not self.isVisible()
        if self.isVisible():
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()

    def run_long(
        self, label: str, work: Callable[[Progress], Any], then: Callable[[Any], object]
    ) -> None:
        """Work that gives way to a newer request, and to any other page: there is one worker.

        The page is covered while it shows the club as it was, and if the work does not finish.
        """

        def ended(result: Any) -> None:
            if self._long_job is job:
                self._long_job, self._has_loaded, self._is_behind = None, True, False
                self._cover.lift()
                then(result)

        def stopped(error: Exception) -> None:
            if self._long_job is job:
                self._long_job, self._is_stale, self._is_behind = None, True, self._has_loaded
                self._cover.stop()
            self.workspace.jobs.report(error)

        self._stop()
        if self._is_behind:
            self._cover.wait()
        else:
            self._cover.lift()
        job = self._long_job = self.workspace.jobs.run(label, work, ended, stopped)

    def _stop(self) -> None:
        if self._long_job:
            self._long_job.is_cancelled, self._long_job = True, None

    def hideEvent(self, event: QHideEvent) -> None:
        if self._long_job and not event.spontaneous():
            self._stop()
            self._is_stale = True

    def redraw(self) -> None:
        raise NotImplementedError
