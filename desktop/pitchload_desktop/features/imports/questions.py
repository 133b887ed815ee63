"""A file's questions in the review, each with the means to answer it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDoubleSpinBox, QLayout

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import text_box
from pitchload_desktop.ui.parts import Part, button, choice, column, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.questions import CHOICES, TYPE_OPTIONS, Answers, BadRows, Question
from pitchload_engine.domain.text import count
from pitchload_engine.imports.receipts import FileReport

Answer = Callable[[Answers], None]
# The start of the note that says a unit was inferred.
_INFERRED = {
    "distance_unit": "Its distances state no unit",
    "speed_unit": "Its top speeds state no unit",
    "duration_unit": "Its durations state no unit",
}
_MOST_LETTERS_IN_A_ROW = 80
_MOST_ROWS_SHOWN = 200


def _editor(question: Question, workspace: Workspace, answer: Answer) -> QLayout:
    def say(value: Any) -> None:
        if value or value in question.choices:
            answer(question.answered(value))

    if question.choices:
        buttons = [button(text, partial(say, value)) for value, text in question.choices.items()]
        if len("".join(question.choices.values())) > _MOST_LETTERS_IN_A_ROW:
            return column(*(row(option, None) for option in buttons), spacing=4)
        return row(*buttons, None)
    if question.about == "date":
        day = DayBox(workspace.club.today())
        return row(day, button("Use this day", lambda: say(day.accepts() and day.day())), None)
    if question.about == "sample_rate":
        rate = QDoubleSpinBox(minimum=0.1, maximum=1000, value=10, decimals=1, suffix=" Hz")
        return row(rate, button("Use this rate", lambda: say(rate.value())), None)
    names = choice({player.name: player.name for player in workspace.records.players.values()})
    names.setLineEdit(text_box("", "Choose or type a name"))
    names.setCurrentIndex(-1)
    names.setMinimumWidth(240)
    return row(names, button("Use this player", lambda: say(names.currentText().strip())), None)


def question_parts(questions: list[Question], workspace: Workspace, answer: Answer) -> list[Part]:
    return [
        part
        for question in questions
        for part in (label(question.text, "alert", wrap=True), _editor(question, workspace, answer))
    ]


def bad_row_parts(bad: BadRows, answer: Answer) -> list[Part]:
    rows = count(len(bad.faults), "row")
    lines = [f"Row {number}: {why}" for number, why in bad.faults.items()]
    if rest := lines[_MOST_ROWS_SHOWN:]:
        lines[_MOST_ROWS_SHOWN:] = [f"And {count(len(rest), 'more row')}."]
    go_on = button(f"Go on without {rows}", partial(answer, Answers(skip_bad=True)))
    return [
        label(f"{rows} cannot be read. Correct the file, or import the rest.", "alert", wrap=True),
        row(go_on, None),
        label("\n".join(lines), "muted", wrap=True),
    ]


def correction_parts(file: FileReport, given: Answers, answer: Answer) -> list[Part]:
    """A unit that was inferred, and any answer already given, can still be changed."""
    asked = [
        (about.replace("_", " ").capitalize(), Question(about, ""), getattr(given, about))
        for about in CHOICES
        if getattr(given, about)
        or any(note.startswith(_INFERRED.get(about, "\n")) for note in file.notes)
    ]
    asked += [
        (word, Question("types", "", word, TYPE_OPTIONS), kind)
        for word, kind in given.types.items()
    ]

    def say(question: Question, value: str) -> None:
        if value:
            answer(question.answered(value))

    def box(question: Question, value: str | None) -> Part:
        made = choice(({} if value else {"": "As read"}) | question.choices, value)
        made.activated.connect(lambda: say(question, made.currentData()))
        return made

    pairs = [(label(title, "muted"), box(question, value)) for title, question, value in asked]
    return [
        row(*(part for pair in pairs[first : first + 3] for part in pair), None)
        for first in range(0, len(pairs), 3)
    ]
