"""Setting a player's availability."""

from datetime import timedelta

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.day_box import DayBox, OptionalDay
from pitchload_desktop.ui.form import Edit, Form, number_box, text_box, typed_number
from pitchload_desktop.ui.parts import choice, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.entries import STATUSES, Status
from pitchload_engine.domain.structs import replace
from pitchload_engine.edits.limits import HIGHEST


class StatusDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, player_id: int) -> None:
        listed = next(
            listed for listed in workspace.briefing.players if listed.player.id == player_id
        )
        super().__init__(parent, workspace, f"Availability: {listed.player.name}")
        now, day = listed.availability, workspace.briefing.day
        if now.last_day and now.return_from == now.return_to == now.last_day + timedelta(days=1):
            now = replace(now, return_from=None, return_to=None)  # They follow the last day.
        self._player_id, self.status = player_id, choice(STATUSES, now.status)
        self.first, self.last = DayBox(day), OptionalDay("Until", now.last_day, day)
        self.cap, self.note = (
            number_box(now.minutes_cap, "No cap"),
            text_box(None if now.hold else now.note),
        )
        self.earliest, self.latest = (
            OptionalDay("From", now.return_from, day),
            OptionalDay("By", now.return_to, day),
        )
        self.add(
            "status",
            "Status",
            self.status,
            "Record a new injury or illness on the Injuries page, so that it is counted.",
        )
        if now.hold:
            self.add("hold", "", label(f"{now.note}. See their case file.", "alert", wrap=True))
        self.add("first_day", "From", self.first)
        self.add(
            "last_day",
            "Last day",
            self.last,
            "For Out, Rehab and Ill, a day still to come is only expected: "
            "the status holds until you change it.",
        )
        self.add("minutes_cap", "Minutes cap", self.cap)
        self.add("return", "Expected return", row(self.earliest, self.latest))
        self.add("note", "Note", self.note, "Coaches never see the note, and see Ill as Out.")
        self.status.currentIndexChanged.connect(self._enable)
        self.status.activated.connect(lambda: self.last.tick.setChecked(False))
        self._enable()

    def _enable(self) -> None:
        status = self.status.currentData()
        self.cap.setEnabled(status in ("modified", "rehab"))
        for box in (self.earliest, self.latest):
            box.setEnabled(status != "full")

    def edit(self) -> Edit:
        cap = (
            typed_number(self.cap, "minutes_cap", HIGHEST["minutes_cap"])
            if self.cap.isEnabled()
            else None
        )
        status = Status(
            self._player_id,
            self.status.currentData(),
            self.first.day(),
            self.last.day(),
            cap,
            note=self.note.text().strip() or None,
        )
        if self.earliest.isEnabled():
            status = replace(status, return_from=self.earliest.day(), return_to=self.latest.day())
        return lambda club: club.edits.set_status(status)
