"""Players against their own past: match and same-day norms, top speed, wellness, return to play."""

from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.medical import regained
from pitchload_engine.reports.morning.wellness import Wellness
from pitchload_engine.reports.wellness_history import verdict
from pitchload_engine.workload.grid import Grid, Ints
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.rolling import ACUTE_DAYS, CHRONIC_DAYS
from pitchload_engine.workload.schedule import day_codes

_FEWEST_FOR_A_NORM, NORM_DAYS = 3, 365
_MOST_OF_A_MATCH = 0.75
_NEAR_TOP = 0.9
_REGAINED = ("distance_m", "hsr_m", "accelerations")


def match_day_codes(grid: Grid, row: int) -> list[str]:
    """By column. Recovery names the two days after a match, unless the next is tomorrow."""
    listed = [grid.column(day) for day in grid.records.teams.fixtures_of(list(grid.rows)[row])]
    matches = np.r_[np.flatnonzero(grid.match_day[row]), listed]
    return list(day_codes(matches, np.arange(grid.shape[1])).tolist())


def _share(value: float, earlier: Floats) -> float:
    earlier = earlier[earlier > 0]
    return float(value / np.median(earlier)) if len(earlier) >= _FEWEST_FOR_A_NORM else np.nan


def days_since_near_top(speeds: Floats) -> float:
    """The top is the second best of the year, so that one bad fix does not put it out of reach."""
    known = np.sort(speeds[speeds > 0])
    if len(known) < _FEWEST_FOR_A_NORM:
        return np.nan
    return float(np.argmax(speeds[::-1] >= _NEAR_TOP * known[-2]))


def day_against_norms(workload: Workload, rows: Ints, day: date, metric: str) -> pd.DataFrame:
    """The day's measured load as a percentage of the player's own medians in the year before."""
    grid, load = workload.grid, workload.load(metric)
    column, players = grid.column(day), list(grid.records.players.values())
    past = slice(max(column - NORM_DAYS, 0), column)
    measured, speeds = np.where(load.estimated, np.nan, load.values), grid.placed.top_speeds
    is_long = grid.placed.match_minutes >= _MOST_OF_A_MATCH * grid.records.settings.match_length
    wellness, table = Wellness(workload, column), []
    for row in rows:
        codes, value = np.array(match_day_codes(grid, row)), measured[row, column]
        earlier = np.where(grid.out[row], np.nan, measured[row])
        if METRICS[metric].vendor_defined:
            earlier[: np.flatnonzero(load.redefined[row, : column + 1]).max(initial=0)] = np.nan
        same_day = (codes[past] == codes[column]) & bool(codes[column])
        table.append([
            players[row].name, str(codes[column]) or None, value,
            round(100 * _share(value, earlier[past][is_long[row, past]]), 0),
            round(100 * _share(value, earlier[past][same_day]), 0),
            days_since_near_top(speeds[row, past.start : column + 1]),
            verdict(wellness, row),
        ])  # fmt: skip
    headers = [
        "Player",
        "Day",
        f"{METRICS[metric].label} ({METRICS[metric].unit})",
        "% of own match",
        "% of same day",
        "Days since 90% speed",
        "Wellness",
    ]
    return pd.DataFrame(table, columns=headers, index=[players[row].id for row in rows])


def return_to_play(workload: Workload) -> pd.DataFrame:
    """For those out, or back within four weeks: the last week against the four before injury."""
    grid, table = workload.grid, {}
    through = grid.day(regained.last_column(grid))
    recent = (a for a in grid.absences if a.is_time_loss and a.back >= grid.shape[1] - CHRONIC_DAYS)
    for absence in {absence.row: absence for absence in recent}.values():
        weeks = (regained.load_trend(workload, absence, metric).on(through) for metric in _REGAINED)
        readings = [week if week and week.day == through else None for week in weeks]
        is_whole_week = (through - absence.injury.injury_date).days >= ACUTE_DAYS
        readings.append(regained.speed_trend(grid, absence).on(through) if is_whole_week else None)
        injury = absence.injury
        table[injury.player_id] = [
            grid.records.players[injury.player_id].name,
            injury.label.removesuffix(" injury").capitalize(),
            injury.injury_date,
            *(round(reading.percent, 0) if reading else np.nan for reading in readings),
        ]
    headers = [
        "Player",
        "Injury",
        "Injured on",
        "Distance %",
        "HSR %",
        "Accels %",
        "Top speed %",
    ]
    return pd.DataFrame(list(table.values()), columns=headers, index=list(table))
