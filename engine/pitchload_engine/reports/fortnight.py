"""Gathering all that a planner needs for the coming fortnight."""

from datetime import date, timedelta

import numpy as np

from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.planning import RUN_DAYS, Plan
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.briefing import squad_rows, status_on
from pitchload_engine.reports.planner import KINDS, PACES, Planner
from pitchload_engine.risk.advice import Advisor
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.workload.grid import Grid, Ints
from pitchload_engine.workload.habits import habits
from pitchload_engine.workload.loads import load_metrics
from pitchload_engine.workload.rolling import Rolling

_PACE_DAYS = 84
_PAST_DAYS = 120
_RECENT_MATCHES = 5
_MISSED_IN_A_ROW = 3


def _pace(grid: Grid, metric: str, first: int) -> Floats:
    """Each player's recent load per minute, by PACES; the squad's where they have none."""
    pace, (rows, columns) = np.ones((len(grid.rows), len(PACES))), grid.placed.cells
    loads, minutes = (grid.sessions[name].to_numpy() for name in (metric, "played_minutes"))
    recent = (columns >= first - _PACE_DAYS) & (columns < first) & ~np.isnan(loads) & (minutes > 0)
    for index, kind in enumerate(PACES) if metric != "minutes" else ():
        chosen = recent & (grid.sessions["session_type"] == kind).to_numpy()
        load, time = (np.bincount(rows[chosen], of[chosen], len(pace)) for of in (loads, minutes))
        pace[:, index] = load.sum() / time.sum() if chosen.any() else np.nan
        np.divide(load, time, out=pace[:, index], where=time > 0)
    # With no rehab on record, it is taken to be at the pace of training.
    pace[:, -1] = np.where(np.isnan(pace[:, -1]), pace[:, 0], pace[:, -1])
    return pace


def _recent_match_minutes(grid: Grid, rows: Ints, first: int) -> Floats:
    minutes = grid.placed.match_minutes
    could_play = grid.match_day & grid.has_joined & ~grid.excused
    recent = [minutes[row, :first][could_play[row, :first]][-_RECENT_MATCHES:] for row in rows]
    return np.array([np.median(own) if len(own) else np.nan for own in recent])


def _is_missing(grid: Grid, row: int, first: int) -> bool:
    held = np.flatnonzero(grid.squad_day[row, :first] & ~grid.match_day[row, :first])[
        -_MISSED_IN_A_ROW:
    ]
    return len(held) == _MISSED_IN_A_ROW and not grid.trained[row, held[0] : first].any()


def make_planner(ensemble: Ensemble, request: Request, plan: Plan, progress: Progress) -> Planner:
    """For the last RUN_DAYS of the ensemble's grid. The squad's days fall around the plan's."""
    assessor, grid = ensemble.assessor, ensemble.assessor.grid
    first = grid.shape[1] - RUN_DAYS
    days, rows = (
        [grid.day(first) + timedelta(days=n) for n in range(RUN_DAYS)],
        squad_rows(grid, first),
    )
    teams = grid.records.teams
    numbers = [number or teams.main for number in grid.team[rows, first].tolist()]
    team_days: dict[int | None, dict[date, str]] = {
        number: habits(grid, days, plan.of_team(number).days, name)
        for number, name in enumerate(teams.names)
        if number == teams.owner(name)
    }
    players_at, offsets, kinds_at = np.indices((len(rows), RUN_DAYS, len(KINDS))).reshape(3, -1)
    cell_rows, columns, kinds = (
        rows[players_at],
        first + offsets,
        kinds_at == KINDS.index(SessionType.MATCH),
    )
    forecast = ensemble.forecast(cell_rows, columns, kinds, progress)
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
        METRICS[metric],
        advisor,
        list(range(len(rows))),
        history,
        _pace(grid, metric, first)[rows],
        [[status_on(grid, row, first + n) for n in range(RUN_DAYS)] for row in rows],
        numbers,
        _recent_match_minutes(grid, rows, first),
        [_is_missing(grid, row, first) for row in rows],
        teams.teams[0],
        team_days,
    ).only(request.team)
