"""Adding, valuing or deleting a fixture."""

from collections.abc import Callable
from datetime import date
from typing import Any

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Form, text_box
from pitchload_desktop.ui.parts import button, choice
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club


class FixtureDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, day: date) -> None:
        super().__init__(parent, workspace, "Fixture")
        usual = workspace.records.settings.match_value
        self.day, self.opponent, self.value = (
            DayBox(day),
            text_box(""),
            text_box("", f"{usual:g}, the club's setting"),
        )
        self._delete = button("Delete", self._delete_fixture)
        self.buttons.insertWidget(0, self._delete)
        teams = workspace.records.teams.teams
        names: dict[str | None, str] = {name: name for name in teams}
        self.team = choice(names if len(teams) > 1 else {None: ""}, workspace.leading_team)
        if len(teams) > 1:
            self.add("team", "Team", self.team)
        self.team.activated.connect(self._show_stored)
        self.add("day", "Date", self.day)
        self.add("opponent", "Opponent", self.opponent)
        self.add(
            "match_value",
            "It is worth",
            self.value,
            "In training days. Give a final more and a friendly less.",
        )
        self.day.dateChanged.connect(self._show_stored)
        self._show_stored()

    def _show_stored(self) -> None:
        fixture = self.workspace.records.teams.fixtures(self.team.currentData()).get(self.day.day())
        self._delete.setEnabled(fixture is not None)
        if fixture:
            self.opponent.setText(fixture.opponent or "")
            self.value.setText(f"{fixture.match_value:g}" if fixture.match_value else "")

    def _delete_fixture(self) -> None:
        if self.day.accepts():
            day, team = self.day.day(), self.team.currentData()
            self.submit(lambda club: club.edits.delete_fixture(day, team))

    def edit(self) -> Callable[[Club], Any]:
        typed = self.day.day(), self.opponent.text(), self.value.text(), self.team.currentData()
        return lambda club: club.edits.save_fixture(*typed)
