"""Model: how the estimates would really have done on this club's own history."""

from datetime import timedelta

from PySide6.QtWidgets import QGridLayout, QWidget

from pitchload_desktop.features.model.charts import charts
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import card, choice, label, row, scrolling
from pitchload_desktop.ui.plot import ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.progress import Progress
from pitchload_engine.reports.track_record import TrackRecord, figure_rows, track_record
from pitchload_engine.risk.replays import MODELS

_READING = (
    "AUC is how often an injury session was ranked above an uninjured one: 0.50 is chance. Matches "
    "are riskier than training, so the fair test is within session type. Lower is better for the "
    "Brier score and the calibration error. Brackets hold 95% intervals, from resampling players."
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
        for index, view in enumerate(self._views):
            view.setFixedHeight(205)
            grid.addWidget(view, index // 3, index % 3)
            grid.setColumnStretch(index % 3, 1)
        self._figures, self._importance = Table(workspace, stretch=0), Table(workspace, stretch=0)
        self._figures.setFixedHeight(148)
        self._importance.setFixedHeight(260)
        self._scored: list[QWidget] = [
            card(grid),
            card(self._figures, label(_READING, "small", wrap=True)),
        ]
        self._features = card(
            label("What XGBSE, the challenger fitted on this club, leans on", "heading"),
            self._importance,
        )
        summary = card(
            row(label("How it would have done here", "title"), None, self.model, self.period),
            self._invented,
            self._plainly,
        )
        self.setLayout(scrolling(summary, *self._scored, self._features))

    def redraw(self) -> None:
        club, day, model = (
            self.workspace.club,
            self.workspace.briefing.day,
            self.model.currentData(),
        )
        first = day - timedelta(days=self.period.currentData())
        self._invented.setVisible(self.workspace.records.settings.invented == "yes")
        self._plainly.setText("Replaying each week from what was known at the time…")
        for part in (*self._scored, self._features):
            part.hide()

        def work(progress: Progress) -> TrackRecord:
            return track_record(club.risk.replay(first, day, model, progress=progress))

        self.run_long("Replaying", work, self._show)

    def _show(self, record: TrackRecord) -> None:
        of_club = ["This is for the whole club, which shares one model."] * bool(
            self.workspace.team
        )
        self._plainly.setText("\n".join([*record.plainly, *of_club]))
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
