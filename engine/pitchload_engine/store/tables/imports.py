"""Writing an import, and telling where a number came from."""

import json
import math
import statistics
from collections.abc import Iterable
from datetime import date, datetime
from itertools import groupby

from msgspec import Struct

from pitchload_engine.domain.changes import Name, SourceChanges, Stored, StoredSource
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.domain.questions import Answers
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables.log import fresh_number
from pitchload_engine.store.tables.players import OWNED, insert_name

_encode = json.JSONEncoder(default=str, ensure_ascii=False, separators=(",", ":")).encode
# Beside the answers about layouts lie digests of the rulings that are not asked for twice.
_SETTLED = "settled "


class ImportEntry(Struct, frozen=True):
    id: int
    made_at: datetime
    summary: str
    files: list[str]
    notes: dict[str, list[str]]
    """Each note, with the files that it is about."""


class Provenance(Struct, frozen=True):
    file: str
    format: str
    columns: list[str]
    rows: list[tuple[int, bool, list[object]]]
    """(row number, whether it was counted, its cells)"""


def value_columns(kind: str) -> list[str]:
    return [name for name in IMPORTED[kind].reading._fields if name != "name"]


def next_id(db: Connection, table: str) -> int:
    return fresh_number(db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0])


def stored_sources(db: Connection) -> dict[int, StoredSource]:
    rows = db.execute("SELECT id, document, digest, file FROM sources ORDER BY id")
    return {row[0]: StoredSource(*row[1:]) for row in rows}


def columns_read(db: Connection, digest: str) -> set[str]:
    """The headers that were read of a file, each time that it was imported."""
    rows = db.execute("SELECT columns FROM sources WHERE digest = ?", [digest])
    return {header for (listed,) in rows for header in json.loads(listed)}


def live_rows(
    db: Connection, kind: str, span: tuple[str, str], sources: Iterable[int]
) -> list[Stored]:
    """The rows in force that are dated within the span or come from these sources."""
    reading, named = IMPORTED[kind].reading, kind in OWNED
    dated = "date BETWEEN :first AND :last" if "date" in reading._fields else "1"
    rows = db.execute(
        f"""SELECT id, record, source_id, {"name_id, ''" if named else "NULL"},
        {", ".join(value_columns(kind))} FROM {kind} WHERE replaced_by IS NULL
        AND ({dated} OR source_id IN (SELECT value FROM json_each(:sources)))""",
        {"first": span[0], "last": span[1], "sources": json.dumps(list(sources))},
    )
    return [Stored(row[0], row[1], row[2], row[3], reading._make(row[4:])) for row in rows]


def usual_distance_m(db: Connection, player_id: int) -> float:
    """The median of the player's latest sessions; NaN if there are too few."""
    rows = db.execute(
        """SELECT distance_m FROM sessions JOIN names ON names.id = name_id WHERE player_id = ?
        AND replaced_by IS NULL AND distance_m > 0 ORDER BY date DESC LIMIT 60""",
        [player_id],
    ).fetchall()
    return float(statistics.median(metres for (metres,) in rows)) if len(rows) >= 5 else math.nan


def insert_rows(db: Connection, kind: str, rows: Iterable[tuple[Stored, object]]) -> None:
    named = kind in OWNED
    columns = [
        "id",
        "record",
        "source_id",
        *["name_id"] * named,
        "source_rows",
        *value_columns(kind),
    ]
    db.executemany(
        f"INSERT INTO {kind} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
        ((*row[: 3 + named], _encode(cells), *row.reading[named:]) for row, cells in rows),
    )


def _runs(ids: list[int]) -> Iterable[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    for _, group in groupby(enumerate(sorted(set(ids))), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield run[0], run[-1]


def write_import(
    db: Connection,
    made_at: datetime,
    summary: str,
    names: list[Name],
    changes: list[SourceChanges],
    layouts: dict[str, Answers],
    settled: set[str],
) -> int:
    """Returns the import's number."""
    import_id = db.execute(
        "INSERT INTO imports (made_at, summary) VALUES (?, ?)",
        [made_at.isoformat(timespec="seconds"), summary],
    ).lastrowid
    for name in names:
        insert_name(db, name, import_id)
    for fingerprint, answers in layouts.items():
        db.execute(
            "INSERT INTO layouts VALUES (?, ?, ?)",
            [fingerprint, import_id, _encode(answers.given())],
        )
    db.executemany(
        "INSERT INTO layouts VALUES (?, ?, '{}')",
        ((_SETTLED + doubt, import_id) for doubt in settled),
    )
    for change in changes:
        source = change.source
        described = [
            source.format,
            *map(_encode, (source.columns, source.definitions, source.notes)),
        ]
        db.execute(
            "INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [change.id, import_id, *change.origin, *described],
        )
        for kind, rows in change.added.items():
            insert_rows(db, kind, rows)
        for kind, ids in change.replaced.items():
            db.executemany(
                f"UPDATE {kind} SET replaced_by = ? WHERE id = ?",
                ((import_id, row_id) for row_id in ids),
            )
        for kind, ids in change.repeated.items():
            db.executemany(
                "INSERT INTO repeats VALUES (?, ?, ?, ?)",
                ((change.id, kind, *run) for run in _runs(ids)),
            )
    return int(import_id or 0)


def first_day(db: Connection, changes: list[SourceChanges]) -> date:
    """Of the sessions and wellness answers that were added or replaced. With none, `date.max`."""
    days = []
    for table in ("sessions", "wellness"):
        days += [row.reading.date for change in changes for row, _ in change.added.get(table, [])]
        replaced = [row_id for change in changes for row_id in change.replaced.get(table, [])]
        query = f"SELECT date FROM {table} WHERE id IN (SELECT value FROM json_each(?))"
        days += [day for (day,) in db.execute(query, [_encode(replaced)])]
    return date.fromisoformat(min(days)) if days else date.max


def remembered_answers(db: Connection) -> dict[str, Answers]:
    rows = db.execute("SELECT fingerprint, answers FROM layouts ORDER BY import_id")
    return {fingerprint: Answers(**json.loads(answers)) for fingerprint, answers in rows}


def settled_doubts(db: Connection) -> set[str]:
    rows = db.execute("SELECT fingerprint FROM layouts WHERE fingerprint LIKE ?", [f"{_SETTLED}%"])
    return {fingerprint.removeprefix(_SETTLED) for (fingerprint,) in rows}


def list_imports(db: Connection) -> list[ImportEntry]:
    """Newest first."""
    entries = {
        row[0]: ImportEntry(row[0], datetime.fromisoformat(row[1]), row[2], [], {})
        for row in db.execute("SELECT id, made_at, summary FROM imports ORDER BY id DESC")
    }
    for import_id, file, notes in db.execute(
        "SELECT import_id, file, notes FROM sources ORDER BY id"
    ):
        entries[import_id].files.append(file)
        for note in json.loads(notes):
            entries[import_id].notes.setdefault(note, []).append(file)
    return list(entries.values())


def provenance(db: Connection, kind: str, records: list[int]) -> list[Provenance]:
    rows = db.execute(
        f"""SELECT file, format, columns, source_rows
        FROM {kind} JOIN sources ON sources.id = source_id
        WHERE replaced_by IS NULL AND record IN (SELECT value FROM json_each(?))""",
        [json.dumps(records)],
    )
    return [
        Provenance(file, form, json.loads(columns), sorted(map(tuple, json.loads(cells))))
        for file, form, columns, cells in rows
    ]
