"""The movement report: what a coach can use, a page for each player, then the details."""

from functools import partial

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.movement import charts, wording
from pitchload_desktop.printing.page import SMALL, TABLE_ROW, Flow, Page, height_of
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets
from pitchload_desktop.ui.plot import Chart
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.movement import MovementReport, Profiles, TraceView
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text

_CHART = 190


def _side_by_side(pair: list[Chart], height: float, flow: Flow) -> None:
    for half, chart in zip(flow.split(0.5), pair, strict=False):
        half.chart(chart, height)
    flow.take(height)


def _in_pairs(found: list[Chart | None], height: float) -> list[Block]:
    drawn = [chart for chart in found if chart]
    return [
        (height, partial(_side_by_side, drawn[i : i + 2], height)) for i in range(0, len(drawn), 2)
    ]


def _paragraphs(lines: list[str], width: float, size: int = 11) -> list[Block]:
    return [
        (height_of(line, width, size) + 3, partial(Flow.paragraph, words=line, size=size))
        for line in lines
        if line
    ]


def _table(headers: list[str], rows: list[list[str]], flow: Flow) -> None:
    flow.take(6)
    flow.table(headers, [0, *(-max(len(header) * 6 + 8, 44) for header in headers[1:])], rows)
    flow.take(4)


def _front_pages(report: MovementReport, room: QSizeF) -> list[Page]:
    sheets, width, profiles = Sheets(room.height()), room.width(), report.profiles
    latest = max((view.entry.day for view in report.traces), default=None)
    traces = [(view.entry, view.summary) for view in report.traces if view.entry.day == latest]
    sheets.add((8, lambda flow: flow.take(8)))
    sheets.add(*_paragraphs([wording.drill_paces([summary for _, summary in traces])], width, 16))
    sheets.add(*_paragraphs([report.study.lead], width))
    if latest:
        sheets.add((HEADING, lambda flow: flow.heading(f"Everyone on {day_text(latest)}")))
        headers, rows = wording.peak_table(traces)
        sheets.add_rows(rows, TABLE_ROW, TABLE_ROW + 10, partial(_table, headers))
        note = f"{wording.ABOUT_PEAKS} The distances to run are the middle player's."
        sheets.add(*_paragraphs([note], width, SMALL))
    sheets.add((HEADING, lambda flow: flow.heading("Playing styles")))
    for style, names in wording.styles(profiles):
        sheets.add(*_paragraphs([style], width, 12), *_paragraphs([names], width, 10))
        sheets.add((6, lambda flow: flow.take(6)))
    sheets.add(*_paragraphs([f"{wording.firmness(profiles)} {profiles.basis}"], width, SMALL))
    return sheets.pages("Movement", "Hardest spells and playing styles", wording.ABOUT_SPIKES)


def _detail_pages(report: MovementReport, room: QSizeF) -> list[Page]:
    sheets, width, profiles, study = (
        Sheets(room.height()),
        room.width(),
        report.profiles,
        report.study,
    )
    sheets.add(
        (HEADING, lambda flow: flow.heading("Profiles")),
        *_paragraphs([profiles.basis, wording.firmness(profiles)], width),
    )
    if chart := charts.cluster_map(profiles, PAPER):
        sheets.add((_CHART, lambda flow: flow.chart(chart, _CHART)))
    headers, rows = wording.profile_table(profiles)
    sheets.add_rows(rows, TABLE_ROW, TABLE_ROW + 10, partial(_table, headers))
    sheets.add(*_paragraphs([wording.groups_tried(profiles)], width, SMALL))
    sheets.add(
        (HEADING, lambda flow: flow.heading("Workload spikes")), *_paragraphs(study.plainly, width)
    )
    sheets.add(*_in_pairs([*charts.spike_model(study, PAPER)], _CHART))
    headers, rows = wording.model_table(study)
    sheets.add_rows(rows, TABLE_ROW, TABLE_ROW + 10, partial(_table, headers))
    sheets.add(*_paragraphs([wording.ABOUT_MODELS] * bool(rows), width, SMALL))
    return sheets.pages(
        "Movement: details",
        "Profiles and workload spikes, worked out from the whole club",
        wording.ABOUT_SPIKES,
    )


def _paint_player(view: TraceView, profiles: Profiles, flow: Flow) -> None:
    flow.take(8)
    figures = wording.lead_figures(view)
    for place, (value, caption) in enumerate(figures):
        cell = replace(flow, left=flow.left + place * flow.width / len(figures))
        cell.line(value, 16, bold=True)
        cell.line(caption, SMALL, PAPER.muted)
    flow.take(42 * bool(figures))
    flow.paragraph(wording.trace_facts(view))
    if group := profiles.cluster_of(view.entry.player_id):
        flow.paragraph(wording.style(profiles, group), bold=True)
    if view.summary.in_play_pct is not None:
        flow.chart(charts.speed_trace(view, PAPER), 250)
        _side_by_side(
            [
                chart
                for chart in (charts.zones(view, PAPER), charts.speed_mixture(view, PAPER))
                if chart
            ],
            220,
            flow,
        )
        if chart := charts.pitch(view, PAPER):
            flow.chart(chart, min(flow.bottom - flow.y, 330))


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    report = briefing.movement
    if report is None or (player_id and not report.traces):
        raise PitchloadError(
            "That player has no raw trace up to this day. Import their 10 Hz file."
        )
    players = [
        Page(
            view.entry.player,
            f"Movement on {day_text(view.entry.day)}",
            partial(_paint_player, view, report.profiles),
            wording.ABOUT_SPIKES,
        )
        for view in report.traces
    ]
    if player_id:
        return players
    return [*_front_pages(report, room), *players, *_detail_pages(report, room)]
