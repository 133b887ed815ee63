"""What a column's header means: its unit, its thresholds and the field that it names."""

import re
from collections import Counter
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

import pitchload_resources
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.structs import replace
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
_QUESTION_RANK = 99
TEST_WORDS = frozenset(_LANGUAGE["tests"].split())
MEASURES = (*METRICS, *WELLNESS_ITEMS, "played")
RATINGS = ("rpe", *WELLNESS_ITEMS)
_QUALIFIERS = frozenset(_LANGUAGE["qualifiers"].split())
_ALL_IDEAS = {*_LANGUAGE["ideas"], "perminute", "percent", "magnitude"}
# Known ideas that may stand beside a field's own without changing it. "Final" is an end.
_BESIDE_ANY = {"total", "session", "training", "day", "volume", "end"}
_BESIDE_A_RATING = _BESIDE_ANY | {
    "player", "level", "quality", "perceived", "rate", "muscle", "body", "high", "very", "last",
    "full", "intensity", "and", "or", "match", "effort", "percent",
}  # fmt: skip
# Beside one of these, "FC" is a football club and no heart rate.
_NEVER_OF_THE_HEART = {"player", "name", "date", "distance", "meterage", "speed", "start", "end"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NUMBERING = re.compile(r"^\W*[qQpP]?\d{1,2}[.):_]+ ?(?=[^\W\d_])")
_EXPLANATION = re.compile(r"[(\[][^)\]]*\d\s*[=:][^)\]]*[)\]]")
_AFFIX = re.compile(r"[\W_]")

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
        (r"\bh?h:(?:mm:ss|min:sec)\b", "hhmmss"),
        (r"\bm?m:ss\b", "mmss"),
        (r"\bh?h:mm\b", "hhmm"),
        (r"(?<![a-z])v_?max", "speed max"),
        (r"(?<![a-z])(?:fc|hf)(?=m[aeo])", "heart"),
        (r"^est\b\.?(?= ?(?:return|rtp|date))", "estimated"),
        (r"(?<=[a-z])[ _](?:to|till)$", "end"),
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
_BARE_LIMIT = re.compile(
    r"(?:>=?|≥|plus|above|over|sup)[ _]*(\d+(?:[._,]\d)?)(?:_km_?h|_kph)?[)\]]?(?: ?\(m\)|_m)?$"
)


class Band(Struct, frozen=True):
    """A range of speed or acceleration that a header states."""

    low: float
    high: float
    unit: str


class Header(Struct, frozen=True):
    text: str
    key: str
    """Its words without case, spacing or unit: how vendor profiles name it."""
    unit: str | None
    ideas: frozenset[str]
    band: Band | None
    claims: tuple[tuple[str, int], ...]
    """(field, rank): the lowest rank wins a field that several headers claim."""
    hints: tuple[tuple[str, int], ...]
    """The same, for fields that it names among other words. The values must bear them out."""
    is_qualified: bool
    """Whether a word such as "relative" or "planned" sets it apart from the plain quantity."""

    @property
    def other_words(self) -> frozenset[str]:
        """Those that stand for no known idea."""
        return self.ideas - _ALL_IDEAS

    @property
    def is_unknown(self) -> bool:
        """Whether it says nothing that Pitchload understands."""
        return not (self.ideas & _ALL_IDEAS - _BESIDE_ANY or self.is_qualified or self.band)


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


def _implied_band(folded: str, ideas: set[str]) -> Band | None:
    """As in "distance_over_21": a limit of this size, on a distance, can only be a speed.

    The same goes for "Acc >3".
    """
    found = _BARE_LIMIT.search(folded)
    limit, known = float(re.sub("[_,]", ".", found[1])) if found else 0.0, ideas & _ALL_IDEAS
    if known - {"count"} in ({"acceleration"}, {"deceleration"}) and 2 <= limit <= 5:
        return Band(limit, float("inf"), "m/s2")
    if known - {"total", "speed"} == {"distance"} and (14 <= limit <= 36 or 5.5 <= limit <= 8):
        return Band(limit, float("inf"), "km/h" if limit >= 14 else "m/s")
    return None


def _parts(folded: str) -> tuple[list[str], Band | None]:
    for pattern, word in _REWRITES:
        folded = pattern.sub(word, folded)
    band, rest = _band(" ".join(folded.split()))
    parts = [part for word in words(rest) for part in _segment(word) or (word,)]
    if "fc" in parts and _ideas(parts) & _NEVER_OF_THE_HEART:
        parts = ["club" if part == "fc" else part for part in parts]
    return parts, band


def _ideas(parts: list[str]) -> set[str]:
    """A word that is not known stands for itself."""
    ideas = {_IDEAS.get(part, part) for part in parts if part not in _UNITS and part not in _FILLER}
    for unit in (_UNITS[part] for part in parts if part in _UNITS):
        ideas.update(_LANGUAGE["units"][unit]["ideas"].split())
    return ideas


def _known_end(word: str) -> tuple[str, ...]:
    """A compound such as "Nettodauer", parted where its known end begins."""
    if word not in _KNOWN and word not in _QUALIFIERS:
        for cut in range(3, len(word) - 4):
            if word[cut:] in _IDEAS:
                return word[:cut], word[cut:]
    return (word,)


def _loose_parts(text: str) -> list[str]:
    plain = _EXPLANATION.sub(" ", text)
    parts = _parts(fold(plain))[0]
    if not all(part in _KNOWN or part.isdigit() for part in parts):
        parts = _parts(fold(_HUMP.sub(" ", plain)))[0]
    return [piece for part in parts for piece in _known_end(part)]


def _hints(ideas: set[str], unit: str | None) -> list[tuple[str, int]]:
    known, has_number = ideas & _ALL_IDEAS, any(map(str.isdigit, ideas))
    if unit in ("km/h", "mph", "m/s") and "distance" in ideas:
        # As in "Sprint distance 16 mph", where the number is the zone's limit.
        return [
            (field, rank)
            for field, rank, needed, allowed in _PATTERNS
            if field in ("hsr_m", "sprint_m") and needed <= ideas and known <= allowed | {"speed"}
        ]
    return [
        (field, rank)
        for field, rank, needed, allowed in _PATTERNS
        if needed <= ideas
        and known - allowed <= (_BESIDE_A_RATING if field in RATINGS else _BESIDE_ANY)
        # Beside a rating a number is its scale; elsewhere it is a zone or a period.
        and (field in RATINGS or not has_number)
        and ("end" in allowed or "end" not in ideas or not needed & {"date", "clock"})
    ]


@lru_cache(maxsize=16384)
def parse_header(text: str) -> Header:
    folded = fold(text[:300])
    parts, band = _parts(folded)
    units, ideas = [_UNITS[part] for part in parts if part in _UNITS], _ideas(parts)
    claims = [
        (field, rank)
        for field, rank, needed, allowed in _PATTERNS
        if needed <= ideas <= allowed and (band is None or field in ("hsr_m", "sprint_m"))
    ]
    if not claims and ("?" in folded or (len(parts) > 2 and set(parts) & _ASKING)):
        claims = _question_claims(folded, ideas)
    unit = units[-1] if units else None
    loose = _loose_parts(text[:300]) if not claims else []
    qualifiers = _QUALIFIERS.intersection(loose)
    if _ideas(loose) & {"fatigue", "soreness", "stress", "mood", "quality", "readiness"}:
        qualifiers -= {"low", "best", "moderate"}  # The ends of its scale.
    return Header(
        text=" ".join(text.split()),
        key="".join(part for part in parts if _UNITS.get(part, "%") in ("%", "/min"))
        + (f"{band}" if band else ""),
        unit=unit,
        ideas=frozenset(ideas | _ideas(loose)),
        band=band or _implied_band(folded, ideas),
        claims=tuple(claims),
        hints=() if qualifiers or band else tuple(_hints(_ideas(loose), unit)),
        is_qualified=bool(qualifiers),
    )


def _shared_affix(texts: list[str], step: int) -> str:
    """The longest prefix (step 1) or suffix (step -1) of whole words that most headers share."""
    turned = [text[::step] for text in texts if text]
    first_words = Counter(_AFFIX.split(text.lstrip(")] "), maxsplit=1)[0] for text in turned)
    word, times = first_words.most_common(1)[0] if turned else ("", 0)
    if not word or times < max(3, 0.6 * len(turned)):
        return ""
    sharing = [text for text in turned if text.lstrip(")] ").startswith(word)]
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*sharing, strict=False))
    common = "".join(letters[0] for letters in alike)
    end = max((found.end() for found in _AFFIX.finditer(common)), default=0)
    return common[:end][::step]


