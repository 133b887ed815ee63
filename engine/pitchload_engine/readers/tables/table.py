"""A sheet's table: the header row, what stands above it, and its columns as typed values."""

import re
from collections.abc import Callable
from copy import deepcopy
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from msgspec import Struct, field

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.questions import Answers, BadRows, Question, Unanswered
from pitchload_engine.domain.readings import Source, SourceRow
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import compact, count, fold, some
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.numbers import (
    OTHER_MARK,
    decimal_mark,
    parse_number,
    plain_numbers,
)
from pitchload_engine.readers.cells.vocabulary import MISSING
from pitchload_engine.readers.tables.headers import Header, parse_header, unit_of
from pitchload_engine.readers.tables.layout import Layout, lay_out
from pitchload_engine.readers.tables.sheets import HEAD_ROWS, Row, Sheet

_KEY_AND_VALUE = re.compile(r"#? *([^\W\d][^:]{0,40}?) *: *(.+)", re.DOTALL)
_RULE = re.compile(r"[-=_*+|: ]+")
_STARTS_WITH_A_DIGIT = re.compile(r"\s*-?\d")


def _repeats(typed: str, header: Header) -> bool:
    ideas = {"days" if idea == "day" else idea for idea in parse_header(typed).ideas}
    return ideas == {"days"} and bool({"days", "lost"} & header.ideas)


def cell_text(cell: Any) -> str:
    """A cell as it would be shown: 7, not 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return normalize("NFC", " ".join(str(cell).replace("\x00", "").split()))


class ClubFacts(Struct, frozen=True):
    """What the club already knows, to check a reading against."""

    today: date = date(9000, 1, 1)
    usual_distance_m: Callable[[str], float] = lambda name: np.nan
    """A player's median over their stored sessions; NaN for one with few."""

    @property
    def latest_day(self) -> date:
        """A record after it has a mistyped year."""
        return self.today + timedelta(days=366)


