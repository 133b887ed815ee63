"""Train one net on a folder of club files, and write its ONNX file and its card.

    python models/training/train_net.py frequency DATA/nba
    python models/training/train_net.py graph DATA/nba --target DATA/soccermon

For a club's own exports, give their folder, `--sport` and `--out CLUB/models`.
"""

import argparse
import hashlib
import json
import warnings
from datetime import date
from pathlib import Path
from typing import Any

import frequency_net
import graph_net
import numpy as np
import torch
from examples import STATIC, Examples, assessor_for, make_examples, smote_tomek
from fitting import PAPER_SCHEDULES, Model, Schedule, auc, outputs, train_model
from msgspec.structs import asdict
from sheets import import_records
from sklearn.linear_model import LogisticRegression

from pitchload_engine.domain.structs import replace
from pitchload_models import hazard
from pitchload_models.nets import NETS, SHIPPED_NETS, feeds, probes

SHIPPED_SIZES = {"frequency": "tiny", "graph": "compact"}
_FEWEST_INJURIES = 15


def build(net: str, size: str, seed: int, **changes: Any) -> tuple[Model, Schedule]:
    torch.manual_seed(seed)
    schedule = PAPER_SCHEDULES[net] if size == "paper" else Schedule()
    if net == "frequency":
        return frequency_net.FrequencyNet(replace(frequency_net.SIZES[size], **changes)), schedule
    return graph_net.GraphNet(replace(graph_net.SIZES[size], **changes)), schedule


def _head(model: Model, validation: Examples) -> dict[str, Any]:
    """How the score bears on the next session's per-minute hazard: where a club's head starts."""
    found = outputs(model, validation)
    values = np.column_stack([found["logit"], found["embedding"]]).astype(float)
    mean, deviation = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-3)
    usual = validation.static[:, STATIC.index("usual_minutes")]
    terms = np.column_stack([np.ones(len(values)), (values[:, 0] - mean[0]) / deviation[0], usual])
    level = np.log(validation.injured.sum() / validation.minutes.sum())
    weights = hazard.update(
        hazard.Posterior(np.array([level, 0, 0]), np.eye(3)),
        terms,
        validation.minutes,
        validation.injured,
    ).mean
    return {
        # Focal loss leaves the logit uncalibrated: this slope makes it log odds.
        "odds_slope": float(
            LogisticRegression(C=100).fit(values[:, :1], validation.label).coef_[0, 0]
        ),
        "head": {
            "mean": mean.tolist(),
            "deviation": deviation.tolist(),
            "offset": weights[0] - level,
            "score": weights[1],
            "usual_minutes": weights[2],
        },
        "usual_bands": np.quantile(found["bands"], [0.25, 0.75], axis=0).T.tolist()
        if "bands" in found
        else None,
    }


def describe(
    net: str, model: Model, schedule: Schedule, seed: int, parts: list[Examples]
) -> dict[str, Any]:
    named = dict(zip(("train", "validation", "test"), parts, strict=True))
    return {
        "split": {
            name: {
                "first_day": str(date.fromordinal(part.day[0])),
                "last_day": str(date.fromordinal(part.day[-1])),
                "sessions": len(part.day),
                "injuries": int(part.injured.sum()),
            }
            for name, part in named.items()
        },
        "label": f"an injury within 7 {'sessions' if net == 'frequency' else 'days'}",
        "seed": seed,
        "size": asdict(model.size),
        "schedule": asdict(schedule),
        "auc": {
            name: round(auc(outputs(model, named[name])["logit"], named[name].label), 4)
            for name in ("validation", "test")
        },
    }


def export(
    net: str, model: Model, validation: Examples, folder: Path, card: dict[str, Any]
) -> None:
    given = {
        key: torch.from_numpy(values)
        for key, values in feeds(net, *probes(validation.window.shape[1:], len(STATIC))).items()
    }
    folder.mkdir(parents=True, exist_ok=True)
    model.eval()
    with warnings.catch_warnings():  # The tracer's, about shapes that are constant by design.
        warnings.simplefilter("ignore")
        axes = {name: {0: "batch"} for name in (*given, *model.outputs)}
        torch.onnx.export(
            model,
            tuple(given.values()),
            folder / f"{net}.onnx",
            input_names=list(given),
            output_names=list(model.outputs),
            dynamic_axes=axes,
            dynamo=False,
        )
    card = (
        card
        | _head(model, validation)
        | {
            "static": STATIC,
            "parameters": sum(one.numel() for one in model.parameters()),
            "sha256": hashlib.sha256((folder / f"{net}.onnx").read_bytes()).hexdigest(),
            "pytorch_logits_for_probes": model(**given)[0].tolist(),
        }
    )
    lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in card.items())
    (folder / f"{net}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=NETS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sport", default="basketball")
    parser.add_argument(
        "--target", type=Path, help="another sport's files, to adapt the graph net to"
    )
    parser.add_argument("--size", help="tiny, compact, medium or paper")
    parser.add_argument("--smote-tomek", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="by default, the sport's shipped nets")
    arguments = parser.parse_args()
    net, size = arguments.net, arguments.size or SHIPPED_SIZES[arguments.net]
    torch.set_num_threads(2 if size == "paper" else 1)
    examples = make_examples(assessor_for(import_records(arguments.data, arguments.sport)), net)
    if examples.injured.sum() < _FEWEST_INJURIES or not all(
        part.injured.any() for part in examples.split()
    ):
        raise SystemExit(
            f"Not enough data: training needs {_FEWEST_INJURIES} injuries, spread over a year or "
            "more."
        )
    train, validation, _ = parts = examples.split()
    target = (
        make_examples(assessor_for(import_records(arguments.target, "football")), net).split()[0]
        if arguments.target
        else None
    )
    model, schedule = build(net, size, arguments.seed)
    if arguments.smote_tomek:
        train = smote_tomek(train, np.random.default_rng(arguments.seed))
    train_model(model, train, validation, schedule, arguments.seed, target)
    card = describe(net, model, schedule, arguments.seed, parts) | {
        "data": arguments.data.name,
        "adapted_to": arguments.target and arguments.target.name,
    }
    out = arguments.out or SHIPPED_NETS / arguments.sport
    export(net, model, validation, out, card)
    print(f"{NETS[net]}: AUC {card['auc']}, written to {out}")


if __name__ == "__main__":
    main()
