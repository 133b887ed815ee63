"""A library that will not load switches off its own models, and nothing else."""

import sys

import numpy as np
import pytest

from helpers import TODAY, csv_of, day
from pitchload_engine.club import Club


@pytest.fixture
def injury_prone(load, club):
    squad = [f"P{number}" for number in range(12)]
    rows = [(name, day(n), "match", 80) for n in range(0, 200, 4) for name in squad]
    load(csv_of("Player,Date,Type,Minutes", rows))
    hurt = [(squad[n % 5], day(4 * n), day(4 * n + 3)) for n in range(48)]
    load(csv_of("Player,Injury date,Return date", hurt))
    return club


@pytest.mark.parametrize(
    ("library", "models"),
    [("xgboost", ["XGBSE"]), ("onnxruntime", ["The frequency net", "The graph net"])],
)
def test_the_estimates_go_on_with_a_notice_each_time_until_it_is_mended(
    injury_prone, monkeypatch, library, models
):
    def switched_off():
        briefing = Club(injury_prone.folder, today=lambda: TODAY).reports.briefing()
        assert np.isfinite([player.estimate.probability for player in briefing.players[-3:]]).all()
        return [text.split(" is switched off")[0] for text in briefing.notices if library in text]

    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, library, None)
        assert switched_off() == switched_off() == models
    assert switched_off() == []
