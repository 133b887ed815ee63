"""The load report on screen, for a session, a week or any dates."""

from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog

from pitchload_desktop.features.load import wording
from pitchload_desktop.features.load.board import Board
from pitchload_desktop.features.load.boards import report_board
from pitchload_desktop.features.load.view import LoadView
from pitchload_desktop.features.plan.fixture_dialog import FixtureDialog
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.parts import button, choice, label, offer
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.load_report import LoadGroup, LoadReport, Period
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import fold


class Span(StrEnum):
    SESSION = "Session"
    WEEK = "Week"
    DATES = "Any dates"


class ReportView(LoadView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "load", wording.REPORT_LEGEND)
        self.report: LoadReport | None = None
        self._period: Period | None = None
        """None follows the latest session."""
        self.span = choice({span.value: span.value for span in Span})
        self.first, self.last = DayBox(date.today()), DayBox(date.today())
        self.session, self._to = QComboBox(), label("to")
        self.session.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.grouped = QCheckBox("In groups")
        self.grouped.setChecked(True)
        for box, name in (
            (self.span, "Period"),
            (self.first, "From"),
            (self.last, "To"),
            (self.session, "Session"),
        ):
            box.setAccessibleName(name)
        self.span.activated.connect(self._span_chosen)
        self.first.dateChanged.connect(lambda: self._go(self.first.day()))
        self.last.dateChanged.connect(self._last_typed)
        self.session.activated.connect(self._session_chosen)
        self.grouped.toggled.connect(self._regroup)
        self._excel = button("Excel…", self._save_workbook)
        self._was_match = button("It was a match…", self._add_fixture)
        self._was_match.hide()
        self.lay_out(
            [self.span, self.back, self.first, self._to, self.last, self.on, self.session],
            [self._was_match, self.grouped, self._excel],
        )

    def start_over(self) -> None:
        self._period = None
        self.span.setCurrentText(Span.SESSION)

    def show_day(self, day: date) -> None:
        self.follow_workspace()
        self.start_over()
        self._period = Period(day, day)
        self.invalidate()

    def _ask(self, period: Period) -> None:
        self._period = period
        self.invalidate()

    def _go(self, day: date) -> None:
        span = self.span.currentText()
        if span == Span.WEEK:
            self._ask(Period.week_of(day))
        else:
            self._ask(Period(day, day if span == Span.SESSION else max(day, self.last.day())))

    def _last_typed(self) -> None:
        last = self.last.day()
        self._ask(Period(min(self.first.day(), last), last))

    def _span_chosen(self) -> None:
        if self.report and self.span.currentText() == Span.DATES:
            self._ask(replace(self.report.asked, session=None))
        elif self.report:
            self._go(self.report.day)

    def _session_chosen(self) -> None:
        if self.report:
            self._ask(replace(self.report.asked, session=self.session.currentData()))

    def step(self, direction: int) -> None:
        """To the next day with a session, or else by the period's own length."""
        if self.report is None:
            return
        if self.span.currentText() == Span.SESSION:
            if day := self.report.later if direction > 0 else self.report.earlier:
                self._go(day)
            return
        asked = self._period or self.report.asked
        shift = direction * (asked.last - asked.first + timedelta(days=1))
        if asked.first + shift >= FIRST_DAY and asked.last + shift <= LAST_DAY:
            self._ask(Period(asked.first + shift, asked.last + shift))

    def redraw(self) -> None:
        self.follow_workspace()
        club, period, request = self.workspace.club, self._period, self.workspace.request

        def work(progress: Progress) -> LoadReport:
            if period:
                return club.loads.report(period, request.team)
            return club.loads.latest(request.day, request.team)

        self.offer_output(False)
        self.run_long("Adding up the load", work, self._show)

    def _show(self, report: LoadReport) -> None:
        self.report, asked = report, report.asked
        with QSignalBlocker(self.first), QSignalBlocker(self.last):
            self.first.set_day(asked.first)
            self.last.set_day(asked.last)
        for part in (self._to, self.last):
            part.setVisible(self.span.currentText() == Span.DATES)
        options = {None: "The whole day"} | {name: name[:40] for name in report.sessions}
        offer(self.session, options, asked.session)
        self.session.setVisible(bool(report.sessions) and self.span.currentText() == Span.SESSION)
        self.grouped.setVisible(len(report.groups) > 1)
        self._was_match.setVisible(report.may_be_match)
        self.back.setEnabled(report.earlier is not None)
        self.on.setEnabled(report.later is not None)
        self.offer_output(bool(report.groups))
        if report.groups:
            self.say(report.dates, wording.report_subtitle(report), wording.report_findings(report))
        else:
            self.say(report.dates, "", [report.why_empty])
        self._regroup()

    def _add_fixture(self) -> None:
        if self.report:
            FixtureDialog(self, self.workspace, self.report.day).open()

    def offer_output(self, is_ready: bool) -> None:
        super().offer_output(is_ready)
        self._excel.setEnabled(is_ready)

    def _grouping(self, report: LoadReport) -> LoadReport:
        if self.grouped.isChecked():
            return report
        rows = tuple(sorted(report.rows, key=lambda row: fold(row.name)))
        return replace(report, groups=(LoadGroup("", rows, report.squad),))

    def _regroup(self) -> None:
        report = self.report
        has_rows = report is not None and bool(report.groups)
        self.table.show_board(
            report_board(self._grouping(report)) if report and has_rows else Board()
        )

    def content(self) -> LoadReport:
        """Grouped and sorted as it is on screen."""
        assert self.report
        report, places = self._grouping(self.report), self.places()
        return replace(
            report,
            groups=tuple(
                replace(group, rows=tuple(sorted(group.rows, key=lambda r: places[r.player_id])))
                for group in report.groups
            ),
        )

    def _save_workbook(self) -> None:
        from pitchload_engine.reports.load_workbook import write_workbook

        report, workspace = self.content(), self.workspace
        suggested = f"Load report {report.dates}.xlsx"
        name, _ = QFileDialog.getSaveFileName(self, "Save as Excel", suggested, "Excel (*.xlsx)")
        if name:
            path = Path(name if name.lower().endswith(".xlsx") else f"{name}.xlsx")
            workspace.jobs.run(
                "Exporting",
                lambda progress: write_workbook(report, path),
                lambda _: workspace.told.emit(f"Saved {path}"),
            )
