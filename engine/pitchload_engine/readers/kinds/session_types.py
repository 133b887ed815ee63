"""Whether each session is a match, training or rehab."""

import re
from collections import defaultdict
from pathlib import PurePath

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS
from pitchload_engine.domain.questions import ANY_OTHER_WORD, TYPE_OPTIONS
from pitchload_engine.domain.text import fold, some
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.vocabulary import is_label, lookup, session_type, type_word
from pitchload_engine.readers.kinds.grouping import kinds
from pitchload_engine.readers.kinds.splits import Assembled
from pitchload_engine.readers.tables.table import Table

_ON_THE_FIELD = re.compile("field|pitch|einsatz")
_SIGNED = re.compile(r"[-+] ?[1-9]")
# Sessions whose busiest players do less than this share of a match's work are no matches.
_CLEARLY_LIGHTER = 0.7
_MOST_WORDS_ASKED = 12


def _coded_types(table: Table, words: set[str]) -> dict[str, str]:
    """Yes or no under "Match", or days from the match with 0 for the day itself."""
    if "session_type" not in table:
        return {}
    ideas = table.header_of("session_type").ideas
    if any(_SIGNED.fullmatch(word) and word[0] == "-" for word in words):
        numbers = (word for word in words if word.lstrip("+- ").isdecimal())
        return {word: "match" if word == "0" else "training" for word in numbers}
    if "match" not in ideas or "training" in ideas:
        return {}
    coded = {word: "match" for word in words if is_label("yes", word) or word.isdecimal()}
    return coded | {word: "training" for word in words if is_label("no", word)}


def _is_opponent(text: str) -> bool:
    return bool(text) and not is_label("no", text) and lookup("session_types", text) != "training"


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
        named = "match"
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
            return "match"
        if stated[row]:
            return type_word(stated[row]) or said.get(ANY_OTHER_WORD)
        return "training" if "match" in coded.values() or names_opponents else named

    names_opponents = any(map(_is_opponent, set(opponents)))
    types = list(map(type_of, sessions, played.tolist()))
    unknown: dict[str, list[int]] = defaultdict(list)
    for index, session in enumerate(sessions):
        if types[index] is None and (word := stated[session.counted[0].row]):
            unknown[word].append(index)
    if unknown:
        _settle_unknown(table, unknown, types, values["distance_m"], names_opponents)
    return types


def _busiest(distance_m: Floats) -> float:
    moved = distance_m[distance_m > 0]
    return float(np.quantile(moved, 0.9)) if moved.size else np.nan


def _settle_unknown(
    table: Table,
    unknown: dict[str, list[int]],
    types: list[str | None],
    distance_m: Floats,
    names_opponents: bool,
) -> None:
    match = _busiest(distance_m[np.array([name == "match" for name in types])])
    unlike = [
        word
        for word, indexes in unknown.items()
        if names_opponents or _busiest(distance_m[indexes]) < _CLEARLY_LIGHTER * match
    ]
    for index in (index for word in unlike for index in unknown[word]):
        types[index] = "training"
    if unlike:
        why = "they name no opponent" if names_opponents else "far lighter than its matches"
        table.notes.append(f"Read as training ({why}): {some([repr(w) for w in unlike], 6)}.")
    asked = sorted(unknown.keys() - set(unlike), key=lambda word: (-len(unknown[word]), word))
    for word in asked[:_MOST_WORDS_ASKED]:
        text = f"What kind of session is '{word}', under '{table.title_of('session_type')}'?"
        table.ask("types", text, word, TYPE_OPTIONS)
    if rest := asked[_MOST_WORDS_ASKED:]:
        text = f"What are all its other kinds of session ({some(rest)})?"
        table.ask("types", text, ANY_OTHER_WORD, TYPE_OPTIONS)
