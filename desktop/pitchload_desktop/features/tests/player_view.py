"""One player's latest result of each test, beside the trend of the chosen one."""

from datetime import date

from pitchload_desktop.features.tests import wording
from pitchload_desktop.features.tests.grid import ResultsDialog
from pitchload_desktop.features.tests.trend_view import TrendView
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, card, label, row, tell
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.screening import (
    PLAIN_MEASURE,
    Comparison,
    Definition,
    Results,
    TypedResult,
)
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical import screening

_Latest = list[tuple[Comparison, list[Comparison]]]
"""Each of the player's results, with the squad's of that measure."""


class PlayerTests(Page):
    shows = Shows.FACTS
    typed = (TypedResult, Definition)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._player_id: int | None = None
        self._injured_on: date | None = None
        self._results, self._latest = Results(), _Latest()
        self._headline, self._note = (
            label(role="heading", wrap=True),
            label(role="muted", wrap=True),
        )
        self._type = button("Type results…", self._type_results)
        self.table, self.trend = Table(workspace, stretch=0), TrendView()
        self.table.picked.connect(self._show_trend)
        top = row(self._headline, self._type, grow=self._headline)
        self._detail = card(self.trend, grow=self.trend)
        self.earlier, self._earlier_title = Table(workspace, stretch=0), label(role="strong")
        listing = card(top, self._note, self.table, self._earlier_title, self.earlier)
        both = row(listing, self._detail, spacing=12)
        both.setStretch(0, 5)
        both.setStretch(1, 3)
        self.setLayout(both)

    def show_player(self, player_id: int, injured_on: date | None = None) -> None:
        """With `injured_on`, the baseline is the player's from before that day."""
        if (player_id, injured_on) != (self._player_id, self._injured_on):
            self._player_id, self._injured_on = player_id, injured_on
            self._club_changed()

    def redraw(self) -> None:
        club, day = self.workspace.club, self.workspace.briefing.day
        player_id, before = self._player_id or 0, self._injured_on

        def work(progress: Progress) -> tuple[Results, _Latest]:
            results = club.screening.results()
            latest = screening.latest(results, player_id, day, before)
            latest.sort(key=lambda found: found.day, reverse=True)
            return results, [(f, screening.squad(results, f.measure, day)) for f in latest]

        self.run_long("Comparing the tests", work, self._show)

    def _show(self, loaded: tuple[Results, _Latest]) -> None:
        chosen = self._chosen()
        self._results, self._latest = loaded
        latest = [found for found, _ in self._latest]
        current = [found for found in latest if found.day >= (self._injured_on or date.min)]
        flagged = [found for found in current if wording.flag(found)]
        since = " since the injury" * bool(self._injured_on)
        unflagged = f"No {'real drop or asymmetry' if current else 'test results'}{since}"
        self._headline.setText(flagged[0].text if flagged else unflagged)
        note = f"The latest result of each test. {wording.CHANGE}"
        if self._injured_on:
            note += f" The baseline is from before the injury of {day_text(self._injured_on)}."
        self._note.setText(note if latest else wording.HOW_TO_START)
        self._type.setEnabled(bool(self._results.definitions))
        rows = [{"Test": self._name(f)} | wording.cells(f, squad) for f, squad in self._latest]
        self.table.show_frame(wording.frame(rows))
        for part in (self._detail, self.earlier, self._earlier_title):
            part.setVisible(bool(latest))
        wanted = [found.measure for found in (chosen, *flagged) if found]
        measures = [found.measure for found in latest]
        self.table.selectRow(next((measures.index(m) for m in wanted if m in measures), 0))

    def _name(self, found: Comparison) -> str:
        """The measure is named only where the test has several in the table."""
        is_alone = sum(other.measure.test == found.measure.test for other, _ in self._latest) == 1
        return (found.measure._replace(name=PLAIN_MEASURE) if is_alone else found.measure).label

    def _chosen(self) -> Comparison | None:
        return None if self.table.position is None else self._latest[self.table.position][0]

    def _show_trend(self) -> None:
        if self.table.position is not None:
            found, squad = self._latest[self.table.position]
            day = self.workspace.briefing.day
            history = self.trend.show_result(self._results, found, squad, day, self._injured_on)
            self._earlier_title.setText(f"{found.measure.label}, day by day")
            rows = [{"Tested": past.day} | wording.cells(past, []) for past in reversed(history)]
            self.earlier.show_frame(wording.frame(rows))

    def _type_results(self) -> None:
        chosen, workspace = self._chosen(), self.workspace
        measure = chosen.measure if chosen else next(iter(self._results.definitions), None)
        if measure is None:
            tell(self, "The club has no tests yet. Add one with New test, on the Tests page.")
            return
        day = workspace.records.today
        ResultsDialog(self, workspace, self._results, measure, day, self._player_id).open()
