"""The shipped nets beside the paper-size nets in PyTorch, on the same windows and cores.

python tests/benchmarks/nets.py
"""

import sys
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import torch
from measuring import median_of, show

from pitchload_engine.risk.features.windows import CHANNELS, DAYS, SESSIONS
from pitchload_models.nets import NETS, SHIPPED_NETS, Net, feeds, shipped_nets

sys.path.append(str(Path(__file__).parents[2] / "models" / "training"))
from train_net import build


def in_pytorch(name, model, window, static):
    with torch.inference_mode():
        for start in range(0, len(window), 512):
            given = feeds(name, window[start : start + 512], static[start : start + 512])
            model(**{key: torch.from_numpy(values) for key, values in given.items()})


for name in NETS:
    ours, theirs = Net.load(name, shipped_nets("football")), build(name, "paper", 0)[0].eval()
    shape = (SESSIONS, len(CHANNELS)) if name == "frequency" else (DAYS,)
    for what, windows, repeats in (("a squad-day", 30, 21), ("five seasons", 36_000, 1)):
        chance = np.random.default_rng(0)
        given = (
            chance.normal(size=(windows, *shape)),
            chance.normal(size=(windows, len(ours.static))),
        )
        jobs = partial(ours.run, *given), partial(in_pytorch, name, theirs, *given)
        own, other = median_of(repeats, *(partial(timeit.timeit, job, number=1) for job in jobs))
        show(f"{NETS[name]}, {what}", f"{own:.4f} s against {other:.4f} s: {other / own:.1f}x")
show(
    "The nets' files", f"{sum(one.stat().st_size for one in SHIPPED_NETS.glob('*/*')) / 1e6:.2f} MB"
)
