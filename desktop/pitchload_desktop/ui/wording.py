"""Figures in words, the same on screen and on paper."""

import math
from datetime import date, timedelta
from typing import NamedTuple

from pitchload_engine.domain.advice import Rung
from pitchload_engine.domain.briefing import (
    Briefing,
    DayState,
    Decision,
    Estimate,
    PlayerBriefing,
    Week,
)
from pitchload_engine.domain.entries import STATUSES
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.metrics import METRICS, Metric
from pitchload_engine.domain.planning import DECIDED
from pitchload_engine.domain.settings import ACWR_METHODS
from pitchload_engine.domain.text import day_text, span_text

UNKNOWN = "–"
TIER_MARKS = {"usual": "", "raised": "▲ Raised", "high": "▲▲ High"}
INJURY_HEADERS = ["Date", "Injury", "Mechanism", "Days lost"]
REGAINED_NOTE = (
    "Empty: under a week since the injury, too few days known, or the threshold has changed."
)
_SHORT_DIAGNOSIS = 22
_STATES = {
    DayState.UNKNOWN: "Load unknown",
    DayState.REST: "Rest day",
    DayState.OUT: "Out, no session",
    DayState.AWAY: "Away, load unknown",
    DayState.NOT_IN_SQUAD: "Not in the squad",
}


def percent(probability: float) -> str:
    if math.isnan(probability):
        return UNKNOWN
    return f"{probability:.{2 if probability < 0.00995 else 1 if probability < 0.0995 else 0}%}"


def number(value: float | None, decimals: int = 0) -> str:
    return UNKNOWN if value is None or math.isnan(value) else f"{value:,.{decimals}f}"


def amount(value: float, metric: Metric) -> str:
    return number(value) + (
        "" if metric.unit == "count" or math.isnan(value) else f" {metric.unit}"
    )


def with_unit(metric: Metric) -> str:
    return metric.label if metric.unit in ("count", "min") else f"{metric.label} ({metric.unit})"


_HEADINGS = {key: with_unit(metric) for key, metric in METRICS.items()} | {
    "session_type": "Type",
    "played_minutes": "Played",
    "hsr_m": "HSR (m)",
    "sprint_m": "Sprint (m)",
    "hmld_m": "HMLD (m)",
}


def heading(column: str) -> str:
    return _HEADINGS.get(column) or column.replace("_", " ").capitalize()


def interval(estimate: Estimate) -> str:
    return f"{percent(estimate.low).rstrip('%')}–{percent(estimate.high)}"


def against_usual(briefing: Briefing, estimate: Estimate) -> str:
    kind = "a match" if briefing.session_type == SessionType.MATCH else "training"
    times = estimate.times_usual
    return (
        f"about the usual for {kind}"
        if 0.85 <= times < 1.15
        else f"{times:.1f} times the usual for {kind}"
    )


def effect(factor: float) -> str:
    """Of one reason on the risk."""
    return f"{'▲' if factor >= 1 else '▼'} ×{factor:.2f}"


def expected(back: date, day: date) -> str:
    """Of a return that no one has recorded by `day`."""
    if back < day:
        return f"Overdue: was expected back on {day_text(back)}"
    return f"Expected back {'today' if back == day else f'on {day_text(back)}'}"


def absence(briefing: Briefing, listed: PlayerBriefing) -> str:
    """What keeps the player out, and until when."""
    back = listed.availability.return_to
    what = listed.absence or STATUSES[listed.availability.status]
    return f"{what}. {expected(back, briefing.day)}" if back else what


def why_no_estimate(briefing: Briefing, listed: PlayerBriefing) -> str:
    if listed.absence:
        return f"{absence(briefing, listed)}. No risk is estimated while they are out."
    if listed.awaits_estimate:
        return "Updating…"
    return "They have had no session for weeks. No risk is estimated until they have one."


