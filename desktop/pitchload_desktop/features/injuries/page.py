"""Injuries: the register with its timeline and returns to play, and the season audit."""

from datetime import date, timedelta

import pandas as pd

from pitchload_desktop.features.fitted_table import FittedTable
from pitchload_desktop.features.injuries import audit_wording, charts
from pitchload_desktop.features.injuries.case.view import CaseDialog
from pitchload_desktop.features.injuries.dialog import InjuryDialog, ReturnDialog
from pitchload_desktop.features.injuries.illnesses import IllnessView
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.page import Page, Printable, Shows
from pitchload_desktop.ui.parts import Tabs, button, card, choice, column, label, offer, row
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.audit import Audit
from pitchload_engine.domain.cases import Case
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import day_text, span_text
from pitchload_engine.medical import audits
from pitchload_engine.reports import norms
from pitchload_engine.reports.narrowing import in_choice

_LEAST_NEEDED_FIRST = ("severity", "onset", "tissue", "session_type", "mechanism", "recurrence")
"""Columns of the register that give way on a small screen. Each is in the case file."""


def _still_out(case: Case) -> str:
    if case.stand_down and case.stand_down.holds_on(case.day):
        return f"Stood down until {day_text(case.stand_down.ends)}"
    if case.expected is None:
        return "No date given"
    return (
        f"{'Overdue since' if case.expected < case.day else 'Expected'} {day_text(case.expected)}"
    )


_Register = tuple[pd.DataFrame, pd.DataFrame, list[Case]]
"""The injuries, how far those who are back have come, and the open cases."""


class RegisterView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table, self.returns, self._timeline = (
            FittedTable(workspace, elastic=("player", "diagnosis"), optional=_LEAST_NEEDED_FIRST),
            FittedTable(workspace, elastic=("Player", "Injury"), optional=("Accels %",)),
            ChartView(),
        )
        self._correct, self._empty = (
            button("Correct…", self._open),
            label(role="muted"),
        )
        self._case = button("Case file…", self._open_file)
        self.table.activated.connect(self._open_file)
        self._record = button("Record the return…", self._record_return)
        self.table.picked.connect(self._enable)
        add = button("Add injury…", lambda: InjuryDialog(self, workspace, None).open(), "primary")
        cases = card(
            row(
                label("Register", "heading"),
                self._empty,
                None,
                button("Export…", self.table.export),
                self._case,
                self._correct,
                self._record,
                add,
            ),
            self.table,
            grow=self.table,
        )
        self._timeline_card = card(self._timeline)
        self._returns_title = label(role="strong")
        self._returns_card = card(
            self._returns_title,
            self.returns,
            label(wording.REGAINED_NOTE, "small"),
        )
        for part in (self._timeline_card, self._returns_card):
            part.setFixedHeight(200)
        self._returns_card.setMinimumWidth(740)
        self.setLayout(
            column(
                cases,
                row(self._returns_card, self._timeline_card, grow=self._timeline_card, spacing=12),
                grow=cases,
                spacing=12,
            )
        )

    def _open_case(self) -> Injury | None:
        chosen = (
            injury for injury in self.workspace.records.injuries if injury.record == self.table.key
        )
        return next((injury for injury in chosen if not injury.return_date), None)

    def _enable(self) -> None:
        for offered in (self._case, self._correct):
            offered.setEnabled(self.table.key is not None)
        self._record.setEnabled(self._open_case() is not None)

    def _record_return(self) -> None:
        if case := self._open_case():
            ReturnDialog(self, self.workspace, case).open()

    def _open_file(self) -> None:
        if self.table.position is not None:
            name = self.table.frame["player"].iloc[self.table.position]
            CaseDialog(self, self.workspace, self.table.key, name).open()

    def _open(self) -> None:
        if self.table.key is not None:
            InjuryDialog(self, self.workspace, None, self.table.key).open()

    def redraw(self) -> None:
        club, day = self.workspace.club, self.workspace.briefing.day

        def work(progress: Progress) -> _Register:
            returns = norms.return_to_play(club.medical.workload(day))
            return club.reports.table("injuries"), returns, club.medical.open_cases(day)

        self.run_for_club("Loading", day, work, self._show, Lane.VIEWS)

    def _in_view(self, of_club: _Register) -> _Register:
        (listed, returns, open_cases), workspace = of_club, self.workspace
        members = workspace.records.teams.members(workspace.team, workspace.briefing.day)
        open_cases = [case for case in open_cases if case.injury.player_id in members]
        # A case that a player brought from another team is this one's to treat.
        is_open = listed.index.isin([case.injury.record for case in open_cases])
        is_listed = in_choice(listed, workspace.records, workspace.team) | is_open
        return listed.loc[is_listed], returns[returns.index.isin(members)], open_cases

    def _show(self, of_club: _Register) -> None:
        cases, returns, open_cases = self._in_view(of_club)
        day = self.workspace.briefing.day
        cases.pop("expected_return")
        told = {case.injury.record: _still_out(case) for case in open_cases}
        still_out = cases.index.map(told.get)
        if still_out.notna().any():
            cases.insert(3, "still_out", still_out)
        cases.insert(1, "diagnosis", cases.pop("diagnosis"))
        self.table.show_frame(cases.astype({"days_lost": float})[::-1], wording.heading)
        self._empty.setText(
            f"{len(still_out.dropna())} still out. Double-click an injury for its case file."
            if len(cases)
            else "None yet. Add one, or drop an injury log on this window."
        )
        through = self.workspace.briefing.data_through or day
        week = span_text(through - timedelta(days=6), through)
        self._returns_title.setText(
            f"Return to play: {week}, against the four weeks before the injury"
        )
        self.returns.show_frame(returns)
        self._returns_card.setVisible(len(returns) > 0)
        chart = charts.timeline(
            self.workspace.records, self.workspace.briefing.day, theme.current(), set(cases.index)
        )
        self._timeline_card.setVisible(chart is not None)
        if chart:
            self._timeline.show_chart(chart, theme.current())


