"""The nets' examples, from a folder of club files through the app's own importer and features."""

import json
import tempfile
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pitchload_engine.club import Club
from pitchload_engine.domain.records import Records
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.windows import Windows
from pitchload_engine.workload.grid import build_grid
from pitchload_engine.workload.loads import load_metrics
from pitchload_models.priors import load_prior

AHEAD = 7
_LONGEST_WAIT_DAYS = 45
"""Sessions after a break this long are not "the next seven"."""
_SAME_EPISODE_DAYS = 7


@dataclass(frozen=True)
class Examples:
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
        return Examples(*(values[chosen] for values in vars(self).values()))

    def split(self) -> list["Examples"]:
        """60, 20 and 20% in order of time. A label that looks past its part's end is dropped."""
        cuts = [self.day[0], *self.day[(np.array([0.6, 0.8]) * len(self.day)).astype(int)], 10**9]
        return [
            self.take((self.day >= first) & (self.day < last - _LONGEST_WAIT_DAYS))
            for first, last in pairwise(cuts)
        ]


def _write_soccermon(source: Path, folder: Path) -> None:
    """As club sheets. Reports within a week of one another are one injury."""
    sessions = json.loads((source / "training-load" / "session.json").read_text())
    rows = [
        {"Player": name, "Date": one["date"], "Minutes": one["duration"], "RPE": one["rpe"]}
        for name, listed in sessions.items()
        for one in listed
    ]
    pd.DataFrame(rows).to_csv(folder / "sessions.csv", index=False)
    reports = pd.read_csv(source / "injury" / "injury.csv")
    reports = pd.DataFrame(
        {
            "Player": reports["player_name"],
            "Injury date": pd.to_datetime(reports["timestamp"], dayfirst=True),
        }
    ).sort_values("Injury date")
    is_repeat = reports.groupby("Player")["Injury date"].diff().dt.days <= _SAME_EPISODE_DAYS
    reports[~is_repeat].to_csv(folder / "injuries.csv", index=False)


def import_records(data: Path, sport: str) -> Records:
    with tempfile.TemporaryDirectory() as scratch:
        if (data / "training-load" / "session.json").is_file():
            _write_soccermon(data, Path(scratch))
            data = Path(scratch)
        club = Club(Path(scratch) / "club")
        plan = club.imports.preview([data])
        if plan.errors:
            raise plan.errors[0]
        club.edits.set({"sport": sport})
        club.imports.commit(plan)
        return club.records()


def assessor_for(records: Records, models: Path | None = None) -> Assessor:
    prior = load_prior(records.settings.sport, records.settings.sex, *filter(None, [models]))
    return Assessor(
        build_grid(records, date.fromordinal(int(records.sessions["day"].max()))), prior
    )


def make_examples(assessor: Assessor, net: str) -> Examples:
    grid, one = assessor.grid, assessor.training_sessions
    window, static = Windows(assessor.features, load_metrics(grid, None)[0]).inputs(
        net, one.rows, one.columns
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
