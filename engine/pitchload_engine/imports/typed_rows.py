"""What an import must know of the log, so that it neither doubles nor removes what was typed."""

from pitchload_engine.domain.changes import Stored
from pitchload_engine.domain.drafts import fields_of
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.domain.log import Action
from pitchload_engine.records.view import View


def as_stored(view: View, table: str) -> list[Stored]:
    """The typed records that no file has brought yet, as rows for a file to match."""
    kind = IMPORTED[table]
    if not kind.value:
        return []
    imported, rows = view.imported_fields(kind), []
    # One that an undone import left behind is compared as its file had it.
    kept = {
        entry.record: entry.fields
        for entry in view.log.in_force(table)
        if entry.action == Action.KEEP
    }
    for value in view.of(kind.value):
        if value.record not in imported:
            fields = dict(kept.get(value.record) or fields_of(value))
            if value.record in kept and "expected_return" in fields:
                fields["return_date"] = fields["expected_return"]
            fields |= {"name": "", "date": fields[kind.day]}
            reading = kind.reading._make(map(fields.get, kind.reading._fields))
            name_id = view.roster.main_spelling(value.player_id) if kind.has_player else None
            rows.append(Stored(-abs(value.record), value.record, None, name_id, reading))
    return rows


def edited_records(view: View, table: str) -> set[int]:
    return {entry.record for entry in view.about(table)}
