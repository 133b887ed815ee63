"""What the window shows while there are no players to show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.parts import button, card, column, label, row
from pitchload_engine.domain.briefing import INTENDED_USE

START = (
    "Drop this week's exports here",
    "GPS exports, RPE and wellness forms, an injury log, a squad list or fixtures: CSV or Excel, "
    "single files, folders or zips. You see what was read before anything is saved, and nothing "
    "leaves this computer.",
)


class Welcome(QWidget):
    def __init__(
        self,
        import_files: Callable[[], object],
        add_player: Callable[[], object],
        demo: Callable[[], object],
    ) -> None:
        super().__init__()
        self.title, self._text = label("Opening…", "title"), label(role="muted", wrap=True)
        use = label(INTENDED_USE, "small")
        for line in (self.title, self._text, use):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._actions = QWidget()
        self._actions.setLayout(
            row(
                None,
                button("Choose files…", import_files, "primary"),
                button("Add a player…", add_player),
                button("Look at the demo club", demo),
                None,
            )
        )
        self._actions.hide()
        box = card(None, self.title, self._text, self._actions, None, use, spacing=14)
        box.setFixedSize(600, 280)
        self.setLayout(column(None, row(None, box, None), None))

    def say(self, title: str, text: str, *, can_act: bool = True) -> None:
        self.title.setText(title)
        self._text.setText(text)
        self._actions.setVisible(can_act)
