import warnings

import numpy as np
import pytest

from pitchload_models.calibration import Beta, calibrate, earned_weights, fit_beta


def outcomes(seed, size, scale=1.0):
    chance = np.random.default_rng(seed)
    risk = np.exp(chance.normal(-4.5, 0.8, size))
    return risk, chance.random(size) < scale * risk


def test_it_learns_that_estimates_run_low_and_leaves_warnings_on():
    risk, injured = outcomes(0, 60_000, scale=2)
    before = list(warnings.filters)
    assert calibrate(risk, fit_beta(risk, injured)).sum() == pytest.approx(injured.sum(), rel=0.07)
    assert warnings.filters == before


def test_the_default_map_changes_nothing():
    assert calibrate(np.array([0, 0.003, 0.4]), Beta()) == pytest.approx([0, 0.003, 0.4])


@pytest.mark.parametrize("injuries", [0, 1, 5, 29, 30, 400])
def test_the_ranking_is_never_reversed_even_by_contrary_outcomes(injuries):
    risk = np.sort(outcomes(injuries, 3000)[0])
    beta = fit_beta(risk, np.arange(len(risk)) < injuries)
    assert (np.diff(calibrate(risk, beta)) > 0).all()
    assert injuries >= 30 or beta == Beta()


def test_a_challenger_earns_weight_only_by_predicting_better():
    risk, injured = outcomes(1, 20_000)
    flat, noise = np.full(len(risk), np.log(risk.mean())), np.log(outcomes(2, 20_000)[0])
    assert earned_weights(flat, [np.log(risk)], injured)[0] >= 0.8
    assert earned_weights(np.log(risk), [noise, flat, noise * np.nan], injured) == [0, 0, 0]
    assert earned_weights(flat[:600], [np.log(risk[:600])], injured[:600]) == [0]


def test_estimates_that_hold_are_left_alone():
    assert fit_beta(*outcomes(3, 60_000)) == Beta()
