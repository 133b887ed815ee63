"""Taking a person's name out of text, and leaving ordinary words and other people's names."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from typing import Any

from pitchload_engine.domain.players import untagged
from pitchload_engine.domain.text import LETTER, fold, words

ERASED = "(erased)"
_WORD = re.compile(rf"(?:{LETTER}|['’](?!s\b))+|\d+")
_CLINICAL = frozenset(
    """ache achilles acute ankle arm back blister bone brain bruise burn burns calf cap chest chin
    chronic cold cramp cut disc elbow eye face fever finger flu foot fracture groin hamstring hand
    head heart heel hip ill injury injuries jaw joint knee knock left leg low lower lung mid middle
    muscle nail neck nerve nose pain palm quad rash rib right shin shoulder side skin sole sore
    soreness spasm spine sprain stiff stiffness strain tear temple tendon thigh thumb tight
    tightness toe tooth upper wrist""".split()  # noqa: SIM905
)
# Words of a physio's notes that are also given names, surnames or nicknames.
_EVERYDAY = _CLINICAL | frozenset(
    """an april august away ball bar bath bell bench best big bike black block blue box brown can
    case centre chance close coach cool core cross day do doc down drill early east fast field fine
    fit free friday full game go gold good grade grass green ground gym half hall hard he high hill
    home hope ice in jump june keeper kick king lane large late light line little long major man
    march mark match max may min minor monday new night no north on out over pace park pass pitch
    play pool post power press red rest rich run rush sharp short small so son south speed spring
    sprint step still strong summer sun sunday swift team test to touch training up walk wall ward
    warm week weeks well west white will wing winter wood young""".split()  # noqa: SIM905
)


def _loose(word: str) -> str:
    return "".join(words(word))


def _strict(word: str) -> str:
    """With its accents, which may be all that tells two players apart."""
    return unicodedata.normalize("NFC", word.casefold())


def _forms(spellings: Iterable[str], spell: Callable[[str], str]) -> set[str]:
    """Run together, from any of its words on: so also surname first, and as in a file's name."""
    return {
        "".join(map(spell, parts[cut:] + parts[:cut]))
        for parts in map(_WORD.findall, spellings)
        for cut in range(len(parts))
    }


def _is_meant_as_a_name(before: str, name: str, after: str, *, is_label: bool) -> bool:
    """A name such as Back or Long is also a word, so its capital and its neighbours decide."""
    parts = _WORD.findall(name)
    if any(len(word) > 1 and word not in _EVERYDAY for word in map(_loose, parts)):
        return True
    is_capitalised = all(part[0].isupper() for part in parts)
    if is_capitalised and (len(parts) > 1 or re.match(r"['’]s\b", after)):
        return True
    neighbours = re.findall(r"(\w+)[ -]$", before) + re.findall(r"^[ -](\w+)", after)
    if _CLINICAL.intersection(map(fold, neighbours)):
        return False
    opens_a_sentence = not re.search(r"[^\s.!?:;,/(\-–]\s*$", before)
    return is_label or (name.istitle() and not opens_a_sentence)


class Scrubber:
    """`is_label`: the text is a file's name or a heading, where a capital says nothing."""

    def __init__(self, erased: list[str], others: list[str]) -> None:
        erased, others = ([*names, *map(untagged, names)] for names in (erased, others))
        self._erased = {form for form in _forms(erased, _loose) if not form.isdigit()}
        self._others = _forms(others, _loose)
        self._only_erased = _forms(erased, _strict) - _forms(others, _strict)
        self._longest = max(len(_WORD.findall(name)) for name in (*erased, *others))
        self._hints = [words(name) for name in erased]

    def might_hold(self, text: Any) -> bool:
        folded = fold(text) if isinstance(text, str) else ""
        return bool(folded) and any(all(word in folded for word in hint) for hint in self._hints)

    def text(self, text: str, *, is_label: bool = False) -> str:
        """The longest name wins, so erasing Ada leaves Ada Berg alone. A namesake's name stays."""
        found, kept, done, at = list(_WORD.finditer(text)), "", 0, 0
        while at < len(found):
            for last in reversed(range(at, min(at + self._longest, len(found)))):
                parts = [word[0] for word in found[at : last + 1]]
                form, start, end = "".join(map(_loose, parts)), found[at].start(), found[last].end()
                is_anothers = (
                    form in self._others and "".join(map(_strict, parts)) not in self._only_erased
                )
                if is_anothers:
                    break
                if form in self._erased and _is_meant_as_a_name(
                    text[:start], text[start:end], text[end:], is_label=is_label
                ):
                    kept, done = kept + text[done:start] + ERASED, end
                    break
            at = last + 1
        return kept + text[done:]

    def value(self, value: Any, coded: Container[str] = (), *, is_label: bool = False) -> Any:
        """A value read from JSON. What lies under a `coded` key, at any depth, is left alone."""
        if isinstance(value, dict):
            return {
                key: item if key in coded else self.value(item, coded, is_label=is_label)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.value(item, coded, is_label=is_label) for item in value]
        return self.text(value, is_label=is_label) if isinstance(value, str) else value
