"""The Squad page's other views: availability, the week's gaps, and a day against the norms."""

from datetime import date
from functools import partial

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from pitchload_desktop.features.data.day_grid import DayGridDialog
from pitchload_desktop.features.data.session_dialog import NewSessionDialog, SessionDialog
from pitchload_desktop.features.injuries.dialog import InjuryDialog
from pitchload_desktop.features.squad.status_dialog import StatusDialog
from pitchload_desktop.ui import theme, wording
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, column, label, row
from pitchload_desktop.ui.pickers import MetricPicker
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.entries import GAPS, STATUSES
from pitchload_engine.domain.text import count
from pitchload_engine.reports import norms, tables
from pitchload_engine.reports.briefing import squad_rows
from pitchload_engine.reports.week_check import GAP, NO_DATA, WeekCheck, week_check


class AvailabilityView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table, self._summary = Table(workspace, stretch=6), label(role="strong")
        self._set = button("Set status…", self._set_status)
        self.table.activated.connect(self._set_status)
        self.table.picked.connect(lambda: self._set.setEnabled(self.table.key is not None))
        add = button("Add injury…", lambda: InjuryDialog(self, workspace, self.table.key).open())
        coach = button(
            "Coach sheet…", partial(workspace.report_wanted.emit, "coach", None), "primary"
        )
        top = row(self._summary, None, self._set, add, button("Export…", self.table.export), coach)
        self.setLayout(column(top, self.table, grow=self.table))

    def _set_status(self) -> None:
        if self.table.key is not None:
            StatusDialog(self, self.workspace, self.table.key).open()

    def redraw(self) -> None:
        table = tables.availability(self.workspace.briefing)
        counts = table["status"].value_counts()
        self._summary.setText(
            ", ".join(f"{counts[one]} {one}" for one in STATUSES if one in counts)
        )
        self.table.show_frame(table.assign(status=table["status"].map(STATUSES)), wording.heading)


class GapsView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._check: WeekCheck | None = None
        self.grid, self._summary = QTableWidget(), label(role="strong")
        self.grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().setDefaultSectionSize(23)
        self.grid.verticalHeader().setMaximumWidth(150)
        self.grid.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.grid.itemSelectionChanged.connect(self._enable)
        self.grid.cellActivated.connect(self._open_session)
        self._resolvers = [
            button(title, partial(self._resolve, was)) for was, title in GAPS.items()
        ]
        top = row(
            self._summary, None, button("Select all gaps", self._select_gaps), *self._resolvers
        )
        note = (
            "Minutes for each player. A gap is a day with no data when the squad trained, "
            "usually trains or had a fixture; ? is any other unknown day. "
            "Double-click to type, reassign or exclude a session. Ctrl+Z undoes."
        )
        self.setLayout(column(top, self.grid, label(note, "small", wrap=True), grow=self.grid))

    def redraw(self) -> None:
        club, briefing = self.workspace.club, self.workspace.briefing

        def work(progress: object) -> WeekCheck:
            grid = club.risk.features(briefing.day).grid
            return week_check(
                grid, squad_rows(grid, grid.shape[1] - 1), briefing.data_through or briefing.day
            )

        self.run_long("Looking for gaps", work, self._show)

    def _show(self, check: WeekCheck) -> None:
        self._check, colours = check, theme.current()
        self._summary.setText(f"{count(len(check.gaps), 'gap')} in the last two weeks of data")
        self.grid.clear()
        self.grid.setRowCount(len(check.players))
        self.grid.setColumnCount(len(check.days))
        self.grid.setHorizontalHeaderLabels(
            [
                f"{day:%a}\n{day.day}\n{code}"
                for day, code in zip(check.days, check.codes, strict=True)
            ]
        )
        self.grid.setVerticalHeaderLabels([one.name for one in check.players])
        usual, bold = theme.font(12), theme.font(12, bold=True)
        for place, cells in enumerate(check.cells):
            for offset, text in enumerate(cells):
                # Never clone(): PySide is not told when Qt deletes an item that Qt made.
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setFont(bold if text == GAP else usual)
                plain = colours.muted if text.isalpha() else colours.text
                item.setForeground(QColor(colours.alert if text == GAP else plain))
                self.grid.setItem(place, offset, item)
        self._enable()

    def _cell(self, place: int, offset: int) -> tuple[int, date]:
        assert self._check
        return self._check.players[place].id, self._check.days[offset]

    def _chosen(self) -> list[tuple[int, date]]:
        return [
            self._cell(one.row(), one.column())
            for one in self.grid.selectedItems()
            if one.text() in (GAP, NO_DATA)
        ]

    def _enable(self) -> None:
        for one in self._resolvers:
            one.setEnabled(bool(self._chosen()))

    def _select_gaps(self) -> None:
        self.grid.clearSelection()
        for item in self.grid.findItems(GAP, Qt.MatchFlag.MatchExactly):
            item.setSelected(True)

    def _resolve(self, was: str) -> None:
        cells = self._chosen()
        self.workspace.change(lambda club: club.edits.resolve_gaps(cells, was))

    def _open_session(self, place: int, offset: int) -> None:
        (player_id, day), sessions = self._cell(place, offset), self.workspace.records.sessions
        own = sessions[
            (sessions["player_id"] == player_id)
            & (sessions["day"] == day.toordinal())
            & sessions["happened"]
        ]
        if len(own) > 1:
            self.workspace.source_wanted.emit(player_id, day)
        elif len(own):
            SessionDialog(self, self.workspace, own["records"].iloc[0]).open()
        else:
            NewSessionDialog(self, self.workspace, player_id, day).open()


class DayView(Page):
    shows = Shows.FACTS
    typed = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table, self.day, self._metric = (
            Table(workspace, stretch=6),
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
            "Against each player's own medians over the last year: "
            "of matches that they played most of, and of days with the same "
            "match-day code. Empty means fewer than three to go on."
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
        self.day.blockSignals(True)
        self.day.end_at(briefing.day)
        if self._follows != (briefing.day, briefing.data_through):
            self._follows = briefing.day, briefing.data_through
            self.day.set_day(briefing.data_through or briefing.day)
        self.day.blockSignals(False)
        self._load()

    def _load(self) -> None:
        club, briefing, day = self.workspace.club, self.workspace.briefing, self.day.day()

        def work(progress: object) -> pd.DataFrame:
            features = club.risk.features(briefing.day)
            rows = squad_rows(features.grid, features.grid.shape[1] - 1)
            return norms.day_against_norms(
                features, rows, max(day, features.grid.day(0)), briefing.metric.key
            )

        self.run_long("Loading", work, self.table.show_frame)
