"""The season audit, counted as the IOC consensus of 2020 and its football extension ask."""

from datetime import date, timedelta
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from pitchload_engine.domain.audit import Audit, Season
from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.injuries import SEVERITIES
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.traces import Floats
from pitchload_engine.medical.register import register
from pitchload_engine.workload.grid import LONGEST_REST_DAYS, Flags, latest, team_totals
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.outcomes import NO_SESSION
from pitchload_models import rates

_SAME_START_DAYS = 120
"""A log whose first injury comes this soon after the first session has covered it all."""
_COVERED_DAYS = 7
_REPORTED_WITHIN_DAYS = 2
_GONE_AFTER_DAYS = 28
_BETWEEN_MATCHES_DAYS = 28
_CASES = WeakKeyDictionary[Workload, pd.DataFrame]()
"""They serve every season and team."""


def _covered(workload: Workload, first: date, last: date) -> Flags:
    """By day: within the period, and with both sessions and a log to set against each other."""
    grid, logged = workload.grid, workload.outcomes.logged.copy()
    days, held = np.arange(grid.shape[1]), np.asarray(grid.trained.any(axis=0))
    if (
        logged.any()
        and not grid.records.settings.injury_log_from
        and np.argmax(logged) - np.argmax(held) <= _SAME_START_DAYS
    ):
        logged[: np.argmax(logged)] = True
    since = latest(held[None])[0]
    return np.asarray(
        logged
        & (since >= 0)
        & (days - since <= _COVERED_DAYS)
        & (days >= grid.column(first))
        & (days <= grid.column(last))
    )


def _days_since(workload: Workload, chosen: Flags) -> Floats:
    """Players by days: since their team last had one of the chosen sessions without an injury."""
    grid, outcomes = workload.grid, workload.outcomes
    unhurt = grid.placed.total(chosen & outcomes.at_risk & ~outcomes.on_injury_day)
    days = np.arange(grid.shape[1])
    last = latest(team_totals(grid.team, unhurt) > 0)[grid.team, days]
    return np.where(last >= 0, days - last, np.inf)


def _exposed(workload: Workload, kinds: "pd.Series[str]") -> tuple[Flags, Flags]:
    """By absence: whether the hours that brought it are on record, and whether under its own kind.

    An injury is often dated to a day off after its session. With no kind stated, it could have
    come from either, so both must be on record.
    """
    grid, outcomes = workload.grid, workload.outcomes
    matches, training = (
        _days_since(workload, of_kind) for of_kind in (outcomes.is_match, ~outcomes.is_match)
    )
    in_all, in_kind = np.zeros((2, len(grid.absences)), dtype=bool)
    for index, (absence, kind) in enumerate(zip(grid.absences, kinds, strict=True)):
        if absence.onset < 0:
            continue
        cell, place = (absence.row, absence.onset), outcomes.session_of[index]
        is_day_off = grid.state[cell] in (DayState.REST, DayState.OUT) and not grid.squad_day[cell]
        trains = training[cell] <= LONGEST_REST_DAYS
        if place != NO_SESSION:
            in_match = outcomes.is_match[place]
            in_all[index] = outcomes.is_routine[place] or (trains and not in_match)
            in_kind[index] = in_all[index] and in_match == (kind == SessionType.MATCH)
        elif kind == SessionType.MATCH:
            in_all[index] = in_kind[index] = matches[cell] <= _REPORTED_WITHIN_DAYS
        elif kind == SessionType.TRAINING:
            in_all[index] = in_kind[index] = training[cell] == 0 or (is_day_off and trains)
        else:
            in_all[index] = is_day_off and trains and matches[cell] <= _BETWEEN_MATCHES_DAYS
    return in_all, in_kind


def _cases(workload: Workload) -> pd.DataFrame:
    """An open case counts its days so far; a log with no returns has no days to count.

    A case is open until its return has come. Those from before the grid are left out.
    """
    grid, cases, today = workload.grid, register(workload.grid), workload.grid.records.today
    onsets, backs = np.array([(s.onset, s.back) for s in grid.absences], dtype=int).reshape(-1, 2).T
    tracked = np.array([past.injury.tracks_return for past in grid.absences], dtype=bool)
    is_over = np.array([(s.injury.return_date or date.max) <= today for s in grid.absences], bool)
    so_far = np.where(tracked, min(grid.shape[1], grid.column(today) + 1), np.nan)
    in_all, in_kind = _exposed(workload, cases["session_type"])
    cases = cases.assign(
        row=np.array([absence.row for absence in grid.absences], dtype=int),
        column=onsets,
        days=np.maximum(np.where(is_over, backs, so_far) - onsets - 1, 0),
        is_open=tracked & ~is_over,
        is_time_loss=np.array([past.is_time_loss for past in grid.absences], dtype=bool),
        in_all=in_all,
        in_kind=in_kind,
        place=workload.outcomes.session_of,
    )
    return cases.iloc[np.flatnonzero(onsets >= 0)]


def _rates(cases: pd.DataFrame, hours: float) -> dict[str, float]:
    per, days = 1000 / hours if hours else np.nan, cases["days"].to_numpy(float)
    low, high = rates.total_interval(np.ones(len(cases)))
    least, most = rates.total_interval(days) if days.sum() > 0 else (np.nan, np.nan)
    return {
        "injuries": len(cases), "exposure_h": hours, "incidence": len(cases) * per,
        "incidence_low": low * per, "incidence_high": high * per, "days_lost": days.sum(),
        "burden": days.sum() * per, "burden_low": least * per, "burden_high": most * per,
        "mean_days": days.mean() if len(days) else np.nan,
        "median_days": float(np.median(days)) if len(days) else np.nan,
        "still_open": int(cases["is_open"].sum()),
        "recurrences": int(cases["recurrence"].notna().sum()),
        "early_recurrences": int((cases["recurrence"] == "early").sum()),
    }  # fmt: skip


