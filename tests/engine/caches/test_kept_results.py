"""A result is used again only for the same arguments."""

import numpy as np
import pandas as pd
import pytest

from pitchload_engine.domain.kept import Kept


def boxed(*given):
    return [given]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ([np.array([1.0, np.nan])], [np.array([1.0, np.nan])], True),
        ([(np.arange(3), {1: "a"})], [(np.arange(3), {1: "a"})], True),
        ([np.array([1.0, np.nan])], [np.array([1.0, 0.0])], False),
        ([np.zeros((2, 3))], [np.zeros((3, 2))], False),
        ([np.zeros(2, float)], [np.zeros(2, np.int64)], False),
        ([1], [1, 2], False),
        ([pd.DataFrame({"a": [1]})], [pd.DataFrame({"a": [2]})], False),
    ],
)
def test_arguments_are_compared_whole(first, second, is_same):
    kept = Kept()
    assert (kept.get(boxed, *first) is kept.get(boxed, *second)) == is_same


def test_only_the_last_used_are_held():
    kept = Kept(versions=2)
    one, two = kept.get(boxed, 1), kept.get(boxed, 2)
    kept.get(boxed, 4, name="other")
    assert kept.get(boxed, 1) is one
    kept.get(boxed, 3)
    assert kept.get(boxed, 1) is one
    assert kept.get(boxed, 2) is not two


def test_neither_an_argument_nor_a_result_can_be_changed_afterwards():
    given = np.ones(3)
    for array in (given, Kept().get(np.cumsum, given)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 5
