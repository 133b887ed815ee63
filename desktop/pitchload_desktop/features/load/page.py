"""Load: the report of a session or any dates, and the week against its targets."""

from datetime import date

from pitchload_desktop.features.load.report_view import ReportView
from pitchload_desktop.features.load.week_view import WeekView
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import Tabs, column
from pitchload_desktop.ui.workspace import Workspace

REPORT, WEEK = "Load report", "Week and targets"


class LoadPage(Page):
    shows = Shows.FACTS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs = Tabs({REPORT: lambda: ReportView(workspace), WEEK: lambda: WeekView(workspace)})
        layout = column(self.tabs)
        layout.setContentsMargins(12, 4, 12, 8)
        self.setLayout(layout)

    def redraw(self) -> None:
        """Each view redraws itself."""

    def show_day(self, day: date) -> None:
        self.tabs.show_view(REPORT)
        self.tabs.views[REPORT].show_day(day)
