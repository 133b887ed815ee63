"""Reading the log, and adding to it."""

import time
import uuid
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec

from pitchload_engine.domain.kinds import TYPED, Erasure
from pitchload_engine.domain.log import Draft, Entry, Log
from pitchload_engine.store.connections import Connection

_COLUMNS = "id, clock, change, made_at, author, name_id, kind, action, record, day, payload"
_EPOCH_MS = 1_577_836_800_000  # 2020, which keeps the numbers exact as floats until 2089.
_NUMBERS_A_MS = 4096


def fresh_number(highest: int) -> int:
    """The first of a run of numbers for new rows or spellings, from the time.

    So an undone import's numbers are never used again, and two laptops' do not meet.
    """
    return max(highest + 1, (time.time_ns() // 1_000_000 - _EPOCH_MS) * _NUMBERS_A_MS)


def encoded(fields: Any) -> str:
    return msgspec.json.encode(fields).decode()


def _from_clock(db: Connection, clock: int) -> tuple[Entry, ...]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM log WHERE clock >= ? ORDER BY clock, id", [clock])
    decode = msgspec.json.decode
    return tuple(Entry._make((*row[:-1], decode(row[-1]))) for row in rows)


def read(db: Connection, earlier: Log | None = None) -> Log:
    """Only what has come since `earlier` is read, unless a restore or an erasure came between."""
    if earlier and earlier.entries:
        last = earlier.entries[-1]
        since = _from_clock(db, last.clock)
        if since[:1] == (last,) and all(later.kind != TYPED[Erasure].name for later in since[1:]):
            return Log(earlier.entries + since[1:]) if since[1:] else earlier
    return Log(_from_clock(db, 0))


def append(db: Connection, drafts: Iterable[Draft], author: str) -> list[Entry]:
    """As one change. Each draft that is about a player must have its spelling's number."""
    (clock,) = db.execute("SELECT coalesce(max(clock), 0) FROM log").fetchone()
    (lowest,) = db.execute("SELECT coalesce(min(record), 0) FROM log").fetchone()
    change, number = uuid.uuid4().hex, fresh_number(-lowest)
    made_at = datetime.now().astimezone().isoformat(timespec="seconds")
    entries = [
        Entry(
            id=uuid.uuid4().hex,
            clock=clock + place,
            change=change,
            made_at=made_at,
            author=author,
            spelling=None if draft.spelling is None else int(draft.spelling),
            kind=draft.kind,
            action=draft.action.value,
            # Typed records count down from zero, and imported ones up.
            record=-(number + place) if draft.record is None else int(draft.record),
            day=draft.day.isoformat() if draft.day else None,
            fields=draft.fields,
        )
        for place, draft in enumerate(drafts, 1)
    ]
    db.executemany(
        f"INSERT INTO log ({_COLUMNS}) VALUES ({', '.join('?' * len(Entry._fields))})",
        ((*entry[:-1], encoded(entry.fields)) for entry in entries),
    )
    return entries
