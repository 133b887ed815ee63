"""Putting together one day's briefing."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

import numpy as np

from pitchload_engine.domain.briefing import (
    Briefing,
    Curve,
    Estimate,
    History,
    PlayerBriefing,
    Request,
    Week,
)
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.metrics import LOADS, METRICS
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workflows import explaining
from pitchload_engine.workflows.assessing import Assessment, Assessor
from pitchload_engine.workload.grid import Grid, Ints, Spell, build_grid
from pitchload_engine.workload.rolling import ACUTE_DAYS, CHRONIC_DAYS, Rolling
from pitchload_models import hazard
from pitchload_models.priors import Prior

HISTORY_DAYS = 182
_CURRENT_WITHIN_DAYS = 14
_IN_SQUAD_SESSION_DAYS = 40
_PREFERRED_LOADS = ("distance_m", "srpe", "player_load", "minutes")
_LONGEST_PLAN_MINUTES = 240


def default_day(records: Records, today: date) -> date:
    """Today, or the morning after the last session if the records stop well before it."""
    if records.sessions.empty:
        return today
    after = date.fromordinal(int(records.sessions["day"].max()) + 1)
    return today if 0 <= (today - after).days + 1 <= _CURRENT_WITHIN_DAYS else after


def _planned_type(grid: Grid, day: date) -> str:
    earlier = grid.sessions.loc[grid.sessions["day"] < day.toordinal(), "session_type"]
    only_matches = len(earlier) > 0 and (earlier == "match").all()
    return (
        "match"
        if only_matches or day.toordinal() in grid.records.fixtures["day"].to_numpy()
        else "training"
    )


def squad_rows(grid: Grid, column: int) -> Ints:
    """Those seen lately or injured lately, and those who have yet to have a session.

    Lately is counted in the club's own session days, so a close season drops no one.
    """
    sessions = grid.sessions[grid.sessions["column"] <= column]
    held = np.unique(sessions["column"])[-_IN_SQUAD_SESSION_DAYS:]
    since = int(held[0]) if len(held) == _IN_SQUAD_SESSION_DAYS else 0
    listed = set(sessions.loc[sessions["column"] >= since, "row"])
    listed |= {spell.row for spell in grid.spells if spell.back >= since and spell.onset <= column}
    ever = set(grid.records.sessions["player_id"].unique())
    listed |= {row for player_id, row in grid.rows.items() if player_id not in ever}
    return np.array(sorted(listed), dtype=np.int64)


def tier_of(times_usual: float, tiers: dict[str, float]) -> str:
    # By the figure as it is shown, so that "2.0 times" never has two tiers.
    return next(
        (name for name in ("high", "raised") if round(times_usual, 1) >= tiers[name]), "usual"
    )


def _as_it_stood(injury: Injury, day: date) -> Injury:
    return (
        replace(injury, return_date=None)
        if injury.return_date and injury.return_date > day
        else injury
    )


def _weeks(grid: Grid, rows: Ints, metric: str, through: int) -> list[Week]:
    restarts = grid.restarts(metric)
    rolling = Rolling(
        grid.load(metric)[rows, : through + 1],
        None if restarts is None else restarts[rows, : through + 1],
    )
    week = np.pad(
        rolling.load[:, -ACUTE_DAYS:],
        ((0, 0), (max(ACUTE_DAYS - through - 1, 0), 0)),
        constant_values=np.nan,
    )
    unknown = np.isnan(week).sum(axis=1)
    totals = np.where((week > 0).any(axis=1) | (unknown == 0), np.nansum(week, axis=1), np.nan)
    acwr = rolling.acwr(grid.records.settings.acwr_method)
    figures = [rolling.mean(CHRONIC_DAYS) * ACUTE_DAYS, acwr, rolling.monotony, rolling.strain]
    return [
        Week(METRICS[metric], totals[i], int(unknown[i]), *(float(f[i, -1]) for f in figures))
        for i in range(len(rows))
    ]


def _histories(
    grid: Grid, rows: Ints, days: int, metric: str, risks: list[Floats]
) -> list[History]:
    rolling = Rolling(grid.load(metric), grid.restarts(metric))
    injured = np.zeros(grid.shape, dtype=bool)
    for spell in grid.spells:
        injured[spell.row, spell.onset] = True
    marks = [grid.state, grid.played, injured, grid.out, grid.definition_changes(metric)]
    loads = [
        rolling.load,
        rolling.acute,
        rolling.chronic,
        rolling.acwr(grid.records.settings.acwr_method),
    ]
    marks, loads = ([values[rows, -days:] for values in group] for group in (marks, loads))
    for values in (*marks, *risks, *loads):
        values.flags.writeable = False
    return [History(*(values[i] for values in (*marks, *risks, *loads))) for i in range(len(rows))]


def _curve(assessment: Assessment, index: int, longest: float) -> Curve:
    minutes = np.linspace(0, longest, 61)
    log_hazard, spread = assessment.log_hazard[index], assessment.spread[index]
    levels = (
        log_hazard,
        log_hazard - spread,
        log_hazard + spread,
        assessment.usual_log_hazard[index],
    )
    return Curve(minutes, *(hazard.probability(level, minutes) for level in levels))


def make_briefing(
    records: Records, prior: Prior, request: Request, today: date, days: int = HISTORY_DAYS
) -> Briefing:
    day, settings = request.day or default_day(records, today), records.settings
    grid = build_grid(records, day, days)
    assessor = Assessor(grid, prior)
    column = grid.column(day)
    rows = squad_rows(grid, column)
    session_type = request.session_type or _planned_type(grid, day)

    # Every day of the history is assessed for the same planned session, so days compare.
    cell_rows, cell_columns = (
        np.repeat(rows, days),
        np.tile(np.arange(column - days + 1, column + 1), len(rows)),
    )
    is_match = np.full(len(cell_rows), session_type == "match")
    assessment = assessor.assess(cell_rows, cell_columns, is_match)
    minutes = assessor.features.usual_minutes(cell_rows, cell_columns, is_match)
    squad_minutes = assessor.features.squad_minutes(cell_columns, is_match)
    if request.minutes:
        minutes = squad_minutes = np.full(len(cell_rows), request.minutes)
    risks = np.array(
        [
            assessment.probability(minutes),
            *assessment.interval(minutes),
            assessment.usual(squad_minutes),
        ]
    )
    risks[
        :,
        grid.out[cell_rows, cell_columns]
        | (~grid.has_joined[cell_rows, cell_columns] & (cell_columns < column)),
    ] = np.nan
    stakes = assessor.stakes(column, is_match[:1], request.match_value or settings.match_value)
    certainty = settings.certainty if request.certainty is None else request.certainty

    def estimate(index: int, explainer: explaining.Explainer) -> Estimate:
        probability, low, high, usual = risks[:, index].tolist()
        limit = float(stakes.highest_risk(certainty)[0])
        longest = -np.log1p(-limit) / np.exp(assessment.log_hazard[index]) if limit < 1 else np.inf
        return Estimate(
            float(minutes[index]),
            probability,
            low,
            high,
            probability / usual,
            tier_of(probability / usual, prior.tiers),
            "rest" if probability > limit else "play",
            float(stakes.certainty(np.array([probability]))[0]),
            float(np.floor(longest))
            if longest < max(_LONGEST_PLAN_MINUTES, minutes[index])
            else None,
            explainer.reasons(assessment.reasons[index], minutes[index], squad_minutes[index]),
        )

    available = [metric for metric in LOADS if grid.sessions[metric].notna().any()]
    metric = next(
        (
            m
            for m in (request.metric, settings.load_metric, *_PREFERRED_LOADS, *available)
            if m in available
        ),
        "minutes",
    )
    through = int(grid.sessions["column"].max()) if len(grid.sessions) else None
    weeks = {m: _weeks(grid, rows, m, through) for m in available if through is not None}
    is_fresh = through is not None and column - through <= ACUTE_DAYS
    histories = _histories(grid, rows, days, metric, list(risks.reshape(4, len(rows), days)))
    spells: dict[int, list[Spell]] = defaultdict(list)
    for spell in grid.spells:
        spells[spell.row].append(spell)

    players, everyone = [], list(records.players.values())
    for i, row in enumerate(rows.tolist()):
        index, is_out = (i + 1) * days - 1, bool(grid.out[row, column])
        explainer = explaining.Explainer(assessor, row, column, spells[row])
        absence, age = explainer.absence(), assessor.features.age[row, column]
        found = None if is_out else estimate(index, explainer)
        players.append(
            PlayerBriefing(
                everyone[row],
                None if np.isnan(age) else float(age),
                "out" if is_out else "injured today" if absence else "available",
                absence,
                found,
                _curve(assessment, index, max(120, found.minutes)) if found else None,
                explainer.review(
                    None if absence else found, weeks[metric][i] if is_fresh and weeks else None
                ),
                histories[i],
                tuple(weeks[m][i] for m in weeks),
                tuple(_as_it_stood(spell.injury, day) for spell in reversed(spells[row])),
            )
        )
    window = np.arange(day.toordinal() - days + 1, day.toordinal() + 1)
    match_days = (grid.match_day & grid.squad_day)[rows, -days:].any(axis=0) | np.isin(
        window, records.fixtures["day"]
    )
    return Briefing(
        settings,
        day,
        None if through is None else grid.day(through),
        session_type,
        request.minutes,
        METRICS[metric],
        tuple(METRICS[m] for m in available),
        days,
        match_days,
        prior.tiers,
        tuple(players),
        explaining.basis(assessor, column),
        explaining.notices(assessor, column, through),
    )
