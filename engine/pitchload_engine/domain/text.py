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
# Marks that writers often leave out: accents, and the vowel points of Hebrew and Arabic.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f]")
_MARKS = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
"""A pattern. Python's own leaves out marks, which are the vowels of Devanagari and Thai."""
_WORD = re.compile(rf"{LETTER}+|\d+")
_APOSTROPHES = re.compile("['’\u2018`\u00b4\u200b\ufeff]")


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Lower case, without accents or apostrophes, with single spaces."""
    decomposed = unicodedata.normalize("NFKD", text.replace("\u00b4", "")).casefold()
    return " ".join(_ACCENTS.sub("", decomposed).translate(_PLAIN).split())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def accented_words(text: str) -> list[str]:
    """As `words`, with their accents."""
    decomposed = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    return _WORD.findall(decomposed.replace("i\u0307", "i"))  # The lower case of a Turkish İ.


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


def clock_text(minutes: float) -> str:
    """The time of day, from minutes after midnight."""
    return "{:02}:{:02}".format(*divmod(int(minutes), 60))


def span_text(first: date, last: date, *, year: bool = True) -> str:
    """Such as "13 to 19 Oct 2024". The first day leaves out what the last repeats."""
    if first == last:
        return day_text(last, year=year)
    if first.year != last.year:
        return f"{day_text(first, year=year)} to {day_text(last, year=year)}"
    start = first.day if first.month == last.month else day_text(first, year=False)
    return f"{start} to {day_text(last, year=year)}"
