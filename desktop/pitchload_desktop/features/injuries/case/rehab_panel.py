"""The stage of rehab, its criteria to tick, and the trend against their targets."""

from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from pitchload_desktop.features.injuries.case import charts, wording
from pitchload_desktop.features.injuries.case.dialogs import StageDialog, day_in_view
from pitchload_desktop.features.injuries.case.programme_dialog import ProgrammeDialog
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.jobs import while_open
from pitchload_desktop.ui.parts import Part, Scroller, button, column, label, row, tip
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.cases import CaseFile, CriterionState
from pitchload_engine.domain.rehab import Judgement, Programme
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical.screening import watched


class _CriterionRow(QWidget):
    """A check box cannot wrap its own text."""

    def __init__(self, state: CriterionState) -> None:
        super().__init__()
        self.tick, words = QCheckBox(), label(state.criterion.label, wrap=True)
        self.tick.setChecked(state.is_met)
        self.tick.setAccessibleName(state.criterion.label)
        told = wording.reading(state)
        if state.judgement and state.trend:
            told = f"{told}, overruled"
        value = label(told, "strong" if state.reading else "muted")
        details = filter(None, (state.trend.detail if state.trend else "", wording.judged(state)))
        if text := "\n".join(details):
            self.setToolTip(tip(text))
        self.setLayout(row(self.tick, words, value, grow=words, spacing=4))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.tick.click()


class RehabPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("card")
        self._workspace = workspace
        self._file: CaseFile | None = None
        self._viewed = 0
        self._focused: int | None = None
        self.ticks: list[QCheckBox] = []
        self._body, self._chart = Scroller(), ChartView()
        self._chart.setMinimumHeight(190)
        self._edit = button("Edit…", self.edit_programme)
        self._change = button("Change the stage…", self.change_stage)
        top = row(label("Rehab", "heading"), None, self._edit, self._change)
        parts = column(top, margin=12, spacing=4)
        parts.addWidget(self._body, 2)
        parts.addWidget(self._chart, 3)
        self.setLayout(parts)

    def edit_programme(self) -> None:
        club, file = self._workspace.club, self._file

        def offer(found: tuple[dict[str, Programme], list[str]]) -> None:
            if file:
                ProgrammeDialog(self, self._workspace, file, *found).open()

        def work(progress: object) -> tuple[dict[str, Programme], list[str]]:
            tests = dict.fromkeys(measure.test for measure in watched(club.screening.results()))
            return club.medical.templates(), list(tests)

        self._workspace.jobs.run("Loading", work, while_open(self, offer))

    def change_stage(self) -> None:
        if self._file:
            StageDialog(self, self._workspace, self._file).open()

    def show_file(self, file: CaseFile) -> None:
        before, self._file = self._file, file
        is_same = before and before.case.injury.record == file.case.injury.record
        if not (before and is_same and before.stage == file.stage):
            self._viewed, self._focused = file.stage or 0, None
        for offered in (self._edit, self._change):
            offered.setVisible(file.stage is not None)
        self._view(min(self._viewed, max(len(file.criteria) - 1, 0)))

    def _judge(self, file: CaseFile, stage: str, place: int, is_met: bool) -> None:
        state, record = file.criteria[self._viewed][place], file.case.injury.record or 0
        judgement = Judgement(
            day=day_in_view(self._workspace, file),
            stage=stage,
            criterion=state.criterion.label,
            is_met=None if is_met == state.data_say_met else is_met,
            by=self._workspace.club.data.author,
        )
        self._focused = place if self.ticks[place].hasFocus() else None
        self._workspace.change(lambda club: club.edits.judge(record, judgement))

    def _steps(self, file: CaseFile, programme: Programme) -> Part:
        steps = []
        now = len(programme.stages) if file.case.injury.play_sign_off else file.stage or 0
        for place, stage in enumerate(programme.stages):
            mark = " ✓" if place < now else ", now" if place == now else ""
            step = button(f"{place + 1}{mark}", partial(self._view, place), "tab")
            step.setCheckable(True)
            step.setChecked(place == self._viewed)
            step.setToolTip(tip(stage.name))
            step.setAccessibleName(f"Stage {place + 1}: {stage.name}")
            steps.append(step)
        return row(label("Stage", "muted"), *steps, None, spacing=4)

    def _view(self, place: int) -> None:
        file, self._viewed, self.ticks = self._file, place, []
        programme = file.events.programme if file else None
        if file is None or programme is None:
            told = "No stages yet. Start from a template, and edit it for this player."
            start = button("Choose the stages…", self.edit_programme)
            self._body.show_parts(label(told, "muted", wrap=True), row(start, None))
            self._chart.hide()
            return
        stage, states = programme.stages[place], file.criteria[place]
        rows = [_CriterionRow(state) for state in states]
        self.ticks = [listed.tick for listed in rows]
        for index, tick in enumerate(self.ticks):
            tick.toggled.connect(partial(self._judge, file, stage.name, index))
        begun = file.began(place)
        since = label(f"from {day_text(begun, year=False)}" if begun else "", "muted")
        name = label(stage.name, "strong", wrap=True)
        ahead = ", then ".join(later.name for later in programme.stages[place + 1 :])
        following = label(f"Next: {ahead}." if ahead else "The last stage.", "small", wrap=True)
        heading = row(name, since, grow=name)
        self._body.show_parts(self._steps(file, programme), heading, *rows, following)
        if self._focused is not None and self._focused < len(self.ticks):
            self.ticks[self._focused].setFocus()
        self._focused, colours = None, theme.current()
        later = [state for listed in reversed(file.criteria[place:]) for state in listed]
        chart = charts.trend(file, states, colours) or charts.trend(file, later, colours)
        self._chart.setVisible(chart is not None)
        if chart:
            self._chart.show_chart(chart, colours)
