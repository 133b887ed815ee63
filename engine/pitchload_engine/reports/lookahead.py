"""For the decision report: the next match's limits, the swaps, and when absentees are expected."""

from datetime import date

from pitchload_engine.domain.briefing import Briefing, DayState
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.lookahead import Lookahead, NextMatch
from pitchload_engine.domain.planning import RUN_DAYS, Plan
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.medical.cases import cases_on, open_injuries
from pitchload_engine.reports.planner import Planner
from pitchload_engine.reports.sharing import share_minutes
from pitchload_engine.workload.grid import Grid


def _next_match(planner: Planner, plan: Plan, records: Records) -> NextMatch:
    offset = next(iter(planner.match_offsets(plan)), None)
    day = None if offset is None else planner.days[offset]
    if day is None:
        plan = Plan({planner.days[0]: DayKind.MATCH})
    estimates = {
        player.id: planner.session(plan, index, offset or 0).advised
        for index, player in enumerate(planner.players)
    }
    fixture = records.teams.fixtures(planner.team).get(day or date.min)
    return NextMatch(
        day=day,
        opponent=fixture.opponent if fixture else None,
        estimates={player_id: estimate for player_id, estimate in estimates.items() if estimate},
    )


def _recent_minutes(grid: Grid, day: date) -> dict[int, float | None]:
    """By player, in the matches before `day`. None where 0 may mean only none on record."""
    days = slice(max(grid.column(day) - RUN_DAYS, 0), grid.column(day))
    played = grid.placed.match_minutes[:, days].sum(axis=1)
    is_in_doubt = (grid.match_day & (grid.state == DayState.UNKNOWN) | grid.played)[:, days]
    is_unknown = (played == 0) & (is_in_doubt.any(axis=1) | (not grid.placed.is_match.any()))
    return {
        player_id: None if is_unknown[row] else float(played[row])
        for player_id, row in grid.rows.items()
    }


def look_ahead(briefing: Briefing, planner: Planner) -> Lookahead:
    """`planner` starts on the briefing's day."""
    records, plan = planner.advisor.assessor.grid.records, briefing.plan
    is_match = briefing.session_type == SessionType.MATCH
    if is_match:
        plan = replace(plan, days=plan.days | {briefing.day: DayKind.MATCH})
    offset = next(iter(planner.match_offsets(plan)), 0)
    times = planner.advisor.ladder.times_ordinary
    members = records.teams.members(briefing.team, briefing.day)
    injuries = [i for i in open_injuries(records, briefing.day) if i.player_id in members]
    fixtures = records.teams.fixtures(planner.team)
    return Lookahead(
        next_match=None if is_match else _next_match(planner, plan, records),
        times_ordinary={
            player.id: float(times[planner.cell(index, offset, True)])
            for index, player in enumerate(planner.players)
        },
        recent_minutes=_recent_minutes(planner.advisor.assessor.grid, briefing.day),
        sharing=share_minutes(planner, plan),
        cases=tuple(cases_on(records, injuries, briefing.day)),
        fixtures=tuple(fixture for day, fixture in fixtures.items() if day >= briefing.day),
    )
