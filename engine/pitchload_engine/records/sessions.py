"""From readings to sessions: a unit's summary, its trace and an RPE form are one session."""

from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pitchload_engine.domain.entries import Correction
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import DEVICE_METRICS, LOADS, METRICS, is_own
from pitchload_engine.domain.readings import (
    ESTIMATED,
    MINUTES_SHEET,
    RPE_FORM,
    TRACE,
    TYPED,
    TYPED_EXTRA,
)
from pitchload_engine.records.own_measures import merged

# Where readings of one session disagree, the lowest rank is believed. Vendors rank 0.
_RANKS = {TRACE: 1, TYPED: 2, TYPED_EXTRA: 2, MINUTES_SHEET: 3, RPE_FORM: 4, ESTIMATED: 5}
_CLOCK_SLACK_MIN = 45
_WITH_STOPPAGES = 1.15


class _Reading(NamedTuple):
    position: int
    slot: int
    stream: str
    session_type: str | None
    start_min: float
    minutes: float
    distance_m: float


def _mismatch(reading: _Reading, lead: _Reading) -> float | None:
    """How unlike two readings are; None if they cannot be the same session."""
    if TYPED_EXTRA in (reading.stream, lead.stream) or (
        reading.session_type
        and lead.session_type
        and (reading.session_type == SessionType.MATCH) != (lead.session_type == SessionType.MATCH)
    ):
        return None
    # A ride or a gym session, with no distance run, is not a recording of one on the pitch.
    if reading.stream == TRACE and reading.distance_m == 0 and lead.distance_m > 0:
        return None
    later, earlier = (reading, lead) if reading.start_min > lead.start_min else (lead, reading)
    apart = later.start_min - earlier.start_min
    # A watch and a vendor can keep different time zones; the same run gives them away.
    same_run = (
        abs(reading.distance_m - lead.distance_m) < 0.05 * lead.distance_m
        and abs(reading.minutes - lead.minutes) < 0.1 * lead.minutes
    )
    if apart > (earlier.minutes if earlier.minutes > 0 else 90) + _CLOCK_SLACK_MIN and not same_run:
        return None
    difference = abs(reading.minutes - lead.minutes)
    return (
        (apart if apart > 0 else 0)
        + (difference if difference >= 0 else 30)
        + 30 * (reading.session_type != lead.session_type)
    )


def _pair(readings: list[_Reading], leads: np.ndarray) -> None:
    """Point each reading of one player's day at the reading that leads its session."""
    sessions: list[_Reading] = []
    for stream, group in groupby(readings, key=lambda reading: reading.stream):
        waiting = list(group)
        pairs = sorted(
            (cost, reading.position, lead.position)
            for reading in waiting
            for lead in sessions
            if (cost := _mismatch(reading, lead)) is not None
        )
        taken = set()
        for _, position, lead_position in pairs:
            # A session may have a trace for each half, but only one of anything else.
            if leads[position] == position and (stream == TRACE or lead_position not in taken):
                leads[position] = lead_position
                taken.add(lead_position)
        sessions += [reading for reading in waiting if leads[reading.position] == reading.position]


def _leads(readings: pd.DataFrame) -> np.ndarray:
    leads = np.arange(len(readings))
    slots = readings["player_id"].to_numpy() * 1_000_000 + readings["day"].to_numpy()
    streams = readings["stream"].to_numpy()
    mixed = np.isin(slots, slots[1:][(slots[1:] == slots[:-1]) & (streams[1:] != streams[:-1])])
    columns = [leads, slots, *(readings[name].to_numpy() for name in _Reading._fields[2:])]
    listed = map(_Reading._make, zip(*(column[mixed].tolist() for column in columns), strict=True))
    for _, group in groupby(listed, key=lambda reading: reading.slot):
        _pair(list(group), leads)
    return leads


def _without_twins(readings: pd.DataFrame) -> pd.DataFrame:
    """Merging two spellings of a player can bring the same session twice."""
    named = readings[readings["name_id"] > 0]
    if named.groupby("player_id")["name_id"].nunique().le(1).all():
        return readings
    same = ["player_id", "day", "stream", "start_min", "title", "minutes", "distance_m", "rpe"]
    newest = readings.groupby(same, dropna=False)["name_id"].transform("max")
    return readings[readings["name_id"] == newest]


