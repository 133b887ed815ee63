"""One file, from its bytes to its readings: find its tables and hand each to its reader."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.questions import Answers, BadRows
from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.text import some
from pitchload_engine.domain.traces import Recording
from pitchload_engine.readers.cells.vocabulary import lookup
from pitchload_engine.readers.kinds.fixtures import read_fixtures
from pitchload_engine.readers.kinds.injuries import read_injuries
from pitchload_engine.readers.kinds.rosters import read_details
from pitchload_engine.readers.kinds.screening import is_screening
from pitchload_engine.readers.kinds.sessions import read_sessions
from pitchload_engine.readers.kinds.traces import is_trace, read_traces
from pitchload_engine.readers.kinds.watches import read_watch_file
from pitchload_engine.readers.kinds.wellness import read_wellness
from pitchload_engine.readers.tables import wide
from pitchload_engine.readers.tables.documents import WATCH_FILES, Document
from pitchload_engine.readers.tables.evidence import MEASURES, is_measured, settle_columns
from pitchload_engine.readers.tables.identity import keep_players, names_players
from pitchload_engine.readers.tables.sheets import Sheet, open_text
from pitchload_engine.readers.tables.table import Table, cell_text, find_header, open_table
from pitchload_engine.readers.tables.timing import dated_field, read_days
from pitchload_engine.readers.tables.workbooks import is_workbook, open_workbook

_INJURY_FIELDS = ("injury_date", "return_date", "days_lost", "body_area", "diagnosis", "onset")
_PREVIEW_ROWS = 8
_MOST_SESSIONS_A_DAY = 4


@dataclass(frozen=True)
class TablePreview:
    fingerprint: str
    headers: list[str]
    fields: list[str]
    """What each column was read as; "" if it was left out."""
    rows: list[list[str]]


@dataclass
class FileRead:
    batches: list[Batch] = field(default_factory=list)
    recordings: list[Recording] = field(default_factory=list)
    previews: list[TablePreview] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    date_orders: dict[str, str] = field(default_factory=dict)
    """By layout: the order that its dates proved."""
    digest: str = ""
    """Equal for the same bytes said to be of the same player and day."""
    error: PitchloadError | None = None


class _NotData(FileProblem):
    """A sheet of lists or notes, which is no fault in a workbook that also has data."""


def read_file(document: Document, answers: Answers, recall: Callable[[str], Answers]) -> FileRead:
    """`recall` gives what is already known about a layout. A failure is returned, not raised."""
    read = FileRead()
    try:
        _Reader(read, answers, recall).read(document)
    except PitchloadError as error:
        read.batches, read.recordings, read.error = [], [], error.with_traceback(None)
    return read


@dataclass
class _Reader:
    result: FileRead
    answers: Answers
    recall: Callable[[str], Answers]

    def read(self, document: Document) -> None:
        data = document.read()
        about = f"{self.answers.player or ''}|{self.answers.date or ''}"
        self.result.digest = (
            f"{hashlib.sha256(data).hexdigest()}|{hashlib.sha256(about.encode()).hexdigest()[:8]}"
        )
        if document.suffix in WATCH_FILES:
            self.result.recordings += read_watch_file(document, data, self.answers)
        elif is_workbook(data):
            book = open_workbook(document.name, data)
            self.result.notes += book.notes
            self._read_sheets(document.name, book.sheets)
        else:
            text = open_text(
                document.name,
                data,
                self.answers.encoding,
                lambda text: self._open(text.head(document.stem)).answers.encoding,
            )
            head = self._open(text.head(document.stem))
            if head.rows and is_trace(head):
                self._preview(head)
                self.result.recordings += read_traces(head, text)
            else:
                self._read_sheets(document.name, [text.sheet(document.stem)])

    def _open(self, sheet: Sheet) -> Table:
        index, texts, _ = find_header(sheet, self.answers)
        table = open_table(sheet, index, texts, self.answers)
        known = self.recall(table.layout.fingerprint)
        table.answers = self.answers.over(known)
        return open_table(sheet, index, texts, table.answers) if known.columns else table

    def _tables(self, name: str, sheets: list[Sheet]) -> list[Table]:
        """Each sheet's table, with a row for each player and day."""
        tables, unpivoted = [], []
        for sheet in (sheet for sheet in sheets if sheet.rows):
            table = self._open(sheet)
            if not (names_players(table) and is_measured(table)) and not is_trace(table):
                if long := wide.unpivot(sheet):
                    unpivoted.append(long)
                    continue
                if long := wide.transpose(
                    sheet, across="Drill" if wide.is_listed(sheet, sheets) else "Player"
                ):
                    table = self._open(long)
            if not is_trace(table):
                settle_columns(table)
            tables.append(table)
        # Sheets for the same measure, such as one a month, cannot stand side by side.
        while unpivoted:
            together = list({sheet.rows[0][2]: sheet for sheet in unpivoted}.values())
            unpivoted = [sheet for sheet in unpivoted if not any(sheet is one for one in together)]
            tables.append(self._open(wide.joined(name, together)))
        nameless = [table for table in tables if is_measured(table) and not names_players(table)]
        if len(nameless) > 1 and all(wide.could_be_a_name(t.sheet.title) for t in nameless):
            for table in nameless:
                table.answers = replace(table.answers, player=table.sheet.title)
        return tables

    def _read_sheets(self, name: str, sheets: list[Sheet]) -> None:
        tables = self._tables(name, sheets)
        skipped: list[tuple[Table, _NotData]] = []
        has_records = any(map(_is_dated_by_player, tables))
        for table in tables:
            try:
                if has_records and not _stands_alone(table):
                    raise _NotData(table.sheet.file, "it has no players or no dates", "Add them")
                self._read_table(table)
            except _NotData as reason:
                skipped.append((table, reason))
        if len(skipped) == len(tables):
            if not tables:
                raise FileProblem(name, "the file is empty", "Export it again")
            table, likeliest = max(skipped, key=lambda pair: len(pair[0].layout.columns))
            self._preview(table)
            raise likeliest
        if skipped:
            self.result.notes.append(
                f"Sheets with nothing to import: {some([t.sheet.title for t, _ in skipped], 5)}."
            )

    def _preview(self, table: Table) -> None:
        fields = {
            index: name
            for name, columns in reversed(table.layout.columns.items())
            for index in columns
        }
        headers = [header.text for header in table.layout.headers]
        rows = [
            [cell_text(cell) for cell in row[: len(headers)]] for row in table.rows[:_PREVIEW_ROWS]
        ]
        self.result.previews.append(
            TablePreview(
                table.layout.fingerprint,
                headers,
                [fields.get(i, "") for i in range(len(headers))],
                rows,
            )
        )

    def _read_table(self, table: Table) -> None:
        kind = _kind(table)
        if not table.rows and not table.too_wide:
            raise _NotData(
                table.sheet.file, "it has a header but no data", "Export it again with its rows"
            )
        self._preview(table)
        if kind == "trace":
            self.result.recordings += read_traces(table, None)
            return
        table, read = _without_bad_rows(table, kind)
        batches = [batch for batch in read if batch.readings or batch.names]
        if not batches:
            self.result.previews.pop()
            raise _NotData(
                table.sheet.file,
                "it has a header but no data for any player",
                "Export it again with its rows",
            )
        self.result.batches += batches
        if table.date_order:
            self.result.date_orders[table.layout.fingerprint] = table.date_order


