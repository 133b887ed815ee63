"""Rest or play, after Huth et al., "Informed Injury Prediction in Elite Football".

Costs are in matches: a training day is worth 1 / match_value of one.
"""

from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats, Ints

SHIPPED_INJURIES = 20
"""The shipped lengths weigh as much as this many of the club's own."""


class Schedule(Struct, frozen=True):
    matches_a_week: float = 1.0
    trainings_a_week: float = 4.0

    def cost_of(self, days_lost: Floats, match_value: float | Floats) -> Floats:
        return days_lost / 7 * (self.matches_a_week + self.trainings_a_week / match_value)


class Lengths(Struct, frozen=True):
    """A distribution of days lost, longest first."""

    days: Floats
    weights: Floats

    @classmethod
    def blend(cls, shipped: Floats, own: Floats) -> "Lengths":
        days = np.concatenate([shipped, own])
        weights = np.concatenate(
            [np.full(len(shipped), SHIPPED_INJURIES / len(shipped)), np.ones(len(own))]
        )
        order = np.argsort(-days, kind="stable")
        return cls(days[order], weights[order] / weights.sum())


def cost_of_resting(
    is_match: Flags, match_value: float | Floats, importance: float | Floats = 1.0
) -> Floats:
    """`importance` is what this match is worth in ordinary ones."""
    return np.where(is_match, importance, 1 / match_value)


class Stakes(Struct, frozen=True, dict=True):
    """What resting and an injury would each cost, for a set of planned sessions."""

    lengths: Lengths
    schedule: Schedule
    is_match: Flags
    match_value: float | Floats
    importance: float | Floats = 1.0

    @property
    def resting(self) -> Floats:
        return cost_of_resting(self.is_match, self.match_value, self.importance)

    @cached_property
    def _break_even_days(self) -> Floats:
        """The absence that costs as much as resting does."""
        return self.resting / self.schedule.cost_of(np.ones(1), self.match_value)

    def certainty(self, risk: Floats, sessions: slice | Ints = slice(None)) -> Floats:
        """Q = P(risk x cost of the injury > cost of resting), over an injury's possible lengths."""
        with np.errstate(divide="ignore"):
            needed = self._break_even_days[sessions] / risk
        longer = np.searchsorted(-self.lengths.days, -needed, side="left")
        shares = np.concatenate([[0.0], np.cumsum(self.lengths.weights)])
        return np.asarray(shares[longer].round(12))

    def highest_risk(self, certainty: float) -> Floats:
        """The risk above which Q exceeds the certainty asked for; infinite if it never does."""
        index = int(
            np.searchsorted(np.cumsum(self.lengths.weights), certainty + 1e-12, side="right")
        )
        days = self.lengths.days[index] if index < len(self.lengths.days) else 0.0
        return self._break_even_days / days if days else np.full(self.is_match.shape, np.inf)


def availability_gain(rested: Flags, saved: Floats, resting: Floats) -> float:
    """Over rested days: the cost of any injury that playing brought, less that of resting."""
    return float(np.sum((saved - resting)[rested]))
