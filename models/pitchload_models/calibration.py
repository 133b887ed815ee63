"""What a club's out-of-time predictions teach: each challenger's weight, and a beta calibration."""

import warnings
from typing import NamedTuple

import numpy as np

from pitchload_models.arrays import Flags, Floats

FEWEST_TO_WEIGH, FEWEST_TO_CALIBRATE = 20, 30
_EVIDENCE = 2.0
"""The log likelihood that a challenger must add, about a 5% test."""
_MISCALIBRATED = 5.99
"""Chi-squared with two degrees of freedom, at 5%."""
_IDENTITY_INJURIES = 100
"""Leaving estimates as they are weighs as much as this many injuries."""
_SHALLOWEST_SLOPE = 0.2
_EDGE = 1e-9


def _log_likelihood(log_cumulative: Floats, injured: Flags) -> float:
    cumulative = np.exp(log_cumulative)
    return float(np.log(-np.expm1(-cumulative[injured])).sum() - cumulative[~injured].sum())


def earned_weights(incumbent: Floats, challengers: list[Floats], injured: Flags) -> list[float]:
    """Each is a log cumulative hazard, NaN where that model had no prediction.

    The blend is the incumbent plus each weight times that challenger's difference from it.
    """
    blend = incumbent
    weights: list[float] = []
    for challenger in challengers:
        difference = np.nan_to_num(challenger - incumbent)
        weight = 0.0
        if injured[~np.isnan(challenger)].sum() >= FEWEST_TO_WEIGH:
            tried = np.arange(0, 1.001 - sum(weights), 0.1).round(1)
            scores = [_log_likelihood(blend + one * difference, injured) for one in tried]
            weight = float(tried[np.argmax(scores)]) if max(scores) - scores[0] > _EVIDENCE else 0.0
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