class Table(Struct, dict=True):
    sheet: Sheet
    layout: Layout
    header_index: int
    """The index in the sheet of the header's last row."""
    rows: list[Row]
    row_numbers: list[int]
    answers: Answers
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    club: ClubFacts = field(default_factory=ClubFacts)
    learned: Answers = field(default_factory=Answers)
    """What its reading adds to the answers that are remembered for its layout."""
    filled: dict[str, dict[int, Any]] = field(default_factory=dict)
    """By field and row number: what blank cells were first read as. Its copies share it."""
    too_wide: dict[int, str] = field(default_factory=dict)
    """The fault of each row that has more cells than the header, by its number in the file."""
    date_order: str | None = None
    """What the table's own evidence proved."""

    def __contains__(self, name: str) -> bool:
        return name in self.layout.columns

    @cached_property
    def preamble(self) -> dict[str, Any]:
        """The `key: value` lines above the header, by compact key."""
        found: dict[str, Any] = {}
        for row in self.sheet.rows[: self.header_index]:
            cells = [cell for cell in row if cell != ""]
            line = _KEY_AND_VALUE.fullmatch(str(cells[0])) if cells else None
            if line:
                found.setdefault(compact(line[1]), line[2].strip(' "“”'))
            elif len(cells) > 1:
                found.setdefault(compact(str(cells[0])), cells[1])
        return found

    def problem(self, cause: str, remedy: str, index: int | None = None) -> FileProblem:
        row = None if index is None else self.row_numbers[index]
        return FileProblem(self.sheet.file, cause, remedy, row)

    def bad_rows(self, causes: dict[int, str], remedy: str) -> BadRows:
        """To raise with every row that one step cannot read, by index."""
        faults = {self.row_numbers[i]: f"{cause}. {remedy}." for i, cause in causes.items()}
        return BadRows(self.sheet.file, faults)

    def ask(
        self, about: str, text: str, subject: str = "", options: dict[str, str] | None = None
    ) -> None:
        """Reading goes on, so that all of a file's questions are asked at once."""
        if all((asked.about, asked.subject) != (about, subject) for asked in self.questions):
            self.questions.append(Question(about, text, subject, options or {}))

    def stop_for_answers(self) -> None:
        if self.questions:
            raise Unanswered(self.sheet.file, self.questions)

    def note_rows(self, what: str, indexes: list[int]) -> None:
        if indexes:
            numbers = list(dict.fromkeys(str(self.row_numbers[index]) for index in indexes))
            self.notes.append(f"{what}: row{'s' * (len(numbers) > 1)} {some(numbers)}.")

    def keep(self, wanted: list[bool]) -> None:
        self.rows = [row for row, keep in zip(self.rows, wanted, strict=True) if keep]
        self.row_numbers = [n for n, keep in zip(self.row_numbers, wanted, strict=True) if keep]

    def copy(self) -> "Table":
        """One that can be read without changing this one. They share their rows' cells."""
        layout = replace(
            self.layout,
            columns=deepcopy(self.layout.columns),
            definitions=dict(self.layout.definitions),
        )
        return replace(self, layout=layout, notes=[*self.notes], questions=[*self.questions])

    def add_column(self, name: str, title: str, cells: list[Any]) -> None:
        """A field that is worked out from the file's own columns."""
        width = len(self.layout.headers)
        self.rows = [[*row[:width], cell] for row, cell in zip(self.rows, cells, strict=True)]
        self.layout.headers = [*self.layout.headers, parse_header(title)]
        self.layout.labels = [*self.layout.labels, title]
        self.layout.columns[name] = [width]

    def header_of(self, name: str) -> Header:
        return self.layout.headers[self.layout.columns[name][0]]

    def title_of(self, name: str) -> str:
        return self.layout.labels[self.layout.columns[name][0]]

    def column(self, index: int) -> list[Any]:
        return [row[index] for row in self.rows]

    def cells(self, name: str) -> list[Any]:
        return self.column(self.layout.columns[name][0]) if name in self else [""] * len(self.rows)

    def texts(self, name: str) -> list[str]:
        """With "" for every spelling of missing."""
        return (
            self.texts_at(self.layout.columns[name][0]) if name in self else [""] * len(self.rows)
        )

    def texts_at(self, index: int) -> list[str]:
        cells = self.column(index)
        texts = {cell: cell_text(cell) for cell in set(cells)}
        texts = {cell: "" if fold(text) in MISSING else text for cell, text in texts.items()}
        return [texts[cell] for cell in cells]

    @cached_property
    def _decimal_mark(self) -> str | None:
        return decimal_mark(cell for row in self.rows[:500] for cell in row[:200])

    def numbers(
        self, index: int, cells: list[Any] | None = None, *, large: bool = False
    ) -> tuple[Floats, str | None]:
        """A column's values, and the unit that its header or its cells state.

        Where nothing in the table shows the decimal mark, "5,359" is read as thousands in a
        column that is `large` by nature, and as a fraction in any other.
        """
        header = self.layout.headers[index]
        cells = self.column(index) if cells is None else cells
        if set(map(type, cells)) <= {float, int}:
            return np.array(cells, dtype=float), header.unit
        if plain := plain_numbers(cells):
            return np.array(plain), header.unit
        distinct = list(dict.fromkeys(cells))
        mark = decimal_mark(distinct) or self._decimal_mark
        if mark is None:
            seen = "," if any("," in str(cell) for cell in distinct) else "."
            mark = OTHER_MARK[seen] if large else seen
        values, units, unreadable = {}, {}, set()
        for cell in distinct:
            try:
                values[cell], typed = parse_number(cell, mark)
                # "21 days" under "Days out" only repeats its header.
                if typed and (unit_of(typed) or not _repeats(typed, header)):
                    units[cell] = unit_of(typed)
            except ValueError:
                values[cell] = np.nan
                unreadable.add(cell)
        stated = {unit for unit in (header.unit, *units.values()) if unit}
        if len(stated) > 1:
            cause = f"'{header.text}' mixes units ({', '.join(sorted(stated))})"
            raise self.problem(cause, "Give the whole column in one unit")
        unreadable |= {cell for cell, unit in units.items() if unit is None}
        values |= dict.fromkeys(unreadable, np.nan)
        if unreadable:
            bad = [i for i, cell in enumerate(cells) if cell in unreadable]
            self.note_rows(
                f"Set aside as not a number, such as '{cell_text(cells[bad[0]])[:30]}' under "
                f"'{header.text}'",
                bad,
            )
        return np.array([values[cell] for cell in cells], dtype=float), next(iter(stated), None)

    @cached_property
    def _read_columns(self) -> list[int]:
        found = (*self.layout.columns.values(), self.layout.own_columns)
        return sorted({index for columns in found for index in columns})

    def source_row(self, index: int, counted: bool = True) -> SourceRow:
        row = self.rows[index]
        return self.row_numbers[index], counted, [row[column] for column in self._read_columns]

    def source(self, described_as: str) -> Source:
        return Source(
            self.sheet.file,
            self.layout.profile.name if self.layout.profile else described_as,
            [self.layout.labels[index] for index in self._read_columns],
            self.layout.definitions,
            self.notes,
        )


