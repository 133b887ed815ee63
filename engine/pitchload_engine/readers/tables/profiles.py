"""Vendor profiles: what resources/vendors says about each vendor's columns."""

from functools import cache

from msgspec import Struct, field

import pitchload_resources
from pitchload_engine.readers.tables.headers import Header, is_decorated, parse_header


class Profile(Struct, frozen=True):
    name: str
    recognise: list[list[str]]
    """It applies when a header row has all the columns of any one list; the longest list wins."""
    columns: dict[str, list[str | list[str]]] = field(default_factory=dict)
    """Field -> alternatives, best first; a list among them is added up."""
    units: dict[str, str] = field(default_factory=dict)
    players_fill: list[str] = field(default_factory=list)
    sample_rate: float | None = None


@cache
def profiles() -> list[Profile]:
    files = sorted((pitchload_resources.ROOT / "vendors").glob("*.toml"))
    return [Profile(**pitchload_resources.toml(f"vendors/{file.name}")) for file in files]


def find_named(headers: list[Header], name: str) -> list[int]:
    """The columns that a profile's name stands for."""
    wanted = parse_header(name)
    exact = [index for index, header in enumerate(headers) if header.key == wanted.key]
    return exact or [index for index, header in enumerate(headers) if is_decorated(header, wanted)]


def recognise(headers: list[Header]) -> Profile | None:
    fitting = [
        (len(names), profile)
        for profile in profiles()
        for names in profile.recognise
        if all(find_named(headers, name) for name in names)
    ]
    return max(fitting, key=lambda pair: pair[0])[1] if fitting else None
