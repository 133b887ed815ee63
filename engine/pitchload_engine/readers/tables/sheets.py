"""Rows of cells, and how a text file's bytes become them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import Any

import charset_normalizer
from msgspec import Struct

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.questions import Unanswered
from pitchload_engine.readers.tables.encodings import WESTERN, encoding_question

MOST_ROWS = 1_000_000
MOST_CELLS = 30_000_000
HEAD_ROWS = 60
_START_BYTES = 400_000
_ERROR = re.compile(r"#(?:N/[AD]|NV|NB|NOME|WAARDE|GETTING_DATA|[¡¿]?[^\W\d][\w/ ]*[!?])|Err:\d{3}")
_LETTER = re.compile(r"[^\W\d_]")

Row = list[Any]


class Sheet(Struct, frozen=True):
    file: str
    """The file's name, and the sheet's where a workbook has several."""
    title: str
    """The sheet's name, or the file's without its ending."""
    rows: list[Row]
    numbers: list[int] | None = None
    """Each row's number in the file, where the rows have been rearranged."""


def is_error(cell: Any) -> bool:
    """Whether the cell shows a spreadsheet's error, such as #N/A, in any of its languages."""
    return isinstance(cell, str) and _ERROR.fullmatch(cell.strip()) is not None


def check_cells(name: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        cause = f"it has more than the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells"
        raise FileProblem(name, cause, "Split it, or delete the unused rows and columns")


class Text(Struct, frozen=True):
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
        check_cells(self.name, lines, self.data.count(self.delimiter.encode()) + lines)
        rows = list(self.rows())
        self.check_ending(len(rows[-2]) if len(rows) > 1 else 0, rows[-1], len(rows))
        return Sheet(self.name, title, rows)

    def check_ending(self, width: int, last: Row, number: int) -> None:
        ends_a_line = self.data.rstrip(b"\x00").endswith((b"\n", b"\r"))
        if not ends_a_line and len(last) < width and not str(last[:1]).startswith("['#"):
            cause = "the file stops in the middle of this row, so it was cut short"
            raise FileProblem(self.name, cause, "Export or download it again", number)


def open_text(
    name: str,
    data: bytes,
    chosen: str | None = None,
    remembered: Callable[[Text], str | None] = lambda text: None,
) -> Text:
    """`chosen` is the user's encoding for whatever is not Unicode.

    `remembered` gives the encoding that they once chose for a text's layout.
    """
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16"], threshold=1
    ).best()
    if match:
        return _delimited(name, data, match.encoding.replace("utf_8", "utf_8_sig"))
    if b"\x00" in data[:_START_BYTES] or data.startswith(b"%PDF"):
        raise _not_text(name)
    if chosen:
        return _delimited(name, data, chosen)
    question = encoding_question(data)
    if question is None:
        return _delimited(name, data, WESTERN)
    for encoding in question.choices:
        text = _delimited(name, data, encoding)
        if remembered(text) == encoding:
            return text
    raise Unanswered(name, [question])


def _not_text(name: str) -> FileProblem:
    return FileProblem(name, "it is not a table of text or a workbook", "Export it as CSV or Excel")


def _delimited(name: str, data: bytes, encoding: str) -> Text:
    try:
        start = data.decode(encoding)[:_START_BYTES]
    except (LookupError, UnicodeError):
        cause = f"it cannot be read as '{encoding}'"
        raise FileProblem(name, cause, "Name another encoding, or save it as CSV UTF-8") from None
    if "\x00" in start or start.startswith("%PDF"):
        raise _not_text(name)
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
