"""One file, from its bytes to its readings: find its tables and hand each to its reader."""

import hashlib
from collections.abc import Callable
from itertools import islice

from msgspec import Struct, field

from pitchload_engine.domain.columns import ColumnPreview, TablePreview
from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.questions import Answers, Superfluous
from pitchload_engine.domain.readings import Batch
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import some
from pitchload_engine.domain.traces import Recording
from pitchload_engine.readers.kinds.batches import NotData, TableKind, kind_of, read_batches
from pitchload_engine.readers.kinds.screening import settle_screening
from pitchload_engine.readers.kinds.traces import is_trace, read_traces
from pitchload_engine.readers.kinds.watches import read_watch_file
from pitchload_engine.readers.tables import wide
from pitchload_engine.readers.tables.contents import Shape, shape_of
from pitchload_engine.readers.tables.documents import WATCH_FILES, Document
from pitchload_engine.readers.tables.evidence import is_measured, settle_columns
from pitchload_engine.readers.tables.identity import names_players
from pitchload_engine.readers.tables.json_records import json_sheet
from pitchload_engine.readers.tables.sheets import Sheet, open_text
from pitchload_engine.readers.tables.side_by_side import stack_sessions
from pitchload_engine.readers.tables.table import (
    ClubFacts,
    Table,
    cell_text,
    find_header,
    open_table,
)
from pitchload_engine.readers.tables.timing import dated_field
from pitchload_engine.readers.tables.workbooks import is_workbook, open_workbook

_PREVIEW_ROWS = 200
_EXAMPLES = 3


class FileRead(Struct):
    batches: list[Batch] = field(default_factory=list)
    recordings: list[Recording] = field(default_factory=list)
    previews: list[TablePreview] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    date_orders: dict[str, str] = field(default_factory=dict)
    """By layout: the order that its dates proved."""
    learned: dict[str, Answers] = field(default_factory=dict)
    """By layout: answers about single rows, to remember."""
    digest: str = ""
    """Equal for the same bytes said to be of the same player and day."""
    error: PitchloadError | None = None


def read_file(
    document: Document,
    answers: Answers,
    recall: Callable[[str], Answers],
    club: ClubFacts | None = None,
) -> FileRead:
    """`recall` gives what is already known about a layout. A failure is returned, not raised."""
    read = FileRead()
    try:
        _Reader(read, answers, recall, club or ClubFacts()).read(document)
    except PitchloadError as error:
        read.batches, read.recordings, read.error = [], [], error.with_traceback(None)
    return read


class _Reader(Struct):
    result: FileRead
    answers: Answers
    recall: Callable[[str], Answers]
    club: ClubFacts

    def read(self, document: Document) -> None:
        data = document.read()
        about = f"{self.answers.player or ''}|{self.answers.date or ''}"
        self.result.digest = (
            f"{hashlib.sha256(data).hexdigest()}|{hashlib.sha256(about.encode()).hexdigest()[:8]}"
        )
        if document.suffix in WATCH_FILES:
            self.result.recordings += read_watch_file(document, data, self.answers)
        elif document.suffix == ".json":
            self._read_json(json_sheet(document, data))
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

    def _read_json(self, sheet: Sheet) -> None:
        """A folder's JSON files are mostly some program's own, and no fault of the export."""
        table = self._open(sheet)
        if not (_is_dated_by_player(table) and is_measured(table)):
            cause = "it has no records of players, dates and measures"
            raise Superfluous(sheet.file, cause, "Export it as CSV or Excel")
        self._read_sheets(sheet.file, [sheet])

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
            if not is_trace(table) and settle_screening(table):
                tables.append(table)
                continue
            if stacked := stack_sessions(table):
                table = self._open(stacked)
            if not is_measured(table) and (across := wide.pivot(table)):
                table = self._open(across)
            # A log's row of two dates looks like a header of days.
            is_long = names_players(table) and (is_measured(table) or _is_a_log(table))
            if not is_long and not is_trace(table):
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
            unpivoted = [
                sheet for sheet in unpivoted if not any(sheet is used for used in together)
            ]
            tables.append(self._open(wide.joined(name, together)))
            settle_screening(tables[-1])
        nameless = [table for table in tables if is_measured(table) and not names_players(table)]
        if len(nameless) > 1 and all(wide.could_be_a_name(t.sheet.title) for t in nameless):
            for table in nameless:
                table.answers = replace(table.answers, player=table.sheet.title)
        return tables

    def _read_sheets(self, name: str, sheets: list[Sheet]) -> None:
        tables = self._tables(name, sheets)
        skipped: list[tuple[Table, FileProblem]] = []
        has_records = any(map(_is_dated_by_player, tables))
        for table in tables:
            try:
                if has_records and not _stands_alone(table):
                    raise NotData(table.sheet.file, "it has no players or no dates", "Add them")
                self._read_table(table)
            except (NotData, Superfluous) as reason:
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
        self.result.previews.append(_preview_of(table))

    def _read_table(self, table: Table) -> None:
        table.club, kind = self.club, kind_of(table)
        if not table.rows and not table.too_wide:
            raise NotData(
                table.sheet.file, "it has a header but no data", "Export it again with its rows"
            )
        self._preview(table)
        if kind is TableKind.TRACE:
            self.result.recordings += read_traces(table, None)
            return
        table, read = read_batches(table, kind)
        batches = [batch for batch in read if batch.readings or batch.names]
        if not batches:
            self.result.previews.pop()
            raise NotData(
                table.sheet.file,
                "it has a header but no data for any player",
                "Export it again with its rows",
            )
        self.result.previews[-1] = _preview_of(table)
        self.result.batches += batches
        if table.learned.given():
            self.result.learned[table.layout.fingerprint] = table.learned
        if table.date_order:
            self.result.date_orders[table.layout.fingerprint] = table.date_order


def _preview_of(table: Table) -> TablePreview:
    layout = table.layout
    fields = {i: name for name, found in reversed(layout.columns.items()) for i in found}
    rows = table.rows[:_PREVIEW_ROWS]
    columns = []
    for index, label in enumerate(layout.labels):
        stated = list(islice(dict.fromkeys(r[index] for r in rows if r[index] != ""), _EXAMPLES))
        if stated or layout.headers[index].text:
            is_numeric = any(shape_of(cell) in (Shape.NUMBER, Shape.TIME) for cell in stated)
            read_as = fields.get(index) or layout.chosen.get(index, "")
            columns.append(ColumnPreview(label, read_as, list(map(cell_text, stated)), is_numeric))
    return TablePreview(layout.fingerprint, table.sheet.file, columns)


def _is_dated_by_player(table: Table) -> bool:
    return names_players(table) and (bool(dated_field(table)) or "injury_date" in table)


def _is_a_log(table: Table) -> bool:
    return "injury_date" in table or (bool(dated_field(table)) and "return_date" in table)


def _stands_alone(table: Table) -> bool:
    """Beside a workbook's records, any other sheet is a plan, a summary or a list of choices."""
    is_roster = not is_measured(table) and ("born" in table or "position" in table)
    is_fixtures = "opponent" in table and "date" in table
    return _is_dated_by_player(table) or is_trace(table) or is_roster or is_fixtures
