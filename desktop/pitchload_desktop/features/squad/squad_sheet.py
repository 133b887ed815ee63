"""The squad sheet: who to review and why, then everyone's risk and load."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.plan.limit_blocks import limit_blocks
from pitchload_desktop.features.squad import heatmap
from pitchload_desktop.features.squad.heatmap import Column, Heatmap
from pitchload_desktop.printing.page import SMALL, Flow, Page, height_of
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets, entry
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import LEGEND_LINE, legend
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing, Week
from pitchload_engine.domain.text import day_text

_ROW = 17
_DAYS = 28
_TABLE_TOP = HEADING + heatmap.HEADER_HEIGHT
_TABLE_FOOT = 2 * LEGEND_LINE + 34


def _limit_cell(one: PlayerBriefing) -> str:
    if not (one.is_allowed or one.absence):
        return wording.what_to_do(one)
    if not (one.estimate and one.is_limited):
        return ""
    return f"{one.estimate.max_minutes:g} min" if one.estimate.max_minutes else "Rest"


def _table(briefing: Briefing) -> Heatmap:
    def of_week(cell: Callable[[Week], str]) -> Callable[[PlayerBriefing], str]:
        return lambda one: next(
            (cell(w) for w in one.weeks if w.metric == briefing.metric), wording.UNKNOWN
        )

    columns = [
        heatmap.name_column(128),
        Column("Limit", 52, _limit_cell),
        heatmap.risk_column(62),
        Column(
            "Range",
            72,
            lambda one: wording.interval(one.estimate) if one.estimate and not one.absence else "",
        ),
        Column(
            "Min",
            30,
            lambda one: f"{one.estimate.minutes:.0f}" if one.estimate and not one.absence else "",
        ),
        Column(
            f"To {day_text(briefing.data_through or briefing.day, year=False)}",
            62,
            of_week(wording.week_total),
        ),
        Column("ACWR", 42, of_week(lambda week: wording.number(week.acwr, 2))),
    ]
    return Heatmap(briefing, "risk", _DAYS, columns, PAPER, 10)


def _lists(briefing: Briefing, width: float) -> list[Block]:
    blocks: list[Block] = [
        (height_of(notice, width, bold=True) + 3, partial(Flow.paragraph, words=notice, bold=True))
        for notice in (*briefing.notices, *briefing.questions)
    ]
    limited = [(one, one.estimate) for one in briefing.players if one.estimate and one.is_limited]
    if limited:
        blocks.append((HEADING, lambda flow: flow.heading(f"Limits for {briefing.planned}")))
        blocks += limit_blocks(briefing, briefing.day, limited, width)
    others = [one for one in briefing.to_review if not one.is_limited]
    if others or not limited:
        blocks.append((HEADING, lambda flow: flow.heading("To review")))
    for one in others:
        tier = wording.TIER_MARKS[one.estimate.tier] if one.estimate and not one.absence else ""
        blocks.append(
            entry(
                one.player.name,
                f"{tier}{': ' * bool(tier)}{wording.headline(briefing, one)}",
                ". ".join(one.review) + ".",
                width,
            )
        )
    if not (others or limited):
        blocks.append((16, lambda flow: flow.line("No one stands out in the records.")))
    if absent := [one for one in briefing.players if one.absence]:
        blocks.append((HEADING, lambda flow: flow.heading("Out injured")))
        blocks += [
            entry(one.player.name, wording.absence(briefing, one), "", width) for one in absent
        ]
    return blocks


def _paint_table(table: Heatmap, players: list[PlayerBriefing], flow: Flow) -> None:
    briefing = table.briefing
    flow.heading(f"Risk in {briefing.planned}, and over the last four weeks")
    table.paint_header(flow.painter, flow.take(heatmap.HEADER_HEIGHT))
    for one in players:
        flow.rule(width=0.3)
        table.paint_row(flow.painter, flow.take(_ROW), one)
    flow.take(5)
    flow.take(legend(flow.painter, flow.take(0), table.keys, PAPER, SMALL) + 2)
    flow.paragraph(
        "Risk: the chance of a non-contact time-loss injury in the minutes shown, with its 80% "
        "range; shading is its multiple of the usual. "
        f"{wording.with_unit(briefing.metric)} is for {wording.week_dates(briefing)}: ≥ where some "
        "days are unknown, ≈ where estimated. "
        f"{wording.acwr_name(briefing)}; {wording.UNKNOWN} not enough data.",
        SMALL,
        PAPER.muted,
    )


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    sheets, table = Sheets(room.height()), _table(briefing)
    sheets.add(*_lists(briefing, room.width()))
    sheets.add_rows(
        heatmap.by_risk(briefing.players),
        _ROW,
        _TABLE_TOP + _TABLE_FOOT,
        partial(_paint_table, table),
    )
    return sheets.pages("Squad sheet", wording.squad_summary(briefing))
