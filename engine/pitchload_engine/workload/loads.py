"""One metric's daily load: measured where it can be, estimated where that is honest."""

from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import DEVICE_METRICS, LOADS, METRICS, is_own
from pitchload_engine.domain.planning import Duty
from pitchload_engine.domain.text import fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_engine.workload.placing import Placed
from pitchload_engine.workload.rolling import Rolling

_FEWEST_TEAM_MATES = 3
_FEWEST_EXAMPLES = 3
_LOOK_BACK_DAYS = 180
_POSITION_MINUTES = 180.0
"""A player's own pace in matches outweighs their position's after this many minutes."""
_PREFERRED_LOADS = ("distance_m", "srpe", "player_load", "minutes")


class Load(Struct, frozen=True, eq=False, dict=True):
    """Players by days."""

    metric: str
    values: Floats
    """0 on a day of rest, NaN on a day that is not known in full."""
    estimated: Flags
    redefined: Flags
    """Where the metric first came from another vendor or threshold."""

    @cached_property
    def rolling(self) -> Rolling:
        return Rolling(self.values, self.redefined if METRICS[self.metric].vendor_defined else None)


def _definitions(placed: Placed, metric: str, definitions: dict[int, dict[str, str]]) -> Ints:
    """For each session, a number for its vendor and thresholds together."""
    sessions, (places, sources) = placed.sessions, placed.sources
    stated = [definitions.get(source, {}).get(metric) for source in sources]
    parts = [
        sessions["stream"].array.codes,
        pd.factorize(np.array(stated, dtype=object))[0][places],
    ]
    if (zone := f"{metric}_from_kmh") in sessions:
        parts.append(pd.factorize(sessions[zone])[0])
    numbers = np.zeros(len(sessions), np.int64)
    for part in parts:
        numbers = numbers * (int(part.max(initial=0)) + 2) + part + 1  # Unknown is -1.
    return numbers


def _redefined(placed: Placed, metric: str, by_source: dict[int, dict[str, str]]) -> Flags:
    changes = np.zeros(placed.shape, dtype=bool)
    if metric not in DEVICE_METRICS:
        return changes
    is_known = ~np.isnan(placed.sessions[metric].to_numpy())
    definitions = _definitions(placed, metric, by_source)[is_known]
    if (definitions == definitions[:1]).all():
        return changes
    rows, columns = (places[is_known] for places in placed.cells)
    own = definitions * placed.shape[0] + rows
    runs = np.flatnonzero(np.diff(own, prepend=-1))  # Far fewer to sort than the sessions.
    firsts = runs[np.unique(own[runs], return_index=True)[1]]
    began = np.full(placed.shape[0], placed.shape[1])
    np.minimum.at(began, rows[firsts], columns[firsts])
    later = firsts[columns[firsts] > began[rows[firsts]]]
    changes[rows[later], columns[later]] = True
    return changes


def _from_team_mates(placed: Placed, metric: str) -> Floats:
    """For each session with a failed unit: its minutes at the median pace of the others in it."""
    sessions, guessed = placed.sessions, np.full(len(placed.sessions), np.nan)
    if not (metric in DEVICE_METRICS or metric == "srpe") or not sessions["failed"].any():
        return guessed
    wanted = (
        sessions["failed"]
        & (sessions["played_minutes"] > 0)
        & (sessions["session_type"] != SessionType.REHAB)
    )
    if metric not in DEVICE_METRICS:
        wanted &= placed.is_made_up
    if not wanted.any():
        return guessed
    keys, columns = ["column", "session_type", "team", "title"], placed.cells[1]
    on_those_days = np.isin(columns, columns[wanted])
    sessions = sessions[[*keys, metric, "played_minutes"]][on_those_days]
    pace = sessions[metric] / sessions["played_minutes"].where(sessions["played_minutes"] > 0)
    together = pace.groupby([sessions[name] for name in keys], dropna=False)
    usable = wanted[on_those_days] & (together.transform("count") >= _FEWEST_TEAM_MATES)
    found = (together.transform("median") * sessions["played_minutes"]).where(usable)
    guessed[on_those_days] = found
    return guessed


def _phases(is_match: Flags) -> Floats:
    """Each day's place in the week: the day after a match (-1), or up to 3 days before one."""
    matches, days = np.flatnonzero(is_match), np.arange(len(is_match))
    until = np.append(matches, 10**6)[np.searchsorted(matches, days)] - days
    return np.where((until > 0) & np.isin(days - 1, matches), -1.0, np.minimum(until, 3))


