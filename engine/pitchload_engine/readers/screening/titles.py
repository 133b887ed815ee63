"""Parting a column's title, such as "Nordic L2 (N)", into its name, side, trial and unit."""

import re
import unicodedata
from collections import defaultdict

from msgspec import Struct

import pitchload_resources
from pitchload_engine.domain.screening import Limb
from pitchload_engine.domain.screening_units import known_unit
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import compact, fold, words
from pitchload_engine.readers.cells.vocabulary import lookup

WORDS = pitchload_resources.toml("screening/words.toml")
_PAIRS = [pair.split("/") for pair in WORDS["pairs"].split()]
_LETTERS = {letter for pair in _PAIRS for letter in pair}
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_JOINTS = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=^[LR])(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d(?![^\W_]|[.,]\d))"
    r"|(?<=\d)(?=[LRDG]\b)|[\s_()\[\]:#]+|(?<!\d)[.,-]|[.,-](?!\d)"
)


class Title(Struct, frozen=True):
    parts: tuple[str, ...]
    """The words of its name."""
    side: Limb = Limb.BOTH
    trial: str = ""
    unit: str = ""

    @property
    def name(self) -> str:
        return " ".join(self.parts)

    @property
    def key(self) -> str:
        return compact(self.name)

    def says(self, listed: str) -> bool:
        """Whether its name has a word of that list in words.toml."""
        said = {*words(self.name), *map(fold, self.parts)}
        return not said.isdisjoint(WORDS[listed].split())

    def without(self, place: int) -> "Title":
        return replace(self, parts=self.parts[:place] + self.parts[place + 1 :])


def spelled_side(word: str) -> Limb | None:
    """The side that one whole word names beyond doubt."""
    for side in (Limb.LEFT, Limb.RIGHT):
        if fold(word) in WORDS[side].split() or (word.isalpha() and lookup("sides", word) == side):
            return side
    return None


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _JOINTS.split(text)))


def is_bare(text: str) -> bool:
    """Whether it gives a side or a trial and no name, as under a merged cell."""
    parts = [fold(part) for part in _title(text).parts]
    labels = [part for part in parts if not (len(part) == 1 and part.isdigit())]
    known = {*_LETTERS, *WORDS["trials"].split()} - {"test"}
    return bool(text.strip()) and all(part in known for part in labels)


def _title(text: str) -> Title:
    text = unicodedata.normalize("NFKC", text.replace("º", "°"))
    units = [found for found in _BRACKETED.finditer(text) if known_unit(found[1])]
    unit = (known_unit(units[-1][1]) or "") if units else ""
    title = Title(_parts(text.replace(units[-1][0], " ") if units else text), unit=unit)
    sides = [
        (place, side) for place, part in enumerate(title.parts) if (side := spelled_side(part))
    ]
    return replace(title.without(sides[0][0]), side=sides[0][1]) if len(sides) == 1 else title


def _lettered_sides(titles: list[Title]) -> dict[str, Limb]:
    """The letters that are sides here: D is the dominant leg beside ND, but right beside G."""
    seen = defaultdict(set)
    for title in titles:
        for place, part in enumerate(title.parts):
            seen[title.without(place).key].add(fold(part))
        if title.side:
            seen[title.key].add(title.side)
    # Under a merged cell, the second column has its letter alone.
    alike = [letters | seen.get("", set()) for letters in seen.values()]
    found: dict[str, Limb] = {}
    for left, right in _PAIRS:
        for letters in alike:
            if {left, Limb.LEFT} & letters and {right, Limb.RIGHT} & letters:
                found |= {left: Limb.LEFT} if left in letters else {}
                found |= {right: Limb.RIGHT} if right in letters else {}
    return found


def _with_side(title: Title, sides: dict[str, Limb]) -> Title:
    places = [place for place, part in enumerate(title.parts) if fold(part) in sides]
    if title.side or not places:
        return title
    place = 0 if places[0] == 0 and places[-1] < len(title.parts) - 1 else places[-1]
    return replace(title.without(place), side=sides[fold(title.parts[place])])


def _with_unit(title: Title) -> Title:
    """As in "CMJ_cm", but not "Sprint 10 m"."""
    if title.unit or len(title.parts) < 2:
        return title
    if len(title.parts) > 2 and (unit := known_unit("/".join(title.parts[-2:]))):
        return replace(title, parts=title.parts[:-2], unit=unit)
    unit = known_unit(title.parts[-1])
    if unit is None or (title.parts[-2].isdigit() and unit in ("m", "ms", "s", "°")):
        return title
    return replace(title.without(len(title.parts) - 1), unit=unit)


def _as_trial(title: Title) -> Title:
    digits = [place for place, part in enumerate(title.parts) if len(part) == 1 and part.isdigit()]
    if not digits:
        return title
    place = digits[-1]
    found = replace(title.without(place), trial=title.parts[place])
    is_named = place > 0 and fold(title.parts[place - 1]) in WORDS["trials"].split()
    return found.without(place - 1) if is_named else found


def parse_titles(texts: list[str]) -> list[Title]:
    """Together, since a letter is a side, and a number a trial, only beside its fellows."""
    titles = list(map(_title, texts))
    sides = _lettered_sides(titles)
    titles = [_with_unit(_with_side(title, sides)) for title in titles]
    trials = [_with_unit(_as_trial(title)) for title in titles]
    numbers = defaultdict(set)
    for trial in trials:
        numbers[trial.key].add(trial.trial)
    return [
        trial if {"1", "2"} <= numbers[trial.key] | numbers[""] else title
        for title, trial in zip(titles, trials, strict=True)
    ]
