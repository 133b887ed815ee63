"""How long an injury will last, given its diagnosis, the days already gone and a club's own cases.

A length is the days from onset to return. Lengths are put on the normal scores of all the
league's injuries, where each kind of case is taken to be normal. Its mean and log spread are sums
of shrunken effects: body area, nature of the diagnosis, and the diagnosis at that area.
A club has its own level, spread and offset for each kind of case, integrated over a grid.
"""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats
from pitchload_models.priors import SHIPPED

SHARES = (0.1, 0.5, 0.9)
DIAGNOSIS_SD = 0.25
"""Of a diagnosis's mean score around that of its body area and nature."""

_LEVELS = np.linspace(-2.0, 1.2, 33)
_SPREADS = np.array([0.75, 0.87, 1.0, 1.15, 1.33])
_SPREAD_WEIGHTS = np.array([0.05, 0.2, 0.4, 0.25, 0.1])
_OFFSETS = np.array([-0.4, -0.2, 0.0, 0.2, 0.4])
_OFFSET_WEIGHTS = np.array([0.06, 0.24, 0.4, 0.24, 0.06])
_CLUB_LOG_MEDIAN_DAYS = 11.5
"""One club's own log lost a median of 10.5 days; press reports, which miss short absences, 22."""
_LEVEL_SD = 0.3
_UNMOVED_SCORE = 2.0
"""A club's level mostly reflects how many short absences it logs, so it moves long diagnoses
less, and those with this mean score, such as a cruciate tear, not at all."""
_HALF_LIFE_DAYS = 240
_MOST_CASES = 400
_STRAY_SHARE = 0.005
"""Of cases whose dates say nothing about the club, such as one that nobody closed."""


def _normal_cdf(scores: Floats) -> Floats:
    from scipy.special import ndtr  # Slow to import, and needed only while someone is injured.

    return np.asarray(ndtr(scores))


class CaseKind(Struct, frozen=True):
    """Each part is empty where it is not known."""

    body_area: str = ""
    nature: str = ""
    diagnosis: str = ""

    @property
    def effects(self) -> tuple[str, ...]:
        """The names of the effects that add up to its mean and log spread, the finest last."""
        if self.diagnosis:
            area = (f"area:{self.body_area}",) if self.body_area else ()
            return (*area, f"nature:{self.nature}", f"{self.diagnosis}:{self.body_area}")
        return (f"undiagnosed:{self.body_area}",) if self.body_area else ()


class LengthPrior(Struct, frozen=True):
    """What models/training/fit_returns.py writes."""

    days: Floats
    """(knots,) increasing lengths."""
    scores: Floats
    """(knots,) the normal score of each."""
    effects: dict[str, tuple[float, float, int]]
    """By name: what it adds to the mean and to the log spread, and the cases behind it."""

    def score(self, days: Floats | float) -> Floats:
        return np.asarray(np.interp(np.log(days), np.log(self.days), self.scores))

    def cases_of(self, kind: CaseKind) -> int:
        return self.effects.get(kind.effects[-1], (0, 0, 0))[2] if kind.effects else 0

    def normal(self, kind: CaseKind) -> tuple[float, float]:
        """The mean and the spread of its score. A rarely seen diagnosis has a wider spread."""
        if not kind.effects:
            return 0.0, 1.0
        parts = np.array([self.effects.get(name, (0, 0, 0)) for name in kind.effects], dtype=float)
        variance = np.exp(2 * parts[:, 1].sum())
        unsure = 1 / (1 / DIAGNOSIS_SD**2 + self.cases_of(kind) / variance)
        return float(parts[:, 0].sum()), float(np.sqrt(variance + unsure))


@cache
def load_length_prior(folder: Path = SHIPPED) -> LengthPrior:
    fitted = json.loads((folder / "returns.json").read_text(encoding="utf-8"))
    return LengthPrior(np.array(fitted["days"]), np.array(fitted["scores"]), fitted["effects"])


