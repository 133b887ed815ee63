import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from pitchload_models import evaluation


def test_the_measures_agree_with_scikit_learn_under_ties_and_weights():
    chance = np.random.default_rng(0)
    risk, weights = chance.uniform(0, 0.3, 2000).round(2), chance.integers(0, 4, 2000).astype(float)
    injured = chance.random(2000) < risk
    found = evaluation.measures(risk, injured, np.ones(2000, dtype=bool))
    peers = {
        "auc": metrics.roc_auc_score,
        "auc_within_type": metrics.roc_auc_score,
        "average_precision": metrics.average_precision_score,
        "brier": metrics.brier_score_loss,
    }
    for name, peer in peers.items():
        assert found[name](weights) == pytest.approx(peer(injured, risk, sample_weight=weights))


def test_knowing_only_the_session_type_scores_chance_within_it():
    is_match, injured = np.arange(100) < 20, np.isin(np.arange(100), [0, 1, 2, 3, 50])
    found = evaluation.measures(np.where(is_match, 0.25, 0.0125), injured, is_match)
    assert found["auc"](np.ones(100)) > 0.8
    assert found["auc_within_type"](np.ones(100)) == 0.5
    assert found["calibration_error"](np.ones(100)) == pytest.approx(0.01)


def test_tied_alerts_share_their_injuries():
    ranking = evaluation.Ranking(
        np.array([3.0, 1, 1, 1, 1]), np.array([True, True, False, False, False])
    )
    assert [ranking.caught(alerts) for alerts in (0, 1, 3, 5)] == [0, 1, 1.5, 2]


def test_net_benefit_by_hand():
    risk, injured = np.array([0.3, 0.25, 0.22, 0.1]), np.array([True, False, False, True])
    assert evaluation.net_benefit(risk, injured, np.array([0.2])) == pytest.approx(
        [(1 - 2 * 0.25) / 4]
    )


def test_the_cumulative_range_is_poissons():
    expected, low, high = evaluation.cumulative_range(np.full(3000, 0.01), np.arange(3000) // 100)
    assert (expected[-1], low[-1], high[-1]) == pytest.approx(
        (30, *stats.poisson.ppf([0.025, 0.975], 30))
    )


def test_resampling_players_is_wider_when_a_few_players_hold_the_injuries():
    risk, injured = np.random.default_rng(0).random(1000), np.arange(1000) < 100
    wanted = {"brier": evaluation.measures(risk / 10, injured, injured)["brier"]}
    few, many = (
        evaluation.with_intervals(wanted, np.arange(1000) // size)["brier"] for size in (50, 1)
    )
    assert few.high - few.low > 3 * (many.high - many.low)