def _availability(workload: Workload, covered: Flags, days: Flags) -> float:
    """The share of the squad's player-sessions not lost to injury. Overlaps count once."""
    grid = workload.grid
    seen = latest(grid.trained | grid.out)[:, -1:]
    expected = (
        days
        & covered
        & (grid.has_joined | grid.out)
        & grid.is_member
        & (np.arange(grid.shape[1]) <= seen + _GONE_AFTER_DAYS)
    )
    return float(1 - (expected & grid.out).sum() / expected.sum()) if expected.any() else np.nan


def season(
    workload: Workload, first: date, last: date, name: str = "", team: str | None = None
) -> Season:
    """With a team or a group: the hours and the injuries of the days that players spent in it."""
    grid, covered = workload.grid, _covered(workload, first, last)
    if workload not in _CASES:
        _CASES[workload] = _cases(workload)
    sessions, everything = grid.sessions, _CASES[workload]
    members = grid.members(team)
    everything = everything[members[everything["row"].to_numpy(), everything["column"].to_numpy()]]
    on_record = everything[covered[everything["column"].to_numpy()]]
    counted = on_record[on_record["in_all"]]
    cases, rows = counted[counted["is_time_loss"]], {}
    # A session that is on record only for its injury is left out with it.
    is_exposure = (covered & members)[grid.placed.cells] & ~np.isin(
        np.arange(len(sessions)), on_record.loc[~on_record["in_all"], "place"]
    )
    kinds = {
        "match": grid.match_day,
        "training": grid.squad_day & ~grid.match_day,
        "all": grid.squad_day | grid.match_day,
    }
    for kind, days in kinds.items():
        types = [SessionType.MATCH, SessionType.TRAINING] if kind == "all" else [kind]
        chosen = sessions["session_type"].isin(types).to_numpy() & is_exposure
        hours, own = workload.exposure_minutes[chosen].sum() / 60, cases
        if kind != "all":
            # With no hours there is no rate to spoil, and "0 injuries" would be untrue.
            own = cases[cases["in_kind"]] if hours else on_record[on_record["is_time_loss"]]
            own = own[own["session_type"] == kind]
        rows[kind] = _rates(own, hours) | {
            "availability": _availability(workload, covered & members, days)
        }
    areas = {
        str(area): _rates(own, rows["all"]["exposure_h"])
        for area, own in cases.groupby(cases["body_area"].fillna("not coded"))
    }
    bins = counted["severity"].where(~counted["is_open"], "still out").fillna("not known")
    columns = np.flatnonzero(covered & members.any(axis=0) if team else covered)
    in_period = (
        everything["column"].between(grid.column(first), grid.column(last))
        & everything["is_time_loss"]
    )
    return Season(
        name,
        (grid.day(columns[0]), grid.day(columns[-1])) if columns.size else None,
        rows,
        dict(
            sorted(
                areas.items(),
                key=lambda item: (-np.nan_to_num(item[1]["burden"]), -item[1]["injuries"]),
            )
        ),
        {level: int((bins == level).sum()) for level in (*SEVERITIES, "still out", "not known")},
        int(in_period.sum()) - len(cases),
    )


def table(audited: Season) -> pd.DataFrame:
    first, last = audited.covered or (None, None)
    return pd.DataFrame(
        [{"session_type": kind, **row} for kind, row in audited.rates.items()]
    ).assign(first_day=first, last_day=last, left_out=audited.left_out)


def last_day(records: Records) -> date:
    """Where the records end. An open case in an old log must not run on until today."""
    onsets = (
        injury.injury_date for injury in records.injuries if injury.injury_date <= records.today
    )
    return max([records.default_day, *onsets])


def season_starts(workload: Workload) -> dict[date, str]:
    """The first day of each season that has sessions, newest first, and its name."""
    month, grid = workload.grid.records.settings.season_start, workload.grid
    days = [grid.day(column) for column in np.unique(grid.sessions["column"])] or [
        grid.day(grid.shape[1] - 1)
    ]
    years = sorted({day.year - (day.month < month) for day in days}, reverse=True)
    return {
        date(year, month, 1): str(year) if month == 1 else f"{year}-{(year + 1) % 100:02}"
        for year in years
    }


def audit(
    workload: Workload,
    first: date | None = None,
    against: date | None = None,
    team: str | None = None,
) -> Audit:
    """By default the latest season, against the one before."""
    starts = season_starts(workload)
    first = first if first in starts and first else next(iter(starts))
    against = (
        against
        if against in starts and against != first
        else next((start for start in starts if start < first), None)
    )
    this, *other = (
        season(workload, day, day.replace(year=day.year + 1) - timedelta(days=1), starts[day], team)
        for day in (first, against)
        if day
    )
    ratios = {
        kind: tuple(
            rates.rate_ratio(
                int(row["injuries"]),
                row["exposure_h"],
                int(earlier.rates[kind]["injuries"]),
                earlier.rates[kind]["exposure_h"],
            ).tolist()
        )
        for earlier in other
        for kind, row in this.rates.items()
    }
    return Audit(starts, this, other[0] if other else None, ratios)
