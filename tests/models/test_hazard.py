import numpy as np
import pytest
from sklearn.linear_model import PoissonRegressor

from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_models import hazard
from pitchload_models.priors import load_prior


@pytest.fixture(scope="module")
def sessions():
    chance = np.random.default_rng(3)
    terms = np.column_stack([np.ones(40_000), chance.normal(size=(40_000, 2))])
    minutes = chance.uniform(10, 90, len(terms))
    until_injury = chance.exponential(np.exp(-terms @ [-7.5, 0.6, -0.3]))
    return terms, np.clip(until_injury, 1, minutes), until_injury < minutes


def test_a_vague_prior_agrees_with_poisson_regression_and_finds_planted_effects(sessions):
    terms, minutes, injured = sessions
    posterior = hazard.update(hazard.Posterior(np.array([-5.0, 0, 0]), np.eye(3) * 1e6), *sessions)
    peer = PoissonRegressor(alpha=0, tol=1e-12, solver="newton-cholesky").fit(
        terms[:, 1:], injured / minutes, sample_weight=minutes
    )
    assert posterior.mean == pytest.approx([peer.intercept_, *peer.coef_], abs=1e-5)
    assert (
        np.abs(posterior.mean - [-7.5, 0.6, -0.3]) < 3 * np.sqrt(np.diag(posterior.covariance))
    ).all()


def test_a_rate_far_above_the_prior_still_converges():
    posterior = hazard.update(
        hazard.Posterior(np.array([-12.0]), np.eye(1) * 100),
        np.ones((500, 1)),
        np.full(500, 10.0),
        np.ones(500, dtype=bool),
    )
    assert posterior.mean[0] == pytest.approx(np.log(0.1), abs=1e-3)


@pytest.mark.parametrize(
    ("sport", "sex"), [("football", "female"), ("basketball", "male"), ("rugby", "male")]
)
def test_the_shipped_prior_fits_the_engines_terms(sport, sex):
    prior = load_prior(sport, sex, list(TERMS))
    assert len(prior.posterior.mean) == len(TERMS)
    assert (np.linalg.eigvalsh(prior.posterior.covariance) > 0).all()
    assert prior.is_own_sport == (sport != "rugby")
