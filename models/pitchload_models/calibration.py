"""What a club's out-of-time predictions teach: each challenger's weight, and a beta calibration."""

import warnings
from typing import NamedTuple

import numpy as np

from pitchload_models.arrays import Flags, Floats
from pitchload_models.evaluation import Ranking

FEWEST_TO_WEIGH, FEWEST_TO_CALIBRATE = 20, 30
_EVIDENCE = 2.0
"""The log likelihood that a challenger must add, about a 5% test."""
_MOST_WEIGHT = 0.5
"""For all challengers together."""
_FURTHEST_PULL = np.log(3)
_MISCALIBRATED = 5.99
"""Chi-squared with two degrees of freedom, at 5%."""
_IDENTITY_INJURIES = 100
"""Leaving estimates as they are weighs as much as this many injuries."""
_SHALLOWEST_SLOPE = 0.2
_EDGE = 1e-9


def pull(challenger: Floats, incumbent: Floats) -> Floats:
    """Between log cumulative hazards: bounded, and 0 where the challenger has no prediction."""
    return np.clip(np.nan_to_num(challenger - incumbent), -_FURTHEST_PULL, _FURTHEST_PULL)


def _log_likelihood(log_cumulative: Floats, injured: Flags, kinds: list[Flags]) -> float:
    """Of which sessions were hurt, given how many were in each kind. A level adds nothing to it."""
    return sum(
        float((log_cumulative[kind & injured] - np.log(np.exp(log_cumulative[kind]).sum())).sum())
        for kind in kinds
    )


def _pairs_in_order(log_cumulative: Floats, injured: Flags, kind: Flags) -> float:
    return Ranking(log_cumulative[kind], injured[kind]).pairs(np.ones(kind.sum()))[0]


def earned_weights(
    incumbent: Floats, challengers: list[Floats], injured: Flags, is_match: Flags
) -> list[float]:
    """Each is a log cumulative hazard by session, NaN where that model had no prediction.

    The blend is the incumbent plus each weight times that challenger's `pull`. A challenger gets
    the least weight that the record cannot tell from its best, so chance alone seldom earns any.
    It gets none if the blend then ranks the record's matches, or its training, any worse.
    """
    kinds = [kind for kind in (is_match, ~is_match) if kind.any()]
    blend, tried = incumbent, np.arange(11) / 10
    weights: list[float] = []
    for challenger in challengers:
        difference, weight = pull(challenger, incumbent), 0.0
        if injured[~np.isnan(challenger)].sum() >= FEWEST_TO_WEIGH:
            scores = np.array(
                [_log_likelihood(blend + w * difference, injured, kinds) for w in tried]
            )
            least = float(tried[np.argmax(scores >= scores.max() - _EVIDENCE)])
            weight = min(least, round(_MOST_WEIGHT - sum(weights), 1))
        if weight and any(
            _pairs_in_order(blend + weight * difference, injured, kind)
            < _pairs_in_order(blend, injured, kind)
            for kind in kinds
        ):
            weight = 0.0
        blend = blend + weight * difference
        weights.append(weight)
    return weights


class Beta(NamedTuple):
    """logit(calibrated) = a ln p - b ln(1 - p) + c. The default changes nothing."""

    a: float = 1.0
    b: float = 1.0
    c: float = 0.0


def calibrate(probability: Floats, coefficients: Floats) -> Floats:
    """`coefficients` is one Beta, or one for each probability."""
    a, b, c = np.asarray(coefficients).T
    with np.errstate(divide="ignore"):
        logit = a * np.log(probability) - b * np.log1p(-np.minimum(probability, 1 - _EDGE)) + c
    return np.asarray(np.exp(-np.logaddexp(0, -logit)))


def _is_calibrated(probability: Floats, injured: Flags) -> bool:
    """A score test of level and slope. Correcting what chance explains only adds noise."""
    design = np.column_stack([np.ones(len(injured)), np.log(np.maximum(probability, _EDGE))])
    score = (injured - probability) @ design
    information = (design.T * probability * (1 - probability)) @ design
    return bool(score @ np.linalg.pinv(information) @ score < _MISCALIBRATED)


def fit_beta(probability: Floats, injured: Flags) -> Beta:
    """Never a map that could reverse or flatten the ranking."""
    if not FEWEST_TO_CALIBRATE <= injured.sum() < len(injured) or _is_calibrated(
        probability, injured
    ):
        return Beta()
    from betacal import BetaCalibration

    # Invented sessions that turn out exactly as predicted pull the map towards the identity.
    typical = np.quantile(probability, np.linspace(0.0025, 0.9975, 200))
    each = _IDENTITY_INJURIES / typical.sum()
    scores = np.clip(np.concatenate([probability, typical, typical]), _EDGE, 1 - _EDGE)
    outcomes = np.concatenate([injured, np.ones(len(typical)), np.zeros(len(typical))])
    weights = np.concatenate([np.ones(len(injured)), each * typical, each * (1 - typical)])
    with warnings.catch_warnings():  # betacal silences every warning for the whole process.
        fitted = BetaCalibration(parameters="abm").fit(scores, outcomes, weights).calibrator_
    a, b, _ = fitted.map_
    return (
        Beta(float(a), float(b), float(fitted.lr_.intercept_[0]))
        if a >= _SHALLOWEST_SLOPE and b >= 0
        else Beta()
    )
