"""Comparing text as people type it, and wording counts and dates."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "æ": "ae", "œ": "oe", "þ": "th", "\u0131": "i"}
    | dict.fromkeys("'’\u2018`\u200b\ufeff", "")
    | dict.fromkeys("−–—\u2010\u2011", "-")
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+|\d+")


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Lower case, without accents or apostrophes, with single spaces."""
    decomposed = unicodedata.normalize("NFKD", text.replace("\u00b4", "")).casefold()
    return " ".join(_ACCENTS.sub("", decomposed).translate(_PLAIN).split())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def compact(text: str) -> str:
    return "".join(words(text))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(items: list[str], most: int = 3) -> str:
    """The first few items, and how many more there are."""
    rest = len(items) - most
    return ", ".join(items[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def day_text(day: date, *, year: bool = True) -> str:
    """A spelling that no reader can take the wrong way round."""
    return f"{day.day} {day:%b}" + (f" {day.year}" if year else "")
