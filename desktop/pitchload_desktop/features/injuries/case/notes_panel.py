"""A case's notes: a box that Enter saves, above the notes so far."""

import html
from functools import partial

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextBrowser, QWidget

from pitchload_desktop.ui import theme
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Edit, Form, text_box
from pitchload_desktop.ui.jobs import while_open
from pitchload_desktop.ui.parts import button, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.case_events import Note
from pitchload_engine.domain.cases import CaseFile, NoteVersion
from pitchload_engine.domain.text import count, day_text, fold

_SHOWN_AT_FIRST = 40
_FEWEST_TO_SEARCH = 6
_ALL = "all"


class _NoteBox(QPlainTextEdit):
    entered = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setTabChangesFocus(True)
        self.setAccessibleName("Note")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_enter:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()


class AmendDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, record: int, note: Note) -> None:
        super().__init__(parent, workspace, "Amend the note")
        self._record, self._key = record, note.key
        self.text, self.day = _NoteBox(note.text), DayBox(note.day)
        self.by = text_box(workspace.club.data.author)
        self.text.entered.connect(self.save)
        self.add("text", "Note", self.text, "The earlier wording stays on the record, struck out.")
        self.add("day", "About", self.day)
        self.add("by", "Amended by", self.by)

    def edit(self) -> Edit:
        typed = self._record, self.day.day(), self.by.text(), self.text.toPlainText(), self._key
        return lambda club: club.edits.write_note(*typed)


def _as_html(versions: tuple[NoteVersion, ...], colours: theme.Theme) -> str:
    first, latest = versions[0].note, versions[-1]
    amended = ""
    if len(versions) > 1:
        when = f" on {day_text(latest.written_at)}" if latest.written_at else ""
        amended = f" · amended by {latest.note.by}{when}"
    heading = html.escape(f"{day_text(latest.note.day)} · {first.by}{amended}")
    block = "<div style='white-space:pre-wrap;{}'>{}</div>"
    struck = f"color:{colours.muted};text-decoration:line-through"
    earlier = dict.fromkeys(v.note.text for v in versions if v.note.text != latest.note.text)
    return (
        f"<div style='margin-top:9px;font-size:11px;color:{colours.muted}'>{heading} · "
        f"<a href='{first.key}' style='color:{colours.accent}'>Amend</a></div>"
        + block.format("", html.escape(latest.note.text))
        + "".join(block.format(struck, html.escape(text)) for text in reversed(earlier))
    )


class NotesPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("card")
        self._workspace = workspace
        self._file: CaseFile | None = None
        self._drafts: dict[int, str] = {}
        """By record, so that a half-typed note never lands in another player's case."""
        self._shows_all = False
        self.box, self.day = _NoteBox(), DayBox(workspace.club.today())
        self._offered_day = self.day.day()
        self.box.setPlaceholderText("Type a note and press Enter. Ctrl+J comes here.")
        self.box.setFixedHeight(62)
        self.box.entered.connect(self.add)
        self.day.setAccessibleName("Date of the note")
        self.day.shows_refusal = False
        self.day.text.returnPressed.connect(self.add)
        self.refusal = label(role="alert", wrap=True)
        self.refusal.hide()
        self.search, self._by = text_box("", "Find in the notes"), label(role="small")
        self.search.setFixedWidth(150)
        self.search.textChanged.connect(self._fill)
        self.list = QTextBrowser(openLinks=False)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setAccessibleName("Notes")
        self.list.document().setDocumentMargin(0)
        self.list.anchorClicked.connect(self._follow)
        self.setLayout(
            column(
                row(label("Notes", "heading"), None, self.search),
                self.box,
                row(self.day, self._by, None, button("Add the note", self.add)),
                self.refusal,
                self.list,
                grow=self.list,
                margin=12,
                spacing=6,
            )
        )

    @property
    def _record(self) -> int:
        return (self._file and self._file.case.injury.record) or 0

    def show_file(self, file: CaseFile) -> None:
        before = self._record
        self._file = file
        if before != self._record:
            self._drafts[before] = self.box.toPlainText()
            self.box.setPlainText(self._drafts.pop(self._record, ""))
            self._shows_all = False
            self._offer_today()
            self.search.clear()
            self._refuse("")
        self._by.setText(self._workspace.club.data.author[:22])
        self.search.setVisible(len(file.events.notes) >= _FEWEST_TO_SEARCH)
        self._fill()

    def _fill(self) -> None:
        notes, colours = self._file.events.notes if self._file else (), theme.current()
        if wanted := fold(self.search.text()):
            notes = tuple(
                versions
                for versions in notes
                if any(wanted in fold(f"{v.note.by} {v.note.text}") for v in versions)
            )
        shown = notes if self._shows_all else notes[:_SHOWN_AT_FIRST]
        parts = [_as_html(versions, colours) for versions in shown]
        if rest := len(notes) - len(shown):
            parts.append(f"<p><a href='{_ALL}'>Show {count(rest, 'earlier note')}</a></p>")
        self.list.setPlaceholderText("No note has those words." if wanted else "No notes yet.")
        self.list.setHtml("".join(parts))

    def _follow(self, link: QUrl) -> None:
        if link.toString() == _ALL:
            place, self._shows_all = self.list.verticalScrollBar().value(), True
            self._fill()
            self.list.verticalScrollBar().setValue(place)
        for versions in self._file.events.notes if self._file else ():
            if versions[-1].note.key == link.toString():
                AmendDialog(self, self._workspace, self._record, versions[-1].note).open()

    def _offer_today(self) -> None:
        self._offered_day = self._workspace.club.today()
        self.day.set_day(self._offered_day)

    def _refuse(self, why: str) -> None:
        self.refusal.setText(why)
        self.refusal.setVisible(bool(why))

    def _give_back(self, record: int, text: str, error: Exception) -> None:
        if record == self._record:
            self.box.setPlainText(f"{text}\n{self.box.toPlainText()}".strip())
            self._refuse(str(error))
        else:
            self._drafts[record] = text
            self._workspace.jobs.report(error)

    def add(self) -> None:
        """The box empties at once, so that Enter twice saves one note. A refusal refills it."""
        record, text = self._record, self.box.toPlainText()
        self._refuse("" if self.day.accepts() else self.day.refusal.text())
        if self.refusal.text() or not text.strip():
            return
        if self.day.day() == self._offered_day:  # The window may have been open overnight.
            self._offer_today()
        day, by = self.day.day(), self._workspace.club.data.author
        self.box.clear()
        self._workspace.change(
            lambda club: club.edits.write_note(record, day, by, text),
            while_open(self, lambda _: self._offer_today()),
            while_open(self, partial(self._give_back, record, text)),
        )
