"""What every page shares: it redraws when the club changes, but only while it is in view."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from pitchload_desktop.workspace import Workspace


class Page(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._is_stale = True
        workspace.changed.connect(self.invalidate)

    def invalidate(self) -> None:
        self._is_stale = not self.isVisible()
        if self.isVisible():
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()

    def redraw(self) -> None:
        raise NotImplementedError
