"""Reading the events of case files from the log."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

import msgspec

from pitchload_engine.domain.case_events import Attachment, Detachment, Note
from pitchload_engine.domain.cases import CaseEvents, NoteVersion
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import Entry
from pitchload_engine.domain.rehab import Judgement, Programme, StageMove
from pitchload_engine.records.view import Value, View


def _events(
    view: View, value: type[Value], records: Collection[object]
) -> list[tuple[Value, Entry]]:
    entries = view.log.in_force(TYPED[value].name)
    return [(msgspec.convert(e.fields, value), e) for e in entries if e.record in records]


def _notes(view: View, records: Collection[object]) -> tuple[tuple[NoteVersion, ...], ...]:
    versions = defaultdict(list)
    for note, entry in _events(view, Note, records):
        written_at = datetime.fromisoformat(entry.made_at) if entry.made_at else None
        versions[note.key].append(NoteVersion(note, written_at))
    by_day = sorted(versions.values(), key=lambda listed: listed[-1].note.day)
    return tuple(map(tuple, reversed(by_day)))


def _attachments(view: View, records: Collection[object]) -> tuple[Attachment, ...]:
    removed = {gone.digest: entry.clock for gone, entry in _events(view, Detachment, records)}
    standing = {
        attachment.digest: attachment
        for attachment, entry in _events(view, Attachment, records)
        if entry.clock > removed.get(attachment.digest, 0)
    }
    return tuple(standing.values())


def case_events(view: View, injury: Injury) -> CaseEvents:
    """Merging two players can bring the same injury twice. The case has the events of both."""
    records = {other.record for other in view.of(Injury) if other.identity == injury.identity}
    programmes = _events(view, Programme, records)
    moves = [move for move, _ in _events(view, StageMove, records)]
    return CaseEvents(
        notes=_notes(view, records),
        attachments=_attachments(view, records),
        programme=programmes[-1][0] if programmes else None,
        moves=tuple(sorted(moves, key=lambda move: move.day)),
        judgements=tuple(judgement for judgement, _ in _events(view, Judgement, records)),
    )
