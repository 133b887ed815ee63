"""Everything that a club holds, as one value."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.concussion import is_concussion
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.kept import Kept
from pitchload_engine.domain.metrics import is_own
from pitchload_engine.domain.planning import Duty, Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.teams import Membership, Teams, stated_in
from pitchload_engine.domain.trace_entries import TraceEntry

CURRENT_WITHIN_DAYS = 14
_STRAY_AFTER_DAYS = 180
_FEWEST_DAYS_TO_JUDGE = 5


def _trained_on(sessions: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    happened = sessions["happened"].to_numpy(bool)
    return sessions["player_id"].to_numpy()[happened], sessions["day"].to_numpy()[happened]


def _last_session(sessions: pd.DataFrame, today: int) -> date | None:
    days = sorted(day for day in sessions["day"].unique().tolist() if day <= today)
    while (
        len(days) > _FEWEST_DAYS_TO_JUDGE
        and days[-1] - days[-2] > _STRAY_AFTER_DAYS
        and today - days[-1] > CURRENT_WITHIN_DAYS
    ):
        days.pop()
    return date.fromordinal(days[-1]) if days else None


class Records(Struct, frozen=True, eq=False, dict=True):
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
    own_answers: pd.DataFrame
    """The same, for the club's own daily measures, which no model reads."""
    all_fixtures: list[Fixture]
    memberships: list[Membership]
    duties: list[Duty]
    statuses: list[Status]
    """In the order typed."""
    gaps: dict[tuple[int, date], str]
    """By player and day: `rest`, `unused`, `absent` or `unrecorded`."""
    list_traces: Callable[[], list[TraceEntry]]
    """It reads no file. Most commands never call it."""
    definitions: dict[int, dict[str, str]]
    """By source: the thresholds behind its metrics."""
    today: date
    kept: Kept
    """Shared with the records that these follow."""

    @cached_property
    def traces(self) -> list[TraceEntry]:
        """In order of day, then of name."""
        return self.list_traces()

    @cached_property
    def injuries_of(self) -> dict[int, list[Injury]]:
        """By player, in order of date."""
        found: dict[int, list[Injury]] = {player_id: [] for player_id in self.players}
        for injury in self.injuries:
            found[injury.player_id].append(injury)
        return found

    @cached_property
    def concussions_of(self) -> dict[int, list[Injury]]:
        return {
            player_id: list(filter(is_concussion, injuries))
            for player_id, injuries in self.injuries_of.items()
        }

    @cached_property
    def trained_on(self) -> tuple[np.ndarray, np.ndarray]:
        """The player and the day of each session that happened."""
        return self.kept.get(_trained_on, self.sessions)

    @cached_property
    def teams(self) -> Teams:
        stated = self.kept.get(stated_in, self.sessions)
        typed = self.memberships, self.all_fixtures
        return self.kept.get(Teams, self.players, self.settings.sport, stated, *typed)

    @property
    def fixtures(self) -> dict[date, Fixture]:
        """The main team's, in order of day. `teams` has the others."""
        return self.teams.fixtures()

    @property
    def own_measures(self) -> list[str]:
        """The metric keys of the club's own measures that are columns of `sessions`."""
        return list(filter(is_own, self.sessions.columns))

    @cached_property
    def last_session(self) -> date | None:
        """Any session after it is taken to be misdated.

        That is one after today, or a lone day that is long past and half a year after all others.
        """
        return self.kept.get(_last_session, self.sessions, self.today.toordinal())

    @property
    def default_day(self) -> date:
        """Today, or the morning after the last session if the records stop well before it."""
        last = self.last_session
        if last is None or (self.today - last).days <= CURRENT_WITHIN_DAYS:
            return self.today
        return last + timedelta(days=1)
