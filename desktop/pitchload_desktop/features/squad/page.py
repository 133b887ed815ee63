"""Squad: who needs a look today and why, beside the players-by-days heatmap."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup

from pitchload_desktop.features.squad import heatmap
from pitchload_desktop.features.squad.heatmap_view import HeatmapView
from pitchload_desktop.features.squad.questions import due_back, questions
from pitchload_desktop.features.squad.views import AvailabilityView, DayView, GapsView
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.legend_view import LegendView
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import (
    Part,
    Scroller,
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
from pitchload_desktop.ui.updating import awaited, awaited_estimates
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing
from pitchload_engine.domain.text import count

_MOST_LISTED = 20


def _summary_of_facts(briefing: Briefing) -> str:
    out = sum(listed.absence is not None for listed in briefing.players)
    return f"{count(len(briefing.players), 'player')}: {out} out injured"


class SquadPage(Page):
    shows = Shows.BOTH
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.summary, self.review, self._basis = (
            label(role="muted"),
            Scroller(),
            label(role="small", wrap=True),
        )
        side = card(
            label("Who needs a look", "title"),
            self.summary,
            self.review,
            self._basis,
            grow=self.review,
        )
        side.setFixedWidth(330)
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
            column(controls, self._title, self.heatmap, self._legend, grow=self.heatmap, spacing=6),
        )
        self.tabs = Tabs(
            {
                "Heatmap": lambda: drawn,
                "Availability": lambda: AvailabilityView(workspace),
                "Gaps": lambda: GapsView(workspace),
                "Day by day": lambda: DayView(workspace),
            }
        )
        main = card(self.tabs)
        self.setLayout(row(side, main, grow=main, margin=12, spacing=12))

    def _entry(self, one: PlayerBriefing, lines: list[str]) -> Part:
        name = self.fontMetrics().elidedText(one.player.name, Qt.TextElideMode.ElideMiddle, 195)
        tier = wording.TIER_MARKS[one.estimate.tier] if one.estimate and not one.absence else ""
        top = row(
            button(name, partial(self.workspace.player_wanted.emit, one.player.id), "link"),
            None,
            label(tier, "alert"),
        )
        return column(
            top,
            label(lines[0], wrap=True),
            *(label(line, "muted", wrap=True) for line in lines[1:]),
            spacing=1,
        )

    def redraw(self) -> None:
        briefing = self.workspace.briefing
        self.summary.setText(
            _summary_of_facts(briefing) if briefing.is_updating else wording.squad_summary(briefing)
        )
        self._basis.setText(briefing.basis)
        parts: list[Part] = [label(notice, "alert", wrap=True) for notice in briefing.notices]
        parts += [*due_back(self, self.workspace), *questions(self, self.workspace)]
        to_review = [] if briefing.is_updating else briefing.to_review
        if len(parts) > len(briefing.notices) and (to_review or briefing.is_updating):
            parts.append(label("To review", "heading"))
        absent = [
            one
            for one in briefing.players
            if one.absence and (briefing.is_updating or not one.review)
        ]
        parts += [
            self._entry(one, [wording.headline(briefing, one), *one.review])
            for one in to_review[:_MOST_LISTED]
        ]
        if briefing.is_updating:
            parts.append(awaited_estimates(self.workspace))
        elif briefing.players and not to_review:
            parts.append(label("No one stands out in the records today.", wrap=True))
        if absent:
            parts += [
                label("Out injured", "heading"),
                *(
                    self._entry(one, [wording.absence(briefing, one)])
                    for one in absent[:_MOST_LISTED]
                ),
            ]
        if max(len(to_review), len(absent)) > _MOST_LISTED:
            parts.append(
                label(
                    f"Each list stops at {_MOST_LISTED}. The printed squad sheet has everyone.",
                    "muted",
                    wrap=True,
                )
            )
        self.review.show_parts(*parts, spacing=12)
        self._metric.redraw()
        self._draw_heatmap()

    def _draw_heatmap(self) -> None:
        briefing, mode = self.workspace.briefing, list(heatmap.MODES)[self.modes.checkedId()]
        columns = [heatmap.name_column(160), heatmap.risk_column(74, awaited(self.workspace))]
        drawn = heatmap.Heatmap(
            briefing, mode, self._span.currentData(), columns, theme.current(), 12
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
