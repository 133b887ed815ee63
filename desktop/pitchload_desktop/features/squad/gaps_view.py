"""Any fortnight's minutes, players by days, and saying what each gap was."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from pitchload_desktop.features.data.session_dialog import NewSessionDialog, SessionDialog
from pitchload_desktop.features.squad.views import follow_the_data
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import button, column, label, row, tip
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.entries import GAPS
from pitchload_engine.domain.text import count, span_text
from pitchload_engine.reports.week_check import (
    GAP,
    LIKELY_UNUSED,
    NO_DATA,
    WeekCheck,
    rows_until,
    week_check,
)

_WEEK = 7
_OPEN = (GAP, LIKELY_UNUSED, NO_DATA)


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
        self.grid.setStyleSheet("QTableView::item { padding: 0; }")
        self.grid.horizontalHeader().setStyleSheet("::section { padding: 3px 0; font-size: 11px; }")
        self.grid.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.grid.itemSelectionChanged.connect(self._enable)
        self.grid.cellActivated.connect(self._open_session)
        self._resolvers = [
            button(title, partial(self._resolve, was)) for was, title in GAPS.items()
        ]
        self._follows: tuple[date, date | None] | None = None
        self.last = DayBox(workspace.briefing.day)
        self.last.setAccessibleName("The last day shown")
        self.last.dateChanged.connect(self._load)
        self._earlier = button("Earlier", partial(self._step, -_WEEK))
        self._later = button("Later", partial(self._step, _WEEK))
        self._select_unused = button(
            "Select likely substitutes", partial(self._select, LIKELY_UNUSED)
        )
        top = row(self._summary, None, self._earlier, self.last, self._later)
        selecting = button("Select all gaps", partial(self._select, GAP)), self._select_unused
        actions = row(*selecting, None, *self._resolvers, spacing=4)
        note = (
            "Minutes for each player. Gap: no data when the squad trained, usually trains or had a "
            "fixture. Sub?: no data for a match, but at the session before it, so probably an "
            "unused substitute. ?: any other unknown day. Select days, then say what they were. "
            "Double-click to type, reassign or exclude a session. Ctrl+Z undoes."
        )
        foot = label(note, "small", wrap=True)
        self.setLayout(column(top, actions, self.grid, foot, grow=self.grid, spacing=6))

    def _step(self, days: int) -> None:
        self.last.set_day(min(self.last.day() + timedelta(days=days), self.workspace.briefing.day))

    def redraw(self) -> None:
        self._follows = follow_the_data(self.last, self.workspace.briefing, self._follows)
        self._load()

    def _load(self) -> None:
        club, briefing, last = self.workspace.club, self.workspace.briefing, self.last.day()
        self._later.setEnabled(last < briefing.day)

        def work(progress: object) -> WeekCheck:
            grid = club.risk.features(briefing.day).grid
            return week_check(grid, rows_until(grid, last, briefing.team), last)

        self.run_long("Looking for gaps", work, self._show)

    def _show(self, check: WeekCheck) -> None:
        self._check, colours = check, theme.current()
        unused = len(check.marked(LIKELY_UNUSED))
        benched = f" and {count(unused, 'likely substitute')}" if unused else ""
        self._summary.setText(
            f"{count(len(check.gaps), 'gap')}{benched}, {span_text(check.days[0], check.days[-1])}"
            if check.players
            else "No one was in the squad then. Choose a later day."
        )
        self._earlier.setEnabled(check.has_earlier)
        self._select_unused.setVisible(bool(unused))
        self.grid.clear()
        self.grid.setRowCount(len(check.players))
        self.grid.setColumnCount(len(check.days))
        self.grid.setHorizontalHeaderLabels(
            [
                f"{day:%a}\n{day.day}\n{code}"
                for day, code in zip(check.days, check.codes, strict=True)
            ]
        )
        for place, player in enumerate(check.players):
            header = QTableWidgetItem(player.name)
            header.setToolTip(tip(player.name))
            self.grid.setVerticalHeaderItem(place, header)
        usual, bold = theme.font(11), theme.font(11, bold=True)
        for place, cells in enumerate(check.cells):
            for offset, text in enumerate(cells):
                # Never clone(): PySide is not told when Qt deletes an item that Qt made.
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setFont(bold if text in (GAP, LIKELY_UNUSED) else usual)
                plain = colours.muted if text.isalpha() else colours.text
                item.setForeground(QColor(colours.alert if text == GAP else plain))
                self.grid.setItem(place, offset, item)
        self._enable()

    def _cell(self, place: int, offset: int) -> tuple[int, date]:
        assert self._check
        return self._check.players[place].id, self._check.days[offset]

    def _chosen(self) -> list[tuple[int, date]]:
        return [
            self._cell(item.row(), item.column())
            for item in self.grid.selectedItems()
            if item.text() in _OPEN
        ]

    def _enable(self) -> None:
        for resolver in self._resolvers:
            resolver.setEnabled(bool(self._chosen()))

    def _select(self, mark: str) -> None:
        self.grid.clearSelection()
        for item in self.grid.findItems(mark, Qt.MatchFlag.MatchExactly):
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
