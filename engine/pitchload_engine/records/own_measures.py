"""The club's own measures, from the JSON that each session holds to a column for each."""

import json
from collections.abc import Iterable

import pandas as pd

from pitchload_engine.domain.metrics import is_own, own_key, own_name


def merged(texts: Iterable[object], typed: dict[str, float] | None = None) -> str | None:
    """The first text that has a measure gives it, unless it was `typed`, by metric key."""
    found: dict[str, float] = {}
    for text in texts:
        found = (json.loads(text) if isinstance(text, str) else {}) | found
    found |= {own_name(key): value for key, value in (typed or {}).items()}
    return json.dumps(found) if found else None


def with_own_columns(sessions: pd.DataFrame) -> pd.DataFrame:
    stated = sessions["own_measures"].dropna()
    if stated.empty:
        return sessions
    own = pd.DataFrame(list(map(json.loads, stated)), index=stated.index, dtype=float)
    return sessions.join(own.sort_index(axis="columns").rename(columns=own_key))


def part_own(answers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The wellness items that every club has, and then the club's own."""
    own = answers["item"].isin(list(filter(is_own, answers["item"].unique())))
    return answers[~own], answers[own]
