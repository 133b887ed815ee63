"""Fit the hazard model's prior on a league's club sheets, and write it with its card.

    python models/training/fit_hazard_prior.py DATA/football
    python models/training/fit_hazard_prior.py DATA/nba
    python models/training/fit_hazard_prior.py DATA/football --and DATA/nba

These write the shipped priors: football's, basketball's, and the one for other sports. With
`--out DIR`, it writes DIR/hazard.json, for `--models DIR` or a club's `models` folder.
"""

import argparse
import hashlib
import json
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct, field
from sheets import import_records

from pitchload_engine.domain.records import Records
from pitchload_engine.risk.features.catalogue import TERMS, Applies
from pitchload_engine.risk.features.exposure import exposures
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import build_grid
from pitchload_models import hazard
from pitchload_models.priors import OWN_FILE, SHIPPED, UNLEARNED_SD

SPREADS = {
    "fitted": {"level": 0.25, "match": 0.0, "training": 0.5, "weight": 0.05},
    "published": {"level": 0.35, "match": 0.25, "training": 0.25, "weight": 0.15},
    "borrowed": {"level": 0.6, "match": 0.25, "training": 0.25, "weight": 0.15},
}
"""How far a club may differ, by where its sport's base rates come from. These are judgements:
the fitted sport's level has twice the spread between the league's teams."""
REJECTED_SD = 0.05
"""Of a term that the sport's matches could have taught, and that added nothing there."""
FLAGGED = {"raised": 0.10, "high": 0.025}

# Men's professional football has about 36 and 3.7 time-loss injuries per 1,000 h. The share
# without contact is an assumption; the women's rates are scaled to give 0.62% of player-days.
FOOTBALL = {"match": 36.0, "training": 3.7}
WITHOUT_CONTACT = 0.6
WOMENS_DAILY_RISK = 0.0062
WEEK_HOURS = {"match": 70 / 60, "training": 4 * 75 / 60}


class Recipe(Struct, frozen=True, kw_only=True):
    terms: tuple[str, ...]
    ridge_sd: float
    """Overlapping history terms share their signal instead of cancelling one another."""
    reporting: dict[str, float] = field(default_factory=dict)
    """Terms that follow how the data were reported. They are fitted so that the others need not
    stand in for them, and then start at zero, with this spread."""
    own_spreads: str = "published"


_SHARED = (
    "team_rate", "return_3", "return_14", "return_60", "return_365", "days_lost", "frailty",
    "usual_minutes", "age",
)  # fmt: skip
SHARED = Recipe(terms=_SHARED, ridge_sd=0.3, reporting={"late_season": UNLEARNED_SD})
RECIPES = {
    "basketball": Recipe(
        terms=(*_SHARED, "missed", "missed_by_a_regular", "layoff", "last_match"),
        ridge_sd=0.6,
        own_spreads="fitted",
    ),
    "football": Recipe(
        terms=(
            *_SHARED, "muscle_injuries", "first_match_back", "congestion", "match_share",
            "goalkeeper",
        ),
        ridge_sd=0.3,
        # The press reports far fewer injuries as a season ends, when no match is left to miss.
        reporting={"late_season": 0.5},
    ),
}  # fmt: skip
LEAGUES = {
    "nba": (
        "NBA games",
        "NBA regular-season games: minutes from Basketball-Reference box scores, injury notes "
        "from Pro Sports Transactions. Games only, with no training and no GPS. Labels are "
        "derived by rule: an injury note within 7 days of a game, and the next one missed.",
    ),
    "football": (
        "men's Premier League matches",
        "Premier League matches: minutes and injury flags from Fantasy Premier League, spells "
        "from Transfermarkt. League matches only, with no training and no GPS. Labels are derived "
        "by rule: an injury reported within 3 days of an appearance, and not coded as contact.",
    ),
}
"""By the name of the data's folder: what the app calls them, and what the card says."""


def base_rates(sport: str, match_rate: float) -> dict[str, dict[str, float]]:
    """Per 1,000 h. Football's are published ones, since the press misses short absences."""
    men = {kind: rate * WITHOUT_CONTACT for kind, rate in FOOTBALL.items()}
    mens_daily_risk = sum(men[kind] / 1000 * hours for kind, hours in WEEK_HOURS.items()) / 5
    rates = {
        "football male": men,
        "football female": {
            kind: rate * WOMENS_DAILY_RISK / mens_daily_risk for kind, rate in men.items()
        },
    }
    if sport == "basketball":
        rates[sport] = {kind: match_rate * rate / men["match"] for kind, rate in men.items()}
    return {
        name: {kind: round(rate, 2) for kind, rate in entry.items()}
        for name, entry in rates.items()
    }


def unlearned_sd(name: str, recipe: Recipe) -> float:
    if name in recipe.reporting:
        return recipe.reporting[name]
    was_tried = TERMS[name].applies == Applies.IN_MATCHES or TERMS[name].reason in (
        "base",
        "record",
    )
    return REJECTED_SD if was_tried and recipe is not SHARED else UNLEARNED_SD


