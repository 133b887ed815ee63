"""The transfer paper's experiment: a net from another sport, against the target sport's alone.

    python models/training/transfer.py graph DATA/nba DATA/football --ship

Both learn from the seasons before `--validation`, with the labels of a random share of the
players. The season from then chooses what ships, and the seasons after it are the test.
"""

import argparse
from datetime import date
from pathlib import Path

import numpy as np
import torch
from examples import Examples, assessor_for, make_examples
from fitting import Model, auc, fine_tune, outputs, train_model
from sheets import import_records
from study_nets import difference
from train_net import SHIPPED_SIZES, build, describe, export

from pitchload_engine.domain.structs import replace
from pitchload_models.nets import NETS, SHIPPED_NETS

SHARES = (0.1, 0.3, 0.5, 1.0)


def labelled(train: Examples, share: float, seed: int) -> Examples:
    """Whole players, since one player's windows overlap. A larger share holds the smaller."""
    players = np.random.default_rng(seed).permutation(np.unique(train.player))
    return train.take(np.isin(train.player, players[: round(share * len(players))]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=NETS)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--validation", type=int, default=2020, help="the year its season began")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--ship", action="store_true", help="write the better net at 100%%")
    arguments = parser.parse_args()
    net, seeds, size = arguments.net, range(arguments.seeds), SHIPPED_SIZES[arguments.net]
    torch.set_num_threads(1)
    source = make_examples(assessor_for(import_records(arguments.source)), net).split()
    records = import_records(arguments.target)
    cuts = [date(arguments.validation + later, 8, 1).toordinal() for later in (0, 1)]
    train, validation, test = parts = make_examples(assessor_for(records), net).split(cuts)

    def scored(models: list[Model], examples: Examples) -> list[np.ndarray]:
        return [outputs(model, examples)["logit"] for model in models]

    def mean_auc(scores: list[np.ndarray], label: np.ndarray) -> float:
        return float(np.mean([auc(score, label) for score in scores]))

    pretrained = []
    for seed in seeds:
        model, schedule = build(net, size, seed)
        train_model(model, source[0], source[1], schedule, seed, train)
        pretrained.append(model)
    print("| Labels | Injuries | Transferred | Alone | Difference (95% interval) | Validation |")
    print(f"| 0% | 0 | {mean_auc(scored(pretrained, test), test.label):.3f} | | | |", flush=True)
    for share in SHARES:
        arms: dict[str, list[Model]] = {"transferred": [], "alone": []}
        known = [labelled(train, share, seed) for seed in seeds]
        for seed in seeds:
            model, schedule = build(net, size, seed)
            # Smaller batches keep the steps up. Stopping early would spend further labels.
            schedule = replace(schedule, batch=max(round(schedule.batch * share), 64))
            train_model(model, known[seed], None, schedule, seed)
            arms["alone"].append(model)
            arms["transferred"].append(fine_tune(pretrained[seed], known[seed], schedule, seed))
        tested = [scored(models, test) for models in arms.values()]
        chosen_on = {
            name: mean_auc(scored(models, validation), validation.label)
            for name, models in arms.items()
        }
        cells = [
            f"{share:.0%}",
            f"{np.mean([part.injured.sum() for part in known]):.0f}",
            *(f"{mean_auc(scores, test.label):.3f}" for scores in tested),
            difference(tested[0], tested[1], test),
            " and ".join(f"{value:.3f}" for value in chosen_on.values()),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    if arguments.ship:
        best = max(chosen_on, key=lambda name: chosen_on[name])
        card = describe(net, arms[best][0], schedule, 0, parts) | {
            "data": arguments.target.name,
            "pretrained_on": arguments.source.name if best == "transferred" else None,
        }
        export(net, arms[best][0], validation, SHIPPED_NETS / records.settings.sport, card)
        print(f"Shipped: {best}, AUC {card['auc']}")


if __name__ == "__main__":
    main()