def headline(briefing: Briefing, listed: PlayerBriefing) -> str:
    if listed.estimate is None and not listed.absence:
        return why_no_estimate(briefing, listed)
    if listed.estimate is None or listed.absence:
        absence = listed.absence or ""
        return f"{listed.status.capitalize()}: {absence[:1].lower()}{absence[1:]}"
    told = f"{percent(listed.estimate.probability)}, {against_usual(briefing, listed.estimate)}"
    return f"{limit(listed.estimate)}. Risk {told}" if listed.is_limited else told


def chance(briefing: Briefing, estimate: Estimate) -> str:
    return (
        f"The chance of a non-contact time-loss injury in {estimate.minutes:.0f} minutes of "
        f"{'a match' if briefing.session_type == 'match' else 'training'}: about 1 in "
        f"{1 / estimate.probability:,.0f}."
    )


def likely_range(estimate: Estimate) -> str:
    return f"Likely range {interval(estimate)} (80% interval)."


def meaning(briefing: Briefing, estimate: Estimate) -> str:
    return f"{chance(briefing, estimate)} {likely_range(estimate)}"


def limit(estimate: Estimate) -> str:
    if estimate.advice == "cap":
        return f"Up to {estimate.max_minutes:g} minutes"
    return "Rest" if estimate.advice == "rest" else "No limit"


def what_to_do(listed: PlayerBriefing) -> str:
    """The physio's status comes before the model's advice."""
    if listed.absence or listed.status == "no data":
        return listed.status.capitalize()
    if not listed.is_allowed:
        return (
            "No match"
            if listed.availability.can_take_part
            else STATUSES[listed.availability.status]
        )
    if listed.estimate is None:
        return "Updating…" if listed.awaits_estimate else "No data"
    if listed.availability.status == "modified" and not listed.is_limited:
        return STATUSES["modified"]
    return limit(listed.estimate)


def why(briefing: Briefing, listed: PlayerBriefing) -> str:
    """It follows `what_to_do`."""
    held = f"{listed.availability.note}. " if listed.availability.hold else ""
    if listed.estimate is None or listed.absence:
        return held + why_no_estimate(briefing, listed)
    if listed.advice is None:
        return f"{held}No advice is given, and the risk takes no account of this status."
    return why_limit(listed.estimate)


def why_limit(estimate: Estimate) -> str:
    reason = estimate.limit_reason or "Nothing on record calls for fewer minutes"
    closing = "This is not a clearance" * (estimate.advice == "play")
    return " ".join(f"{part}." for part in (reason, estimate.caveat, closing) if part)


def risk(estimate: Estimate) -> str:
    return (
        f"Risk {percent(estimate.probability)} ({interval(estimate)}) in "
        f"{estimate.minutes:.0f} minutes"
    )


def about(listed: PlayerBriefing) -> str:
    age = None if listed.age is None else f"aged {math.floor(listed.age)}"
    return ", ".join(filter(None, (listed.player.position, age, limits(listed).lower())))


def data_through(briefing: Briefing) -> str:
    return (
        f"Data through {briefing.data_through:%a} {day_text(briefing.data_through)}"
        if briefing.data_through
        else "No sessions yet"
    )


def limits(listed: PlayerBriefing) -> str:
    """Empty for a player who is fully available."""
    known = listed.availability
    cap = "" if known.minutes_cap is None else f", at most {known.minutes_cap:g} minutes"
    return "" if known.status == "full" else f"{STATUSES[known.status]}{cap}"


def week_dates(briefing: Briefing) -> str:
    """Of the totals over seven days, which end with the data."""
    last = briefing.data_through
    return span_text(last - timedelta(days=6), last) if last else "No data"


def week_headers(briefing: Briefing) -> list[str]:
    return [week_dates(briefing), "Total", "Mean week", "ACWR", "Monotony"]


def acwr_name(briefing: Briefing) -> str:
    return f"ACWR ({ACWR_METHODS[briefing.settings.acwr_method]})"


def week_total(week: Week) -> str:
    """Marked where it lacks some days, or rests on estimates."""
    mark = "≥ " if week.unknown_days else "≈ " if week.estimated_days else ""
    return mark * (week.total > 0) + number(week.total)


