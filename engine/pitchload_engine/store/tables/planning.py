"""Plans, duties and the decision log."""

import json
from dataclasses import asdict
from datetime import date, datetime

from sqlite_utils import Database

from pitchload_engine.domain.briefing import Decision, Estimate, Reason
from pitchload_engine.domain.planning import Duty, Plan


def read_plan(db: Database, first: date) -> Plan:
    days = db.execute(
        "SELECT date, session_type FROM planned_days WHERE date >= ?", [first.isoformat()]
    )
    minutes = db.execute(
        "SELECT player_id, date, minutes FROM planned_minutes WHERE date >= ?", [first.isoformat()]
    )
    return Plan(
        {date.fromisoformat(day): kind for day, kind in days},
        {(player, date.fromisoformat(day)): value for player, day, value in minutes},
    )


def write_planned_day(db: Database, day: date, session_type: str) -> None:
    db.execute("INSERT OR REPLACE INTO planned_days VALUES (?, ?)", [day.isoformat(), session_type])


def write_planned_minutes(db: Database, player_id: int, day: date, minutes: float | None) -> None:
    key = [player_id, day.isoformat()]
    db.execute("DELETE FROM planned_minutes WHERE player_id = ? AND date = ?", key)
    if minutes is not None:
        db.execute("INSERT INTO planned_minutes VALUES (?, ?, ?)", [*key, minutes])


def write_duty(db: Database, name_id: int, duty: Duty) -> None:
    matches = json.dumps({day.isoformat(): minutes for day, minutes in duty.matches.items()})
    db.execute(
        "INSERT OR REPLACE INTO duties VALUES (?, ?, ?, ?, ?)",
        [duty.record, name_id, duty.first_day.isoformat(), duty.last_day.isoformat(), matches],
    )


def delete_duty(db: Database, record: int) -> None:
    db.execute("DELETE FROM duties WHERE id = ?", [record])


def write_decision(db: Database, name_id: int, decision: Decision, now: datetime) -> None:
    when = [now.isoformat(timespec="seconds"), decision.day.isoformat()]
    verdict = [decision.decided, decision.minutes, decision.decided_by, decision.why]
    db.execute(
        "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [name_id, *when, decision.session_type, json.dumps(asdict(decision.estimate)), *verdict],
    )


def read_decisions(db: Database) -> list[Decision]:
    """Newest first."""
    rows = db.execute(
        """SELECT player_id, date, session_type, estimate, made_at,
        decided, minutes, decided_by, why
        FROM decisions JOIN names ON names.id = name_id ORDER BY date DESC, decisions.id DESC"""
    )
    decisions = []
    for player_id, day, kind, frozen, made_at, decided, minutes, decided_by, why in rows:
        values = json.loads(frozen)
        values["reasons"] = tuple(Reason(**reason) for reason in values["reasons"])
        decisions.append(
            Decision(
                player_id,
                date.fromisoformat(day),
                kind,
                Estimate(**values),
                decided,
                minutes,
                decided_by,
                why,
                datetime.fromisoformat(made_at),
            )
        )
    return decisions
