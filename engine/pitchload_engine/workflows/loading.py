"""Reading a whole club into memory."""

from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.movement import TraceEntry, distance_above
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings, parse_settings
from pitchload_engine.store import edits, loading, movement
from pitchload_engine.store.database import Database
from pitchload_engine.store.entries import read_entries
from pitchload_engine.workload import typed
from pitchload_engine.workload.sessions import build_sessions


def _apply_zones(readings: pd.DataFrame, speeds: dict[int, list[int]], settings: Settings) -> None:
    """A trace's high-speed and sprint distances follow the club's zones for its day."""
    traced = readings[
        readings["record"].isin([record for record, above in speeds.items() if above])
    ]
    limits = [settings.zones_on(date.fromordinal(day))[2:] for day in traced["day"]]
    for index, metric in enumerate(("hsr_m", "sprint_m")):
        thresholds = [pair[index] for pair in limits]
        readings[f"{metric}_from_kmh"] = pd.Series(thresholds, traced.index, dtype=float)
        metres = [
            distance_above(speeds[record], kmh)
            for record, kmh in zip(traced["record"], thresholds, strict=True)
        ]
        readings.loc[traced.index, metric] = np.array(metres, dtype=float)


def _traces(
    readings: pd.DataFrame,
    sessions: pd.DataFrame,
    speeds: dict[int, list[int]],
    players: dict[int, Player],
) -> list[TraceEntry]:
    traced = readings[readings["stream"] == TRACE]
    matches = sessions[(sessions["session_type"] == "match") & sessions["day"].isin(traced["day"])]
    in_matches = {record for records in matches["records"] for record in records}
    entries = [
        TraceEntry(
            row["record"],
            row["player_id"],
            players[row["player_id"]].name,
            date.fromordinal(row["day"]),
            None if np.isnan(row["start_min"]) else row["start_min"],
            row["record"] in in_matches,
            {metric: row[metric] for metric in METRICS if not np.isnan(row[metric])},
            speeds[row["record"]],
        )
        for row in traced.to_dict("records")
        if row["record"] in speeds
    ]
    order = {player_id: place for place, player_id in enumerate(players)}
    return sorted(
        entries, key=lambda entry: (entry.day, order[entry.player_id], entry.start_min or 0)
    )


def load_records(db: Database) -> Records:
    settings = parse_settings(edits.read_settings(db))
    fixtures, players = loading.fixtures(db), loading.players(db)
    entries, speeds = read_entries(db), movement.metres_above(db)
    readings = typed.readings(loading.session_readings(db), entries)
    _apply_zones(readings, speeds, settings)
    fixture_days = [day.toordinal() for day in fixtures]
    sessions = build_sessions(
        readings, typed.corrections(entries), fixture_days, settings.match_length
    )
    return Records(
        settings=settings,
        players=players,
        sessions=sessions,
        injuries=loading.injuries(db),
        wellness=typed.wellness(loading.wellness(db), entries),
        statuses=typed.statuses(entries),
        gaps=typed.gaps(entries),
        fixtures=fixtures,
        duties=loading.duties(db),
        traces=_traces(readings, sessions, speeds, players),
        definitions=loading.definitions(db),
    )