class AuditView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._audit: Audit | None = None
        self.season, self.against, self._summary = choice({}), choice({}), label(wrap=True)
        for box in (self.season, self.against):
            box.setMinimumWidth(110)
            box.activated.connect(self.redraw)
        self.rates, self._areas, self._severities = (Table(workspace) for _ in range(3))
        self.rates.setFixedHeight(168)
        self._matrix = ChartView()
        printing = button("Print…", lambda: workspace.report_wanted.emit("audit", self._audit))
        top = row(
            label("Season", "heading"),
            self.season,
            label("against"),
            self.against,
            None,
            button("Export…", self.rates.export),
            printing,
        )
        self._details = [card(self._severities), card(self._areas), card(self._matrix)]
        below = row(spacing=12)
        for part, share in zip(self._details, (25, 38, 29), strict=True):
            below.addWidget(part, share)
        self.setLayout(
            column(
                card(
                    top,
                    self._summary,
                    self.rates,
                    label(audit_wording.METHOD, "small", wrap=True),
                    None,
                ),
                below,
                grow=below,
                spacing=12,
            )
        )

    def redraw(self) -> None:
        club, day = self.workspace.club, self.workspace.briefing.day
        team = self.workspace.team
        first, against = [
            date.fromordinal(box.currentData()) if box.currentData() else None
            for box in (self.season, self.against)
        ]
        self.run_long(
            "Counting",
            lambda progress: audits.audit(club.medical.workload(day), first, against, team),
            self._show,
        )

    def printables(self) -> list[Printable]:
        return [Printable("audit", audit=self._audit)]

    def _show(self, audit: Audit) -> None:
        self._audit, firsts = (
            audit,
            {name: first.toordinal() for first, name in audit.seasons.items()},
        )
        offer(self.season, {first: name for name, first in firsts.items()}, firsts[audit.this.name])
        others = {first: name for name, first in firsts.items() if name != audit.this.name}
        offer(
            self.against,
            others if audit.other else {None: "None", **others},
            audit.other and firsts[audit.other.name],
        )
        self._summary.setText(
            f"{audit_wording.summary(audit.this)} {audit_wording.comparison(audit)}"
        )
        for part in (self.rates, *self._details):
            part.setVisible(audit.this.covered is not None)
        self.rates.show_rows(*audit_wording.rates(audit))
        self._areas.show_rows(*audit_wording.areas(audit.this))
        self._severities.show_rows(*audit_wording.severities(audit))
        chart = charts.matrix(audit.this, theme.current())
        self._details[1].setVisible(audit.this.covered is not None and bool(audit.this.areas))
        self._details[2].setVisible(audit.this.covered is not None and chart is not None)
        if chart:
            self._matrix.show_chart(chart, theme.current())


class InjuriesPage(Page):
    shows = Shows.FACTS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs = Tabs(
            {
                "Register": lambda: RegisterView(workspace),
                "Illnesses": lambda: IllnessView(workspace),
                "Season audit": lambda: AuditView(workspace),
            }
        )
        self.setLayout(column(self.tabs, margin=12))

    def redraw(self) -> None:
        """Each view redraws itself."""
