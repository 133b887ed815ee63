"""Player: their case file while they are out, or else their risk and load; wellness and tests."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from pitchload_desktop.features.injuries.case import wording as case_wording
from pitchload_desktop.features.injuries.case.view import CaseView
from pitchload_desktop.features.player.dialog import PlayerDialog
from pitchload_desktop.features.player.risk_view import RiskView
from pitchload_desktop.features.player.wellness_view import WellnessView
from pitchload_desktop.features.tests.player_view import PlayerTests
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, column, label, offer, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical.cases import current_injuries

CASE, RISK, TESTS, WELLNESS = "Case file", "Risk and load", "Tests", "Wellness"


class PlayerPage(Page):
    shows = Shows.FACTS
    typed = ()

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
        self.risk, self.case = RiskView(workspace), CaseView(workspace)
        self.tests, self.wellness = PlayerTests(workspace), WellnessView(workspace)
        self.case_picker = QComboBox(maxVisibleItems=30)
        self.case_picker.setAccessibleName("Injury")
        self.case_picker.setFixedWidth(300)
        self.case_picker.activated.connect(self._show_chosen_case)
        self._views: dict[str, tuple[QWidget, tuple[QWidget, ...]]] = {
            RISK: (self.risk, self.risk.pickers),
            CASE: (self.case, (self.case_picker,)),
            WELLNESS: (self.wellness, ()),
            TESTS: (self.tests, ()),
        }
        """By title: each view, and its pickers in the top row."""
        self._stack = QStackedWidget()
        self._tabs = {
            title: button(title, partial(self.show_view, title), "tab") for title in self._views
        }
        self._injuries: list[Injury] = []
        self._in_view: int | None = None
        self._current: set[int | None] = set()
        for title, (view, _) in self._views.items():
            self._stack.addWidget(view)
            self._tabs[title].setCheckable(True)
        pickers = [picker for _, own in self._views.values() for picker in own]
        self._about.setMinimumWidth(1)
        tabs = row(*self._tabs.values(), spacing=0)
        top = row(self.picker, details, tabs, self._about, *pickers, grow=self._about)
        self.setLayout(column(top, self._stack, grow=self._stack, margin=12, spacing=12))
        # Or every view's pickers would count at once towards the window's least width.
        self.show_view(RISK)

    def show_view(self, wanted: str) -> None:
        for title, (_, pickers) in self._views.items():
            self._tabs[title].setChecked(title == wanted)
            for picker in pickers:
                picker.setVisible(title == wanted)
        self._stack.setCurrentWidget(self._views[wanted][0])

    def _show_chosen_case(self) -> None:
        chosen = self._injuries[self.case_picker.currentIndex()] if self._injuries else None
        self.case.show_case(chosen.record if chosen else None)

    def _offer_cases(self, wanted: int | None) -> None:
        """By place, since a record's number does not fit Qt's integers."""
        records = [injury.record for injury in self._injuries]
        titles = {
            place: f"{day_text(injury.injury_date)}: {case_wording.title(injury)}"
            for place, injury in enumerate(self._injuries)
        }
        offer(self.case_picker, titles, records.index(wanted) if wanted in records else 0)
        self.case_picker.setEnabled(len(records) > 1)
        self._show_chosen_case()

    def redraw(self) -> None:
        """The views redraw themselves when the club changes."""
        workspace, listed = self.workspace, self.workspace.player
        names = {each.player.id: each.player.name for each in workspace.briefing.players}
        offer(self.picker, names, workspace.player_id)
        if listed is None:
            return
        player_id = workspace.chosen_player = listed.player.id
        records, day = workspace.records, workspace.briefing.day
        self._about.setText(wording.about(listed)[:60])
        self._injuries = records.injuries_of[player_id][::-1]
        injured = current_injuries(records, player_id, day)
        current = [injury.record for injury in injured]
        self.tests.show_player(player_id, injured[0].injury_date if injured else None)
        self.wellness.show_player(player_id)
        is_another = self._in_view != player_id
        new = current if is_another else [r for r in current if r not in self._current]
        self._in_view, self._current = player_id, set(current)
        self._offer_cases(new[-1] if new else None if is_another else self.case.record)
        if is_another:
            self.risk.invalidate()
        if new or is_another:
            self.show_view(CASE if new else RISK)
