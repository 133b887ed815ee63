"""Tests: who has a real drop or an asymmetry, above the squad's results and one player's trend."""

from datetime import date
from functools import partial

from msgspec import Struct
from PySide6.QtWidgets import QComboBox

from pitchload_desktop.features.tests import wording
from pitchload_desktop.features.tests.definition_dialog import DefinitionDialog
from pitchload_desktop.features.tests.grid import ResultsDialog
from pitchload_desktop.features.tests.trend_view import TrendView
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import Scroller, button, card, column, frame, label, offer, row
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.screening import Comparison, Definition, Measure, Results, TypedResult
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical import screening

_ROUND_DAYS = 28
_LINE_HEIGHT, _MOST_LINES = 22, 5


class _Overview(Struct, frozen=True):
    results: Results
    day: date
    members: set[int]
    """Of the team in view. What counts as a real change still rests on the whole club."""
    last_tested: date | None
    findings: list[Comparison]
    """Those of the four weeks to the last test, however long ago that was."""


def _overview(results: Results, day: date, members: set[int]) -> _Overview:
    tested = (
        d for measure in results.values for player in members for d in results.days(measure, player)
    )
    last = max((d for d in tested if d <= day), default=None)
    found = screening.findings(results, day, (day - last).days + _ROUND_DAYS) if last else []
    return _Overview(results, day, members, last, [f for f in found if f.player_id in members])


