"""A case file, led by the next thing to decide."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from pitchload_desktop.features.injuries.case import wording
from pitchload_desktop.features.injuries.case.attachments_panel import AttachmentsPanel
from pitchload_desktop.features.injuries.case.dialogs import SignOffDialog, SymptomsDialog
from pitchload_desktop.features.injuries.case.notes_panel import NotesPanel
from pitchload_desktop.features.injuries.case.rehab_panel import RehabPanel
from pitchload_desktop.features.injuries.case.return_panel import ReturnPanel
from pitchload_desktop.features.injuries.case.wording import Step
from pitchload_desktop.features.injuries.dialog import InjuryDialog
from pitchload_desktop.features.reports import dialogs as report_dialogs
from pitchload_desktop.ui.jobs import Lane, while_open
from pitchload_desktop.ui.page import Page, Printable, Shows
from pitchload_desktop.ui.parts import button, card, column, frame, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.cases import CaseFile, Clearance


class CaseView(Page):
    shows = Shows.FACTS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.record: int | None = None
        self.file: CaseFile | None = None
        self._next, self._summary = label(role="title", wrap=True), label(role="muted", wrap=True)
        self._step = button("", self._take_step, "primary")
        self.rehab, self.notes = RehabPanel(workspace), NotesPanel(workspace)
        self.back, self.attachments = ReturnPanel(workspace), AttachmentsPanel(workspace)
        words = column(self._next, self._summary, spacing=2)
        correct, printing = button("Correct…", self._correct), button("Print…", self._print)
        lead = card(row(words, self._step, correct, printing, grow=words))
        panels = row(spacing=12)
        panels.addWidget(self.rehab, 40)
        panels.addWidget(self.notes, 32)
        panels.addLayout(column(self.back, self.attachments, grow=self.back, spacing=12), 28)
        self._body = frame("clear", column(lead, panels, grow=panels, spacing=12))
        self._empty = label(role="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._body, self._empty))
        QShortcut(QKeySequence("Ctrl+J"), self, self.notes.box.setFocus)

    def show_case(self, record: int | None) -> None:
        """The last case goes at once, so that nothing is typed into it by mistake."""
        if record != self.record or record is None:
            self.record, self.file = record, None
            self._say("" if record else "No injuries on record. Add one with Ctrl+N.")
            self.invalidate()

    def _say(self, text: str) -> None:
        self._body.hide()
        self._empty.setText(text)
        self._empty.show()

    def redraw(self) -> None:
        club, day, record = self.workspace.club, self.workspace.briefing.day, self.record
        if record is not None:
            self.run_long(
                "Loading", lambda progress: club.medical.case_file(record, day), self._show
            )

    def _show(self, file: CaseFile | None) -> None:
        is_new, self.file = self.file is None, file
        if file is None:
            self._say("This injury is no longer in the club.")
            return
        following = wording.next_step(file)
        self._next.setText(following.text)
        self._summary.setText(wording.summary(file.case))
        self._step.setText(following.step.value if following.step else "")
        self._step.setVisible(following.step is not None)
        for panel in (self.rehab, self.notes, self.back, self.attachments):
            panel.show_file(file)
        self._empty.hide()
        self._body.show()
        if is_new and not isinstance(self.window().focusWidget(), (QComboBox, QLineEdit)):
            self.notes.box.setFocus()

    def _correct(self) -> None:
        InjuryDialog(self, self.workspace, None, self.record).open()

    def _take_step(self) -> None:
        if self.file is None:
            return
        match wording.next_step(self.file).step:
            case Step.DIAGNOSE:
                self._correct()
            case Step.START_REHAB:
                self.rehab.edit_programme()
            case Step.MOVE_ON:
                self.rehab.change_stage()
            case Step.SYMPTOMS:
                SymptomsDialog(self, self.workspace, self.file).open()
            case Step.SIGN_TRAINING:
                SignOffDialog(self, self.workspace, self.file, Clearance.TRAINING).open()
            case Step.SIGN_PLAY:
                SignOffDialog(self, self.workspace, self.file, Clearance.PLAY).open()

    def printables(self) -> list[Printable]:
        return [Printable("case", send=self._print)] if self.record is not None else []

    def _print(self, as_pdf: bool = False) -> None:
        if self.file is None:
            return
        record, day = self.record or 0, self.file.case.day
        self.workspace.prepare(
            "Preparing the report",
            lambda club, request, progress: club.medical.report([record], day),
            while_open(
                self,
                lambda report: report_dialogs.send(
                    self, self.workspace, report, "case", None, as_pdf=as_pdf
                ),
            ),
            Lane.VIEWS,
        )


class CaseDialog(QDialog):
    """For a case reached from the register, whose player may have left."""

    def __init__(self, parent: QWidget, workspace: Workspace, record: int, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Case file: {name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = CaseView(workspace)
        self.view.show_case(record)
        top = row(label(name, "heading"), None, button("Close", self.reject))
        self.setLayout(column(top, self.view, grow=self.view, margin=12))
        self.resize(parent.window().size() * 0.92)
