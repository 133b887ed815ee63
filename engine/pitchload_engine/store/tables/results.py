"""The imported trials of strength and jump tests that are in force."""

from pitchload_engine.store.connections import Connection

Trial = tuple[int, str, str, str, str, str, float, str]


def valid_trials(db: Connection) -> list[Trial]:
    """Player, date, test, measure, side, trial, value and unit, in the order imported."""
    return db.execute(
        """SELECT player_id, date, test, measure, side, trial, value, unit
        FROM tests JOIN names ON names.id = name_id
        WHERE replaced_by IS NULL AND value IS NOT NULL ORDER BY tests.id"""
    ).fetchall()
