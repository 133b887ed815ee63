"""The load report as an Excel workbook, with real numbers and Excel's own data bars."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.formatting.rule import DataBarRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from pitchload_engine.domain.load_report import ESTIMATED, PARTIAL, Figure, LoadReport, LoadRow
from pitchload_engine.domain.metrics import Metric
from pitchload_engine.reports.exports import replacing
from pitchload_engine.reports.load_report import load_table

_HEADER_ROW = 4
_BAR, _SHADE = "FF76ACD1", "FFE9EBEE"
_BOLD = Font(bold=True)
_LEGEND = (
    f"{PARTIAL} A day or a session has no data, so the total may be higher. "
    f"{ESTIMATED} Includes an estimate. An empty cell is unknown."
)

_Column = tuple[str, Callable[[LoadRow], tuple[float, str]]]
"""Its heading, and each row's number with its format."""


def _put(sheet: Worksheet, row: int, column: int, value: Any) -> Any:
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
        cell.data_type = "s"  # Never a formula.
    elif not (isinstance(value, float) and math.isnan(value)):
        cell.value = value
    return cell


def _marked(mark: str, number_format: str) -> str:
    """The mark is in the format, so the cell stays a number."""
    return f'"{mark} "{number_format}' if mark else number_format


def _totals(report: LoadReport, measure: Metric) -> _Column:
    scale = report.scale(measure)
    digits = "#,##0" + ("." + "0" * scale.decimals) * bool(scale.decimals)

    def cell(row: LoadRow) -> tuple[float, str]:
        figure = row.figures[measure.key]
        return figure.value * scale.factor, _marked(figure.mark, digits)

    return measure.label + f" ({scale.unit})" * bool(scale.unit), cell


def _shares(report: LoadReport, share: Callable[[Figure], tuple[float, str]]) -> list[_Column]:
    def column(measure: Metric) -> _Column:
        def cell(row: LoadRow) -> tuple[float, str]:
            value, mark = share(row.figures[measure.key])
            return value, _marked(mark, "0%")

        return measure.label, cell

    return [
        column(measure)
        for measure in report.measures
        if not math.isnan(share(report.squad.figures[measure.key])[0])
    ]


def _fill(sheet: Worksheet, report: LoadReport, columns: list[_Column], legend: str) -> None:
    about = [report.settings.club_name, report.team, report.description, *report.notes]
    _put(sheet, 1, 1, f"{sheet.title}, {report.dates}").font = Font(bold=True, size=14)
    _put(sheet, 2, 1, " · ".join(filter(None, about)))
    for place, title in enumerate(["Player", *(title for title, _ in columns)], 1):
        cell = _put(sheet, _HEADER_ROW, place, title)
        cell.font = _BOLD
        cell.alignment = Alignment("right" if place > 1 else "left", wrap_text=True)
        sheet.column_dimensions[get_column_letter(place)].width = 14
    sheet.column_dimensions["A"].width = min(max(len(row.name) for row in report.rows), 50) + 8

    lines, spans = [("Squad average", report.squad)], []
    for group in report.groups:
        lines += [(f"{group.name} average", group.average)] * bool(group.name)
        first = _HEADER_ROW + len(lines) + 1
        spans.append((first, first + len(group.rows) - 1))
        lines += [(row.name, row) for row in group.rows]
    for number, (name, row) in enumerate(lines, _HEADER_ROW + 1):
        cells = [_put(sheet, number, 1, name)]
        for place, (_, of) in enumerate(columns, 2):
            value, number_format = of(row)
            cells.append(_put(sheet, number, place, value))
            cells[-1].number_format = number_format
        for cell in cells if row.player_id is None else ():
            cell.font, cell.fill = _BOLD, PatternFill("solid", fgColor=_SHADE)
    for letter in map(get_column_letter, range(2, len(columns) + 2)):
        bars = DataBarRule("num", 0, "max", color=_BAR, minLength=0, maxLength=100)  # type: ignore[no-untyped-call]
        players = " ".join(f"{letter}{first}:{letter}{last}" for first, last in spans)
        sheet.conditional_formatting.add(players, bars)
    _put(sheet, _HEADER_ROW + len(lines) + 2, 1, legend)
    sheet.freeze_panes = f"B{_HEADER_ROW + 1}"
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_setup.fitToPage = True


def _fill_plainly(sheet: Worksheet, report: LoadReport) -> None:
    table = load_table(report)
    for number, values in enumerate([list(table), *table.astype(object).to_numpy().tolist()], 1):
        for place, value in enumerate(values, 1):
            _put(sheet, number, place, value)
    for place, name in enumerate(table, 1):
        sheet.cell(1, place).font = _BOLD
        sheet.column_dimensions[get_column_letter(place)].width = max(len(str(name)) + 4, 12)
    sheet.column_dimensions["A"].width = 28
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions


def write_workbook(report: LoadReport, path: Path) -> None:
    """The first sheet is the plain table, for programs. It opens at the second, for people."""
    book = Workbook()
    plain = book.worksheets[0]
    plain.title = "Table"
    _fill_plainly(plain, report)
    sessions: _Column = "Sessions", lambda row: (row.sessions, "0.0" if row.sessions % 1 else "0")
    sheets = {
        "Load": ([sessions, *(_totals(report, measure) for measure in report.measures)], _LEGEND),
        "Share of own match": (
            _shares(report, lambda figure: (figure.of_match, figure.match_mark)),
            f"{_LEGEND} With under three full matches, the position's match stands in.",
        ),
        "Share of target": (
            _shares(report, lambda figure: (figure.of_target, ESTIMATED * figure.is_estimated)),
            "Over the training days that have both a target and data.",
        ),
    }
    for title, (columns, legend) in sheets.items():
        if report.groups and columns:
            _fill(book.create_sheet(title), report, columns, legend)
    book.active = opened = book.worksheets[:2][-1]
    for sheet in book.worksheets:
        sheet.sheet_view.tabSelected = sheet is opened
    with replacing(path) as draft:
        book.save(draft)
