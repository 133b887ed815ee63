from math import inf, nan

import pytest

from pitchload_desktop.ui.plot import round_levels


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(0, 7, [0, 2, 4, 6]), (3, 3, [3]), (0, inf, [0]), (0, nan, [0]), (nan, nan, [])],
)
def test_any_range_has_ticks(low, high, ticks):
    assert round_levels(low, high).tolist() == ticks
