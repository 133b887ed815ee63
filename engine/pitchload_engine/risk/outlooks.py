"""The nets' second opinion on each player, and what lay behind it."""

import math

import numpy as np

from pitchload_engine.domain.briefing import Outlook, Reason
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.windows import CHANNELS, FEWEST_SESSIONS, Windows
from pitchload_engine.workload.grid import Ints
from pitchload_models.nets import Net

_GROUPS = {
    "Injury history": (
        "return_3", "return_14", "return_60", "return_365", "days_lost", "frailty",
        "muscle_injuries", "first_match_back",
    ),
    "Missed matches": ("missed", "missed_by_a_regular", "layoff"),
    "Age, position and match minutes": (
        "age", "goalkeeper", "usual_minutes", "last_match", "match_share", "congestion",
    ),
    "Level of load": ("acute", "chronic", "recent"),
    "Change and monotony of load": ("ratio", "monotony"),
}  # fmt: skip
_STANDS_OUT = 1.5
"""Times an even share of the attention."""
_MOST_SESSIONS = 3


def _members(net: Net) -> list[tuple[list[int], list[int]]]:
    """For each group: its places among the window's channels, and among the static terms."""
    return [
        (
            [CHANNELS.index(name) for name in names if name in CHANNELS],
            [net.static.index(name) for name in names if name in net.static],
        )
        for names in _GROUPS.values()
    ]


def _times_ordinary(net: Net, window: Floats, static: Floats) -> Floats:
    logit = net.run(
        np.concatenate([window, 0 * window[:1]]), np.concatenate([static, 0 * static[:1]])
    )["logit"]
    return np.asarray(np.exp((logit[:-1] - logit[-1]) * net.card["odds_slope"]))


def outlooks(nets: dict[str, Net], windows: Windows, rows: Ints, column: int) -> list[Outlook]:
    columns, grid = np.full(len(rows), column), windows.features.grid
    days = windows.session_columns(rows, columns)[1]
    sessions = (days >= 0).sum(axis=1)
    found = [Outlook(int(number)) for number in sessions]
    known = np.flatnonzero(sessions >= FEWEST_SESSIONS)
    if not known.size:
        return found
    inputs = {
        name: windows.inputs(name, net.static, rows[known], columns[known])
        for name, net in nets.items()
    }
    times = {name: _times_ordinary(net, *inputs[name]) for name, net in nets.items()}
    if net := nets.get("frequency"):
        shares, seen = (
            net.shapley(*inputs["frequency"], _members(net)),
            net.run(*inputs["frequency"]),
        )
    for place, index in enumerate(known):
        found[index] = Outlook(
            int(sessions[index]), {name: float(odds[place]) for name, odds in times.items()}
        )
        if net:
            attention = np.where(days[index] >= 0, seen["attention"][place], 0)
            top = np.argsort(-attention)[:_MOST_SESSIONS]
            top = top[attention[top] >= _STANDS_OUT * attention.sum() / sessions[index]]
            reasons = [
                Reason(name, math.exp(share))
                for name, share in zip(_GROUPS, shares[place], strict=True)
            ]
            strengths = [
                ("weak", "ordinary", "strong")[np.searchsorted(quartiles, power)]
                for quartiles, power in zip(
                    net.card["usual_bands"], seen["bands"][place], strict=True
                )
            ]
            found[index] = Outlook(
                int(sessions[index]),
                found[index].odds,
                tuple(sorted(reasons, key=lambda reason: -reason.factor)),
                tuple(grid.day(day) for day in np.sort(days[index, top]).tolist()),
                tuple(strengths) if sessions[index] == days.shape[1] else (),
            )
    return found
