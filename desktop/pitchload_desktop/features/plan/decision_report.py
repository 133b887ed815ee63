"""The rest-or-play report: the day's advice for everyone, then the decision log."""

from datetime import timedelta

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.squad.heatmap import by_risk
from pitchload_desktop.printing.page import SMALL, TABLE_ROW, Flow, Page
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets, entry
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.briefing import Briefing, Decision, Estimate, PlayerBriefing
from pitchload_engine.domain.entries import STATUSES
from pitchload_engine.domain.text import count, day_text

_LOG_DAYS = 90
_HEADERS = [
    "Player",
    "Minutes",
    "Risk",
    "Range",
    "× usual",
    "Rest pays",
    "Most minutes",
    "    Advice",
]
_WIDTHS = [0, -52, -58, -80, -54, -62, -80, 128]
_NOTE_HEIGHT = 44
_LONGEST_WHY = 1500


def _advice(one: PlayerBriefing, estimate: Estimate) -> str:
    known = one.availability
    if known.status == "full":
        return f"{wording.short_advice(estimate)}  {wording.TIER_MARKS[estimate.tier]}"
    cap = "" if known.minutes_cap is None else f", {known.minutes_cap:g} min"
    return STATUSES[known.status] + cap + "; rest" * (one.advice == "rest")


def _row(one: PlayerBriefing) -> list[str]:
    estimate = one.estimate
    if estimate is None or one.absence:
        return [one.player.name, *[""] * 6, "    Out injured" if one.absence else "    No data"]
    return [
        one.player.name,
        f"{estimate.minutes:.0f}",
        wording.percent(estimate.probability),
        wording.interval(estimate),
        f"{estimate.times_usual:.1f}",
        f"{estimate.rest_certainty:.0%}",
        "Over 300" if estimate.max_minutes is None else f"{estimate.max_minutes:.0f}",
        f"    {_advice(one, estimate)}",
    ]


def _logged(name: str, decision: Decision, width: float) -> Block:
    estimate, made = decision.estimate, decision.made_at
    first = (
        f"{day_text(decision.day)}, {decision.session_type}: "
        f"{wording.decided(decision)}, by {decision.decided_by}. {decision.why[:_LONGEST_WHY]}"
    )
    then = (
        f"When logged{f' on {day_text(made)} at {made:%H:%M}' if made else ''}: "
        f"{wording.percent(estimate.probability)} "
        f"({wording.interval(estimate)}) in {estimate.minutes:.0f} minutes, and the advice was "
        f"{wording.short_advice(estimate).lower()}."
    )
    return entry(name, first, then, width)


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    def paint_advice(players: list[PlayerBriefing], flow: Flow) -> None:
        flow.heading(f"Advice for {briefing.planned}")
        flow.table(_HEADERS, _WIDTHS, [_row(one) for one in players])
        flow.take(4)
        flow.paragraph(
            "Rest pays: how certain it is, over the lengths an injury may have, that resting "
            "loses fewer days than taking part. "
            f"Rest is advised above {briefing.certainty:.0%}, with a match worth "
            f"{briefing.match_value:g} training days unless a player or fixture has its own value. "
            "Most minutes: before the advice turns to rest. "
            "It weighs availability alone, not symptoms or welfare.",
            SMALL,
            PAPER.muted,
        )

    players = [one for one in by_risk(briefing.players) if player_id in (None, one.player.id)]
    since = briefing.day - timedelta(days=_LOG_DAYS)
    log = [
        (name, one)
        for name, one in briefing.decisions
        if one.day >= since and player_id in (None, one.player_id)
    ]
    sheets = Sheets(room.height())
    sheets.add_rows(players, TABLE_ROW, HEADING + TABLE_ROW + _NOTE_HEIGHT, paint_advice)
    sheets.add((HEADING, lambda flow: flow.heading(f"Decision log since {day_text(since)}")))
    sheets.add(*(_logged(name, one, room.width()) for name, one in log))
    if not log:
        sheets.add(
            (16, lambda flow: flow.line("No decisions are logged. Log them on the Plan page."))
        )
    resting = sum(one.advice == "rest" and not one.absence for one in players)
    return sheets.pages(
        "Rest or play", f"{count(len(players), 'player')}: rest advised for {resting}"
    )
