"""The schema, as the migrations that build it. A released migration is never edited.

Imported rows are never updated. A corrected export adds a new row under the same `record`
and marks the old one `replaced_by` that import, so undoing it is a deletion. What is typed in
the app goes to `log`, which lies over the imported values and outlives a re-export.
"""

from datetime import date

from sqlite_utils import Database, Migrations

from pitchload_engine.store import format_3
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables import traces

MIGRATIONS = Migrations("pitchload")

_PROVENANCE = """
    id INTEGER PRIMARY KEY,
    record INTEGER NOT NULL,
    source_id INTEGER REFERENCES sources (id) ON DELETE CASCADE,
    replaced_by INTEGER REFERENCES imports (id) ON DELETE SET NULL,
    source_rows TEXT
"""
_NAME = "name_id INTEGER NOT NULL REFERENCES names (id)"


@MIGRATIONS()
def v1_records(db: Database) -> None:
    statements = f"""
    CREATE TABLE revision (number INTEGER NOT NULL);
    INSERT INTO revision VALUES (0);
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT, made_at TEXT NOT NULL, summary TEXT NOT NULL
    );
    CREATE TABLE sources (
        id INTEGER PRIMARY KEY,
        import_id INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
        document TEXT NOT NULL, digest TEXT NOT NULL, file TEXT NOT NULL, format TEXT NOT NULL,
        columns TEXT NOT NULL, definitions TEXT NOT NULL, notes TEXT NOT NULL
    );
    CREATE TABLE layouts (
        fingerprint TEXT NOT NULL,
        import_id INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
        answers TEXT NOT NULL
    );
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE names (
        id INTEGER PRIMARY KEY,
        spelling TEXT NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players (id),
        import_id INTEGER
    );
    CREATE TABLE identity_changes (
        id INTEGER PRIMARY KEY, summary TEXT NOT NULL, names_before TEXT NOT NULL
    );
    CREATE TABLE edits (
        kind TEXT NOT NULL, record INTEGER NOT NULL, field TEXT NOT NULL, value,
        PRIMARY KEY (kind, record, field)
    );
    CREATE TABLE sessions (
        {_PROVENANCE}, {_NAME}, date TEXT NOT NULL, stream TEXT NOT NULL,
        start_min REAL, title TEXT,
        session_type TEXT CHECK (session_type IN ('match', 'training', 'rehab')),
        team TEXT, played_minutes REAL, played_from TEXT, minutes REAL, distance_m REAL,
        hsr_m REAL, sprint_m REAL, hmld_m REAL, accelerations REAL, decelerations REAL,
        acceleration_m REAL, deceleration_m REAL, player_load REAL, max_speed_mps REAL,
        hr_mean_bpm REAL, hr_max_bpm REAL, rpe REAL, srpe REAL
    );
    CREATE INDEX sessions_by_date ON sessions (date);
    CREATE INDEX sessions_by_record ON sessions (record);
    CREATE TABLE injuries (
        {_PROVENANCE}, {_NAME}, date TEXT NOT NULL,
        return_date TEXT CHECK (return_date >= date), tracks_return INTEGER NOT NULL,
        body_area TEXT, side TEXT, mechanism TEXT, diagnosis TEXT, session_type TEXT,
        trace_minute REAL, tissue TEXT, onset TEXT
    );
    CREATE TABLE details ({_PROVENANCE}, {_NAME}, item TEXT NOT NULL, value TEXT NOT NULL);
    CREATE TABLE wellness (
        {_PROVENANCE}, {_NAME}, date TEXT NOT NULL, item TEXT NOT NULL, value REAL NOT NULL
    );
    CREATE INDEX wellness_by_date ON wellness (date);
    CREATE TABLE fixtures (
        {_PROVENANCE}, date TEXT NOT NULL, opponent TEXT, venue TEXT, competition TEXT
    );
    CREATE TABLE duties (
        id INTEGER PRIMARY KEY, {_NAME}, first_date TEXT NOT NULL,
        last_date TEXT NOT NULL CHECK (last_date >= first_date), matches TEXT NOT NULL
    );
    CREATE TABLE planned_days (date TEXT PRIMARY KEY, session_type TEXT NOT NULL);
    CREATE TABLE planned_minutes (
        player_id INTEGER NOT NULL REFERENCES players (id) ON DELETE CASCADE,
        date TEXT NOT NULL, minutes REAL NOT NULL, PRIMARY KEY (player_id, date)
    );
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, {_NAME}, made_at TEXT NOT NULL, date TEXT NOT NULL,
        session_type TEXT NOT NULL, estimate TEXT NOT NULL,
        decided TEXT NOT NULL CHECK (decided IN ('play', 'cap', 'rest')),
        minutes REAL NOT NULL, decided_by TEXT NOT NULL, why TEXT NOT NULL
    );
    CREATE TABLE changes (id INTEGER PRIMARY KEY AUTOINCREMENT, summary TEXT NOT NULL);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        change_id INTEGER NOT NULL REFERENCES changes (id) ON DELETE CASCADE, {_NAME},
        kind TEXT NOT NULL, date TEXT NOT NULL, record INTEGER, data TEXT NOT NULL
    );
    CREATE INDEX entries_by_change ON entries (change_id);
    CREATE TABLE periods (
        date TEXT NOT NULL, name TEXT NOT NULL, start_min REAL NOT NULL,
        end_min REAL NOT NULL CHECK (end_min > start_min)
    )
    """
    # One by one, because executescript would commit the migration's transaction.
    for statement in statements.split(";"):
        db.execute(statement)
    traces.create_tables(db.conn)


@MIGRATIONS()
def v2_illnesses(db: Database) -> None:
    """The last clubs of format 1 have the table already."""
    db.execute(
        f"""CREATE TABLE IF NOT EXISTS illnesses (
            {_PROVENANCE}, {_NAME}, date TEXT NOT NULL, return_date TEXT CHECK (return_date >= date)
        )"""
    )


@MIGRATIONS()
def v3_log(db: Database) -> None:
    format_3.migrate(db, date.today())


def apply(connection: Connection) -> None:
    """Those that are pending, as one transaction."""
    db = Database(connection, execute_plugins=False)
    with db.atomic():
        MIGRATIONS.apply(db)
