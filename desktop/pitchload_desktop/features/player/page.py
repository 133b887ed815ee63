"""Player: who is in view, above their risk and load."""

from PySide6.QtWidgets import QComboBox

from pitchload_desktop.features.player.dialog import PlayerDialog
from pitchload_desktop.features.player.risk_view import RiskView
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.page import Page
from pitchload_desktop.ui.parts import button, column, label, offer, row
from pitchload_desktop.ui.workspace import Workspace


class PlayerPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picker, self._about = QComboBox(maxVisibleItems=30), label(role="muted")
        self.picker.setAccessibleName("Player")
        self.picker.setFixedWidth(260)
        self.picker.activated.connect(
            lambda: workspace.player_wanted.emit(self.picker.currentData())
        )
        details = button(
            "Details…", lambda: PlayerDialog(self, workspace, workspace.player_id).open()
        )
        self.risk = RiskView(workspace)
        self._in_view: int | None = None
        top = row(self.picker, details, self._about, None, *self.risk.pickers)
        self.setLayout(column(top, self.risk, grow=self.risk, margin=12, spacing=12))

    def redraw(self) -> None:
        """The views redraw themselves when the club changes."""
        workspace, listed = self.workspace, self.workspace.player
        names = {each.player.id: each.player.name for each in workspace.briefing.players}
        offer(self.picker, names, workspace.player_id)
        if listed is None:
            return
        workspace.chosen_player = listed.player.id
        self._about.setText(wording.about(listed)[:60])
        if self._in_view != listed.player.id:
            self._in_view = listed.player.id
            self.risk.invalidate()
