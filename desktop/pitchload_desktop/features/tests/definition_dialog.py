"""Defining one of the club's own tests, or the unit and thresholds of an imported one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from pitchload_desktop.ui.form import Edit, Form, number_box, text_box, typed_number
from pitchload_desktop.ui.parts import button, choice
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.screening import (
    DEFAULT_ASYMMETRY_PERCENT,
    Better,
    Definition,
    Measure,
    Results,
)

_DIRECTIONS = {
    Better.HIGHER: "Higher, as with a force or a jump",
    Better.LOWER: "Lower, as with a sprint time",
    Better.NEITHER: "Neither",
}


class DefinitionDialog(Form):
    def __init__(
        self, parent: QWidget, workspace: Workspace, results: Results, measure: Measure | None
    ) -> None:
        super().__init__(parent, workspace, measure.title if measure else "New test")
        self._before = before = results.definitions[measure] if measure else Definition(test="")
        self._taken = {other.key for other in results.definitions.values()} - {before.key}
        self.name = text_box(before.test, "Such as Single-leg hop")
        self.unit = text_box(before.unit, "Such as N, cm or s")
        self.has_sides = QCheckBox("Left and right")
        self.is_watched = QCheckBox("Flag its real drops and asymmetries")
        self.has_sides.setChecked(before.has_sides)
        self.is_watched.setChecked(before.is_watched)
        self.better = choice(_DIRECTIONS, before.better)
        self.drop = number_box(before.drop_percent, "The player's own variation alone")
        self.asymmetry = number_box(before.asymmetry_percent, f"{DEFAULT_ASYMMETRY_PERCENT:g}")
        converted = "Inches become cm, and pounds of force N."
        if before.key not in results.imported:
            self.add("test", "Name", self.name)
            self.add("unit", "Unit", self.unit, converted)
            self.add("has_sides", "Sides", self.has_sides)
            if record := before.record:
                delete = button(
                    "Delete", lambda: self.submit(lambda club: club.edits.delete_test(record))
                )
                self.buttons.insertWidget(0, delete)
        elif before.key in results.unstated:
            note = f"For every result whose file states none, later ones too. {converted}"
            self.add("unit", "Unit in the files", self.unit, note)
        self.add("better", "Better is", self.better)
        self.add("is_watched", "Flags", self.is_watched)
        note = "A drop counts when it exceeds this, or the player's own usual variation."
        self.add("drop_percent", "Drop over (%)", self.drop, note)
        self.add("asymmetry_percent", "Asymmetry over (%)", self.asymmetry)

    def edit(self) -> Edit:
        definition = replace(
            self._before,
            test=self.name.text(),
            unit=self.unit.text(),
            has_sides=self.has_sides.isChecked(),
            better=Better(self.better.currentData()),
            is_watched=self.is_watched.isChecked(),
            drop_percent=typed_number(self.drop, "drop_percent", 100),
            asymmetry_percent=typed_number(self.asymmetry, "asymmetry_percent", 100),
        )
        if definition.key in self._taken:
            raise FieldError("test", "The club already has a test of this name.")
        return lambda club: club.edits.define_test(definition)
