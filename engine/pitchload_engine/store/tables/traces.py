"""Raw traces, packed small: whole thousandths, as differences, a byte plane at a time."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from datetime import date

import numpy as np
from msgspec.structs import asdict

from pitchload_engine.domain.text import day_text
from pitchload_engine.domain.traces import Trace, UnusableTrace
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.files import cipher
from pitchload_engine.store.files.pool import is_intact

_UNKNOWN = np.iinfo(np.int32).min
_LARGEST = 2_000_000


def pack(trace: Trace) -> bytes:
    channels = {name: values for name, values in asdict(trace).items() if values is not None}
    values = np.array(list(channels.values()))
    whole = np.where(np.abs(values) < _LARGEST, np.rint(values * 1000), _UNKNOWN).astype("<i4")
    steps = np.diff(whole, prepend=np.int32(0)).astype("<i4")
    planes = steps.view(np.uint8).reshape(len(channels), -1, 4).transpose(0, 2, 1)
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return (
        json.dumps(list(channels)).encode()
        + b"\n"
        + packer.compress(planes.tobytes())
        + packer.flush()
    )


def unpack(packed: bytes) -> Trace:
    listed, _, body = packed.partition(b"\n")
    names = json.loads(listed)
    planes = np.frombuffer(zlib.decompress(body), np.uint8).reshape(len(names), 4, -1)
    steps = planes.transpose(0, 2, 1).copy().view("<i4")[..., 0]
    whole = np.cumsum(steps, axis=1, dtype=np.int32)
    return Trace(**dict(zip(names, np.where(whole == _UNKNOWN, np.nan, whole / 1000), strict=True)))


def write_traces(db: Connection, traces: Iterable[tuple[int, bytes, list[int]]]) -> None:
    for session_id, packed, metres_above in traces:
        db.execute("INSERT INTO raw.traces VALUES (?, ?)", [session_id, packed])
        db.execute(
            "INSERT INTO raw.speeds VALUES (?, ?, ?)",
            [session_id, json.dumps(metres_above), hashlib.sha256(packed).hexdigest()],
        )


def described(db: Connection, session_ids: Iterable[int]) -> list[str]:
    """Whose each trace is, and of which day."""
    rows = db.execute(
        """SELECT spelling, date FROM sessions JOIN names ON names.id = name_id
        WHERE sessions.id IN (SELECT value FROM json_each(?)) ORDER BY date, spelling""",
        [json.dumps(list(session_ids))],
    )
    return [f"{name} on {day_text(date.fromisoformat(day))}" for name, day in rows]


def read_intact(db: Connection, session_id: int, digest: str) -> bytes:
    (which,) = described(db, [session_id])
    with cipher.unless_damaged():
        query = "SELECT samples FROM raw.traces WHERE session_id = ?"
        for (packed,) in db.execute(query, [session_id]).fetchall():
            if is_intact(packed, digest):
                return bytes(packed)
    raise UnusableTrace(
        f"The trace of {which} is damaged. Back the club up to a file and restore that file: "
        "the trace is then mended from the automatic backups, or else left out."
    )


def read_packed(db: Connection, record: int) -> bytes:
    row = db.execute(
        """SELECT session_id, digest FROM raw.speeds JOIN sessions ON sessions.id = session_id
        WHERE record = ? AND replaced_by IS NULL AND digest != ''""",
        [record],
    ).fetchone()
    if row is None:
        raise UnusableTrace("That trace is no longer in the club.")
    return read_intact(db, *row)


def of_sessions(db: Connection, ids: list[int]) -> list[tuple[int, str, str]]:
    """The id, date and digest of each that has a trace."""
    return db.execute(
        """SELECT session_id, date, digest FROM raw.speeds
        JOIN sessions ON sessions.id = session_id
        WHERE session_id IN (SELECT value FROM json_each(?)) AND digest != ''""",
        [json.dumps(ids)],
    ).fetchall()


def create_tables(db: Connection) -> None:
    """Part of the first migration, so never edited."""
    db.execute(
        """CREATE TABLE raw.speeds (
            session_id INTEGER PRIMARY KEY, metres_above TEXT NOT NULL, digest TEXT NOT NULL
        )"""
    )
    db.execute("CREATE TABLE raw.traces (session_id INTEGER PRIMARY KEY, samples BLOB NOT NULL)")
