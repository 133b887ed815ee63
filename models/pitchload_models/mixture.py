"""A two-component Gaussian mixture of speeds, fitted by EM on their histogram."""

import numpy as np

from pitchload_models.arrays import Floats

_NARROWEST = 0.05
_ROOT_TWO_PI = np.sqrt(2 * np.pi)


def densities(speeds: Floats, mixture: Floats) -> Floats:
    """Components by speeds. `mixture` is the mean, deviation and weight of each, the low first."""
    mean, deviation, weight = mixture.reshape(2, 3, 1).swapaxes(0, 1)
    scores = (speeds - mean) / deviation
    return np.asarray(weight / (deviation * _ROOT_TWO_PI) * np.exp(-0.5 * scores * scores))


def fit_mixture(speeds: Floats, counts: Floats) -> Floats | None:
    """None where the speeds do not vary enough to have two parts."""
    speeds, counts = speeds[counts > 0], counts[counts > 0]
    if len(speeds) < 10:
        return None
    moments = np.vander(speeds, 3, increasing=True) * (counts / counts.sum())[:, None]
    is_low = speeds <= moments[:, 1].sum()
    shares, mixture = np.array([is_low, ~is_low], dtype=float), np.zeros((2, 3))
    for _ in range(2000):
        weight, total, squares = (shares @ moments).T
        if weight.min() < 0.01:
            return None
        mean = total / weight
        deviation = np.sqrt(np.maximum(squares / weight - mean * mean, _NARROWEST**2))
        mixture, before = np.array([mean, deviation, weight]).T, mixture
        if np.abs(mixture - before).max() < 1e-5:
            break
        shares = densities(speeds, mixture) + 1e-300
        shares /= shares[0] + shares[1]
    return mixture[np.argsort(mixture[:, 0])].ravel()
