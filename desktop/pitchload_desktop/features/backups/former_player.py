"""Erasing a player who is no longer in the club, but is still in its backups."""

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.form import Edit, Form
from pitchload_desktop.ui.parts import choice, confirm
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.backups.safekeeping import BEYOND_ERASURE
from pitchload_engine.domain.changes import Name


class FormerPlayerDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, former: list[list[Name]]) -> None:
        super().__init__(parent, workspace, "Erase a player from the backups")
        self._former = former
        self.player = choice({number: names[0].spelling for number, names in enumerate(former)})
        self.add("player", "Only in backups", self.player)
        self.save_button.setText("Erase…")

    def save(self) -> None:
        question = (
            f"Erase {self.player.currentText()} from the automatic backups? This cannot be "
            f"undone.\n\n{BEYOND_ERASURE}"
        )
        confirm(self, question, "Erase", super().save)

    def edit(self) -> Edit:
        names = self._former[self.player.currentData()]
        return lambda club: club.backups.erase_names(names)
