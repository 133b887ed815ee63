"""What a column's header means: its unit, its thresholds and the field that it names."""

import re
from dataclasses import dataclass
from functools import lru_cache

import pitchload_resources
from pitchload_engine.domain.text import fold, words

_LANGUAGE = pitchload_resources.toml("language/headers.toml")
_IDEAS = {word: idea for idea, listed in _LANGUAGE["ideas"].items() for word in listed.split()}
_UNITS = {
    word: unit for unit, entry in _LANGUAGE["units"].items() for word in entry["words"].split()
}
_FILLER = frozenset(_LANGUAGE["filler"].split())
_ASKING = frozenset(_LANGUAGE["asking"].split())
_KNOWN = _IDEAS.keys() | _UNITS.keys() | _FILLER
_PATTERNS = [
    (
        field,
        rank,
        frozenset(idea for idea in pattern.split() if not idea.endswith("?")),
        frozenset(idea.rstrip("?") for idea in pattern.split()),
    )
    for field, patterns in _LANGUAGE["fields"].items()
    for rank, pattern in enumerate(patterns)
]
FIELDS = tuple(_LANGUAGE["fields"])
_QUESTION_RANK = 99

# Units of several signs become one word before the header is cut into words.
_PER = r" ?(?:[/_.]|per|por|pro|par|al|_per_) ?"
_REWRITES = [
    (re.compile(pattern), f" {word} ")
    for pattern, word in (
        (r"(?<![a-z])m ?[/_.] ?s ?(?:\^?2|[/_.] ?s\b|s)|\bm\.? ?s-2", "mpss"),
        (rf"(?<![a-z])(?:km|kilomet(?:er|re)s?){_PER}h(?:our|r)?\b|\bkm\.? ?h-1", "kmh"),
        (rf"(?<![a-z])(?:mi|miles){_PER}h(?:our)?\b", "mph"),
        (rf"(?<![a-z])(?:m|met(?:er|re)s){_PER}s(?:ec|econd)?\b|\bm\.? ?s-1", "mps"),
        (r"\bb/min\b", "bpm"),
        (rf"(?<![a-z])(?:m|mts|met(?:er|re)s){_PER}min[a-z]*", "mpm"),
        (rf"(?<![a-z])(?:yds?|yards){_PER}min[a-z]*", "ydpm"),
        (r"(?:/|per|por|pro|par)[ _.]?min[a-z]*", "perminute"),
        (r"\bh?h:mm:ss\b", "hhmmss"),
        (r"\bm?m:ss\b", "mmss"),
        (r"\bh?h:mm\b", "hhmm"),
        (r"\ba\.u\.?", "au"),
        (r"%", "percent"),
        (r"\+", "plus"),
        (r"[(\[] ?[01] ?(?:-|a|to) ?(?:5|7|10|100) ?[)\]]|(?<=rpe) ?[01]-10|\bcr-?10", ""),
        (r"\b(?:dd|tt|jj|gg|mm|yyyy)[-/.](?:mm|dd)[-/.](?:[yaj]{2,4}|dd)\b", ""),
    )
]
_BOUND = r"(-?\d+(?:[.,]\d+)?)"
_BAND_UNIT = r" ?(kmh|mph|mps|mpss)\b"
_BETWEEN = re.compile(rf"{_BOUND} ?(?:-|to|a|bis) ?{_BOUND} ?{_BAND_UNIT}")
_ABOVE = re.compile(
    rf"(?:>=?|≥|plus|above|over) *{_BOUND} ?{_BAND_UNIT}|{_BOUND} ?(?:-|plus) *{_BAND_UNIT}"
)
_BELOW = re.compile(rf"(?:<=?|≤) *{_BOUND} ?{_BAND_UNIT}")


@dataclass(frozen=True)
class Band:
    """A range of speed or acceleration that a header states."""

    low: float
    high: float
    unit: str


@dataclass(frozen=True)
class Header:
    text: str
    key: str
    """Its words without case, spacing or unit: how vendor profiles name it."""
    unit: str | None
    ideas: frozenset[str]
    band: Band | None
    claims: tuple[tuple[str, int], ...]
    """(field, rank): the lowest rank wins a field that several headers claim."""


@lru_cache(maxsize=4096)
def _segment(word: str) -> tuple[str, ...] | None:
    """Known words that spell this one, as in "totaldistance" or "Gesamtstrecke"."""
    if word in _KNOWN:
        return (word,)
    for cut in range(min(len(word) - 1, 20), 1 if word.startswith(("hi", "hr")) else 2, -1):
        head, tail = word[:cut], word[cut:]
        if (
            head in _KNOWN
            and (len(tail) > 2 or tail in ("m", "km", "h", "id", "hr"))
            and (rest := _segment(tail))
        ):
            return (head, *rest)
    return None


def _band(text: str) -> tuple[Band | None, str]:
    """The band in a header, and the header without it."""
    for pattern in (_BETWEEN, _ABOVE, _BELOW):
        if found := pattern.search(text):
            *spelled, unit = (group for group in found.groups() if group)
            bounds = [float(bound.replace(",", ".")) for bound in spelled]
            if pattern is not _BETWEEN:
                bounds.append(float("inf") if pattern is _ABOVE else -float("inf"))
            return Band(min(bounds), max(bounds), _UNITS[unit]), text.replace(found[0], " ")
    return None, text


@lru_cache(maxsize=16384)
def parse_header(text: str) -> Header:
    folded = fold(text[:300])
    rewritten = folded
    for pattern, word in _REWRITES:
        rewritten = pattern.sub(word, rewritten)
    band, rest = _band(" ".join(rewritten.split()))
    parts = [part for word in words(rest) for part in _segment(word) or (word,)]
    units = [_UNITS[part] for part in parts if part in _UNITS]
    ideas = {_IDEAS.get(part, part) for part in parts if part not in _UNITS and part not in _FILLER}
    for unit in units:
        ideas.update(_LANGUAGE["units"][unit]["ideas"].split())
    claims = [
        (field, rank)
        for field, rank, needed, allowed in _PATTERNS
        if needed <= ideas <= allowed and (band is None or field in ("hsr_m", "sprint_m"))
    ]
    if not claims and ("?" in folded or (len(parts) > 2 and set(parts) & _ASKING)):
        claims = _question_claims(folded)
    return Header(
        text=" ".join(text.split()),
        key="".join(part for part in parts if _UNITS.get(part, "%") in ("%", "/min"))
        + (f"{band}" if band else ""),
        unit=units[-1] if units else None,
        ideas=frozenset(ideas),
        band=band,
        claims=tuple(claims),
    )


def _question_claims(folded: str) -> list[tuple[str, int]]:
    for field, stems in _LANGUAGE["questions"].items():
        if any(re.search(rf"\b{stem}", folded) for stem in stems):
            return [(field, _QUESTION_RANK)]
    return []


def unit_of(text: str) -> str | None:
    """The unit, if the text is a unit and nothing else."""
    header = parse_header(text)
    return header.unit if header.key in ("", "percent", "perminute") else None
