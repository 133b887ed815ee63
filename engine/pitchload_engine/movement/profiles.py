"""Grouping players by how they move, and saying in words what sets each group apart."""

from datetime import date

import numpy as np

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.movement import Profiles
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.text import count, some
from pitchload_engine.domain.traces import Floats
from pitchload_engine.movement.analysis import Movement, mixture_of
from pitchload_models import clusters

# Column -> (the words for less of it, for more)
_FROM_TRACES = {
    "Easy pace (m/s)": ("a slower easy pace", "a quicker easy pace"),
    "Its spread": ("a steady easy pace", "a varied easy pace"),
    "Easy share": ("more time at the fast pace", "more time at the easy pace"),
    "Fast pace (m/s)": ("a slower fast pace", "a quicker fast pace"),
    "Its spread ": ("fast running in a narrow range", "fast running over a wide range"),
    "Fast share": ("more time at the easy pace", "more time at the fast pace"),
}
_FROM_SUMMARIES = {
    "distance_m": ("m/min", "distance"),
    "hsr_m": ("HSR m/min", "high-speed running"),
    "sprint_m": ("Sprint m/min", "sprinting"),
    "hmld_m": ("HMLD m/min", "high-power running"),
    "accelerations": ("Acc/min", "accelerating"),
    "decelerations": ("Dec/min", "braking"),
    "player_load": ("Load/min", "body load"),
}
_SUMMARY_DAYS, _FEWEST_SESSIONS = 84, 3
_DISTINCT_SD = 0.5


def _describe(scores: Floats, wordings: list[tuple[str, str]]) -> str:
    """`scores`: the group's means, in deviations from the squad's."""
    traits = [
        wordings[i][int(scores[i] > 0)]
        for i in np.argsort(-np.abs(scores))
        if abs(scores[i]) >= _DISTINCT_SD
    ]
    told = ", ".join(list(dict.fromkeys(traits))[:3]) or "close to the squad's average"
    return told[0].upper() + told[1:]


def _group(
    movement: Movement,
    basis: str,
    wordings: dict[str, tuple[str, str]],
    found: dict[int, list[float]],
    *,
    is_scaled: bool,
) -> Profiles:
    names = {
        player_id: player.name
        for player_id, player in movement.records.players.items()
        if player_id in found
    }
    values = np.array([found[player_id] for player_id in names]).reshape(len(names), len(wordings))

    def ungrouped(reason: str) -> Profiles:
        return Profiles(
            basis, list(wordings), names, values, [], [], np.zeros((0, 2)), [], np.nan, reason
        )

    if len(names) < clusters.FEWEST_PLAYERS or len(wordings) < 2:
        return ungrouped(
            f"Profiles need {clusters.FEWEST_PLAYERS} players with movement data, and there "
            f"{'is' if len(names) == 1 else 'are'} {len(names)}."
        )
    scores = (values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-9)
    points = scores if is_scaled else values

    def work() -> object:
        made = clusters.cluster(points)
        return made and [
            made.labels.tolist(),
            made.tried,
            made.stability,
            made.map.tolist(),
            made.typical.tolist(),
        ]

    made = movement.fits.get("clusters 1", [points], work)
    if made is None:
        return ungrouped("The players do not fall into groups of two or more.")
    labels, typical, descriptions = np.array(made[0]), np.array(made[4]), []
    core = (values - values[typical].mean(axis=0)) / np.maximum(values[typical].std(axis=0), 1e-9)
    for label in range(labels.max() + 1):
        told = _describe(core[typical & (labels == label)].mean(axis=0), list(wordings.values()))
        apart = np.array(list(names.values()))[~typical & (labels == label)].tolist()
        descriptions.append(
            told + f". Like no one else, but nearest to these: {some(apart)}" * bool(apart)
        )
    return Profiles(
        basis,
        list(wordings),
        names,
        values,
        (labels + 1).tolist(),
        descriptions,
        np.array(made[3]),
        made[1],
        made[2],
        None,
    )


def _per_minute(
    records: Records, day: date
) -> tuple[dict[str, tuple[str, str]], dict[int, list[float]], str]:
    """Training where there is some, since everyone does the same there; otherwise matches."""
    sessions = records.sessions[
        (records.sessions["day"] <= min(day, records.last_session or date.min).toordinal())
        & (records.sessions["played_minutes"] > 0)
        & records.sessions["has_device"]
    ]
    sessions = sessions[sessions["day"] > sessions["day"].max() - _SUMMARY_DAYS]
    kind = "training" if (sessions["session_type"] == SessionType.TRAINING).any() else "match"
    sessions = sessions[sessions["session_type"] == kind]
    metrics = [metric for metric in _FROM_SUMMARIES if sessions[metric].notna().mean() > 0.5]
    sessions = sessions.dropna(subset=metrics)
    by_player = sessions.groupby("player_id")
    totals = by_player[[*metrics, "played_minutes"]].sum()[
        by_player.size() >= min(_FEWEST_SESSIONS, sessions["day"].nunique())
    ]
    rates = totals[metrics].div(totals["played_minutes"], axis=0)
    wordings = {
        _FROM_SUMMARIES[m][0]: (f"less {_FROM_SUMMARIES[m][1]}", f"more {_FROM_SUMMARIES[m][1]}")
        for m in metrics
    }
    return wordings, dict(zip(rates.index.tolist(), rates.to_numpy().tolist(), strict=True)), kind


def trace_profiles(movement: Movement, day: date, progress: Progress) -> Profiles:
    entries = movement.entries(day)
    pooled: dict[int, Floats] = {}
    for entry, summary in zip(entries, movement.summaries(entries, progress), strict=True):
        if summary.speed_counts:
            pooled[entry.player_id] = pooled.get(entry.player_id, 0) + np.array(
                summary.speed_counts
            )
    mixtures = {player: found for player, counts in pooled.items() if (found := mixture_of(counts))}
    basis = f"From the in-play speeds in {count(len(entries), 'raw trace')}."
    return _group(movement, basis, _FROM_TRACES, mixtures, is_scaled=False)


def profiles(movement: Movement, day: date, progress: Progress) -> Profiles:
    """From traces where enough players have them, and otherwise from session summaries."""
    from_traces = trace_profiles(movement, day, progress)
    if len(from_traces.players) >= clusters.FEWEST_PLAYERS:
        return from_traces
    wordings, rates, kind = _per_minute(movement.records, day)
    if len(rates) <= len(from_traces.players) or len(wordings) < 2:
        return from_traces
    basis = (
        "From session summaries, not raw traces: "
        f"per-minute figures in the last 12 weeks of {'matches' if kind == 'match' else kind}."
    )
    return _group(movement, basis, wordings, rates, is_scaled=True)
