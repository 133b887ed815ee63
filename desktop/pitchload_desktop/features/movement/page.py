"""Movement: one trace's segments, the squad's profiles, and the spike model."""

from collections.abc import Sequence
from itertools import compress

from PySide6.QtWidgets import QWidget

from pitchload_desktop.features.movement import charts, wording
from pitchload_desktop.features.movement.dialogs import PeriodsDialog, ZonesDialog
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, card, choice, column, label, offer, row, scrolling
from pitchload_desktop.ui.plot import Chart, ChartView
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.movement import (
    PeriodsLeftOut,
    Profiles,
    SpikeStudy,
    TraceEntry,
    TraceView,
)
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import day_text
from pitchload_engine.movement import profiles as profiling
from pitchload_engine.movement.spike_study import spike_study

_OF_CLUB = " The groups, and the spikes below, are worked out from the whole club."
_NO_TRACES = (
    "No raw traces yet. Import the units' own 10 Hz files, or FIT, GPX or TCX files, to see speed "
    "traces, bouts and spikes. Until then, the profiles below come from session summaries."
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
        self._is_complete = False
        self.day, self.player = choice({}), choice({})
        self.day.setMinimumWidth(130)
        self.player.setFixedWidth(360)
        self.day.activated.connect(self._offer_players)
        self.player.activated.connect(self._load_trace)
        self._periods = button("Leave periods out…", self._edit_periods)
        self._facts, self.trace_views = label(wrap=True), [*_views(1, 235), *_views(3, 235)]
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
        trace = card(
            controls, self._facts, self.trace_views[0], self._hint, _evenly(self.trace_views[1:])
        )

        self._basis, self._groups, self._tried = (
            label(role="muted", wrap=True),
            label(wrap=True),
            label(role="small", wrap=True),
        )
        self._map, self._profiles = _views(1, 280), Table(workspace, stretch=0)
        self._map[0].setFixedWidth(380)
        self._profiles.setFixedHeight(280)
        profiles = card(
            label("Profiles", "title"),
            self._basis,
            self._groups,
            row(self._map[0], self._profiles),
            self._tried,
        )

        self._reading, self._study_views, self._models = (
            label(wrap=True),
            _views(4, 200),
            Table(workspace, stretch=0),
        )
        self._models.setFixedHeight(285)
        self._comparison = QWidget()
        self._comparison.setLayout(
            column(self._models, label(wording.ABOUT_MODELS, "small", wrap=True))
        )
        spikes = card(
            label("Workload spikes", "title"),
            self._reading,
            _evenly(self._study_views),
            self._comparison,
        )
        self.setLayout(scrolling(trace, profiles, spikes))

    def _traces(self) -> list[TraceEntry]:
        """Those made while a player was in the team in view."""
        records = self.workspace.records
        player_ids = [entry.player_id for entry in records.traces]
        days = [entry.day.toordinal() for entry in records.traces]
        return list(
            compress(records.traces, records.teams.includes(self.workspace.team, player_ids, days))
        )

    def redraw(self) -> None:
        days = sorted(
            {entry.day for entry in self._traces() if entry.day <= self.workspace.briefing.day},
            reverse=True,
        )
        offer(self.day, {day.toordinal(): day_text(day) for day in days}, self.day.currentData())
        for part in (self.day, self.player, self._periods):
            part.setVisible(bool(days))
        self._is_complete = False
        self._groups.setText("Grouping the players…")
        self._basis.clear()
        self._tried.clear()
        self._profiles.hide()
        _show_charts(self._map, [])
        self._show_study(SpikeStudy(["Fitting…"], [], [], [], []))
        self._offer_players()

    def _offer_players(self) -> None:
        entries = [
            entry for entry in self._traces() if entry.day.toordinal() == self.day.currentData()
        ]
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
        entry = next(
            (entry for entry in self.workspace.records.traces if entry.record == record), None
        )
        self.run_long(
            "Segmenting",
            lambda progress: club.movement.analysis().view(entry) if entry else None,
            self._show_trace,
        )

    def _show_trace(self, view: TraceView | None) -> None:
        self._view, colours = view, theme.current()
        self._facts.setText(wording.trace_facts(view) if view else _NO_TRACES)
        is_drawn = view is not None and view.summary.in_play_pct is not None
        self._hint.setVisible(is_drawn)
        draws = (charts.speed_trace, charts.pitch, charts.zones, charts.speed_mixture)
        _show_charts(
            self.trace_views, [draw(view, colours) for draw in draws] if view and is_drawn else []
        )
        if view:
            self.workspace.chosen_player = view.entry.player_id
        if not self._is_complete:
            club, day = self.workspace.club, self.workspace.briefing.day
            self.run_long(
                "Grouping",
                lambda progress: profiling.profiles(club.movement.analysis(), day, progress),
                self._show_profiles,
                Lane.MODELS,
            )

    def _show_profiles(self, of_club: Profiles) -> None:
        workspace = self.workspace
        profiles = of_club.only(
            workspace.records.teams.members(workspace.team, workspace.briefing.day)
        )
        self._basis.setText(profiles.basis + _OF_CLUB * bool(workspace.team))
        self._groups.setText("\n".join(wording.profile_lines(profiles)))
        self._tried.setText(wording.groups_tried(profiles))
        _show_charts(self._map, [charts.cluster_map(profiles, theme.current())])
        self._profiles.show_rows(*wording.profile_table(profiles))
        self._profiles.setVisible(bool(profiles.players))
        club, day = self.workspace.club, self.workspace.briefing.day

        def work(progress: Progress) -> SpikeStudy:
            return spike_study(club.movement.analysis(), of_club, day, progress)

        self.run_long("Fitting", work, self._complete, Lane.MODELS)

    def _complete(self, study: SpikeStudy) -> None:
        self._is_complete = True
        self._show_study(study)

    def _show_study(self, study: SpikeStudy) -> None:
        self._reading.setText("\n".join(study.plainly))
        _show_charts(self._study_views, charts.spike_model(study, theme.current()))
        self._models.show_rows(*wording.model_table(study))
        self._comparison.setVisible(bool(study.models))

    def _edit_periods(self) -> None:
        if self._view:
            PeriodsDialog(self, self.workspace, self._view).open()