def _on_duty(grid: Grid, duty: Duty, metric: str, measured: Floats) -> dict[int, float]:
    """By column: the load of days away, from the club's own earlier records for that position."""
    first, row = grid.column(duty.first_day), grid.rows[duty.player_id]
    past = slice(max(first - _LOOK_BACK_DAYS, 0), max(first, 0))
    positions = np.array([fold(player.position or "") for player in grid.records.players.values()])
    peers = positions == positions[row]
    minutes = grid.placed.minutes[:, past]
    loads, played = (
        measured[:, past],
        grid.played[:, past] & ~np.isnan(measured[:, past]) & (minutes > 0),
    )
    if not duty.matches or played[peers].sum() < _FEWEST_EXAMPLES:
        return {}
    pace = loads[peers][played[peers]].sum() / minutes[peers][played[peers]].sum()
    pace = (loads[row][played[row]].sum() + pace * _POSITION_MINUTES) / (
        minutes[row][played[row]].sum() + _POSITION_MINUTES
    )

    club_phases = _phases(grid.match_day[row, past])
    # Only days that were surely worked or surely off, and known to be so by the duty's first day.
    closed = np.arange(loads.shape[1]) <= np.flatnonzero(grid.squad_day[row, past]).max(initial=-1)
    usable = ~np.isnan(loads) & ~grid.out[:, past] & closed & peers[:, None]
    days = [grid.day(first + n) for n in range((duty.last_day - duty.first_day).days + 1)]
    found = {}
    for day, phase in zip(
        days, _phases(np.array([day in duty.matches for day in days])), strict=True
    ):
        examples = loads[usable & (club_phases == phase)]
        if day in duty.matches:
            found[grid.column(day)] = duty.matches[day] * pace
        elif len(examples) >= _FEWEST_EXAMPLES:
            found[grid.column(day)] = examples.mean()
    return found


def _worked(placed: Placed, metric: str) -> tuple[Floats, Flags]:
    """Players by days: the total, NaN unless every session's is known; and if it is estimated."""
    sessions, guessed = placed.sessions, _from_team_mates(placed, metric)
    stated = sessions["played_minutes" if metric == "minutes" else metric].to_numpy()
    values = np.where(np.isnan(stated), guessed, stated)
    missing = is_unknown = np.isnan(values)
    if metric in DEVICE_METRICS:  # A gym session without a unit hides no running.
        missing = is_unknown & sessions["has_device"].to_numpy()
    elif is_own(metric):  # Nor does a session from a source that never has this measure.
        streams = sessions["stream"]
        missing = is_unknown & streams.isin(streams[~is_unknown].unique()).to_numpy()
    known = placed.has_any(~is_unknown) & ~placed.has_any(missing)
    estimated = known & placed.has_any(~np.isnan(guessed) | placed.is_made_up)
    return np.where(known, placed.total(np.where(is_unknown, 0, values)), np.nan), estimated


def _recorded_load(
    placed: Placed, metric: str, definitions: dict[int, dict[str, str]], idle: Flags
) -> Load:
    daily, estimated = _worked(placed, metric)
    daily[np.isnan(daily) & idle] = 0
    return Load(metric, daily, estimated, _redefined(placed, metric, definitions))


def daily_load(grid: Grid, metric: str) -> Load:
    idle = (grid.state == DayState.REST) | (grid.state == DayState.OUT)
    definitions = grid.records.definitions
    load = grid.kept.get(_recorded_load, grid.placed, metric, definitions, idle, name=metric)
    duties = [duty for duty in grid.records.duties if grid.column(duty.first_day) < grid.shape[1]]
    if not duties:
        return load
    daily, estimated = load.values.copy(), load.estimated.copy()
    measured = np.where(estimated, np.nan, daily)
    for duty in duties:
        row = grid.rows[duty.player_id]
        for column, value in _on_duty(grid, duty, metric, measured).items():
            if column < grid.shape[1] and grid.state[row, column] == DayState.AWAY:
                daily[row, column], estimated[row, column] = value, True
    return grid.kept.get(Load, metric, daily, estimated, load.redefined, name=metric)


def load_metrics(grid: Grid, wanted: str | None) -> tuple[str, list[str]]:
    """The load to show, and all that the club has data for."""
    own = [key for key in grid.records.own_measures if METRICS[key].combine == "sum"]
    # The club's own come early, since a report has room for only the first few.
    listed = (*LOADS[:3], *own, *LOADS[3:])
    available = [metric for metric in listed if grid.placed.has_metric(metric)]
    preferred = (wanted, grid.records.settings.load_metric, *_PREFERRED_LOADS, *available)
    return next(
        (metric for metric in preferred if metric and metric in available), "minutes"
    ), available
