"""Players, and which spellings of a name are the same."""

import re
from datetime import date
from functools import lru_cache

from msgspec import Struct

from pitchload_engine.domain.text import accented_words, fold, words

_MARKS = re.compile(r"[*†]|\((?:c|gk|s|sub|cap)\)", re.IGNORECASE)
_TAG = re.compile(r" \[.*\]$")


class Player(Struct, frozen=True):
    id: int
    name: str
    born: str | None = None
    """A year, or an ISO date."""
    position: str | None = None
    match_value: float | None = None
    """In place of the club's."""
    spellings: tuple[str, ...] = ()
    joined: str | None = None
    left: str | None = None
    """Their first and last days in the squad, as ISO dates."""
    team: str | None = None
    """As a squad list gives it. `Teams` says which they are in on a day."""

    @property
    def birthday(self) -> date | None:
        """The middle of the year stands in where only the year is known."""
        if self.born is None:
            return None
        return date.fromisoformat(self.born if "-" in self.born else f"{self.born}-07-01")


class Merge(Struct, frozen=True):
    """All of a player's spellings become those of the player who has the spelling `into`."""

    into: int


class Split(Struct, frozen=True):
    """One spelling becomes a new player."""


def clean_name(name: str) -> str:
    """Without starter or captain marks, and with single spaces."""
    return " ".join(_MARKS.sub(" ", name).split())


def tagged(name: str, tag: str) -> str:
    """How a namesake is stored and shown: "Alex Silva [U18]"."""
    return f"{name} [{tag}]"


def is_tagged(name: str) -> bool:
    return bool(_TAG.search(name))


def untagged(name: str) -> str:
    return _TAG.sub("", name)


def _joined(parts: list[str]) -> str:
    # Digits keep their boundaries, so that "U1 12" is not "U11 2".
    return "".join(f"{part}." if part.isdigit() else part for part in parts)


@lru_cache(maxsize=65536)
def spelling_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or marks. No two players share one."""
    return _joined(accented_words(clean_name(name))) or name


def unaccented_key(name: str) -> str:
    return _joined(words(clean_name(name))) or name


def any_order_key(name: str) -> str:
    """Equal for the same words in any order, as in surname first, whatever their accents."""
    parts = words(clean_name(name))
    if any(part.isdigit() for part in parts):  # Codes are not names: their order matters.
        return _joined(parts)
    return " ".join(sorted(parts)) or name


def accents_agree(spelling: str, other: str) -> bool:
    """Jose can be José without its accent, but Hùng cannot be Hưng."""
    ours, theirs = (
        {fold(word): word for word in accented_words(name) if word != fold(word)}
        for name in (spelling, other)
    )
    return all(ours[word] == theirs[word] for word in ours.keys() & theirs.keys())
