"""The coming week: each player's sessions and minutes, with their risk and projected load."""

import math
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import product

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.briefing import Estimate
from pitchload_engine.domain.entries import STATUSES, Status
from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.metrics import Metric
from pitchload_engine.domain.planning import PLANNED_DAYS, RUN_DAYS, Plan, Purpose
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.advice import Advisor, Asked
from pitchload_engine.workload.habits import likely_match
from pitchload_engine.workload.rolling import Rolling

DAYS = PLANNED_DAYS
KINDS = (SessionType.TRAINING, SessionType.MATCH)
PACES = (*KINDS, SessionType.REHAB)


class PlannedSession(Struct, frozen=True):
    session_type: SessionType
    minutes: float
    is_typed: bool
    estimate: Estimate | None
    """None with no minutes, and in rehab."""
    advised: Estimate | None
    """The same, or with no minutes in a session that is held, that of the player's usual."""
    unavailable: str | None
    """`Out`, `Ill` or `Away`."""
    is_limited: bool
    """Whether the minutes were typed, and are short of a whole session."""

    @property
    def is_over_limit(self) -> bool:
        limit = self.advised.max_minutes if self.advised else None
        return limit is not None and self.minutes > limit


class PlannedWeek(Struct, frozen=True):
    sessions: list[PlannedSession]
    risk: float
    """The chance of an injury at some point in the seven days."""
    load: float
    acwr: float
    """At the end of the week. NaN, like the load, where there is not enough data."""


