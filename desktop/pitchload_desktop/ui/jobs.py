"""The one worker thread. Jobs run in order, and their results come back on the GUI thread."""

import gc
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pitchload_engine.domain.errors import Cancelled
from pitchload_engine.domain.progress import Progress

_TURN_S = 0.0002
"""After many a call to Qt, the GUI thread waits this long for the GIL. Python's own is 5 ms."""
_BETWEEN_REPORTS_S = 0.05
"""Each report repaints the status bar, and thousands at once would stall the window."""


def _collect_garbage() -> None:
    """In place of Python's own collections, which run on any thread.

    A discarded plot leaves widgets in its garbage, and Qt can crash if the worker frees them.
    """
    young, middle, old = map(int.__gt__, gc.get_count(), gc.get_threshold())
    if young:
        gc.collect(2 if middle and old else 1 if middle else 0)


@dataclass(eq=False)
class Job:
    label: str
    then: Callable[[Any], object]
    otherwise: Callable[[Exception], object] | None
    is_cancelled: bool = False
    next_report: float = 0.0


class Jobs(QObject):
    progressed = Signal(int, int, str)
    idle = Signal()
    failed = Signal(Exception)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_TURN_S)
        gc.disable()
        self._collecting = QTimer(self, interval=50)
        self._collecting.timeout.connect(_collect_garbage)
        self._collecting.start()
        self._pool = ThreadPoolExecutor(1, "pitchload")
        self._open: list[Job] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._open)

    def run(
        self,
        label: str,
        work: Callable[[Progress], Any],
        then: Callable[[Any], object],
        otherwise: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Cancelling stops `work` at its next report of progress; without one, it finishes."""
        job = Job(label, then, otherwise)

        def progress(done: int, total: int, step: str) -> None:
            if job.is_cancelled:
                raise Cancelled
            if (now := time.monotonic()) >= job.next_report:
                job.next_report = now + _BETWEEN_REPORTS_S
                self.progressed.emit(done, total, step)

        def perform() -> None:
            try:
                self.progressed.emit(0, 0, label)
                self._ended.emit(job, work(progress), None)
            except Exception as error:
                self._ended.emit(job, None, error)

        self._open.append(job)
        self._pool.submit(perform)
        return job

    def cancel(self) -> None:
        for job in self._open:
            job.is_cancelled = True

    def close(self) -> None:
        """Waits, so that an edit on its way to the disk gets there."""
        self.cancel()
        self._pool.shutdown()
        self._open.clear()
        self._collecting.stop()
        gc.enable()

    def _deliver(self, job: Job, result: Any, error: Exception | None) -> None:
        if job not in self._open:
            return
        self._open.remove(job)
        if not self._open:
            self.idle.emit()
        if error is None:
            job.then(result)
        else:
            (job.otherwise or self.report)(error)

    def report(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.failed.emit(error)
