"""Which side of the body an injury log means, from words or letters."""

import re

from pitchload_engine.domain.text import fold, words
from pitchload_engine.readers.cells.vocabulary import lookup

# Gauche, izquierda, esquerda, sinistra; droite, derecha, direita, destra.
_LETTERS = (
    dict.fromkeys(("l", "g", "i", "e", "s", "li", "lt", "iz", "sn", "sin", "esq"), "left")
    | dict.fromkeys(("r", "d", "re", "rt", "dt", "der", "dir", "dr", "drt"), "right")
    | dict.fromkeys(("b", "bil", "bilat", "lr", "rl"), "both")
)
_FIRST_LETTER = re.compile(r"\(?([lrgd])[.)]? (?=[a-z]{3})")
_LAST_LETTER = re.compile(r"[ (_-]([a-z]{1,3})\.?\)?$")
_IN_BRACKETS = re.compile(r"\(([lrgd])\)")
# Muscles whose names say "right" for straight, and grades or types that are told by a letter.
_NO_SIDE = re.compile(
    r"\b(?:droit (?:femoral|anterieur|ant|interne)|grand droit|"
    r"(?:grad[eo]?|grau|stade|type|tipo|typ|weber|vitamine?) (?:i+|[a-e]))\b"
)
_DOMINANCE = re.compile(r"\bn\W?d\b|domin")


def _combined(sides: set[str | None]) -> str | None:
    named = sides - {None}
    return "both" if len(named) > 1 else next(iter(named), None)


def stated_sides(cells: list[str]) -> list[str | None]:
    """From a column of sides. Where it speaks of dominance, D means the dominant leg."""
    letters = _LETTERS
    if any(_DOMINANCE.search(fold(cell)) for cell in cells):
        letters = {letter: side for letter, side in _LETTERS.items() if letter != "d"}

    def side_of(cell: str) -> str | None:
        parts = words(cell)
        spelled = _combined({lookup("sides", part) for part in parts})
        if spelled or not all(part in letters or part in ("y", "et", "and", "u") for part in parts):
            return spelled
        return _combined({letters.get(part) for part in parts})

    return list(map(side_of, cells))


def _is_area(text: str) -> bool:
    """Whether the text is one word for a part of the body, and a letter."""
    return len(words(text)) == 2 and lookup("body_areas", text) is not None


def side_within(text: str) -> str | None:
    """From a body area or a diagnosis, such as "ISCHIO G" or "Left hamstring strain"."""
    plain = _NO_SIDE.sub("other", fold(text))
    if spelled := {lookup("sides", word) for word in words(plain)} - {None}:
        return _combined(spelled)
    found = _IN_BRACKETS.search(plain) or _FIRST_LETTER.match(plain) or _LAST_LETTER.search(plain)
    # After a diagnosis, a last I is as likely to be its grade.
    if found is None or found[1] in ("b", "sin") or (found[1] == "i" and not _is_area(plain)):
        return None
    return _LETTERS.get(found[1])
