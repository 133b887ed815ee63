"""Loading pyqtgraph and the pages a little at a time, while the window has nothing else to do.

It cannot be done on the worker: PySide makes each class on first use, and crashes if the GUI
thread meets one that is half made.
"""

import gc
from collections.abc import Iterable, Iterator
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.jobs import Jobs

# pyqtgraph loads in one piece, so all that it needs goes first.
_QT = ("Core", "Gui", "Widgets", "Svg", "OpenGLWidgets", "PrintSupport")
_PYTHON = ("cProfile", "multiprocessing.connection", "pydoc")
_CLASSES_AT_ONCE = 40


def _steps(pages: Iterable[QWidget]) -> Iterator[object]:
    for name in _QT:
        module = import_module(f"PySide6.Qt{name}")
        names = dir(module)
        for start in range(0, len(names), _CLASSES_AT_ONCE):
            yield [getattr(module, one) for one in names[start : start + _CLASSES_AT_ONCE]]
    yield from map(import_module, _PYTHON)
    yield gc.collect(1)
    yield from map(import_module, ("pyqtgraph", "pitchload_desktop.features.reports.dialogs"))
    from pitchload_desktop.ui.plot import ChartView

    for page in pages:
        yield page
        yield from (view.plot for view in page.findChildren(ChartView))
    gc.freeze()  # Or each full collection would spend 70 ms going through the libraries.


def preload(jobs: Jobs, pages: Iterable[QWidget]) -> QTimer:
    """`pages` makes each one as it is asked for."""
    steps, timer = _steps(pages), QTimer(jobs, interval=5)

    def step() -> None:
        if not jobs.is_busy and next(steps, timer) is timer:
            timer.stop()

    timer.timeout.connect(step)
    return timer
