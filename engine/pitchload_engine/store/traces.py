"""Raw traces, packed small: whole thousandths, as differences, a byte plane at a time."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from dataclasses import fields

import numpy as np
from sqlite_utils import Database

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.traces import Trace

_UNKNOWN = np.iinfo(np.int32).min
_LARGEST = 2_000_000


def pack(trace: Trace) -> bytes:
    channels = {
        f.name: values for f in fields(trace) if (values := getattr(trace, f.name)) is not None
    }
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


def write_traces(db: Database, traces: Iterable[tuple[int, bytes, list[int]]]) -> None:
    for session_id, packed, metres_above in traces:
        db.execute("INSERT INTO raw.traces VALUES (?, ?)", [session_id, packed])
        db.execute(
            "INSERT INTO raw.speeds VALUES (?, ?, ?)",
            [session_id, json.dumps(metres_above), hashlib.sha256(packed).hexdigest()],
        )


def read_packed(db: Database, record: int) -> bytes:
    row = db.execute(
        """SELECT samples FROM raw.traces JOIN sessions ON sessions.id = session_id
        WHERE record = ? AND replaced_by IS NULL""",
        [record],
    ).fetchone()
    if row is None:
        raise PitchloadError("That trace is no longer in the club.")
    return bytes(row[0])


def of_player(db: Database, player_id: int) -> Iterable[tuple[int, str, bytes]]:
    return db.execute(
        """SELECT session_id, date, samples FROM raw.traces
        JOIN sessions ON sessions.id = session_id JOIN names ON names.id = name_id
        WHERE player_id = ?""",
        [player_id],
    )
