"""The rest-or-play report: who is limited, who is out, who is free, the swaps, and the log."""

from datetime import date, timedelta
from functools import partial
from textwrap import shorten

from msgspec import Struct
from PySide6.QtCore import QSizeF

from pitchload_desktop.features.plan import wording as words
from pitchload_desktop.features.plan.limit_blocks import limit_blocks, player_block
from pitchload_desktop.printing.page import BODY, SMALL, TABLE_ROW, Flow, Page, height_of
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets, entry
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.advice import NO_PROOF
from pitchload_engine.domain.briefing import Briefing, Decision, Estimate, PlayerBriefing
from pitchload_engine.domain.cases import Case
from pitchload_engine.domain.entries import STATUSES
from pitchload_engine.domain.lookahead import Lookahead, Sharing
from pitchload_engine.domain.planning import RUN_DAYS
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, day_text, span_text

_LOG_DAYS = 90
_LONGEST_WHY = 1500
_LONG_NAME, _NAME_WIDTHS, _LETTER_WIDTH = 24, (136, 210), 5.1


class _Session(Struct, frozen=True):
    title: str
    day: date | None
    """None for a match that has no date yet."""
    advised: list[tuple[PlayerBriefing, Estimate]]
    """Those who can take part."""

    @property
    def limited(self) -> list[tuple[PlayerBriefing, Estimate]]:
        return [pair for pair in self.advised if pair[1].advice != "play"]


def _paragraph(text: str, width: float, size: int = BODY, colour: str = PAPER.text) -> Block:
    paint = partial(Flow.paragraph, words=text, size=size, colour=colour)
    return height_of(text, width, size) + 3, paint


def _headed(title: str, blocks: list[Block]) -> list[Block]:
    """The heading stays on the page of the first block."""
    (height, first), *rest = blocks
    return [(HEADING + height, lambda flow: (flow.heading(title), first(flow))), *rest]


def _sessions(
    briefing: Briefing, ahead: Lookahead, players: list[PlayerBriefing]
) -> list[_Session]:
    """The match, for which a team is picked, then any training on the day."""
    free = [listed for listed in players if not listed.absence]
    todays = [(listed, listed.estimate) for listed in free if listed.estimate and listed.advice]
    length = f" of {briefing.minutes:g} minutes" if briefing.minutes else ""
    match = ahead.next_match
    if match is None:
        fixture = next((f for f in ahead.fixtures if f.day == briefing.day and f.opponent), None)
        against = f" against {fixture.opponent}" if fixture else ""
        title = f"a match{length}{against} on {wording.weekday(briefing.day)}"
        return [_Session(title, briefing.day, todays)]
    title = "the next match (no fixture is entered, so as if it were today)"
    if match.day:
        against = f" against {match.opponent}" if match.opponent else ""
        title = f"the match{against} on {wording.weekday(match.day)}"
    advised = [
        (listed, match.estimates[listed.player.id])
        for listed in free
        if listed.estimate and listed.player.id in match.estimates
    ]
    return [
        _Session(title, match.day, advised),
        _Session(f"training{length} on {wording.weekday(briefing.day)}", briefing.day, todays),
    ]


def _limits(briefing: Briefing, session: _Session, width: float) -> list[Block]:
    """Also anyone whom staff held back with no limit suggested."""
    listed = [
        (player, estimate)
        for player, estimate in session.advised
        if estimate.advice != "play" or _is_held_back(briefing, player, session.day)
    ]
    blocks = limit_blocks(briefing, session.day, listed, width)
    caveats = {estimate.caveat for _, estimate in session.advised}
    shared = f" {caveats.pop()}." if len(caveats) == 1 and "" not in caveats else ""
    return _headed(f"Limits for {session.title}", blocks or [_paragraph(f"None.{shared}", width)])


def _is_held_back(briefing: Briefing, listed: PlayerBriefing, day: date | None) -> bool:
    decision = briefing.decision(listed.player.id, day) if day else None
    return decision is not None and decision.decided != "play"


def _latest_case(ahead: Lookahead, listed: PlayerBriefing) -> Case | None:
    own = [case for case in ahead.cases if case.player.id == listed.player.id]
    return max(
        own, key=lambda case: case.forecast.likely if case.forecast else date.min, default=None
    )


def _absentee(briefing: Briefing, ahead: Lookahead, listed: PlayerBriefing, width: float) -> Block:
    status, case = listed.availability, _latest_case(ahead, listed)
    what = listed.absence or STATUSES[status.status]
    if case and case.injury.diagnosis:
        what += f" ({case.injury.diagnosis})"
    if case and case.stage:
        what += f". Stage of rehab: {case.stage}"
    if status.note:
        what += f". {status.note}"
    back = status.return_from or status.return_to or briefing.day
    missed = tuple(fixture for fixture in ahead.fixtures if fixture.day < back)
    lead, note = words.staff_return(status, briefing.day), ""
    if case and case.forecast and (not lead or status.is_overdue(briefing.day)):
        forecast, missed = case.forecast, case.fixtures_missed
        told = (
            f"about {day_text(forecast.likely, year=False)} "
            f"({span_text(forecast.early, forecast.late)})"
        )
        lead = f"{lead}. Forecast: {told}" if lead else f"Forecast: {told}"
        note = f"Not a date from staff: 8 in 10 such cases return in that range. {forecast.basis}"
    elif lead:
        note = "The date is the staff's own."
    facts = [what]
    if missed:
        facts.append(f"Likely to miss {words.fixtures(missed)}")
    if case and case.fixtures_in_doubt:
        facts.append(f"In doubt for {words.fixtures(case.fixtures_in_doubt)}")
    return player_block(
        listed.player.name,
        (listed.player.position or "").capitalize(),
        lead or "No return date yet",
        " ".join(f"{fact.rstrip('.')}." for fact in facts),
        note,
        width,
    )


