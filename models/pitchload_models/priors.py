"""The belief that a club starts from, as fitted by models/training/fit_hazard_prior.py."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import pitchload_resources
from pitchload_models.arrays import Floats
from pitchload_models.hazard import Posterior

SHIPPED = pitchload_resources.ROOT / "priors"


@dataclass(frozen=True)
class Prior:
    terms: list[str]
    posterior: Posterior
    base_rates: dict[str, float]
    """Injuries per minute of `match` and of `training`."""
    is_own_sport: bool
    """False where the base rates are borrowed from another sport."""
    tiers: dict[str, float]
    """Tier -> the multiple of the usual risk at which it begins."""
    days_lost: Floats
    """Evenly spaced quantiles of an injury's length."""


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def load_prior(sport: str, sex: str, folder: Path = SHIPPED) -> Prior:
    fitted = _read(folder / "hazard.json")
    rates = fitted["base_rates_per_1000_h"]
    own = rates.get(f"{sport} {sex}") or rates.get(sport)
    entry = own or rates[f"football {sex}"]
    base_rates = {kind: entry[kind] / 60_000 for kind in ("match", "training")}
    # The first two terms are the base rates, of which the club's overall level is the less sure.
    mean = np.concatenate(
        [np.log(list(base_rates.values())) + fitted["typical_player_offset"], fitted["weights"]]
    )
    source = "fitted" if sport == fitted["fitted_sport"] else "published" if own else "borrowed"
    spread = fitted["spreads"][source]
    covariance = np.zeros((len(mean), len(mean)))
    covariance[:2, :2] = spread["level"] ** 2 + np.diag([spread[kind] ** 2 for kind in base_rates])
    covariance[2:, 2:] = fitted["covariance"]
    # A weight that the league could not teach is as unsure in every sport.
    covariance[2:, 2:] += np.diag((mean[2:] != 0) * spread["weight"] ** 2)
    return Prior(
        [*base_rates, *fitted["terms"]],
        Posterior(mean, covariance),
        base_rates,
        own is not None,
        fitted["tiers"],
        np.array(_read(SHIPPED / "days_lost.json")["quantiles"], dtype=float),
    )
