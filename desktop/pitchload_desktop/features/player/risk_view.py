"""A player's estimate and its reasons, risk and load over time, and injury history."""

from PySide6.QtWidgets import QGridLayout

from pitchload_desktop.features.injuries.dialog import InjuryDialog, ReturnDialog, open_case
from pitchload_desktop.features.plan.limit_card import todays_advice
from pitchload_desktop.features.player import charts, second_opinion
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import Part, Scroller, button, card, column, label, row
from pitchload_desktop.ui.pickers import MetricPicker, span_picker
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.updating import awaited_estimates
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import PlayerBriefing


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
        self.injuries.activated.connect(self._correct_injury)
        self._correct = button("Correct…", self._correct_injury)
        self.injuries.picked.connect(
            lambda: self._correct.setEnabled(self.injuries.position is not None)
        )
        add = button(
            "Add injury…", lambda: InjuryDialog(self, workspace, workspace.player_id).open()
        )

        self._minutes.setFixedHeight(185)
        summary = card(self.estimate, self._minutes, grow=self.estimate)
        summary.setFixedWidth(370)
        history = card(
            row(label("Injury history", "strong"), self._no_injuries, None, self._correct, add),
            self.injuries,
        )
        tables = row(spacing=12)
        for part, share in ((card(self._weeks, self._week_note), 6), (history, 5)):
            part.setFixedHeight(205)
            tables.addWidget(part, share)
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
        one = self.workspace.player
        if one and self.injuries.position is not None:
            InjuryDialog(
                self, self.workspace, one.player.id, one.injuries[self.injuries.position].record
            ).open()

    def _estimate_parts(self, one: PlayerBriefing) -> list[Part]:
        briefing, estimate = self.workspace.briefing, one.estimate
        notes: list[Part] = [label(note, "alert", wrap=True) for note in one.also_to_review]
        advice = todays_advice(self.workspace, one)
        if one.awaits_estimate and not one.absence:
            return [awaited_estimates(self.workspace), *notes]
        if estimate is None or one.absence:
            if case := open_case(self.workspace, one.player.id):
                record = button(
                    "Record the return…",
                    lambda: ReturnDialog(self, self.workspace, case).open(),
                    "primary",
                )
                notes.append(row(record, None))
            return [advice, *notes]
        risk = (
            f"{wording.percent(estimate.probability)}, {wording.against_usual(briefing, estimate)}"
        )
        parts: list[Part] = [
            advice,
            *notes,
            row(label(risk, "strong"), label(wording.TIER_MARKS[estimate.tier], "alert"), None),
            label(wording.meaning(briefing, estimate), "muted", wrap=True),
            label("What moves the risk", "heading"),
        ]
        for reason in estimate.reasons:
            words = label(reason.text, wrap=True)
            parts.append(row(words, label(f"×{reason.factor:.2f}", "strong"), grow=words))
        if not estimate.reasons:
            parts.append(
                label("Nothing on record sets this player apart from the usual.", wrap=True)
            )
        if one.outlook:
            parts.append(label(second_opinion.OUTLOOK, "heading"))
            parts += [label(words, wrap=True) for words in second_opinion.outlook(one.outlook)]
        return parts

    def redraw(self) -> None:
        briefing, one, colours = self.workspace.briefing, self.workspace.player, theme.current()
        self._metric.redraw()
        if one is None:
            return
        self.estimate.show_parts(*self._estimate_parts(one), spacing=5)
        self._minutes.setVisible(one.curve is not None and not one.absence)
        if one.curve and one.estimate:
            self._minutes.show_chart(
                charts.risk_by_minutes(one.curve, one.estimate, colours), colours
            )
        self._risk.show_chart(
            charts.risk_over_time(briefing, one, self._span.currentData(), colours), colours
        )
        self._load.show_chart(
            charts.load_over_time(briefing, one, self._span.currentData(), colours), colours
        )
        self._weeks.show_rows(
            wording.week_headers(briefing)[:4], [cells[:4] for cells in wording.week_rows(one)]
        )
        self._week_note.setText(wording.week_note(briefing))
        rows = [(injury.injury_date, wording.injury_row(injury)) for injury in one.injuries]
        self.injuries.show_rows(
            ["Date", "Injury", "Days lost"], [[day, cells[1], cells[3]] for day, cells in rows]
        )
        self._no_injuries.setVisible(not rows)
