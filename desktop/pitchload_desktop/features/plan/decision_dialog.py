"""Logging what was decided for one player's session."""

from collections.abc import Callable
from datetime import date
from typing import Any

from PySide6.QtWidgets import QSpinBox, QWidget

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.form import Form, text_box
from pitchload_desktop.ui.parts import choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Decision, Estimate
from pitchload_engine.domain.planning import DECIDED
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.text import day_text


class DecisionDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        player: Player,
        day: date,
        session_type: str,
        estimate: Estimate,
        *,
        is_limited: bool,
    ) -> None:
        super().__init__(parent, workspace, "Log a decision")
        self._about = player.id, day, session_type, estimate
        is_capped = is_limited and estimate.advice == "play"
        self.decided = choice(DECIDED, "cap" if is_capped else estimate.advice)
        allowed = estimate.max_minutes or estimate.minutes
        if is_limited:
            allowed = min(allowed, estimate.minutes)
        self.minutes = QSpinBox(maximum=300, value=round(allowed), suffix=" minutes")
        self.by, self.why = text_box(workspace.club.data.author), text_box("")
        self.add(
            "session",
            "Session",
            label(f"{player.name}: {session_type} on {day_text(day)}", wrap=True),
        )
        told = f"{wording.limit(estimate)}. {wording.why_limit(estimate)} {wording.risk(estimate)}."
        self.add("estimate", "Advice", label(told, wrap=True))
        self.add("decided", "Decided", self.decided)
        self.add(
            "minutes", "Allowed", self.minutes, "Fewer minutes reach the coach sheet as a limit."
        )
        self.add("decided_by", "By", self.by)
        self.add(
            "why",
            "Why",
            self.why,
            "The log keeps today's estimate and cannot be edited. "
            "To change course, log another decision.",
        )
        self.decided.currentIndexChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.minutes.setEnabled(self.decided.currentData() != "rest")

    def edit(self) -> Callable[[Club], Any]:
        decided = self.decided.currentData()
        minutes = 0.0 if decided == "rest" else float(self.minutes.value())
        decision = Decision(
            *self._about, decided, minutes, self.by.text().strip(), self.why.text().strip()
        )
        return lambda club: club.edits.log_decision(decision)
