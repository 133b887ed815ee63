"""The decisions on a case: a new stage, the expected return, the end of symptoms, a sign-off."""

from datetime import date, timedelta

from PySide6.QtWidgets import QWidget

from pitchload_desktop.features.injuries.case import wording
from pitchload_desktop.ui.day_box import DayBox, OptionalDay
from pitchload_desktop.ui.form import Edit, Form, text_box
from pitchload_desktop.ui.parts import choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.cases import CaseFile, Clearance
from pitchload_engine.domain.injuries import SignOff
from pitchload_engine.domain.rehab import StageMove

_EFFECTS = {
    Clearance.TRAINING: "This records the return. They play no match until the next sign-off.",
    Clearance.PLAY: "From this day the case no longer holds them back.",
    Clearance.OVERRIDE: "The stand-down ends on this day. Your name and reason go on the record.",
}


def day_in_view(workspace: Workspace, file: CaseFile) -> date:
    return max(min(file.case.day, workspace.club.today()), file.case.injury.injury_date)


def _not_met(unmet: tuple[str, ...]) -> str:
    return "\n".join(["Not met:", *unmet]) if unmet else ""


class _CaseForm(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, file: CaseFile, title: str) -> None:
        super().__init__(parent, workspace, title)
        self.file, self.record = file, file.case.injury.record or 0
        told = f"{file.case.player.name}: {wording.title(file.case.injury)}"
        self.add("case", "Case", label(told, "strong", wrap=True))


class StageDialog(_CaseForm):
    def __init__(self, parent: QWidget, workspace: Workspace, file: CaseFile) -> None:
        super().__init__(parent, workspace, file, "Change the stage")
        stages = file.events.programme.stages if file.events.programme else ()
        names = {place: f"{place + 1}. {stage.name}" for place, stage in enumerate(stages)}
        self._stages = stages
        self.stage = choice(names, min((file.stage or 0) + 1, len(stages) - 1))
        self.day, self.by = (
            DayBox(day_in_view(workspace, file)),
            text_box(workspace.club.data.author),
        )
        self.comment, self._warning = text_box(""), label(role="alert", wrap=True)
        self.add("stage", "New stage", self.stage, "After a setback, choose an earlier one.")
        self.add("day", "From", self.day)
        self.add("by", "Decided by", self.by)
        self.add("comment", "Reason", self.comment)
        self.add("unmet", "", self._warning)
        self.stage.currentIndexChanged.connect(self._warn)
        self._warn()

    def _warn(self) -> None:
        self._warning.setText(_not_met(self.file.unmet_before(self.stage.currentData())))
        self.adjustSize()

    def edit(self) -> Edit:
        place, record = self.stage.currentData(), self.record
        move = StageMove(
            day=self.day.day(),
            stage=self._stages[place].name,
            by=self.by.text(),
            comment=self.comment.text(),
            unmet=self.file.unmet_before(place),
        )
        return lambda club: club.edits.move_stage(record, move)


class SignOffDialog(_CaseForm):
    def __init__(
        self, parent: QWidget, workspace: Workspace, file: CaseFile, clearance: Clearance
    ) -> None:
        is_override = clearance is Clearance.OVERRIDE
        title = "Override the stand-down" if is_override else clearance.label
        super().__init__(parent, workspace, file, title)
        self._clearance, self._unmet = clearance, file.unmet_for(clearance)
        case = file.case
        back = case.injury.return_date if clearance is Clearance.TRAINING else None
        day = back if back and not case.stand_down else day_in_view(workspace, file)
        self.day, self.comment = DayBox(day), text_box("")
        # An override is never signed by pressing Enter.
        self.by = text_box("" if is_override else workspace.club.data.author, "Name and role")
        self.add("day", "From", self.day, _EFFECTS[clearance])
        self.add("by", "Clinician", self.by)
        self.add("comment", "Reason" if is_override or self._unmet else "Comment", self.comment)
        if self._unmet:
            self.add("unmet", "", label(_not_met(self._unmet), "alert", wrap=True))
        self.save_button.setText("Override" if is_override else "Sign off")

    def edit(self) -> Edit:
        signed = SignOff(self.day.day(), self.by.text(), self.comment.text(), self._unmet)
        record, clearance = self.record, self._clearance
        return lambda club: club.edits.sign_off(record, clearance, signed)


class ExpectedDialog(_CaseForm):
    def __init__(self, parent: QWidget, workspace: Workspace, file: CaseFile) -> None:
        super().__init__(parent, workspace, file, "Expected return")
        case = file.case
        offered = case.forecast.likely if case.forecast else case.day + timedelta(days=1)
        self.day = OptionalDay("Expected back on", case.expected or offered, offered)
        self.add(
            "day", "Your date", self.day, "It goes on the coach sheet. Untick it to give none."
        )
        self.day.box.setFocus()

    def edit(self) -> Edit:
        record, day = self.record, self.day.day()
        return lambda club: club.edits.expect_return(record, day)


class SymptomsDialog(_CaseForm):
    def __init__(self, parent: QWidget, workspace: Workspace, file: CaseFile) -> None:
        super().__init__(parent, workspace, file, "Free of symptoms")
        day = day_in_view(workspace, file)
        self.day = OptionalDay("None at rest from", file.case.injury.symptom_free_from or day, day)
        self.add("day", "Symptoms", self.day, "If they come back, untick this or give a later day.")

    def edit(self) -> Edit:
        record, day = self.record, self.day.day()
        return lambda club: club.edits.set_symptom_free(record, day)
