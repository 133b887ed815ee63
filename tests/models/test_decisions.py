"""The survival paper's worked examples."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitchload_models.decisions import Lengths, Schedule, Stakes, availability_gain, cost_of_resting

WEEK = Schedule(matches_a_week=1, trainings_a_week=6)
LENGTHS = Lengths.blend(np.array([7.0, 14, 21]), np.array([]))
TRAINING = np.array([False])


@pytest.mark.parametrize(
    ("match_value", "costs", "certainty"),
    [(5, [0.33, 0.22, 0.11], 2 / 3), (2, [0.6, 0.4, 0.2], 1 / 3)],
)
def test_a_five_percent_risk_on_a_training_day(match_value, costs, certainty):
    assert 0.05 * WEEK.cost_of(LENGTHS.days, match_value) == pytest.approx(costs)
    assert Stakes(LENGTHS, WEEK, TRAINING, match_value).certainty(
        np.array([0.05])
    ) == pytest.approx([certainty])


@pytest.mark.parametrize(("saved", "gain"), [(2 / 10, -4.9), (3 + 27 / 10, 0.6)])
def test_fifty_one_rested_trainings(saved, gain):
    rested = np.arange(100) < 51
    assert availability_gain(
        rested, np.eye(100)[0] * saved, cost_of_resting(np.zeros(100, dtype=bool), 10)
    ) == pytest.approx(gain)


@given(st.floats(0, 0.99), st.floats(1, 50), st.booleans())
def test_the_advice_flips_at_the_highest_risk(certainty, match_value, is_match):
    stakes = Stakes(
        Lengths.blend(np.arange(1.0, 60, 2), np.array([4.0, 90])),
        WEEK,
        np.array([is_match]),
        match_value,
    )
    limit = stakes.highest_risk(certainty)
    assert stakes.certainty(limit * 0.999) - 1e-9 <= certainty < stakes.certainty(limit * 1.001)