def week_rows(listed: PlayerBriefing) -> list[list[str]]:
    return [
        [
            heading("hmld_m") if w.metric.key == "hmld_m" else with_unit(w.metric),
            week_total(w),
            number(w.usual_total),
            number(w.acwr, 2),
            number(w.monotony, 1),
        ]
        for w in listed.weeks
    ]


def week_note(briefing: Briefing) -> str:
    return (
        f"Mean week: of the last four. {acwr_name(briefing)}: 1 is their recent level. "
        f"≥\u00a0some days unknown, ≈\u00a0some estimated, {UNKNOWN}\u00a0not enough data."
    )


def briefly(injury: Injury) -> str:
    """For a narrow column. A long diagnosis follows the site, since its end may be cut off."""
    if not injury.diagnosis or len(injury.diagnosis) > _SHORT_DIAGNOSIS:
        return injury_row(injury)[1]
    return injury.diagnosis + f", {injury.side}" * bool(injury.side)


def injury_row(injury: Injury) -> list[str]:
    what = injury.label.removesuffix(" injury").capitalize() if injury.body_area else ""
    lost = (
        str(injury.days_lost)
        if injury.days_lost is not None
        else f"Due {day_text(injury.expected_return)}"
        if injury.expected_return
        else "Still out"
        if injury.tracks_return
        else UNKNOWN
    )
    return [
        day_text(injury.injury_date),
        ": ".join(filter(None, (what, injury.diagnosis))) or "Not coded",
        (injury.mechanism or UNKNOWN).capitalize(),
        lost,
    ]


def day_details(briefing: Briefing, listed: PlayerBriefing, index: int) -> str:
    """Everything about one player's day, for hovering."""
    history, day = listed.history, briefing.date_at(index)
    lines = [f"{listed.player.name}, {day:%a} {day_text(day)}"]
    if not math.isnan(chance := history.probability[index]):
        lines.append(
            f"Risk that morning {percent(chance)} ({percent(history.low[index])} to "
            f"{percent(history.high[index])}), {chance / history.usual[index]:.1f} times the usual"
        )
    load = (
        "unknown"
        if math.isnan(history.load[index])
        else amount(history.load[index], briefing.metric)
    )
    told = _STATES.get(DayState(history.state[index]), f"{briefing.metric.label}: {load}")
    lines.append(
        f"{briefing.metric.label}: about {load}, estimated" if history.estimated[index] else told
    )
    lines.append(
        f"{acwr_name(briefing)}: "
        + ("not enough data" if math.isnan(history.acwr[index]) else number(history.acwr[index], 2))
    )
    marks = {
        "Match": history.match,
        "Injured": history.injured,
        "Out injured": history.out,
        "The vendor or its threshold changed": history.redefined,
    }
    return "\n".join(lines + [text for text, days in marks.items() if days[index]])


def decided(decision: Decision) -> str:
    if decision.decided == "cap":
        return f"Up to {decision.minutes:g} minutes"
    return DECIDED[decision.decided] + (
        f" ({decision.minutes:.0f} min)" if decision.minutes else ""
    )


class Standing(NamedTuple):
    """What holds for a session, in falling order of size on the page."""

    what: str
    why: str
    decided: str
    """Empty where there is nothing to decide."""


def standing(estimate: Estimate, decision: Decision | None) -> Standing:
    """A decision that differs from the advice takes its place."""
    advised = limit(estimate), why_limit(estimate)
    if decision is None:
        return Standing(*advised, "" if estimate.rung in (None, Rung.STAFF) else "Not yet decided")
    if decision.decided == estimate.advice and estimate.max_minutes in (None, decision.minutes):
        return Standing(*advised, f"Accepted by {decision.decided_by}")
    told = f"Decided by {decision.decided_by}. The advice now: {limit(estimate).lower()}"
    if estimate.limit_reason not in ("", decision.why):
        told += f". {estimate.limit_reason}"
    return Standing(decided(decision), f"{decision.why.rstrip('.')}.", told)


def weekday(day: date) -> str:
    return f"{day:%a} {day_text(day, year=False)}"
