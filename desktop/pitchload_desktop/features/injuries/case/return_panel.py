"""When the player is back: the physio's date, the forecast, a stand-down and the sign-offs."""

from functools import partial

from PySide6.QtWidgets import QFrame

from pitchload_desktop.features.injuries.case import wording
from pitchload_desktop.features.injuries.case.dialogs import (
    ExpectedDialog,
    SignOffDialog,
    SymptomsDialog,
)
from pitchload_desktop.ui.parts import Part, Scroller, button, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.cases import CaseFile, Clearance


class ReturnPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("card")
        self._workspace, self._body = workspace, Scroller()
        self.setLayout(column(self._body, margin=12))

    def _expected(self, file: CaseFile) -> list[Part]:
        case, workspace = file.case, self._workspace
        if case.forecast is None or case.injury.return_date:
            return []
        record, likely = case.injury.record or 0, case.forecast.likely
        own = button(
            "Change…" if case.expected else "Your own date…",
            lambda: ExpectedDialog(self, workspace, file).open(),
            "link" if case.expected else "",
        )
        parts: list[Part] = [label("Expected back", "heading")]
        if case.expected:
            parts.append(row(label(wording.short_day(case.expected), "title"), None, own))
            parts.append(label("Your date, which the coach is told.", "small"))
        parts.append(label(wording.forecast(case) or wording.short_day(likely), wrap=True))
        if not case.expected:
            accept = partial(
                workspace.change, lambda club: club.edits.expect_return(record, likely)
            )
            parts.append(row(button("Accept", accept), own, None))
            parts.append(label("The coach sees no date until you give one.", "small", wrap=True))
        if missed := wording.fixtures(case):
            parts.append(label(missed, wrap=True))
        return [*parts, label(case.forecast.basis, "small", wrap=True)]

    def _sign(self, file: CaseFile, clearance: Clearance, text: str) -> Part:
        return button(
            text, lambda: SignOffDialog(self, self._workspace, file, clearance).open(), "link"
        )

    def _stand_down(self, file: CaseFile) -> list[Part]:
        case, held = file.case, file.case.stand_down
        if held is None:
            return []
        parts: list[Part] = [label("Concussion stand-down", "heading")]
        first, *rest = wording.stand_down(case)
        parts.append(label(first, "alert" if held.holds_on(case.day) else "", wrap=True))
        parts += [label(words, wrap=True) for words in rest]
        if case.injury.override:
            parts.append(label(f"Overridden by {wording.signed(case.injury.override)}", wrap=True))
        actions: list[Part] = [
            button("Symptoms…", lambda: SymptomsDialog(self, self._workspace, file).open(), "link")
        ]
        if held.holds_on(case.day):
            actions.append(self._sign(file, Clearance.OVERRIDE, "Override…"))
        return [*parts, row(*actions, None, spacing=14)]

    def _sign_offs(self, file: CaseFile) -> list[Part]:
        parts: list[Part] = [label("Sign-offs", "heading")]
        for clearance, text in ((Clearance.TRAINING, "To train…"), (Clearance.PLAY, "To play…")):
            if signed := getattr(file.case.injury, clearance):
                parts.append(label(f"✓ {clearance.label}: {wording.signed(signed)}", wrap=True))
            else:
                waiting = label(f"{clearance.label}: not signed", "muted")
                parts.append(row(waiting, None, self._sign(file, clearance, text)))
        return parts

    def show_file(self, file: CaseFile) -> None:
        groups = (self._stand_down(file), self._expected(file), self._sign_offs(file))
        self._body.show_parts(*(column(*parts, spacing=4) for parts in groups if parts), spacing=12)
