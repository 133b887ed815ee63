"""Vendor profiles: what resources/vendors says about each vendor's columns."""

from dataclasses import dataclass, field
from functools import cache

import pitchload_resources
from pitchload_engine.readers.headers import Header, parse_header


@dataclass(frozen=True)
class Profile:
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


def recognise(headers: list[Header]) -> Profile | None:
    keys = {header.key for header in headers}
    fitting = [
        (len(names), profile)
        for profile in profiles()
        for names in profile.recognise
        if all(parse_header(name).key in keys for name in names)
    ]
    return max(fitting, key=lambda pair: pair[0])[1] if fitting else None
