"""Squad: the morning board, beside the players-by-days heatmap."""

from collections.abc import Sequence

from PySide6.QtWidgets import QButtonGroup

from pitchload_desktop.features.squad import heatmap
from pitchload_desktop.features.squad.board_view import BoardView
from pitchload_desktop.features.squad.heatmap_view import HeatmapView
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.legend_view import LegendView
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import (
    Tabs,
    button,
    card,
    choice,
    column,
    frame,
    label,
    row,
)
from pitchload_desktop.ui.pickers import MetricPicker, span_picker
from pitchload_desktop.ui.updating import awaited
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing
from pitchload_engine.reports.morning.board import morning_board


class SquadPage(Page):
    shows = Shows.BOTH

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.board, self._basis = BoardView(workspace), label(role="small", wrap=True)
        self._listed: frozenset[int] = frozenset()
        self.modes = QButtonGroup(self)
        for index, title in enumerate(heatmap.MODES.values()):
            self.modes.addButton(button(title), index)
            self.modes.button(index).setCheckable(True)
        self.modes.button(0).setChecked(True)
        self._metric, self._span = MetricPicker(workspace), span_picker(28)
        self._order = choice({"risk": "Highest risk first", "name": "By name"})
        for signal in (self.modes.idClicked, self._span.activated, self._order.activated):
            signal.connect(self._draw_heatmap)
        self._title, self.heatmap, self._legend = label(role="strong"), HeatmapView(), LegendView()
        self.heatmap.player_clicked.connect(workspace.player_wanted)
        self.heatmap.day_clicked.connect(workspace.source_wanted)
        controls = row(
            *self.modes.buttons(), self._metric, None, self._order, self._span, spacing=6
        )
        drawn = frame(
            "",
            column(
                controls,
                self._title,
                self.heatmap,
                self._legend,
                self._basis,
                grow=self.heatmap,
                spacing=6,
            ),
        )
        self.tabs = Tabs(
            {
                "Heatmap": lambda: drawn,
                "Availability": self._availability,
                "Gaps": self._gaps,
                "Day by day": self._day,
            }
        )
        main = card(self.tabs)
        self.setLayout(row(self.board, main, grow=main, margin=12, spacing=12))

    # This is the first page on screen, so the code of its other views waits until they are wanted.

    def _availability(self) -> Page:
        from pitchload_desktop.features.squad.views import AvailabilityView

        return AvailabilityView(self.workspace)

    def _gaps(self) -> Page:
        from pitchload_desktop.features.squad.gaps_view import GapsView

        return GapsView(self.workspace)

    def _day(self) -> Page:
        from pitchload_desktop.features.squad.views import DayView

        return DayView(self.workspace)

    def redraw(self) -> None:
        briefing = self.workspace.briefing
        board = morning_board(briefing)
        self.board.show_board(board)
        self._listed = frozenset(entry.listed.player.id for entry in board.entries)
        self._basis.setText(briefing.basis)
        self._metric.redraw()
        self._draw_heatmap()

    def _draw_heatmap(self) -> None:
        briefing, mode = self.workspace.briefing, list(heatmap.MODES)[self.modes.checkedId()]
        columns = [heatmap.name_column(160), heatmap.risk_column(74, awaited(self.workspace))]
        drawn = heatmap.Heatmap(
            briefing, mode, self._span.currentData(), columns, theme.current(), 12, self._listed
        )
        self._metric.setVisible(mode != "risk")
        is_awaited = briefing.is_updating and mode == "risk"
        self._title.setText(
            f"Risk: {awaited(self.workspace).lower()}" if is_awaited else drawn.title
        )
        self._legend.show_keys(drawn.keys)
        self.heatmap.show_heatmap(drawn, self._in_order(briefing))

    def _in_order(self, briefing: Briefing) -> Sequence[PlayerBriefing]:
        if self._order.currentData() != "risk":
            return briefing.players
        if not briefing.is_updating:
            return heatmap.by_risk(briefing.players)
        # The rows stay where they were, or they would jump twice at each save.
        places = {shown.player.id: place for place, shown in enumerate(self.heatmap.players)}
        return sorted(
            briefing.players, key=lambda listed: places.get(listed.player.id, len(places))
        )
