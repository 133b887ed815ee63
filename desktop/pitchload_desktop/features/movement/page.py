"""Movement: one trace's segments, the squad's profiles, and the spike model."""

from collections.abc import Sequence
from itertools import compress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from pitchload_desktop.features.movement import charts, wording
from pitchload_desktop.features.movement.dialogs import PeriodsDialog, ZonesDialog
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.page import Page, Printable, Shows
from pitchload_desktop.ui.parts import (
    Details,
    Scroller,
    button,
    card,
    choice,
    column,
    figure,
    label,
    offer,
    row,
    scrolling,
)
from pitchload_desktop.ui.plot import Chart, ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.movement import Profiles, SpikeStudy, TraceSummary, TraceView
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import day_text, fold
from pitchload_engine.domain.trace_entries import PeriodsLeftOut, TraceEntry
from pitchload_engine.movement import profiles as profiling
from pitchload_engine.movement.spike_study import spike_study

_OF_CLUB = " The groups and the spikes are worked out from the whole club."
_MOST_ROWS = 40
_COUNTING = SpikeStudy(["Counting the spikes…"], [], [], [], [])
_NO_TRACES = (
    "No raw traces yet. Import the units' own 10 Hz files, or FIT, GPX or TCX files, to see speed "
    "traces, bouts and spikes. Until then, playing styles can come from GPS session summaries."
)


def _views(number: int, height: int) -> list[ChartView]:
    views = [ChartView() for _ in range(number)]
    for view in views:
        view.setFixedHeight(height)
        view.hide()
    return views


def _show_charts(views: list[ChartView], found: Sequence[Chart | None]) -> None:
    for index, view in enumerate(views):
        chart = found[index] if index < len(found) else None
        view.setVisible(chart is not None)
        if chart:
            view.show_chart(chart, theme.current())


def _evenly(views: list[ChartView]) -> QWidget:
    holder, layout = QWidget(), row(spacing=16)
    for view in views:
        layout.addWidget(view, 1)
    holder.setLayout(layout)
    return holder


