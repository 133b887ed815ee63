"""Collecting garbage on the GUI thread, in place of Python's collections on any thread.

A discarded plot leaves widgets in its garbage, and Qt can crash if a worker frees them.
"""

import gc
import linecache

from PySide6.QtCore import QObject, QTimer

_THRESHOLDS = (10_000, 10, 30)
"""As in `gc.set_threshold`. A full collection stops every thread, so they are made rare."""


def _collect() -> None:
    linecache.clearcache()  # PySide reads the source of each module imported, and leaves it there.
    young, middle, old = map(int.__gt__, gc.get_count(), _THRESHOLDS)
    if young:
        gc.collect(2 if middle and old else 1 if middle else 0)


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=50)
        gc.disable()
        self.timeout.connect(_collect)
        self.start()

    def close(self) -> None:
        self.stop()
        gc.enable()
