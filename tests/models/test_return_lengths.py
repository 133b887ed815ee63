import numpy as np
import pytest
from scipy import stats

from pitchload_models.returns import CaseKind, Cases, LengthPrior, ReturnModel

# Log-normal lengths with a median of 22 days, so that scipy gives the right answers.
DAYS = np.array([0.5, 1e5])
PRIOR = LengthPrior(DAYS, np.log(DAYS / 22), {})


def club(median, number, seed=0):
    """Its cases as known on one morning, with onsets over the ten months before."""
    chance = np.random.default_rng(seed)
    lengths = np.maximum(np.round(median * np.exp(chance.normal(size=number))), 2)
    ages = np.sort(chance.integers(1, 300, number))[::-1].astype(float)
    return ReturnModel(
        PRIOR, Cases([CaseKind()] * number, ages, np.where(lengths <= ages, lengths, np.nan))
    )


@pytest.mark.parametrize(("median", "gone"), [(22, 1), (22, 30), (10, 5), (50, 1)])
def test_many_cases_give_the_true_quantiles_of_those_still_out(median, gone):
    truth = stats.lognorm(1, scale=median)
    expected = truth.isf(truth.sf(gone + 0.5) * np.array([0.9, 0.5, 0.1]))
    assert club(median, 400).forecast(CaseKind(), gone) == pytest.approx(expected, rel=0.2, abs=1)


def test_a_season_of_short_absences_moves_the_level():
    likely = [club(7, 40, seed).forecast(CaseKind(), 1)[1] for seed in range(10)]
    assert 6 <= np.mean(likely) <= 9
    assert club(7, 0).forecast(CaseKind(), 1)[1] >= 15


def test_a_new_club_allows_for_both_press_and_club_lengths():
    early, _, late = club(22, 0).forecast(CaseKind(), 1)
    assert early < 22 / 3.6 - 1
    assert late > 11.5 * 3.6 + 10


def test_open_cases_count_as_lasting_at_least_so_long():
    kinds, ages = [CaseKind()] * 8, np.full(8, 60.0)
    closed = ReturnModel(PRIOR, Cases(kinds[:4], ages[:4], np.full(4, 10.0)))
    with_open = ReturnModel(PRIOR, Cases(kinds, ages, np.r_[[10.0] * 4, [np.nan] * 4]))
    assert with_open.forecast(CaseKind(), 1)[1] > 1.5 * closed.forecast(CaseKind(), 1)[1]


@pytest.mark.parametrize("gone", [0, 1, 40, 400, 4000])
def test_every_date_is_still_to_come(gone):
    early, likely, late = club(10, 30).forecast(CaseKind(), gone)
    assert gone < early <= likely < late
