import itertools
import json
import shutil

import numpy as np
import pytest

from helpers import FIXTURES
from pitchload_engine.risk.features.windows import CHANNELS, DAYS, SESSIONS
from pitchload_models.encodings import encode
from pitchload_models.nets import NETS, Net, load_nets, probes, shipped_nets

FOOTBALL = shipped_nets("football")
SHAPES = {"frequency": (SESSIONS, len(CHANNELS)), "graph": (DAYS,)}


def test_the_encodings_are_those_of_pyts():
    recorded = json.loads((FIXTURES.parent / "references" / "pyts.json").read_text())
    np.testing.assert_allclose(encode(recorded["series"]), recorded["images"], atol=1e-3)


@pytest.mark.parametrize("sport", ["football", "basketball"])
@pytest.mark.parametrize("name", NETS)
def test_onnx_gives_pytorchs_outputs_alone_or_in_a_batch(name, sport):
    net = Net.load(name, shipped_nets(sport))
    window, static = probes(SHAPES[name], len(net.static))
    expected = net.card["pytorch_logits_for_probes"]
    assert not window[0].any()
    assert np.ptp(window[1]) == 0
    assert np.ptp(expected) > 0.05
    assert net.run(window, static)["logit"] == pytest.approx(expected, abs=1e-4)
    assert net.run(window[3:4], static[3:4])["logit"] == pytest.approx(expected[3:4], abs=1e-4)


def test_shapley_values_are_the_mean_gain_over_every_order():
    net = Net.load("frequency", FOOTBALL)
    window, static = (values[3:4] for values in probes(SHAPES["frequency"], len(net.static)))
    groups = [([0, 1], []), ([2, 3, 4], [0]), ([], list(range(1, len(net.static))))]
    gains = np.zeros(3)
    for order in itertools.permutations(range(3)):
        shown, told = 0 * window, 0 * static
        for group in order:
            before, (channels, features) = net.run(shown, told)["logit"][0], groups[group]
            shown[..., channels], told[:, features] = window[..., channels], static[:, features]
            gains[group] += (net.run(shown, told)["logit"][0] - before) / 6
    assert net.shapley(window, static, groups)[0] == pytest.approx(
        gains * net.card["odds_slope"], abs=1e-5
    )


@pytest.mark.parametrize(("period", "band"), [(6, 0), (13, 1), (32, 2)])
def test_a_rhythm_shows_in_its_own_band(period, band):
    wave = np.sin(2 * np.pi * np.arange(SESSIONS) / period)[None, :, None] * np.ones(len(CHANNELS))
    net = Net.load("frequency", FOOTBALL)
    assert net.run(wave, np.zeros((1, len(net.static))))["bands"].argmax() == band


@pytest.mark.parametrize(
    ("file", "content", "fault"),
    [
        ("graph.onnx", None, "missing"),
        ("graph.onnx", b"x", "damaged"),
        ("graph.json", b"[", "damaged"),
        ("graph.json", b"[]", "damaged"),
    ],
)
def test_a_bad_file_switches_off_that_net_alone(tmp_path, file, content, fault):
    folder = shutil.copytree(FOOTBALL, tmp_path / "nets")
    (folder / file).unlink()
    if content:
        (folder / file).write_bytes(content)
    nets, faults = load_nets(folder, "football")
    assert list(nets) == ["frequency"]
    assert fault in faults["graph"]