def parse_headers(texts: list[str]) -> list[Header]:
    """Read without their numbering, or a prefix or suffix that most share."""
    plain = [_NUMBERING.sub("", text) for text in texts]
    headers = [parse_header(text) for text in plain]
    prefix, suffix = _shared_affix(plain, 1), _shared_affix(plain, -1)
    # A shared unit is no decoration, and nor is a shared "Distance".
    prefix, suffix = ("" if parse_header(shared).unit else shared for shared in (prefix, suffix))
    if prefix or suffix:
        bare = [parse_header(text.removeprefix(prefix).removesuffix(suffix)) for text in plain]
        gain = sum(bool(header.claims) for header in bare) - sum(
            bool(header.claims) for header in headers
        )
        affix = parse_header(f"{prefix} {suffix}")
        if gain > 0 or (gain == 0 and (affix.is_unknown or affix.key == "fc")):
            headers = bare
    return [
        header if header.text == text else replace(header, text=" ".join(text.split()))
        for header, text in zip(headers, texts, strict=True)
    ]


def is_decorated(header: Header, name: Header) -> bool:
    """Whether the header is that name of several words, with words around it that mean nothing."""
    if len(name.ideas) < 2 or name.key not in header.key or header.is_qualified:
        return False
    added = (
        header.ideas - name.ideas - ({"distance", "speed", "duration"} if header.unit else set())
    )
    return bool(added) and added & _ALL_IDEAS <= {"end"} and not any(map(str.isdigit, added))


def _question_claims(folded: str, ideas: set[str]) -> list[tuple[str, int]]:
    if {"sleep", "duration"} <= ideas and "quality" not in ideas:
        return [("sleep_hours", _QUESTION_RANK)]
    for field, stems in _LANGUAGE["questions"].items():
        if any(re.search(rf"\b{stem}", folded) for stem in stems):
            return [(field, _QUESTION_RANK)]
    return []


def unit_of(text: str) -> str | None:
    """The unit, if the text is a unit and nothing else."""
    header = parse_header(text)
    return header.unit if header.key in ("", "percent", "perminute") else None
