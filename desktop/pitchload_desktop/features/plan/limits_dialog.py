"""The club's tolerance of risk and its return ramp, with whom they would limit today."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from pitchload_desktop.features.plan.wording import TOLERANCES
from pitchload_desktop.ui.form import Edit, Form
from pitchload_desktop.ui.parts import button, choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.advice import (
    NO_PROOF,
    RAMP_LASTS_DAYS,
    RAMP_MATCHES,
    Ramp,
    Tolerance,
    ramp_text,
    usual_ramp,
)
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.settings import parse_settings
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, some
from pitchload_engine.reports.planner import Planner

_FEWEST_ROWS = 4
_TITLES = ("Days lost, from", "1st match", "2nd", "3rd", "4th")


class LimitsDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, planner: Planner) -> None:
        super().__init__(parent, workspace, "Limits")
        self._planner, settings = planner, planner.settings
        self.tolerance = choice(
            {level.value: text for level, text in TOLERANCES.items()}, settings.tolerance.value
        )
        self._effect = label(role="strong", wrap=True)
        self._effect.setMinimumHeight(56)
        self._effect.setAlignment(Qt.AlignmentFlag.AlignTop)
        table = QGridLayout()
        for place, title in enumerate(_TITLES):
            table.addWidget(label(title, "muted"), 0, place)
        self.ramp = [
            [QLineEdit() for _ in range(1 + RAMP_MATCHES)]
            for _ in range(max(len(settings.ramp) + 1, _FEWEST_ROWS))
        ]
        for number, boxes in enumerate(self.ramp, 1):
            for place, box in enumerate(boxes):
                box.setValidator(QIntValidator(0, 999, box))
                box.setAccessibleName(f"Row {number}, {_TITLES[place]}")
                box.setMaximumWidth(100)
                box.textEdited.connect(self._show_effect)
                table.addWidget(box, number, place)
        self.add("tolerance", "Tolerance", self.tolerance, NO_PROOF)
        self.add("effect", "Today", self._effect)
        self.add(
            "return_ramp",
            "Return ramp",
            table,
            "The most minutes in each match after a return. An empty cell is no limit, and the "
            f"ramp ends {RAMP_LASTS_DAYS} days after the return.",
        )
        self._usual = usual_ramp(settings.match_length)
        self.buttons.insertWidget(0, button("Usual ramp", lambda: self._show_ramp(self._usual)))
        self.tolerance.currentIndexChanged.connect(self._show_effect)
        self._show_ramp(settings.ramp)

    def _show_ramp(self, ramp: Ramp) -> None:
        for number, boxes in enumerate(self.ramp):
            values = [ramp[number].days_lost, *ramp[number].minutes] if number < len(ramp) else []
            for place, box in enumerate(boxes):
                box.setText(f"{values[place]:g}" if place < len(values) else "")
        self._show_effect()

    def _texts(self) -> dict[str, str]:
        rows = []
        for boxes in self.ramp:
            cells = [box.text() for box in boxes]
            filled = [cell for cell in cells if cell]
            if filled != cells[: len(filled)]:
                raise FieldError("return_ramp", "Fill each row from the left, with no gaps.")
            if filled:
                rows.append(f"{filled[0]}: {' '.join(filled[1:])}")
        ramp = "; ".join(rows) or "none"
        # The usual ramp is not stored, so that it goes on following the length of a match.
        return {
            "tolerance": self.tolerance.currentData(),
            "return_ramp": "" if ramp == ramp_text(self._usual) else ramp,
        }

    def _show_effect(self) -> None:
        try:
            ramp = parse_settings(self._texts()).return_ramp
        except FieldError:
            self._effect.setText("Finish the ramp, in steps of 5 minutes, to see whom it limits.")
            return
        tolerance = Tolerance(self.tolerance.currentData())
        settings = replace(self._planner.settings, tolerance=tolerance, return_ramp=ramp)
        in_match, available = self._planner.limited_today(settings, is_match=True)
        in_training, _ = self._planner.limited_today(settings, is_match=False)
        names = some([player.name for player in in_match], 6)
        self._effect.setText(
            f"It would limit {len(in_match)} of {count(available, 'available player')} in a match, "
            f"and {len(in_training)} in training.\n{names}"
        )

    def edit(self) -> Edit:
        texts = self._texts()
        return lambda club: club.edits.set(texts)
