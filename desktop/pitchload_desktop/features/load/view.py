"""What the report and the week share: arrows, a headline, a board, and the buttons that print."""

from collections.abc import Sequence
from functools import partial

from pitchload_desktop.features.load.board_view import BoardView
from pitchload_desktop.features.reports import dialogs
from pitchload_desktop.features.reports.catalogue import Content
from pitchload_desktop.ui.page import Page, Printable, Shows
from pitchload_desktop.ui.parts import Part, button, card, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.planning import PlannedDay, PlannedMinutes
from pitchload_engine.domain.targets import Target


class LoadView(Page):
    shows = Shows.FACTS
    typed = (Target, PlannedDay, PlannedMinutes, Decision)

    def __init__(self, workspace: Workspace, report: str, legend: str) -> None:
        """`report` is its name in the catalogue."""
        super().__init__(workspace)
        self._report = report
        self._basis: object = None
        self.table = BoardView("Players")
        self.table.player_chosen.connect(workspace.player_wanted)
        self.back, self.on = button("◀", partial(self.step, -1)), button("▶", partial(self.step, 1))
        for arrow, name, keys in (
            (self.back, "Earlier", "Alt+Left"),
            (self.on, "Later", "Alt+Right"),
        ):
            arrow.setAccessibleName(name)
            arrow.setToolTip(f"{name} ({keys})")
            arrow.setShortcut(keys)
        self._title, self._subtitle = label(role="title"), label(role="muted")
        self._subtitle.setMinimumWidth(1)
        self._findings, self._legend = label(wrap=True), label(legend, "small", wrap=True)
        self._outputs = [
            button("Print…", lambda: self._send(False)),
            button("Save as PDF…", lambda: self._send(True), "primary"),
        ]

    def _send(self, as_pdf: bool) -> None:
        dialogs.send(self, self.workspace, self.content(), self._report, None, as_pdf=as_pdf)

    def lay_out(
        self, choices: Sequence[Part], actions: Sequence[Part], beside: Part = None
    ) -> None:
        heading = row(self._title, self._subtitle, grow=self._subtitle, spacing=12)
        main = card(heading, self._findings, self.table, self._legend, grow=self.table, spacing=4)
        body = row(main, *[beside] * (beside is not None), grow=main)
        self.setLayout(column(row(*choices, None, *actions, *self._outputs), body, grow=body))

    def follow_workspace(self) -> None:
        """Another club, or another day at the top of the window, puts the dates back."""
        basis = self.workspace.club, self.workspace.request.day
        if self._basis not in (None, basis):
            self.start_over()
        self._basis = basis

    def say(self, title: str, subtitle: str, findings: list[str]) -> None:
        self._title.setText(title)
        self._subtitle.setText(subtitle)
        self._findings.setText(" ".join(findings))
        self._findings.setVisible(bool(findings))

    def printables(self) -> list[Printable]:
        return [Printable(self._report, send=self._send)] if self._outputs[0].isEnabled() else []

    def offer_output(self, is_ready: bool) -> None:
        for output in self._outputs:
            output.setEnabled(is_ready)

    def places(self) -> dict[int | None, int]:
        """By player: their place on screen."""
        return {line.player_id: place for place, line in enumerate(self.table.board.lines)}

    def start_over(self) -> None:
        raise NotImplementedError

    def step(self, direction: int) -> None:
        raise NotImplementedError

    def content(self) -> Content:
        raise NotImplementedError
