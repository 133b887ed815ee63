"""The week on screen: planned against actual, what each player still needs, and top-ups."""

from datetime import date, timedelta

from PySide6.QtWidgets import QComboBox

from pitchload_desktop.features.load import wording
from pitchload_desktop.features.load.board import Board
from pitchload_desktop.features.load.boards import week_board
from pitchload_desktop.features.load.targets_dialog import TargetsDialog
from pitchload_desktop.features.load.view import LoadView
from pitchload_desktop.features.plan.fixture_dialog import FixtureDialog
from pitchload_desktop.ui.parts import Scroller, button, card, column, label, offer
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.load_report import TargetWeek
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.structs import replace


class WeekView(LoadView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "week", wording.WEEK_LEGEND)
        self.week: TargetWeek | None = None
        self._day: date | None = None
        """Any day of the week in view. None follows the day at the top of the window."""
        self.measure = QComboBox()
        self.measure.setAccessibleName("Measure")
        self.measure.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.measure.activated.connect(lambda: self.week and self._show(self.week))
        self._edit = button("Edit targets…", self._edit_targets)
        self._top_ups, self._top_up_heading = Scroller(), label(role="heading", wrap=True)
        self._top_up_card = card(self._top_up_heading, self._top_ups, grow=self._top_ups)
        self._top_up_card.setFixedWidth(196)
        self._top_up_card.hide()
        self.lay_out(
            [self.back, button("This week", self._come_back), self.on, self.measure],
            [button("Add a fixture…", self._add_fixture), self._edit],
            self._top_up_card,
        )

    def start_over(self) -> None:
        self._day = None

    def _come_back(self) -> None:
        self.start_over()
        self.invalidate()

    def step(self, direction: int) -> None:
        day = (self._day or self.workspace.briefing.day) + timedelta(weeks=direction)
        if FIRST_DAY <= day <= LAST_DAY:
            self._day = day
            self.invalidate()

    def redraw(self) -> None:
        self.follow_workspace()
        club, today = self.workspace.club, self.workspace.briefing.day
        day, team = self._day or today, self.workspace.team
        self.offer_output(False)
        self._edit.setEnabled(False)
        self.run_long(
            "Working out the week", lambda progress: club.loads.week(day, team, today), self._show
        )

    def _show(self, week: TargetWeek) -> None:
        options = {measure.key: measure.label for measure in week.measures}
        offer(self.measure, options, self.measure.currentData())
        self.measure.setVisible(len(options) > 1)
        self.week = week
        week, has_figures = self._led(week), bool(week.players and week.measures)
        self.offer_output(has_figures)
        self._edit.setEnabled(True)
        nothing = "No data or targets in this week. Import sessions, or type them in Edit targets."
        findings = wording.week_findings(week) if has_figures else [nothing]
        self.say(wording.week_dates(week), wording.week_subtitle(week), findings)
        self._top_up_card.setVisible(bool(week.top_ups))
        self._top_up_heading.setText(wording.top_up_heading(week))
        self._top_ups.show_parts(
            *(
                column(
                    label(top_up.name, "strong", wrap=True),
                    label(wording.top_up_played(top_up), "small"),
                    label(wording.top_up_needs(top_up, 2), wrap=True),
                    spacing=0,
                )
                for top_up in week.top_ups
            ),
            spacing=10,
        )
        self.table.show_board(week_board(week) if has_figures else Board())

    def _led(self, week: TargetWeek) -> TargetWeek:
        """With the chosen measure first."""
        chosen = self.measure.currentData()
        return replace(week, measures=tuple(sorted(week.measures, key=lambda m: m.key != chosen)))

    def content(self) -> TargetWeek:
        assert self.week
        places = self.places()
        players = sorted(self.week.players, key=lambda player: places[player.player_id])
        return replace(self._led(self.week), players=tuple(players))

    def _edit_targets(self) -> None:
        if self.week:
            TargetsDialog(self, self.workspace, self.week).open()

    def _add_fixture(self) -> None:
        today = self.workspace.briefing.day
        saturday = self.week.period.last - timedelta(days=1) if self.week else today
        FixtureDialog(self, self.workspace, max(saturday, today)).open()
