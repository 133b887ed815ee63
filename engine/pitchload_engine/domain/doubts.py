"""What an import cannot settle against the stored records, and the user's rulings on it."""

import hashlib
from enum import Enum

from msgspec import Struct, field

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count

_MOST_PRINTED = 40


class DoubtKind(Enum):
    """The value is the flag that answers every doubt of the kind."""

    SAME_DAY = "same-day"
    MOVED = "moved"
    CONFLICT = "conflict"
    MISSING = "missing"
    NAMESAKE = "namesake"


OPTIONS = {
    DoubtKind.SAME_DAY: {"replace": "Correct the stored one", "add": "Keep both"},
    DoubtKind.MOVED: {"replace": "Correct the stored one", "add": "Keep both"},
    DoubtKind.CONFLICT: {"replace": "Use the file's", "keep": "Keep the stored one"},
    DoubtKind.MISSING: {"remove": "Remove", "keep": "Keep"},
    DoubtKind.NAMESAKE: {"same": "The same player", "new": "Another player"},
}


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


class Doubt(Struct, frozen=True):
    kind: DoubtKind
    file: str
    text: str
    stored: str
    new: str
    """Each a line that says whose and when, then a line of details."""
    options: dict[str, str]
    answer: str | None = None

    @property
    def key(self) -> str:
        """The same each time that the file meets the same record."""
        return _digest(self.kind.value, self.file, self.stored, self.new)[:8]

    @property
    def choices(self) -> str:
        return "|".join(f'"{option}"' if " " in option else option for option in self.options)


class Rulings(Struct, frozen=True):
    by_kind: dict[DoubtKind, str] = field(default_factory=dict)
    by_key: dict[str, str] = field(default_factory=dict)
    """These outrank those for the kind."""


class Asker(Struct):
    """Collects one file's doubts, so that they can all be shown at once."""

    file: str
    rulings: Rulings
    settled: set[str]
    """Digests of what earlier imports were told, which is not asked again."""
    doubts: dict[str, Doubt] = field(default_factory=dict)
    newly_settled: set[str] = field(default_factory=set)

    def ask(
        self,
        kind: DoubtKind,
        text: str,
        stored: str,
        new: str,
        options: dict[str, str] | None = None,
    ) -> str | None:
        """None if it has no answer yet. The caller goes on, and its work is thrown away."""
        doubt = Doubt(kind, self.file, text, stored, new, options or OPTIONS[kind])
        given = self.rulings.by_key.get(doubt.key), self.rulings.by_kind.get(kind)
        answer = next((ruling for ruling in given if ruling in doubt.options), None)
        self.doubts[doubt.key] = replace(doubt, answer=answer)
        return answer

    def settle(self, *about: object) -> None:
        self.newly_settled |= {_digest(*about)} - self.settled

    def is_settled(self, *about: object) -> bool:
        return _digest(*about) in self.settled

    @property
    def unanswered(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts.values() if doubt.answer is None]


class Undecided(PitchloadError):
    def __init__(self, doubts: list[Doubt]) -> None:
        lines = []
        for doubt in doubts[:_MOST_PRINTED]:
            stored, new = (text.replace("\n", ": ") for text in (doubt.stored, doubt.new))
            lines += [
                f"{doubt.file}: {doubt.text}",
                f"  stored:  {stored}",
                f"  in file: {new}",
                f"  --answer {doubt.key}={doubt.choices}",
            ]
        if unprinted := doubts[_MOST_PRINTED:]:
            lines.append(f"{count(len(unprinted), 'more question')} will follow these.")
        flags = dict.fromkeys(f"--{doubt.kind.value} {doubt.choices}" for doubt in doubts)
        lines.append(f"Answer each as shown, or all at once with {' and '.join(flags)}.")
        super().__init__("\n".join(lines))
        self.doubts = doubts
