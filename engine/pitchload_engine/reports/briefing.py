"""The facts of one day's briefing: statuses, injuries, loads and open questions."""

from datetime import date

import numpy as np

from pitchload_engine.domain.briefing import (
    Briefing,
    History,
    PlayerBriefing,
    Request,
    Week,
)
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.injuries import as_it_stood
from pitchload_engine.domain.loose_ends import Lapsed
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.planning import Length, session_length
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical.prompts import Prompt, Topic
from pitchload_engine.reports import loose_ends
from pitchload_engine.reports.narrowing import coming_days, match_days, planned_type
from pitchload_engine.risk import reasons
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.risk.reasons import Explainer
from pitchload_engine.workload.availability import availability
from pitchload_engine.workload.grid import Grid, Ints
from pitchload_engine.workload.loads import Load, load_metrics
from pitchload_engine.workload.rolling import ACUTE_DAYS

_IN_SQUAD_SESSION_DAYS = 40
_LONGEST_BREAK_DAYS = 120
_ASKED_WITHIN_DAYS = 365


def _lately_since(grid: Grid, rows: Ints, columns: Ints, column: int) -> Ints:
    """By row. A team whose break runs on while another trains counts its own session days."""

    def first_of_latest(columns: Ints) -> int:
        held = np.flatnonzero(np.bincount(columns))[-_IN_SQUAD_SESSION_DAYS:]
        return int(held[0]) if len(held) == _IN_SQUAD_SESSION_DAYS else 0

    since, teams = np.full(len(grid.rows), first_of_latest(columns)), grid.team[rows, columns]
    for team in np.unique(teams[columns >= column - _LONGEST_BREAK_DAYS]):
        since[grid.team[:, column] == team] = first_of_latest(columns[teams == team])
    return since


def squad_rows(grid: Grid, column: int) -> Ints:
    """Those seen lately or injured lately, those yet to have a session, and dated members.

    Lately is counted in the club's own session days, so a close season drops no one.
    Those who have stopped appearing are left out, unless they are said to be still here.
    """
    rows, columns = (places[grid.placed.cells[1] <= column] for places in grid.placed.cells)
    since = _lately_since(grid, rows, columns, column)
    listed = set(rows[columns >= since[rows]].tolist())
    listed |= {
        absence.row
        for absence in grid.absences
        if absence.back >= since[absence.row] and absence.onset <= column
    }
    ever = set(grid.records.sessions["player_id"].unique())
    listed |= {row for player_id, row in grid.rows.items() if player_id not in ever}
    listed |= {
        row
        for row, player in enumerate(grid.records.players.values())
        if player.joined or player.left
    }
    lapsed = loose_ends.lapsed(grid, column)
    listed |= {row for row, lapse in lapsed.items() if lapse.is_vouched_for}
    listed -= {row for row, lapse in lapsed.items() if not lapse.is_vouched_for}
    return np.array(sorted(row for row in listed if grid.is_member[row, column]), dtype=np.int64)


def status_on(grid: Grid, row: int, column: int) -> Status:
    injuries = [
        absence.injury
        for absence in grid.absences_by_row[row]
        if absence.is_time_loss and absence.onset <= column < absence.back
    ]
    return availability(
        grid.records,
        grid.statuses,
        list(grid.rows)[row],
        grid.day(column),
        injuries,
    )


def _to_ask_about(
    grid: Grid, column: int, lapsed: dict[int, loose_ends.Lapse]
) -> tuple[Lapsed, ...]:
    players = list(grid.records.players.values())
    found = [
        Lapsed(players[row], grid.day(lapse.last_seen), status_on(grid, row, column))
        for row, lapse in lapsed.items()
        if not (lapse.is_vouched_for or players[row].left)
        and column - lapse.last_seen <= _ASKED_WITHIN_DAYS
    ]
    return tuple(sorted(found, key=lambda lapse: lapse.last_seen, reverse=True))


def _lengths(features: Features, row: int, column: int) -> dict[SessionType, Length]:
    kinds = SessionType.TRAINING, SessionType.MATCH
    columns, is_match = np.full(2, column), np.array([False, True])
    own = features.usual_minutes(np.full(2, row), columns, is_match).tolist()
    squads = features.squad_minutes(columns, is_match).tolist()
    return {
        kind: session_length(features.grid.records.settings, kind, *usual)
        for kind, *usual in zip(kinds, own, squads, strict=True)
    }


def _weeks(load: Load, rows: Ints, through: int, acwr_method: str) -> list[Week]:
    days = slice(max(through - ACUTE_DAYS + 1, 0), through + 1)
    week = load.values[rows, days]
    unknown = ACUTE_DAYS - np.sum(~np.isnan(week), axis=1)
    totals = np.where((week > 0).any(axis=1) | (unknown == 0), np.nansum(week, axis=1), np.nan)
    estimated = load.estimated[rows, days].sum(axis=1)
    chronic, *others = (figure[rows] for figure in load.rolling.week_to(through, acwr_method))
    columns = [totals, unknown, estimated, chronic * ACUTE_DAYS, *others]
    return [
        Week(METRICS[load.metric], *values)
        for values in zip(*(c.tolist() for c in columns), strict=True)
    ]


