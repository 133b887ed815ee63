"""For the decision report: the next match's limits, the swaps, and when absentees are expected."""

from dataclasses import replace
from datetime import date

from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.lookahead import Lookahead, NextMatch
from pitchload_engine.domain.planning import RUN_DAYS, Plan
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.medical.cases import cases_on, open_injuries
from pitchload_engine.reports.planner import Planner
from pitchload_engine.reports.sharing import share_minutes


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


def look_ahead(briefing: Briefing, planner: Planner) -> Lookahead:
    """`planner` starts on the briefing's day."""
    records, plan = planner.advisor.assessor.grid.records, briefing.plan
    is_match = briefing.session_type == SessionType.MATCH
    if is_match:
        plan = replace(plan, days=plan.days | {briefing.day: DayKind.MATCH})
    offset = next(iter(planner.match_offsets(plan)), 0)
    times = planner.advisor.ladder.times_ordinary
    sessions, today = records.sessions, briefing.day.toordinal()
    is_recent = sessions["day"].between(today - RUN_DAYS, today - 1)
    matches = sessions[is_recent & (sessions["session_type"] == SessionType.MATCH)]
    played = matches.groupby("player_id")["played_minutes"].sum()
    members = records.teams.members(briefing.team, briefing.day)
    injuries = [i for i in open_injuries(records, briefing.day) if i.player_id in members]
    fixtures = records.teams.fixtures(planner.team)
    return Lookahead(
        next_match=None if is_match else _next_match(planner, plan, records),
        times_ordinary={
            player.id: float(times[planner.cell(index, offset, True)])
            for index, player in enumerate(planner.players)
        },
        recent_minutes={player.id: float(played.get(player.id, 0)) for player in planner.players},
        sharing=share_minutes(planner, plan),
        cases=tuple(cases_on(records, injuries, briefing.day)),
        fixtures=tuple(fixture for day, fixture in fixtures.items() if day >= briefing.day),
    )
