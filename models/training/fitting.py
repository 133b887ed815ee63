"""The training loop of both nets."""

import copy
import math
from typing import Any

import numpy as np
import torch
from examples import Examples
from frequency_net import FrequencyNet
from graph_net import GraphNet
from layers import focal_loss
from msgspec import Struct
from torch import Tensor

from pitchload_engine.domain.structs import replace
from pitchload_models.evaluation import Ranking
from pitchload_models.nets import feeds

Model = FrequencyNet | GraphNet


class Schedule(Struct, frozen=True):
    """AdamW with a linear warm-up, cosine annealing, clipped gradients and early stopping."""

    learning_rate: float = 3e-3
    weight_decay: float = 1e-2
    warm_up_epochs: float = 0.5
    annealing_epochs: int = 5
    most_epochs: int = 5
    patience: int = 2
    clip: float = 1.0
    batch: int = 256
    domain_weight: float = 0.01


# The papers' own, which their sizes use. They peak early, so they are stopped early.
PAPER_SCHEDULES = {
    "frequency": Schedule(3e-4, 1e-2, 5, 80, most_epochs=6),
    "graph": Schedule(1e-3, 1e-4, 0, 6, most_epochs=6, clip=5.0),
}


def _tensors(model: Model, examples: Examples, chosen: Any) -> dict[str, Tensor]:
    name = "graph" if isinstance(model, GraphNet) else "frequency"
    return {
        key: torch.from_numpy(values)
        for key, values in feeds(name, examples.window[chosen], examples.static[chosen]).items()
    }


def outputs(model: Model, examples: Examples) -> dict[str, Any]:
    model.eval()
    with torch.no_grad():
        parts = [
            model(**_tensors(model, examples, slice(start, start + 1024)))
            for start in range(0, len(examples.label), 1024)
        ]
    return {
        name: torch.cat(values).numpy()
        for name, values in zip(model.outputs, zip(*parts, strict=True), strict=True)
    }


def auc(scores: Any, label: Any) -> float:
    return Ranking(scores, label).auc(np.ones(len(label)))


def _loss(
    model: Model,
    train: Examples,
    chosen: Any,
    target: Examples | None,
    schedule: Schedule,
    chance: np.random.Generator,
) -> Tensor:
    given, label = _tensors(model, train, chosen), torch.from_numpy(train.label[chosen]).float()
    positive_weight = float(1 - train.label.mean())
    if target is None or not isinstance(model, GraphNet):
        return focal_loss(model(**given)[0], label, positive_weight)
    other = _tensors(model, target, chance.integers(len(target.label), size=schedule.batch // 4))
    shared = model.encode(*(torch.cat([given[key], other[key]]) for key in ("window", "images")))
    source, theirs = shared[: len(label)], shared[len(label) :]
    domain = model.domain_loss(source[: len(theirs)], theirs)
    return (
        focal_loss(model.predict(source, given["static"])[0], label, positive_weight)
        + schedule.domain_weight * domain
    )


def train_model(
    model: Model,
    train: Examples,
    validation: Examples | None,
    schedule: Schedule,
    seed: int,
    target: Examples | None = None,
) -> float:
    """Leaves the model at its best epoch, and returns its validation AUC.

    `target` is another sport's windows, whose labels are not looked at.
    """
    chance, steps = np.random.default_rng(seed), max(len(train.label) // schedule.batch, 1)
    learning = [one for one in model.parameters() if one.requires_grad]
    optimiser = torch.optim.AdamW(
        learning, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )

    def rate(step: int) -> float:
        warmth = (step + 1) / (steps * schedule.warm_up_epochs + 1)
        return (
            min(warmth, 1)
            * (1 + math.cos(math.pi * step / (steps * schedule.annealing_epochs)))
            / 2
        )

    annealing = torch.optim.lr_scheduler.LambdaLR(optimiser, rate)
    best, best_epoch, best_state = 0.0, 0, copy.deepcopy(model.state_dict())
    for epoch in range(schedule.most_epochs):
        model.train()
        for chosen in np.array_split(chance.permutation(len(train.label)), steps):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(model, train, chosen, target, schedule, chance))
            torch.nn.utils.clip_grad_norm_(learning, schedule.clip)
            optimiser.step()
            annealing.step()
        score = (
            auc(outputs(model, validation)["logit"], validation.label)
            if validation
            else epoch + 1.0
        )
        if score > best:
            best, best_epoch, best_state = score, epoch, copy.deepcopy(model.state_dict())
        if epoch - best_epoch >= schedule.patience:
            break
    model.load_state_dict(best_state)
    return best


def fine_tune(source: Model, labelled: Examples, schedule: Schedule, seed: int) -> Model:
    """Progressive unfreezing: the sport's own layers first, then the shared ones, more gently."""
    model = copy.deepcopy(source).requires_grad_(False)
    for stage, modules in enumerate(model.unfreezing_order()):
        for module in modules:
            module.requires_grad_(True)
        rate = schedule.learning_rate / 3**stage
        gentler = replace(schedule, learning_rate=rate, annealing_epochs=2, most_epochs=2)
        train_model(model, labelled, None, gentler, seed)
    return model
