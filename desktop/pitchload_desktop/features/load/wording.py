"""The load report and the week in words, the same on screen and on paper."""

import math
from collections.abc import Sequence
from itertools import accumulate

from pitchload_desktop.features.load.board import Cell, Tone
from pitchload_desktop.ui.wording import UNKNOWN, number
from pitchload_engine.domain.load_report import (
    ESTIMATED,
    PARTIAL,
    LoadReport,
    TargetDay,
    TargetWeek,
    TopUp,
    scale_of,
)
from pitchload_engine.domain.metrics import METRICS, Metric
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.domain.text import count, day_text, some, span_text

OFF_TARGET = 0.25
_MOST_NAMED, _NAMES_LENGTH = 6, 110
_SHORT = {
    "hsr_m": "HSR",
    "sprint_m": "Sprint",
    "hmld_m": "HMLD",
    "accelerations": "Accels",
    "decelerations": "Decels",
    "acceleration_m": "Accel dist.",
    "deceleration_m": "Decel dist.",
    "hr_mean_bpm": "Mean HR",
    "hr_max_bpm": "Peak HR",
    "srpe": "RPE load",
}
_KEY_MEASURES = ("distance_m", "hsr_m", "srpe", "accelerations", "player_load")
_OFF = f"▲▼ Over {OFF_TARGET:.0%} off target."
_TICK = "The line under a bar is the target."
REPORT_LEGEND = (
    f"Shaded rows are averages. {PARTIAL} A day or session has no data, so the total may be "
    f"higher. {ESTIMATED} Estimated. {UNKNOWN} No figure. {_OFF} {_TICK} "
    f"Own match: the player's median full match ({ESTIMATED} their position's, until they have "
    "three). Targets cover training days with data. A match's minutes are those played."
)
WEEK_LEGEND = (
    f"{_TICK} A figure in brackets is still to come. ? No data: the day counts on neither side. "
    f"{ESTIMATED} Estimated. {_OFF} Matches have no target. Still needs is never more "
    "than a quarter above what is planned for the days left. "
    "The squad's figures are of those with a target. "
    "Players outside full training have a target only where their minutes are set."
)


def short(measure: Metric) -> str:
    return _SHORT.get(measure.key, measure.label)


def shortest(measure: Metric) -> str:
    return {"distance_m": "Dist.", "srpe": "sRPE", "player_load": "Load"}.get(
        measure.key, short(measure)
    )


def _in_a_sentence(measure: Metric) -> str:
    return measure.label[0].lower() + measure.label[1:]


def key_measures(measures: Sequence[Metric], most: int = 3) -> list[Metric]:
    """Those whose shares are shown. Minutes serve where the club has nothing else."""
    keys = [measure.key for measure in measures]
    listed = [key for key in _KEY_MEASURES if key in keys] or ["minutes"] * ("minutes" in keys)
    return [METRICS[key] for key in listed[:most]]


def amount(value: float, measure: Metric) -> str:
    """Such as "340 m HSR" or "25 accels"."""
    name = short(measure) if short(measure)[:3].isupper() else short(measure).lower()
    unit = "m" * (scale_of(measure).unit == "m")
    return " ".join(filter(None, (number(value), unit, name * (measure.key != "distance_m"))))


def target_cell(share: float, tip: str = "") -> Cell:
    if math.isnan(share):
        return Cell(UNKNOWN, tone=Tone.FAINT)
    if abs(round(share, 2) - 1) <= OFF_TARGET:
        return Cell(f"{share:.0%}", share, tip=tip)
    arrow, tone = ("▲", Tone.HIGH) if share > 1 else ("▼", Tone.LOW)
    return Cell(f"{arrow}{share:.0%}", share, tone=tone, tip=tip)


def _few(names: list[str]) -> str:
    """As many as fit about one line."""
    fitting = sum(length <= _NAMES_LENGTH for length in accumulate(map(len, names)))
    return some(names, min(max(fitting, 1), _MOST_NAMED))


