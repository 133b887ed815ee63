"""The tests that need PyTorch: `pip install -e .[training]`."""

import json
import subprocess
import sys

import numpy as np
import pytest

from helpers import FIXTURES, csv_of, day
from pitchload_models.nets import NETS, Net, probes

torch = pytest.importorskip("torch")
TRAINING = FIXTURES.parents[1] / "models" / "training"


@pytest.fixture
def exports(tmp_path):
    """Five of forty players are hurt far more often than the rest."""
    chance, sessions, injuries, back = np.random.default_rng(0), [], [], np.zeros(40)
    for offset in range(0, 700, 2):
        for player in np.flatnonzero(back <= offset):
            sessions.append((f"P{player}", day(offset), 60, chance.integers(3000, 7000)))
            if chance.random() < (0.06 if player < 5 else 0.002):
                back[player] = offset + 5
                injuries.append((f"P{player}", day(offset), day(offset + 5)))
    folder = tmp_path / "exports"
    folder.mkdir()
    (folder / "sessions.csv").write_text(csv_of("Player,Date,Minutes,Distance", sessions))
    (folder / "injuries.csv").write_text(csv_of("Player,Injury date,Return date", injuries))
    return folder


@pytest.mark.parametrize("name", NETS)
def test_a_net_trained_on_a_clubs_exports_learns_and_the_app_runs_it(exports, load, club, name):
    models = club.folder / "models"
    subprocess.run(
        [
            sys.executable,
            TRAINING / "train_net.py",
            name,
            exports,
            "--sport",
            "football",
            "--out",
            models,
        ],
        check=True,
    )
    card = json.loads((models / f"{name}.json").read_text())
    assert card["auc"]["test"] > 0.7
    net = Net.load(name, models)
    found = net.run(*probes((28, 5) if name == "frequency" else (14,), len(net.static)))
    assert found["logit"] == pytest.approx(card["pytorch_logits_for_probes"], abs=1e-4)
    load(exports)
    risk = club.risk.replay(day(600), model=name).table().groupby("player")["probability"].mean()
    assert set(risk.nlargest(5).index) == {f"P{n}" for n in range(5)}


def test_focal_loss_is_the_papers(monkeypatch):
    monkeypatch.syspath_prepend(TRAINING)
    from layers import focal_loss

    loss = focal_loss(torch.logit(torch.tensor([0.8, 0.3])), torch.tensor([1.0, 0.0]), 0.75)
    assert float(loss) == pytest.approx(
        (-0.75 * 0.2**2 * np.log(0.8) - 0.25 * 0.3**2 * np.log(0.7)) / 2, rel=1e-5
    )
