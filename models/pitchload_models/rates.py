"""Exact 95% intervals for injury rates."""

import numpy as np

from pitchload_models.arrays import Floats

_TAIL = 0.025


def total_interval(weights: Floats) -> tuple[float, float]:
    """For a Poisson number of cases that each add a weight (Fay and Feuer 1997).

    With weights of 1 this is Garwood's exact interval. Days lost come in lumps, so counting
    each day as an event of its own would make a burden look far surer than it is.
    """
    from scipy.special import gammaincinv

    def quantile(values: Floats, share: float) -> float:
        scale = np.sum(values**2) / values.sum()
        return float(scale * gammaincinv(values.sum() / scale, share))

    low = quantile(weights, _TAIL) if weights.any() else 0.0
    return low, quantile(np.append(weights, weights.max(initial=1)), 1 - _TAIL)


def rate_ratio(cases: int, hours: float, other_cases: int, other_hours: float) -> Floats:
    """The ratio and its ends, from the binomial share of all cases. NaN without other cases."""
    from scipy.special import betaincinv

    if not (other_cases and hours and other_hours):
        return np.full(3, np.nan)
    low = betaincinv(cases, other_cases + 1, _TAIL) if cases else 0.0
    shares = np.array(
        [cases / (cases + other_cases), low, betaincinv(cases + 1, other_cases, 1 - _TAIL)]
    )
    return np.asarray(shares / (1 - shares) * other_hours / hours)
