"""The first half of an import: read every file, writing nothing."""

import tempfile
import weakref
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from msgspec import Struct

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.questions import ANY_OTHER_WORD, Answers, Superfluous, Unanswered
from pitchload_engine.domain.readings import RPE_FORM, TRACE, Batch, SessionReading
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.domain.traces import Recording
from pitchload_engine.movement.totals import totals
from pitchload_engine.readers.reading import FileRead, read_file
from pitchload_engine.readers.tables.documents import Document
from pitchload_engine.readers.tables.table import ClubFacts
from pitchload_engine.store.tables.traces import pack


class Spool:
    """Packed traces wait for the commit in a nameless file, so memory stays flat."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=2_000_000)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, packed: bytes) -> Callable[[], bytes]:
        start, length = self._file.seek(0, 2), self._file.write(packed)

        def get() -> bytes:
            self._file.seek(start)
            return self._file.read(length)

        return get


# Each trace's packed samples, and its metres above each speed.
Spooled = dict[SessionReading, tuple[Callable[[], bytes], list[int]]]


class ReadDocument(Struct, frozen=True):
    document: Document
    answers: Answers
    read: FileRead
    traces: Spooled


def _summarise(recordings: list[Recording], spool: Spool) -> tuple[Batch, Spooled]:
    batch = Batch(recordings[0].source, "sessions", [], [])
    traces = {}
    for recording in recordings:
        found, metres_above = totals(recording)
        about = recording.start_min, recording.title, recording.session_type
        reading = SessionReading(recording.name, recording.day.isoformat(), TRACE, *about)
        figures: dict[str, Any] = {metric: round(value, 3) for metric, value in found.items()}
        reading = reading._replace(**figures)
        if reading.distance_m is None:
            batch.source.notes.append(
                f"{recording.name} had a dead unit ({reading.minutes:.0f} minutes without "
                "movement): the load is missing, not zero."
            )
        first, last = recording.rows
        batch.readings.append(reading)
        batch.rows.append(
            [(first, True, [f"{count(len(recording.trace.time_s), 'sample')}, to row {last:,}"])]
        )
        traces[reading] = spool.put(pack(recording.trace)), metres_above
    return batch, traces


def _check_not_future(batch: Batch, club: ClubFacts) -> FileProblem | None:
    """Of traces. A table's own reader names each such row."""
    last = date.fromisoformat(max(reading.date for reading in batch.readings))
    if last <= club.latest_day:
        return None
    cause = f"{day_text(last)} is over a year from now"
    return FileProblem(batch.source.file, cause, "Correct the year")


def _daily_loads(read: FileRead) -> tuple[dict[tuple[str, str], float], bool]:
    """Session RPE by player and day, and whether that is all that the file says."""
    loads: dict[tuple[str, str], float] = defaultdict(float)
    is_bare = True
    for batch in read.batches:
        if batch.kind != "sessions" or batch.source.format != RPE_FORM:
            is_bare &= not batch.readings
            continue
        for session in batch.readings:
            is_bare &= session.rpe is None and session.minutes is None
            if load := session.srpe or (session.rpe or 0) * (session.minutes or 0):
                loads[session.name, session.date] += load
    return loads, is_bare


def _without_daily_totals(found: list[ReadDocument]) -> list[ReadDocument]:
    """A file of each day's load only repeats the sum of the sessions in another."""
    loads = [_daily_loads(document.read) for document in found] if len(found) > 1 else []
    listed = {key: load for days, is_bare in loads if not is_bare for key, load in days.items()}
    kept = [*found]
    for index, (days, is_bare) in enumerate(loads):
        repeated = sum(abs(listed.get(key, 0) - load) < 1 for key, load in days.items())
        if is_bare and days.keys() <= listed.keys() and repeated > 0.98 * len(days):
            cause = "it holds each day's total of the sessions in another of these files"
            if differing := len(days) - repeated:
                cause += f" (on {differing:,} of {len(days):,} player-days the two differ)"
            error = Superfluous(found[index].document.name, cause, "Import that one")
            kept[index] = replace(found[index], read=FileRead(error=error))
    return kept


def read_documents(
    documents: list[Document],
    answers: Callable[[str], Answers],
    remembered: dict[str, Answers],
    earlier: list[ReadDocument],
    club: ClubFacts,
    progress: Progress,
) -> list[ReadDocument]:
    """Those of `earlier` that were read without trouble under the same answers are kept."""
    spool = Spool()
    # A club's word for a kind of session means the same in all its files, but "*" does not.
    types = {word: kind for known in remembered.values() for word, kind in known.types.items()}
    types.pop(ANY_OTHER_WORD, None)
    proved: dict[str, set[str]] = {}
    kept = {
        before.document.name: before
        for before in earlier
        if not before.read.error and before.answers == answers(before.document.name)
    }

    def recall(fingerprint: str) -> Answers:
        """Exports with the same columns, dropped together, write their dates the same way."""
        known, orders = remembered.get(fingerprint, Answers()), proved.get(fingerprint, set())
        known = replace(known, types=types | known.types)
        return replace(known, date_order=min(orders)) if len(orders) == 1 else known

    def read_one(document: Document) -> ReadDocument:
        read = read_file(document, answers(document.name), recall, club)
        traces: Spooled = {}
        if read.recordings:
            batch, traces = _summarise(read.recordings, spool)
            read.batches, read.recordings = [*read.batches, batch], []
            if error := _check_not_future(batch, club):
                read.error, read.batches = error, []
        return ReadDocument(document, answers(document.name), read, traces)

    found = []
    for done, document in enumerate(documents):
        progress(done, len(documents), f"Reading {document.name}")
        found.append(kept.get(document.name) or read_one(document))
        for fingerprint, order in found[-1].read.date_orders.items():
            proved.setdefault(fingerprint, set()).add(order)
    for index, first in enumerate(found):
        if isinstance(first.read.error, Unanswered) and any(
            p.fingerprint in proved for p in first.read.previews
        ):
            progress(index, len(documents), f"Reading {first.document.name}")
            found[index] = read_one(first.document)
    return _without_daily_totals(found)
