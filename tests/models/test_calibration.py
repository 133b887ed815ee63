import warnings

import numpy as np
import pytest

from pitchload_models.calibration import Beta, calibrate, earned_weights, fit_beta, pull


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


def weights_in_matches(incumbent, challengers, injured):
    return earned_weights(incumbent, challengers, injured, np.ones(len(injured), dtype=bool))


def test_a_challenger_earns_weight_only_by_predicting_better():
    risk, injured = outcomes(1, 20_000)
    flat, noise = np.full(len(risk), np.log(risk.mean())), np.log(outcomes(2, 20_000)[0])
    assert weights_in_matches(flat, [np.log(risk), np.log(risk)], injured) == [0.5, 0]
    assert weights_in_matches(np.log(risk), [noise, flat, noise * np.nan], injured) == [0, 0, 0]
    assert weights_in_matches(flat[:600], [np.log(risk[:600])], injured[:600]) == [0]


def test_a_better_level_earns_nothing_for_a_worse_ranking():
    risk, injured = outcomes(4, 20_000, scale=2.5)
    blurred = np.log(2.5 * risk) + np.random.default_rng(5).normal(0, 0.3, len(risk))
    assert weights_in_matches(np.log(risk), [blurred], injured) == [0]


def test_a_gain_in_matches_earns_nothing_at_the_cost_of_training():
    risk, injured = outcomes(6, 40_000)
    is_match = np.arange(len(risk)) < 32_000
    truth, flat = np.log(risk), np.log(risk.mean())
    ours, theirs = np.where(is_match, flat, truth), np.where(is_match, truth, 2 * flat - truth)
    assert earned_weights(ours, [theirs], injured, is_match) == [0]
    assert weights_in_matches(ours[is_match], [theirs[is_match]], injured[is_match]) == [0.5]


def test_a_challenger_that_goes_wild_has_a_bounded_pull():
    pulls = pull(np.array([50, -np.inf, np.nan, -4.9]), np.full(4, -5.0))
    assert np.exp(pulls) == pytest.approx([3, 1 / 3, 1, np.exp(0.1)])


def test_estimates_that_hold_are_left_alone():
    assert fit_beta(*outcomes(3, 60_000)) == Beta()
