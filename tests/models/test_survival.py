import json

import numpy as np
import pytest

from pitchload_models import survival
from references import xgbse_values


def curves(model, features, minutes):
    rates = model.rates(features)
    return np.exp(
        [-survival.cumulative_hazard(rates, 30, np.full(len(rates), float(m))) for m in minutes]
    ).T


@pytest.fixture(scope="module")
def model():
    return survival.fit(*xgbse_values.sessions(), 30, np.arange(5))


def test_it_agrees_with_the_xgbse_package(model):
    features = xgbse_values.sessions()[0]
    recorded = np.array(json.loads(xgbse_values.RECORDED.read_text()))
    assert np.ptp(recorded[:, -1]) > 0.3
    np.testing.assert_allclose(
        curves(model, features[:30], range(30, 151, 30)), recorded, atol=1e-3
    )


def test_the_planted_features_are_the_ones_selected():
    assert np.argsort(-survival.importance(*xgbse_values.sessions()))[:2].tolist() == [0, 1]
    assert survival.selected(np.array([0.04, 0.6, 0, 0.3, 0.06])).tolist() == [1, 3, 4]


def test_survival_falls_with_minutes_and_outlives_being_stored(model):
    features = xgbse_values.sessions()[0][:50]
    found = curves(model, features, range(0, 240, 7))
    assert (np.diff(found) < 0).all()
    stored = survival.Xgbse.from_data(json.loads(json.dumps(model.to_data())))
    np.testing.assert_array_equal(curves(stored, features, range(0, 240, 7)), found)


def test_constant_features_and_short_sessions_give_the_plain_rate():
    chance = np.random.default_rng(1)
    planned, until_injury = chance.uniform(5, 58, 30_000), chance.exponential(1000, 30_000)
    features = np.tile([1.0, np.nan], (len(planned), 1))
    sessions = features, np.minimum(planned, until_injury), until_injury < planned
    model = survival.fit(*sessions, 30, survival.selected(survival.importance(*sessions)))
    assert model.rates(features[:1])[0] == pytest.approx([0.001] * 5, rel=0.15)
