"""The list of diagnoses in resources/diagnoses.toml, and finding them in what people type."""

import re
from functools import cache, lru_cache

from msgspec import Struct

import pitchload_resources
from pitchload_engine.domain.text import words

_LISTED = pitchload_resources.toml("diagnoses.toml")


class Diagnosis(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    """`recognise` reads it back as this diagnosis, so it can be stored as an injury's text."""
    body_area: str | None
    """One of BODY_AREAS; None where it can be anywhere, as a fracture can."""
    tissue: str | None
    """One of TISSUES; None where the diagnosis leaves it open."""
    nature: str
    """Diagnoses of one nature, such as `fracture`, share what is known of their length."""


DIAGNOSES = {
    key: Diagnosis(
        key=key,
        label=entry["label"],
        body_area=entry.get("area"),
        tissue=entry.get("tissue"),
        nature=entry["nature"],
    )
    for key, entry in _LISTED["diagnoses"].items()
}
CONCUSSION = DIAGNOSES["concussion"]


@cache
def _pattern(listed: str) -> re.Pattern[str]:
    phrases = (" ".join(phrase.split()).replace("*", r"\w*") for phrase in listed.split(","))
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


def _area_named(text: str) -> str | None:
    areas = pitchload_resources.toml("language/values.toml")["body_areas"]
    return next((area for area, listed in areas.items() if _pattern(listed).search(text)), None)


def _ways_to_fit(key: str) -> list[list[str]]:
    return [way.split() for way in _LISTED["diagnoses"][key]["when"]]


@lru_cache(maxsize=8192)
def _plain(text: str | None) -> str:
    """Its words, without what it denies."""
    clauses = (" ".join(words(clause)) for clause in re.split(r"[,;.()]", text or ""))
    return " ".join(_pattern(_LISTED["denials"]).sub("", clause) for clause in clauses)


def _mentions(plain: str, name: str) -> bool:
    return bool(_pattern(_LISTED["words"][name]).search(plain))


def names_concussion(text: str) -> bool:
    """What `recognise` would say, as concussion is listed first. It compiles far fewer patterns."""
    plain, ways = _plain(text), _ways_to_fit(CONCUSSION.key)
    return any(all(_mentions(plain, name) for name in way) for way in ways)


@lru_cache(maxsize=8192)
def recognise(text: str | None, body_area: str | None = None) -> Diagnosis | None:
    """The diagnosis that free text names. None where it names none, or only a body area."""
    plain = _plain(text)
    found = {name for name in _LISTED["words"] if _mentions(plain, name)}
    found.add("@" + (body_area or _area_named(plain) or "").replace(" ", "_"))
    for key, diagnosis in DIAGNOSES.items():
        if any(found.issuperset(way) for way in _ways_to_fit(key)):
            return diagnosis
    return None


@cache
def _search_words(key: str) -> frozenset[str]:
    """The label, the body area and every language's words for a diagnosis."""
    diagnosis = DIAGNOSES[key]
    names = {name for way in _ways_to_fit(key) for name in way if not name.startswith("@")}
    listed = [diagnosis.label, diagnosis.body_area or "", *(_LISTED["words"][n] for n in names)]
    return frozenset(words(" ".join(listed)))


def search(typed: str, body_area: str | None = None) -> list[Diagnosis]:
    """Diagnoses for a type-ahead list, best first. With nothing typed, all that fit the area."""
    starts, named = words(typed), recognise(typed, body_area)

    def begins(candidates: frozenset[str] | list[str]) -> bool:
        return all(any(word.startswith(start) for word in candidates) for start in starts)

    fitting = [
        diagnosis
        for key, diagnosis in DIAGNOSES.items()
        if diagnosis == named
        or (begins(_search_words(key)) and body_area in (None, diagnosis.body_area or body_area))
    ]
    return sorted(
        fitting,
        key=lambda diagnosis: (
            diagnosis != named,
            not begins(words(diagnosis.label)),
            diagnosis.body_area is None,
            diagnosis.label,
        ),
    )
