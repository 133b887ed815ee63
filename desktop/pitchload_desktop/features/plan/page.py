"""Plan: next week's sessions and minutes, their risk and advice, and the decision log."""

from datetime import date
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from pitchload_desktop.features.plan.decision_dialog import DecisionDialog
from pitchload_desktop.features.plan.duty_dialog import DutyDialog
from pitchload_desktop.features.plan.fixture_dialog import FixtureDialog
from pitchload_desktop.features.plan.grid import PlanGrid, Week
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.page import Page
from pitchload_desktop.ui.parts import button, card, column, label, row
from pitchload_desktop.ui.pickers import MetricPicker
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import day_text
from pitchload_engine.reports.planner import DAYS

_LOG_HEADERS = ["Date", "Player", "Risk", "Advice", "Decided", "By", "Why"]


class PlanPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.grid, self._metric = PlanGrid(), MetricPicker(workspace)
        self.grid.plan.typed.connect(self._save_minutes)
        self.grid.plan.refused.connect(workspace.told)
        self.grid.plan.dataChanged.connect(self._describe)
        self.grid.selectionModel().currentChanged.connect(self._describe)
        self.grid.horizontalHeader().sectionClicked.connect(self._offer_day_types)
        self._title, self._text, self._why = (
            label(role="heading", wrap=True),
            label(wrap=True),
            label(role="muted", wrap=True),
        )
        self._decide = button("Log a decision…", self._log_decision, "primary")
        self.log = Table(workspace, stretch=len(_LOG_HEADERS) - 1)
        hint = label(
            "Type minutes in a cell; empty means the player's usual. "
            "Click a day to change its session.",
            "muted",
        )
        fixture = button("Fixture…", lambda: FixtureDialog(self, workspace, self._day).open())
        duty = button(
            "International duty…", lambda: DutyDialog(self, workspace, self._player_id).open()
        )
        top = card(row(hint, None, self._metric, fixture, duty), self.grid, grow=self.grid)
        chosen, log = (
            card(self._title, self._text, self._why, None, row(self._decide, None), spacing=3),
            card(label("Decision log", "heading"), self.log),
        )
        chosen.setFixedSize(450, 185)
        log.setFixedHeight(185)
        self.setLayout(
            column(top, row(chosen, log, grow=log, spacing=12), grow=top, margin=12, spacing=12)
        )
        self._describe()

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

    def redraw(self) -> None:
        club, request, briefing = (
            self.workspace.club,
            self.workspace.request,
            self.workspace.briefing,
        )
        self._metric.redraw()
        rows = [
            [
                one.day,
                name,
                wording.percent(one.estimate.probability),
                wording.short_advice(one.estimate),
                wording.decided(one),
                one.decided_by,
                one.why,
            ]
            for name, one in briefing.decisions
        ]
        self.log.show_rows(_LOG_HEADERS, rows)

        def work(progress: Progress) -> Week:
            return Week.work_out(
                club.plan.planner(request, progress), club.plan.typed(briefing.day)
            )

        # Typing waits, since the week on its way was read before anything typed now is saved.
        self.grid.setEnabled(False)
        self.run_long("Planning", work, self._show_week)

    def _show_week(self, week: Week) -> None:
        row, column = self.grid.currentIndex().row(), self.grid.currentIndex().column()
        self.grid.plan.put(week)
        self.grid.setEnabled(True)
        self.grid.setCurrentIndex(self.grid.plan.index(row, column))
        self._describe()

    def _save_minutes(self, player_id: int, day: date, minutes: float | None) -> None:
        club = self.workspace.club
        self.workspace.jobs.run(
            "Saving",
            lambda progress: club.edits.plan_minutes(player_id, day, minutes),
            lambda _: None,
        )

    def plan_day(self, day: date, session_type: str) -> None:
        club = self.workspace.club
        self.workspace.jobs.run(
            "Saving",
            lambda progress: club.edits.plan_day(day, session_type),
            lambda _: self.redraw(),
        )

    def _offer_day_types(self, section: int) -> None:
        week, header = self.grid.plan.week, self.grid.horizontalHeader()
        if week and 1 <= section <= DAYS:
            day, menu = week.planner.days[section - 1], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for kind in ("training", "match", "rest"):
                menu.addAction(kind.capitalize(), partial(self.plan_day, day, kind))
            menu.addSeparator()
            menu.addAction(
                "Fixture and its value…", lambda: FixtureDialog(self, self.workspace, day).open()
            )
            menu.popup(
                header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height()))
            )

    def _describe(self) -> None:
        session = self.grid.plan.session_at(self.grid.currentIndex())
        player = self.workspace.records.players.get(self._player_id or 0)
        estimate = session.estimate if session else None
        self._decide.setEnabled(estimate is not None)
        fixture = self.workspace.records.fixtures.get(self._day)
        against = f", against {fixture.opponent}" if fixture and fixture.opponent else ""
        self._title.setText(
            f"{player.name}, {self._day:%a} {day_text(self._day, year=False)}{against}"
            if player and session
            else "Choose a player's day"
        )
        self._why.setText(
            ". ".join(reason.text for reason in estimate.reasons[:2]) if estimate else ""
        )
        if estimate:
            risk = (
                f"{wording.percent(estimate.probability)} ({wording.interval(estimate)}) in "
                f"{estimate.minutes:.0f} minutes, {estimate.times_usual:.1f} times the usual."
            )
            self._text.setText(f"{risk} {wording.advice(estimate)}")
        else:
            self._text.setText(
                (session.unavailable or "No session is planned") + "."
                if session
                else "Later days assume no new injury before them."
            )

    def _log_decision(self) -> None:
        session = self.grid.plan.session_at(self.grid.currentIndex())
        player = self.workspace.records.players.get(self._player_id or 0)
        if player and session and session.estimate:
            DecisionDialog(
                self,
                self.workspace,
                player,
                self._day,
                session.session_type,
                session.estimate,
                is_limited=session.is_limited,
            ).open()
