"""The words that cells use, in the languages of resources/language/values.toml."""

import re
from functools import cache, lru_cache

import pitchload_resources
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.text import compact, fold, words

_VALUES = pitchload_resources.toml("language/values.toml")


def _phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


def _numbered(name: str, first: int) -> dict[str, int]:
    return {word: n for n, names in enumerate(_VALUES[name], first) for word in _phrases(names)}


MISSING = frozenset([*_phrases(_VALUES["missing"]), ""])
MONTHS = _numbered("months", 1)
WEEKDAYS = _numbered("weekdays", 0)


@cache
def _labels(name: str, entry: str | None = None) -> frozenset[str]:
    """Those of a list, or of one entry in a table."""
    return frozenset(map(compact, _phrases(_VALUES[name][entry] if entry else _VALUES[name])))


@lru_cache(maxsize=8192)
def is_label(name: str, text: str) -> bool:
    """Whether the whole text is one of the named list's phrases."""
    return compact(text) in _labels(name)


@lru_cache(maxsize=8192)
def lookup(table: str, text: str) -> str | None:
    """The first entry of the named table that has a phrase within the text.

    A phrase that ends in * also begins compounds, such as "Wadenverletzung", and one that begins
    with * also ends them.
    """
    padded = f" {' '.join(words(text))} "
    for entry, listed in _VALUES[table].items():
        if any(
            f" {phrase} ".replace("* ", "").replace(" *", "") in padded
            for phrase in _phrases(listed)
        ):
            return str(entry)
    return None


@lru_cache(maxsize=8192)
def is_group(name: str) -> bool:
    """Whether a name in the player column stands for a total or an average."""
    parts = set(words(name))
    return bool(parts) and (parts <= _labels("groups") or bool(parts & _labels("averages")))


_AROUND_A_MATCH = re.compile(
    r"\b(md|gd|match ?day|game ?day|j)\s*\(?([-+]\s*[1-9]|minus|plus)"
    # "Game -1", but not "Game - 1st half", "Match - 2-1" or "Match - 3 May".
    r"|\b(game|match|partido|partita|gara|jogo|spiel|spieltag|g|m|d|p)\s*\(?"
    r"([-+][1-9](?![\w/.:-])|[-+] [1-9]$|(minus|plus) ?\w+)"
)
_AGAINST = re.compile(r"(?<![\d ])\s+vs?\.?\s+(?!\d)|^vs\.?\s+(?!\d)")


def is_day_from_match(text: str) -> bool:
    """Whether the whole text is a code such as "MD-2"."""
    return bool(_AROUND_A_MATCH.fullmatch(fold(text)))


@lru_cache(maxsize=8192)
def session_type(text: str) -> str | None:
    """`match`, `training` or `rehab`, if the text says. "MD-2" is training."""
    folded = fold(text).replace("_", " ")
    if _AROUND_A_MATCH.search(folded):
        return SessionType.TRAINING
    return lookup("session_types", text) or (SessionType.MATCH if _AGAINST.search(folded) else None)


def type_word(text: str) -> str | None:
    """The same for a type column, where "Tactical" or "Speed" is enough to mean training."""
    return session_type(text) or lookup("other_sessions", text)


def is_yes_or_no(text: str) -> bool:
    return is_label("yes", text) or is_label("no", text)


def is_drill(text: str) -> bool:
    """Whether the text names a session or a part of one, and so no player."""
    return bool(is_label("whole", text) or lookup("halves", text) or lookup("drills", text))


@lru_cache(maxsize=8192)
def is_period(text: str) -> bool:
    """Whether the whole text names a half of a match."""
    return compact(text) in _labels("halves", "half")


def is_illness(cells: tuple[str, ...]) -> bool:
    """One cell says so outright, or the row speaks of illness and of no part of the body."""
    text = " ".join(cells)
    return not _labels("absences", "illness").isdisjoint(map(compact, cells)) or (
        bool(lookup("absences", text)) and not lookup("body_areas", text)
    )
