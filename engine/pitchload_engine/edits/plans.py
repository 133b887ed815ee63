"""What is typed about the days ahead: fixtures, duty, planned minutes and decisions."""

from collections.abc import Iterable
from datetime import date, datetime

from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.briefing import Decision, Estimate
from pitchload_engine.domain.drafts import added, amended, deleted
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.planning import (
    DECIDED,
    LONGEST_SESSION_MINUTES,
    Duty,
    Fixture,
    PlannedDay,
    PlannedMinutes,
    Purpose,
    Swap,
)
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.limits import checked_match_value
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View

_LONGEST_DUTY_DAYS = 90


def plan_day(view: View, day: date, session_type: str, team: str | None = None) -> list[Draft]:
    """Here and below, no `team` is the main team."""
    return [added(PlannedDay(day, DayKind(session_type), team))]


def save_fixture(
    view: View, day: date, opponent: str = "", match_value: str = "", team: str | None = None
) -> list[Draft]:
    before = load(view).teams.fixtures(team).get(day)
    after = replace(
        before or Fixture(day, team=team),
        opponent=opponent.strip() or None,
        match_value=checked_match_value(match_value),
    )
    saved = amended(before, after) if before else [added(after)]
    return [*saved, *plan_day(view, day, DayKind.MATCH, after.team)]


def delete_fixture(view: View, day: date, team: str | None = None) -> list[Draft]:
    teams = load(view).teams
    listed = [
        deleted(fixture)
        for fixture in view.of(Fixture)
        if fixture.day == day and teams.owner(fixture.team) == teams.owner(team)
    ]
    return [*listed, *plan_day(view, day, DayKind.REST, team)] if listed else []


def _check_minutes(field: str, minutes: float) -> None:
    if not 0 <= minutes <= LONGEST_SESSION_MINUTES:
        raise FieldError(field, f"Give minutes from 0 to {LONGEST_SESSION_MINUTES}.")


def plan_minutes(
    view: View, player_id: int, day: date, minutes: float | None, purpose: Purpose | None = None
) -> list[Draft]:
    _check_minutes("minutes", minutes or 0)
    return [added(PlannedMinutes(player_id, day, minutes, None if minutes is None else purpose))]


def plan_cells(view: View, cells: Iterable[PlannedMinutes]) -> list[Draft]:
    """As one change."""
    return [
        draft
        for cell in cells
        for draft in plan_minutes(view, cell.player_id, cell.day, cell.minutes, cell.purpose)
    ]


def accept_swaps(view: View, swaps: Iterable[Swap]) -> list[Draft]:
    return [
        draft
        for swap in swaps
        for player, minutes, purpose in (
            (swap.giver, swap.giver_keeps, Purpose.GIVEN),
            (swap.taker, swap.taker_plays, Purpose.TAKEN),
        )
        for draft in plan_minutes(view, player.id, swap.day, minutes, purpose)
    ]


def save_duty(view: View, duty: Duty) -> list[Draft]:
    if not 0 <= (duty.last_day - duty.first_day).days <= _LONGEST_DUTY_DAYS:
        raise FieldError(
            "last_day", f"The last day must be within {_LONGEST_DUTY_DAYS} days after the first."
        )
    for day, minutes in duty.matches.items():
        _check_minutes("matches", minutes)
        if not duty.first_day <= day <= duty.last_day:
            raise FieldError("matches", f"{day_text(day)} is not among the days away.")
    for other in view.of(Duty):
        overlaps = other.first_day <= duty.last_day and duty.first_day <= other.last_day
        if overlaps and other.player_id == duty.player_id and other.record != duty.record:
            raise FieldError(
                "first_day", f"This overlaps the duty from {day_text(other.first_day)}."
            )
    before = view.one(Duty, duty.record)
    return amended(before, duty) if before else [added(replace(duty, record=None))]


def delete_duty(view: View, record: int) -> list[Draft]:
    duty = view.one(Duty, record)
    return [deleted(duty)] if duty else []


def log_decision(view: View, decision: Decision) -> list[Draft]:
    """The decision also becomes the plan for that day."""
    _check_minutes("minutes", decision.minutes)
    if decision.decided not in DECIDED or (decision.decided == Advice.REST) != (
        decision.minutes == 0
    ):
        raise FieldError("minutes", "Give the minutes allowed, or choose Rest.")
    if not decision.decided_by.strip():
        raise FieldError("decided_by", "Say who decided.")
    if not decision.why.strip():
        raise FieldError("why", "Say why, in a few words.")
    return [
        added(replace(decision, made_at=datetime.now().replace(microsecond=0))),
        *plan_minutes(view, decision.player_id, decision.day, decision.minutes),
    ]


def accept_limit(
    view: View, author: str, player_id: int, day: date, session_type: str, estimate: Estimate
) -> list[Draft]:
    """Logs the estimate's limit as the author's decision. Fewer minutes already planned stay."""
    limit = estimate.max_minutes
    if limit is None:
        raise FieldError("minutes", "No limit is suggested for this session.")
    decision = Decision(
        player_id,
        day,
        session_type,
        estimate,
        estimate.advice,
        limit,
        author,
        estimate.limit_reason,
    )
    logged, *planned = log_decision(view, decision)
    typed = {(cell.player_id, cell.day): cell.minutes for cell in view.of(PlannedMinutes)}
    minutes = typed.get((player_id, day))
    is_within = (estimate.minutes if minutes is None else minutes) <= limit
    return [logged] if is_within else [logged, *planned]
