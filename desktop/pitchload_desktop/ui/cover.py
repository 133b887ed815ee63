"""Lies over a view whose contents are out of date, so that they are neither read nor acted on."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.parts import button, column, frame, label, row

_UNNOTICED_MS = 200
"""A quicker update shows nothing, or each save would make the window flash."""


class Cover(QWidget):
    def __init__(self, view: QWidget, update: Callable[[], object]) -> None:
        super().__init__(view)
        self._view = view
        self._title, self._text = label(role="title"), label(role="muted")
        for line in (self._title, self._text):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._update = button("Update now", update, "primary")
        self._sheet = frame(
            "cover", column(None, self._title, self._text, row(None, self._update, None), None)
        )
        self.setLayout(column(self._sheet))
        self._delay = QTimer(self, singleShot=True, interval=_UNNOTICED_MS)
        self._delay.timeout.connect(self._show_sheet)
        view.installEventFilter(self)
        self.lift()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWidget) and event.type() == QEvent.Type.Resize:
            self.resize(watched.size())
        return False

    def wait(self) -> None:
        """Clicks are held off at once. Painting the old contents again would slow the update."""
        self._view.setUpdatesEnabled(self._sheet.isVisibleTo(self))
        self._say("Updating…", "", can_update=False)
        if not self._delay.isActive():
            self._delay.start()

    def stop(self) -> None:
        self._say(
            "This view is out of date",
            "Its update did not finish. What you saved is kept.",
            can_update=True,
        )
        self._show_sheet()

    def lift(self) -> None:
        self._delay.stop()
        self._sheet.hide()
        self.hide()
        self._view.setUpdatesEnabled(True)

    def _show_sheet(self) -> None:
        self._sheet.show()
        self._view.setUpdatesEnabled(True)

    def _say(self, title: str, text: str, *, can_update: bool) -> None:
        self._title.setText(title)
        self._text.setText(text)
        self._update.setVisible(can_update)
        self.show()
        self.raise_()
