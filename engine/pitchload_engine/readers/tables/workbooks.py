"""A workbook's visible sheets as rows of cells, with merged cells filled and errors named."""

import io
import re
import zipfile
from functools import reduce
from xml.etree import ElementTree

from msgspec import Struct
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.text import count, some
from pitchload_engine.readers.tables.documents import DAMAGED, check_size, damaged
from pitchload_engine.readers.tables.sheets import Row, Sheet, check_cells

MOST_WORKBOOK_MEGABYTES = 1200
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_ODS_CONTENT = "content.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CHUNK_BYTES = 1 << 20

Range = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last (row, column), counted from zero."""
Merges = dict[str, list[Range]]
"""By the sheet's title."""


class Workbook(Struct, frozen=True):
    sheets: list[Sheet]
    notes: list[str]


def is_workbook(data: bytes) -> bool:
    """By content: many a program names its CSV files .xls."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def open_workbook(name: str, data: bytes) -> Workbook:
    try:
        merges = _inspect_archive(name, data) if data.startswith(b"PK") else None
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return _read_visible_sheets(name, book, merges)
    except PasswordError:
        raise FileProblem(name, "it has a password", "Save a copy without one") from None
    except (CalamineError, ElementTree.ParseError, OSError, *DAMAGED):
        raise damaged(name) from None


def _inspect_archive(name: str, data: bytes) -> Merges | None:
    """Check the limits. Returns the merges, or None if calamine must be asked for them.

    Calamine allocates a sheet's whole rectangle at once, and parses it again to find merges.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(name, sum(i.file_size for i in archive.infolist()), MOST_WORKBOOK_MEGABYTES)
        members = [m for m in archive.namelist() if re.fullmatch(r"xl/worksheets/.*\.xml", m)]
        for member in members:
            with archive.open(member) as sheet:
                found = _DIMENSION.search(sheet.read(4096))
            if found:
                columns = reduce(lambda number, letter: 26 * number + letter - 64, found[1], 0)
                check_cells(name, 0, int(found[2]) * columns)
        if _ODS_CONTENT in archive.namelist():
            return _ods_merges(archive) if _mentions(archive, _ODS_CONTENT, b"-spanned") else {}
        if members and not any(_mentions(archive, member, b"mergeCell") for member in members):
            return {}
        return None


def _mentions(archive: zipfile.ZipFile, member: str, text: bytes) -> bool:
    with archive.open(member) as sheet:
        tail = b""
        while chunk := sheet.read(_CHUNK_BYTES):
            if text in tail + chunk:
                return True
            tail = chunk[-len(text) :]
    return False


def _ods_merges(archive: zipfile.ZipFile) -> Merges:
    """Calamine does not report those of an OpenDocument sheet."""

    def times(element: ElementTree.Element, attribute: str) -> int:
        stated = element.get(f"{_ODS}number-{attribute}", "1")
        return int(stated) if stated.isdecimal() else 1

    merges: Merges = {}
    found: list[Range] = []
    top = 0
    with archive.open(_ODS_CONTENT) as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == f"{_ODS}table":
                merges[element.get(f"{_ODS}name", "")], found, top = found, [], 0
            elif element.tag == f"{_ODS}table-row":
                left = 0
                for cell in element:
                    height, width = times(cell, "rows-spanned"), times(cell, "columns-spanned")
                    if height * width > 1:
                        found.append(((top, left), (top + height - 1, left + width - 1)))
                    left += times(cell, "columns-repeated")
                top += times(element, "rows-repeated")
                element.clear()
    return merges


def _read_visible_sheets(name: str, book: CalamineWorkbook, merges: Merges | None) -> Workbook:
    listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
    hidden = [sheet.name for sheet in listed if sheet.name not in titles]
    sheets, errors, cells = [], [], 0
    for title in titles:
        sheet = book.get_sheet_by_name(title, load_merged_cells=merges is None)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        check_cells(name, last_row, cells)
        rows: list[Row] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        errors += _spell_out_errors(rows, "" if len(titles) == 1 else f"{title}!")
        _fill_merges(rows, sheet.merged_cell_ranges if merges is None else merges.get(title, []))
        sheets.append(Sheet(name if len(listed) == 1 else f"{name} [{title}]", title, rows))
    if hidden and not any(len(sheet.rows) > 1 for sheet in sheets):
        cause = f"only its hidden sheets hold anything ({some(hidden, 8)})"
        raise FileProblem(name, cause, "Unhide the ones to import")
    notes = []
    if hidden:
        notes.append(f"Hidden sheets were left out: {some(hidden, 20)}.")
    if errors:
        notes.append(
            f"{count(len(errors), 'cell shows', 'cells show')} a spreadsheet error in place of "
            f"a value: {some(errors, 8)}."
        )
    return Workbook(sheets, notes)


def _spell_out_errors(rows: list[Row], prefix: str) -> list[str]:
    """Replace each error by its text, as a CSV would have it. Returns them as "B4 (#N/A)"."""
    found = []
    for number, row in enumerate(rows, 1):
        if CellError in map(type, row):
            from openpyxl.utils.cell import get_column_letter  # Slow to load.

            for column, cell in enumerate(row):
                if isinstance(cell, CellError):
                    row[column] = cell.value
                    found.append(f"{prefix}{get_column_letter(column + 1)}{number} ({cell.value})")
    return found


def _fill_merges(rows: list[Row], merges: list[Range]) -> None:
    """Give a merged cell's value to the cells that it covers.

    A title or a banner, which is alone in its row, stays one cell. So does a cell that is merged
    only for width, over columns that hold nothing of their own.
    """
    if not merges:
        return
    is_used = [any(cell != "" for cell in column) for column in zip(*rows, strict=True)]
    is_alone = [len(row) - row.count("") <= 1 for row in rows]
    for (top, left), (bottom, right) in sorted(merges):
        if top >= len(rows) or left >= len(is_used) or rows[top][left] == "":
            continue
        if right > left and is_alone[top]:
            continue
        columns = [
            column for column in range(left, len(is_used))[: right - left + 1] if is_used[column]
        ]
        for row in rows[top : bottom + 1]:
            # A row that is merged only for height is no further record.
            if any(cell != "" for cell in row):
                for column in columns:
                    row[column] = rows[top][left]
