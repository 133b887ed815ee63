"""Fit the hazard model's prior on a league's club sheets, and write it with its card.

python models/training/fit_hazard_prior.py ../shared/data/nba [--before 2017-08-01 --out DIR]
"""

import argparse
import hashlib
import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np

from pitchload_engine.club import Club
from pitchload_engine.domain.records import Records
from pitchload_engine.risk.features.exposure import exposures
from pitchload_engine.risk.features.terms import TERMS, Features
from pitchload_engine.workload.grid import build_grid
from pitchload_models import hazard
from pitchload_models.priors import SHIPPED

RIDGE_SD = 0.6
"""Overlapping history terms share their signal instead of cancelling one another."""
SPREADS = {
    "fitted": {"level": 0.25, "match": 0.0, "training": 0.5, "weight": 0.05},
    "published": {"level": 0.35, "match": 0.25, "training": 0.25, "weight": 0.15},
    "borrowed": {"level": 0.6, "match": 0.25, "training": 0.25, "weight": 0.15},
}
"""How far a club may differ, by where its sport's base rates come from. These are judgements:
the fitted sport's level has twice the spread between the league's teams."""
UNLEARNED_SD = 0.15
FLAGGED = {"raised": 0.10, "high": 0.025}

# Men's professional football has about 36 and 3.7 time-loss injuries per 1,000 h. The share
# without contact is an assumption; the women's rates are scaled to give 0.62% of player-days.
FOOTBALL = {"match": 36.0, "training": 3.7}
WITHOUT_CONTACT = 0.6
WOMENS_DAILY_RISK = 0.0062
WEEK_HOURS = {"match": 70 / 60, "training": 4 * 75 / 60}


def base_rates(basketball_match: float) -> dict[str, dict[str, float]]:
    men = {kind: rate * WITHOUT_CONTACT for kind, rate in FOOTBALL.items()}
    mens_daily_risk = sum(men[kind] / 1000 * hours for kind, hours in WEEK_HOURS.items()) / 5
    rates = {
        "football male": men,
        "football female": {
            k: rate * WOMENS_DAILY_RISK / mens_daily_risk for k, rate in men.items()
        },
        "basketball": {
            "match": basketball_match,
            "training": basketball_match * men["training"] / men["match"],
        },
    }
    return {
        name: {kind: round(rate, 2) for kind, rate in entry.items()}
        for name, entry in rates.items()
    }


def fit(records: Records, last_day: date) -> dict[str, Any]:
    grid = build_grid(records, last_day)
    found = exposures(Features(grid, {"match": 0.0}))
    counted = found.take(found.is_lesson)
    rate = float(counted.injured.sum() / counted.minutes.sum())
    features = Features(grid, {"match": rate, "training": 0.0})
    names = list(TERMS)
    terms = features.matrix(counted.rows, counted.columns, counted.is_match)
    # Minutes in games say nothing about training load or wellness: those weights start at 0.
    learned = np.array([TERMS[name] not in ("load", "wellness") for name in names])
    terms[:, ~learned] = 0
    vague = hazard.Posterior(
        np.array([np.log(rate) if name in FOOTBALL else 0.0 for name in names]),
        np.diag([100.0 if name in FOOTBALL else RIDGE_SD**2 for name in names]),
    )
    posterior = hazard.update(vague, terms, counted.minutes, counted.injured)
    covariance = posterior.covariance * np.outer(learned, learned)
    covariance += np.diag(~learned * UNLEARNED_SD**2)
    usual = features.usual_minutes(counted.rows, counted.columns, counted.is_match)
    personal = np.array([TERMS[name] != "base" for name in names])
    multiples = (
        np.exp(terms[:, personal] @ posterior.mean[personal])
        * usual
        / features.squad_minutes(counted.columns, counted.is_match)
    )
    return {
        "terms": names[2:],
        "weights": posterior.mean[2:].round(4).tolist(),
        "covariance": covariance[2:, 2:].round(6).tolist(),
        "typical_player_offset": round(float(posterior.mean[0] - np.log(rate)), 4),
        "base_rates_per_1000_h": base_rates(rate * 60_000),
        "fitted_sport": records.settings.sport,
        "spreads": SPREADS,
        "tiers": {
            tier: round(float(np.quantile(multiples, 1 - share)), 1)
            for tier, share in FLAGGED.items()
        },
        "card": {
            "player_games": len(counted.rows),
            "players": len(np.unique(counted.rows)),
            "injuries": int(counted.injured.sum()),
            "first_day": grid.day(counted.columns[0]).isoformat(),
            "last_day": grid.day(counted.columns[-1]).isoformat(),
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--before", type=date.fromisoformat, help="use only the days before this")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        club.edits.set({"sport": "basketball"})
        plan = club.imports.preview([arguments.data])
        if plan.errors:
            raise plan.errors[0]
        club.imports.commit(plan)
        records = club.records()
    last_day = date.fromordinal(int(records.sessions["day"].max()))
    prior = fit(records, arguments.before - timedelta(days=1) if arguments.before else last_day)
    prior["card"] |= {
        "data": "NBA regular-season games: minutes from Basketball-Reference box scores, injury "
        "notes from Pro Sports Transactions. Games only, with no training and no GPS.",
        "labels": (
            "Derived by rule: an injury note within 7 days of a game, and the next one missed."
        ),
        "script": "models/training/fit_hazard_prior.py",
        "sha256": {
            file.name: hashlib.sha256(file.read_bytes()).hexdigest()
            for file in sorted(arguments.data.glob("*.csv"))
        },
    }
    arguments.out.mkdir(parents=True, exist_ok=True)
    lines = ",\n".join(
        f' "{key}": {json.dumps(value, indent=2 if key == "card" else None)}'
        for key, value in prior.items()
    )
    (arguments.out / "hazard.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    print(dict(zip(prior["terms"], prior["weights"], strict=True)), prior["tiers"])


if __name__ == "__main__":
    main()
