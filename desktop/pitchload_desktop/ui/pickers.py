"""The choices that several pages offer, kept in step through the workspace."""

from PySide6.QtWidgets import QComboBox

from pitchload_desktop.ui.parts import choice, offer
from pitchload_desktop.ui.workspace import Workspace


def span_picker(days: int) -> QComboBox:
    box = choice({28: "4 weeks", 56: "8 weeks", 112: "16 weeks", 182: "26 weeks"}, days)
    box.setAccessibleName("Period")
    return box


class MetricPicker(QComboBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Load measure")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda: workspace.ask(metric=self.currentData()))

    def redraw(self) -> None:
        briefing = self._workspace.briefing
        offer(
            self,
            {metric.key: metric.label for metric in briefing.metrics or [briefing.metric]},
            briefing.metric.key,
        )


class TeamPicker(QComboBox):
    """Hidden while the club has nothing to choose from."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Team or group")
        self.setMaxVisibleItems(25)
        self.setMaximumWidth(190)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda: workspace.choose_team(self.currentData()))
        self.hide()

    def redraw(self) -> None:
        teams = self._workspace.records.teams
        names = {name: name for name in teams.choices}
        offer(self, {None: "Whole club", **names}, self._workspace.team)
        if teams.groups:
            self.insertSeparator(self.count() - len(teams.groups))
        self.setVisible(bool(names))
