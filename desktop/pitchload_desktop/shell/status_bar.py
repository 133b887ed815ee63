"""The status bar: messages, and the progress of work that lasts long enough to notice."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from pitchload_desktop.ui.parts import button, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import INTENDED_USE


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._jobs = workspace.jobs
        self._step, self._bar, self._busy = (
            label(role="small"),
            QProgressBar(textVisible=False),
            QWidget(),
        )
        self._bar.setFixedSize(140, 8)
        self._busy.setLayout(
            row(self._step, self._bar, button("Cancel", self._jobs.cancel, "link"))
        )
        self.addWidget(label(f"  {INTENDED_USE}", "small"))
        self.addPermanentWidget(self._busy)
        self._busy.hide()
        # Or every page would be laid out and painted again as the progress bar came and went.
        self.setFixedHeight(self._busy.sizeHint().height() + 4)
        self._delay = QTimer(self, singleShot=True, interval=100)
        self._delay.timeout.connect(lambda: self._busy.setVisible(self._jobs.is_busy))
        self._jobs.progressed.connect(self._progress)
        self._jobs.idle.connect(self._busy.hide)
        workspace.told.connect(lambda message: self.showMessage(message, 20_000))

    def _progress(self, done: int, total: int, step: str) -> None:
        self._step.setText(step[:70])
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        if not self._delay.isActive():
            self._delay.start()