def _is_dated_by_player(table: Table) -> bool:
    return names_players(table) and (bool(dated_field(table)) or "injury_date" in table)


def _stands_alone(table: Table) -> bool:
    """Beside a workbook's records, any other sheet is a plan, a summary or a list of choices."""
    is_roster = not is_measured(table) and ("born" in table or "position" in table)
    is_fixtures = "opponent" in table and "date" in table
    return _is_dated_by_player(table) or is_trace(table) or is_roster or is_fixtures


def _is_injury_log(table: Table) -> bool:
    found = sum(name in table for name in _INJURY_FIELDS)
    if "injury_date" in table or not is_measured(table):
        return found > 0
    # A GPS sheet can have a "Location" and a "Description", and a form can ask where it hurts.
    areas = table.texts("body_area")
    names_areas = sum(bool(lookup("body_areas", area)) for area in areas) > 0.9 * len(areas)
    return found > 1 and ("return_date" in table or "days_lost" in table or names_areas)


def _kind(table: Table) -> str:
    if is_trace(table):
        return "trace"
    if is_screening(table):
        cause = "it holds strength or jump tests, which are not sessions"
        raise _NotData(table.sheet.file, cause, "Leave it out of the import")
    if _is_injury_log(table):
        if names_players(table) or table.answers.player:
            return "injuries"
        raise _NotData(
            table.sheet.file, "this injury log has no player column", "Add one named 'Player'"
        )
    if is_measured(table):
        return "measures"
    if "opponent" in table and not names_players(table):
        return "fixtures"
    headers = [header.text for header in table.layout.headers if header.text]
    if names_players(table) and dated_field(table):
        cause = "it has players and dates, but no column for minutes, distance, RPE or wellness"
        raise _NotData(
            table.sheet.file,
            f"{cause} among {some(headers, 8)}",
            "Name one 'Minutes', or map its columns in the window",
        )
    if names_players(table) and ("born" in table or "position" in table or len(headers) <= 3):
        return "roster"
    cause = "no row of it is a header that Pitchload recognises"
    raise _NotData(
        table.sheet.file,
        cause,
        "Give it columns such as Player, Date and Minutes, or map its columns in the window",
    )


