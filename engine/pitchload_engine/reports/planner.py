"""The coming week: each player's sessions and minutes, with their risk and projected load."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from pitchload_engine.domain.briefing import Estimate, Request
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.metrics import METRICS, Metric
from pitchload_engine.domain.planning import PLANNED_DAYS, Length, Plan, session_length
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.briefing import squad_rows, status_on
from pitchload_engine.risk.advice import Advisor
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.workload.grid import Grid
from pitchload_engine.workload.habits import habits
from pitchload_engine.workload.loads import load_metrics
from pitchload_engine.workload.rolling import Rolling

DAYS = PLANNED_DAYS
KINDS = ("training", "match")
_PACE_DAYS = 84
_PAST_DAYS = 120


@dataclass(frozen=True)
class PlannedSession:
    session_type: str
    minutes: float
    is_typed: bool
    estimate: Estimate | None
    """None with no minutes."""
    unavailable: str | None
    """`Out` or `Away`."""
    is_limited: bool
    """Whether the minutes were typed, and are short of a whole session."""


@dataclass(frozen=True)
class PlannedWeek:
    sessions: list[PlannedSession]
    risk: float
    """The chance of an injury at some point in the seven days."""
    load: float
    acwr: float
    """At the end of the week. NaN, like the load, where there is not enough data."""


@dataclass(frozen=True)
class Planner:
    """Holds every estimate that the week could need, so that typing answers at once."""

    players: list[Player]
    days: list[date]
    habits: dict[date, str]
    metric: Metric
    advisor: Advisor
    """Players by days by KINDS, flattened."""
    past: Rolling
    pace: Floats
    """Players by KINDS: the metric per minute."""
    statuses: list[list[Status]]
    """Players by days."""

    def session_type(self, plan: Plan, day: date) -> str:
        return plan.days.get(day, self.habits[day])

    def _length(self, cell: int, kind: str) -> Length:
        return session_length(
            self.advisor.assessor.grid.records.settings,
            kind,
            self.advisor.usual_minutes[cell],
            self.advisor.squad_minutes[cell],
        )

    def session(self, plan: Plan, index: int, offset: int) -> PlannedSession:
        day, grid = self.days[offset], self.advisor.assessor.grid
        kind = self.session_type(plan, day)
        cell = (index * DAYS + offset) * len(KINDS) + (kind == "match")
        player_id, place = (
            self.players[index].id,
            (self.advisor.rows[cell], self.advisor.columns[cell]),
        )
        status = self.statuses[index][offset]
        unavailable = (
            "Out"
            if grid.out[place]
            else None
            if status.can_take_part
            else "Away"
            if status.status == "away"
            else "Out"
        )
        typed = plan.minutes.get((player_id, day))
        usual = 0 if kind == "rest" else round(self.advisor.usual_minutes[cell])
        capped = usual if status.minutes_cap is None else min(usual, status.minutes_cap)
        minutes = 0.0 if unavailable else float(capped if typed is None else typed)
        estimate = (
            self.advisor.estimate(cell, minutes, float(self.advisor.squad_minutes[cell]))
            if minutes
            else None
        )
        return PlannedSession(
            "match" if kind == "match" else "training",
            minutes,
            typed is not None,
            estimate,
            unavailable,
            typed is not None and typed < self._length(cell, kind).whole,
        )

    def week(self, plan: Plan, index: int) -> PlannedWeek:
        sessions = [self.session(plan, index, offset) for offset in range(DAYS)]
        unhurt = np.prod([1 - one.estimate.probability for one in sessions if one.estimate])
        loads = [
            np.nan
            if one.unavailable == "Away"
            else one.minutes and one.minutes * self.pace[index, KINDS.index(one.session_type)]
            for one in sessions
        ]
        restarts = (
            None
            if self.past.restarts is None
            else np.pad(self.past.restarts[[index]], ((0, 0), (0, DAYS)))
        )
        projected = Rolling(np.r_[self.past.load[index], loads][None], restarts)
        method = self.advisor.assessor.grid.records.settings.acwr_method
        return PlannedWeek(
            sessions, float(1 - unhurt), float(np.sum(loads)), float(projected.acwr(method)[0, -1])
        )


def _pace(grid: Grid, metric: str, first: int) -> Floats:
    """Each player's recent load per minute, by KINDS; the squad's where they have none."""
    pace = np.ones((len(grid.rows), len(KINDS)))
    sessions = grid.sessions
    recent = sessions[
        sessions["column"].between(first - _PACE_DAYS, first - 1)
        & sessions[metric].notna()
        & (sessions["played_minutes"] > 0)
    ]
    for index, kind in enumerate(KINDS) if metric != "minutes" else ():
        totals = (
            recent[recent["session_type"] == kind].groupby("row")[[metric, "played_minutes"]].sum()
        )
        pace[:, index] = (
            totals[metric].sum() / totals["played_minutes"].sum() if len(totals) else np.nan
        )
        pace[totals.index, index] = totals[metric] / totals["played_minutes"]
    return pace


def make_planner(headline: Ensemble, request: Request, progress: Progress) -> Planner:
    """For the last seven days of the headline's grid."""
    assessor, grid = headline.assessor, headline.assessor.grid
    first = grid.shape[1] - DAYS
    days, rows = [grid.day(first) + timedelta(days=n) for n in range(DAYS)], squad_rows(grid, first)
    players_at, offsets, kinds_at = np.indices((len(rows), DAYS, len(KINDS))).reshape(3, -1)
    cell_rows, columns, kinds = rows[players_at], first + offsets, kinds_at == KINDS.index("match")
    forecast = headline.forecast(cell_rows, columns, kinds, progress)
    advisor = Advisor(
        assessor, cell_rows, columns, kinds, forecast, request.match_value, request.certainty
    )
    metric, _ = load_metrics(grid, request.metric)
    rolling, past = assessor.features.load(metric).rolling, slice(max(first - _PAST_DAYS, 0), first)
    history = Rolling(
        rolling.load[rows, past], None if rolling.restarts is None else rolling.restarts[rows, past]
    )
    players = list(grid.records.players.values())
    return Planner(
        [players[row] for row in rows],
        days,
        habits(grid, days),
        METRICS[metric],
        advisor,
        history,
        _pace(grid, metric, first)[rows],
        [[status_on(grid, row, first + n) for n in range(DAYS)] for row in rows],
    )
