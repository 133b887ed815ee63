"""One week, Monday to Sunday: planned against actual, and what each player still needs."""

from collections.abc import Iterator
from datetime import date

import numpy as np

from pitchload_engine.domain.load_report import (
    Course,
    Period,
    PlayerWeek,
    TargetDay,
    TargetWeek,
    Template,
    TopUp,
)
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.targets import CODES, WEEK_DAYS, DayKind
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.load_squad import listed_rows, main_team, team_label
from pitchload_engine.workload.dailies import mean, total
from pitchload_engine.workload.grid import Ints
from pitchload_engine.workload.targets import Targets

_TOP_UP_DAYS = 3
_WORTH_TOPPING_UP = 0.1
"""Of the goal, in any of the deciding measures."""
_DECIDING = ("distance_m", "hsr_m", "srpe")


def _top_ups(targets: Targets, rows: Ints, as_of: int) -> Iterator[TopUp]:
    """After each team's last match, until its next session, but never on the eve of a match."""
    grid, players = targets.grid, list(targets.grid.records.players.values())
    for team in np.unique(grid.team[rows, as_of]).tolist():
        schedule = targets.schedule(team)
        match = int(np.flatnonzero(schedule.is_match[: as_of + 1]).max(initial=-1))
        if match < 0 or as_of - match > _TOP_UP_DAYS or schedule.codes[as_of] == "MD-1":
            continue
        if schedule.held[match + 1 : as_of].any():
            continue
        template = targets.template(team, match - grid.day(match).weekday())
        left = targets.left_to_top_up(template, match, as_of)
        is_due = targets.substitutes(match) & targets.is_in_full(as_of)
        is_short = left > _WORTH_TOPPING_UP * template.top_up_goals
        is_due &= is_short[np.isin(targets.keys, _DECIDING)].any(axis=0)
        is_due &= grid.team[:, as_of] == team
        # With no data for the match or the session before it, they may not be fit.
        before = np.flatnonzero(schedule.held[:match])[-1:]
        is_due &= grid.trained[:, [match, *before]].any(axis=1)
        for row in rows[is_due[rows]].tolist():
            is_known = grid.played[row, match] or not np.isnan(targets.actual[0, row, match])
            yield TopUp(
                player_id=players[row].id,
                name=players[row].name,
                match_day=grid.day(match),
                minutes=float(targets.demands.minutes[row, match]) if is_known else np.nan,
                minutes_are_estimated=bool(targets.dailies.is_estimated[0, row, match]),
                needs=dict(zip(targets.keys[1:], left[1:, row].tolist(), strict=True)),
            )


def _template(targets: Targets, team: int, monday: int) -> Template:
    template = targets.template(team, monday)

    def by_measure(amounts: Floats) -> dict[str, float]:
        return dict(zip(targets.keys, amounts.tolist(), strict=True))

    return Template(
        usual={code: by_measure(template.usual[code]) for code in CODES},
        typed={code: by_measure(template.typed[code]) for code in CODES},
        match=by_measure(template.match),
    )


def _notes(targets: Targets, rows: Ints, team: int, days: tuple[TargetDay, ...]) -> Iterator[str]:
    grid = targets.grid
    monday = grid.column(days[0].day)
    if len(np.unique(grid.team[rows, monday + WEEK_DAYS - 1])) > 1:
        yield f"The squad's days and averages are those of {team_label(targets, team)}."
    trainings = [day for day in days if day.kind is DayKind.TRAINING]
    if unplanned := [day for day in trainings if np.isnan(list(day.planned.values())).all()]:
        named = ", ".join(f"{day.day:%a}" for day in unplanned)
        yield f"No target for {named}: too few such days are on record. Type one in Edit targets."
    plays = targets.schedule(team).is_match
    if days[-1].is_ahead and plays[:monday].any() and not plays[monday:].any():
        yield "No coming match is listed, so the days go by weekday. Add the next fixture."