def _off_target(shares: dict[str, float], above: str, below: str) -> list[str]:
    """When most players are off the same way it was the session, so they are only counted."""
    told, judged = [], sum(not math.isnan(share) for share in shares.values())
    for words, tone in ((above, Tone.HIGH), (below, Tone.LOW)):
        names = [name for name, share in shares.items() if target_cell(share).tone is tone]
        names.sort(key=lambda name: -abs(shares[name] - 1))
        if len(names) > max(judged / 2, _MOST_NAMED):
            told.append(f"{words}: {len(names)} of {judged} players.")
        elif names:
            told.append(f"{words}: {_few([f'{name} {shares[name]:.0%}' for name in names])}.")
    return told


def report_subtitle(report: LoadReport) -> str:
    took_part = count(sum(row.sessions > 0 for row in report.rows), "player")
    return " · ".join(filter(None, (report.team, report.description, took_part)))


def report_findings(report: LoadReport) -> list[str]:
    """What to take from it, the squad first."""
    if not report.groups:
        return [report.why_empty]
    told: list[str] = []
    measures = key_measures(report.measures, 2)
    squad = {measure: report.squad.figures[measure.key].of_target for measure in measures}
    if known := [measure for measure, share in squad.items() if not math.isnan(share)]:
        parts = [f"{squad[measure]:.0%} of its {_in_a_sentence(measure)}" for measure in known]
        name = _in_a_sentence(known[0])
        shares = {row.name: row.figures[known[0].key].of_target for row in report.rows}
        if report.may_be_match:
            told.append(
                "Was this a match? The files do not say, and a match has no target. "
                f"Against a training day's, the squad did {' and '.join(parts)}."
            )
        else:
            told.append(f"Against target, the squad did {' and '.join(parts)}.")
            told += _off_target(shares, f"Well over on {name}", f"Well under on {name}")
    if missing := [row.name for row in report.rows if row.days_missing]:
        one_day = report.covered.is_one_day
        told.append(
            f"No data: {_few(missing)}."
            if one_day
            else f"{count(len(missing), 'player has', 'players have')} days with no data."
        )
    return [*told, *report.notes]


def day_heading(day: TargetDay) -> str:
    if day.kind is DayKind.MATCH:
        return f"v {day.opponent}" if day.opponent else "Match"
    return "Rest" if day.kind is DayKind.REST else day.code or "Training"


def week_dates(week: TargetWeek) -> str:
    return span_text(week.period.first, week.period.last)


def week_subtitle(week: TargetWeek) -> str:
    through = week.data_through
    data = f"Data to {through:%a} {day_text(through, year=False)}" if through else "No data yet"
    return " · ".join(filter(None, (week.heading, data)))


def week_findings(week: TargetWeek) -> list[str]:
    told = []
    for measure in week.measures[:1]:
        courses = {player.name: player.courses[measure.key] for player in week.players}
        if due := sum(course.due for course in courses.values()):
            done = sum(course.done for course in courses.values())
            name = _in_a_sentence(measure)
            told.append(f"So far the squad has done {done / due:.0%} of the {name} planned.")
        ahead = [day.planned[measure.key] for day in week.days if day.is_ahead]
        if ahead := [planned for planned in ahead if planned > 0]:
            days = count(len(ahead), "training day")
            told.append(f"To come: {amount(sum(ahead), measure)} a player, over {days}.")
        shares = {name: course.of_due for name, course in courses.items()}
        told += _off_target(shares, "Well ahead", "Well behind")
    return [*told, *week.notes]


def top_up_heading(week: TargetWeek) -> str:
    days = sorted({top_up.match_day for top_up in week.top_ups})
    return "Top-ups after " + " and ".join(f"{day:%a} {day_text(day, year=False)}" for day in days)


def top_up_played(top_up: TopUp) -> str:
    if math.isnan(top_up.minutes):
        return "No data: if unused"
    if not top_up.minutes:
        return "Did not play"
    return f"Played {ESTIMATED * top_up.minutes_are_estimated}{top_up.minutes:.0f} min"


def top_up_needs(top_up: TopUp, most: int | None = None) -> str:
    needs = [(METRICS[key], value) for key, value in top_up.needs.items() if value >= 1]
    return ", ".join(amount(value, measure) for measure, value in needs[:most])
