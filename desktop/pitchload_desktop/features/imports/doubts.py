"""An import's doubts in the review: each stored record beside the file's, with its answers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QPushButton

from pitchload_desktop.ui.parts import Part, button, card, column, label, row
from pitchload_engine.domain.doubts import Doubt
from pitchload_engine.domain.text import count

Rule = Callable[[list[Doubt], str], None]
_MOST_SHOWN = 25


def _side(title: str, text: str) -> QLayout:
    lines = [
        label(line, "" if index % 2 else "strong", wrap=True)
        for index, line in enumerate(text.split("\n"))
    ]
    return column(label(title, "small"), *lines, None, spacing=1)


def _pair(doubt: Doubt, rule: Rule) -> QFrame:
    sides = row(_side("Stored", doubt.stored), _side("In this file", doubt.new), spacing=16)
    for index in range(sides.count()):
        sides.setStretch(index, 1)
    answers: list[QPushButton] = []
    for value, text in doubt.options.items():
        answers.append(button(text, partial(rule, [doubt], value)))
        answers[-1].setCheckable(True)
        answers[-1].setChecked(value == doubt.answer)
    question = label(doubt.text, "muted" if doubt.answer else "alert", wrap=True)
    return card(question, sides, row(*answers, None))


def _all_at_once(first: Doubt, everywhere: list[Doubt], rule: Rule) -> list[Part]:
    alike = [
        other
        for other in everywhere
        if other.answer is None and (other.text, other.options) == (first.text, first.options)
    ]
    if len(alike) < 2:
        return []
    files = len({other.file for other in alike})
    scope = f"All {len(alike):,} like the next" + f", in {files} files" * (files > 1)
    answers = [button(text, partial(rule, alike, value)) for value, text in first.options.items()]
    return [row(label(f"{scope}:", "strong"), *answers, None)]


def doubt_parts(doubts: list[Doubt], everywhere: list[Doubt], rule: Rule) -> list[Part]:
    """Open ones come first. `everywhere` has those of the other files too."""
    ordered = sorted(doubts, key=lambda doubt: doubt.answer is not None)
    parts: list[Part] = [_pair(doubt, rule) for doubt in ordered[:_MOST_SHOWN]]
    if ordered and ordered[0].answer is None:
        parts[:0] = _all_at_once(ordered[0], everywhere, rule)
    if rest := ordered[_MOST_SHOWN:]:
        parts.append(label(f"And {count(len(rest), 'more question')}.", "muted"))
    return parts
