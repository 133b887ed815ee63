"""The load report and the week on paper. Neither is given anything medical to print."""

from datetime import date
from functools import partial
from itertools import accumulate

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF

from pitchload_desktop.features.load import widths, wording
from pitchload_desktop.features.load.board import (
    Board,
    Line,
    paint_cells,
    paint_headings,
    paint_name,
)
from pitchload_desktop.features.load.boards import plan_board, report_board, week_board
from pitchload_desktop.printing.page import (
    BODY,
    FOOTER_HEIGHT,
    SMALL,
    TABLE_ROW,
    Flow,
    Page,
    height_of,
    paint_header,
)
from pitchload_desktop.printing.sheets import HEADING, Sheets
from pitchload_desktop.ui.drawing import RIGHT, text
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.load_report import LoadReport, TargetWeek, TopUp
from pitchload_engine.domain.settings import Settings

_TEXT, _HEADINGS, _GAP, _FOOTER = 10, 38, 10, 44
_NAMES = 96, 170, 240
"""The least width, the most that columns move to another table for, and the most."""
_ROWS = 13, 22
_WIDEST = 130


class _Frame(Struct, frozen=True):
    settings: Settings
    title: str
    subtitle: str
    dates: str | date
    legend: str


def _name_width(board: Board, most: float) -> float:
    return max(min(widths.name_width(board, _TEXT), most), _NAMES[0])


def _paint_board(board: Board, row_height: float, lines: list[Line], flow: Flow) -> None:
    needs = widths.needed(board, _TEXT, SMALL)
    names = _name_width(board, min(flow.width - sum(needs), _NAMES[2]))
    # The week is never dealt into tables, so its text is set smaller if it must be.
    squeeze = min((flow.width - names) / sum(needs), 1)
    shares = widths.shared(board, [need * squeeze for need in needs], flow.width - names, _WIDEST)
    edges = accumulate(shares, initial=flow.left + names)
    columns = list(zip(edges, shares, strict=False))

    def boxes(row: QRectF) -> list[QRectF]:
        return [QRectF(left, row.top(), width, row.height()) for left, width in columns]

    flow.take(_GAP)
    paint_headings(flow.painter, boxes(flow.take(_HEADINGS)), board.columns, PAPER, SMALL)
    for line in lines:
        row = flow.take(row_height)
        paint_name(
            flow.painter, QRectF(row.topLeft(), QSizeF(names, row_height)), line, PAPER, _TEXT
        )
        paint_cells(flow.painter, boxes(row), [line], PAPER, _TEXT)


def _add_board(sheets: Sheets, board: Board, row_height: float) -> None:
    paint = partial(_paint_board, board, row_height)
    sheets.add_rows(list(board.lines), row_height, _GAP + _HEADINGS, paint)


def _add_findings(sheets: Sheets, findings: list[str], width: float) -> float:
    """Returns the height that they take."""
    words = " ".join(findings)
    height = height_of(words, width) + 9 if words else 0

    def paint(flow: Flow) -> None:
        flow.take(6)
        flow.paragraph(words, BODY)

    if words:
        sheets.add((height, paint))
    return height


def _row_height(room: float, lines: int) -> float:
    """Rows spread to fill a page, and close up to stay on one."""
    return min(max(room // lines, _ROWS[0]), _ROWS[1])


def _framed(sheets: Sheets, frame: _Frame) -> list[Page]:
    pages = sheets.pages(frame.title, frame.subtitle)

    def paint(page: Page, number: int, flow: Flow) -> None:
        settings = frame.settings
        paint_header(
            flow, settings.club_name, settings.crest, page.title, page.subtitle, frame.dates
        )
        page.paint(flow)
        flow.y = flow.bottom - _FOOTER + 4
        legend, corner = flow.split(0.9, 4)
        legend.paragraph(frame.legend, SMALL - 1, PAPER.muted)
        last = QRectF(corner.left, flow.bottom - 12, corner.width, 12)
        text(flow.painter, last, f"Page {number} of {len(pages)}", SMALL, PAPER.muted, RIGHT)

    return [
        Page(page.title, page.subtitle, partial(paint, page, number), is_medical=False)
        for number, page in enumerate(pages, 1)
    ]


def _tables(board: Board, width: float) -> list[Board]:
    """Columns that do not fit beside the names go on in further tables."""
    room = width - _name_width(board, _NAMES[1])
    return widths.dealt(board, widths.needed(board, _TEXT, SMALL), room)


def report_pages(report: LoadReport, player_id: int | None, room: QSizeF) -> list[Page]:
    height = room.height() + FOOTER_HEIGHT - _FOOTER
    sheets = Sheets(height)
    findings = wording.report_findings(report)
    height -= _add_findings(sheets, findings, room.width())
    tables = _tables(report_board(report), room.width()) if report.groups else []
    for table in tables:
        lines, overhead = len(table.lines), _GAP + _HEADINGS
        together = height // (overhead + _ROWS[0] * lines)
        each = _row_height(height / max(min(together, len(tables)), 1) - overhead, lines)
        if overhead + each * lines <= height:
            # A table that fits a page is never split.
            paint = partial(_paint_board, table, each, list(table.lines))
            sheets.add((overhead + each * lines, paint))
        else:
            _add_board(sheets, table, each)
    dates = report.day if report.covered.is_one_day else report.dates
    subtitle = wording.report_subtitle(report)
    return _framed(
        sheets, _Frame(report.settings, "Load report", subtitle, dates, wording.REPORT_LEGEND)
    )


def _paint_top_ups(heading: str, top_ups: list[TopUp], flow: Flow) -> None:
    flow.heading(heading)
    rows = [
        [top_up.name, wording.top_up_played(top_up), wording.top_up_needs(top_up)]
        for top_up in top_ups
    ]
    flow.table(["Player", "In the match", "Still needs"], [200, 110, 0], rows)


def week_pages(week: TargetWeek, player_id: int | None, room: QSizeF) -> list[Page]:
    height = room.height() + FOOTER_HEIGHT - _FOOTER
    sheets, has_figures = Sheets(height), bool(week.players and week.measures)
    findings = wording.week_findings(week) if has_figures else ["This week has no data or targets."]
    height -= _add_findings(sheets, findings, room.width())
    if has_figures:
        plan, players = plan_board(week), week_board(week, with_squad=False)
        overhead = HEADING + TABLE_ROW
        height -= 2 * (_GAP + _HEADINGS) + TABLE_ROW * len(plan.lines)
        height -= (overhead + TABLE_ROW * len(week.top_ups)) * bool(week.top_ups)
        _add_board(sheets, plan, TABLE_ROW)
        paint = partial(_paint_top_ups, wording.top_up_heading(week))
        sheets.add_rows(list(week.top_ups), TABLE_ROW, overhead, paint)
        _add_board(sheets, players, _row_height(height, len(players.lines)))
    subtitle, dates = wording.week_subtitle(week), wording.week_dates(week)
    return _framed(sheets, _Frame(week.settings, "The week", subtitle, dates, wording.WEEK_LEGEND))
