"""XGBSE, after Huth et al.: boosted trees fit the minutes to injury, and a logistic regression
on their leaves gives the hazard in each bin of minutes.

A fitted model is plain arrays, so using one does not load xgboost.
"""

import json
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from pitchload_models import native
from pitchload_models.arrays import Flags, Floats, Ints

BINS = 5
KEPT_IMPORTANCE = 0.95
_SESSIONS_PER_INJURY = 15
"""Beyond this, more uninjured sessions add time and next to no information."""
# Small trees and a strong penalty, chosen on NBA seasons before 2017-18.
ROUNDS, _PENALTY = 25, 100.0
BOOSTER = {
    "objective": "survival:aft",
    "aft_loss_distribution": "normal",
    "aft_loss_distribution_scale": 1.5,
    "base_score": 1000,
    "tree_method": "hist",
    "max_bin": 64,
    "max_depth": 2,
    "learning_rate": 0.2,
    "min_child_weight": 5.0,
}


class _Sessions(NamedTuple):
    features: Floats
    minutes: Floats
    injured: Flags
    counts: Floats
    """How many sessions each stands for."""


class Forest(Struct, frozen=True):
    """The nodes of all trees, end to end. A leaf is its own child."""

    roots: Ints
    left: Ints
    right: Ints
    feature: Ints
    threshold: Floats
    missing_goes_left: Flags

    def leaves(self, features: Floats) -> Ints:
        """Sessions by trees: the leaf that each falls in."""
        values = np.ascontiguousarray(features, dtype=np.float32)
        nodes = np.tile(self.roots, (len(values), 1))
        while (self.left[nodes] != nodes).any():
            found = np.take_along_axis(values, self.feature[nodes], axis=1)
            goes_left = np.where(
                np.isnan(found),
                self.missing_goes_left[nodes],
                found < self.threshold.astype(np.float32)[nodes],
            )
            nodes = np.where(goes_left, self.left[nodes], self.right[nodes])
        return nodes


class Xgbse(Struct, frozen=True):
    forest: Forest
    bin_minutes: float
    intercepts: Floats
    """(BINS,)"""
    leaf_weights: Floats
    """(nodes, BINS)"""

    def rates(self, features: Floats) -> Floats:
        """Sessions by BINS: the hazard per minute within each bin."""
        logits = self.intercepts + sum(
            self.leaf_weights[tree] for tree in self.forest.leaves(features).T
        )
        return np.asarray(np.logaddexp(0, logits) / self.bin_minutes)

    def to_data(self) -> dict[str, Any]:
        return {
            name: np.asarray(value).tolist()
            for name, value in (asdict(self.forest) | asdict(self)).items()
            if name != "forest"
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Xgbse":
        forest = Forest(*(np.array(data[name]) for name in Forest.__struct_fields__))
        return cls(
            forest,
            data["bin_minutes"],
            *(np.array(data[name]) for name in ("intercepts", "leaf_weights")),
        )


def cumulative_hazard(rates: Floats, bin_minutes: float, minutes: Floats) -> Floats:
    """The last bin's rate carries on past its end."""
    widths = np.full(rates.shape[1], bin_minutes, dtype=float)
    widths[-1] = np.inf
    spent = np.clip(minutes[:, None] - bin_minutes * np.arange(rates.shape[1]), 0, widths)
    return np.asarray((rates * spent).sum(axis=1))


def selected(importance: Floats) -> Ints:
    """The fewest features that hold 95% of the importance."""
    order = np.argsort(-importance, kind="stable")
    before = np.cumsum(importance[order]) - importance[order]
    return np.sort(order[(before < KEPT_IMPORTANCE) & (importance[order] > 0)])


def _thinned(features: Floats, minutes: Floats, injured: Flags) -> _Sessions:
    """Every injury, and enough of the other sessions, weighted to stand for them all."""
    others, most = np.flatnonzero(~injured), _SESSIONS_PER_INJURY * int(injured.sum())
    kept = injured | (len(others) <= most)
    kept[np.random.default_rng(0).choice(others, min(most, len(others)), replace=False)] = True
    counts = np.where(injured[kept], 1.0, max(len(others) / most, 1))
    return _Sessions(features[kept], np.maximum(minutes[kept], 1.0), injured[kept], counts)


def _boost(sessions: _Sessions, columns: Ints) -> tuple[Forest, Floats]:
    """The trees on these columns, and each feature's gain in them."""
    xgboost, columns = native.load("xgboost"), columns if columns.size else np.array([0])
    matrix = xgboost.DMatrix(
        sessions.features[:, columns],
        weight=sessions.counts,
        label_lower_bound=sessions.minutes,
        label_upper_bound=np.where(sessions.injured, sessions.minutes, np.inf),
        nthread=1,
    )
    # One thread: on a club's few thousand rows, more only wait for one another.
    booster = xgboost.Booster(BOOSTER | {"nthread": 1}, [matrix])
    for number in range(ROUNDS):
        booster.update(matrix, number)
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    sizes = [len(tree["left_children"]) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])

    def joined(name: str) -> Any:
        return np.array([value for tree in trees for value in tree[name]])

    is_leaf = joined("left_children") < 0
    left, right = (
        np.where(is_leaf, np.arange(sum(sizes)), joined(children) + np.repeat(roots, sizes))
        for children in ("left_children", "right_children")
    )
    feature = columns[np.where(is_leaf, 0, joined("split_indices"))]
    forest = Forest(
        roots, left, right, feature, joined("split_conditions"), joined("default_left") > 0
    )
    gain = np.bincount(feature, joined("loss_changes") * ~is_leaf, sessions.features.shape[1])
    return forest, gain.astype(float)


