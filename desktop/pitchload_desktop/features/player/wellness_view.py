"""One player's wellness answers over four weeks, and which way each scale is read."""

from datetime import timedelta

from pitchload_desktop.features.fitted_table import FittedTable
from pitchload_desktop.features.settings.wellness_scales import ScalesDialog
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, card, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.text import span_text
from pitchload_engine.reports.wellness_history import (
    DAYS,
    VERDICT,
    WellnessHistory,
    wellness_history,
)

_READ_AS = {1: "Higher is better", -1: "Lower is better", 0: "A move either way counts"}
_HOW_TO_START = "Drop a wellness form on this window, or type answers on Squad, under Day by day."


def _scales(directions: dict[str, int]) -> str:
    told = []
    for direction, words in _READ_AS.items():
        if items := [WELLNESS_ITEMS[key] for key, way in directions.items() if way == direction]:
            told.append(f"{words}: {', '.join(items).lower()}.")
    return " ".join(told)


class WellnessView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._player_id: int | None = None
        self._title, self._note = label(role="heading"), label(role="muted", wrap=True)
        self.table = FittedTable(workspace, elastic=(VERDICT,))
        scales = button("Scales…", lambda: ScalesDialog(self, workspace).open())
        scales.setToolTip("Say which end of each scale is best")
        top = row(self._title, None, scales, button("Export…", self.table.export))
        self.setLayout(column(card(top, self._note, self.table, grow=self.table)))

    def show_player(self, player_id: int) -> None:
        if player_id != self._player_id:
            self._player_id = player_id
            self._club_changed()

    def redraw(self) -> None:
        club, day, player_id = self.workspace.club, self.workspace.briefing.day, self._player_id
        if player_id is not None and player_id in self.workspace.records.players:
            self.run_long(
                "Reading the answers",
                lambda progress: wellness_history(club.medical.workload(day), player_id, day),
                self._show,
            )

    def _show(self, history: WellnessHistory) -> None:
        day, has_answers = self.workspace.briefing.day, len(history.table) > 0
        dates = span_text(day - timedelta(days=DAYS - 1), day)
        self._title.setText(f"{'Answers' if has_answers else 'No answers'}, {dates}")
        self._note.setText(
            f"▼ is poor for this player. {_scales(history.directions)}"
            if has_answers
            else _HOW_TO_START
        )
        self.table.show_frame(history.table)
