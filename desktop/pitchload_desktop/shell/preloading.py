"""Making the pages one at a time, while the window has nothing else to do.

It cannot be done on a worker: PySide makes each class on first use, and crashes if the GUI
thread meets one that is half made.
"""

import gc
from collections.abc import Iterable, Iterator
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.jobs import Jobs


def _steps(pages: Iterable[QWidget]) -> Iterator[object]:
    plots = import_module("pitchload_desktop.ui.plot")
    yield plots
    for page in pages:
        yield page
        yield from (view.plot for view in page.findChildren(plots.ChartView))
    gc.freeze()  # Or each full collection would spend 70 ms going through the libraries.


def preload(jobs: Jobs, pages: Iterable[QWidget]) -> QTimer:
    """`pages` makes each one as it is asked for."""
    steps, timer = _steps(pages), QTimer(jobs, interval=5)

    def step() -> None:
        jobs.hold_chore()
        if not jobs.is_busy and next(steps, timer) is timer:
            timer.stop()

    timer.timeout.connect(step)
    return timer
