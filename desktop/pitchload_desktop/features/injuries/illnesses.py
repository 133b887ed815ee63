"""The register of illnesses, and adding or correcting one."""

from datetime import date

from PySide6.QtWidgets import QWidget

from pitchload_desktop.features.history.dialog import history_button
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.day_box import DayBox, OptionalDay
from pitchload_desktop.ui.form import Edit, Form, text_box
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, card, choice, column, confirm, label, row
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Illness
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical import register
from pitchload_engine.reports.narrowing import in_choice


class IllnessDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        illness: Illness | None = None,
        back: date | None = None,
    ) -> None:
        """`back` is offered as the return."""
        super().__init__(parent, workspace, "Correct the illness" if illness else "Add an illness")
        day = min(workspace.briefing.day, workspace.club.today())
        self._illness = illness = illness or Illness(0, day)
        names = {player.id: player.name for player in workspace.records.players.values()}
        self.player = choice({None: "Choose a player", **names}, illness.player_id)
        self.first, self.diagnosis = DayBox(illness.first_day), text_box(illness.diagnosis)
        later = max(day, illness.first_day)
        self.back = OptionalDay("Back in training on", back or illness.return_date, later)
        self.expected = OptionalDay("Expected back on", illness.expected_return, later)
        self.back.tick.toggled.connect(self.expected.setDisabled)
        self.expected.setDisabled(self.back.tick.isChecked())
        self.add("player", "Player", self.player)
        self.add("first_day", "Ill from", self.first)
        self.add("diagnosis", "Diagnosis", self.diagnosis, "The coach sheet says only Out.")
        self.add("return_date", "Return", self.back)
        self.add("expected_return", "", self.expected, "They stay ill until you record the return.")
        if (record := illness.record) is not None:

            def delete() -> None:
                self.submit(lambda club: club.edits.delete_illness(record))

            asked = "Delete this illness from the records?"
            self.buttons.insertWidget(0, history_button(self, workspace, ("illnesses", (record,))))
            self.buttons.insertWidget(
                0, button("Delete…", lambda: confirm(self, asked, "Delete", delete))
            )

    def edit(self) -> Edit:
        if self.player.currentData() is None:
            raise FieldError("player", "Choose the player.")
        illness = replace(
            self._illness,
            player_id=self.player.currentData(),
            first_day=self.first.day(),
            return_date=self.back.day(),
            expected_return=self.expected.day(),
            diagnosis=self.diagnosis.text().strip() or None,
        )
        return lambda club: club.edits.save_illness(illness)


class IllnessView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table, self._note = Table(workspace), label(role="muted")
        self._correct = button("Correct…", self._open)
        self.table.activated.connect(self._open)
        self.table.picked.connect(lambda: self._correct.setEnabled(self._chosen() is not None))
        add = button("Add illness…", lambda: IllnessDialog(self, workspace).open(), "primary")
        export = button("Export…", self.table.export)
        top = row(label("Illnesses", "heading"), self._note, None, export, self._correct, add)
        self.setLayout(column(card(top, self.table, grow=self.table)))

    def _chosen(self) -> Illness | None:
        listed = self.workspace.records.illnesses
        return next((illness for illness in listed if illness.record == self.table.key), None)

    def _open(self) -> None:
        if illness := self._chosen():
            IllnessDialog(self, self.workspace, illness).open()

    def redraw(self) -> None:
        table = register.illnesses(self.workspace.records)
        table = table.loc[in_choice(table, self.workspace.records, self.workspace.team)]
        self.table.show_frame(table[::-1], wording.heading)
        self._note.setText(
            "They count in no injury figure."
            if len(table)
            else "None yet. Add one, or drop an injury log that lists them on this window."
        )
