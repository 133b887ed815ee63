"""XGBSE, after Huth et al.: boosted trees fit the minutes to injury, and a logistic regression
on their leaves gives the hazard in each bin of minutes.

A fitted model is plain arrays, so using one needs neither xgboost nor scikit-learn.
"""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from pitchload_models.arrays import Flags, Floats, Ints

BINS = 5
KEPT_IMPORTANCE = 0.95
_SESSIONS_PER_INJURY = 30
"""Beyond this, more uninjured sessions add time and next to no information."""


@dataclass(frozen=True)
class Tuning:
    """Small trees and a strong penalty, chosen on NBA seasons before 2017-18."""

    rounds: int = 25
    depth: int = 2
    learning_rate: float = 0.2
    min_child_weight: float = 5.0
    inverse_penalty: float = 0.01
    selects_features: bool = True

    @property
    def booster(self) -> dict[str, Any]:
        return {
            "objective": "survival:aft",
            "aft_loss_distribution": "normal",
            "aft_loss_distribution_scale": 1.5,
            "base_score": 1000,
            "tree_method": "hist",
            "max_bin": 64,
            "max_depth": self.depth,
            "learning_rate": self.learning_rate,
            "min_child_weight": self.min_child_weight,
        }


@dataclass(frozen=True)
class Forest:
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


@dataclass(frozen=True)
class Xgbse:
    forest: Forest
    bin_minutes: float
    intercepts: Floats
    """(BINS,)"""
    leaf_weights: Floats
    """(nodes, BINS)"""
    importance: Floats
    """(features,): each one's share of the trees' total gain, before selection."""

    def rates(self, features: Floats) -> Floats:
        """Sessions by BINS: the hazard per minute within each bin."""
        logits = self.intercepts + sum(
            self.leaf_weights[tree] for tree in self.forest.leaves(features).T
        )
        return np.asarray(np.logaddexp(0, logits) / self.bin_minutes)

    def to_data(self) -> dict[str, Any]:
        return {
            name: np.asarray(value).tolist()
            for name, value in (vars(self.forest) | vars(self)).items()
            if name != "forest"
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Xgbse":
        forest = Forest(*(np.array(data[name]) for name in Forest.__annotations__))
        return cls(
            forest,
            data["bin_minutes"],
            *(np.array(data[name]) for name in ("intercepts", "leaf_weights", "importance")),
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


def _thinned(injured: Flags) -> tuple[Ints, Floats]:
    """Every injury, and enough of the other sessions, weighted to stand for them all."""
    others, most = np.flatnonzero(~injured), _SESSIONS_PER_INJURY * int(injured.sum())
    if len(others) <= most:
        return np.arange(len(injured)), np.ones(len(injured))
    drawn = np.random.default_rng(0).choice(others, most, replace=False)
    kept = np.sort(np.concatenate([np.flatnonzero(injured), drawn]))
    return kept, np.where(injured[kept], 1.0, len(others) / most)


def _boost(
    features: Floats, columns: Ints, minutes: Floats, injured: Flags, counts: Floats, tuning: Tuning
) -> tuple[Forest, Floats, Ints]:
    """The trees on these columns, each feature's share of their gain, and each session's leaves."""
    import xgboost

    matrix = xgboost.DMatrix(
        features[:, columns],
        weight=counts,
        label_lower_bound=minutes,
        label_upper_bound=np.where(injured, minutes, np.inf),
        nthread=1,
    )
    # One thread: on a club's few thousand rows, more only wait for one another.
    booster = xgboost.train(tuning.booster | {"nthread": 1}, matrix, tuning.rounds)
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    sizes = [len(tree["left_children"]) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])

    def joined(name: str) -> Any:
        return np.concatenate([tree[name] for tree in trees])

    is_leaf, offsets, own = (
        joined("left_children") < 0,
        np.repeat(roots, sizes),
        np.arange(sum(sizes)),
    )
    left, right = (
        np.where(is_leaf, own, joined(f"{side}_children") + offsets) for side in ("left", "right")
    )
    feature = columns[np.where(is_leaf, 0, joined("split_indices"))]
    forest = Forest(
        roots, left, right, feature, joined("split_conditions"), joined("default_left") > 0
    )
    gain = np.bincount(feature, joined("loss_changes") * ~is_leaf, features.shape[1])
    leaves = (
        booster.predict(matrix, pred_leaf=True).reshape(len(features), -1).astype(np.int64) + roots
    )
    return forest, gain / max(gain.sum(), 1e-12), leaves


def fit(
    features: Floats,
    minutes: Floats,
    injured: Flags,
    bin_minutes: float,
    tuning: Tuning | None = None,
) -> Xgbse:
    """`features` is sessions by features, with NaN for unknown. It needs at least one injury.

    A session that ends within a bin counts for the share of the bin that it lasted. The xgbse
    package drops such sessions, which inflates the hazard; with none, the two agree.
    """
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression

    tuning, (kept, counts) = tuning or Tuning(), _thinned(injured)
    features, minutes, injured = features[kept], np.maximum(minutes[kept], 1.0), injured[kept]
    varying = np.flatnonzero(np.fmax.reduce(features) > np.fmin.reduce(features))
    forest, importance, leaves = _boost(
        features, varying if varying.size else np.array([0]), minutes, injured, counts, tuning
    )
    if tuning.selects_features and importance.any():
        forest, _, leaves = _boost(features, selected(importance), minutes, injured, counts, tuning)
    starts = np.arange(0, leaves.size + 1, leaves.shape[1], dtype=np.int32)
    one_hot = csr_array(
        (np.ones(leaves.size), leaves.ravel().astype(np.int32), starts),
        (len(leaves), len(forest.left)),
    )

    # A bin that cannot be fitted, having no injuries or nothing else, takes the overall rate.
    intercepts = np.full(BINS, np.log(np.expm1(injured.sum() / (minutes @ counts) * bin_minutes)))
    weights = np.zeros((len(forest.left), BINS))
    for index in range(BINS):
        lasted = minutes / bin_minutes - index
        hurt = injured & (lasted >= 0) & (lasted < 1)
        share = np.where(hurt, 1.0, counts * np.clip(lasted, 0, 1))
        at_risk = share > 0
        if 0 < hurt.sum() < at_risk.sum():
            regression = LogisticRegression(C=tuning.inverse_penalty, tol=1e-5, max_iter=1000)
            regression.fit(one_hot[at_risk], hurt[at_risk], share[at_risk])
            intercepts[index], weights[:, index] = regression.intercept_[0], regression.coef_[0]
    return Xgbse(forest, bin_minutes, intercepts, weights, importance)
