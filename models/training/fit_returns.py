"""Fit the lengths of injuries that return forecasts start from, or score them forward in time.

    python models/training/fit_returns.py DATA/football \\
        --undated DATA/days_lost.csv
    python models/training/fit_returns.py DATA/football --score 2021-07-01 2023-06-01
"""

import argparse
import json
from collections import Counter
from datetime import date, timedelta
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import optimize, stats

from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical.returns import case_kind, known_cases
from pitchload_engine.readers.cells.vocabulary import lookup
from pitchload_models.priors import SHIPPED
from pitchload_models.returns import (
    DIAGNOSIS_SD,
    SHARES,
    CaseKind,
    Cases,
    LengthPrior,
    ReturnModel,
)

# The kind of effect -> how far it may move the mean score, and the log spread.
EFFECT_SDS = {"area": (0.25, 0.1), "nature": (0.8, 0.4), "undiagnosed": (0.4, 0.15)}
DIAGNOSIS_SDS = (DIAGNOSIS_SD, 0.1)
KNOT_DAYS = (1.5, 3.5, 7.5, 14.5, 28.5, 60, 120, 240, 365)
RARE_CASES = 30
SHORTEST_RUPTURE_DAYS = 60
"""A cruciate or Achilles rupture that is over sooner was misreported."""


def read_injuries(data: Path) -> dict[str, list[Injury]]:
    """By team. A spell with no return is of a player who left the league, and is left out."""
    teams: dict[str, list[Injury]] = {}
    for row in pd.read_csv(data / "injuries.csv").dropna(subset="return_date").to_dict("records"):
        teams.setdefault(row["team"], []).append(
            Injury(
                0,
                date.fromisoformat(row["injury_date"]),
                date.fromisoformat(row["return_date"]),
                lookup("body_areas", row["body_area"]),
                diagnosis=row["diagnosis"],
            )
        )
    return teams


def with_rare_diagnoses(cases: Cases, undated: Path) -> Cases:
    """The two lists overlap, so a rare diagnosis takes its cases from whichever has more."""
    absences = pd.read_csv(undated).query("days >= 2")
    kinds = [case_kind(text, lookup("body_areas", text)) for text in absences["injury"]]
    dated = Counter(cases.kinds)
    rare = {
        kind
        for kind, number in Counter(kinds).items()
        if kind.diagnosis and dated[kind] < min(number, RARE_CASES)
    }
    kept = np.array([kind not in rare for kind in cases.kinds])
    added = absences["days"].to_numpy(float)[[kind in rare for kind in kinds]]
    return Cases(
        [kind for kind in cases.kinds if kind not in rare] + [k for k in kinds if k in rare],
        np.r_[cases.days_since_onset[kept], added],
        np.r_[cases.lengths[kept], added],
    )


def believable(cases: Cases) -> Cases:
    is_rupture = np.array([kind.nature == "rupture" for kind in cases.kinds])
    kept = ~(is_rupture & (cases.lengths < SHORTEST_RUPTURE_DAYS))
    kinds = list(compress(cases.kinds, kept))
    return Cases(kinds, cases.days_since_onset[kept], cases.lengths[kept])


def normal_scores(cases: Cases) -> LengthPrior:
    """From the Kaplan-Meier curve, continued as a line in log days beyond its last knot."""
    is_open = np.isnan(cases.lengths)
    lengths = stats.CensoredData(cases.lengths[~is_open], right=cases.days_since_onset[is_open])
    days = np.array(KNOT_DAYS)
    scores = stats.norm.ppf(stats.ecdf(lengths).cdf.evaluate(days))
    # No case is shorter than 2 days, so the first knot continues the line through the next two.
    logs = np.log(days)
    scores[0] = scores[1] - (logs[1] - logs[0]) * (scores[2] - scores[1]) / (logs[2] - logs[1])
    slope = (scores[-1] - scores[-2]) / (logs[-1] - logs[-2])
    return LengthPrior(np.r_[days, days[-1] * np.e**4], np.r_[scores, scores[-1] + 4 * slope], {})


def fit(cases: Cases) -> LengthPrior:
    """Penalised maximum likelihood, with open cases censored."""
    cases = believable(cases)
    prior, counts = normal_scores(cases), Counter(n for kind in cases.kinds for n in kind.effects)
    names, is_open = sorted(counts), np.isnan(cases.lengths)
    design = np.array([[name in kind.effects for name in names] for kind in cases.kinds], float)
    sds = np.array([EFFECT_SDS.get(name.split(":")[0], DIAGNOSIS_SDS) for name in names])
    scores = prior.score(np.where(is_open, cases.days_since_onset + 0.5, cases.lengths))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        standard = flat.reshape(-1, 2)
        mean, log_spread = (design @ (standard * sds)).T
        z = (scores - mean) / np.exp(log_spread)
        log_later, log_density = stats.norm.logsf(z), stats.norm.logpdf(z)
        value = -np.where(is_open, log_later, log_density - log_spread).sum()
        by_z = np.where(is_open, np.exp(log_density - log_later), z)
        slopes = np.column_stack([-by_z / np.exp(log_spread), ~is_open - by_z * z])
        return value + flat @ flat / 2, (design.T @ slopes * sds + standard).ravel()

    best = optimize.minimize(loss, np.zeros(sds.size), jac=True, method="L-BFGS-B").x
    effects = (best.reshape(-1, 2) * sds).round(3).tolist()
    return replace(
        prior, effects={n: (e[0], e[1], counts[n]) for n, e in zip(names, effects, strict=True)}
    )


