"""The belief that a club starts from, as fitted by models/training/fit_hazard_prior.py."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

import pitchload_resources
from pitchload_models.arrays import Floats
from pitchload_models.hazard import Posterior

SHIPPED = pitchload_resources.ROOT / "priors"
OWN_FILE = "hazard.json"
UNLEARNED_SD = 0.15
"""Of a weight that the prior's data could not teach, and that starts at zero."""


class UnusablePrior(Exception):
    pass


class Prior(Struct, frozen=True):
    posterior: Posterior
    base_rates: dict[str, float]
    """Injuries per minute of `match` and of `training`."""
    is_own_sport: bool
    """False where the base rates are borrowed from another sport."""
    tiers: dict[str, float]
    """Tier -> the multiple of the usual risk at which it begins."""
    days_lost: Floats
    """Evenly spaced quantiles of an injury's length."""
    fitted_on: str
    """In words, such as "five NBA seasons"."""


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _belief(fitted: Any, terms: list[str], base_rates: dict[str, float], source: str) -> Posterior:
    spread, places = fitted["spreads"][source], [terms.index(name) for name in fitted["terms"]]
    mean, covariance = np.zeros(len(terms)), np.eye(len(terms)) * UNLEARNED_SD**2
    mean[places], covariance[np.ix_(places, places)] = fitted["weights"], fitted["covariance"]
    # A learned weight may differ in a club. One that starts at zero has its whole spread already.
    covariance += np.diag((mean != 0) * spread["weight"] ** 2)
    # Of the two base rates, the club's overall level is the less sure.
    mean[:2] = np.log(list(base_rates.values())) + fitted["typical_player_offset"]
    covariance[:2, :2] = spread["level"] ** 2 + np.diag([spread[kind] ** 2 for kind in base_rates])
    return Posterior(mean, covariance)


def load_prior(sport: str, sex: str, terms: list[str], folder: Path | None = None) -> Prior:
    """The one in `folder`, or else the sport's own, or else what football and basketball share.

    `terms` begins with `match` and `training`. Any that the file does not name start at zero.
    """
    choices = [*([folder / OWN_FILE] if folder else []), SHIPPED / f"hazard_{sport}.json"]
    path = next((path for path in choices if path.is_file()), SHIPPED / "hazard_shared.json")
    try:
        fitted = _read(path)
        rates = fitted["base_rates_per_1000_h"]
        own = rates.get(f"{sport} {sex}") or rates.get(sport)
        entry = own or rates[f"football {sex}"]
        base_rates = {kind: entry[kind] / 60_000 for kind in ("match", "training")}
        source = "fitted" if sport == fitted["fitted_sport"] else "published" if own else "borrowed"
        return Prior(
            _belief(fitted, terms, base_rates, source),
            base_rates,
            own is not None,
            fitted["tiers"],
            np.array(_read(SHIPPED / "days_lost.json")["quantiles"], dtype=float),
            fitted["card"].get("fitted_on", "the data of this club's own prior"),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise UnusablePrior(
            f"The prior in {path.parent} is damaged or for another version. Fit it again."
        ) from error