class MovementPage(Page):
    shows = Shows.FACTS
    typed = (PeriodsLeftOut,)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._view: TraceView | None = None
        self._found: Profiles | None = None
        self._study, self._colours = _COUNTING, theme.current()
        self._is_complete = False
        self.day, self.player = choice({}), choice({})
        self.day.setMinimumWidth(130)
        self.player.setFixedWidth(360)
        self.day.activated.connect(self._offer_players)
        self.player.activated.connect(self._load_trace)
        self._periods = button("Leave periods out…", self._edit_periods)
        self._facts, self.trace_views = label(wrap=True), [*_views(1, 200), *_views(3, 200)]
        self._hint = label(
            f"Scroll over the trace to zoom, and drag to pan. {wording.ABOUT_SPIKES}",
            "small",
            wrap=True,
        )
        controls = row(
            self.day,
            self.player,
            None,
            self._periods,
            button("Speed zones…", lambda: ZonesDialog(self, workspace).open()),
        )
        self._drill, self._run_length = label(role="title", wrap=True), label(wrap=True)
        self._figures, self._peaks = Scroller(), Table(workspace)
        self._figures.setFixedHeight(50)
        self._peaks.activated.connect(self._show_chosen_row)
        self._lead = card(self._drill, self._run_length, spacing=2)
        trace = card(
            controls,
            self._figures,
            self._facts,
            self.trace_views[0],
            self._hint,
            _evenly(self.trace_views[1:3]),
        )
        self._squad = card(
            label("Everyone that day", "title"),
            self._peaks,
            label(f"{wording.ABOUT_PEAKS} Double-click a player to see their trace.", "small"),
        )

        self._basis, self._tried = label(role="muted", wrap=True), label(role="small", wrap=True)
        self._groups = label(wrap=True)
        styles = card(label("Playing styles", "title"), self._groups, self._basis)
        self._map, self._profiles = _views(1, 280), Table(workspace, stretch=0)
        self._map[0].setFixedWidth(380)
        self._profiles.setFixedHeight(280)
        profiles = card(
            label("Profiles", "title"),
            row(self._map[0], self._profiles),
            self._tried,
            self.trace_views[3],
        )

        self._reading, self._study_views = label(wrap=True), _views(4, 200)
        self._models, self._comparison = Table(workspace, stretch=0), QWidget()
        self._models.setFixedHeight(285)
        self._comparison.setLayout(
            column(self._models, label(wording.ABOUT_MODELS, "small", wrap=True))
        )
        spikes = card(
            label("Workload spikes", "title"),
            self._reading,
            _evenly(self._study_views),
            self._comparison,
        )
        self._details = Details("profiles and the spike model", profiles, spikes)
        self._details.toggled.connect(self._fill_details)
        self.setLayout(scrolling(self._lead, trace, self._squad, styles, self._details))
        self._area = self.findChild(QScrollArea, options=Qt.FindChildOption.FindDirectChildrenOnly)

    def _show_chosen_row(self) -> None:
        if self._peaks.position is not None and self._area:
            self.player.setCurrentIndex(self._peaks.position)
            self._area.ensureVisible(0, 0)
            self._load_trace()

    def _traces(self) -> list[TraceEntry]:
        """Those made while a player was in the team in view."""
        records = self.workspace.records
        player_ids = [entry.player_id for entry in records.traces]
        days = [entry.day.toordinal() for entry in records.traces]
        return list(
            compress(records.traces, records.teams.includes(self.workspace.team, player_ids, days))
        )

    def _of_the_day(self) -> list[TraceEntry]:
        found = [e for e in self._traces() if e.day.toordinal() == self.day.currentData()]
        return sorted(found, key=lambda entry: fold(entry.player))

    def printables(self) -> list[Printable]:
        return [Printable("movement")]

    def redraw(self) -> None:
        days = sorted(
            {entry.day for entry in self._traces() if entry.day <= self.workspace.briefing.day},
            reverse=True,
        )
        offer(self.day, {day.toordinal(): day_text(day) for day in days}, self.day.currentData())
        for part in (self.day, self.player, self._periods, self._lead, self._squad, self._figures):
            part.setVisible(bool(days))
        self._is_complete = False
        self._groups.setText("Grouping the players…")
        self._basis.clear()
        self._found = None
        self._show_study(_COUNTING)
        self._offer_players()

    def _offer_players(self) -> None:
        entries = self._of_the_day()
        wanted = next(
            (entry.record for entry in entries if entry.player_id == self.workspace.chosen_player),
            None,
        )
        offer(
            self.player,
            {
                entry.record: f"{entry.player}, {entry.figures['minutes']:.0f} min"
                for entry in entries
            },
            wanted,
        )
        self._load_trace()

    def _load_trace(self) -> None:
        """The trace first, then the profiles, then the slow fit. A new choice interrupts them."""
        club, record = self.workspace.club, self.player.currentData()
        entries = self._of_the_day()
        entry = next((entry for entry in entries if entry.record == record), None)

        kept = self.kept.get(club)
        shown = kept if kept and kept.entry == entry else None

        def work(progress: Progress) -> tuple[TraceView | None, list[TraceSummary]]:
            analysis = club.movement.analysis()
            view = shown or (analysis.view(entry) if entry else None)
            return view, analysis.summaries(entries, progress)

        def show(found: tuple[TraceView | None, list[TraceSummary]]) -> None:
            self.kept[club], summaries = found
            self._show_day(list(zip(entries, summaries, strict=True)))
            if not shown or self._colours is not theme.current():
                self._show_trace(found[0])
            if entry:
                self.workspace.chosen_player = entry.player_id
            self._group()

        self.run_long("Segmenting", work, show)

    def _show_day(self, traces: list[tuple[TraceEntry, TraceSummary]]) -> None:
        paces = wording.drill_paces([summary for _, summary in traces])
        whose = f" (typical of that day's {len(traces)} traces)" * (len(traces) > 1)
        self._drill.setText(paces + whose)
        self._drill.setVisible(bool(paces))
        self._peaks.show_rows(*wording.peak_table(traces))
        self._peaks.fit_rows(_MOST_ROWS)

    @property
    def _drawn(self) -> TraceView | None:
        """The trace in view, if it has anything to chart."""
        return self._view if self._view and self._view.summary.in_play_pct is not None else None

    def _show_trace(self, view: TraceView | None) -> None:
        self._view = view
        self._colours = colours = theme.current()
        figures = [figure(*shown) for shown in wording.lead_figures(view)] if view else []
        self._figures.show_parts(row(*figures, None, spacing=44), spacing=0)
        self._facts.setText(wording.trace_facts(view) if view else _NO_TRACES)
        drawn, draws = self._drawn, (charts.speed_trace, charts.pitch, charts.zones)
        self._hint.setVisible(drawn is not None)
        _show_charts(
            self.trace_views[:3], [draw(drawn, colours) for draw in draws] if drawn else []
        )
        self._fill_details()

    def _group(self) -> None:
        if not self._is_complete:
            club, day = self.workspace.club, self.workspace.briefing.day
            self.run_for_club(
                "Grouping",
                day,
                lambda progress: profiling.profiles(club.movement.analysis(), day, progress),
                self._show_profiles,
            )

    def _show_profiles(self, of_club: Profiles) -> None:
        workspace = self.workspace
        self._found = profiles = of_club.only(
            workspace.records.teams.members(workspace.team, workspace.briefing.day)
        )
        basis = f"{wording.firmness(profiles)} {profiles.basis}{_OF_CLUB * bool(workspace.team)}"
        self._basis.setText(basis if profiles.clusters else "")
        self._details.setVisible(bool(profiles.players or workspace.records.traces))
        styles = "\n\n".join(map("\n".join, wording.styles(profiles)))
        self._groups.setText(styles or wording.firmness(profiles))
        self._fill_details()
        club, day = self.workspace.club, self.workspace.briefing.day

        def work(progress: Progress) -> SpikeStudy:
            return spike_study(club.movement.analysis(), of_club, day, progress)

        self.run_for_club("Fitting", day, work, self._complete)

    def _complete(self, study: SpikeStudy) -> None:
        self._is_complete = True
        self._show_study(study)

    def _show_study(self, study: SpikeStudy) -> None:
        self._study = study
        self._run_length.setText(study.lead)
        self._fill_details()

    def _fill_details(self) -> None:
        """Only while they are open: their seven charts take most of a redraw."""
        if not self._details.is_open:
            return
        profiles, study, colours = self._found, self._study, theme.current()
        mixture = charts.speed_mixture(self._drawn, colours) if self._drawn else None
        _show_charts(self.trace_views[3:], [mixture])
        self._tried.setText(wording.groups_tried(profiles) if profiles else "")
        _show_charts(self._map, [charts.cluster_map(profiles, colours)] if profiles else [])
        self._profiles.setVisible(bool(profiles and profiles.players))
        if profiles:
            self._profiles.show_rows(*wording.profile_table(profiles))
        self._reading.setText("\n".join(study.plainly))
        _show_charts(self._study_views, charts.spike_model(study, colours))
        self._models.show_rows(*wording.model_table(study))
        self._comparison.setVisible(bool(study.models))

    def _edit_periods(self) -> None:
        if self._view:
            PeriodsDialog(self, self.workspace, self._view).open()
