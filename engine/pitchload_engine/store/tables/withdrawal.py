"""Taking any one import's rows out of the store, and putting them back."""

from typing import Any

from msgspec import Struct

from pitchload_engine.domain.entries import Withdrawn
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables.imports import value_columns
from pitchload_engine.store.tables.players import OWNED

_OWN = "source_id IN (SELECT id FROM sources WHERE import_id = :number)"
_REPEATED_BY = """(
    SELECT min(repeats.source_id) FROM repeats JOIN sources ON sources.id = repeats.source_id
    WHERE kind = '{table}' AND {table}.id BETWEEN first_id AND last_id AND import_id != :number
)"""


class Withdrawal(Struct, frozen=True):
    rows: dict[str, list[tuple[Any, ...]]]
    """By table: every row that it deleted or changed, as it was."""
    staying: int
    """How many readings stayed, because a later import has them too."""


def _touched_rows(db: Connection, number: int) -> dict[str, list[tuple[Any, ...]]]:
    traced = f"session_id IN (SELECT id FROM sessions WHERE {_OWN})"
    filters = {
        "imports": "id = :number",
        **dict.fromkeys(("sources", "layouts", "names"), "import_id = :number"),
        "repeats": _OWN,
        **dict.fromkeys(IMPORTED, f"{_OWN} OR replaced_by = :number"),
        **dict.fromkeys(("raw.traces", "raw.speeds"), traced),
    }
    return {
        table: db.execute(f"SELECT * FROM {table} WHERE {where}", {"number": number}).fetchall()
        for table, where in filters.items()
    }


def _hand_on(db: Connection, table: str, number: int) -> int:
    """Gives rows to the next file that had them too, and mends the chains of corrections."""
    given, later = {"number": number}, _REPEATED_BY.format(table=table)
    same = ["name_id"] * IMPORTED[table].has_player + value_columns(table)
    # A row that the import replaced is now replaced by whatever came after it, if anything did.
    db.execute(
        f"""UPDATE {table} AS old SET replaced_by = (
            SELECT coalesce((SELECT import_id FROM sources WHERE id = {later}), replaced_by)
            FROM {table} WHERE record = old.record AND {_OWN} ORDER BY id DESC
        ) WHERE replaced_by = :number AND record IN (SELECT record FROM {table} WHERE {_OWN})""",
        given,
    )
    # A row that it removed does not come back if a later import has brought it again.
    db.execute(
        f"""UPDATE {table} AS old SET replaced_by = (
            SELECT max(import_id) FROM {table} JOIN sources ON sources.id = source_id
            WHERE import_id > :number
            AND {" AND ".join(f"{table}.{name} IS old.{name}" for name in same)}
        ) WHERE replaced_by = :number""",
        given,
    )
    return int(
        db.execute(
            f"""UPDATE {table} SET source_id = {later}, source_rows = '[]'
            WHERE {_OWN} AND {later} IS NOT NULL""",
            given,
        ).rowcount
    )


def withdraw(db: Connection, number: int) -> Withdrawal:
    """Leaves the rows as if that import had never been made. Its spellings go separately."""
    rows = _touched_rows(db, number)
    staying = sum(_hand_on(db, table, number) for table in IMPORTED)
    later = f"(SELECT import_id FROM sources WHERE id = {_REPEATED_BY.format(table='names')})"
    db.execute(
        f"UPDATE names SET import_id = coalesce({later}, import_id) WHERE import_id = :number",
        {"number": number},
    )
    db.execute("DELETE FROM imports WHERE id = ?", [number])
    for table in ("traces", "speeds"):
        db.execute(f"DELETE FROM raw.{table} WHERE session_id NOT IN (SELECT id FROM sessions)")
    return Withdrawal(rows, staying)


def delete_unused_spellings(db: Connection) -> None:
    """Those of undone imports that no row and no entry needs."""
    used = " UNION ".join(f"SELECT name_id FROM {table}" for table in OWNED)
    db.execute(
        f"""DELETE FROM names WHERE import_id NOT IN (SELECT id FROM imports)
        AND import_id IS NOT NULL AND id NOT IN (
            {used} UNION SELECT name_id FROM log WHERE name_id IS NOT NULL
            UNION SELECT json_extract(payload, '$.into') FROM log WHERE kind = 'merge'
        )"""
    )


def put_back(db: Connection, withdrawal: Withdrawal) -> None:
    """Only while no other import has been made or undone since."""
    for table, rows in withdrawal.rows.items():
        if rows:
            marks = ", ".join("?" * len(rows[0]))
            db.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", rows)


def live_records(db: Connection, table: str) -> set[int]:
    return {row[0] for row in db.execute(f"SELECT record FROM {table} WHERE replaced_by IS NULL")}


def adopt(db: Connection, number: int, withdrawn: list[Withdrawn]) -> None:
    """A session that an import brings again takes its old number, and so its corrections."""
    for session in withdrawn:
        found = db.execute(
            f"""SELECT sessions.id FROM sessions JOIN names ON names.id = name_id
            WHERE date = :date AND {_OWN} AND record = sessions.id AND player_id = :player
            AND stream = :stream AND start_min IS :start AND minutes IS :minutes
            AND NOT EXISTS (SELECT 1 FROM sessions WHERE record = :record)""",
            {
                "number": number,
                "record": session.record,
                "player": session.player_id,
                "date": session.day.isoformat(),
                "stream": session.stream,
                "start": session.start_min,
                "minutes": session.minutes,
            },
        ).fetchall()
        if len(found) == 1:
            db.execute("UPDATE sessions SET record = ? WHERE id = ?", [session.record, found[0][0]])
