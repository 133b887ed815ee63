"""The terms that take longest to work out, as functions that `Kept` can hold. Players by days."""

import numpy as np
import pandas as pd

from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.mornings import Term, as_term, at_columns, yesterday
from pitchload_engine.workload.grid import Flags, Ints, latest
from pitchload_engine.workload.loads import Load
from pitchload_engine.workload.rolling import decayed, ratio, window_sum

_WELLNESS_DAYS, _FEWEST_ANSWERS, _ANSWER_LASTS_DAYS = 60, 7, 3


def history(
    returns: tuple[Ints, Ints],
    weights: Floats,
    watched: Flags,
    ordinary_per_day: float,
    half_life: float,
) -> Term:
    """`returns` is each injury's row and column of return, when its length is first known."""
    (rows, backs), impulses = returns, np.zeros(watched.shape)
    columns = np.maximum(backs, 0)  # One from before the grid enters on its first day, faded.
    np.add.at(impulses, (rows, columns), weights * 0.5 ** ((columns - backs) / half_life))
    expected = decayed(yesterday(watched) * ordinary_per_day, half_life)
    return as_term(np.log1p(decayed(impulses, half_life)) - np.log1p(expected))


def load_ratio(load: Load, last_known: Ints) -> Term:
    acwr = at_columns(load.rolling.acwr("coupled"), last_known)
    return as_term(np.log(np.clip(acwr, 0.5, 2.5)))


def wellness(answers: pd.DataFrame, item: str, rows: dict[int, int], days: range) -> Term:
    """The latest answer, in pairs of deviations from the player's own recent answers."""
    answers = answers[(answers["item"] == item) & answers["day"].between(days[0], days[-1])]
    values = np.full((len(rows), len(days)), np.nan)
    values[answers["player_id"].map(rows).astype(int), answers["day"] - days[0]] = answers["value"]
    known, filled = ~np.isnan(values), np.nan_to_num(values)
    number, total, squares = (
        yesterday(window_sum(v, _WELLNESS_DAYS)) for v in (known, filled, filled**2)
    )
    mean = ratio(total, number)
    deviation = np.sqrt(np.maximum(ratio(squares, number) - mean**2, 0) + 0.25)
    scores = np.where(
        number >= _FEWEST_ANSWERS, np.clip((values - mean) / deviation, -3, 3), np.nan
    )
    last = latest(known)
    is_recent = np.arange(len(days)) - last < _ANSWER_LASTS_DAYS
    return as_term(yesterday(np.where(is_recent, at_columns(scores, last), np.nan)) / 2)
