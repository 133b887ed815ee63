"""The bar above every page: the team, the as-of date, the planned session, Import and Print."""

from datetime import date

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QSpinBox

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.parts import button, choice, label, row
from pitchload_desktop.ui.pickers import TeamPicker
from pitchload_desktop.ui.workspace import Workspace


class TopBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setObjectName("bar")
        self.day, self.kind = (
            DayBox(date.today()),
            choice({"training": "Training", "match": "A match"}),
        )
        self.minutes = QSpinBox(maximum=300, singleStep=5, suffix=" minutes")
        self.minutes.setSpecialValueText("Usual minutes")
        self.minutes.setKeyboardTracking(False)
        self.team = TeamPicker(workspace)
        self.through = label(role="muted")
        self.import_button, self.print_button = (
            button("Import…", role="primary"),
            button("Print  ▾"),
        )
        for box, name in (
            (self.day, "As of"),
            (self.kind, "Planned session"),
            (self.minutes, "Planned minutes"),
        ):
            box.setAccessibleName(name)
        self.day.dateChanged.connect(lambda: workspace.ask(day=self.day.day()))
        self.kind.activated.connect(lambda: workspace.ask(session_type=self.kind.currentData()))
        self.minutes.valueChanged.connect(lambda minutes: workspace.ask(minutes=minutes or None))
        self.setLayout(
            row(
                self.team,
                label("As of"),
                self.day,
                label("   Risk in"),
                self.kind,
                self.minutes,
                None,
                self.through,
                self.import_button,
                self.print_button,
                margin=9,
            )
        )
        self.setEnabled(False)
        workspace.changed.connect(self._redraw)
        workspace.stopped.connect(self.through.clear)

    def _redraw(self) -> None:
        briefing, request = self._workspace.briefing, self._workspace.request
        self.setEnabled(True)
        self.team.redraw()
        self.print_button.setEnabled(bool(briefing.players))
        self.through.setText(f"{wording.data_through(briefing)}   ")
        with QSignalBlocker(self.day), QSignalBlocker(self.minutes):
            self.day.set_day(request.day or briefing.day)
            self.minutes.setValue(round(request.minutes or 0))
        self.kind.setCurrentIndex(self.kind.findData(briefing.session_type))