def forecasts(
    prior: LengthPrior, injuries: list[Injury], mornings: list[date], most_gone: float
) -> pd.DataFrame:
    """A row for each case open on each morning, with and without its diagnosis and body area."""
    rows, blind = [], [replace(injury, diagnosis=None, body_area=None) for injury in injuries]
    for day in mornings:
        model, blind_model = (ReturnModel(prior, known_cases(c, day)) for c in (injuries, blind))
        for injury in injuries:
            gone = (day - injury.injury_date).days
            if 0 < gone <= most_gone and injury.return_date and day < injury.return_date:
                rows.append(
                    [
                        (injury.return_date - injury.injury_date).days,
                        *model.forecast(case_kind(injury.diagnosis, injury.body_area), gone),
                        *blind_model.forecast(CaseKind(), gone),
                    ]
                )
    ranges = [f"{name}_{share}" for name in ("known", "blind") for share in SHARES]
    return pd.DataFrame(rows, columns=["length", *ranges])


def summary(table: pd.DataFrame) -> str:
    def pinball(name: str) -> float:
        ranges = table[[f"{name}_{share}" for share in SHARES]].to_numpy(float)
        errors = np.log(table[["length"]].to_numpy(float) / ranges)
        return float(np.maximum(errors * SHARES, errors * (np.array(SHARES) - 1)).mean())

    early, late = table["length"] < table["known_0.1"], table["length"] > table["known_0.9"]
    return (
        f"{len(table):,} forecasts, {1 - early.mean() - late.mean():.1%} covered "
        f"({early.mean():.1%} earlier, {late.mean():.1%} later), loss {pinball('known'):.4f}, "
        f"{pinball('known') / pinball('blind'):.3f} times that of no diagnosis"
    )


def score(teams: dict[str, list[Injury]], first: date, last: date) -> None:
    """Each team is a club of its own. The prior sees only what was known on the first day."""
    league = [injury for injuries in teams.values() for injury in injuries]
    prior = fit(known_cases(league, first))
    weekly = [first + timedelta(days=days) for days in range(0, (last - first).days, 7)]
    tables: dict[str, list[pd.DataFrame]] = {}
    for injuries in teams.values():
        later = [injury for injury in injuries if first <= injury.injury_date < last]
        next_days = sorted({injury.injury_date + timedelta(days=1) for injury in later})
        halved = [
            replace(i, return_date=i.injury_date + (i.return_date - i.injury_date) / 2)
            for i in later
            if i.return_date
        ]
        second_season = [day for day in next_days if (day - first).days > 365]
        first_months = [day for day in next_days if (day - first).days <= 92]
        first_spring = [day for day in next_days if 183 < (day - first).days <= 365]
        for name, cases, mornings in (
            ("The morning after", injuries, next_days),
            ("Open cases, weekly", injuries, weekly),
            ("A new club, its first 3 months", later, first_months),
            ("Lengths halved, its first 3 months", halved, first_months),
            ("Lengths halved, months 7 to 12", halved, first_spring),
            ("Lengths halved, second season", halved, second_season),
        ):
            table = forecasts(prior, cases, mornings, np.inf if mornings is weekly else 1)
            tables.setdefault(name, []).append(table)
    for name, parts in tables.items():
        print(f"{name}: {summary(pd.concat(parts))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--undated", type=Path, help="more spells, for the rare diagnoses")
    parser.add_argument("--score", nargs=2, type=date.fromisoformat, metavar=("FIRST", "LAST"))
    arguments = parser.parse_args()
    teams = read_injuries(arguments.data)
    if arguments.score:
        score(teams, *arguments.score)
        return
    league = [injury for injuries in teams.values() for injury in injuries]
    last_day = max(injury.injury_date for injury in league)
    cases = known_cases(league, last_day + timedelta(days=1))
    prior = fit(with_rare_diagnoses(cases, arguments.undated) if arguments.undated else cases)
    fitted = {
        "card": {
            "data": "Premier League men's absences, from press reports, which miss short ones.",
            "labels": "Diagnoses are recognised by rule from the reports' words.",
            "dated_cases": len(cases.kinds),
            "last_day": last_day.isoformat(),
            "script": "models/training/fit_returns.py",
        },
        "days": prior.days.round(1).tolist(),
        "scores": prior.scores.round(3).tolist(),
        "effects": prior.effects,
    }
    (SHIPPED / "returns.json").write_text(json.dumps(fitted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
