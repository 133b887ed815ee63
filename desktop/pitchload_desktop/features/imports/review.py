"""The one review of an import: what each file holds, and every question that it raises."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QProgressBar, QWidget

from pitchload_desktop.features.imports.column_mapper import ColumnMapper
from pitchload_desktop.features.imports.doubts import doubt_parts
from pitchload_desktop.features.imports.questions import (
    bad_row_parts,
    correction_parts,
    question_parts,
)
from pitchload_desktop.ui.form import text_box
from pitchload_desktop.ui.jobs import Job
from pitchload_desktop.ui.parts import (
    Part,
    Scroller,
    button,
    choice,
    column,
    label,
    offer,
    row,
    show_error,
)
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.doubts import Doubt
from pitchload_engine.domain.errors import Cancelled
from pitchload_engine.domain.questions import Answers, BadRows
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count
from pitchload_engine.imports.importer import Choices, ImportPlan, ImportReceipt
from pitchload_engine.imports.receipts import FileReport

_MOST_NOTES = 200


def _words(file: FileReport) -> set[str]:
    """The words for kinds of session that it is asking about."""
    return {question.subject for question in file.questions if question.about == "types"}


class ReviewDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, paths: list[Path]) -> None:
        super().__init__(parent)
        self._workspace, self._paths, self._choices = workspace, paths, Choices()
        self.plan: ImportPlan | None = None
        self._job: Job | None = None
        self._is_closing = False
        self.setWindowTitle("Review the import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1120, 660)
        self.summary, self.files = label("Reading…", "heading", wrap=True), QListWidget()
        self.files.setFixedWidth(270)
        self.files.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.files.currentRowChanged.connect(self._show_file)
        self.details, self.mapper = Scroller(), ColumnMapper()
        self.mapper.mapped.connect(
            lambda header, field: self.answer(Answers(columns={header: field}))
        )
        self._tables, self._tally = choice({}), label(role="strong")
        self._tables.setAccessibleName("Sheet")
        self._find = text_box("", "Find a column")
        self._find.setFixedWidth(170)
        self._tables.activated.connect(self._show_columns)
        self._find.textChanged.connect(self._show_columns)
        hint = label("Click one to change it, or to keep it as your own measure.", "small")
        self._columns = QWidget()
        above = row(self._tables, self._tally, hint, None, self._find)
        self._columns.setLayout(column(above, self.mapper, grow=self.mapper, spacing=4))
        self._bar, self._step = QProgressBar(textVisible=False), label(role="muted")
        self._bar.setFixedSize(160, 8)
        self.import_button = button("Import", self._commit, "primary")
        right = column(self.details, self._columns)
        right.setStretch(0, 4)
        right.setStretch(1, 5)
        self._body = QWidget()
        self._body.setLayout(row(self.files, right, grow=right, spacing=14))
        buttons = row(
            self._bar, self._step, None, button("Cancel", self.reject), self.import_button
        )
        self.setLayout(
            column(self.summary, self._body, buttons, grow=self._body, margin=16, spacing=12)
        )
        workspace.jobs.progressed.connect(self._progress)
        self._preview()

    def _progress(self, done: int, total: int, step: str) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._step.setText(step[:80] if self._job else "")

    def _work(self, job: Job | None) -> None:
        self._job = job
        self._bar.setVisible(job is not None)
        self._step.clear()
        self._body.setEnabled(job is None)
        self.import_button.setEnabled(
            job is None and self.plan is not None and self.plan.changes_anything
        )
        if self._is_closing and job is None:
            super().reject()

    def _stopped(self, error: Exception) -> None:
        self._work(None)
        if not isinstance(error, Cancelled):
            show_error(self.parentWidget() or self, error)

    def reject(self) -> None:
        """Work under way is stopped first, and rolled back."""
        self._is_closing = True
        if self._job:
            self._job.is_cancelled = True
        self._work(self._job)

    def _preview(self) -> None:
        club, paths, choices, earlier = self._workspace.club, self._paths, self._choices, self.plan
        self._work(
            self._workspace.jobs.run(
                "Reading",
                lambda progress: club.imports.preview(paths, choices, earlier, progress),
                self._show_plan,
                self._stopped,
            )
        )

    def _commit(self) -> None:
        club, plan = self._workspace.club, self.plan
        if plan:
            self._work(
                self._workspace.jobs.run(
                    "Saving",
                    lambda progress: club.imports.commit(plan, progress),
                    self._committed,
                    self._stopped,
                )
            )

    def _committed(self, receipt: ImportReceipt) -> None:
        self._workspace.told.emit(f"Imported: {receipt.summary}. The Data page can undo it.")
        self._workspace.written(day=None)
        if receipt.session_day:
            self._workspace.sessions_imported.emit(receipt.session_day)
        self.accept()

    def _show_plan(self, plan: ImportPlan) -> None:
        self.plan, current = plan, self.files.currentRow()
        troubled = [index for index, file in enumerate(plan.files) if file.error]
        troubled.sort(key=lambda index: not plan.files[index].is_asking)
        good = len(plan.files) - len(troubled)
        told = (
            f"To import: {plan.summary}."
            if plan.changes_anything
            else f"Nothing new: {plan.summary}."
            if good
            else ""
        )
        waiting = (
            f"{count(len(troubled), 'file needs', 'files need')} "
            f"attention{', or will be left out' * bool(good)}." * bool(troubled)
        )
        self.summary.setText(f"{told} {waiting}".strip())
        self.import_button.setText(
            f"Import {good} of {len(plan.files)} files" if troubled and good else "Import"
        )
        self.files.clear()
        self.files.addItems(
            [
                f"{'?' if file.is_asking else '✕' if file.error else '✓'}  {file.name}"
                for file in plan.files
            ]
        )
        self.files.setCurrentRow(
            max(current, 0) if current in troubled or not troubled else troubled[0]
        )
        self._work(None)

    @property
    def _file(self) -> FileReport:
        assert self.plan
        return self.plan.files[self.files.currentRow()]

    def answer(self, answers: Answers) -> None:
        """An answer about the layout goes to every file that shares it, so it is asked once."""
        assert self.plan
        layouts, by_file = (
            {preview.fingerprint for preview in self._file.previews},
            dict(self._choices.by_file),
        )
        for file in self.plan.files:
            if file is self._file or layouts & {preview.fingerprint for preview in file.previews}:
                given = answers if file is self._file else answers.about_the_layout()
            else:
                given = Answers(types={w: k for w, k in answers.types.items() if w in _words(file)})
            by_file[file.name] = given.over(by_file.get(file.name, Answers()))
        self._choices = replace(self._choices, by_file=by_file)
        self._preview()

    def _suggestions(self) -> list[Part]:
        assert self.plan
        parts: list[Part] = []
        undecided = self.plan.suggestions | {
            name: [known] for name, known in self._choices.same_as.items()
        }
        for name, similar in sorted(undecided.items())[:30]:
            box = choice(
                {None: "a new player", **{known: f"the same as {known}" for known in similar}},
                self._choices.same_as.get(name),
            )
            box.activated.connect(
                lambda _, name=name, box=box: self._same_as(name, box.currentData())
            )
            parts.append(row(label(f"{name} is"), box, None))
        return [label("Similar names", "heading"), *parts] if parts else []

    def _same_as(self, name: str, known: str | None) -> None:
        same_as = {new: old for new, old in (self._choices.same_as | {name: known}).items() if old}
        self._choices = replace(self._choices, same_as=same_as)
        self._preview()

    def _rule(self, doubts: list[Doubt], answer: str) -> None:
        rulings = self._choices.rulings
        by_key = rulings.by_key | {doubt.key: answer for doubt in doubts}
        self._choices = replace(self._choices, rulings=replace(rulings, by_key=by_key))
        self._preview()

    def _show_file(self, index: int) -> None:
        if index < 0 or not self.plan:
            return
        file = self._file
        parts: list[Part] = [label(file.name, "heading", wrap=True), *self._outcome(file)]
        everywhere = [doubt for report in self.plan.files for doubt in report.doubts]
        parts += doubt_parts(file.doubts, everywhere, self._rule)
        parts += correction_parts(file, self._choices.for_file(file.name), self.answer)
        self.details.show_parts(*parts, *self._suggestions())
        self._columns.setVisible(bool(file.previews) and not (file.doubts and file.error))
        sheets = {
            n: table.file.removeprefix(file.name).strip(" []")
            for n, table in enumerate(file.previews)
        }
        offer(self._tables, sheets, len(sheets) - 1 if file.error else self._tables.currentData())
        self._tables.setVisible(len(sheets) > 1)
        self._show_columns()

    def _outcome(self, file: FileReport) -> list[Part]:
        if file.is_asking and file.doubts:
            waiting = count(sum(doubt.answer is None for doubt in file.doubts), "question")
            return [label(f"{waiting} to answer before this file is imported.", wrap=True)]
        if isinstance(file.error, BadRows) and file.error.has_good_rows:
            return bad_row_parts(file.error, self.answer)
        if file.error:
            asking = question_parts(file.questions, self._workspace, self.answer)
            return asking or [label(str(file.error), "alert", wrap=True)]
        read = f"{', '.join(file.formats)}: {file.outcome}." if file.formats else ""
        lines = {read: "strong", file.contents: "", file.not_found: ""}
        lines["\n".join(f"•  {note}" for note in file.notes[:_MOST_NOTES])] = "muted"
        return [label(text, role, wrap=True) for text, role in lines.items() if text]

    def _show_columns(self) -> None:
        if self.plan and self._file.previews:
            preview = self._file.previews[self._tables.currentData()]
            self._tally.setText(f"{preview.tally}.")
            self.mapper.show_preview(preview, self._find.text())
