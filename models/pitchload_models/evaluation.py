"""Scoring predictions against what happened."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats, Ints

FEWEST_INJURIES = 10
_RESAMPLES = 300
_CALIBRATION_BINS = 10


class Figure(Struct, frozen=True):
    value: float
    low: float
    high: float
    """The 95% interval, from resampling players."""


class Ranking(Struct, frozen=True, dict=True):
    """Scores against outcomes. Measures take a weight for each session, for resampling."""

    scores: Floats
    injured: Flags

    @cached_property
    def _bins(self) -> Ints:
        """Twice each session's level, and one more if injured. Level 0 has the highest scores.

        Sessions that tie with an injury share a level, as do all those between two such levels.
        """
        edges = np.unique(-self.scores[self.injured])
        levels = edges.searchsorted(-self.scores) + edges.searchsorted(-self.scores, "right")
        return np.asarray(2 * levels + self.injured)

    def _counts(self, weights: Floats) -> tuple[Floats, Floats]:
        """By level: the weight of the injured, and of the others."""
        counts = np.bincount(self._bins, weights).astype(float)
        counts = np.append(counts, np.zeros(len(counts) % 2))
        return counts[1::2], counts[::2]

    def pairs(self, weights: Floats) -> tuple[float, float]:
        """Of injured and uninjured sessions: the pairs in the right order, and all of them."""
        hurt, unhurt = self._counts(weights)
        return float(unhurt @ (np.cumsum(hurt) - hurt / 2)), float(hurt.sum() * unhurt.sum())

    def auc(self, weights: Floats) -> float:
        return _share(*self.pairs(weights))

    def average_precision(self, weights: Floats) -> float:
        hurt, unhurt = self._counts(weights)
        return _share(
            float(hurt @ (np.cumsum(hurt) / np.maximum(np.cumsum(hurt + unhurt), 1e-12))),
            float(hurt.sum()),
        )

    @cached_property
    def curve(self) -> tuple[Floats, Floats]:
        """As the threshold falls: how many sessions are flagged, and how many injuries caught."""
        hurt, unhurt = self._counts(np.ones(len(self.scores)))
        return np.cumsum(np.r_[0, hurt + unhurt]), np.cumsum(np.r_[0, hurt])

    def caught(self, alerts: float) -> float:
        """Injuries among that many of the highest scores; ties share them out."""
        return float(np.interp(alerts, *self.curve))


def _share(part: float, whole: float) -> float:
    return part / whole if whole else np.nan


def auc_within(scores: Floats, injured: Flags, is_match: Flags) -> Callable[[Floats], float]:
    """The AUC over pairs of sessions of the same type."""
    parts = [
        (same, Ranking(scores[same], injured[same])) for same in (is_match, ~is_match) if same.any()
    ]

    def measure(weights: Floats) -> float:
        return _share(*np.sum([ranking.pairs(weights[same]) for same, ranking in parts], axis=0))

    return measure


def calibration_bins(probability: Floats) -> Ints:
    edges = np.quantile(probability, np.linspace(0, 1, _CALIBRATION_BINS + 1)[1:-1])
    return np.searchsorted(np.unique(edges), probability, side="right")


def reliability(probability: Floats, injured: Flags) -> tuple[Floats, Floats]:
    """For each tenth of the predictions: their mean, and the share injured."""
    bins = calibration_bins(probability)
    sizes = np.bincount(bins)
    predicted, observed = (
        np.bincount(bins, values)[sizes > 0] / sizes[sizes > 0] for values in (probability, injured)
    )
    return predicted, observed


def measures(
    probability: Floats, injured: Flags, is_match: Flags
) -> dict[str, Callable[[Floats], float]]:
    ranking, bins, errors = (
        Ranking(probability, injured),
        calibration_bins(probability),
        probability - injured,
    )
    return {
        "auc": ranking.auc,
        "auc_within_type": auc_within(probability, injured, is_match),
        "average_precision": ranking.average_precision,
        "brier": lambda weights: float(weights @ errors**2 / weights.sum()),
        "calibration_error": lambda weights: float(
            np.abs(np.bincount(bins, weights * errors)).sum() / weights.sum()
        ),
    }


def with_intervals(
    wanted: dict[str, Callable[[Floats], float]], players: Ints
) -> dict[str, Figure]:
    """A player's sessions are not independent, so whole players are resampled."""
    distinct, codes = np.unique(players, return_inverse=True)
    draws = (
        np.random.default_rng(0)
        .multinomial(len(distinct), np.full(len(distinct), 1 / len(distinct)), _RESAMPLES)
        .astype(float)
    )
    weights = (draw[codes] for draw in draws)
    found = np.array([[measure(each) for measure in wanted.values()] for each in weights])
    figures = {}
    for (name, measure), resampled in zip(wanted.items(), found.T, strict=True):
        known = resampled[~np.isnan(resampled)]
        low, high = np.quantile(known, [0.025, 0.975]) if known.size else (np.nan, np.nan)
        # Resampling adds noise, which can lift every resampled error above the real one.
        value = measure(np.ones(len(players)))
        figures[name] = Figure(value, min(float(low), value), max(float(high), value))
    return figures


def net_benefit(probability: Floats, injured: Flags, thresholds: Floats) -> Floats:
    """Vickers' decision curve: injuries caught, less false alarms at the threshold's odds."""
    caught, false = (
        len(p) - np.searchsorted(np.sort(p), thresholds)
        for p in (probability[injured], probability[~injured])
    )
    return np.asarray((caught - false * thresholds / (1 - thresholds)) / len(injured))


def cumulative_range(probability: Floats, days: Ints) -> tuple[Floats, Floats, Floats]:
    """By day: the injuries expected so far, and the range that holds 95% of their distribution.

    Risks are small, so the sum over sessions is taken as Poisson.
    """
    from scipy.special import pdtrik

    expected = np.cumsum(np.bincount(days, probability), dtype=float)
    low, high = np.ceil(pdtrik([[0.025], [0.975]], np.maximum(expected, 1e-12)))
    return expected, low, high
