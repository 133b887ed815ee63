from collections import Counter
from itertools import product

import numpy as np
import pytest

from pitchload_models.swaps import Candidates, best_swaps

MATCHES, PLAYERS, CANDIDATES = 3, 5, 10


def is_allowed(swaps, chosen, swaps_left, minutes_left):
    places = Counter(
        (swaps.match[i], side[i]) for i in chosen for side in (swaps.giver, swaps.taker)
    )
    return (
        max(places.values(), default=0) <= 1
        and all(sum(swaps.match[i] == m for i in chosen) <= swaps_left[m] for m in range(MATCHES))
        and all(
            sum(swaps.minutes[i] for i in chosen if swaps.taker[i] == p) <= minutes_left[p]
            for p in range(PLAYERS)
        )
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_allowed_set_of_swaps_gains_more(seed):
    random = np.random.default_rng(seed)
    pairs = np.array([random.choice(PLAYERS, 2, replace=False) for _ in range(CANDIDATES)])
    swaps = Candidates(
        match=random.integers(MATCHES, size=CANDIDATES),
        giver=pairs[:, 0],
        taker=pairs[:, 1],
        minutes=random.choice([15.0, 30, 45], CANDIDATES),
        gain=random.uniform(-0.2, 1, CANDIDATES) * 10.0 ** -random.integers(1, 8),
    )
    bounds = random.integers(3, size=MATCHES) * 1.0, random.choice([0.0, 30, 60], PLAYERS)
    every_set = (np.flatnonzero(flags) for flags in product((0, 1), repeat=CANDIDATES))
    best = max(swaps.gain[s].sum() for s in every_set if is_allowed(swaps, s, *bounds))
    chosen = np.flatnonzero(best_swaps(swaps, *bounds))
    assert is_allowed(swaps, chosen, *bounds)
    assert swaps.gain[chosen].sum() == pytest.approx(best, rel=1e-9, abs=0)
