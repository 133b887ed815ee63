"""The player report: one page each."""

from functools import partial

from PySide6.QtCore import QRectF, QSizeF

from pitchload_desktop.features.player import charts, second_opinion
from pitchload_desktop.printing.page import BODY, SMALL, TABLE_ROW, Flow, Page
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import RIGHT, text
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing
from pitchload_engine.domain.text import count

_DAYS = 112
_LONGEST_WHY = 300
_MOST_INJURIES, _MOST_METRICS, _MOST_REASONS = 5, 7, 5


def _paint_estimate(flow: Flow, briefing: Briefing, listed: PlayerBriefing) -> None:
    estimate = None if listed.absence else listed.estimate
    flow.take(8)
    what, why, decided = wording.what_to_do(listed), wording.why(briefing, listed), ""
    if estimate and what == wording.limit(estimate):
        what, why, decided = wording.standing(
            estimate, briefing.decision(listed.player.id, briefing.day)
        )
    flow.line(what, 28, PAPER.alert if listed.is_limited else PAPER.text, bold=True)
    flow.paragraph(why[:_LONGEST_WHY], 13, bold=listed.is_limited)
    if decided:
        flow.paragraph(f"{decided[:_LONGEST_WHY]}.")
    if estimate:
        flow.take(3)
        flow.line(
            f"{wording.percent(estimate.probability)}, {wording.against_usual(briefing, estimate)}"
            f"  {wording.TIER_MARKS[estimate.tier]}",
            bold=True,
        )
        flow.paragraph(wording.meaning(briefing, estimate))
        flow.heading("What moves the risk")
        for reason in estimate.reasons[:_MOST_REASONS]:
            text(
                flow.painter,
                QRectF(flow.left, flow.y, flow.width, 14),
                wording.effect(reason.factor),
                BODY,
                PAPER.text,
                RIGHT,
                bold=True,
            )
            words, _ = flow.split(0.84, 0)
            words.paragraph(reason.text)
            flow.y = words.y
        if not estimate.reasons:
            flow.paragraph("Nothing on record sets this player apart from the usual.")
    for note in (*listed.also_to_review, *briefing.notices):
        flow.paragraph(f"Note: {note.rstrip('.')}.", bold=True)


def _paint(flow: Flow, briefing: Briefing, listed: PlayerBriefing) -> None:
    left, right = flow.split(0.55)
    _paint_estimate(left, briefing, listed)
    if listed.curve and listed.estimate and not listed.absence:
        right.chart(charts.risk_by_minutes(listed.curve, listed.estimate, PAPER), 200)
    flow.y = max(left.y, right.y)
    if listed.outlook and listed.outlook.odds and not listed.absence:
        flow.paragraph(
            f"{second_opinion.OUTLOOK}. {second_opinion.outlook(listed.outlook)[0]}", SMALL
        )

    weeks, injuries = wording.week_rows(listed)[:_MOST_METRICS], listed.injuries[:_MOST_INJURIES]
    tables = 2 * 28 + 16 + TABLE_ROW * (len(weeks) + 1 + max(len(injuries), 1) + 1) + 16
    height = min((flow.bottom - flow.y - tables) / 2, 230)
    flow.chart(charts.risk_over_time(briefing, listed, _DAYS, PAPER), height)
    flow.chart(charts.load_over_time(briefing, listed, _DAYS, PAPER), height)

    flow.heading("Load")
    flow.table(
        [*wording.week_headers(briefing), "Strain"],
        [0, -80, -80, -80, -80, -80],
        [
            [*cells, wording.number(week.strain)]
            for cells, week in zip(weeks, listed.weeks, strict=False)
        ],
    )
    flow.line(wording.week_note(briefing), SMALL, PAPER.muted)
    flow.heading("Injury history")
    if injuries:
        flow.table(
            wording.INJURY_HEADERS,
            [90, 0, 110, -70],
            [wording.injury_row(injury) for injury in injuries],
        )
    else:
        flow.line("No injuries recorded.")
    if earlier := len(listed.injuries) - len(injuries):
        flow.line(
            f"And {count(earlier, 'earlier injury', 'earlier injuries')}.", SMALL, PAPER.muted
        )


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    return [
        Page(
            listed.player.name,
            wording.about(listed) or "Player report",
            partial(_paint, briefing=briefing, listed=listed),
        )
        for listed in briefing.players
        if player_id in (None, listed.player.id)
    ]