def target_week(targets: Targets, period: Period, as_of: date, team: str | None) -> TargetWeek:
    """Data after `as_of` are left out. The grid must hold the week."""
    grid, members = targets.grid, targets.grid.members(team)
    monday, today = grid.column(period.first), grid.column(as_of)
    week, columns = slice(monday, monday + WEEK_DAYS), np.arange(monday, monday + WEEK_DAYS)
    rows = listed_rows(grid, members, monday, week.stop - 1)
    main = main_team(grid, rows, week.stop - 1)
    wanted = np.where(members[:, week], targets.week(monday, today), np.nan)

    is_seen = members[:, week] & (columns <= today)
    actual = np.where(is_seen, targets.actual[..., week], np.nan)
    is_estimated = targets.dailies.is_estimated[targets.places, :, week]
    has_happened = (grid.squad_day | grid.trained)[:, week]
    is_ahead = (columns > today) | ((columns == today) & ~has_happened)
    has_both = ~np.isnan(actual) & ~np.isnan(wanted) & ~is_ahead
    done, due = (np.where(has_both, values, 0).sum(axis=-1) for values in (actual, wanted))
    ahead = total(np.where(is_ahead, wanted, np.nan))
    missing = (~np.isnan(wanted) & ~has_both & ~is_ahead).sum(axis=-1)
    is_shown = np.asarray((~np.isnan(wanted[:, rows]) | (actual[:, rows] > 0)).any(axis=(1, 2)))
    keys = {key: place for place, key in enumerate(targets.keys) if is_shown[place]}

    def target_day(number: int, offset: int) -> TargetDay:
        schedule = targets.schedule(number)
        column, day = monday + offset, grid.day(monday + offset)
        own = rows[grid.team[rows, column] == number]
        plans, did = wanted[:, own, offset], actual[:, own, offset]
        # Like against like: once there is data, both means are of the same players.
        pairs = has_both[:, own, offset]
        has_pairs = pairs.any(axis=1, keepdims=True)
        planned = mean(np.where(pairs | ~has_pairs, plans, np.nan))
        achieved = mean(
            np.where(np.where(has_pairs, pairs, grid.trained[own, column]), did, np.nan)
        )
        fixture = grid.records.teams.fixtures(targets.team_names[number]).get(day)
        return TargetDay(
            day=day,
            code=str(schedule.codes[column]),
            kind=schedule.kind(column),
            opponent=fixture.opponent if fixture else None,
            is_ahead=column > today or (column == today and not schedule.held[column]),
            planned={key: float(planned[place]) for key, place in keys.items()},
            actual={key: float(achieved[place]) for key, place in keys.items()},
        )

    def course(place: int, row: int) -> Course:
        # A day off and a day missed look alike: neither shows a figure unless it had a target.
        is_told = grid.trained[row, week] | is_estimated[place, row] | has_both[place, row]
        return Course(
            actual=tuple(np.where(is_told, actual[place, row], np.nan).tolist()),
            is_estimated=tuple(is_estimated[place, row].tolist()),
            targets=tuple(wanted[place, row].tolist()),
            done=float(done[place, row]),
            due=float(due[place, row]),
            ahead=float(ahead[place, row]),
            days_missing=int(missing[place, row]),
        )

    players, teams = list(grid.records.players.values()), grid.team[:, week.stop - 1]
    team_days = {
        team_label(targets, number): tuple(target_day(number, n) for n in range(WEEK_DAYS))
        for number in sorted({main, *teams[rows].tolist()}, key=lambda number: number != main)
    }
    days = team_days[team_label(targets, main)]
    with_data = np.flatnonzero((grid.trained[:, week] & is_seen).any(axis=0))
    # The coming week's first session may be the one that tops up.
    topping_up = min(today, week.stop - 1) if today >= monday - _TOP_UP_DAYS else monday
    return TargetWeek(
        settings=grid.records.settings,
        team=team,
        heading=grid.records.teams.public_name(team),
        period=period,
        as_of=as_of,
        data_through=grid.day(monday + with_data[-1]) if len(with_data) else None,
        measures=tuple(METRICS[key] for key in sorted(keys, key=lambda key: key == "minutes")),
        days=days,
        team_days=team_days,
        players=tuple(
            PlayerWeek(
                players[row].id,
                players[row].name,
                name,
                {key: course(place, row) for key, place in keys.items()},
            )
            for name in team_days
            for row in rows.tolist()
            if team_label(targets, teams[row]) == name
        ),
        top_ups=tuple(_top_ups(targets, rows, max(topping_up, 0))),
        template=_template(targets, main, monday),
        notes=tuple(_notes(targets, rows, main, days)) if len(rows) else (),
    )
