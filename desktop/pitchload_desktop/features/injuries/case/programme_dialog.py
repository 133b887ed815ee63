"""Choosing a rehab programme, and editing its stages and criteria."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pitchload_desktop.features.injuries.case import wording
from pitchload_desktop.ui.form import Edit, Form, number_text, text_box
from pitchload_desktop.ui.parts import button, choice, column, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.cases import CaseFile
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.rehab import (
    STARTING_POINTS,
    Criterion,
    Gauge,
    Programme,
    Stage,
    suggested_template,
)
from pitchload_engine.domain.settings import number_between
from pitchload_engine.domain.text import some
from pitchload_engine.edits.rehab import HIGHEST_TARGET_PERCENT

_STAGE, _GAUGE, _TEXT, _TARGET = range(4)
_HEADERS = ["Stage", "Answered by", "Criterion, or the test's name", "Target %"]
_GAUGES = {
    gauge.value: "A person" if gauge is Gauge.PERSON else gauge.capitalize() for gauge in Gauge
}


def _title(key: str, programme: Programme) -> str:
    if not key:
        return "This case's own"
    whose = "starting point" if STARTING_POINTS.get(key) == programme else "the club's"
    return f"{key} ({whose})"


class ProgrammeDialog(Form):
    """A row for each criterion. A row with a stage's name begins that stage."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        file: CaseFile,
        templates: dict[str, Programme],
        tests: list[str],
    ) -> None:
        super().__init__(parent, workspace, f"Rehab programme: {file.case.player.name}")
        self._record, own = file.case.injury.record or 0, file.events.programme
        self._offered: dict[str, Programme] = {"": own} | templates if own else templates
        titles = {key: _title(key, programme) for key, programme in self._offered.items()}
        self.template = choice(titles, "" if own else suggested_template(file.case.injury))
        self.template.activated.connect(self._fill)
        self.name, self.keep = text_box(""), QCheckBox("Keep it for later cases too")
        self.table = QTableWidget(0, len(_HEADERS))
        self.table.setHorizontalHeaderLabels(_HEADERS)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(26)
        self.table.horizontalHeader().setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        for place, width in ((_STAGE, 170), (_GAUGE, 200), (_TARGET, 70)):
            self.table.setColumnWidth(place, width)
        self.table.setMinimumHeight(372)
        self.setMinimumWidth(960)
        editing = row(
            button("Add a row", self._add_row), button("Remove the row", self._remove), None
        )
        known = f" The club's tests: {some(tests, 6)}." if tests else ""
        self.add("template", "Start from", self.template, wording.STARTING_POINT)
        self.add(
            "stages",
            "Stages",
            column(self.table, editing),
            f"A name under Stage begins a stage. Its criteria are those for leaving it.{known}",
        )
        self.add("name", "Name", row(self.name, self.keep, grow=self.name))
        self._fill()

    def _fill(self) -> None:
        programme = self._offered[self.template.currentData()]
        self.name.setText(programme.name)
        self.table.setRowCount(0)
        for stage in programme.stages:
            for place, criterion in enumerate(stage.criteria or (Criterion(),)):
                self._insert(self.table.rowCount(), "" if place else stage.name, criterion)

    def _insert(self, at: int, stage: str, criterion: Criterion) -> None:
        self.table.insertRow(at)
        cells = {
            _STAGE: stage,
            _TEXT: criterion.text,
            _TARGET: number_text(criterion.target_percent),
        }
        for place, text in cells.items():
            self.table.setItem(at, place, QTableWidgetItem(text))
        gauge = choice(_GAUGES, criterion.gauge.value)
        gauge.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        gauge.setAccessibleName(_HEADERS[_GAUGE])
        self.table.setCellWidget(at, _GAUGE, gauge)

    def _add_row(self) -> None:
        at = self.table.currentRow() + 1 or self.table.rowCount()
        self._insert(at, "", Criterion())
        self.table.setCurrentCell(at, _TEXT)
        self.table.setFocus()

    def _remove(self) -> None:
        at = self.table.currentRow()
        if at < 0:
            return
        if at + 1 < self.table.rowCount() and not self._text(at + 1, _STAGE):
            self.table.setItem(at + 1, _STAGE, QTableWidgetItem(self._text(at, _STAGE)))
        self.table.removeRow(at)

    def _text(self, at: int, place: int) -> str:
        item = self.table.item(at, place)
        return item.text().strip() if item else ""

    def _criterion(self, at: int) -> Criterion | None:
        box, text = self.table.cellWidget(at, _GAUGE), self._text(at, _TEXT)
        gauge = Gauge(box.currentData()) if isinstance(box, QComboBox) else Gauge.PERSON
        if gauge is Gauge.PERSON:
            return Criterion(text) if text else None
        try:
            target = number_between(1, HIGHEST_TARGET_PERCENT)(self._text(at, _TARGET).rstrip("% "))
        except ValueError as error:
            self.table.setCurrentCell(at, _TARGET)
            raise FieldError("stages", f"As the target in row {at + 1}, give {error}.") from None
        return Criterion(text if gauge.is_test else "", gauge, target)

    def edit(self) -> Edit:
        self.table.setCurrentCell(-1, -1)  # Takes up a cell that is still being typed.
        stages: list[tuple[str, list[Criterion]]] = []
        for at in range(self.table.rowCount()):
            name = self._text(at, _STAGE)
            if not stages or name not in ("", stages[-1][0]):
                stages.append((name, []))
            if criterion := self._criterion(at):
                stages[-1][1].append(criterion)
        listed = tuple(Stage(name, tuple(criteria)) for name, criteria in stages)
        programme, record = Programme(self.name.text().strip(), listed), self._record
        keep = self.keep.isChecked()
        return lambda club: club.edits.set_programme(record, programme, as_template=keep)
