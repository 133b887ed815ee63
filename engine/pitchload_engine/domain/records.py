"""Everything that a club holds, as one value."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.movement import TraceEntry
from pitchload_engine.domain.planning import Duty, Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings


@dataclass(frozen=True)
class Records:
    """In each frame `day` is `date.toordinal()`, and `record` is a row's number in the store."""

    settings: Settings
    players: dict[int, Player]
    """In order of name."""
    sessions: pd.DataFrame
    """player_id, day, record, session_type, played_minutes and a column for each metric."""
    injuries: list[Injury]
    illnesses: list[Illness]
    wellness: pd.DataFrame
    """player_id, day, item, value."""
    fixtures: dict[date, Fixture]
    duties: list[Duty]
    statuses: list[Status]
    """In the order typed."""
    gaps: dict[tuple[int, date], str]
    """By player and day: `rest` or `absent`."""
    traces: list[TraceEntry]
    """In order of day, then of name."""
    definitions: dict[int, dict[str, str]]
    """By source: the thresholds behind its metrics."""
