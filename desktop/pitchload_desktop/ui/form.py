"""A dialog that saves to the club, and shows a refusal beside its field with the typing kept."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLabel, QLayout, QLineEdit, QWidget

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.parts import button, column, label, row, show_error, tell
from pitchload_desktop.ui.typed_dates import read_day
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.settings import number_between

Edit = Callable[[Club], object]
"""It returns its `Saved`, so that only what the write touched is updated."""


def text_box(text: str | None, hint: str = "") -> QLineEdit:
    box = QLineEdit(text or "")
    box.setPlaceholderText(hint)
    return box


def number_text(value: float | None) -> str:
    return "" if value is None or math.isnan(value) else f"{round(value, 1):g}"


def number_box(value: float | None, hint: str) -> QLineEdit:
    return text_box(number_text(value), hint)


def typed_number(box: QLineEdit, field: str, highest: float) -> float | None:
    try:
        return number_between(0, highest)(box.text()) if box.text().strip() else None
    except ValueError as error:
        raise FieldError(field, f"Give {error}.") from None


def typed_day(box: QLineEdit, field: str) -> str:
    """For a date that may be left empty: as YYYY-MM-DD, or empty."""
    try:
        return read_day(box.text()).isoformat() if box.text().strip() else ""
    except ValueError as error:
        raise FieldError(field, str(error)) from None


def typed_birth(box: QLineEdit, field: str) -> str:
    """A year alone is left for the club to check."""
    text = box.text().strip()
    return text if text.isdecimal() and len(text) <= 4 else typed_day(box, field)


class Form(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, title: str) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.refusals: dict[str, QLabel] = {}
        self._rows = QFormLayout()
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.save_button = button("Save", self.save, "primary")
        self.save_button.setDefault(True)
        self.cancel_button = button("Cancel", self.reject)
        self.buttons = row(None, self.cancel_button, self.save_button)
        self.setLayout(column(self._rows, None, self.buttons, margin=16, spacing=12))

    def add(self, field: str, title: str, editor: QWidget | QLayout, note: str = "") -> None:
        self._rows.addRow(title, editor)
        if note:
            self._rows.addRow("", label(note, "small", wrap=True))
        self.refusals[field] = label(role="alert", wrap=True)
        self._rows.addRow("", self.refusals[field])
        self._say(self.refusals[field], "")
        boxes = [box for box in self.findChildren(DayBox) if box.shows_refusal]
        for box in boxes:
            box.shows_refusal = False
            box.refusal_changed.connect(partial(self._say_of_days, self.refusals[field], boxes))

    def _say_of_days(self, refusal: QLabel, boxes: list[DayBox]) -> None:
        told = (box.refusal.text() for box in boxes if box.isEnabled())
        self._say(refusal, next(filter(None, told), ""))

    def _say(self, refusal: QLabel, text: str) -> None:
        refusal.setText(text)
        self._rows.setRowVisible(refusal, bool(text))
        if text:
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def edit(self) -> Edit:
        """What to write, read off the fields now and run later on the worker."""
        raise NotImplementedError

    def save(self) -> None:
        refused = [
            box for box in self.findChildren(DayBox) if box.isEnabled() and not box.accepts()
        ]
        if refused:
            refused[0].setFocus()
            return
        try:
            self.submit(self.edit())
        except FieldError as error:
            self._refuse(error)

    def submit(self, edit: Edit) -> None:
        """Text that `edit` returns is a warning, which is shown."""

        def saved(result: object) -> None:
            self.accept()
            if result and isinstance(result, str):
                tell(self.parentWidget() or self, result)

        self.setEnabled(False)
        self.workspace.change(edit, saved, self._refuse)

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def clear_refusals(self) -> None:
        self.setEnabled(True)
        for refusal in self.refusals.values():
            self._say(refusal, "")

    def _refuse(self, error: Exception) -> None:
        self.setEnabled(True)
        field = error.field if isinstance(error, FieldError) else ""
        for name, refusal in self.refusals.items():
            self._say(refusal, str(error) if name == field else "")
        if field not in self.refusals:
            show_error(self, error)
