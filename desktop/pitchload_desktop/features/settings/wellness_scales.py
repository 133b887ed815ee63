"""Saying which end of each wellness scale is best."""

from PySide6.QtWidgets import QComboBox, QWidget

from pitchload_desktop.ui.form import Edit, Form
from pitchload_desktop.ui.parts import choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.metrics import WELLNESS_ITEMS

_ENDS = {0: "Work it out from the answers", 1: "Higher is better", -1: "Lower is better"}
_IN_THE_SETTING = {1: "high", -1: "low"}


class ScalesDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Wellness scales")
        self._stated = dict(workspace.records.settings.wellness_best)
        note = "As on the club's form, for every player. It decides which answers count as poor."
        self.add("wellness_best", "", label(note, "muted", wrap=True))
        self.ends: dict[str, QComboBox] = {}
        for item, title in WELLNESS_ITEMS.items():
            if item != "sleep_hours":
                self.ends[item] = choice(_ENDS, self._stated.get(item, 0))
                self.add(item, title, self.ends[item])

    def edit(self) -> Edit:
        ends = self._stated | {item: box.currentData() for item, box in self.ends.items()}
        text = "; ".join(f"{item} {_IN_THE_SETTING[end]}" for item, end in ends.items() if end)
        return lambda club: club.edits.set({"wellness_best": text})
