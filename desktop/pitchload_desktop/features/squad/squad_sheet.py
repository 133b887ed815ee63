"""The squad sheet: the morning board, then everyone's risk and load."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.plan.limit_blocks import limit_blocks, player_block
from pitchload_desktop.features.squad import board_wording, heatmap
from pitchload_desktop.features.squad.heatmap import Column, Heatmap
from pitchload_desktop.printing.page import SMALL, Flow, Page, height_of
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets, entry
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import LEGEND_LINE, legend
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.board import Concern
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing, Week
from pitchload_engine.domain.text import count, day_text, span_text
from pitchload_engine.reports.morning.board import Board, Entry, morning_board

_ROWS = (17, 16, 15, 14)
"""Heights. The table is set closer if that keeps the sheet to one page."""
_DAYS = 28
_LONGEST_NOTE = 360
_TABLE_TOP = HEADING + heatmap.HEADER_HEIGHT
_TABLE_FOOT = 2 * LEGEND_LINE + 34


def _limit_cell(listed: PlayerBriefing) -> str:
    if not (listed.is_allowed or listed.absence):
        return wording.what_to_do(listed)
    if not (listed.estimate and listed.is_limited):
        return ""
    return f"{listed.estimate.max_minutes:g} min" if listed.estimate.max_minutes else "Rest"


def _total_heading(briefing: Briefing) -> str:
    return f"To {day_text(briefing.data_through or briefing.day, year=False)}"


def _table(briefing: Briefing, board: Board) -> Heatmap:
    def of_week(cell: Callable[[Week], str]) -> Callable[[PlayerBriefing], str]:
        return lambda listed: next(
            (cell(w) for w in listed.weeks if w.metric == briefing.metric), wording.UNKNOWN
        )

    columns = [
        heatmap.name_column(128),
        Column("Limit", 52, _limit_cell),
        heatmap.risk_column(62),
        Column(
            "Range",
            72,
            lambda listed: (
                wording.interval(listed.estimate) if listed.estimate and not listed.absence else ""
            ),
        ),
        Column(
            "Min",
            30,
            lambda listed: (
                f"{listed.estimate.minutes:.0f}" if listed.estimate and not listed.absence else ""
            ),
        ),
        Column(_total_heading(briefing), 62, of_week(wording.week_total)),
        Column("ACWR", 42, of_week(lambda week: wording.number(week.acwr, 2))),
    ]
    listed = frozenset(found.listed.player.id for found in board.entries)
    return Heatmap(briefing, "risk", _DAYS, columns, PAPER, 10, listed)


def _entry(briefing: Briefing, found: Entry, width: float) -> Block:
    listed, (first, *others) = found.listed, found.items
    details = [board_wording.risk(briefing, listed, first)]
    details += [f"{i.action}: {i.why}. {board_wording.risk(briefing, listed, i)}" for i in others]
    tags = "  ".join(dict.fromkeys(board_wording.TAGS[item.concern.flag] for item in found.items))
    detail = "\n".join(filter(None, details))
    return player_block(listed.player.name, tags, first.action, f"{first.why}.", detail, width)


def _lines(lines: Iterable[str], width: float, *, bold: bool = False) -> list[Block]:
    return [
        (height_of(line, width, bold=bold) + 3, partial(Flow.paragraph, words=line, bold=bold))
        for line in lines
    ]


def _lists(briefing: Briefing, board: Board, width: float) -> list[Block]:
    blocks = _lines(briefing.notices, width, bold=True)
    blocks.append((HEADING, lambda flow: flow.heading(board_wording.TITLE)))
    blocks += [_entry(briefing, listed, width) for listed in board.entries]
    asked = [question for question in briefing.questions if question not in briefing.reminders]
    nothing = [] if board.entries or asked else [board_wording.NOTHING]
    notes = [shorten(text, _LONGEST_NOTE, placeholder=" …") for _, text in board.notes]
    dismissed = [f"{count(len(board.dismissed), 'item')} dismissed."] * bool(board.dismissed)
    decided = filter(None, [board_wording.decided(board)])
    blocks += _lines([*nothing, *asked, *notes, *decided, *dismissed], width)
    undecided = {
        item.player_id
        for listed in board.entries
        for item in listed.items
        if item.concern is Concern.SUGGESTED_LIMIT
    }
    limited = [
        (listed, listed.estimate)
        for listed in briefing.players
        if listed.estimate and listed.is_limited and listed.player.id not in undecided
    ]
    if limited:
        title = f"{'Other limits' if undecided else 'Limits'} for {briefing.planned}"
        blocks.append((HEADING, lambda flow: flow.heading(title)))
        blocks += limit_blocks(briefing, briefing.day, limited, width)
    if board.out:
        blocks.append((HEADING, lambda flow: flow.heading("Out injured")))
        blocks += [
            entry(listed.player.name, wording.absence(briefing, listed), "", width)
            for listed in board.out
        ]
    return blocks


def _paint_table(table: Heatmap, row: int, players: list[PlayerBriefing], flow: Flow) -> None:
    briefing = table.briefing
    dates = span_text(briefing.day - timedelta(days=_DAYS - 1), briefing.day, year=False)
    flow.heading(f"Risk in {briefing.planned}, and each morning of {dates}")
    table.paint_header(flow.painter, flow.take(heatmap.HEADER_HEIGHT))
    for listed in players:
        flow.rule(width=0.3)
        table.paint_rows(flow.painter, flow.take(row), [listed])
    flow.take(5)
    flow.take(legend(flow.painter, flow.take(0), table.keys, PAPER, SMALL) + 2)
    flow.paragraph(
        "Risk: the chance of a non-contact time-loss injury in the minutes shown, with its 80% "
        "range; shading is its multiple of the usual. "
        f"{_total_heading(briefing)}: {wording.with_unit(briefing.metric)} for "
        f"{wording.week_dates(briefing)}, ≥ where some days are unknown, ≈ where estimated. "
        f"{wording.acwr_name(briefing)}; {wording.UNKNOWN} not enough data.",
        SMALL,
        PAPER.muted,
    )


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    board = morning_board(briefing)
    sheets, table = Sheets(room.height()), _table(briefing, board)
    blocks = _lists(briefing, board, room.width())
    left = room.height() - sum(height for height, _ in blocks) - _TABLE_TOP - _TABLE_FOOT
    row = next((row for row in _ROWS if row * len(briefing.players) <= left), _ROWS[0])
    sheets.add(*blocks)
    sheets.add_rows(
        heatmap.by_risk(briefing.players),
        row,
        _TABLE_TOP + _TABLE_FOOT,
        partial(_paint_table, table, row),
    )
    return sheets.pages("Squad sheet", board.summary)
