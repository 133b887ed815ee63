"""From a summary table's rows to its sessions."""

from collections import defaultdict
from datetime import date

import numpy as np

from pitchload_engine.domain.text import count, fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.durations import LONGEST_SESSION_H, parse_clock
from pitchload_engine.readers.splits import (
    LARGEST,
    Assembled,
    Split,
    assemble,
    labelled_by_size,
    unlisted_whole_labels,
)
from pitchload_engine.readers.table import Table
from pitchload_engine.readers.timing import dated_field
from pitchload_engine.readers.vocabulary import is_label, is_period, session_type

_SAMPLE_ROWS = 300


def _names_splits(table: Table, column: int) -> bool:
    labels = {
        cell
        for row in table.rows[:_SAMPLE_ROWS]
        if isinstance(cell := row[column], str) and cell[:1] and not cell[-1].isdigit()
    }
    has_whole = any(is_label("whole", label) and not session_type(label) for label in labels)
    return len(labels) > 1 and (has_whole or any(map(is_period, labels)))


def settle_roles(table: Table) -> None:
    """Decide what the columns with more than one possible meaning hold."""
    columns = table.layout.columns
    if "time" in table and dated_field(table) != "time":
        spelled = [
            cell for cell in table.cells("time")[:_SAMPLE_ROWS] if not isinstance(cell, int | float)
        ]
        clocks = [clock for cell in spelled if (clock := parse_clock(cell))]
        is_clock = bool(clocks) and min(clocks) > LONGEST_SESSION_H * 60 and max(clocks) < 1440
        columns.setdefault("start" if is_clock else "minutes", columns.pop("time"))
    if "odometer" in table:
        columns.setdefault("distance_m", columns.pop("odometer"))
    if "split" not in table and "distance_m" in table:
        read = {
            index
            for name, found in columns.items()
            if name not in ("title", "session_type")
            for index in found
        }
        others = [
            index
            for index, header in enumerate(table.layout.headers[:40])
            if index not in read and header.text not in table.answers.columns
        ]
        if found := [index for index in others if _names_splits(table, index)][:1]:
            columns["split"] = found
            if columns.get("title") == found:
                del columns["title"]
    # A bare "Load" beside GPS figures is the device's own, not RPE times minutes.
    is_beside_gps = "srpe" in table and "rpe" not in table and "distance_m" in table
    if is_beside_gps and not {"rpe", "srpe"} & table.layout.headers[columns["srpe"][0]].ideas:
        columns.setdefault("player_load", columns.pop("srpe"))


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


def _rows_by_session(
    table: Table, names: list[str], days: list[date]
) -> dict[tuple[str, date, str, str], list[int]]:
    groups: dict[tuple[str, date, str, str], list[int]] = defaultdict(list)
    repeats = 0
    keys = zip(
        map(fold, names),
        days,
        map(fold, table.texts("title")),
        map(fold, kinds(table)),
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


def find_sessions(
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
        for one in sessions
        for split in one.uncounted
        if split.size and split.label == one.counted[0].label
    ]
    table.note_rows("Left out as a second recording of the same time", doubles)
    return sessions
