"""One player's limit for one session, with its reason and a button that accepts it."""

from datetime import date

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.parts import Part, button, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.advice import NO_PROOF, Rung
from pitchload_engine.domain.briefing import Estimate, PlayerBriefing


class LimitCard(QWidget):
    """Made anew at each redraw. `size` is the role of the limit's label."""

    def __init__(
        self,
        workspace: Workspace,
        player_id: int,
        day: date,
        session_type: str,
        estimate: Estimate,
        size: str = "figure",
    ) -> None:
        super().__init__()
        self._workspace, self._about = workspace, (player_id, day, session_type, estimate)
        decision = workspace.briefing.decision(player_id, day)
        limit = estimate.max_minutes
        self._accept = button("Accept the limit", self._accept_limit, "primary")
        self._accept.setToolTip(f"Puts it in the plan, the log and the coach sheet.\n{NO_PROOF}")
        what, why, decided = wording.standing(estimate, decision)
        lines: list[Part] = [label(what, size), label(why, wrap=True)]
        if decision:
            lines.append(label(decided, "strong", wrap=True))
        is_suggested = limit is not None and estimate.rung is not Rung.STAFF
        if is_suggested and (decision is None or decision.minutes > (limit or 0)):
            lines.append(row(self._accept, None))
        self.setLayout(column(*lines, spacing=3))

    def _accept_limit(self) -> None:
        about = self._about
        self._accept.setEnabled(False)  # A double click must not log it twice.
        self._workspace.change(lambda club: club.edits.accept_limit(*about))


def todays_advice(workspace: Workspace, listed: PlayerBriefing, size: str = "figure") -> QWidget:
    """For the briefing's session: the limit, or else the status that stands in its place."""
    briefing, estimate = workspace.briefing, listed.estimate
    if estimate and wording.what_to_do(listed) == wording.limit(estimate):
        about = listed.player.id, briefing.day, briefing.session_type
        return LimitCard(workspace, *about, estimate, size)
    status = QWidget()
    lines = label(wording.what_to_do(listed), size), label(wording.why(briefing, listed), wrap=True)
    status.setLayout(column(*lines, spacing=2))
    return status
