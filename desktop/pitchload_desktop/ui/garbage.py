"""Collecting garbage on the GUI thread, in place of Python's collections on any thread.

A discarded plot leaves widgets in its garbage, and Qt can crash if a worker frees them.
"""

import gc
import linecache
import time
from functools import partial

from PySide6.QtCore import QObject, QTimer

_THRESHOLDS = (10_000, 10, 30)
"""As in `gc.set_threshold`. A full collection stops every thread, so they are made rare."""
_FIRST_AFTER_S = 1.5
"""Nearly all that a start makes is libraries, so going through it can wait for the club."""


def _collect(not_before: float) -> None:
    linecache.clearcache()  # PySide reads the source of each module imported, and leaves it there.
    young, middle, old = map(int.__gt__, gc.get_count(), _THRESHOLDS)
    if young and time.monotonic() >= not_before:
        gc.collect(2 if middle and old else 1 if middle else 0)


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=50)
        gc.disable()
        self.timeout.connect(partial(_collect, time.monotonic() + _FIRST_AFTER_S))
        self.start()

    def close(self) -> None:
        self.stop()
        gc.enable()
