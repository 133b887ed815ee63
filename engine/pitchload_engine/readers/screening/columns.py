"""The columns of a table of tests: by a vendor's profile, or as a hand-kept sheet."""

from functools import cache
from itertools import takewhile
from typing import Any

from msgspec import Struct, field

import pitchload_resources
from pitchload_engine.domain.questions import OWN_MEASURE
from pitchload_engine.domain.screening import Limb
from pitchload_engine.domain.screening_units import known_unit
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import compact, fold
from pitchload_engine.readers.screening.titles import WORDS, Title, is_bare, parse_titles
from pitchload_engine.readers.tables.contents import Sample, Shape
from pitchload_engine.readers.tables.table import Table, cell_text

RESULT, DETAIL = "test_result", "test_detail"
"""The fields that a table's layout gives these columns."""
_HEADER_LINES = (1, 2)


class Profile(Struct, frozen=True, kw_only=True):
    """A file in resources/screening/vendors. It names columns without their side or unit."""

    name: str
    recognise: list[list[str]]
    """It applies to a table with all the columns of any one list; the longest list wins."""
    unnamed: str
    """The test's name where no column gives one."""
    test: list[list[str]]
    """The parts of the test's name, each with its possible columns, best first."""
    measures: dict[str, list[str]]
    unless: list[str] = field(default_factory=list)
    """Columns that show it to be another device's."""
    repetitions: list[str] = field(default_factory=list)
    side: list[str] = field(default_factory=list)
    one_side: str = ""
    """Added to the name of a test that a row gives a side, to tell it from the two-legged one."""
    excluded: list[str] = field(default_factory=list)
    load: list[str] = field(default_factory=list)
    """A loaded jump is another test."""
    directions: dict[str, str] = field(default_factory=dict)


class ResultColumn(Struct, frozen=True):
    index: int
    title: Title
    name: str
    """Of the measure where the rows name the test, and else of the test."""
    direction: str = ""
    repetitions: int | None = None
    """The column that counts them. With none made, its figure is no result."""


class Columns(Struct, frozen=True, kw_only=True):
    titles: list[Title]
    results: list[ResultColumn]
    profile: Profile | None = None
    test: list[int] = field(default_factory=list)
    details: dict[str, int] = field(default_factory=dict)
    """Those that give each row's `measure`, `side`, `unit`, `excluded` or `load`."""

    @property
    def others(self) -> list[int]:
        counts = (column.repetitions for column in self.results)
        found = {*self.test, *self.details.values(), *counts}
        return sorted(index for index in found if index is not None)


@cache
def _profiles() -> list[Profile]:
    files = sorted((pitchload_resources.ROOT / "screening" / "vendors").glob("*.toml"))
    return [Profile(**pitchload_resources.toml(f"screening/vendors/{f.name}")) for f in files]


def _row_of_texts(table: Table, offset: int) -> list[str]:
    index, width = table.header_index + offset, len(table.layout.headers)
    row: list[Any] = table.sheet.rows[index] if 0 <= index < len(table.sheet.rows) else []
    return [*map(cell_text, row[:width]), *[""] * (width - len(row))]


def further_header_lines(table: Table) -> int:
    """How many rows under the header give only its sides, trials and units."""

    def is_line(offset: int) -> bool:
        pairs = zip(_row_of_texts(table, offset), table.layout.headers, strict=True)
        own = [text for text, header in pairs if text not in ("", "-", header.text)]
        return bool(own) and all(is_bare(text) or known_unit(text) for text in own)

    return len(list(takewhile(is_line, _HEADER_LINES)))


def _titles(table: Table) -> list[Title]:
    """A header's lines are joined, and a merged cell's name goes to each column under it."""
    texts = [header.text for header in table.layout.headers]
    for offset in _HEADER_LINES[: further_header_lines(table)]:
        lower = [f"({t})" if known_unit(t) else t for t in _row_of_texts(table, offset)]
        texts = [a if a == b else f"{a} {b}" for a, b in zip(texts, lower, strict=True)]
    for offset in _HEADER_LINES:
        upper = _row_of_texts(table, -offset)
        texts = [f"{a} {b}" if is_bare(b) else b for a, b in zip(upper, texts, strict=True)]
    titles = parse_titles(texts)
    for index, title in enumerate(titles[1:], 1):
        last = titles[index - 1]
        if not title.parts and (title.side or title.trial) and (last.side or last.trial):
            side, unit = title.side or last.side, title.unit or last.unit
            titles[index] = replace(title, parts=last.parts, side=side, unit=unit)
    return titles


