import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from pitchload_engine.workload.rolling import Rolling, decayed


def rolling(*loads):
    return Rolling(np.array([loads], dtype=float))


@pytest.mark.parametrize(
    ("method", "expected"), [("coupled", 1.3333), ("uncoupled", 1.5), ("ewma", 1.1976)]
)
def test_three_weeks_at_400_then_one_at_600(method, expected):
    found = rolling(*[400] * 21, *[600] * 7).acwr(method)[0]
    assert found[-1] == pytest.approx(expected, abs=5e-5)
    assert np.isnan(found[:-1]).all()


def test_monotony_and_strain():
    week = rolling(0, 450, 600, 500, 200, 720, 0)
    assert week.monotony[0, -1] == pytest.approx(1.223, abs=5e-4)
    assert week.strain[0, -1] == pytest.approx(3021, abs=0.5)


def test_monotony_is_unknown_for_a_flat_or_incomplete_week():
    assert np.isnan(rolling(*[433.3] * 7).monotony[0, -1])
    assert np.isnan(rolling(0, 450, np.nan, 500, 200, 720, 0).monotony[0, -1])


def test_two_unknown_weeks_are_not_two_weeks_of_rest():
    assert rolling(*[400] * 28, *[0] * 14, *[400] * 7).acwr("coupled")[0, -1] == pytest.approx(2)
    assert np.isnan(rolling(*[400] * 28, *[np.nan] * 14, *[400] * 7).acwr("coupled")[0, -1])
    assert rolling(*[400] * 28, *[np.nan] * 3, *[400] * 7).acwr("coupled")[0, -1] == pytest.approx(
        1
    )


def test_rest_days_alone_do_not_make_a_week_known():
    assert np.isnan(rolling(0, np.nan, 0, np.nan, 0, 0, 0).acute[0, -1])


def test_it_agrees_with_soccermons_published_ratio(shared):
    folder = shared / "soccermon" / "training-load"
    loads, published = (
        pd.read_csv(folder / f"{name}.csv", index_col=0).to_numpy().T
        for name in ("daily_load", "acwr")
    )
    ours = Rolling(loads).acwr("coupled")
    known = ~np.isnan(ours)
    assert known.sum() > 15_000
    frame = pd.DataFrame(loads.T)
    plain = (frame.rolling(7).mean() / frame.rolling(28).mean()).to_numpy().T
    np.testing.assert_allclose(ours[known], plain[known], atol=1e-6)
    # For three of the fifty players, the published ratio does not follow from the published loads.
    days_apart = (np.abs(ours - published) > 0.011).sum(axis=1)
    assert (days_apart <= 1).sum() == 47


@pytest.mark.parametrize("half_life", [3, 365])
def test_a_decayed_sum_holds_over_thirty_years(half_life):
    impulses = np.random.default_rng(0).poisson(0.01, (2, 11_000)).astype(float)
    by_recurrence = lfilter([1], [1, -(0.5 ** (1 / half_life))], impulses)
    np.testing.assert_allclose(decayed(impulses, half_life), by_recurrence, rtol=1e-9)


@pytest.mark.parametrize("method", ["coupled", "uncoupled", "ewma"])
def test_one_days_figures_are_those_of_the_whole_series(method):
    chance = np.random.default_rng(3)
    load = chance.uniform(0, 900, (12, 90))
    load[chance.random(load.shape) < 0.1] = np.nan
    for row in range(len(load)):  # Players join on different days.
        load[row, : 4 * row] = np.nan
    whole = Rolling(load, chance.random(load.shape) < 0.01)
    expected = np.array([whole.chronic, whole.acwr(method), whole.monotony, whole.strain])
    assert not np.isnan(expected).all(axis=(1, 2)).any()
    for column in range(load.shape[1]):
        np.testing.assert_allclose(whole.week_to(column, method), expected[:, :, column])