def fit(records: Records, before: date | None, recipe: Recipe) -> dict[str, Any]:
    """Each season has a level of its own, since reporting drifts."""
    last_day = date.fromordinal(int(records.sessions["day"].max()))
    grid = build_grid(records, before - timedelta(days=1) if before else last_day)
    found = exposures(Features(grid, {"match": 0.0}))
    matches = found.take(found.is_lesson & found.is_match)
    if not matches.injured.any():
        raise SystemExit("Not enough data: a prior is fitted on matches, and the injuries in them.")
    rate = float(matches.injured.sum() / matches.minutes.sum())
    features = Features(grid, {"match": rate, "training": 0.0})
    cells, fitted = (matches.rows, matches.columns), [*recipe.terms, *recipe.reporting]
    # Seasons part in August, so that one which ran into July stays whole.
    seasons = (matches.columns + grid.first_day - date(2000, 8, 1).toordinal()) // 365.25
    levels = seasons[:, None] == np.unique(seasons)
    vague = hazard.Posterior(
        np.r_[np.zeros(len(fitted)), np.full(levels.shape[1], np.log(rate))],
        np.diag(np.r_[np.full(len(fitted), recipe.ridge_sd**2), np.full(levels.shape[1], 100)]),
    )
    terms = np.column_stack([features.values(fitted, *cells), levels])
    posterior = hazard.update(vague, terms, matches.minutes, matches.injured)

    names, kept = list(TERMS), len(recipe.terms)
    places = [names.index(name) for name in recipe.terms]
    weights, covariance = (
        np.zeros(len(names)),
        np.diag([unlearned_sd(n, recipe) ** 2 for n in names]),
    )
    weights[places] = posterior.mean[:kept]
    covariance[np.ix_(places, places)] = posterior.covariance[:kept, :kept]
    in_match, in_training = (
        np.exp(features.matrix(*cells, kind) @ weights)
        for kind in (matches.is_match, ~matches.is_match)
    )
    team = np.exp(features.values(["team_rate"], *cells)[:, 0] * weights[names.index("team_rate")])
    usual = features.usual_minutes(*cells, matches.is_match)
    multiples = in_match / team * usual / features.squad_minutes(matches.columns, matches.is_match)
    return {
        "terms": names[2:],
        "weights": weights[2:],
        "covariance": covariance[2:, 2:],
        # So that the league's players average the base rates, in matches and in training.
        "typical_player_offset": -np.log(
            np.average([in_match, in_training], axis=1, weights=matches.minutes)
        ),
        "base_rates_per_1000_h": base_rates(records.settings.sport, rate * 60_000),
        "fitted_sport": records.settings.sport,
        "spreads": SPREADS | {"fitted": SPREADS[recipe.own_spreads]},
        "tiers": {
            tier: round(float(np.quantile(multiples, 1 - share)), 1)
            for tier, share in FLAGGED.items()
        },
        "card": {
            "player_games": len(matches.rows),
            "players": len(np.unique(matches.rows)),
            "injuries": int(matches.injured.sum()),
            "first_day": grid.day(matches.columns[0]).isoformat(),
            "last_day": grid.day(matches.columns[-1]).isoformat(),
        },
    }


def fit_folder(
    data: Path, sport: str | None, before: date | None, recipe: Recipe | None = None
) -> dict[str, Any]:
    records = import_records(data, sport)
    prior = fit(records, before, recipe or RECIPES.get(records.settings.sport, SHARED))
    name, description = LEAGUES.get(data.name, (f"the matches in '{data.name}'", data.name))
    prior["card"] |= {
        "fitted_on": name,
        "data": description,
        "script": "models/training/fit_hazard_prior.py",
        "sha256": {
            file.name: hashlib.sha256(file.read_bytes()).hexdigest()
            for file in sorted(data.glob("*.csv"))
        },
    }
    return prior


def shared(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """Midway between two sports, and as unsure as they differ."""
    midway = {
        key: (first[key] + second[key]) / 2
        for key in ("weights", "covariance", "typical_player_offset")
    }
    midway["covariance"] += np.cov([first["weights"], second["weights"]], rowvar=False)
    cards = [first["card"], second["card"]]
    return (
        first
        | midway
        | {
            "fitted_sport": None,
            "tiers": {
                tier: round((first["tiers"][tier] + second["tiers"][tier]) / 2, 1)
                for tier in FLAGGED
            },
            "card": {
                "fitted_on": " and ".join(card["fitted_on"] for card in cards),
                "parts": cards,
            },
        }
    )


def write(prior: dict[str, Any], path: Path) -> None:
    def as_json(key: str) -> str:
        indent = 2 if key == "card" else None
        return json.dumps(prior[key], indent=indent, default=lambda array: array.round(5).tolist())

    path.parent.mkdir(parents=True, exist_ok=True)
    lines = ",\n".join(f' "{key}": {as_json(key)}' for key in prior)
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sport", help="by default football or basketball, by the match minutes")
    parser.add_argument("--and", dest="other", type=Path, help="another sport's files")
    parser.add_argument("--before", type=date.fromisoformat, help="use only the days before this")
    parser.add_argument("--out", type=Path)
    arguments = parser.parse_args()
    prior = fit_folder(
        arguments.data, arguments.sport, arguments.before, SHARED if arguments.other else None
    )
    if arguments.other:
        prior = shared(prior, fit_folder(arguments.other, None, arguments.before, SHARED))
    shipped = SHIPPED / f"hazard_{prior['fitted_sport'] or 'shared'}.json"
    write(prior, arguments.out / OWN_FILE if arguments.out else shipped)
    learned = {
        n: round(float(w), 2) for n, w in zip(prior["terms"], prior["weights"], strict=True) if w
    }
    print(f"{prior['fitted_sport'] or 'Shared'} prior: {learned}, tiers {prior['tiers']}")


if __name__ == "__main__":
    main()