class TestsPage(Page):
    shows = Shows.FACTS
    typed = (TypedResult, Definition)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._overview = _Overview(Results(), date.min, set(), None, [])
        self._club: object = None
        self._squad: list[Comparison] = []
        self._measure: Measure | None = None
        self._player_id: int | None = None
        self._headline, self._period = label(role="title"), label(role="muted", wrap=True)
        self._findings = Scroller()
        self._type = button("Type results…", self._type_results, "primary")
        lead = card(
            row(self._headline, None, button("New test…", self._define), self._type),
            self._period,
            self._findings,
        )
        self.picker = QComboBox(maxVisibleItems=25)
        self.picker.setAccessibleName("Test")
        self.picker.setFixedWidth(340)
        self.picker.activated.connect(self._pick_measure)
        self._note = label(role="muted", wrap=True)
        self.table, self.trend = Table(workspace, stretch=0), TrendView()
        self.table.picked.connect(self._show_trend)
        self.table.doubleClicked.connect(self._correct)
        settings = button("Unit and thresholds…", lambda: self._define(self._measure))
        listing = card(row(self.picker, None, settings), self._note, self.table, grow=self.table)
        self._links = frame(
            "clear",
            row(
                button("Correct this result…", self._correct, "link"),
                button(
                    "Open the player", lambda: workspace.player_wanted.emit(self._player_id), "link"
                ),
                None,
                spacing=18,
            ),
        )
        self._detail = card(self.trend, self._links, grow=self.trend)
        both = row(listing, self._detail, spacing=12)
        both.setStretch(0, 8)
        both.setStretch(1, 5)
        self._body = frame("clear", both)
        self._body.hide()
        layout = column(lead, self._body, margin=12, spacing=12, grow=self._body)
        layout.addStretch()
        self.setLayout(layout)

    def redraw(self) -> None:
        club, day = self.workspace.club, self.workspace.briefing.day
        members = self.workspace.records.teams.members(self.workspace.team, day)
        if club is not self._club:
            self._club, self._measure, self._player_id = club, None, None
        self.run_long(
            "Comparing the tests",
            lambda _: _overview(club.screening.results(), day, members),
            self._show,
        )

    def _show(self, overview: _Overview) -> None:
        known = self._overview.results.definitions
        self._overview, measures = overview, overview.results.definitions
        self._squad = []  # The table's rows are of the results as they were.
        self._show_findings(overview)
        self._type.setEnabled(bool(measures))
        self._body.setVisible(bool(measures))
        if not measures:
            return
        # A test that was just defined, renamed or given its unit comes into view.
        new = [measure for measure in measures if measure not in known]
        if self._measure and len(new) == 1:
            self._measure = new[0]
        first = next(iter(overview.findings), None)
        if self._measure in measures:
            self._select(self._measure, self._player_id)
        else:
            self._select(
                first.measure if first else next(iter(measures)), first.player_id if first else None
            )

    def _show_findings(self, overview: _Overview) -> None:
        last, findings = overview.last_tested, overview.findings
        if last:
            self._headline.setText(wording.headline(findings))
            self._period.setText(wording.period(last, _ROUND_DAYS, overview.day))
        else:
            is_later = any(overview.members & set(by) for by in overview.results.values.values())
            when = f" by {day_text(overview.day)}" if is_later else " yet"
            self._headline.setText(f"No test results{when}")
            self._period.setText("Choose a later date above." if is_later else wording.HOW_TO_START)
        lines = []
        for found in findings:
            name = overview.results.names[found.player_id]
            link = button(name, partial(self._select, found.measure, found.player_id), "link")
            link.setFixedWidth(180)
            flag = label(wording.flag(found), "muted" if found.is_injured else "alert")
            flag.setFixedWidth(100)
            said = label(found.text, "muted" if found.is_injured else "", wrap=True)
            lines.append(row(flag, link, said, grow=said))
        self._findings.show_parts(*lines)
        self._findings.setFixedHeight(_LINE_HEIGHT * min(len(lines), _MOST_LINES))
        self._findings.setVisible(bool(lines))

    def _pick_measure(self, index: int) -> None:
        self._select(list(self._overview.results.definitions)[index], self._player_id)

    def _select(self, measure: Measure, player_id: int | None) -> None:
        overview, measures = self._overview, list(self._overview.results.definitions)
        self._measure = measure
        offer(self.picker, dict(enumerate(m.label for m in measures)), measures.index(measure))

        def arrived(squad: list[Comparison]) -> None:
            if overview is self._overview and measure == self._measure:
                listed = [found for found in squad if found.player_id in overview.members]
                self._show_squad(measure, listed, player_id)

        self.workspace.jobs.run(
            "Comparing the tests",
            lambda _: screening.squad(overview.results, measure, overview.day),
            arrived,
            lane=Lane.VIEWS,
        )

    def _show_squad(self, measure: Measure, squad: list[Comparison], player_id: int | None) -> None:
        results = self._overview.results
        self._squad = squad = sorted(squad, key=lambda found: not wording.flag(found))
        rows = [{"Player": results.names[f.player_id]} | wording.cells(f, squad) for f in squad]
        self.table.show_frame(wording.frame(rows))
        self._note.setText(wording.about_measure(measure, results.definitions[measure], squad))
        self._note.setVisible(bool(self._note.text()))
        players = [found.player_id for found in squad]
        self._detail.setVisible(bool(squad))
        self.table.selectRow(players.index(player_id) if player_id in players else 0)

    def _chosen(self) -> Comparison | None:
        place = self.table.position
        return self._squad[place] if self._squad and place is not None else None

    def _show_trend(self) -> None:
        if found := self._chosen():
            self._player_id = found.player_id
            self.trend.show_result(self._overview.results, found, self._squad, self._overview.day)

    def _type_results(self) -> None:
        results, workspace = self._overview.results, self.workspace
        if self._measure:
            day = min(workspace.request.day or date.max, workspace.records.today)
            ResultsDialog(self, workspace, results, self._measure, day).open()

    def _correct(self) -> None:
        if found := self._chosen():
            results = self._overview.results
            ResultsDialog(
                self, self.workspace, results, found.measure, found.day, found.player_id
            ).open()

    def _define(self, measure: Measure | None = None) -> None:
        DefinitionDialog(self, self.workspace, self._overview.results, measure).open()
