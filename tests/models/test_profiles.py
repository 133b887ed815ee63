import re

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from pitchload_models.clusters import cluster
from pitchload_models.mixture import fit_mixture


def test_the_mixture_agrees_with_scikit_learn():
    chance = np.random.default_rng(0)
    speeds = np.concatenate([chance.normal(1.4, 0.3, 9000), chance.normal(3.4, 0.9, 6000)]).round(2)
    peer = GaussianMixture(2, tol=1e-8, max_iter=1000, means_init=[[1], [4]]).fit(speeds[:, None])
    expected = np.column_stack([peer.means_, np.sqrt(peer.covariances_[:, 0]), peer.weights_])
    assert fit_mixture(*np.unique(speeds, return_counts=True)) == pytest.approx(
        expected.ravel(), abs=2e-3
    )


def test_one_steady_speed_has_no_mixture():
    assert fit_mixture(np.array([3.0, 3.05]), np.array([900.0, 100])) is None


def test_the_papers_table_of_men_yields_its_four_clusters(shared):
    paper = (shared.parent / "papers" / "movement-frailty.txt").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in paper.splitlines() if re.match(r"\d\tMP \d", line)]
    found = cluster(np.array([row[2:8] for row in rows], dtype=float))
    assert (len(rows), found.labels.max() + 1) == (15, 4)
    assert adjusted_rand_score([row[0] for row in rows], found.labels) == 1
    assert found.stability > 0.8


def test_a_player_like_no_other_does_not_stop_the_rest_being_grouped():
    values = np.repeat([[0.0, 0], [1, 1], [30, 0]], [5, 4, 1], axis=0) + np.random.default_rng(
        0
    ).normal(0, 0.05, (10, 2))
    found = cluster(values)
    assert adjusted_rand_score([0] * 5 + [1] * 4, found.labels[:9]) == 1
    assert found.typical.tolist() == [True] * 9 + [False]


def test_identical_players_have_no_groups():
    assert cluster(np.ones((8, 3))) is None
