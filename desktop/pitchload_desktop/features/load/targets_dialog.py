"""Editing the template of targets: a row for each match-day code, a column for each measure."""

import math
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from pitchload_desktop.features.load import wording
from pitchload_desktop.ui.form import Edit, Form, number_box
from pitchload_desktop.ui.parts import column, label
from pitchload_desktop.ui.wording import number
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.load_report import TargetWeek, scale_of
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.settings import number_between
from pitchload_engine.domain.targets import CODES, MATCH_CODES, TOP_UP, WEEKDAYS, Target
from pitchload_engine.domain.text import day_text

_THOUSANDS = re.compile(r"\d{1,3}([,. ]\d{3})+")
_ALWAYS = ("MD+1", "MD+2", "MD-4", "MD-3", "MD-2", "MD-1")


def _rows(week: TargetWeek) -> list[str]:
    """The usual codes, those of this week, and any that has a figure typed."""
    template = week.template
    wanted = {day.code if day.code in MATCH_CODES else f"{day.day:%a}" for day in week.days}
    wanted -= {f"{day.day:%a}" for day in week.days if day.code == "MD"}
    has_matches = any(day.code for day in week.days) or not math.isnan(template.match["minutes"])
    wanted |= {*_ALWAYS, TOP_UP} if has_matches else set(WEEKDAYS)
    wanted |= {code for code in CODES if not all(map(math.isnan, template.typed[code].values()))}
    return [code for code in CODES if code in wanted]


class TargetsDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, week: TargetWeek) -> None:
        super().__init__(parent, workspace, "Targets")
        self._week, template, grid = week, week.template, QGridLayout()
        self.boxes: dict[tuple[str, str], QLineEdit] = {}
        grid.setVerticalSpacing(3)
        right, codes = Qt.AlignmentFlag.AlignRight, _rows(week)
        for line, code in enumerate(codes, 1):
            grid.addWidget(label(code, "strong"), line, 0)
        for place, (key, match) in enumerate(template.match.items(), 1):
            name, unit = wording.short(METRICS[key]), scale_of(METRICS[key]).unit
            title = name + f" ({unit})" * (unit not in ("", "min"))
            grid.addWidget(label(title, "strong"), 0, place, right)
            for line, code in enumerate(codes, 1):
                box = number_box(template.typed[code][key], number(template.usual[code][key]))
                box.setAlignment(right)
                box.setAccessibleName(f"{code}, {name}")
                self.boxes[code, key] = box
                grid.addWidget(box, line, place)
            if not math.isnan(match):
                grid.addWidget(label(f"{number(match)} ", "muted"), len(codes) + 1, place, right)
        if not math.isnan(template.match["minutes"]):
            grid.addWidget(label("A full match", "muted"), len(codes) + 1, 0)
        self._shown = {cell: box.text() for cell, box in self.boxes.items()}
        about = (
            f"For an ordinary player{f' of {week.team}' if week.team else ''}, from Monday "
            f"{day_text(week.period.first)} on. Grey figures are the club's own usual: type over "
            "one, or clear a cell to go back to it. You can type a share of a match, such as 60%."
        )
        note = "Each player's target is scaled to their usual share of the squad's training."
        if TOP_UP in codes:
            note += " Top-up is what a substitute's match and next session should reach together."
        self.add("targets", "", column(label(about, wrap=True), grid), note)
        self.setMinimumWidth(640)

    def _amount(self, code: str, key: str) -> float | None:
        typed, measure = self.boxes[code, key].text().strip(), METRICS[key]
        match = self._week.template.match[key]
        try:
            if typed.endswith("%") and math.isnan(match):
                raise ValueError("an amount, as the club has too few full matches on record")
            if typed.endswith("%"):
                return round(match * number_between(0, 300)(typed[:-1]) / 100)
            digits = re.sub(r"\D", "", typed) if _THOUSANDS.fullmatch(typed) else typed
            return number_between(0, measure.highest)(digits) if typed else None
        except ValueError as error:
            raise FieldError(
                "targets", f"{code}, {wording.short(measure)}: give {error}."
            ) from None

    def edit(self) -> Edit:
        week = self._week
        changed = [
            Target(week.period.first, code, key, self._amount(code, key), week.team)
            for (code, key), box in self.boxes.items()
            if box.text() != self._shown[code, key]
        ]
        return lambda club: club.edits.save_targets(changed)
