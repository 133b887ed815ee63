"""What kind of table this is, and its readings from the reader for that kind."""

import re
from collections import Counter
from datetime import date, timedelta
from enum import Enum, auto

from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.metrics import DEVICE_METRICS, METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.questions import BadRows, Superfluous
from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import compact, day_text, fold, some
from pitchload_engine.readers.cells.vocabulary import is_label, lookup
from pitchload_engine.readers.kinds import self_reports
from pitchload_engine.readers.kinds.checks import MOST_SESSIONS_A_DAY
from pitchload_engine.readers.kinds.fixtures import read_fixtures
from pitchload_engine.readers.kinds.injuries import read_injuries
from pitchload_engine.readers.kinds.own_measures import read_own_measures
from pitchload_engine.readers.kinds.rosters import read_details
from pitchload_engine.readers.kinds.screening import is_screening, read_screening, read_tests_beside
from pitchload_engine.readers.kinds.sessions import read_sessions
from pitchload_engine.readers.kinds.traces import is_trace
from pitchload_engine.readers.kinds.wellness import read_wellness
from pitchload_engine.readers.tables.evidence import is_measured
from pitchload_engine.readers.tables.headers import MEASURES
from pitchload_engine.readers.tables.identity import keep_players, names_players
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field, read_days

_INJURY_FIELDS = ("injury_date", "return_date", "days_lost", "body_area", "diagnosis", "onset")
_DERIVED = re.compile(r"(acwr|atl|ctl|ewma|monotony|strain|(acute|chronic|weekly)load)\d*")
_YESTERDAY = re.compile(r"\b(yesterday|previous day|ayer|gestern|gestrig|d?hier|ieri|ontem)")
_MAP_THEM = 'say what its columns hold, in the window or with --column "HEADER=FIELD"'


class TableKind(Enum):
    TRACE = auto()
    TESTS = auto()
    INJURIES = auto()
    SELF_REPORTS = auto()
    MEASURES = auto()
    FIXTURES = auto()
    ROSTER = auto()


class NotData(FileProblem):
    """A sheet of lists or notes, which is no fault in a workbook that also has data."""


def _is_injury_log(table: Table) -> bool:
    found = sum(name in table for name in _INJURY_FIELDS)
    if "injury_date" in table or not is_measured(table):
        return found > 0
    # A GPS sheet can have a "Location" and a "Description", and a form can ask where it hurts.
    areas = table.texts("body_area")
    names_areas = sum(bool(lookup("body_areas", area)) for area in areas) > 0.9 * len(areas)
    return found > 1 and ("return_date" in table or "days_lost" in table or names_areas)


def kind_of(table: Table) -> TableKind:
    if is_trace(table):
        return TableKind.TRACE
    if is_screening(table):
        return TableKind.TESTS
    if self_reports.reported_column(table) is not None:
        return TableKind.SELF_REPORTS
    if _is_injury_log(table):
        if names_players(table) or table.answers.player:
            return TableKind.INJURIES
        raise NotData(
            table.sheet.file,
            "this injury log has no player column",
            "Add one named 'Player', or give --player",
        )
    if is_measured(table):
        return TableKind.MEASURES
    if "opponent" in table and not names_players(table):
        return TableKind.FIXTURES
    headers = [header.text for header in table.layout.headers if header.text]
    if _DERIVED.fullmatch(compact(table.sheet.title)):
        cause = "it holds rolling figures, which Pitchload works out from the sessions"
        raise Superfluous(table.sheet.file, cause, "Import the sessions themselves")
    if names_players(table) and dated_field(table):
        cause = "it has players and dates, but no column for minutes, distance, RPE or wellness"
        raise NotData(
            table.sheet.file,
            f"{cause} among {some(headers, 8)}",
            f"Name one 'Minutes', or {_MAP_THEM}",
        )
    if names_players(table) and ("born" in table or "position" in table or len(headers) <= 3):
        return TableKind.ROSTER
    cause = "no row of it is a header that Pitchload recognises"
    raise NotData(
        table.sheet.file,
        cause,
        f"Give it columns such as Player, Date and Minutes, or {_MAP_THEM}",
    )


