"""Which traces a club has."""

from datetime import date

import msgspec
from sqlite_utils import Database

from pitchload_engine.store.tables.rows import on_days


def traced(db: Database, days: set[date] | None) -> dict[int, tuple[list[int], str]]:
    """By record: the metres above each speed, and the samples' digest."""
    # CROSS JOIN makes SQLite go through the traces, which are far fewer than the sessions.
    rows = db.execute(
        "SELECT record, metres_above, digest FROM raw.speeds CROSS JOIN sessions ON sessions.id = "
        f"session_id WHERE replaced_by IS NULL {on_days(days)}"
    )
    return {record: (msgspec.json.decode(listed), digest) for record, listed, digest in rows}
