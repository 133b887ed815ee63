"""The flags of `pitchload import`: one for every question that an import can ask."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pitchload_engine.domain.columns import FIELD_TITLES
from pitchload_engine.domain.doubts import OPTIONS, DoubtKind
from pitchload_engine.domain.questions import CHECKS, CHOICES, OWN_MEASURE, TYPE_OPTIONS
from pitchload_engine.domain.settings import iso_day, number_between

Parse = Callable[[str], Any]
_UNIT_SPELLINGS = {
    "metres": "m", "meters": "m", "kilometres": "km", "kilometers": "km", "yards": "yd",
    "miles": "mi", "mps": "m/s", "ms": "m/s", "kmh": "km/h", "kph": "km/h",
}  # fmt: skip
_FIELDS = {title.lower(): name for name, title in reversed(FIELD_TITLES.items())}
_FIELDS |= {name: name for name in FIELD_TITLES}
_FOR_ALL_DOUBTS = {
    DoubtKind.MOVED: "records that look like stored ones under another date or player",
    DoubtKind.CONFLICT: "records on which the file and the club disagree",
    DoubtKind.MISSING: "stored records that the file no longer has",
}


def _choice(text: str) -> str:
    return _UNIT_SPELLINGS.get(text.lower(), text.lower())


def _keyed_answer(text: str) -> tuple[str, str]:
    key, _, choice = text.partition("=")
    if not choice:
        raise ValueError("a question's key and a choice, such as 3f9a01c2=add")
    return key, choice


def _column(text: str) -> tuple[str, str]:
    header, _, name = text.rpartition("=")
    if not header or name.strip().lower() not in _FIELDS:
        raise ValueError(f"HEADER=FIELD, with one of: {', '.join(filter(None, FIELD_TITLES))}")
    return header.strip(), _FIELDS[name.strip().lower()]


def _type(text: str) -> tuple[str, str]:
    word, _, kind = text.rpartition("=")
    if not word or kind.strip().lower() not in TYPE_OPTIONS:
        raise ValueError(f"WORD={'|'.join(TYPE_OPTIONS)}")
    return word.strip(), kind.strip().lower()


def add_flags(parser: argparse.ArgumentParser, typed: Callable[[Parse], Parse]) -> None:
    """`typed` makes a parser's ValueError into argparse's message."""
    add = parser.add_argument

    def repeated(flag: str, dest: str, parse: Parse, metavar: str, about: str) -> None:
        add(
            flag,
            dest=dest,
            type=typed(parse),
            action="append",
            default=[],
            metavar=metavar,
            help=about,
        )

    add("paths", nargs="+", type=Path, metavar="PATH")
    add("--date", type=typed(iso_day), help="the day of a file that has no dates")
    add("--player", help="the player of a file that names none")
    add("--sample-rate", type=typed(number_between(0.1, 1000)), metavar="HZ")
    add("--encoding", metavar="NAME", help="for text that is not UTF-8, UTF-16 or Windows-1252")
    for about, choices in CHOICES.items():
        add(f"--{about.replace('_', '-')}", type=_choice, choices=choices)
    repeated("--column", "columns", _column, "HEADER=FIELD", "what a column holds; none leaves it")
    repeated(
        "--measure",
        "columns",
        lambda header: (header.strip(), OWN_MEASURE),
        "HEADER",
        "keep a column as the club's own measure",
    )
    repeated("--type", "types", _type, "WORD=TYPE", "what a word for a session means")
    add(
        "--confirm",
        dest="confirmed",
        type=str.lower,
        choices=CHECKS,
        action="append",
        default=[],
        help="the reading is right, though it fails this check",
    )
    for kind, about in _FOR_ALL_DOUBTS.items():
        add(f"--{kind.value}", type=str.lower, choices=OPTIONS[kind], help=about)
    add("--namesake", metavar="same|new|NAME", help="whose the rows are that could be a namesake's")
    repeated("--answer", "answer", _keyed_answer, "KEY=CHOICE", "for one question, by its key")
    add("--skip-bad", action="store_true", help="go on without the files and rows that are bad")
    add("--dry-run", action="store_true", help="say what would be imported, column by column")