def _without_bad_rows(whole: Table, kind: str) -> tuple[Table, list[Batch]]:
    """Each step that meets bad rows names them all, and the table is read again without them."""
    faults, table = dict(whole.too_wide), whole
    batches: list[Batch] = []
    while True:
        table = whole.copy()
        table.keep([number not in faults for number in table.row_numbers])
        try:
            batches = _batches(table, kind) if table.rows else []
        except BadRows as bad:
            faults |= bad.faults
            continue
        except PitchloadError:
            if not faults or whole.answers.skip_bad:
                raise
        break
    if faults and not (whole.answers.skip_bad and batches):
        raise BadRows(whole.sheet.file, faults)
    table.notes += [f"Left out row {number}: {why}" for number, why in sorted(faults.items())]
    return table, batches


def _batches(table: Table, kind: str) -> list[Batch]:
    if kind == "injuries":
        return read_injuries(table)
    if kind == "fixtures":
        return [read_fixtures(table)]
    if kind == "roster":
        return [read_details(table, keep_players(table), is_roster=True)]
    # Legends, footers and rows prepared for a player who never answered hold no measure.
    measured = [i for name in MEASURES for i in table.layout.columns.get(name, [])]
    table.keep([any(row[index] != "" for index in measured) for row in table.rows])
    names = keep_players(table)
    if not names:
        return []
    if (
        not dated_field(table)
        and "split" not in table
        and max(Counter(names).values()) > _MOST_SESSIONS_A_DAY
    ):
        cause = "it holds many sessions for each player, but no dates"
        raise table.problem(cause, "Add a column named 'Date'")
    days = read_days(table)
    batches = []
    if any(name in table for name in (*METRICS, "played")):
        batches.append(read_sessions(table, names, days))
    if any(name in table for name in WELLNESS_ITEMS):
        batches.append(read_wellness(table, names, days))
    if not any(batch.readings for batch in batches):
        return []
    details = read_details(table, names, is_roster=False)
    return [*batches, replace(details, source=batches[0].source)]
