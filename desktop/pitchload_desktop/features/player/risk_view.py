"""A player's estimate and its reasons, risk and load over time, and injury history."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy

from pitchload_desktop.features.injuries.dialog import InjuryDialog, ReturnDialog, open_case
from pitchload_desktop.features.plan.limit_card import todays_advice
from pitchload_desktop.features.player import charts, second_opinion
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.page import Page, Printable, Shows
from pitchload_desktop.ui.parts import Details, Part, Scroller, button, card, column, label, row
from pitchload_desktop.ui.pickers import MetricPicker, span_picker
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.updating import awaited_estimates
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import PlayerBriefing

_MOST_MEASURES, _WEEK_ROW = 10, 20


def _spaced(words: QLabel) -> QLabel:
    words.setContentsMargins(0, 8, 0, 0)
    return words


class RiskView(Page):
    shows = Shows.BOTH

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._metric, self._span = MetricPicker(workspace), span_picker(112)
        self._span.activated.connect(self.redraw)
        self.pickers = self._metric, self._span
        """The page shows them in its top row."""
        self.estimate, self._minutes, self._risk, self._load = (
            Scroller(),
            ChartView(),
            ChartView(),
            ChartView(),
        )
        self._weeks, self._week_note = Table(workspace, stretch=0), label(role="small", wrap=True)
        self.injuries, self._no_injuries = (
            Table(workspace, stretch=1),
            label("None recorded.", "muted"),
        )
        self._weeks.verticalHeader().setMinimumSectionSize(_WEEK_ROW)
        self._weeks.verticalHeader().setDefaultSectionSize(_WEEK_ROW)
        self.injuries.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.injuries.activated.connect(self._correct_injury)
        self._correct = button("Correct…", self._correct_injury)
        self.injuries.picked.connect(
            lambda: self._correct.setEnabled(self.injuries.position is not None)
        )
        add = button(
            "Add injury…", lambda: InjuryDialog(self, workspace, workspace.player_id).open()
        )

        self._details: Details | None = None
        self._minutes.setFixedHeight(185)
        summary = card(self.estimate, self._minutes, grow=self.estimate)
        summary.setFixedWidth(350)
        history = card(
            row(label("Injury history", "strong"), None, self._correct, add),
            self._no_injuries,
            self.injuries,
            grow=self.injuries,
        )
        weeks = card(self._weeks, None, self._week_note)
        weeks.setFixedWidth(450)
        tables = row(weeks, history, grow=history, spacing=12)
        self.injuries.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.injuries.setMinimumHeight(140)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        grid.addWidget(summary, 0, 0, 2, 1)
        over_time = column(self._risk, self._load)
        for place in range(over_time.count()):
            over_time.setStretch(place, 1)
        grid.addWidget(card(over_time), 0, 1)
        grid.addLayout(tables, 1, 1)
        grid.setRowStretch(0, 1)

    def _correct_injury(self) -> None:
        listed = self.workspace.player
        if listed and self.injuries.position is not None:
            InjuryDialog(
                self,
                self.workspace,
                listed.player.id,
                listed.injuries[self.injuries.position].record,
            ).open()

    def _estimate_parts(self, listed: PlayerBriefing) -> list[Part]:
        briefing, estimate = self.workspace.briefing, listed.estimate
        notes: list[Part] = [label(note, "alert", wrap=True) for note in listed.also_to_review]
        advice = todays_advice(self.workspace, listed)
        if listed.awaits_estimate and not listed.absence:
            return [awaited_estimates(self.workspace), *notes]
        if estimate is None or listed.absence:
            if case := open_case(self.workspace, listed.player.id):
                record = button(
                    "Record the return…",
                    lambda: ReturnDialog(self, self.workspace, case).open(),
                    "primary",
                )
                notes.append(row(record, None))
            return [advice, *notes]
        against = wording.against_usual(briefing, estimate)
        risk = f"Risk {wording.percent(estimate.probability)}, {against}"
        parts: list[Part] = [advice, *notes, _spaced(label("What moves the risk", "heading"))]
        for reason in estimate.reasons:
            words = label(reason.text, wrap=True)
            parts.append(row(words, label(wording.effect(reason.factor), "strong"), grow=words))
        if not estimate.reasons:
            parts.append(
                label("Nothing on record sets this player apart from the usual.", wrap=True)
            )
        told = label(risk, "strong", wrap=True)
        tier = label(wording.TIER_MARKS[estimate.tier], "alert")
        details = [label(wording.likely_range(estimate), wrap=True)]
        if listed.outlook:
            details.append(label(second_opinion.OUTLOOK, "strong"))
            details += [label(words, wrap=True) for words in second_opinion.outlook(listed.outlook)]
        is_open = self._details is not None and self._details.is_open
        self._details = Details("range and second opinion", *details, is_open=is_open)
        chance = label(wording.chance(briefing, estimate), "muted", wrap=True)
        return [*parts, row(_spaced(told), _spaced(tier), grow=told), chance, self._details]

    def printables(self) -> list[Printable]:
        return [Printable("player", alone=True)]

    def redraw(self) -> None:
        briefing, listed, colours = self.workspace.briefing, self.workspace.player, theme.current()
        self._metric.redraw()
        if listed is None:
            return
        self.estimate.show_parts(*self._estimate_parts(listed), spacing=5)
        self._minutes.setVisible(listed.curve is not None and not listed.absence)
        if listed.curve and listed.estimate:
            self._minutes.show_chart(
                charts.risk_by_minutes(listed.curve, listed.estimate, colours), colours
            )
        self._risk.show_chart(
            charts.risk_over_time(briefing, listed, self._span.currentData(), colours), colours
        )
        self._load.show_chart(
            charts.load_over_time(briefing, listed, self._span.currentData(), colours), colours
        )
        weeks = [cells[:4] for cells in wording.week_rows(listed)]
        compared = [cells for cells in weeks if cells[2] != wording.UNKNOWN]
        # A measure with no usual week gives way where the table would otherwise scroll.
        shown = compared if compared and len(weeks) > _MOST_MEASURES else weeks
        self._weeks.show_rows(wording.week_headers(briefing)[:4], shown)
        self._weeks.fit_rows(_MOST_MEASURES)
        self._week_note.setText(wording.week_note(briefing))
        rows = [
            [injury.injury_date, wording.briefly(injury), wording.injury_row(injury)[3]]
            for injury in listed.injuries
        ]
        self.injuries.show_rows(["Date", "Injury", "Days lost"], rows)
        self._no_injuries.setVisible(not rows)
