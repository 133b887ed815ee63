"""Model: how the estimates would really have done on this club's own history."""

from datetime import timedelta

from PySide6.QtWidgets import QGridLayout, QWidget

from pitchload_desktop.features.model.charts import charts
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import (
    Details,
    Part,
    Scroller,
    card,
    choice,
    column,
    figure,
    label,
    row,
    scrolling,
)
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.advice import NO_PROOF
from pitchload_engine.domain.model_names import MODELS
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import count
from pitchload_engine.reports.limit_record import LimitRecord, verdict
from pitchload_engine.reports.track_record import TrackRecord, figure_rows, track_record

_READING = (
    "AUC is how often an injury session was ranked above an uninjured one: 0.50 is chance. Matches "
    "are riskier than training, so the fair test is within session type. Lower is better for the "
    "Brier score and the calibration error. Brackets hold 95% intervals, from resampling players."
)

_KIND_HEIGHT = 76
_HOW = "Each past week is replayed with only what was known at the time."


def _limit_card(record: LimitRecord) -> Part:
    found, injuries = record.contrast, count(record.injuries, "injury", "injuries")
    figures = row(
        figure(f"{record.share:.0%} limited", record.counted),
        figure(f"{record.caught} of {injuries}", f"came in those. Chance: {record.by_chance:.1f}")
        if record.injuries
        else figure("No injuries", "are on record in these sessions"),
        figure(f"{found.per_minute:.1f} times as risky", "a minute as the others. Chance: 1.0")
        if found
        else figure("Too few injuries", "to say whether those were riskier"),
        figure(f"{found.interval} times", "is where the true figure probably lies")
        if found
        else None,
        spacing=24,
    )
    for place in range(figures.count()):
        figures.setStretch(place, 1)
    return column(
        label("Matches" if record.is_match else "Training", "heading"), figures, spacing=2
    )


class ModelPage(Page):
    shows = Shows.ESTIMATES
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.model = choice(MODELS)
        self.period = choice(
            {365: "The last year", 730: "The last two years", 36_500: "All of the records"}
        )
        for box in (self.model, self.period):
            box.activated.connect(self.redraw)
        self._plainly, self._invented = (
            label(wrap=True),
            label("This club is invented, so these figures say nothing about accuracy.", "alert"),
        )
        self._views = [ChartView() for _ in range(6)]
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        gain, self._expected, *curves = self._views
        self._expected.setFixedHeight(215)
        for index, view in enumerate([gain, *curves]):
            view.setFixedHeight(205)
            grid.addWidget(view, index // 3, index % 3)
            grid.setColumnStretch(index % 3, 1)
        self._figures, self._importance = Table(workspace, stretch=0), Table(workspace, stretch=0)
        self._figures.setFixedHeight(148)
        self._importance.setFixedHeight(260)
        self._scored: list[QWidget] = [
            card(self._expected),
            card(grid),
            card(self._figures, label(_READING, "small", wrap=True)),
        ]
        self._features = card(
            label("What XGBSE, the challenger fitted on this club, leans on", "heading"),
            self._importance,
        )
        self._verdict, self._about = label(role="figure", wrap=True), label(wrap=True)
        self._limits = Scroller()
        question = label("Were the sessions that it would have limited riskier?", "heading")
        summary = card(
            row(question, None, self.model, self.period),
            self._verdict,
            self._invented,
            self._about,
            self._limits,
        )
        self._details = Details(
            "scores, curves and models", card(self._plainly), *self._scored[1:], self._features
        )
        self.setLayout(scrolling(summary, self._scored[0], self._details))

    def redraw(self) -> None:
        club, day, model = (
            self.workspace.club,
            self.workspace.briefing.day,
            self.model.currentData(),
        )
        first = day - timedelta(days=self.period.currentData())
        self._invented.setVisible(self.workspace.records.settings.invented == "yes")
        self._verdict.setText("Replaying…")
        self._about.setText(_HOW)
        for part in (*self._scored, self._limits, self._details):
            part.hide()

        def work(progress: Progress) -> TrackRecord:
            return track_record(club.risk.replay(first, day, model, progress=progress))

        self.run_for_club("Replaying", (first, model), work, self._show)

    def _show(self, record: TrackRecord) -> None:
        of_club = ["This is for the whole club, which shares one model."] * bool(
            self.workspace.team
        )
        self._verdict.setText(verdict(record.limits))
        self._about.setText(" ".join([_HOW, record.plainly[0], *of_club]))
        self._limits.show_parts(
            *map(_limit_card, record.limits), label(NO_PROOF, "muted"), spacing=14
        )
        self._limits.setFixedHeight(_KIND_HEIGHT * len(record.limits) + 20)
        self._limits.setVisible(bool(record.limits))
        self._plainly.setText("\n".join(record.plainly[1:]))
        self._details.show()
        if record.scores:
            colours = theme.current()
            for view, chart in zip(
                self._views, charts(record.scores, record.first_day, colours), strict=True
            ):
                view.show_chart(chart, colours)
            self._figures.show_rows(["Measure", *record.scores.figures], figure_rows(record.scores))
        for part in self._scored:
            part.setVisible(record.scores is not None)
        rows = [
            [name, f"{share:.1%}", "Kept" if is_kept else "Dropped"]
            for name, share, is_kept in record.importance
        ]
        self._importance.show_rows(["Feature", "Share of gain", "95% selection"], rows)
        self._features.setVisible(bool(rows))