class Cases(Struct, frozen=True):
    """A club's time-loss injuries as known on one morning, oldest first."""

    kinds: Sequence[CaseKind]
    days_since_onset: Floats
    """(cases,)"""
    lengths: Floats
    """(cases,) at least 2; NaN while the player is still out."""


class ReturnModel(Struct, frozen=True, dict=True):
    prior: LengthPrior
    cases: Cases

    def _later_than(self, normals: Floats, days: Floats, offsets: Floats) -> Floats:
        """(levels, spreads, offsets, n): the chance of a length above each whole number of days.

        `normals` is (n, 2) or (1, 2): means and spreads.
        """
        mean, spread = normals.T
        moved = np.clip(1 - mean / _UNMOVED_SCORE, 0, 1)
        centre = mean + moved * (_LEVELS[:, None, None, None] + offsets[:, None])
        width = spread * _SPREADS[:, None, None]
        return _normal_cdf((centre - self.prior.score(days + 0.5)) / width)

    def _log_likelihood(self, chosen: Flags, offsets: Floats) -> Floats:
        """(levels, spreads, offsets). Open cases are censored, and older ones count for less."""
        kinds = [kind for kind, is_in in zip(self.cases.kinds, chosen, strict=True) if is_in]
        by_kind = {kind: self.prior.normal(kind) for kind in set(kinds)}
        normals = np.array([by_kind[kind] for kind in kinds]).reshape(-1, 2)
        age, lengths = self.cases.days_since_onset[chosen], self.cases.lengths[chosen]
        is_open = np.isnan(lengths)
        outlasted = np.maximum(np.where(is_open, age, lengths - 1), 1)
        chance = self._later_than(normals, outlasted, offsets)
        chance -= ~is_open * self._later_than(normals, outlasted + 1, offsets)
        # Only injuries that lose a day are cases.
        chance /= self._later_than(normals, np.ones(len(age)), offsets)
        stray = _STRAY_SHARE * np.where(is_open, 1, 1 / (5 * outlasted))
        return np.asarray(np.log(chance + stray) @ 0.5 ** (age / _HALF_LIFE_DAYS))

    @cached_property
    def _is_recent(self) -> Flags:
        return np.arange(len(self.cases.kinds))[::-1] < _MOST_CASES

    @cached_property
    def _log_posterior(self) -> Floats:
        """(levels, spreads, 1). A new club may log like the press, or like a club."""
        centres = np.array([0.0, float(self.prior.score(_CLUB_LOG_MEDIAN_DAYS))])
        levels = np.exp(-0.5 * ((_LEVELS[:, None] - centres) / _LEVEL_SD) ** 2).sum(axis=1)
        log_prior = np.log(np.outer(levels, _SPREAD_WEIGHTS))[:, :, None]
        return np.asarray(log_prior + self._log_likelihood(self._is_recent, np.zeros(1)))

    def forecast(self, kind: CaseKind, days_gone: int) -> tuple[int, int, int]:
        """The lengths by which SHARES of such cases are back, for one that is still out.

        The case itself should be among the club's cases, as an open one.
        """
        alike = self._is_recent & np.array([other == kind for other in self.cases.kinds], bool)
        own = self._log_likelihood(alike, _OFFSETS)
        log_weights = self._log_posterior + own - own[:, :, _OFFSETS == 0]
        weights = np.exp(log_weights - log_weights.max()) * _OFFSET_WEIGHTS
        gone = max(days_gone, 1)
        further = np.unique(np.geomspace(1, 1000, 60).round())
        days = gone + np.concatenate([[0], further])
        normal = np.array([self.prior.normal(kind)])
        # A case far beyond its diagnosis's range is no longer told by it.
        later = self._later_than(normal, days, _OFFSETS) + _STRAY_SHARE * _normal_cdf(
            -self.prior.score(days + 0.5)
        )
        still_out = np.tensordot(weights / later[..., 0], later, axes=3) / weights.sum()
        early, likely, late = np.ceil(np.interp(SHARES, 1 - still_out, days)).astype(int).tolist()
        return early, likely, late
