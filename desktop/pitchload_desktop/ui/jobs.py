"""Work off the GUI thread. Each lane is one thread, and results come back on the GUI thread."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from pitchload_desktop.ui.garbage import Collector
from pitchload_engine.domain.errors import Cancelled
from pitchload_engine.domain.progress import Progress

Result = TypeVar("Result")

_TURN_S = 0.0002
"""After many a call to Qt, the GUI thread waits this long for the GIL. Python's own is 5 ms."""
_BETWEEN_REPORTS_S = 0.05
"""Each report repaints the status bar, and thousands at once would stall the window."""
_QUIET_MS = 500
"""Work for idle moments waits this long, so that it does not slow the painting of a result."""


class Lane(Enum):
    """A lane runs its jobs in order. Any job waits for the SAVES jobs that were started earlier."""

    SAVES = auto()
    """Writes, the facts that follow them, and quick reads."""
    VIEWS = auto()
    """Tables and exports, which need no model."""
    MODELS = auto()
    """Anything that fits or runs a model."""


class Job(Struct, eq=False):
    label: str
    is_cancelled: bool = False
    next_report: float = 0.0

    def cancel(self) -> None:
        """It stops at its next report of progress. With none to make, it finishes."""
        self.is_cancelled = True


def while_open(widget: QObject, then: Callable[[Result], object]) -> Callable[[Result], object]:
    """For a job's result, which may come after its dialog has closed."""
    return lambda result: then(result) if isValid(widget) else None


class Jobs(QObject):
    progressed = Signal(int, int, str)
    idle = Signal()
    failed = Signal(Exception)
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_TURN_S)
        self._collector = Collector(self)
        self._threads = {lane: ThreadPoolExecutor(1, lane.name.lower()) for lane in Lane}
        self._last_save: list[Future[None]] = []
        self._open: list[Job] = []
        self._chore: Callable[[Progress], object] | None = None
        self._chore_job: Job | None = None
        self._is_closed = False
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._resume_chore)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        """Work for idle moments does not count."""
        return bool(self._open)

    @property
    def has_chore(self) -> bool:
        return self._chore is not None

    def run(
        self,
        label: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        otherwise: Callable[[Exception], object] | None = None,
        lane: Lane = Lane.SAVES,
    ) -> Job:
        """`work` runs on the lane's thread. `then` or `otherwise` follows on the GUI thread."""
        job, earlier = Job(label), self._last_save

        def progress(done: int, total: int, step: str) -> None:
            if job.is_cancelled:
                raise Cancelled
            # There is one progress bar, and an import's comes before a refit's.
            has_bar = lane is Lane.SAVES or all(save.done() for save in self._last_save)
            if has_bar and (now := time.monotonic()) >= job.next_report:
                job.next_report = now + _BETWEEN_REPORTS_S
                self.progressed.emit(done, total, step)

        def perform() -> None:
            wait(earlier)
            try:
                if job.is_cancelled and lane is not Lane.SAVES:  # What was typed is never dropped.
                    raise Cancelled
                self.progressed.emit(0, 0, label)
                self._ended.emit(job, partial(then, work(progress)))
            except Exception as error:
                self._ended.emit(job, partial(otherwise or self.report, error))

        if self._is_closed:
            return job
        self._pause_chore()
        self._open.append(job)
        started = self._threads[lane].submit(perform)
        if lane is Lane.SAVES:
            self._last_save = [started]
        return job

    def when_idle(self, chore: Callable[[Progress], object] | None) -> None:
        """Unseen work, in place of any earlier. It must keep what it has done so far.

        Any other job stops it, and it is begun again afterwards. If it fails it is dropped:
        the page that needs its result meets the same error, and reports it.
        """
        self._chore = chore
        self.hold_chore()

    def hold_chore(self) -> None:
        """For work on the GUI thread, which a chore would slow. It waits for a quiet spell."""
        self._pause_chore()
        self._quiet.start()

    def _pause_chore(self) -> None:
        if self._chore_job:
            self._chore_job.cancel()
            self._chore_job = None

    def _resume_chore(self) -> None:
        chore = self._chore
        if chore is None or self._chore_job or self._open or self._is_closed:
            return
        job = self._chore_job = Job("")

        def progress(done: int, total: int, step: str) -> None:
            if job.is_cancelled:
                raise Cancelled

        def finished() -> None:
            if self._chore_job is job:
                self._chore = self._chore_job = None

        def perform() -> None:
            try:
                progress(0, 0, "")
                chore(progress)
            finally:
                self._ended.emit(job, finished)

        self._threads[Lane.MODELS].submit(perform)

    def cancel(self) -> None:
        for job in self._open:
            job.cancel()

    def close(self) -> None:
        """Waits, so that an edit on its way to the disk gets there."""
        self._is_closed = True
        self.cancel()
        self.when_idle(None)
        for thread in self._threads.values():
            thread.shutdown()
        self._open.clear()
        self._collector.close()

    def _deliver(self, job: Job, follow: Callable[[], object]) -> None:
        if self._is_closed:
            return
        if job in self._open:
            self._open.remove(job)
            if self._open:
                self.progressed.emit(0, 0, self._open[0].label)
            else:
                self.idle.emit()
        follow()
        self._quiet.start()

    def report(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.failed.emit(error)