def _named(titles: list[Title], names: list[str], side: Limb | None = None) -> list[int]:
    """The columns with these names, in the order of the names."""
    keys = [(title.key, title.side) for title in titles]
    return [
        index
        for name in map(compact, names)
        for index, (key, own_side) in enumerate(keys)
        if key == name and side in (None, own_side)
    ]


def _kept(table: Table) -> list[int]:
    return [index for index, name in table.layout.chosen.items() if name in (OWN_MEASURE, RESULT)]


def _of_vendor(table: Table, titles: list[Title], profile: Profile) -> Columns:
    def is_free(index: int) -> bool:
        return index not in table.layout.chosen and any(row[index] != "" for row in table.rows)

    def counted(index: int, name: str, start: str = "") -> ResultColumn:
        names, side = [f"{start} {name}" for name in profile.repetitions], titles[index].side
        counts = _named(titles, names, side) or _named(titles, names, Limb.BOTH)
        direction = profile.directions.get(start, "")
        return ResultColumn(index, titles[index], name, direction, next(iter(counts), None))

    results = []
    for start in profile.directions or [""]:
        for measure, names in profile.measures.items():
            for side in Limb:
                found = _named(titles, [f"{start} {name}" for name in names], side)
                results += [counted(i, measure, start) for i in filter(is_free, found)][:1]
    # Where each side has its own repetitions, a figure without a side is only their mean.
    by_side = {c.name for c in results if c.repetitions and titles[c.repetitions].side}
    results = [column for column in results if column.title.side or column.name not in by_side]
    results += [counted(index, titles[index].name) for index in _kept(table)]
    listed = {"side": profile.side, "excluded": profile.excluded, "load": profile.load}
    return Columns(
        titles=titles,
        results=results,
        profile=profile,
        test=[i for names in profile.test for i in [*filter(is_free, _named(titles, names))][:1]],
        details={
            role: index
            for role, names in listed.items()
            for index in filter(is_free, _named(titles, names))
        },
    )


def _is_derived(title: Title, with_trials: set[str]) -> bool:
    """`with_trials` holds the keys of the titles that name a trial."""
    if title.says("derived") or title.says("settings") or not set("|/").isdisjoint(title.name):
        return True
    summaries = WORDS["summaries"].split()
    rest = compact(" ".join(part for part in title.parts if fold(part) not in summaries))
    return title.says("summaries") and rest in with_trials


def _hand_kept(table: Table, titles: list[Title]) -> Columns:
    """Columns with a side, or a test's name. The others are left for the user to keep."""
    sample, chosen = Sample(table), table.layout.chosen
    named = {
        role: index
        for role, listed in WORDS["columns"].items()
        for index in reversed(_named(titles, listed.split(","), Limb.BOTH))
        if index not in chosen and (role == "value" or sample[index].shape is Shape.TEXT)
    }
    test, value = named.pop("test", None), named.pop("value", None)
    naming = _named(titles, WORDS["columns"]["test"].split(","), Limb.BOTH)
    values = _named(titles, WORDS["columns"]["value"].split(","))
    with_trials = {title.key for title in titles if title.trial}

    def is_test(index: int, title: Title) -> bool:
        is_plain = index in values or bool(title.trial and not title.parts)
        is_stated = title.says("likely") and title.unit in ("s", "N", "Nm", "kg", "kgf")
        return bool(
            title.side or title.says("tests") or is_stated or (is_plain and test is not None)
        )

    def free(found: list[int]) -> list[int]:
        unsaid = (i for i in found if i not in chosen and not _is_derived(titles[i], with_trials))
        return [index for index in unsaid if sample[index].shape is Shape.NUMBER]

    found = free([index for index, title in enumerate(titles) if is_test(index, title)])
    if found:
        found += free([i for i, title in enumerate(titles) if title.says("likely") or title.trial])
    return Columns(
        titles=titles,
        results=[
            ResultColumn(index, titles[index], "" if index in values else titles[index].name)
            for index in sorted({*found, *_kept(table)})
        ],
        test=[i for i in naming if i not in chosen and sample[i].shape is Shape.TEXT],
        details={role: i for role, i in named.items() if role == "side" or value is not None},
    )


def find_columns(table: Table) -> Columns:
    titles = _titles(table)
    keys = {title.key for title in titles}
    fitting = [
        (len(names), profile)
        for profile in _profiles()
        for names in profile.recognise
        if keys.issuperset(map(compact, names)) and keys.isdisjoint(map(compact, profile.unless))
    ]
    if fitting:
        return _of_vendor(table, titles, max(fitting, key=lambda pair: pair[0])[1])
    return _hand_kept(table, titles)