def _header_texts(row: Row) -> list[str]:
    return [cell if isinstance(cell, str) else cell_text(cell) for cell in row]


def _score(texts: list[str], answers: Answers) -> int:
    lettered = [text for text in texts if text.strip() and not _STARTS_WITH_A_DIGIT.match(text)]
    layout = lay_out(lettered, answers.columns)
    hinted = {layout.headers[i].hints[0][0] for i in layout.unread() if layout.headers[i].hints}
    return len(layout.columns) + len(hinted - layout.columns.keys()) // 2


def find_header(sheet: Sheet, answers: Answers) -> tuple[int, list[str], int]:
    """The index of the header's last row, its texts, and how many fields they name."""
    head = [_header_texts(row) for row in sheet.rows[:HEAD_ROWS]]
    fullest = max((sum(map(bool, texts)) for texts in head), default=0)
    best, index, widest = 0, 0, 0
    for number, texts in enumerate(head):
        width = sum(bool(text.strip()) for text in texts)
        figures = sum(bool(_STARTS_WITH_A_DIGIT.match(text)) for text in texts)
        is_title = width == 1 and fullest > 2
        score = 0 if is_title or (best and figures * 2 > width) else _score(texts, answers)
        if score > best or (best == 0 and width > widest):
            best, index, widest = score, number, width
        if best >= 6 and number > index + 1:
            break
    texts = head[index] if head else []
    for first in (index - 1, index):
        if first < 0 or first + 1 >= len(head):
            continue
        upper, lower = head[first], head[first + 1]
        joined = [
            a if a == b else f"{a} {b}".strip()
            for a, b in zip(
                upper + [""] * len(lower), lower + [""] * (len(upper) - len(lower)), strict=False
            )
        ]
        filled = [text for text in lower if text.strip() and text != "-"]
        are_units = first == index and 2 * sum(bool(unit_of(text)) for text in filled) > len(filled)
        if are_units:
            joined = [
                f"{a} ({b})" if unit_of(b) and a else a
                for a, b in zip(upper, lower + [""] * len(upper), strict=False)
            ]
        no_figures = not any(map(_STARTS_WITH_A_DIGIT.match, filled))
        if no_figures and (are_units or _score(joined, answers) > best):
            return first + 1, joined, _score(joined, answers)
    return index, texts, best


def open_table(sheet: Sheet, index: int, texts: list[str], answers: Answers) -> Table:
    """The rows under a header, without empty rows, ruled lines, comments or repeats of it."""
    width, repeat = len(texts), sheet.rows[index]
    numbers = sheet.numbers or range(1, len(sheet.rows) + 1)
    rows, kept, too_wide = [], [], {}
    for row, number in zip(sheet.rows[index + 1 :], numbers[index + 1 :], strict=True):
        first = next((cell for cell in row if cell != ""), "")
        if isinstance(first, str) and not first[:1].isalnum():
            text = "".join(map(str, row)).strip()
            is_comment = first.startswith("#") and sum(cell != "" for cell in row) == 1
            if not text or _RULE.fullmatch(text) or is_comment:
                continue
        if row == repeat:
            continue
        if len(row) > width and any(str(cell).strip() for cell in row[width:]):
            cause = f"this row has {count(len(row), 'cell')} where the header has {width}"
            remedy = "Put quotation marks round any text that holds the separator"
            too_wide[number] = f"{cause}. {remedy}."
            continue
        rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
        kept.append(number)

    def is_filled(column: int) -> bool:
        return any(row[column] != "" and fold(str(row[column])) not in MISSING for row in rows)

    layout = lay_out(texts, answers.columns, is_filled)
    return Table(sheet, layout, index, rows, kept, answers, too_wide=too_wide)
