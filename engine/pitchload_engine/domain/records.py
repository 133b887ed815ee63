"""Everything that a club holds, as one value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

import pandas as pd

from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.metrics import is_own
from pitchload_engine.domain.movement import TraceEntry
from pitchload_engine.domain.planning import Duty, Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.teams import Membership, Teams, stated_in

CURRENT_WITHIN_DAYS = 14
_STRAY_AFTER_DAYS = 180
_FEWEST_DAYS_TO_JUDGE = 5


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
    own_answers: pd.DataFrame
    """The same, for the club's own daily measures, which no model reads."""
    all_fixtures: list[Fixture]
    memberships: list[Membership]
    duties: list[Duty]
    statuses: list[Status]
    """In the order typed."""
    gaps: dict[tuple[int, date], str]
    """By player and day: `rest`, `unused`, `absent` or `unrecorded`."""
    list_traces: Callable[[], list[TraceEntry]] = field(compare=False)
    """It reads no file. Most commands never call it."""
    definitions: dict[int, dict[str, str]]
    """By source: the thresholds behind its metrics."""
    today: date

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
    def teams(self) -> Teams:
        stated = stated_in(self.sessions)
        return Teams(self.players, self.settings.sport, stated, self.memberships, self.all_fixtures)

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
        today = self.today.toordinal()
        days = sorted(day for day in self.sessions["day"].unique().tolist() if day <= today)
        while (
            len(days) > _FEWEST_DAYS_TO_JUDGE
            and days[-1] - days[-2] > _STRAY_AFTER_DAYS
            and today - days[-1] > CURRENT_WITHIN_DAYS
        ):
            days.pop()
        return date.fromordinal(days[-1]) if days else None

    @property
    def default_day(self) -> date:
        """Today, or the morning after the last session if the records stop well before it."""
        last = self.last_session
        if last is None or (self.today - last).days <= CURRENT_WITHIN_DAYS:
            return self.today
        return last + timedelta(days=1)