def build_sessions(
    readings: pd.DataFrame,
    corrections: list[Correction],
    fixture_days: dict[int, list[int]],
    match_minutes: float,
) -> pd.DataFrame:
    """A row for each player-session, by player, day and start.

    `fixture_days` gives, for each day with a fixture, the players whose own team has none.
    `records` lists the readings behind it. `failed` marks a unit that recorded no load, and
    `happened` is false where such a unit's row is all that suggests a session.
    """
    readings = _without_twins(readings).assign(
        rank=lambda frame: frame["stream"].map(_RANKS).fillna(0)
    )
    readings = readings.sort_values(
        ["player_id", "day", "rank", "stream", "start_min", "record"]
    ).reset_index(drop=True)
    # A stored trace's clock may have jumped, by days.
    too_long = (readings["stream"] == TRACE) & (readings["minutes"] > METRICS["minutes"].highest)
    readings["minutes"] = readings["minutes"].mask(too_long)
    readings["srpe"] = readings["srpe"].fillna(readings["rpe"] * readings["minutes"])
    leads = _leads(readings)
    sessions = readings[leads == readings.index].copy()
    records: dict[int, tuple[int, ...]] = {
        position: (record,)
        for position, record in zip(
            sessions.index.tolist(), sessions["record"].tolist(), strict=True
        )
    }
    followers = readings[leads != readings.index].set_axis(leads[leads != readings.index])
    if len(followers):
        for lead, record in zip(
            followers.index.tolist(), followers["record"].tolist(), strict=True
        ):
            records[lead] += (record,)
        _fill_from(sessions, followers)
    sessions["records"] = list(records.values())
    sessions["srpe"] = sessions["srpe"].fillna(sessions["rpe"] * sessions["minutes"])
    edited = _by_session(corrections, records)
    for position, edit in edited.items():
        for metric in edit.keys() & METRICS.keys() - {"rpe", "srpe", "minutes"}:
            sessions.loc[position, metric] = edit[metric]
        if own := {key: value for key, value in edit.items() if is_own(key)}:
            stored = sessions["own_measures"].at[position]
            sessions.loc[position, "own_measures"] = merged([stored], own)
    sessions["has_device"] = (sessions["rank"] <= _RANKS[TRACE]) | (sessions["stream"] == ESTIMATED)
    sessions["failed"] = sessions["has_device"] & sessions[list(DEVICE_METRICS)].isna().all(axis=1)
    sessions["happened"] = sessions[list(METRICS)].notna().any(axis=1)

    on_fixture = sessions["day"].isin(list(fixture_days))
    cells = sessions.loc[on_fixture, ["player_id", "day"]].to_numpy().tolist()
    on_fixture[on_fixture] = np.array([who not in fixture_days[day] for who, day in cells], bool)
    sessions["type_from"] = np.select(
        [sessions["session_type"].notna(), on_fixture], ["file", "fixture"], "assumed"
    )
    sessions["session_type"] = sessions["session_type"].where(
        sessions["session_type"].notna(), np.where(on_fixture, "match", "training")
    )
    for position, edit in edited.items():
        if edit.get("session_type"):
            sessions.loc[position, ["session_type", "type_from"]] = [edit["session_type"], "typed"]
        if "minutes" in edit:
            _correct_length(sessions, position, edit["minutes"])
    _settle_played_minutes(sessions, match_minutes)
    for position, edit in edited.items():
        if edit.get("played_minutes") is not None:
            sessions.loc[position, ["played_minutes", "played_from"]] = [
                edit["played_minutes"],
                "typed",
            ]
        _correct_effort(sessions, position, edit.get("rpe"), edit.get("played_minutes"))
        if "srpe" in edit:
            sessions.loc[position, "srpe"] = edit["srpe"]
    ordered: pd.DataFrame = sessions.sort_values(["player_id", "day", "start_min"], kind="stable")
    return ordered.drop(columns=["rank", "name_id"]).reset_index(drop=True)


