"""A digest of each day's imported rows. An import leaves those before its first day."""

from datetime import date

import msgspec

from pitchload_engine.domain.kinds import TYPED, Erasure, Import
from pitchload_engine.domain.session_table import empty
from pitchload_engine.domain.structs import replace
from pitchload_engine.records.day_tables import DayTable, digest
from pitchload_engine.records.view import View
from pitchload_engine.store.tables import rows


def _updated(view: View, table: str, held: DayTable, lineage: list[str]) -> DayTable:
    kind = TYPED[Import].name
    imports = {entry.id: entry for entry in view.log.in_force(kind)}
    undone = [e.id for e in view.log.entries if e.kind == kind and e.id not in imports]
    owners = (f"{spelling} {player}" for spelling, player in view.player_of.items())
    basis = frozenset([digest(lineage, undone), *imports, *owners])
    if basis == held.basis:
        return held
    since = date.min
    # Imports and spellings only add to the basis. An undo, a merge or an erasure takes from it.
    if held.basis and held.basis < basis:
        later = [imports[entry_id].fields for entry_id in imports.keys() - held.basis]
        since = min((msgspec.convert(made, Import).since for made in later), default=date.max)
    digests = {day: was for day, was in held.digests.items() if day < since.toordinal()}
    numbers = rows.numbers_by_day(view.db, table, since)
    digests |= {day: digest(lineage, listed) for day, listed in numbers.items()}
    days = held.stale_days(digests)
    teams = (
        rows.teams(view.db, set(map(date.fromordinal, days)))
        if table == "sessions"
        else empty(rows.TEAM_COLUMNS)
    )
    made = held.with_days(days, teams, digests)
    return replace(made, basis=basis, unsaved=max(made.unsaved, 1) if digests else 0)


def imported_days(view: View, table: str) -> DayTable:
    """For `sessions` or `wellness`. Its frame has the player, day and team of rows that name one.

    An imported row's values never change but by erasure, so its numbers stand for them. The log's
    first entry tells this club from another that was restored over it.
    """
    memo, name = view.memo, f"imported {table}"
    erasures = view.log.in_force(TYPED[Erasure].name)
    lineage = [entry.id for entry in (*view.log.entries[:1], *erasures)]

    def read() -> DayTable:
        held = memo.tables.get(name) or DayTable(empty(rows.TEAM_COLUMNS), {})
        found = memo.tables[name] = _updated(view, table, held, lineage)
        return found

    return memo.get(name, (view.imported, view.player_of, lineage), read)