def _free_row(ahead: Lookahead, listed: PlayerBriefing, estimate: Estimate) -> list[str]:
    notes = [*listed.also_to_review]
    if estimate.tier != "usual":
        notes += [reason.text for reason in estimate.reasons[:1]]
    if listed.availability.status == "modified":
        notes.insert(0, STATUSES["modified"])
    return [
        listed.player.name,
        (listed.player.position or "").capitalize(),
        wording.number(ahead.recent_minutes[listed.player.id]),
        f"{wording.percent(estimate.probability)} in {estimate.minutes:.0f}\u2032",
        f"×{ahead.times_ordinary[listed.player.id]:.1f}",
        ". ".join(notes),
    ]


def _paint_free(day: date, names: float, rows: list[list[str]], flow: Flow) -> None:
    flow.heading("No limit for the match")
    headers = ["Player", "Position", "Played", "Risk", "Relative", "   Note"]
    widths = [names, 84, -38, -72, -48, 0]
    # Cut at the end, since a cut in the middle would join two notes into a false one.
    letters = int((flow.width - sum(map(abs, widths))) / _LETTER_WIDTH)
    rows = [[*row[:-1], "   " + shorten(row[-1], letters, placeholder=" …")] for row in rows]
    flow.table(headers, widths, rows)
    dates = span_text(day - timedelta(days=RUN_DAYS), day - timedelta(days=1), year=False)
    flow.line(
        f"Played: match minutes on record, {dates} ({wording.UNKNOWN} not known). "
        "Relative: the risk minute for minute, against an ordinary player's.",
        SMALL,
        PAPER.muted,
    )


def _paint_swaps(rows: list[list[str]], flow: Flow) -> None:
    flow.table(["Match", "Gives minutes", "Takes them", "Days saved"], [80, 230, 0, -70], rows)


def _add_swaps(sheets: Sheets, sharing: Sharing, width: float) -> None:
    sheets.add(*_headed("Sharing the minutes", [_paragraph(words.gain(sharing), width)]))
    rows = [
        [
            wording.weekday(swap.day),
            words.gives(swap),
            words.takes(swap),
            words.days_saved(swap.days_saved),
        ]
        for swap in sharing.swaps
    ]
    sheets.add_rows(rows, TABLE_ROW, TABLE_ROW, _paint_swaps)


def _method(briefing: Briefing) -> str:
    return (
        "A limit is the tightest of a cap set by staff, the club's return ramp and its tolerance "
        f"of risk ({briefing.settings.tolerance}). {NO_PROOF} Risk is the chance of a non-contact "
        "time-loss injury in the minutes shown. Symptoms and examination come first."
    )


def _logged(name: str, decision: Decision, width: float) -> Block:
    estimate, made = decision.estimate, decision.made_at
    first = (
        f"{day_text(decision.day)}, {decision.session_type}: "
        f"{wording.decided(decision)}, by {decision.decided_by}. {decision.why[:_LONGEST_WHY]}"
    )
    then = (
        f"When logged{f' on {day_text(made)} at {made:%H:%M}' if made else ''}, the advice was: "
        f"{wording.limit(estimate).lower()}. {wording.risk(estimate)}."
    )
    return entry(name, first, then, width)


def _log(briefing: Briefing, player_id: int | None, width: float) -> list[Block]:
    since = briefing.day - timedelta(days=_LOG_DAYS)
    blocks = [
        _logged(name, decision, width)
        for name, decision in briefing.decisions
        if decision.day >= since and player_id in (None, decision.player_id)
    ]
    return _headed(f"Decision log since {day_text(since)}", blocks) if blocks else []


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    ahead, width = briefing.lookahead, room.width()
    if ahead is None:
        raise ValueError("The briefing must come from `reports.for_report`.")
    players = [listed for listed in briefing.players if player_id in (None, listed.player.id)]
    sheets, sessions = Sheets(room.height()), _sessions(briefing, ahead, players)
    match = sessions[0]
    sheets.add(*(_paragraph(notice, width, colour=PAPER.alert) for notice in briefing.notices))
    for session in sessions:
        sheets.add(*_limits(briefing, session, width))
    sheets.add(_paragraph(_method(briefing), width, SMALL, PAPER.muted))

    out = [listed for listed in players if listed.absence or not listed.is_allowed]
    if out:
        sheets.add(*_headed("Out", [_absentee(briefing, ahead, listed, width) for listed in out]))
    accounted = {listed.player.id for listed in (*out, *(pair[0] for pair in match.advised))}
    if missing := [listed.player.name for listed in players if listed.player.id not in accounted]:
        told = "No advice for the match, being unavailable then or not seen for weeks: "
        sheets.add(_paragraph(f"{told}{', '.join(missing)}.", width))

    if player_id is None:
        _add_swaps(sheets, ahead.sharing, width)
    free = [
        _free_row(ahead, listed, estimate)
        for listed, estimate in sorted(match.advised, key=lambda pair: -pair[1].minutes)
        if estimate.advice == "play" and not _is_held_back(briefing, listed, match.day)
    ]
    free.sort(key=lambda row: row[1])
    names = _NAME_WIDTHS[any(len(row[0]) > _LONG_NAME for row in free)]
    paint = partial(_paint_free, briefing.day, names)
    sheets.add_rows(free, TABLE_ROW, HEADING + 2 * TABLE_ROW, paint)
    sheets.add(*_log(briefing, player_id, width))
    summary = (
        f"{count(len(players), 'player')}: {len(match.limited)} limited for the match, "
        f"{len(out)} out"
    )
    laid_out = sheets.pages("Rest or play", summary)
    return [replace(page, signer="Signed, head of medical") for page in laid_out]
