"""Players, and which spellings of a name are the same."""

import re
from dataclasses import dataclass
from datetime import date

from pitchload_engine.domain.text import words

_MARKS = re.compile(r"[*†]|\((?:c|gk|s|sub|cap)\)", re.IGNORECASE)


@dataclass(frozen=True)
class Player:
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

    @property
    def birthday(self) -> date | None:
        """The middle of the year stands in where only the year is known."""
        if self.born is None:
            return None
        return date.fromisoformat(self.born if "-" in self.born else f"{self.born}-07-01")


def clean_name(name: str) -> str:
    """Without starter or captain marks, and with single spaces."""
    return " ".join(_MARKS.sub(" ", name).split())


def spelling_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing or marks."""
    parts = words(clean_name(name))
    # Digits keep their boundaries, so that "U1 12" is not "U11 2".
    return "".join(f"{part}." if part.isdigit() else part for part in parts) or name


def any_order_key(name: str) -> str:
    """Equal for the same words in any order, as in surname first."""
    parts = words(clean_name(name))
    if any(part.isdigit() for part in parts):  # Codes are not names: their order matters.
        return spelling_key(name)
    return " ".join(sorted(parts)) or name
