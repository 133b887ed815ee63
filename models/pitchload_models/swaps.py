"""Choosing among swaps of match minutes, as a binary linear programme."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_models.arrays import Flags, Floats


class Candidates(Struct, frozen=True, kw_only=True):
    """Each array has an entry for every possible swap. Matches and players are numbered from 0."""

    match: NDArray[np.int64]
    giver: NDArray[np.int64]
    taker: NDArray[np.int64]
    minutes: Floats
    gain: Floats


def best_swaps(candidates: Candidates, swaps_left: Floats, minutes_left: Floats) -> Flags:
    """The set with the greatest total gain, in which no one is in two swaps of one match.

    `swaps_left` is the most for each match, and `minutes_left` the most that each player may take
    on over all of them.
    """
    from scipy import optimize, sparse  # Slow to load, and most commands never need them.

    number, players = len(candidates.gain), len(minutes_left)
    if not number:
        return np.zeros(0, dtype=bool)

    def totals(groups: NDArray[np.int64], size: int, amounts: Floats | None = None) -> Any:
        weights = np.ones(number) if amounts is None else amounts
        return sparse.csr_array((weights, (groups, np.arange(number))), shape=(size, number))

    gives, takes = (
        totals(candidates.match * players + player, len(swaps_left) * players)
        for player in (candidates.giver, candidates.taker)
    )
    found = optimize.milp(
        # Scaled, since the solver's own tolerance is absolute and gains can be tiny.
        -1e3 * candidates.gain / max(np.abs(candidates.gain).max(), np.finfo(float).tiny),
        integrality=1,
        bounds=optimize.Bounds(0, 1),
        constraints=[
            optimize.LinearConstraint(gives + takes, ub=1),
            optimize.LinearConstraint(
                totals(candidates.match, len(swaps_left)), ub=np.maximum(swaps_left, 0)
            ),
            optimize.LinearConstraint(
                totals(candidates.taker, players, candidates.minutes),
                ub=np.maximum(minutes_left, 0),
            ),
        ],
        options={"mip_rel_gap": 0},
    )
    return np.asarray(found.x > 0.5)
