"""Which traces a club has, and the periods left out of them."""

import json
from datetime import date

from sqlite_utils import Database

from pitchload_engine.domain.movement import Period
from pitchload_engine.store.tables.rows import on_days


def traced(db: Database, days: set[date] | None) -> dict[int, tuple[list[int], str]]:
    """By record: the metres above each speed, and the samples' digest."""
    rows = db.execute(
        "SELECT record, metres_above, digest FROM raw.speeds JOIN sessions ON sessions.id = "
        f"session_id WHERE replaced_by IS NULL {on_days(days)}"
    )
    return {record: (json.loads(listed), digest) for record, listed, digest in rows}


def periods(db: Database) -> list[Period]:
    rows = db.execute("SELECT date, name, start_min, end_min FROM periods ORDER BY date, start_min")
    return [Period(date.fromisoformat(day), *rest) for day, *rest in rows]


def write_periods(db: Database, day: date, listed: list[Period]) -> None:
    db.execute("DELETE FROM periods WHERE date = ?", [day.isoformat()])
    rows = ((day.isoformat(), one.name, one.start_min, one.end_min) for one in listed)
    db.conn.executemany("INSERT INTO periods VALUES (?, ?, ?, ?)", rows)
