"""Sharing the minutes over a run of matches: the swaps that lower expected days lost the most."""

from collections import defaultdict
from itertools import permutations

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.advice import STEP_MINUTES
from pitchload_engine.domain.lookahead import Sharing
from pitchload_engine.domain.planning import Plan, Purpose, Swap
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.domain.text import compact
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.planner import Planner
from pitchload_models.swaps import Candidates, best_swaps

SWAPS_A_MATCH = 3
_KEPT_SHARE = 2 / 3
"""Of a match: what a starter keeps, unless their limit is lower."""
_FEWEST_MINUTES = 10
_CLEARLY_LOWER = 0.8
"""The taker's added risk, at most, as a share of the giver's. Nearer than that is noise."""


class _Place(Struct, frozen=True):
    """One available player in one match."""

    index: int
    offset: int
    minutes: int
    """What they are expected to play. All three are multiples of STEP_MINUTES."""
    fewest: int
    most: int
    risks: Floats
    """At each step of minutes from 0."""

    def added_risk(self, minutes: int) -> float:
        after, before = self.risks[np.array([self.minutes + minutes, self.minutes]) // STEP_MINUTES]
        return float(after - before)


def _stepped(minutes: float) -> int:
    return STEP_MINUTES * round(minutes / STEP_MINUTES)


def _is_open(planner: Planner, plan: Plan, index: int, offset: int) -> bool:
    """False for a player who cannot play, or whose minutes staff have settled."""
    key = planner.players[index].id, planner.days[offset]
    if planner.unavailable(index, offset, True) or plan.minutes.get(key) == 0:
        return False
    return key not in plan.decided and key not in plan.purposes


def _risks(planner: Planner, sessions: list[tuple[int, int]]) -> Floats:
    """Those matches by steps of minutes, from 0 to the whole match."""
    steps = np.arange(0.0, _stepped(planner.settings.match_length) + 1, STEP_MINUTES)
    cells = np.array([planner.cell(*session, True) for session in sessions], dtype=np.int64)
    forecast = planner.advisor.forecast.take(np.repeat(cells, len(steps)))
    return forecast.probability(np.tile(steps, len(cells))).reshape(-1, len(steps))


def _place(
    planner: Planner, plan: Plan, session: tuple[int, int], limit: float | None, risks: Floats
) -> _Place:
    index, offset = session
    player, length = planner.players[index], planner.settings.match_length
    key, minutes = (player.id, planner.days[offset]), planner.minutes(plan, index, offset)
    most = int((length if limit is None else limit) // STEP_MINUTES) * STEP_MINUTES
    if key in plan.minutes:
        most = min(most, int(minutes))
    expected = _stepped(min(minutes, length))  # Stoppage time cannot be handed on.
    if planner.is_missing[index]:
        most = min(most, expected)
    in_goal = is_goalkeeper(player.position, planner.settings.sport)
    fewest = expected if in_goal else min(expected, _stepped(length * _KEPT_SHARE))
    if limit is not None:
        fewest = min(fewest, int(limit // STEP_MINUTES) * STEP_MINUTES)
    return _Place(index, offset, expected, fewest, most, risks)


def _possible(places: list[_Place]) -> list[tuple[_Place, _Place, int, float]]:
    """Among players of one position in one match: giver, taker, minutes and the fall in risk."""
    found = []
    for giver, taker in permutations(places, 2):
        minutes = giver.minutes - giver.fewest
        if _FEWEST_MINUTES <= minutes <= taker.most - taker.minutes:
            shed, added = -giver.added_risk(-minutes), taker.added_risk(minutes)
            if added <= _CLEARLY_LOWER * shed:
                found.append((giver, taker, minutes, shed - added))
    return found


def _for_one_team(planner: Planner, plan: Plan, team: list[int], offsets: list[int]) -> list[Swap]:
    alike: dict[tuple[int, str], list[_Place]] = defaultdict(list)
    swaps_left = np.full(len(planner.days), float(SWAPS_A_MATCH))
    minutes_left = np.full(len(planner.players), planner.settings.match_length)
    offsets = [
        n for n in offsets if planner.own_type(plan, team[0], planner.days[n]) == DayKind.MATCH
    ]
    positions: dict[tuple[int, int], str] = {}
    for index in team:
        player = planner.players[index]
        for offset in offsets:
            key = player.id, planner.days[offset]
            if plan.purposes.get(key) is Purpose.TAKEN:
                swaps_left[offset] -= 1
                before = planner.minutes(Plan(plan.days), index, offset)
                minutes_left[index] -= max(plan.minutes[key] - _stepped(before), 0)
            if player.position and _is_open(planner, plan, index, offset):
                positions[index, offset] = compact(player.position)
    sessions = list(positions)
    for session, limit, risks in zip(
        sessions, planner.limits(plan, sessions), _risks(planner, sessions), strict=True
    ):
        alike[session[1], positions[session]].append(_place(planner, plan, session, limit, risks))
    possible = [swap for places in alike.values() for swap in _possible(places)]
    candidates = Candidates(
        match=np.array([giver.offset for giver, *_ in possible], dtype=np.int64),
        giver=np.array([giver.index for giver, *_ in possible], dtype=np.int64),
        taker=np.array([taker.index for _, taker, *_ in possible], dtype=np.int64),
        minutes=np.array([minutes for *_, minutes, _ in possible], dtype=float),
        gain=np.array([gain for *_, gain in possible], dtype=float),
    )
    lengths = planner.advisor.stakes.lengths
    chosen = best_swaps(candidates, swaps_left, minutes_left)
    return [
        Swap(
            day=planner.days[giver.offset],
            giver=planner.players[giver.index],
            giver_keeps=giver.fewest,
            taker=planner.players[taker.index],
            taker_plays=taker.minutes + minutes,
            minutes=minutes,
            injuries_avoided=gain,
            days_saved=gain * float(lengths.days @ lengths.weights),
        )
        for (giver, taker, minutes, gain), is_chosen in zip(possible, chosen, strict=True)
        if is_chosen
    ]


def share_minutes(planner: Planner, plan: Plan) -> Sharing:
    """Over every match in the planner's days. Swaps already accepted count against the bounds."""
    offsets, teams = planner.match_offsets(plan), defaultdict(list)
    for index, team in enumerate(planner.teams):
        teams[team].append(index)
    swaps = [
        swap for team in teams.values() for swap in _for_one_team(planner, plan, team, offsets)
    ]
    return Sharing(
        matches=tuple(planner.days[offset] for offset in offsets),
        swaps=tuple(sorted(swaps, key=lambda swap: (swap.day, -swap.days_saved))),
        unplaced=sum(
            not (player.position or planner.unavailable(index, 0, True))
            for index, player in enumerate(planner.players)
        ),
    )
