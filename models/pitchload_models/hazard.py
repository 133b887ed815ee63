"""A per-minute injury hazard, log-linear in its terms, with a Gaussian posterior for its weights.

A session of m minutes with terms x ends in injury with probability 1 - exp(-m exp(x.w)).
A club's sessions update the posterior by Laplace's approximation.
"""

from statistics import NormalDist

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats

_INTERVAL_Z = NormalDist().inv_cdf(0.9)
_SHORTEST_INJURED_MINUTES = 1.0


class Posterior(Struct, frozen=True):
    mean: Floats
    """(terms,)"""
    covariance: Floats
    """(terms, terms)"""


def update(
    prior: Posterior, terms: Floats, minutes: Floats, injured: Flags, start: Floats | None = None
) -> Posterior:
    """The posterior after sessions with `terms` (sessions, terms) and the minutes really played.

    `start` is where the search begins; it changes the time taken, not the result.
    """
    if not len(terms):
        return prior
    minutes = np.where(injured, np.maximum(minutes, _SHORTEST_INJURED_MINUTES), minutes)
    precision = np.linalg.inv(prior.covariance)
    used = np.flatnonzero(terms.any(axis=0))
    terms = terms[:, used]
    observed = terms[injured].sum(axis=0)
    weights = (prior.mean if start is None else start).copy()
    for _ in range(100):
        expected = minutes * np.exp(terms @ weights[used])
        slope, curvature = precision @ (prior.mean - weights), precision.copy()
        slope[used] += observed - expected @ terms
        curvature[np.ix_(used, used)] += (terms.T * expected) @ terms
        step = np.linalg.solve(curvature, slope)
        longest = float(np.abs(step).max())
        # A full Newton step overshoots when the club's rate is far above the prior's.
        weights += step / max(longest, 1.0)
        if longest < 1e-6:
            break
    return Posterior(weights, np.linalg.inv(curvature))


def probability(log_hazard: Floats, minutes: Floats) -> Floats:
    return -np.expm1(-minutes * np.exp(log_hazard))


def spread(posterior: Posterior, terms: Floats, extra_variance: Floats) -> Floats:
    """Half the width of the 80% interval, on the scale of the log hazard."""
    return np.asarray(
        _INTERVAL_Z * np.sqrt(((terms @ posterior.covariance) * terms).sum(axis=1) + extra_variance)
    )
