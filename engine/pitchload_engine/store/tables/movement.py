"""Which traces a club has."""

import json
from datetime import date

from sqlite_utils import Database

from pitchload_engine.store.tables.rows import on_days


def traced(db: Database, days: set[date] | None) -> dict[int, tuple[list[int], str]]:
    """By record: the metres above each speed, and the samples' digest."""
    rows = db.execute(
        "SELECT record, metres_above, digest FROM raw.speeds JOIN sessions ON sessions.id = "
        f"session_id WHERE replaced_by IS NULL {on_days(days)}"
    )
    return {record: (json.loads(listed), digest) for record, listed, digest in rows}
