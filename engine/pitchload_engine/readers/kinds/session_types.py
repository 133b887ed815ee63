"""Whether each session is a match, training or rehab."""

import re
from collections import Counter
from pathlib import PurePath

import numpy as np

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import DEVICE_METRICS
from pitchload_engine.domain.questions import ANY_OTHER_WORD, TYPE_OPTIONS
from pitchload_engine.domain.text import fold, some
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.vocabulary import (
    is_day_from_match,
    is_label,
    lookup,
    session_type,
    type_word,
)
from pitchload_engine.readers.kinds.grouping import kinds
from pitchload_engine.readers.kinds.splits import Assembled
from pitchload_engine.readers.tables.table import Table

_ON_THE_FIELD = re.compile("field|pitch|einsatz")
_SIGNED = re.compile(r"[-+] ?[1-9]")
_MOST_WORDS_ASKED = 12


def _coded_types(table: Table, words: set[str]) -> dict[str, str]:
    """Yes or no under "Match", or days from the match with 0 for the day itself."""
    if "session_type" not in table:
        return {}
    ideas = table.header_of("session_type").ideas
    if any(_SIGNED.fullmatch(word) and word[0] == "-" for word in words):
        numbers = (word for word in words if word.lstrip("+- ").isdecimal())
        return {
            word: SessionType.MATCH if word == "0" else SessionType.TRAINING for word in numbers
        }
    # Beside "J-1" or "GD+2", a bare "J" or "GD" is the day itself.
    if stems := {
        re.split("[-+]", fold(word))[0].strip() for word in words if is_day_from_match(word)
    }:
        return {word: SessionType.MATCH for word in words if fold(word).rstrip("-+ 0") in stems}
    if "match" not in ideas or "training" in ideas:
        return {}
    coded: dict[str, str] = {
        word: SessionType.MATCH for word in words if is_label("yes", word) or word.isdecimal()
    }
    return coded | {word: SessionType.TRAINING for word in words if is_label("no", word)}


def _is_opponent(text: str) -> bool:
    return (
        bool(text)
        and not is_label("no", text)
        and lookup("session_types", text) != SessionType.TRAINING
    )


def _minutes_in_matches(table: Table, values: dict[str, Floats]) -> Floats:
    """Under "Minutes played" or "Match minutes". A unit's field time is any session's."""
    is_of_matches = "played" in table and not _ON_THE_FIELD.search(fold(table.title_of("played")))
    is_typed = not any(name in table for name in DEVICE_METRICS)
    return values["played"] if is_of_matches and is_typed else np.zeros(len(values["played"]))


def read_types(
    table: Table, sessions: list[Assembled], values: dict[str, Floats]
) -> list[str | None]:
    """None where the file does not say. A word that nothing explains is asked about."""
    stated, tags, titles = kinds(table), table.texts("tags"), table.texts("title")
    opponents = table.texts("opponent")
    said = {fold(word): name for word, name in table.answers.types.items()}
    coded = _coded_types(table, set(stated))
    is_one_day = len(set(table.cells("date"))) == 1
    named = session_type(PurePath(table.sheet.file).stem) if is_one_day else None
    if "date" in table and "match" in table.header_of("date").ideas:
        named = SessionType.MATCH
    played = _minutes_in_matches(table, values)

    def type_of(session: Assembled, in_match: float) -> str | None:
        row = session.counted[0].row
        for text in (stated[row], tags[row], titles[row]):
            if text and (found := said.get(fold(text)) or session_type(text)):
                return found
        if stated[row] in coded:
            return coded[stated[row]]
        has_halves = any(
            lookup("halves", split.label) == "half"
            for split in (*session.counted, *session.uncounted)
            if split.label
        )
        if has_halves or _is_opponent(opponents[row]) or (in_match > 0 and not stated[row]):
            return SessionType.MATCH
        if stated[row]:
            return type_word(stated[row]) or said.get(ANY_OTHER_WORD)
        return (
            SessionType.TRAINING
            if SessionType.MATCH in coded.values() or names_opponents
            else named
        )

    names_opponents = any(map(_is_opponent, set(opponents)))
    types = list(map(type_of, sessions, played.tolist()))
    words = (stated[session.counted[0].row] for session in sessions)
    pairs = zip(words, types, strict=True)
    _ask_about(table, Counter(word for word, found in pairs if word and found is None))
    return types


def _ask_about(table: Table, unknown: Counter[str]) -> None:
    asked = sorted(unknown, key=lambda word: (-unknown[word], word))
    for word in asked[:_MOST_WORDS_ASKED]:
        text = f"What kind of session is '{word}', under '{table.title_of('session_type')}'?"
        table.ask("types", text, word, TYPE_OPTIONS)
    if rest := asked[_MOST_WORDS_ASKED:]:
        text = f"What are all its other kinds of session ({some(rest)})?"
        table.ask("types", text, ANY_OTHER_WORD, TYPE_OPTIONS)
