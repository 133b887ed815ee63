"""Minutes for players who came on or went off while their unit kept recording.

Most exports give everyone the whole half or match. Where a player's distance is too short for that
time, they are taken to have played for as long as it takes at their own match pace.
"""

import re
from collections import defaultdict
from itertools import groupby
from statistics import median
from typing import NamedTuple

import numpy as np
import pandas as pd

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import ESTIMATED_FROM_PACE
from pitchload_engine.domain.text import fold

_FROM_A_RECORDING = ("periods", "capped", "recorded")
_KEEPER = re.compile(
    r"\b(?:goal ?keeper|keeper|goalie|gk\b|porter[oa]|arquer[oa]|torwart|torhuter|gardien|portiere|"
    r"goleir[oa]|guarda.redes)|^(?:por|tw|gr)$"
)
_EARLIER_MATCHES = 8
_SHORTEST_TELLING_MINUTES = 40
_FEWEST_IN_A_SQUAD = 6
# Shares of the pace of those who played throughout.
_SLOWEST_OUTFIELD = 0.75
_KEEPER_RANGE = (0.33, 0.65)
# Shares of a player's own pace.
_SLOWEST_OF_OWN = 0.85
_SLOWEST_OF_A_KEEPERS_OWN = 0.7
# A keeper's high-speed running per metre, as a share of the squad's.
_KEEPER_FAST_SHARE = 0.25
_UNTRIMMED_SHARE = 0.8


class _Appearance(NamedTuple):
    position: int
    day: int
    team: str
    player_id: int
    minutes: float
    basis: str
    distance_m: float
    fast_share: float
    """High-speed metres per metre; NaN if unknown."""

    @property
    def pace(self) -> float:
        return self.distance_m / self.minutes


class _Match(NamedTuple):
    pace: float
    """Metres a minute of those who played throughout."""
    fast_share: float
    minutes: float
    players: int


def _upper_median(values: list[float]) -> float:
    """The median of the higher half: the lower holds those who were on the bench for a while."""
    ordered = sorted(values)
    return median(ordered[len(ordered) // 2 :])


def _match_of(appearances: list[_Appearance]) -> _Match:
    minutes = max(appearance.minutes for appearance in appearances)
    # A short spell is run faster than anyone keeps up.
    long = [appearance.pace for appearance in appearances if appearance.minutes >= 0.4 * minutes]
    pace = _upper_median(long)
    outfield = [
        appearance for appearance in appearances if appearance.pace >= _SLOWEST_OUTFIELD * pace
    ]
    return _Match(
        median(appearance.pace for appearance in outfield),
        median(appearance.fast_share for appearance in outfield),
        minutes,
        len(appearances),
    )


def _is_keeper(
    appearance: _Appearance, match: _Match, position: str | None, has_own_pace: bool
) -> bool:
    """By position, or else by a keeper's pace with next to no high-speed running."""
    if position and _KEEPER.search(fold(position)):
        return True
    if has_own_pace or not _KEEPER_RANGE[0] <= appearance.pace / match.pace <= _KEEPER_RANGE[1]:
        return False
    if match.fast_share > 0 and appearance.fast_share >= 0:
        return appearance.fast_share < _KEEPER_FAST_SHARE * match.fast_share
    # With nothing to tell them from a substitute, a whole match at this pace is left as it is.
    return not position and appearance.minutes >= _UNTRIMMED_SHARE * match.minutes


def _pace_if_playing(
    earlier: list[tuple[float, _Match]], match: _Match, is_keeper: bool
) -> tuple[float, float]:
    """A player's expected metres a minute, and the least that they would cover playing throughout.

    An earlier pace is scaled to this match's, where a squad shows how fast each match was.
    """
    if not earlier:
        if is_keeper:
            return match.pace * sum(_KEEPER_RANGE) / 2, match.pace * _KEEPER_RANGE[0]
        return match.pace, match.pace * _SLOWEST_OUTFIELD
    paces = []
    for pace, then in earlier[-_EARLIER_MATCHES:]:
        is_comparable = min(match.players, then.players) >= _FEWEST_IN_A_SQUAD
        paces.append(pace * match.pace / then.pace if is_comparable else pace)
    own = _upper_median(paces)
    return own, own * (_SLOWEST_OF_A_KEEPERS_OWN if is_keeper else _SLOWEST_OF_OWN)


def _appearances(sessions: pd.DataFrame) -> list[_Appearance]:
    is_match = (sessions["session_type"] == SessionType.MATCH) & sessions["has_device"]
    found = np.flatnonzero(
        is_match & (sessions["distance_m"] > 0) & (sessions["played_minutes"] > 0)
    )
    rows = sessions.iloc[found]
    columns = (
        rows["day"],
        rows["team"].astype(object).fillna(""),
        *(rows[name] for name in ("player_id", "played_minutes", "played_from")),
        np.fmin(rows["played_m"].where(rows["played_m"] > 0), rows["distance_m"]),
        rows["hsr_m"] / rows["distance_m"],
    )
    listed = zip(found.tolist(), *(column.tolist() for column in columns), strict=True)
    return sorted(
        map(_Appearance._make, listed), key=lambda appearance: (appearance.day, appearance.team)
    )


def estimate_substitutes(sessions: pd.DataFrame, players: dict[int, Player]) -> pd.DataFrame:
    """The sessions, with `played_minutes` cut and marked where a player cannot have played them.

    A match is judged from its own day and earlier ones alone. Until a player has a full match of
    their own, their team-mates' pace stands in. Minutes that a person wrote down never change.
    """
    outfield: dict[int, list[tuple[float, _Match]]] = defaultdict(list)
    in_goal: dict[int, list[tuple[float, _Match]]] = defaultdict(list)
    estimates: dict[int, float] = {}
    for _, group in groupby(
        _appearances(sessions), key=lambda appearance: (appearance.day, appearance.team)
    ):
        appearances = list(group)
        match = _match_of(appearances)
        for appearance in appearances:
            position = players[appearance.player_id].position
            is_keeper = _is_keeper(
                appearance, match, position, bool(outfield[appearance.player_id])
            )
            earlier = (in_goal if is_keeper else outfield)[appearance.player_id]
            pace, slowest = _pace_if_playing(earlier, match, is_keeper)
            is_part = appearance.pace < slowest
            # A recording much shorter than the others was already cut to the player's own time.
            is_cut = (
                appearance.basis == "recorded"
                and appearance.minutes < _UNTRIMMED_SHARE * match.minutes
            )
            if is_part and appearance.basis in _FROM_A_RECORDING and not is_cut:
                estimates[appearance.position] = max(round(appearance.distance_m / pace), 1)
            elif not is_part and appearance.minutes >= min(
                _SHORTEST_TELLING_MINUTES, 0.8 * match.minutes
            ):
                earlier.append((appearance.pace, match))
    if not estimates:
        return sessions
    estimated, labels = sessions.copy(), sessions.index[list(estimates)]
    estimated.loc[labels, "played_minutes"] = list(estimates.values())
    estimated.loc[labels, "played_from"] = ESTIMATED_FROM_PACE
    return estimated
