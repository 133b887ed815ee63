"""From a summary table's rows to its sessions."""

from collections import defaultdict
from datetime import date

import numpy as np

from pitchload_engine.domain.players import spelling_key
from pitchload_engine.domain.text import count, fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.durations import parse_clock
from pitchload_engine.readers.cells.vocabulary import is_label
from pitchload_engine.readers.kinds.splits import (
    LARGEST,
    MOST_DRILLS,
    Assembled,
    Split,
    assemble,
    labelled_by_size,
    unlisted_whole_labels,
)
from pitchload_engine.readers.tables.table import Table

# Player, day, title, type, team and birth: the last two tell namesakes apart.
_Key = tuple[str, date, str, str, str, str]


def clocks(table: Table, *names: str) -> Floats:
    """Minutes after midnight, from the first of these columns that tells the time."""
    for name in names:
        cells = table.cells(name)
        found = {cell: parse_clock(cell) for cell in set(cells)}
        if any(found.values()):
            return np.array([found[cell] for cell in cells], dtype=float)
    return np.full(len(table.rows), np.nan)


def kinds(table: Table) -> list[str]:
    """The session type column, unless it turned out to name the splits."""
    is_split = table.layout.columns.get("session_type") == table.layout.columns.get("split")
    return [""] * len(table.rows) if is_split else table.texts("session_type")


def _rows_by_session(table: Table, names: list[str], days: list[date]) -> dict[_Key, list[int]]:
    groups: dict[_Key, list[int]] = defaultdict(list)
    repeats = 0
    keys = zip(
        map(spelling_key, names),
        days,
        map(fold, table.texts("title")),
        map(fold, kinds(table)),
        table.texts("team"),
        table.texts("born"),
        strict=True,
    )
    seen: set[tuple[object, ...]] = set()
    for index, key in enumerate(keys):
        group = groups[key]
        if group:
            seen.add((key, *table.rows[group[-1]]))
        if group and (key, *table.rows[index]) in seen:
            repeats += 1
        else:
            group.append(index)
    if repeats:
        table.notes.append(f"Left out {count(repeats, 'exact duplicate row')}.")
    return groups


def _without_inner_sessions(
    table: Table, sessions: list[Assembled], names: list[str], days: list[date]
) -> list[Assembled]:
    """A row that lies within the time of a larger one is its drill, whatever it is called."""
    if "end" not in table:
        return sessions
    by_day: dict[tuple[str, date], list[Assembled]] = defaultdict(list)
    for session in sessions:
        if len(session.counted) == 1:
            by_day[names[session.counted[0].row], days[session.counted[0].row]].append(session)
    inner = []
    for group in (group for group in by_day.values() if 1 < len(group) <= MOST_DRILLS):
        for session in group:
            split = session.counted[0]
            holders = [other for other in group if split.is_part_of(other.counted[0])]
            if holders:
                holder = max(holders, key=lambda other: other.counted[0].size)
                holder.uncounted.extend([split, *session.uncounted])
                inner.append(split.row)
    table.note_rows("Not added, since they lie within the time of a longer session", sorted(inner))
    dropped = set(inner)
    return [session for session in sessions if session.counted[0].row not in dropped]


def find_sessions(
    table: Table, names: list[str], days: list[date], measures: dict[str, Floats], starts: Floats
) -> list[Assembled]:
    sessions = _assemble_by_label(table, names, days, measures, starts)
    return _without_inner_sessions(table, sessions, names, days)


def _assemble_by_label(
    table: Table, names: list[str], days: list[date], measures: dict[str, Floats], starts: Floats
) -> list[Assembled]:
    ends = clocks(table, "end")
    figures = [measures[name] for name in ("distance_m", "minutes", "max_speed_mps")]
    columns = (
        values.tolist() for values in (*figures, starts, np.where(ends < starts, ends + 1440, ends))
    )
    splits = list(
        map(
            Split._make,
            zip(range(len(names)), map(fold, table.texts("split")), *columns, strict=True),
        )
    )
    groups = [
        (key[2], [splits[i] for i in rows])
        for key, rows in _rows_by_session(table, names, days).items()
    ]
    if not any(split.label for split in splits):
        labelled = [labelled_by_size(group) if len(group) > 1 else group for _, group in groups]
        if "distance_m" not in table or LARGEST not in unlisted_whole_labels(labelled):
            return [Assembled([split], []) for _, group in groups for split in group]
        groups = [("", group) for group in labelled]

    unlisted = unlisted_whole_labels([group for _, group in groups])
    for label in sorted(unlisted):
        if label and not is_label("whole_if_largest", label):
            table.notes.append(
                f"Read {label if label == LARGEST else repr(label)} as the whole session, since "
                "it totals the other rows."
            )
    sessions = [session for title, group in groups for session in assemble(group, title, unlisted)]
    if added := sum(len(session.counted) > 1 for session in sessions):
        table.notes.append(
            f"Added up the periods of {count(added, 'session')} with no whole-session row."
        )
    doubles = [
        split.row
        for session in sessions
        for split in session.uncounted
        if split.size and split.label == session.counted[0].label
    ]
    table.note_rows("Left out as a second recording of the same time", doubles)
    return sessions