def _by_session(
    corrections: list[Correction], records: dict[int, tuple[int, ...]]
) -> dict[int, dict[str, Any]]:
    """By a session's position: the type and the figures that were typed for any of its readings."""
    stated = {
        made.record: {"session_type": made.session_type} | made.figures for made in corrections
    }
    found: dict[int, dict[str, Any]] = {}
    for position, listed in records.items() if stated else ():
        for record in stated.keys() & listed:
            typed = {name: value for name, value in stated[record].items() if value is not None}
            found[position] = found.get(position, {}) | typed
    return found


def _correct_length(sessions: pd.DataFrame, position: int, minutes: float) -> None:
    """Session RPE follows a corrected recording, and so do minutes played that were its own."""
    if sessions["played_minutes"].at[position] == sessions["minutes"].at[position]:
        sessions.loc[position, "played_minutes"] = minutes
    _correct_effort(sessions, position, None, minutes)
    sessions.loc[position, "minutes"] = minutes


def _correct_effort(
    sessions: pd.DataFrame, position: int, rpe: float | None, minutes: float | None
) -> None:
    """Session RPE follows a corrected rating or length, even where the file gave the product."""
    if rpe is None and minutes is None:
        return
    rated, product, length = (sessions[name].at[position] for name in ("rpe", "srpe", "minutes"))
    if rpe is not None:
        sessions.loc[position, "rpe"] = rpe
    else:
        rpe = product / length if np.isnan(rated) and length > 0 else rated
    if minutes is None:
        minutes = product / rated if rated > 0 and product > 0 else length
    elif not sessions["has_device"].at[position]:  # A unit's own time stays what it recorded.
        sessions.loc[position, "minutes"] = minutes
    if not np.isnan(rpe * minutes):
        sessions.loc[position, "srpe"] = rpe * minutes


def _fill_from(sessions: pd.DataFrame, followers: pd.DataFrame) -> None:
    """Give each leading reading what only the others know."""
    added_up = [metric for metric in LOADS if metric in DEVICE_METRICS]
    traces = followers[followers["stream"] == TRACE].groupby(level=0)[added_up].sum(min_count=1)
    sessions[added_up] = sessions[added_up].fillna(traces)
    first = followers.groupby(level=0).first()
    for name in ("start_min", "title", "session_type", "team", *METRICS):
        others = first[name].reindex(sessions.index)
        sessions[name] = sessions[name].mask(sessions[name].isna() & others.notna(), others)
    for position, texts in followers["own_measures"].dropna().groupby(level=0):
        sessions.loc[position, "own_measures"] = merged(
            [sessions["own_measures"].at[position], *texts]
        )
    # The minutes that a person wrote down beat any that are worked out from a recording.
    written = (
        followers[followers["played_from"].isin(["sheet", "field time"])]
        .groupby(level=0)[["played_minutes", "played_from"]]
        .first()
    )
    sessions.loc[written.index, ["played_minutes", "played_from"]] = written


def _settle_played_minutes(sessions: pd.DataFrame, match_minutes: float) -> None:
    """A match's recording runs from the warm-up to the dressing room, so it is capped."""
    is_match = sessions["session_type"] == SessionType.MATCH
    stated = is_match & sessions["played_minutes"].notna()
    is_written = sessions["played_from"] == "sheet"
    played = sessions["played_minutes"].where(
        is_written, sessions["played_minutes"].clip(upper=match_minutes * _WITH_STOPPAGES)
    )
    # A unit that was restarted splits one match into several recordings.
    recorded = sessions["minutes"].where(is_match & ~stated)
    in_all = recorded.groupby(
        [sessions["player_id"], sessions["day"], sessions["title"]], dropna=False
    ).transform("sum")
    capped = in_all > match_minutes
    unstated = sessions["minutes"].where(~(capped & is_match), recorded * match_minutes / in_all)
    sessions["played_minutes"] = played.where(stated, unstated)
    basis = pd.Series(np.where(capped & is_match, "capped", "recorded"), sessions.index)
    sessions["played_from"] = sessions["played_from"].where(stated, basis.where(unstated.notna()))