def _histories(grid: Grid, rows: Ints, days: int, load: Load) -> list[History]:
    """With every risk unknown."""
    injured = np.zeros(grid.shape, dtype=bool)
    for absence in grid.absences:
        if absence.onset >= 0:
            injured[absence.row, absence.onset] = True
    method, last = grid.records.settings.acwr_method, grid.shape[1] - 1
    recent = load.rolling.between(0 if method == "ewma" else last + 1 - days, last)
    marks = [grid.state, grid.played, injured, grid.out, load.redefined, load.estimated]
    loads = [load.values, recent.acute, recent.chronic, recent.acwr(method)]
    series = [
        *(values[rows, -days:] for values in marks),
        *np.full((4, len(rows), days), np.nan),
        *(values[rows, -days:] for values in loads),
    ]
    for values in series:
        values.flags.writeable = False
    return [History(*(values[index] for values in series)) for index in range(len(rows))]


def _player(
    explainer: Explainer,
    history: History,
    weeks: tuple[Week, ...],
    *,
    team: int,
    habits: dict[date, str],
    has_lapsed: bool,
    is_match: bool,
) -> PlayerBriefing:
    grid, features = explainer.assessor.grid, explainer.assessor.features
    cell = explainer.row, explainer.column
    absence, age, known = explainer.absence(), float(features.age[cell]), status_on(grid, *cell)
    if grid.out[cell]:
        status = "out"
    elif absence:
        status = "injured today"
    elif known.status == Availability.FULL:
        status = "no data" if has_lapsed else "available"
    else:
        status = known.status.value
    return PlayerBriefing(
        player=list(grid.records.players.values())[explainer.row],
        age=None if np.isnan(age) else age,
        status=status,
        absence=absence,
        estimate=None,
        curve=None,
        review=explainer.review(None, None),
        history=history,
        weeks=weeks,
        outlook=None,
        lengths=_lengths(features, *cell),
        team=team,
        habits=habits,
        availability=known,
        injuries=tuple(
            as_it_stood(past.injury, grid.day(cell[1])) for past in reversed(explainer.absences)
        ),
        is_allowed=known.can_play if is_match else known.can_take_part,
        awaits_estimate=not (grid.out[cell] or has_lapsed),
    )


def make_facts(
    assessor: Assessor, request: Request, days: int, to_settle: list[Prompt]
) -> Briefing:
    """For the whole club, on the last day of the assessor's grid. No model is fitted or run."""
    grid, features = assessor.grid, assessor.features
    settings, column = grid.records.settings, grid.shape[1] - 1
    day, rows = grid.day(column), squad_rows(grid, column)
    session_type = request.session_type or planned_type(grid, day, request.team)
    metric, available = load_metrics(grid, request.metric)
    through = int(grid.sessions["column"].max()) if len(grid.sessions) else None
    weeks = [
        grid.kept.get(
            _weeks, features.load(name), rows, through or 0, settings.acwr_method, name=name
        )
        for name in available
    ]
    histories = _histories(grid, rows, days, features.load(metric))
    lapsed = loose_ends.lapsed(grid, column)
    teams = grid.records.teams
    numbers = [number or teams.main for number in grid.team[rows, column].tolist()]
    habits = {number: coming_days(grid, day, teams.names[number]) for number in set(numbers)}
    players = tuple(
        _player(
            Explainer(assessor, row, column, grid.absences_by_row[row]),
            histories[index],
            tuple(of_metric[index] for of_metric in weeks),
            team=numbers[index],
            habits=habits[numbers[index]],
            has_lapsed=row in lapsed,
            is_match=session_type == SessionType.MATCH,
        )
        for index, row in enumerate(rows.tolist())
    )
    main = teams.teams[0]
    return Briefing(
        settings=settings,
        day=day,
        data_through=None if through is None else grid.day(through),
        session_type=session_type,
        minutes=request.minutes,
        metric=METRICS[metric],
        metrics=tuple(METRICS[name] for name in available),
        days=days,
        match_days=match_days(grid, [listed.player.id for listed in players], main, days),
        tiers=assessor.prior.tiers,
        players=players,
        basis="",
        notices=reasons.notices(assessor, column, through),
        match_value=request.match_value or settings.match_value,
        certainty=settings.certainty if request.certainty is None else request.certainty,
        lapsed=_to_ask_about(grid, column, lapsed),
        reappeared=loose_ends.reappeared(grid, through or 0),
        silent_days=loose_ends.silent_days(grid, rows, through or 0),
        misdated=loose_ends.misdated(grid.records),
        reminders=tuple(
            f"{grid.records.players[prompt.player_id].name}: {prompt.text}."
            for prompt in to_settle
            if prompt.topic in (Topic.STAND_DOWN, Topic.TRAINED_WHILE_ILL)
        ),
        request=replace(request, team=None),
        is_updating=True,
    )
