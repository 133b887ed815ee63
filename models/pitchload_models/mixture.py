"""A two-component Gaussian mixture of speeds, fitted by EM on their histogram."""

import numpy as np

from pitchload_models.arrays import Floats

_NARROWEST = 0.05


def densities(speeds: Floats, mixture: Floats) -> Floats:
    """Speeds by components. `mixture` is the mean, deviation and weight of each, the low first."""
    mean, deviation, weight = np.reshape(mixture, (2, 3)).T
    scores = (speeds[:, None] - mean) / deviation
    return np.asarray(weight * np.exp(-scores * scores / 2) / (deviation * np.sqrt(2 * np.pi)))


def fit_mixture(speeds: Floats, counts: Floats) -> Floats | None:
    """None where the speeds do not vary enough to have two parts."""
    speeds, counts = speeds[counts > 0], counts[counts > 0]
    is_low = speeds <= np.average(speeds, weights=counts)
    shares, mixture = np.column_stack([is_low, ~is_low]).astype(float), np.zeros((2, 3))
    for _ in range(2000):
        weighted = shares * counts[:, None]
        sizes = weighted.sum(axis=0)
        if len(speeds) < 10 or sizes.min() < 0.01 * counts.sum():
            return None
        mean = speeds @ weighted / sizes
        deviation = np.sqrt(np.maximum(speeds**2 @ weighted / sizes - mean**2, _NARROWEST**2))
        mixture, before = np.column_stack([mean, deviation, sizes / sizes.sum()]), mixture
        if np.abs(mixture - before).max() < 1e-5:
            break
        shares = densities(speeds, mixture) + 1e-300
        shares /= shares.sum(axis=1, keepdims=True)
    return mixture[np.argsort(mixture[:, 0])].ravel()
