"""Putting together one day's briefing."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from pitchload_engine.domain.briefing import (
    Briefing,
    Decision,
    History,
    Lapsed,
    Outlook,
    PlayerBriefing,
    Request,
    Week,
)
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.planning import PLANNED_DAYS, Length, session_length
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports import loose_ends
from pitchload_engine.risk import reasons
from pitchload_engine.risk.advice import Advisor
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.risk.outlooks import outlooks
from pitchload_engine.workload.availability import availability
from pitchload_engine.workload.grid import Grid, Ints
from pitchload_engine.workload.habits import habits
from pitchload_engine.workload.loads import Load, load_metrics
from pitchload_engine.workload.rolling import ACUTE_DAYS

_IN_SQUAD_SESSION_DAYS = 40
_ASKED_WITHIN_DAYS = 365


def _planned_type(grid: Grid, day: date) -> str:
    earlier = grid.sessions.loc[grid.sessions["day"] < day.toordinal(), "session_type"]
    only_matches = len(earlier) > 0 and (earlier == "match").all()
    return "match" if only_matches or day in grid.records.fixtures else "training"


def squad_rows(grid: Grid, column: int) -> Ints:
    """Those seen lately or injured lately, those yet to have a session, and dated members.

    Lately is counted in the club's own session days, so a close season drops no one.
    Those who have stopped appearing are left out, unless they are said to be still here.
    """
    sessions = grid.sessions[grid.sessions["column"] <= column]
    held = np.unique(sessions["column"])[-_IN_SQUAD_SESSION_DAYS:]
    since = int(held[0]) if len(held) == _IN_SQUAD_SESSION_DAYS else 0
    listed = set(sessions.loc[sessions["column"] >= since, "row"])
    listed |= {
        spell.row for spell in grid.absences if spell.back >= since and spell.onset <= column
    }
    ever = set(grid.records.sessions["player_id"].unique())
    listed |= {row for player_id, row in grid.rows.items() if player_id not in ever}
    listed |= {
        row for row, one in enumerate(grid.records.players.values()) if one.joined or one.left
    }
    lapsed = loose_ends.lapsed(grid, column)
    listed |= {row for row, one in lapsed.items() if one.is_vouched_for}
    listed -= {row for row, one in lapsed.items() if not one.is_vouched_for}
    return np.array(sorted(row for row in listed if grid.is_member[row, column]), dtype=np.int64)


def status_on(grid: Grid, row: int, column: int) -> Status:
    injuries = [
        one.injury
        for one in grid.absences
        if one.row == row and one.is_time_loss and one.onset <= column < one.back
    ]
    return availability(
        grid.records,
        grid.statuses,
        list(grid.rows)[row],
        grid.day(column),
        injuries,
    )


def _to_ask_about(grid: Grid, column: int) -> tuple[Lapsed, ...]:
    players = list(grid.records.players.values())
    found = [
        Lapsed(players[row], grid.day(one.last_seen), status_on(grid, row, column))
        for row, one in loose_ends.lapsed(grid, column).items()
        if not (one.is_vouched_for or players[row].left)
        and column - one.last_seen <= _ASKED_WITHIN_DAYS
    ]
    return tuple(sorted(found, key=lambda one: one.last_seen, reverse=True))


def _lengths(features: Features, row: int, column: int) -> dict[str, Length]:
    kinds, columns, is_match = ("training", "match"), np.full(2, column), np.array([False, True])
    own = features.usual_minutes(np.full(2, row), columns, is_match).tolist()
    squads = features.squad_minutes(columns, is_match).tolist()
    return {
        kind: session_length(features.grid.records.settings, kind, *usual)
        for kind, *usual in zip(kinds, own, squads, strict=True)
    }


def _as_it_stood(injury: Injury, day: date) -> Injury:
    is_still_out = injury.return_date and injury.return_date > day
    return replace(injury, return_date=None) if is_still_out else injury


def _weeks(load: Load, rows: Ints, through: int, acwr_method: str) -> list[Week]:
    days = slice(max(through - ACUTE_DAYS + 1, 0), through + 1)
    rolling, week = load.rolling, load.values[rows, days]
    unknown = ACUTE_DAYS - np.sum(~np.isnan(week), axis=1)
    totals = np.where((week > 0).any(axis=1) | (unknown == 0), np.nansum(week, axis=1), np.nan)
    estimated = load.estimated[rows, days].sum(axis=1)
    figures = [
        rolling.chronic * ACUTE_DAYS,
        rolling.acwr(acwr_method),
        rolling.monotony,
        rolling.strain,
    ]
    columns = [totals, unknown, estimated, *(figure[rows, through] for figure in figures)]
    return [
        Week(METRICS[load.metric], *values)
        for values in zip(*(c.tolist() for c in columns), strict=True)
    ]


def _histories(grid: Grid, rows: Ints, days: int, load: Load, risks: Floats) -> list[History]:
    injured = np.zeros(grid.shape, dtype=bool)
    for spell in grid.absences:
        if spell.onset >= 0:
            injured[spell.row, spell.onset] = True
    acwr = load.rolling.acwr(grid.records.settings.acwr_method)
    marks = [grid.state, grid.played, injured, grid.out, load.redefined, load.estimated]
    loads = [load.values, load.rolling.acute, load.rolling.chronic, acwr]
    series = [
        *(v[rows, -days:] for v in marks),
        *risks.reshape(4, len(rows), days),
        *(v[rows, -days:] for v in loads),
    ]
    for values in series:
        values.flags.writeable = False
    return [History(*(values[index] for values in series)) for index in range(len(rows))]


def _player(
    advisor: Advisor,
    index: int,
    minutes: float | None,
    history: History,
    weeks: dict[str, Week],
    main: Week | None,
    outlook: Outlook | None,
    *,
    has_lapsed: bool,
) -> PlayerBriefing:
    grid, explainer = advisor.assessor.grid, advisor.explainer(index)
    cell = explainer.row, explainer.column
    absence, age = explainer.absence(), float(advisor.assessor.features.age[cell])
    estimate, known = None, status_on(grid, *cell)
    unhurt = "available" if known.status == "full" else known.status
    if has_lapsed and known.status == "full":
        unhurt = "no data"
    if not (grid.out[cell] or has_lapsed):
        own, squad = float(advisor.usual_minutes[index]), float(advisor.squad_minutes[index])
        estimate = advisor.estimate(index, minutes or own, minutes or squad)
    return PlayerBriefing(
        player=list(grid.records.players.values())[explainer.row],
        age=None if np.isnan(age) else age,
        status="out" if grid.out[cell] else "injured today" if absence else unhurt,
        absence=absence,
        estimate=estimate,
        curve=advisor.curve(index, max(120, estimate.minutes)) if estimate else None,
        review=explainer.review(None if absence else estimate, main),
        history=history,
        weeks=tuple(weeks.values()),
        outlook=outlook,
        lengths=_lengths(advisor.assessor.features, *cell),
        availability=known,
        injuries=tuple(
            _as_it_stood(s.injury, grid.day(cell[1])) for s in reversed(explainer.absences)
        ),
    )


def make_briefing(
    headline: Ensemble, request: Request, days: int, decisions: list[Decision], progress: Progress
) -> Briefing:
    """For the last day of the headline's grid."""
    assessor, grid, features = headline.assessor, headline.assessor.grid, headline.assessor.features
    settings, column = grid.records.settings, grid.shape[1] - 1
    day, rows = grid.day(column), squad_rows(grid, column)
    session_type = request.session_type or _planned_type(grid, day)

    # Every day of the history is assessed for the same planned session, so days compare.
    window = np.arange(column - days + 1, column + 1)
    cells = (
        np.repeat(rows, days),
        np.tile(window, len(rows)),
        np.full(len(rows) * days, session_type == "match"),
    )
    forecast = headline.forecast(*cells, progress)
    minutes = features.usual_minutes(*cells), features.squad_minutes(*cells[1:])
    risks = forecast.figures(
        *(np.full(len(usual), request.minutes) if request.minutes else usual for usual in minutes)
    )
    risks[:, grid.out[cells[:2]] | (~grid.has_joined[cells[:2]] & (cells[1] < column))] = np.nan
    lapsed = loose_ends.lapsed(grid, column)
    for row, one in lapsed.items():
        risks[:, (cells[0] == row) & (cells[1] > one.last_seen)] = np.nan
    today = np.flatnonzero(cells[1] == column)
    advisor = Advisor(
        assessor,
        rows,
        cells[1][today],
        cells[2][today],
        forecast.take(today),
        request.match_value,
        request.certainty,
    )

    metric, available = load_metrics(grid, request.metric)
    through = int(grid.sessions["column"].max()) if len(grid.sessions) else None
    weeks = {
        one: _weeks(features.load(one), rows, through or 0, settings.acwr_method)
        for one in available
    }
    is_fresh = through is not None and column - through <= ACUTE_DAYS
    opinions, players = outlooks(headline.nets, headline.windows, rows, column), []
    for index, history in enumerate(_histories(grid, rows, days, features.load(metric), risks)):
        own = {one: found[index] for one, found in weeks.items()}
        players.append(
            _player(
                advisor,
                index,
                request.minutes,
                history,
                own,
                own.get(metric) if is_fresh else None,
                opinions[index] if headline.nets and rows[index] not in lapsed else None,
                has_lapsed=rows[index] in lapsed,
            )
        )
    on_fixture = np.array([grid.day(one) in grid.records.fixtures for one in window.tolist()])
    return Briefing(
        settings=settings,
        day=day,
        data_through=None if through is None else grid.day(through),
        session_type=session_type,
        minutes=request.minutes,
        metric=METRICS[metric],
        metrics=tuple(METRICS[one] for one in available),
        days=days,
        match_days=(grid.match_day & grid.squad_day)[rows, -days:].any(axis=0) | on_fixture,
        tiers=assessor.prior.tiers,
        players=tuple(players),
        basis=reasons.basis(assessor, column),
        notices=(*reasons.notices(assessor, column, through), *headline.switched_off.values()),
        match_value=request.match_value or settings.match_value,
        certainty=settings.certainty if request.certainty is None else request.certainty,
        decisions=tuple((grid.records.players[one.player_id].name, one) for one in decisions),
        habits=habits(grid, [day + timedelta(days=n) for n in range(PLANNED_DAYS)]),
        lapsed=_to_ask_about(grid, column),
        reappeared=loose_ends.reappeared(grid, through or 0),
        silent_days=loose_ends.silent_days(grid, rows, through or 0),
        misdated=loose_ends.misdated(grid.records),
    )
