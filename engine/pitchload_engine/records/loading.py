"""Reading a club into memory. After a correction, only the days that it touches are read again."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.entries import Entry
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.movement import TraceEntry, distance_above
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.records import typed
from pitchload_engine.records.sessions import build_sessions
from pitchload_engine.records.substitutes import estimate_substitutes
from pitchload_engine.store import database
from pitchload_engine.store.database import Database
from pitchload_engine.store.tables import edits, movement, rows
from pitchload_engine.store.tables.entries import read_entries

_Traced = dict[int, tuple[list[int], str]]


@dataclass(frozen=True)
class Loaded:
    revision: int
    records: Records
    basis: list[object]
    """What every day's sessions depend on."""
    by_day: dict[date, list[Entry]]
    """The entries that add or correct a session."""
    paired: pd.DataFrame
    """The sessions before any minutes are estimated, when each depends on its own day alone."""


def _apply_zones(readings: pd.DataFrame, speeds: _Traced, settings: Settings) -> None:
    """A trace's high-speed and sprint distances follow the club's zones for its day."""
    traced = readings[
        readings["record"].isin([record for record, (above, _) in speeds.items() if above])
    ]
    limits = [settings.zones_on(date.fromordinal(day))[2:] for day in traced["day"]]
    for index, metric in enumerate(("hsr_m", "sprint_m")):
        thresholds = [pair[index] for pair in limits]
        readings[f"{metric}_from_kmh"] = pd.Series(thresholds, traced.index, dtype=float)
        metres = [
            distance_above(speeds[record][0], kmh)
            for record, kmh in zip(traced["record"], thresholds, strict=True)
        ]
        readings.loc[traced.index, metric] = np.array(metres, dtype=float)


def _traces(
    readings: pd.DataFrame,
    sessions: pd.DataFrame,
    speeds: _Traced,
    players: dict[int, Player],
) -> list[TraceEntry]:
    traced = readings[readings["stream"] == TRACE]
    matches = sessions[(sessions["session_type"] == "match") & sessions["day"].isin(traced["day"])]
    in_matches = {record for records in matches["records"] for record in records}
    return [
        TraceEntry(
            row["record"],
            row["player_id"],
            players[row["player_id"]].name,
            date.fromordinal(row["day"]),
            None if np.isnan(row["start_min"]) else row["start_min"],
            row["record"] in in_matches,
            {metric: row[metric] for metric in METRICS if not np.isnan(row[metric])},
            *speeds[row["record"]],
        )
        for row in traced.to_dict("records")
        # A trace lost to damage has no digest, but keeps its distances.
        if row["record"] in speeds and speeds[row["record"]][1]
    ]


def _changed_days(db: Database, earlier: Loaded, by_day: dict[date, list[Entry]]) -> set[date]:
    days = {day for day in by_day | earlier.by_day if by_day.get(day) != earlier.by_day.get(day)}
    entries = [
        one for side in (by_day, earlier.by_day) for day in days for one in side.get(day, [])
    ]
    # A corrected export may since have moved a reading from the day of its correction.
    return days | rows.days_of(db, [one.record for one in entries if one.record])


def load(db: Database, earlier: Loaded | None, today: date) -> Loaded:
    revision = database.revision(db)
    if earlier and (earlier.revision, earlier.records.today) == (revision, today):
        return earlier
    settings, entries = edits.read_settings(db), read_entries(db)
    fixtures, players = rows.fixtures(db), rows.players(db)
    basis = [*rows.imported(db), settings, [(one.id, one.name) for one in players.values()]]
    by_day = defaultdict(list)
    for entry in entries:
        if entry.kind in ("session", "correction"):
            by_day[entry.day].append(entry)
    days = None
    if earlier and earlier.basis == basis:
        days = _changed_days(db, earlier, by_day) | (
            fixtures.keys() ^ earlier.records.fixtures.keys()
        )

    speeds = movement.traced(db, days)
    wanted = [one for one in entries if one.kind != "session" or days is None or one.day in days]
    readings = typed.readings(rows.session_readings(db, days), wanted)
    _apply_zones(readings, speeds, settings)
    fixture_days = [day.toordinal() for day in fixtures]
    sessions = build_sessions(
        readings, typed.corrections(entries), fixture_days, settings.match_length
    )
    traces = _traces(readings, sessions, speeds, players)
    if earlier and days is not None:
        kept = earlier.paired
        kept = kept[~kept["day"].isin([day.toordinal() for day in days])]
        sessions = pd.concat([kept, sessions.astype(kept.dtypes)]).sort_values(
            ["player_id", "day"], kind="stable", ignore_index=True
        )
        traces += [one for one in earlier.records.traces if one.day not in days]
    order = {player_id: place for place, player_id in enumerate(players)}
    records = Records(
        settings=settings,
        players=players,
        sessions=estimate_substitutes(sessions, players),
        injuries=rows.injuries(db, today),
        illnesses=rows.illnesses(db),
        wellness=typed.wellness(rows.wellness(db), entries),
        statuses=typed.statuses(entries),
        gaps=typed.gaps(entries),
        fixtures=fixtures,
        duties=rows.duties(db),
        traces=sorted(
            traces, key=lambda one: (one.day, order[one.player_id], one.start_min or 0, one.record)
        ),
        definitions=rows.definitions(db),
        today=today,
    )
    return Loaded(revision, records, basis, by_day, sessions)