def importance(features: Floats, minutes: Floats, injured: Flags) -> Floats:
    """Each feature's share of the gain, in trees that may use them all."""
    sessions = _thinned(features, minutes, injured)
    varying = np.fmax.reduce(sessions.features) > np.fmin.reduce(sessions.features)
    gain = _boost(sessions, np.flatnonzero(varying))[1]
    return gain / max(gain.sum(), 1e-12)


def _logistic(design: Floats, hurt: Floats, at_risk: Floats) -> Floats:
    """Ridge weights for rows of grouped sessions. The first column is the free intercept.

    Newton's method needs three or four steps here, a tenth of the time of scikit-learn's fit.
    """
    weights, penalty = np.zeros(design.shape[1]), np.full(design.shape[1], _PENALTY)
    weights[0], penalty[0] = np.log(hurt.sum() / (at_risk - hurt).sum()), 0
    for _ in range(100):
        chance = 1 / (1 + np.exp(-design @ weights))
        scaled = design * np.sqrt(at_risk * chance * (1 - chance))[:, None]
        slope = (hurt - at_risk * chance) @ design - penalty * weights
        step = np.linalg.solve(scaled.T @ scaled + np.diag(penalty), slope)
        longest = float(np.abs(design @ step).max())
        weights += step / max(longest, 1.0)
        if longest < 0.01:
            break
    return weights


def fit(
    features: Floats, minutes: Floats, injured: Flags, bin_minutes: float, columns: Ints
) -> Xgbse:
    """`features` is sessions by features, with NaN for unknown. It needs at least one injury.

    A session that ends within a bin counts for the share of the bin that it lasted. The xgbse
    package drops such sessions, which inflates the hazard; with none, the two agree.
    """
    sessions = _thinned(features, minutes, injured)
    forest = _boost(sessions, columns)[0]
    # Sessions that share all their leaves are one row.
    leaves = forest.leaves(sessions.features)
    _, firsts, groups = np.unique(
        leaves.view(f"V{leaves[0].nbytes}").ravel(), return_index=True, return_inverse=True
    )
    nodes = np.flatnonzero(forest.left == np.arange(len(forest.left)))
    design = np.zeros((len(firsts), 1 + len(nodes)))
    design[:, 0] = 1
    np.put_along_axis(design, 1 + np.searchsorted(nodes, leaves[firsts]), 1, axis=1)

    # A bin that cannot be fitted, having no injuries or nothing else, takes the overall rate.
    overall = injured.sum() / (sessions.minutes @ sessions.counts)
    intercepts = np.full(BINS, np.log(np.expm1(overall * bin_minutes)))
    weights = np.zeros((len(forest.left), BINS))
    for index in range(BINS):
        lasted = sessions.minutes / bin_minutes - index
        is_hurt = sessions.injured & (lasted >= 0) & (lasted < 1)
        share = np.where(is_hurt, 1.0, sessions.counts * np.clip(lasted, 0, 1))
        hurt, at_risk = (np.bincount(groups, each).astype(float) for each in (is_hurt, share))
        if 0 < hurt.sum() < at_risk.sum():
            used = at_risk > 0
            fitted = _logistic(design[used], hurt[used], at_risk[used])
            intercepts[index], weights[nodes, index] = fitted[0], fitted[1:]
    return Xgbse(forest, bin_minutes, intercepts, weights)
