"""Reading a club into memory. After a correction, only the days that it touches are read again."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.entries import Correction, Gap, Status, TypedSession, TypedWellness
from pitchload_engine.domain.injuries import Illness
from pitchload_engine.domain.kinds import KINDS
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.movement import TraceEntry, distance_above
from pitchload_engine.domain.planning import Duty
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.records import typed
from pitchload_engine.records.own_measures import part_own, with_own_columns
from pitchload_engine.records.sessions import build_sessions
from pitchload_engine.records.substitutes import estimate_substitutes
from pitchload_engine.records.view import View
from pitchload_engine.store.tables import movement, rows

_Traced = dict[int, tuple[list[int], str]]
_Typed = dict[date, list[TypedSession | Correction]]


@dataclass(frozen=True, eq=False)
class _Paired:
    """The sessions before any minutes are estimated, when each depends on its own day alone."""

    sessions: pd.DataFrame
    traces: list[TraceEntry]
    basis: list[object]
    """What every day's sessions depend on."""
    typed: _Typed
    fixture_days: set[date]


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


def _changed_days(view: View, earlier: _Paired, by_day: _Typed) -> set[date]:
    days = {day for day in by_day | earlier.typed if by_day.get(day) != earlier.typed.get(day)}
    records = [
        one.record or 0
        for side in (by_day, earlier.typed)
        for day in days
        for one in side.get(day, [])
    ]
    # A corrected export may since have moved a reading from the day of its correction.
    return days | rows.days_of(view.db, records) | (view.fixtures.keys() ^ earlier.fixture_days)


def _pair(view: View, earlier: _Paired | None) -> _Paired:
    db, settings, players = view.db, view.settings, view.roster.players
    added, corrections = view.of(TypedSession), view.of(Correction)
    basis = [
        view.imported,
        view.player_of,
        settings.speed_zones,
        settings.sex,
        settings.match_length,
    ]
    by_day: _Typed = defaultdict(list)
    both: list[TypedSession | Correction] = [*added, *corrections]
    for one in both:
        by_day[one.day].append(one)
    days = _changed_days(view, earlier, by_day) if earlier and earlier.basis == basis else None
    if earlier and days == set():
        return earlier

    speeds = movement.traced(db, days)
    wanted = [one for one in added if days is None or one.day in days]
    readings = typed.readings(rows.session_readings(db, days), wanted, corrections)
    _apply_zones(readings, speeds, settings)
    fixture_days = [day.toordinal() for day in view.fixtures]
    sessions = build_sessions(readings, corrections, fixture_days, settings.match_length)
    traces = _traces(readings, sessions, speeds, players)
    if earlier and days is not None:
        kept = earlier.sessions[~earlier.sessions["day"].isin([day.toordinal() for day in days])]
        sessions = pd.concat([kept, sessions.astype(kept.dtypes)]).sort_values(
            ["player_id", "day"], kind="stable", ignore_index=True
        )
        traces += [one for one in earlier.traces if one.day not in days]
    return _Paired(sessions, traces, basis, by_day, set(view.fixtures))


def _wellness(view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
    basis, answers = (view.imported, view.player_of), view.of(TypedWellness)
    imported = view.memo.get("wellness rows", basis, lambda: rows.wellness(view.db))
    return view.memo.get(
        "wellness", (basis, answers), lambda: part_own(typed.wellness(imported, answers))
    )


def _with_substitutes(view: View, paired: _Paired) -> pd.DataFrame:
    players = view.roster.players
    basis = paired, {player.id: player.position for player in players.values()}
    return view.memo.get(
        "sessions", basis, lambda: with_own_columns(estimate_substitutes(paired.sessions, players))
    )


def _records(view: View) -> Records:
    paired = _pair(view, view.memo.parts.get(_Paired, (None, None))[1])
    view.memo.parts[_Paired] = None, paired
    players = view.roster.players
    order = {player_id: place for place, player_id in enumerate(players)}
    traces = [replace(one, player=players[one.player_id].name) for one in paired.traces]
    traces.sort(key=lambda one: (one.day, order[one.player_id], one.start_min or 0, one.record))
    wellness, own_answers = _wellness(view)
    return Records(
        settings=view.settings,
        players=players,
        sessions=_with_substitutes(view, paired),
        injuries=view.injuries,
        illnesses=sorted(view.of(Illness), key=lambda illness: illness.first_day),
        wellness=wellness,
        own_answers=own_answers,
        statuses=view.of(Status),
        gaps={(gap.player_id, gap.day): gap.was for gap in view.of(Gap)},
        fixtures=view.fixtures,
        duties=sorted(view.of(Duty), key=lambda duty: duty.first_day),
        traces=traces,
        definitions=rows.definitions(view.db),
        today=view.today,
    )


def load(view: View) -> Records:
    """The same object for as long as nothing in it has changed."""
    entries = [view.log.in_force(kind.name) for kind in KINDS.values() if kind.in_records]
    return view.memo.get(Records, (entries, view.today), lambda: _records(view))
