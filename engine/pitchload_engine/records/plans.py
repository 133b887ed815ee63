"""What was typed of the days ahead, and the decisions that were logged."""

from collections import defaultdict
from datetime import date

from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.planning import Plan, PlannedDay, PlannedMinutes
from pitchload_engine.domain.teams import Teams
from pitchload_engine.records.view import View


def read_plan(view: View, teams: Teams, first: date, choice: str | None = None) -> Plan:
    minutes, logged = view.of(PlannedMinutes), view.of(Decision)
    latest = {(typed.player_id, typed.day): typed for typed in minutes if typed.day >= first}
    by_team = defaultdict[int | None, dict[date, str]](dict)
    for planned in view.of(PlannedDay):
        if planned.day >= first:
            by_team[teams.owner(planned.team)][planned.day] = planned.session_type
    return Plan(
        by_team.get(teams.owner(teams.leading(choice, first)), {}),
        {cell: typed.minutes for cell, typed in latest.items() if typed.minutes is not None},
        {cell: typed.purpose for cell, typed in latest.items() if typed.purpose},
        {(made.player_id, made.day): made.minutes for made in logged if made.day >= first},
        dict(by_team),
    )


def read_decisions(view: View) -> list[Decision]:
    return sorted(view.of(Decision), key=lambda decision: decision.day)[::-1]
