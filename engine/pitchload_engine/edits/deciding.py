"""What is typed about the days ahead: fixtures, duty, planned minutes and decisions."""

from datetime import date, datetime

from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.changes import Stored
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.planning import DECIDED, Duty
from pitchload_engine.domain.readings import FixtureReading
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.editing import checked_match_value, spellings
from pitchload_engine.store.database import Database
from pitchload_engine.store.tables import edits, imports, planning, rows

LONGEST_SESSION_MINUTES = 300
_LONGEST_DUTY_DAYS = 90


def save_fixture(db: Database, day: date, opponent: str, match_value: str) -> None:
    values = {"opponent": opponent.strip() or None, "match_value": checked_match_value(match_value)}
    stored = imports.live_rows(db, "fixtures", (day.isoformat(), day.isoformat()), [])
    record = stored[0].record if stored else imports.next_id(db, "fixtures")
    if not stored:
        imports.insert_rows(
            db,
            "fixtures",
            [(Stored(record, record, None, None, FixtureReading(day.isoformat())), [])],
        )
    edits.write_edits(db, "fixtures", record, values | {"deleted": False})
    planning.write_planned_day(db, day, "match")


def delete_fixture(db: Database, day: date) -> None:
    if fixture := rows.fixtures(db).get(day):
        edits.write_edits(db, "fixtures", fixture.record, {"deleted": True})
        planning.write_planned_day(db, day, "rest")


def _check_minutes(field: str, minutes: float) -> None:
    if not 0 <= minutes <= LONGEST_SESSION_MINUTES:
        raise FieldError(field, f"Give minutes from 0 to {LONGEST_SESSION_MINUTES}.")


def plan_minutes(db: Database, player_id: int, day: date, minutes: float | None) -> None:
    _check_minutes("minutes", minutes or 0)
    spellings(db, player_id)
    planning.write_planned_minutes(db, player_id, day, minutes)


def save_duty(db: Database, duty: Duty) -> None:
    if not 0 <= (duty.last_day - duty.first_day).days <= _LONGEST_DUTY_DAYS:
        raise FieldError(
            "last_day", f"The last day must be within {_LONGEST_DUTY_DAYS} days after the first."
        )
    for day, minutes in duty.matches.items():
        _check_minutes("matches", minutes)
        if not duty.first_day <= day <= duty.last_day:
            raise FieldError("matches", f"{day_text(day)} is not among the days away.")
    for other in rows.duties(db):
        overlaps = other.first_day <= duty.last_day and duty.first_day <= other.last_day
        if overlaps and other.player_id == duty.player_id and other.record != duty.record:
            raise FieldError(
                "first_day", f"This overlaps the duty from {day_text(other.first_day)}."
            )
    planning.write_duty(db, spellings(db, duty.player_id)[0].id, duty)


def log_decision(db: Database, decision: Decision, now: datetime) -> None:
    """The decision also becomes the plan for that day."""
    _check_minutes("minutes", decision.minutes)
    if decision.decided not in DECIDED or (decision.decided == "rest") != (decision.minutes == 0):
        raise FieldError("minutes", "Give the minutes allowed, or choose Rest.")
    if not decision.decided_by.strip():
        raise FieldError("decided_by", "Say who decided.")
    if not decision.why.strip():
        raise FieldError("why", "Say why, in a few words.")
    planning.write_decision(db, spellings(db, decision.player_id)[0].id, decision, now)
    planning.write_planned_minutes(db, decision.player_id, decision.day, decision.minutes)
