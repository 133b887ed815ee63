"""The morning board on screen: what to do, then why, with each answer a click away."""

import textwrap
from collections.abc import Callable, Hashable, Iterator
from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from pitchload_desktop.features.plan.decision_dialog import DecisionDialog
from pitchload_desktop.features.squad import board_wording
from pitchload_desktop.features.squad.case_questions import Answers, record_return, recovery_answers
from pitchload_desktop.features.squad.questions import questions
from pitchload_desktop.features.squad.status_dialog import StatusDialog
from pitchload_desktop.ui.form import Form
from pitchload_desktop.ui.keyed_list import KeyedList
from pitchload_desktop.ui.parts import Part, button, column, frame, label, row, tip
from pitchload_desktop.ui.updating import awaited_estimates
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.advice import NO_PROOF
from pitchload_engine.domain.board import Concern, Item
from pitchload_engine.domain.briefing import PlayerBriefing
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count
from pitchload_engine.reports.morning.board import Board, Entry

WIDTH = 420
_NAME_WIDTH, _LINES_WIDTH = 250, 660
_MOST_LISTED = 20
_ACCEPT = "Accept the limit"
_IN_THE_CASE = (Concern.STAND_DOWN, Concern.AWAITS_SIGN_OFF, Concern.PLAYED_WHILE_OUT)
_STAYS_TRUE = (Concern.POOR_WELLNESS, Concern.TEST_DROP, Concern.CAP_EXCEEDED, Concern.LOAD_SPIKE)
_ABOUT_MINUTES = (Concern.RAISED_RISK, Concern.LOAD_SPIKE)


