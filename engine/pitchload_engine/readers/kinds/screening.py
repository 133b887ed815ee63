"""Strength and jump tests, which are never sessions."""

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.text import words
from pitchload_engine.readers.screening.columns import (
    DETAIL,
    RESULT,
    Columns,
    find_columns,
    has_row_of_sides,
)
from pitchload_engine.readers.screening.trials import read_trials
from pitchload_engine.readers.tables.contents import Sample, Shape
from pitchload_engine.readers.tables.evidence import settle_columns
from pitchload_engine.readers.tables.headers import TEST_WORDS
from pitchload_engine.readers.tables.identity import PLAYER_FIELDS, names_players
from pitchload_engine.readers.tables.squads import find_player_column
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field

# A force plate also reports times, speeds and loads, but none of these.
_OF_OTHER_RECORDS = {
    "distance_m", "hsr_m", "player_load", "hr_mean_bpm", "rpe", "injury_date", "return_date",
    "days_lost", "diagnosis", *WELLNESS_ITEMS,
}  # fmt: skip
_WHO_AND_WHEN = (*PLAYER_FIELDS, "born", "team", "date", "weekday", "start", "stamp", "time")


def _is_screening(table: Table, columns: Columns) -> bool:
    layout, results = table.layout, {column.index for column in columns.results}
    if layout.is_chosen(RESULT):
        return True
    if layout.is_chosen("minutes") or not _OF_OTHER_RECORDS.isdisjoint(layout.chosen.values()):
        return False
    if columns.profile:
        return "distance_m" not in table
    for index, header in enumerate(layout.headers):
        fields = {name for name, _ in (*header.claims, *header.hints)} & _OF_OTHER_RECORDS
        title = columns.titles[index]
        is_test = title.says("tests") or title.says("timed") or title.trial
        if fields and not (index in results and (is_test or (title.side and not header.claims))):
            return False
    if layout.profile or not (results or (names_players(table) and dated_field(table))):
        return False
    is_timed = "minutes" in table or "played" in table
    signs = sum(not TEST_WORDS.isdisjoint(words(header.text)) for header in layout.headers)
    signs += any(not TEST_WORDS.isdisjoint(words(t)) for t in set(table.texts("session_type")))
    return max(signs, len(results - layout.chosen.keys())) > (2 if is_timed else 0)


def settle_screening(table: Table) -> bool:
    """If the table holds tests, lays out its columns as theirs. It returns whether it does."""
    columns, layout = find_columns(table), table.layout
    if not _is_screening(table, columns):
        return False
    if has_row_of_sides(table):
        table.keep([index > 0 for index in range(len(table.rows))])
    ours = {RESULT: [column.index for column in columns.results], DETAIL: columns.others}
    taken = {index for indexes in ours.values() for index in indexes}
    # Who and when are found as in any table. What that makes of the other columns is dropped.
    other = table.copy()
    other.layout.chosen = layout.chosen | dict.fromkeys(taken, "")
    other.layout.columns = ours | {
        name: found
        for name, found in layout.columns.items()
        if name in _WHO_AND_WHEN and taken.isdisjoint(found)
    }
    settle_columns(other)
    sample = Sample(other)
    if not columns.profile and other.rows:
        find_player_column(other, sample)
    if not dated_field(other):
        dated = [index for index in other.layout.unread() if sample[index].shape is Shape.DATE]
        for index in sorted(dated, key=lambda i: not columns.titles[i].says("tested"))[:1]:
            other.layout.columns["date"] = [index]
    found = other.layout.columns
    layout.columns = {name: found[name] for name in _WHO_AND_WHEN if name in found} | ours
    table.answers = other.answers
    table.questions += [asked for asked in other.questions if asked.subject in _WHO_AND_WHEN]
    return True


def is_screening(table: Table) -> bool:
    """Once `settle_screening` has seen it."""
    return RESULT in table


def read_screening(table: Table) -> Batch:
    columns = find_columns(table)
    if not columns.results:
        cause = "it holds strength or jump tests, but no column that Pitchload knows as a result"
        raise table.problem(
            cause, "Keep the columns that you want, in the window or with --measure HEADER"
        )
    is_named = any(name in table for name in PLAYER_FIELDS[:-1])
    is_coded = any(title.key in ("profileid", "athleteid") for title in columns.titles)
    if columns.profile and is_coded and not (is_named or table.layout.is_chosen("player_code")):
        cause = "it gives each player only as the vendor's own identifier"
        raise table.problem(cause, "Add a column named 'Name', or export it from the vendor's site")
    return read_trials(table, columns)
