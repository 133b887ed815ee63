"""Reading a whole club into memory."""

from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import parse_settings
from pitchload_engine.store import edits, loading
from pitchload_engine.store.database import Database
from pitchload_engine.workload.sessions import build_sessions


def load_records(db: Database) -> Records:
    settings = parse_settings(edits.read_settings(db))
    fixtures = loading.fixtures(db)
    sessions = build_sessions(
        loading.session_readings(db),
        edits.read_edits(db, "sessions"),
        [day.toordinal() for day in fixtures],
        settings.match_length,
    )
    return Records(
        settings,
        loading.players(db),
        sessions,
        loading.injuries(db),
        loading.wellness(db),
        fixtures,
        loading.duties(db),
        loading.definitions(db),
    )
