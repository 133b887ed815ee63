"""From a file's bytes to rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.readers.documents import DAMAGED, check_size, damaged

MOST_ROWS = 1_000_000
MOST_CELLS = 30_000_000
MOST_WORKBOOK_MEGABYTES = 1200
HEAD_ROWS = 60
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="([A-Z]+\d+:[A-Z]+\d+)"')
_LETTER = re.compile(r"[^\W\d_]")

Row = list[Any]


@dataclass(frozen=True)
class Sheet:
    file: str
    """The file's name, and the sheet's where a workbook has several."""
    title: str
    """The sheet's name, or the file's without its ending."""
    rows: list[Row]
    numbers: list[int] | None = None
    """Each row's number in the file, where the rows have been rearranged."""


def is_workbook(data: bytes) -> bool:
    """By content: many a program names its CSV files .xls."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _check_cells(name: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        cause = f"it has more than the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells"
        raise FileProblem(name, cause, "Split it, or delete the unused rows and columns")


def workbook_sheets(name: str, data: bytes) -> list[Sheet]:
    try:
        if data.startswith(b"PK"):
            _check_unzipped(name, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            titles = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            sheets, cells = [], 0
            for title in titles:
                sheet = book.get_sheet_by_name(title, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                cells += (last_row + 1) * (last_column + 1)
                _check_cells(name, last_row, cells)
                label = name if len(titles) == 1 else f"{name} [{title}]"
                sheets.append(Sheet(label, title, sheet.to_python(skip_empty_area=False)))
            return sheets
    except PasswordError:
        raise FileProblem(name, "it has a password", "Save a copy without one") from None
    except (CalamineError, OSError, *DAMAGED):
        raise damaged(name) from None


def _check_unzipped(name: str, data: bytes) -> None:
    """Before calamine, which allocates a sheet's whole rectangle at once."""
    from openpyxl.utils.cell import range_boundaries  # Slow to load.

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(name, sum(i.file_size for i in archive.infolist()), MOST_WORKBOOK_MEGABYTES)
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                with archive.open(member) as sheet:
                    found = _DIMENSION.search(sheet.read(4096))
                if found:
                    _, _, columns, rows = range_boundaries(found[1].decode())
                    _check_cells(name, 0, (rows or 0) * (columns or 0))


@dataclass(frozen=True)
class Text:
    """A delimited text file, read no further than is asked for."""

    name: str
    data: bytes
    encoding: str
    delimiter: str

    def rows(self) -> Iterator[Row]:
        lines = io.TextIOWrapper(io.BytesIO(self.data), self.encoding, newline="")
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error:
            cause = "a quotation mark is opened and never closed"
            raise FileProblem(self.name, cause, "Export it again", reader.line_num) from None

    def head(self, title: str) -> Sheet:
        return Sheet(self.name, title, list(islice(self.rows(), HEAD_ROWS)))

    def sheet(self, title: str) -> Sheet:
        lines = self.data.count(b"\n")
        _check_cells(self.name, lines, self.data.count(self.delimiter.encode()) + lines)
        rows = list(self.rows())
        self.check_ending(len(rows[-2]) if len(rows) > 1 else 0, rows[-1], len(rows))
        return Sheet(self.name, title, rows)

    def check_ending(self, width: int, last: Row, number: int) -> None:
        ends_a_line = self.data.rstrip(b"\x00").endswith((b"\n", b"\r"))
        if not ends_a_line and len(last) < width and not str(last[:1]).startswith("['#"):
            cause = "the file stops in the middle of this row, so it was cut short"
            raise FileProblem(self.name, cause, "Export or download it again", number)


def open_text(name: str, data: bytes) -> Text:
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    encoding = match.encoding.replace("utf_8", "utf_8_sig") if match else "ascii"
    start = data[:400_000].decode(encoding, errors="ignore")
    if match is None or "\x00" in start or start.startswith("%PDF"):
        cause = "it is not a table of text or a workbook"
        raise FileProblem(name, cause, "Export it as CSV or Excel")
    lines = start.splitlines()[:HEAD_ROWS]
    return Text(name, data, encoding, max(",;\t|", key=lambda mark: _header_width(lines, mark)))


def _header_width(lines: list[str], delimiter: str) -> int:
    """The most words in a row that is about as wide as the next: a header, split rightly.

    Counting separators would not do, since decimal commas can outnumber semicolons.
    """
    try:
        rows = [row for row in csv.reader(lines, delimiter=delimiter) if row]
    except csv.Error:
        return 0
    return max(
        (
            sum(bool(_LETTER.search(cell)) for cell in row) + (len(row) > 1)
            for row, following in pairwise([*rows, *rows[-1:]])
            if len(row) <= 2 * len(following) - 1
        ),
        default=0,
    )
