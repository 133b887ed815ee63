"""k-means profiles of players, with the number of groups chosen as the frailty paper does."""

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats, Ints

FEWEST_PLAYERS = 6
SMALLEST_GROUP = 2
_MOST_GROUPS = 8
_PLAYERS_PER_GROUP = 3.5
_RESTARTS, _STARTS_EACH = 50, 5


class Clustering(Struct, frozen=True):
    labels: Ints
    """From 0, the largest group first."""
    typical: Flags
    """False for a player like no other, who is put with the nearest group."""
    tried: list[tuple[int, float, float, int]]
    """For each number of groups: within-group squares, silhouette, and the smallest group."""
    stability: float
    """The mean adjusted Rand index between this grouping and those from other random starts."""
    map: Floats
    """Players by the first two principal components."""


def _elbow(squares: dict[int, float], allowed: list[int]) -> int:
    """The number of groups farthest below the straight line through the curve's ends."""
    last = max(squares)
    return max(
        allowed, key=lambda k: np.interp(k, [1, last], [squares[1], squares[last]]) - squares[k]
    )


def cluster(values: Floats) -> Clustering | None:
    """`values` is players by features. None where no grouping is of a sensible size."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA
    from sklearn.metrics import adjusted_rand_score, silhouette_score

    typical = np.ones(len(values), dtype=bool)
    while True:
        core = values[typical]
        most = min(_MOST_GROUPS, len(np.unique(core, axis=0)) - 1)
        if len(core) < FEWEST_PLAYERS - 1 or most < 2:
            return None
        fits = {
            k: KMeans(k, n_init=_RESTARTS, random_state=0).fit(core) for k in range(2, most + 1)
        }
        sizes = np.bincount(fits[2].labels_)
        if sizes.min() >= SMALLEST_GROUP:
            break
        # One of a kind, as a goalkeeper often is: the others are grouped without them.
        typical[np.flatnonzero(typical)[fits[2].labels_ == sizes.argmin()]] = False
    tried = [
        (
            k,
            float(fit.inertia_),
            float(silhouette_score(core, fit.labels_)),
            int(np.bincount(fit.labels_).min()),
        )
        for k, fit in fits.items()
    ]
    allowed = [
        k
        for k, _, _, smallest in tried
        if smallest >= SMALLEST_GROUP and k <= max(len(core) / _PLAYERS_PER_GROUP, 2)
    ]
    squares = {1: float(core.var(axis=0).sum() * len(core))} | {
        k: within for k, within, _, _ in tried
    }
    silhouettes = {k: silhouette for k, _, silhouette, _ in tried}
    # From the elbow up, the best silhouette that keeps the groups large enough.
    chosen = max((k for k in allowed if k >= _elbow(squares, allowed)), key=silhouettes.__getitem__)
    restarts = (
        KMeans(chosen, n_init=_STARTS_EACH, random_state=seed).fit_predict(core)
        for seed in range(1, _RESTARTS)
    )
    stability = float(
        np.mean([adjusted_rand_score(fits[chosen].labels_, other) for other in restarts])
    )
    labels = fits[chosen].predict(values)
    by_size = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))
    return Clustering(by_size[labels], typical, tried, stability, PCA(2).fit_transform(values))
