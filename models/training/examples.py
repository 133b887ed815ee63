"""The nets' examples, from a folder of club files through the app's own importer and features."""

from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct
from msgspec.structs import astuple

from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_engine.risk.features.windows import Windows
from pitchload_engine.workload.grid import build_grid
from pitchload_engine.workload.loads import load_metrics
from pitchload_models.priors import load_prior

ROLE = ("age", "usual_minutes", "goalkeeper")
STATIC = (
    *ROLE, "return_3", "return_14", "return_60", "return_365", "days_lost", "frailty",
    "muscle_injuries", "first_match_back", "missed", "missed_by_a_regular", "layoff", "last_match",
    "congestion", "match_share",
)  # fmt: skip
"""The hazard model's terms that a net reads beside its window."""
AHEAD = 7
_LONGEST_WAIT_DAYS = 45
"""Sessions after a break this long are not "the next seven"."""


class Examples(Struct, frozen=True):
    """One for each session, in order of day."""

    window: Any
    static: Any
    label: Any
    """An injury within 7 sessions for the frequency net, and within 7 days for the graph net."""
    injured: Any
    minutes: Any
    player: Any
    day: Any
    area: Any
    """The body area of the injury behind the label."""

    def take(self, chosen: Any) -> "Examples":
        return Examples(*(values[chosen] for values in astuple(self)))

    def split(self, first_days: list[int] | None = None) -> list["Examples"]:
        """In order of time: 60, 20 and 20%, or with the later parts from the given days.

        A label that looks past its part's end is dropped.
        """
        by_share = self.day[(np.array([0.6, 0.8]) * len(self.day)).astype(int)]
        cuts = [self.day[0], *(first_days or by_share), 10**9]
        return [
            self.take((self.day >= first) & (self.day < last - _LONGEST_WAIT_DAYS))
            for first, last in pairwise(cuts)
        ]


def assessor_for(records: Records, models: Path | None = None) -> Assessor:
    prior = load_prior(records.settings.sport, records.settings.sex, list(TERMS), models)
    return Assessor(
        build_grid(records, date.fromordinal(int(records.sessions["day"].max()))), prior
    )


def make_examples(assessor: Assessor, net: str) -> Examples:
    grid, one = assessor.grid, assessor.training_sessions
    window, static = Windows(assessor.features, load_metrics(grid, None)[0]).inputs(
        net, STATIC, one.rows, one.columns
    )
    areas = {(absence.row, absence.onset): absence.injury.body_area for absence in grid.absences}
    frame = pd.DataFrame({"row": one.rows, "column": one.columns})
    frame["count"] = frame.groupby("row").cumcount()
    coming = frame.where(pd.Series(one.injured), axis=0).groupby(one.rows).bfill()
    days, sessions = (coming[name] - frame[name] for name in ("column", "count"))
    label = (
        (sessions < AHEAD) & (days <= _LONGEST_WAIT_DAYS) if net == "frequency" else days < AHEAD
    )
    area = [
        areas.get((row, column)) if is_hurt else None
        for row, column, is_hurt in zip(one.rows, coming["column"], label, strict=True)
    ]
    return Examples(
        window.astype(np.float32),
        static.astype(np.float32),
        label.to_numpy(),
        one.injured,
        one.minutes,
        one.rows,
        one.columns + grid.first_day,
        np.array(area, dtype=object),
    )


def smote_tomek(
    examples: Examples, chance: np.random.Generator, negatives_each: int = 5
) -> Examples:
    """Blend neighbouring positives up to one in six, then drop negatives that pair with one."""
    from sklearn.neighbors import NearestNeighbors

    points = np.column_stack([examples.window.reshape(len(examples.label), -1), examples.static])
    hurt = np.flatnonzero(examples.label)
    wanted = max((len(points) - len(hurt)) // negatives_each - len(hurt), 0)
    neighbours = NearestNeighbors(n_neighbors=5).fit(points[hurt]).kneighbors(return_distance=False)
    picks = chance.integers(len(hurt), size=wanted)
    first, second = hurt[picks], hurt[neighbours[picks, chance.integers(5, size=wanted)]]
    points = np.concatenate(
        [
            points,
            points[first]
            + chance.random((wanted, 1), np.float32) * (points[second] - points[first]),
        ]
    )
    grown, cut = (
        examples.take(np.r_[np.arange(len(examples.label)), first]),
        -examples.static.shape[1],
    )
    grown = replace(
        grown, window=points[:, :cut].reshape(grown.window.shape), static=points[:, cut:]
    )
    nearest = NearestNeighbors(n_neighbors=1).fit(points).kneighbors(return_distance=False)[:, 0]
    return grown.take(
        ~((nearest[nearest] == np.arange(len(points))) & ~grown.label & grown.label[nearest])
    )
