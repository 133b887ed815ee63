"""Plan: next week's sessions and minutes, their risk and advice, and the decision log."""

from datetime import date
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from pitchload_desktop.features.fitted_table import FittedTable
from pitchload_desktop.features.plan.decision_dialog import DecisionDialog
from pitchload_desktop.features.plan.duty_dialog import DutyDialog
from pitchload_desktop.features.plan.fixture_dialog import FixtureDialog
from pitchload_desktop.features.plan.grid import PlanGrid, Week
from pitchload_desktop.features.plan.limit_card import LimitCard
from pitchload_desktop.features.plan.limits_dialog import LimitsDialog
from pitchload_desktop.features.plan.sharing_view import SharingView
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.page import Page, Printable
from pitchload_desktop.ui.parts import Part, Scroller, Tabs, button, card, column, frame, label, row
from pitchload_desktop.ui.pickers import MetricPicker
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import Saved
from pitchload_engine.domain.lookahead import Sharing
from pitchload_engine.domain.planning import PlannedMinutes
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.structs import replace
from pitchload_engine.reports.planner import DAYS, PlannedSession
from pitchload_engine.reports.sharing import share_minutes

_LOG_HEADERS = ["Date", "Player", "Risk", "Advice", "Decided", "By", "Why"]
_PANEL_HEIGHT, _LONGEST_WHY = 196, 1500


class PlanPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.grid, self._metric = PlanGrid(), MetricPicker(workspace)
        self.grid.plan.typed.connect(self._save_minutes)
        self.grid.plan.told.connect(workspace.told)
        self.grid.plan.dataChanged.connect(self._describe)
        self.grid.selectionModel().currentChanged.connect(self._describe)
        self.grid.horizontalHeader().sectionClicked.connect(self._offer_day_types)
        self._own_saves = 0
        self._logged: object = None
        self._title, self._advice = label(role="heading", wrap=True), Scroller()
        self._decide = button("Log a decision…", self._log_decision)
        self.log, self.sharing = (
            FittedTable(workspace, elastic=("Player", "By", "Why")),
            SharingView(workspace),
        )
        hint = label("Type minutes in one cell or many. ▲ is over its limit.", "muted")
        limits = button("Limits…", self._set_limits)
        fixture = button("Fixture…", lambda: FixtureDialog(self, workspace, self._day).open())
        duty = button(
            "International duty…", lambda: DutyDialog(self, workspace, self._player_id).open()
        )
        self._confirm = button("", self._confirm_match, "link")
        self._confirm.hide()
        top = card(
            row(hint, self._confirm, None, self._metric, limits, fixture, duty),
            self.grid,
            grow=self.grid,
        )
        self._title.setMinimumWidth(1)
        chosen = card(row(self._title, self._decide, grow=self._title), self._advice, spacing=3)
        swaps = card(label("Share the minutes", "heading"), self.sharing, grow=self.sharing)
        chosen.setFixedSize(520, _PANEL_HEIGHT)
        swaps.setFixedHeight(_PANEL_HEIGHT)
        week = frame("", column(top, row(chosen, swaps, grow=swaps), grow=top))
        self._log_note = label(wrap=True)
        self._log_note.setMinimumWidth(1)
        self.log.picked.connect(self._show_reason)
        log = card(
            row(self._log_note, button("Export…", self.log.export), grow=self._log_note),
            self.log,
            grow=self.log,
        )
        log.hide()  # Until its tab takes it.
        log.setParent(self)
        layout = column(Tabs({"The week ahead": lambda: week, "Decision log": lambda: log}))
        layout.setContentsMargins(12, 4, 12, 8)
        self.setLayout(layout)
        self._describe()

    def is_touched_by(self, saved: Saved) -> bool:
        """Minutes typed here are on show already, and a redraw would close their editor."""
        is_own = self._own_saves and saved.kinds <= {TYPED[PlannedMinutes].name}
        return bool(saved.kinds) and not is_own

    @property
    def _day(self) -> date:
        week, offset = self.grid.plan.week, self.grid.currentIndex().column() - 1
        return (
            week.planner.days[offset]
            if week and 0 <= offset < DAYS
            else self.workspace.briefing.day
        )

    @property
    def _player_id(self) -> int | None:
        week, index = self.grid.plan.week, self.grid.currentIndex()
        return week.planner.players[index.row()].id if week and index.isValid() else None

    def printables(self) -> list[Printable]:
        return [Printable("decisions"), Printable("week"), Printable("coach")]

    def redraw(self) -> None:
        club, request, briefing = (
            self.workspace.club,
            self.workspace.request,
            self.workspace.briefing,
        )
        self._metric.redraw()
        if briefing.decisions != self._logged:
            self._show_log(briefing.decisions)
        kept: Week | None = self.kept.get(club)

        def work(progress: Progress) -> tuple[Week, Week, Sharing]:
            whole = kept or Week.work_out(
                club.plan.planner(replace(request, team=None), progress),
                club.plan.typed(briefing.day),
            )
            week = whole.only(request.team)
            return whole, week, share_minutes(week.planner, week.plan)

        def show(found: tuple[Week, Week, Sharing]) -> None:
            self.kept[club], week, sharing = found
            self._show_week(week, sharing)

        # Typing waits, since the week on its way was read before anything typed now is saved.
        self.grid.setEnabled(False)
        self.run_long("Planning", work, show)

    def _show_log(self, decisions: tuple[tuple[str, Decision], ...]) -> None:
        self._logged = decisions
        rows = [
            [
                made.day,
                name,
                wording.percent(made.estimate.probability),
                wording.limit(made.estimate),
                wording.decided(made),
                made.decided_by,
                made.why,
            ]
            for name, made in decisions
        ]
        self.log.show_rows(_LOG_HEADERS, rows)

    def _show_week(self, week: Week, sharing: Sharing) -> None:
        row, column = self.grid.currentIndex().row(), self.grid.currentIndex().column()
        self.grid.plan.put(week)
        self.grid.setEnabled(True)
        kept = self.grid.plan.index(row, column)
        self.grid.setCurrentIndex(kept if kept.isValid() else self.grid.plan.first_to_decide())
        self.sharing.show_sharing(sharing)
        if likely := week.planner.match_to_confirm(week.plan):
            self._confirm.setText(f"A match on {wording.weekday(likely)}? Confirm it…")
        self._confirm.setVisible(likely is not None)
        self._describe()

    def _show_reason(self) -> None:
        if self.log.position is not None:
            self._log_note.setText(self.log.frame["Why"].iloc[self.log.position][:_LONGEST_WHY])
        elif len(self.log.frame):
            self._log_note.setText("Choose a decision to read all of its reason.")
        else:
            self._log_note.setText("None yet. Accept a limit, or log a decision on a player's day.")

    def _confirm_match(self) -> None:
        week = self.grid.plan.week
        if week and (day := week.planner.match_to_confirm(week.plan)):
            FixtureDialog(self, self.workspace, day).open()

    def _save_minutes(self, typed: list[PlannedMinutes]) -> None:
        def ended(outcome: Saved | Exception) -> None:
            self._own_saves -= 1
            if isinstance(outcome, Exception):
                self.workspace.jobs.report(outcome)
            elif not self._own_saves:
                self._share_again()

        self._own_saves += 1
        self.kept.clear()
        self.sharing.setEnabled(False)
        self.workspace.change(
            lambda club: club.edits.plan_cells(typed),
            ended,
            ended,
        )

    def _share_again(self) -> None:
        club, week = self.workspace.club, self.grid.plan.week

        def show(sharing: Sharing) -> None:
            if week is self.grid.plan.week and not self._own_saves:
                self.sharing.show_sharing(sharing)

        if week:
            planner = week.planner
            self.workspace.jobs.run(
                "Sharing the minutes",
                lambda progress: share_minutes(
                    planner, club.plan.typed(planner.days[0], planner.team)
                ),
                show,
                lane=Lane.MODELS,
            )

    def plan_day(self, day: date, session_type: str) -> None:
        team = self.workspace.leading_team
        self.workspace.change(lambda club: club.edits.plan_day(day, session_type, team))

    def _set_limits(self) -> None:
        if week := self.grid.plan.week:
            LimitsDialog(self, self.workspace, week.planner).open()

    def _offer_day_types(self, section: int) -> None:
        week, header = self.grid.plan.week, self.grid.horizontalHeader()
        if week and 1 <= section <= DAYS:
            day, menu = week.planner.days[section - 1], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for kind in ("training", "match", "rest"):
                menu.addAction(kind.capitalize(), partial(self.plan_day, day, kind))
            menu.addSeparator()
            menu.addAction("Minutes for everyone", partial(self.grid.type_for_everyone, section))
            menu.addAction(
                "Fixture and its value…", lambda: FixtureDialog(self, self.workspace, day).open()
            )
            menu.popup(
                header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height()))
            )

    def _describe(self) -> None:
        session = self.grid.plan.session_at(self.grid.currentIndex())
        player = self.workspace.records.players.get(self._player_id or 0)
        self._decide.setEnabled(bool(session and session.advised))
        fixture = self.workspace.records.teams.fixtures_of(self._player_id or 0).get(self._day)
        against = f", against {fixture.opponent}" if fixture and fixture.opponent else ""
        self._title.setText(
            f"{player.name}, {wording.weekday(self._day)}{against}"
            if player and session
            else "Choose a player's day"
        )
        self._advice.show_parts(*self._advice_parts(session), spacing=3)

    def _advice_parts(self, session: PlannedSession | None) -> list[Part]:
        if session is None or self._player_id is None:
            return [label("Later days assume no new injury before them.", "muted", wrap=True)]
        if session.unavailable == "Out":
            told = f"Rehab, {session.minutes:g} minutes" if session.minutes else "Out"
            note = "Type minutes to plan a rehab session. It counts as load, and has no estimate."
            return [label(told, "title"), label(note, "muted", wrap=True)]
        if session.advised is None:
            return [label(session.unavailable or "No session is planned", "title")]
        about = self._player_id, self._day, session.session_type, session.advised
        risk = (
            f"{wording.risk(session.advised)}, {session.advised.times_usual:.1f} times the usual."
            if session.estimate
            else "No minutes are planned."
        )
        return [LimitCard(self.workspace, *about, "title"), label(risk, "muted", wrap=True)]

    def _log_decision(self) -> None:
        session = self.grid.plan.session_at(self.grid.currentIndex())
        player = self.workspace.records.players.get(self._player_id or 0)
        if player and session and session.advised:
            DecisionDialog(
                self,
                self.workspace,
                player,
                self._day,
                session.session_type,
                session.advised,
                is_limited=session.is_limited and session.minutes > 0,
            ).open()
