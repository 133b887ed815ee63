"""Compare a net with its other sizes, its ablations and simpler models: see README.md.

    python models/training/study_nets.py frequency DATA/nba
    python models/training/study_nets.py graph DATA/nba --target DATA/soccermon

Every model learns from the first 60% of sessions, stops on the next 20%, and is scored on the last.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch
from examples import Examples, assessor_for, make_examples, smote_tomek
from fitting import Model, auc, outputs, train_model
from frequency_net import BANDS
from scipy.stats import mannwhitneyu
from sheets import import_records
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from train_net import SHIPPED_SIZES, build

from pitchload_engine.domain.structs import replace
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.replays import morning_acwr
from pitchload_models import hazard
from pitchload_models.encodings import NAMES
from pitchload_models.evaluation import Ranking, with_intervals


def _without(names: tuple[str, ...], key: str) -> dict[str, dict[str, Any]]:
    return {f"no {one}": {key: tuple(name for name in names if name != one)} for one in names}


VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "frequency": {
        "no injury history": {"has_history": False},
        "no temporal stream": {"has_temporal": False},
        "no spectral stream": {"bands": ()},
        **_without(tuple(BANDS), "bands"),
        "compact": {"size": "compact"},
        "compact, no injury history": {"size": "compact", "has_history": False},
    },
    "graph": {
        "no adaptation": {"adapts": False},
        "SMOTE-Tomek": {"resamples": True},
        "no GCN": {"has_gcn": False},
        "no TCN": {"has_tcn": False},
        **_without(NAMES, "encodings"),
    },
}
_FEWEST_IN_AN_AREA = 25


def difference(scores: list[Any], others: list[Any], test: Examples) -> str:
    """Between mean AUCs over seeds, with a 95% interval from resampling players."""
    ours, theirs = ([Ranking(one, test.label) for one in each] for each in (scores, others))

    def measure(weights: Any) -> float:
        return float(
            np.mean([one.auc(weights) for one in ours])
            - np.mean([one.auc(weights) for one in theirs])
        )

    found = with_intervals({"": measure}, test.player)[""]
    return f"{found.value:+.3f} ({found.low:+.3f} to {found.high:+.3f})"


def row(
    name: str, scores: list[Any], shipped: list[Any], test: Examples, note: object = ""
) -> None:
    each = [auc(one, test.label) for one in scores]
    print(
        f"| {name} | {np.mean(each):.3f} ({min(each):.3f} to {max(each):.3f}) | "
        f"{difference(scores, shipped, test)} | {note}",
        flush=True,
    )


def baselines(assessor: Assessor, train: Examples, test: Examples) -> dict[str, Any]:
    """The hazard model starts from a flat prior here: the shipped one has seen the test season."""
    flat = [
        np.column_stack([part.window[:, -7:].reshape(len(part.day), -1), part.static])
        for part in (train, test)
    ]
    trees = HistGradientBoostingClassifier(learning_rate=0.05, max_depth=3, early_stopping=False)
    cells = [(part.player, part.day - assessor.grid.first_day) for part in (train, test)]
    terms = [assessor.features.matrix(*one, np.ones(len(one[0]), dtype=bool)) for one in cells]
    size = terms[0].shape[1]
    start = np.r_[np.log(train.injured.sum() / train.minutes.sum()), np.zeros(size - 1)]
    posterior = hazard.update(
        hazard.Posterior(start, np.eye(size)), terms[0], train.minutes, train.injured
    )
    usual = assessor.features.usual_minutes(*cells[1], np.ones(len(test.day), dtype=bool))
    return {
        "ACWR": morning_acwr(assessor, *cells[1]),
        "logistic regression": LogisticRegression(max_iter=500)
        .fit(flat[0], train.label)
        .decision_function(flat[1]),
        "boosted trees": trees.fit(flat[0], train.label).decision_function(flat[1]),
        "hazard model": terms[1] @ posterior.mean + np.log(usual),
    }


def band_power(model: Model, test: Examples) -> None:
    """Windows overlap, so each player gives one mean before an injury and one otherwise."""
    for name, power in zip(BANDS, outputs(model, test)["bands"].T, strict=True):
        hurt, unhurt = (
            [power[chosen & (test.player == one)].mean() for one in np.unique(test.player[chosen])]
            for chosen in (test.label, ~test.label)
        )
        print(
            f"{name} band: {np.mean(hurt) / np.mean(unhurt):.2f} times the power before an "
            f"injury, p = {mannwhitneyu(hurt, unhurt).pvalue:.3f}"
        )


def by_area(scores: Any, test: Examples) -> None:
    for area, injuries in Counter(test.area[test.injured]).most_common():
        if injuries >= _FEWEST_IN_AN_AREA:
            chosen = ~test.label | (test.area == area)
            print(f"{area}: {injuries} injuries, AUC {auc(scores[chosen], test.label[chosen]):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=VARIANTS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--target", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--paper-epochs", type=int, default=0, help="train the paper's size instead, for this long"
    )
    arguments = parser.parse_args()
    net = arguments.net
    torch.set_num_threads(1)
    assessor = assessor_for(import_records(arguments.data, "basketball"))
    train, validation, test = make_examples(assessor, net).split()
    target = arguments.target and make_examples(
        assessor_for(import_records(arguments.target, "football")), net
    )

    def trained(
        training_sessions: Examples,
        size: str = SHIPPED_SIZES[net],
        adapts: bool = True,
        resamples: bool = False,
        **changes: Any,
    ) -> tuple[list[Model], str]:
        models, stopped_on = [], []
        for seed in range(1 if size == "paper" else arguments.seeds):
            model, schedule = build(net, size, seed, **changes)
            if size == "paper":
                schedule = replace(schedule, most_epochs=arguments.paper_epochs)
            given = (
                smote_tomek(training_sessions, np.random.default_rng(seed))
                if resamples
                else training_sessions
            )
            known = (
                validation
                if training_sessions is train
                else validation.take(validation.player % 4 != 0)
            )
            stopped_on.append(
                train_model(
                    model,
                    given,
                    known,
                    schedule,
                    seed,
                    target.split()[0] if target and adapts else None,
                )
            )
            models.append(model)
        weights = sum(one.numel() for one in models[0].parameters())
        return models, f"{np.mean(stopped_on):.3f} | {weights:,} |"

    def scored(models: list[Model], examples: Examples = test) -> list[Any]:
        return [outputs(model, examples)["logit"] for model in models]

    print(
        "| Model | Test AUC (range over seeds) | Against the shipped size | Validation | Weights |"
    )
    models, note = trained(train)
    shipped = scored(models)
    row("shipped size", shipped, shipped, test, note)
    variants = VARIANTS[net]
    if arguments.paper_epochs:
        variants = {"paper's size": {"size": "paper"}}
        if net == "frequency":
            variants["paper's size, no injury history"] = {"size": "paper", "has_history": False}
    else:
        for name, scores in baselines(assessor, train, test).items():
            row(name, [scores], shipped, test)
        strangers = test.take(test.player % 4 == 0)
        unseen, note = trained(train.take(train.player % 4 != 0))
        row(
            "a quarter of athletes held out",
            scored(unseen, strangers),
            scored(models, strangers),
            strangers,
            note,
        )
        by_area(shipped[0], test)
        if net == "frequency":
            band_power(models[0], test)
    for name, changes in variants.items():
        others, note = trained(train, **changes)
        row(name, scored(others), shipped, test, note)


if __name__ == "__main__":
    main()