class Planner(Struct, frozen=True, dict=True):
    """Holds every estimate that the week could need, so that typing answers at once."""

    players: list[Player]
    days: list[date]
    """RUN_DAYS of them. The week is the first DAYS."""
    metric: Metric
    advisor: Advisor
    """The whole club's players by days by KINDS, flattened."""
    places: list[int]
    """Each player's, among those."""
    past: Rolling
    pace: Floats
    """Players by PACES: the metric per minute."""
    statuses: list[list[Status]]
    """Players by days."""
    teams: list[int]
    recent_match_minutes: Floats
    """Each player's median in the team's last matches that they were fit for, none counting as 0.
    NaN before the first."""
    is_missing: list[bool]
    """Whether a player has no data for any of the team's last few training days."""
    team: str
    """The one whose days these are."""
    team_days: dict[int | None, dict[date, str]]
    """By each team's number."""

    @property
    def settings(self) -> Settings:
        return self.advisor.assessor.grid.records.settings

    @cached_property
    def _team_number(self) -> int | None:
        return self.advisor.assessor.grid.records.teams.owner(self.team)

    def only(self, choice: str | None) -> "Planner":
        """For a team or a group. No estimate changes."""
        teams = self.advisor.assessor.grid.records.teams
        members = teams.members(choice, self.days[0])
        kept = [index for index, player in enumerate(self.players) if player.id in members]
        restarts = self.past.restarts
        return replace(
            self,
            players=[self.players[index] for index in kept],
            places=[self.places[index] for index in kept],
            past=Rolling(self.past.load[kept], None if restarts is None else restarts[kept]),
            pace=self.pace[kept],
            statuses=[self.statuses[index] for index in kept],
            teams=[self.teams[index] for index in kept],
            recent_match_minutes=self.recent_match_minutes[kept],
            is_missing=[self.is_missing[index] for index in kept],
            team=teams.leading(choice, self.days[0]),
        )

    def own_plan(self, plan: Plan) -> Plan:
        """With this team's days."""
        return plan.of_team(self._team_number)

    def session_type(self, plan: Plan, day: date) -> str:
        return plan.days.get(day, self.team_days[self._team_number][day])

    def own_type(self, plan: Plan, index: int, day: date) -> str:
        """Another team's match is not this player's."""
        if self.teams[index] == self._team_number:
            return self.session_type(plan, day)
        return self.team_days[self.teams[index]][day]

    def match_to_confirm(self, plan: Plan) -> date | None:
        """The squad's usual match day, in a week with no match, unless that day was typed."""
        day = likely_match(self.advisor.assessor.grid, self.days[0], self.team)
        has_match = any(offset < DAYS for offset in self.match_offsets(plan))
        return None if has_match or day in plan.days else day

    def bench_minutes(self, index: int) -> float | None:
        """The match minutes of someone who has not been starting."""
        recent = float(self.recent_match_minutes[index])
        return recent if recent < self.settings.match_length / 2 else None

    def match_offsets(self, plan: Plan) -> list[int]:
        return [
            n for n, day in enumerate(self.days) if self.session_type(plan, day) == DayKind.MATCH
        ]

    def cell(self, index: int, offset: int, is_match: bool) -> int:
        """The place in `advisor` of a player's session."""
        return (self.places[index] * RUN_DAYS + offset) * len(KINDS) + is_match

    def _planned_cell(self, plan: Plan, index: int, offset: int) -> int:
        return self.cell(
            index, offset, self.own_type(plan, index, self.days[offset]) == DayKind.MATCH
        )

    def unavailable(self, index: int, offset: int, is_match: bool) -> str | None:
        """`Out`, `Ill`, `Away` or None."""
        cell, status = self.cell(index, offset, False), self.statuses[index][offset]
        if self.advisor.assessor.grid.out[self.advisor.rows[cell], self.advisor.columns[cell]]:
            return "Out"
        if status.can_play if is_match else status.can_take_part:
            return None
        return (
            STATUSES[status.status]
            if status.status in (Availability.AWAY, Availability.ILL)
            else "Out"
        )

    def minutes(self, plan: Plan, index: int, offset: int) -> float:
        """Those typed, or else the usual within what staff allow. A suggestion changes nothing."""
        day = self.days[offset]
        key = self.players[index].id, day
        kind = self.own_type(plan, index, day)
        if unavailable := self.unavailable(index, offset, kind == DayKind.MATCH):
            is_rehab = unavailable == "Out" and plan.purposes.get(key) is Purpose.REHAB
            return float(plan.minutes[key]) if is_rehab else 0.0
        if key in plan.minutes:
            return float(plan.minutes[key])
        if kind == DayKind.REST:
            return 0.0
        usual = round(self.advisor.usual_minutes[self._planned_cell(plan, index, offset)])
        if kind == DayKind.MATCH and (bench := self.bench_minutes(index)) is not None:
            usual = min(usual, round(bench))
        caps = self.statuses[index][offset].minutes_cap, plan.decided.get(key)
        return float(min([usual, *(cap for cap in caps if cap is not None)]))

    def _earlier_matches(self, plan: Plan, index: int, offset: int) -> list[int]:
        """The columns of those that the player is down to play."""
        return [
            int(self.advisor.columns[self.cell(index, earlier, True)])
            for earlier in range(offset)
            if self.own_type(plan, index, self.days[earlier]) == DayKind.MATCH
            and not self.unavailable(index, earlier, True)
            and self.minutes(plan, index, earlier)
        ]

    def _asked(self, plan: Plan, index: int, offset: int) -> Asked:
        """With no minutes planned, at the player's usual, unrounded as in the briefing."""
        cell, minutes = self._planned_cell(plan, index, offset), self.minutes(plan, index, offset)
        usual = float(self.advisor.usual_minutes[cell])
        return Asked(
            cell,
            usual if minutes in (0, round(usual)) else minutes,
            float(self.advisor.squad_minutes[cell]),
            self.statuses[index][offset].minutes_cap,
            # Only a match has a ramp.
            self._earlier_matches(plan, index, offset) if self.advisor.is_match[cell] else (),
        )

    def limits(self, plan: Plan, sessions: Sequence[tuple[int, int]]) -> list[float | None]:
        """Of each player's index and day's offset: the `max_minutes`, without its reasons."""
        return self.advisor.limits([self._asked(plan, *session) for session in sessions])

    def limited_today(self, settings: Settings, *, is_match: bool) -> tuple[list[Player], int]:
        """Whom these settings would limit on the first day, and how many are available."""
        ladder = replace(self.advisor.ladder, settings=settings)
        risks = ladder.forecast.probability(self.advisor.usual_minutes)
        available = {
            self.cell(index, 0, is_match): player
            for index, player in enumerate(self.players)
            if not self.unavailable(index, 0, is_match)
        }
        limited = [
            player for cell, player in available.items() if ladder.tightest(cell, risks[cell])
        ]
        return limited, len(available)

    def _is_advised(self, plan: Plan, index: int, offset: int) -> bool:
        kind = self.own_type(plan, index, self.days[offset])
        if self.unavailable(index, offset, kind == DayKind.MATCH):
            return False
        return kind != DayKind.REST or bool(self.minutes(plan, index, offset))

    def sessions(self, plan: Plan, wanted: Sequence[tuple[int, int]]) -> list[PlannedSession]:
        """Of each player's index and day's offset."""
        advised = [session for session in wanted if self._is_advised(plan, *session)]
        estimates = self.advisor.estimates([self._asked(plan, *session) for session in advised])
        found = dict(zip(advised, estimates, strict=True))
        return [self._session(plan, *session, found.get(session)) for session in wanted]

    def session(self, plan: Plan, index: int, offset: int) -> PlannedSession:
        return self.sessions(plan, [(index, offset)])[0]

    def _session(
        self, plan: Plan, index: int, offset: int, advised: Estimate | None
    ) -> PlannedSession:
        day, minutes = self.days[offset], self.minutes(plan, index, offset)
        kind, cell = self.own_type(plan, index, day), self._planned_cell(plan, index, offset)
        if unavailable := self.unavailable(index, offset, kind == DayKind.MATCH):
            return PlannedSession(
                SessionType.REHAB, minutes, minutes > 0, None, None, unavailable, False
            )
        key = self.players[index].id, day
        return PlannedSession(
            SessionType.MATCH if kind == DayKind.MATCH else SessionType.TRAINING,
            minutes,
            key in plan.minutes,
            advised if minutes else None,
            advised,
            None,
            key in plan.minutes
            and plan.purposes.get(key) is not Purpose.TAKEN
            and minutes < self.advisor.ladder.full_minutes[cell],
        )

    def _load(self, index: int, session: PlannedSession) -> float:
        if session.unavailable == "Away":
            return np.nan
        if not session.minutes:
            return 0.0
        return float(session.minutes * self.pace[index, PACES.index(session.session_type)])

    def weeks(self, plan: Plan, indexes: Sequence[int]) -> list[PlannedWeek]:
        every = self.sessions(plan, list(product(indexes, range(DAYS))))
        weeks = [every[start : start + DAYS] for start in range(0, len(every), DAYS)]
        loads = np.reshape(list(map(self._load, np.repeat(indexes, DAYS), every)), (-1, DAYS))
        restarts, rows = self.past.restarts, list(indexes)
        projected = Rolling(
            np.hstack([self.past.load[rows], loads]),
            None if restarts is None else np.pad(restarts[rows], ((0, 0), (0, DAYS))),
        )
        ratios = projected.acwr(self.settings.acwr_method)[:, -1]
        estimates = ([planned.estimate for planned in week if planned.estimate] for week in weeks)
        risks = [1.0 - math.prod(1 - made.probability for made in own) for own in estimates]
        return list(map(PlannedWeek, weeks, risks, loads.sum(axis=1).tolist(), ratios.tolist()))