class BoardView(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._day = workspace, date.min
        self.summary, self.list = label(role="muted", wrap=True), KeyedList(spacing=4)
        self._listed: dict[int, PlayerBriefing] = {}
        self.setObjectName("card")
        self.setFixedWidth(WIDTH)
        title = label(board_wording.TITLE, "title")
        self.setLayout(column(title, self.summary, self.list, grow=self.list, margin=12, spacing=4))

    def _save(self, edit: Callable[[Club], object]) -> None:
        """The list waits for the save, so that a double click logs nothing twice."""

        def failed(error: Exception) -> None:
            self.list.setEnabled(True)
            self._workspace.jobs.report(error)

        self.list.setEnabled(False)
        self._workspace.change(edit, lambda _: self.list.setEnabled(True), failed)

    def _dismiss(self, item: Item) -> None:
        day = self._workspace.briefing.day
        self._save(lambda club: club.edits.dismiss(item, day))

    def _ask(self, form: Form, item: Item) -> None:
        """Saving the form answers an item whose facts it cannot change."""
        if item.concern in _STAYS_TRUE:
            form.accepted.connect(partial(self._dismiss, item))
        form.open()

    def _answers(self, listed: PlayerBriefing, item: Item) -> Answers:
        workspace, player, estimate = self._workspace, listed.player, listed.estimate
        session = workspace.briefing.day, workspace.briefing.session_type
        show = partial(workspace.player_wanted.emit, player.id)

        def set_status() -> None:
            self._ask(StatusDialog(self, workspace, player.id), item)

        if item.concern in _IN_THE_CASE:
            return {"Open the case": show}
        if item.concern is Concern.RETURN_DUE:
            back = partial(record_return, self, workspace, player.id)
            return {"Record the return…": back, "Not yet…": set_status}
        if item.concern is Concern.TRAINED_WHILE_ILL:
            return recovery_answers(self, workspace, player.id)
        if item.concern is Concern.NO_FAST_RUNNING:
            return {"Their sessions": show}
        if estimate is None or item.concern not in (Concern.SUGGESTED_LIMIT, *_ABOUT_MINUTES):
            return {"Set status…": set_status}

        def decide() -> None:
            about, is_limited = (player, *session, estimate), item.concern is Concern.LOAD_SPIKE
            self._ask(DecisionDialog(self, workspace, *about, is_limited=is_limited), item)

        if item.concern in _ABOUT_MINUTES:
            return {"Set minutes…": decide}
        accept = partial(self._save, lambda c: c.edits.accept_limit(player.id, *session, estimate))
        return {_ACCEPT: accept, "Decide otherwise…": decide}

    def _answer(self, item: Item, title: str) -> None:
        """With the estimate as it now stands: an entry outlasts the one that it was made with."""
        self._answers(self._listed[item.player_id], item)[title]()

    def _looks(self, entry: Entry) -> Hashable:
        listed, briefing = entry.listed, self._workspace.briefing
        return listed.player, *(
            (
                replace(item, size=0),
                board_wording.risk(briefing, listed, item),
                *self._answers(listed, item),
            )
            for item in entry.items
        )

    def _item(self, listed: PlayerBriefing, item: Item, role: str) -> list[Part]:
        """A lone answer stands beside the action, and several go under the reason."""
        buttons = []
        for title in self._answers(listed, item):
            answer = partial(self._answer, item, title)
            buttons.append(button(title, answer, "primary" if title == _ACCEPT else ""))
            if title == _ACCEPT:
                buttons[-1].setToolTip(f"Puts it in the plan and on the coach sheet.\n{NO_PROOF}")
        dismiss = button("Dismiss", partial(self._dismiss, item), "quiet")
        dismiss.setToolTip("Until the facts behind it change")
        for made in (*buttons, dismiss):
            made.setAccessibleDescription(f"{listed.player.name}: {item.action}")
        action, is_lone = label(item.action, role, wrap=True), len(buttons) == 1
        parts: list[Part] = [
            row(action, *buttons[: int(is_lone)], dismiss, grow=action, spacing=2),
            label(f"{item.why}.", wrap=True),
        ]
        if figure := board_wording.risk(self._workspace.briefing, listed, item):
            parts.append(label(figure, "small", wrap=True))
        return parts if is_lone else [*parts, row(*buttons, None, spacing=6)]

    def _entry(self, entry: Entry) -> QWidget:
        listed, first = entry.listed, entry.items[0]
        player = listed.player
        name = self.fontMetrics().elidedText(player.name, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
        link = button(name, partial(self._workspace.player_wanted.emit, player.id), "link")
        link.setToolTip(tip(player.name))
        tag = board_wording.TAGS[first.concern.flag]
        is_pressing = first.concern < Concern.LOAD_SPIKE
        parts: list[Part] = [row(link, None, label(tag, "alert" if is_pressing else "muted"))]
        for item in entry.items:
            parts += self._item(listed, item, "action" if item is first else "heading")
        layout = column(*parts, spacing=1)
        layout.setContentsMargins(0, 3, 0, 2)
        return frame("entry", layout)

    def _line(self, words: str) -> QWidget:
        """Many names are cut short, and are all there on hover."""
        short = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _LINES_WIDTH)
        line = label(short, "muted", wrap=True)
        line.setToolTip(tip(textwrap.fill(words)))
        return line

    def _foot(self, lines: tuple[str, ...], dismissed: tuple[Item, ...], day: date) -> QWidget:
        parts: list[Part] = list(map(self._line, lines))
        if dismissed:
            back = partial(self._save, lambda club: club.edits.bring_back(dismissed, day))
            told = label(f"{count(len(dismissed), 'item')} dismissed.", "muted")
            parts.append(row(told, button("Bring back", back, "link"), None))
        return frame("entry", column(*parts, spacing=4))

    def _rows(self, board: Board) -> Iterator[tuple[Hashable, Callable[[], QWidget]]]:
        workspace, briefing = self._workspace, self._workspace.briefing
        for notice in briefing.notices:
            yield notice, partial(label, notice, "alert", wrap=True)
        if briefing.is_updating:
            yield workspace.estimates, lambda: frame("", column(awaited_estimates(workspace)))
        for entry in board.entries[:_MOST_LISTED]:
            yield self._looks(entry), partial(self._entry, entry)
        if rest := len(board.entries[_MOST_LISTED:]):
            yield rest, partial(label, f"{rest} more follow as these are settled.", "muted")
        asked = briefing.misdated, briefing.silent_days, briefing.reappeared, briefing.lapsed
        if not (board.entries or any(asked) or briefing.is_updating):
            yield board_wording.NOTHING, partial(label, board_wording.NOTHING, wrap=True)
        notes = (text for _, text in board.notes)
        lines = tuple(
            filter(None, (*notes, board_wording.decided(board), board_wording.out(board)))
        )
        if lines or board.dismissed:
            foot = lines, board.dismissed, briefing.day
            yield foot, partial(self._foot, *foot)
        if any(asked):
            yield asked, lambda: frame("", column(*questions(self, workspace), spacing=4))

    def show_board(self, board: Board) -> None:
        briefing = self._workspace.briefing
        self.summary.setText(
            count(board.players, "player") if briefing.is_updating else board.summary
        )
        self._listed = {entry.listed.player.id: entry.listed for entry in board.entries}
        self.list.show_rows(dict(self._rows(board)))
        if briefing.day != self._day:
            self.list.verticalScrollBar().setValue(0)
        self._day = briefing.day
