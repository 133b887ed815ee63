"""Strength and jump tests, which are never sessions."""

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import words
from pitchload_engine.readers.screening.columns import (
    DETAIL,
    RESULT,
    Columns,
    find_columns,
    further_header_lines,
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
_HIGHEST_RATING = 10
_WHO_AND_WHEN = (*PLAYER_FIELDS, "born", "team", "date", "weekday", "start", "stamp", "time")


def _named_tests(columns: Columns) -> list[int]:
    return [column.index for column in columns.results if column.title.says("tests")]


def _has_other_records(table: Table, columns: Columns) -> bool:
    """Whether a column that is no test holds a figure of sessions, wellness or injuries."""
    headers = table.layout.headers
    claimed = {i for i, h in enumerate(headers) if _OF_OTHER_RECORDS & dict(h.claims).keys()}
    hinted = {i for i, h in enumerate(headers) if _OF_OTHER_RECORDS & dict(h.hints).keys()}
    sided = {column.index for column in columns.results if column.title.side}
    tests = {column.index for column in columns.results if column.title.says("likely")}
    tests |= {*_named_tests(columns)}
    # "Hop distance L" is a test, and so is "Pain L" beside other columns with sides.
    tests |= sided if sided - claimed else set()
    is_outweighed = len(_named_tests(columns)) > 1 and "minutes" not in table
    return bool(claimed - tests or (hinted - tests and not is_outweighed))


def _is_screening(table: Table, columns: Columns) -> bool:
    layout, results = table.layout, {column.index for column in columns.results}
    if layout.is_chosen(RESULT):
        return not _has_wellness(table)
    if layout.is_chosen("minutes") or not _OF_OTHER_RECORDS.isdisjoint(layout.chosen.values()):
        return False
    if columns.profile:
        return "distance_m" not in table
    if _has_other_records(table, columns):
        return False
    if layout.profile or not (results or (names_players(table) and dated_field(table))):
        return False
    is_timed = "minutes" in table or "played" in table
    signs = sum(not TEST_WORDS.isdisjoint(words(header.text)) for header in layout.headers)
    signs += any(not TEST_WORDS.isdisjoint(words(t)) for t in set(table.texts("session_type")))
    return max(signs, len(results - layout.chosen.keys())) > (2 if is_timed else 0)


def _mark_tests_beside(table: Table, columns: Columns) -> None:
    """A morning form can have a jump or a squeeze beside its ratings."""
    sample, layout = Sample(table), table.layout
    for index in _named_tests(columns):
        if not layout.is_taken(index) and sample[index].typical > _HIGHEST_RATING:
            layout.columns.setdefault(RESULT, []).append(index)


def settle_screening(table: Table) -> bool:
    """If the table holds tests, lays out its columns as theirs. It returns whether it does."""
    columns, layout = find_columns(table), table.layout
    if not _is_screening(table, columns):
        if _has_wellness(table):
            _mark_tests_beside(table, columns)
        return False
    lines = table.sheet.rows[table.header_index + 1 :][: further_header_lines(table)]
    table.keep([all(row[: len(line)] != line for line in lines) for row in table.rows])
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


def _has_wellness(table: Table) -> bool:
    return any(item in table for item in WELLNESS_ITEMS)


def is_screening(table: Table) -> bool:
    """Once `settle_screening` has seen it."""
    return RESULT in table and not _has_wellness(table)


def read_tests_beside(table: Table) -> list[Batch]:
    """Those of a table that also has wellness answers."""
    if RESULT not in table:
        return []
    columns = find_columns(table)
    wanted = [column for column in columns.results if column.index in table.layout.columns[RESULT]]
    return [read_trials(table.copy(), replace(columns, results=wanted))]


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
