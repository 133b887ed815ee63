"""The Squad page's other views: availability, and a day against the norms."""

from datetime import date
from functools import partial

import pandas as pd
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from pitchload_desktop.features.data.day_grid import DayGridDialog
from pitchload_desktop.features.data.session_dialog import NewSessionDialog
from pitchload_desktop.features.fitted_table import FittedTable
from pitchload_desktop.features.injuries.dialog import InjuryDialog
from pitchload_desktop.features.squad.status_dialog import StatusDialog
from pitchload_desktop.features.squad.status_marks import paint_mark, status_colour
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.drawing import text
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, column, label, row
from pitchload_desktop.ui.pickers import MetricPicker
from pitchload_desktop.ui.table import Index
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.briefing import Briefing, Decision
from pitchload_engine.domain.entries import STATUSES
from pitchload_engine.domain.enums import Availability
from pitchload_engine.reports import norms, tables
from pitchload_engine.reports.week_check import rows_until

_STATUS_COLUMN, _MARK, _INDENT = 1, 11, 20
_STATUS_OF = {word: Availability(key) for key, word in STATUSES.items()}
_HEADINGS = {
    "decided": "Decided\nfor today",
    "minutes_cap": "At most\n(min)",
    "return_from": "Back,\nearliest",
    "return_to": "Back,\nlatest",
}
_NORM_HEADINGS = {
    "% of own match": "% of own\nmatch",
    "% of same day": "% of\nsame day",
    "Days since 90% speed": "Days since\n90% speed",
}


class _StatusCell(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, status = theme.current(), _STATUS_OF[index.data()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.wash))
        box, is_full = QRectF(option.rect).adjusted(4, 0, 0, 0), status is Availability.FULL
        paint_mark(painter, box, _MARK, status, colours)
        painter.save()
        ink = colours.text if is_full else status_colour(status, colours)
        text(painter, box.adjusted(_INDENT - 4, 0, 0, 0), index.data(), 13, ink, bold=not is_full)
        painter.restore()


class AvailabilityView(Page):
    shows = Shows.FACTS
    typed = (Decision,)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = FittedTable(
            workspace, elastic=("player", "note", "injury"), optional=("return_from", "injury")
        )
        self.table.extra_width["status"] = _INDENT
        self._summary = label(role="strong", wrap=True)
        self.table.setItemDelegateForColumn(_STATUS_COLUMN, _StatusCell(self))
        self._set = button("Set status…", self._set_status)
        self.table.activated.connect(self._set_status)
        self.table.picked.connect(lambda: self._set.setEnabled(self.table.key is not None))
        add = button("Add injury…", lambda: InjuryDialog(self, workspace, self.table.key).open())
        coach = button(
            "Coach sheet…", partial(workspace.report_wanted.emit, "coach", None), "primary"
        )
        export = button("Export…", self.table.export)
        top = row(self._summary, self._set, add, export, coach, grow=self._summary)
        self.setLayout(column(top, self.table, grow=self.table))

    def _set_status(self) -> None:
        if self.table.key is not None:
            StatusDialog(self, self.workspace, self.table.key).open()

    def redraw(self) -> None:
        briefing = self.workspace.briefing
        table = tables.availability(briefing)
        # The coach sheet shows these, so they must not read as unlimited here.
        limits = {
            player_id: wording.decided(decision)
            for player_id in table.index
            if (decision := briefing.decision(player_id, briefing.day))
            and decision.decided != Advice.PLAY
        }
        table.insert(_STATUS_COLUMN + 1, "decided", table.index.map(limits.get))
        is_free = (table["status"] == Availability.FULL) & table["decided"].isna()
        counts = table["status"].value_counts()
        told = ", ".join(f"{counts[status]} {status}" for status in STATUSES if status in counts)
        self._summary.setText(told + f"; {len(limits)} limited today" * bool(limits))
        self.table.show_frame(
            pd.concat([table[~is_free], table[is_free]]).assign(
                status=table["status"].map(STATUSES)
            ),
            lambda name: _HEADINGS.get(name) or wording.heading(name),
        )


def follow_the_data(
    box: DayBox, briefing: Briefing, followed: tuple[date, date | None] | None
) -> tuple[date, date | None]:
    """Moves the box to the data's last day if that or the briefing's is not as `followed`."""
    box.blockSignals(True)
    box.end_at(briefing.day)
    if followed != (briefing.day, briefing.data_through):
        box.set_day(briefing.data_through or briefing.day)
    box.blockSignals(False)
    return briefing.day, briefing.data_through


class DayView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table, self.day, self._metric = (
            FittedTable(workspace, elastic=("Player", "Wellness")),
            DayBox(workspace.briefing.day),
            MetricPicker(workspace),
        )
        self._follows: tuple[date, date | None] | None = None
        self.day.setAccessibleName("The day shown")
        self.day.dateChanged.connect(self._load)
        self.table.activated.connect(lambda: workspace.player_wanted.emit(self.table.key))
        typing = button("Type RPE and wellness…", self._type_day)
        session = button("Type a session…", self._type_session)
        top = row(
            self.day, self._metric, None, session, typing, button("Export…", self.table.export)
        )
        note = (
            "Against each player's usual over the last year: in matches that they played most of, "
            "and on the same day of the match week (MD-1 is the day before a match). "
            "Empty means fewer than three to go on."
        )
        self.setLayout(column(top, self.table, label(note, "small", wrap=True), grow=self.table))

    def _type_day(self) -> None:
        if self.day.accepts():
            DayGridDialog(self, self.workspace, self.day.day()).open()

    def _type_session(self) -> None:
        if self.day.accepts():
            NewSessionDialog(self, self.workspace, self.table.key, self.day.day()).open()

    def redraw(self) -> None:
        briefing = self.workspace.briefing
        self._metric.redraw()
        self._follows = follow_the_data(self.day, briefing, self._follows)
        self._load()

    def _load(self) -> None:
        club, briefing, day = self.workspace.club, self.workspace.briefing, self.day.day()

        def work(progress: object) -> pd.DataFrame:
            features = club.risk.features(briefing.day)
            rows = rows_until(features.grid, day, briefing.team)
            return norms.day_against_norms(
                features, rows, max(day, features.grid.day(0)), briefing.metric.key
            )

        self.run_long("Loading", work, self._show)

    def _show(self, table: pd.DataFrame) -> None:
        self.table.show_frame(table, lambda name: _NORM_HEADINGS.get(name, name))