def _check_not_future(table: Table, batches: list[Batch]) -> None:
    latest = table.club.latest_day.isoformat()
    faults = {
        number: f"{day_text(date.fromisoformat(reading.date))} is over a year from now. "
        "Correct the year."
        for batch in batches
        if batch.kind in ("sessions", "injuries", "illnesses", "wellness", "tests")
        for reading, rows in zip(batch.readings, batch.rows, strict=True)
        if reading.date > latest
        for number, _, _ in rows
    }
    if faults:
        raise BadRows(table.sheet.file, faults)


def read_batches(whole: Table, kind: TableKind) -> tuple[Table, list[Batch]]:
    """Each step that meets bad rows names them all, and the table is read again without them."""
    faults, table = dict(whole.too_wide), whole
    batches: list[Batch] = []
    while True:
        table = whole.copy()
        table.keep([number not in faults for number in table.row_numbers])
        try:
            batches = _batches(table, kind) if table.rows else []
            _check_not_future(table, batches)
        except BadRows as bad:
            faults, batches = faults | bad.faults, []
            continue
        except PitchloadError:
            if not faults or whole.answers.skip_bad:
                raise
        break
    if faults and not (whole.answers.skip_bad and batches):
        raise BadRows(whole.sheet.file, faults, has_good_rows=bool(table.rows))
    table.notes += [f"Left out row {number}: {why}" for number, why in sorted(faults.items())]
    return table, batches


def _has_weeks(table: Table) -> bool:
    weeks = (i for i, header in enumerate(table.layout.headers) if "week" in header.ideas)
    return any(len(set(table.column(index))) > 1 for index in weeks)


def _session_days(table: Table, days: list[date]) -> list[date]:
    """A morning form may ask about the day before."""
    asked = fold(table.title_of("rpe")) if "rpe" in table else ""
    if not _YESTERDAY.search(asked) or any(name in table for name in DEVICE_METRICS):
        return days
    table.notes.append(f"'{table.title_of('rpe')}' is dated to the day before each answer.")
    return [day - timedelta(days=1) for day in days]


def _blank_days_off(table: Table) -> None:
    """Zeros on a row that says "Rest" are no session, where on any other they are a dead unit."""
    loads = {i for name in (*METRICS, "played") for i in table.layout.columns.get(name, [])}
    for index, kind in enumerate(table.texts("session_type")):
        row = table.rows[index]
        if is_label("day_off", kind) and not any(re.search("[1-9]", str(row[i])) for i in loads):
            table.rows[index] = ["" if i in loads else cell for i, cell in enumerate(row)]


def _batches(table: Table, kind: TableKind) -> list[Batch]:
    if kind is TableKind.TESTS:
        return [read_screening(table)]
    if kind is TableKind.INJURIES:
        return read_injuries(table)
    if kind is TableKind.SELF_REPORTS:
        return [self_reports.read_self_reports(table)]
    if kind is TableKind.FIXTURES:
        return [read_fixtures(table)]
    if kind is TableKind.ROSTER:
        return [read_details(table, keep_players(table), is_roster=True)]
    tests = read_tests_beside(table)
    _blank_days_off(table)
    # Legends, footers and rows prepared for a player who never answered hold no measure.
    measured = [i for name in MEASURES for i in table.layout.columns.get(name, [])]
    measured += table.layout.own_columns
    table.keep([any(row[index] != "" for index in measured) for row in table.rows])
    names = keep_players(table)
    if not names:
        return tests
    if (
        not dated_field(table)
        and "split" not in table
        and max(Counter(names).values()) > MOST_SESSIONS_A_DAY
    ):
        cause = "it holds many sessions for each player, but no dates"
        raise table.problem(cause, "Add a column named 'Date'")
    if not dated_field(table) and _has_weeks(table):
        cause = "its rows are totals for a week, and load is counted by the day"
        raise table.problem(cause, "Export a row for each session, with its date")
    days = read_days(table)
    batches = []
    if any(name in table for name in (*METRICS, "played")):
        batches.append(read_sessions(table, names, _session_days(table, days)))
    # With no session to belong to, the club's own measures belong to the day.
    own = {} if batches else read_own_measures(table)
    if own or any(name in table for name in WELLNESS_ITEMS):
        batches.append(read_wellness(table, names, days, own))
    if not any(batch.readings for batch in batches):
        return tests
    details = read_details(table, names, is_roster=False)
    return [*batches, *tests, replace(details, source=batches[0].source)]
