"""Which traces a club has."""

from datetime import date

from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables.rows import on_days


def traced(db: Connection, days: set[date] | None) -> dict[int, tuple[str, str]]:
    """By record: the metres above each speed as a JSON list, and the samples' digest."""
    # CROSS JOIN makes SQLite go through the traces, which are far fewer than the sessions.
    rows = db.execute(
        "SELECT record, metres_above, digest FROM raw.speeds CROSS JOIN sessions ON sessions.id = "
        f"session_id WHERE replaced_by IS NULL {on_days(days)}"
    )
    return {record: (listed, digest) for record, listed, digest in rows}
