"""The sessions, each in its cell among players by days."""

from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct, field
from numpy.typing import NDArray

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.readings import ESTIMATED, SESSION_TYPES
from pitchload_engine.domain.traces import Floats

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Placed(Struct, frozen=True, eq=False, dict=True):
    """It rests on the sessions alone, so most saves leave it as it was."""

    sessions: pd.DataFrame
    """With their `row` and `column`."""
    shape: tuple[int, int]
    _has_metric: dict[str, bool] = field(default_factory=dict)

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """Each session's row and column."""
        return self.sessions["row"].to_numpy(), self.sessions["column"].to_numpy()

    @cached_property
    def _flat_cells(self) -> Ints:
        return self.cells[0] * self.shape[1] + self.cells[1]

    def total(self, values: "pd.Series[float] | pd.Series[bool] | Floats | Flags") -> Floats:
        """One value for each session, added up by player and day."""
        weights = np.asarray(values, dtype=float)
        totals = np.bincount(self._flat_cells, weights, self.shape[0] * self.shape[1])
        return totals.reshape(self.shape).astype(float, copy=False)

    def has_any(self, chosen: "pd.Series[bool] | Flags") -> Flags:
        """By player and day: whether one of the chosen sessions is there."""
        marks = np.zeros(self.shape, dtype=bool)
        marks.ravel()[self._flat_cells[np.asarray(chosen)]] = True
        return marks

    def has_metric(self, metric: str) -> bool:
        if metric not in self._has_metric:
            self._has_metric[metric] = not np.isnan(self.sessions[metric].to_numpy()).all()
        return self._has_metric[metric]

    @cached_property
    def is_match(self) -> Flags:
        """By session."""
        return np.asarray(self.sessions["session_type"] == SessionType.MATCH)

    @cached_property
    def is_assumed(self) -> Flags:
        """By session: nothing says which kind it was."""
        return np.asarray(self.sessions["type_from"] == "assumed")

    @cached_property
    def is_made_up(self) -> Flags:
        """By session: it stands in for one that has no data."""
        return np.asarray(self.sessions["stream"] == ESTIMATED)

    @cached_property
    def sources(self) -> tuple[Ints, list[int]]:
        """For each session, a place among the distinct `source_id`s; and those."""
        places, distinct = pd.factorize(self.sessions["source_id"])
        return places, distinct.tolist()

    @cached_property
    def has_row(self) -> Flags:
        return self.has_any(np.ones(len(self.sessions), dtype=bool))

    @cached_property
    def trained(self) -> Flags:
        return self.has_any(self.sessions["happened"])

    @cached_property
    def played(self) -> Flags:
        return self.has_any(self.is_match & self.sessions["happened"].to_numpy())

    @cached_property
    def minutes(self) -> Floats:
        """Players by days: those played, where they are on record."""
        return self.total(self.sessions["played_minutes"].fillna(0))

    @cached_property
    def match_minutes(self) -> Floats:
        """The same, in matches alone."""
        return self.total(self.sessions["played_minutes"].where(self.is_match).fillna(0))

    @cached_property
    def top_speeds(self) -> Floats:
        """Players by days, in m/s."""
        speeds = np.full(self.shape[0] * self.shape[1], np.nan)
        np.fmax.at(speeds, self._flat_cells, self.sessions["max_speed_mps"].to_numpy())
        return speeds.reshape(self.shape)


def in_rows(sessions: pd.DataFrame, rows: dict[int, int]) -> pd.DataFrame:
    """With each one's `row`. `rows` is by player id."""
    return sessions.assign(
        row=sessions["player_id"].map(rows).astype(int),
        # These two are compared again and again, which as text takes a third of a briefing.
        session_type=sessions["session_type"].astype("category").cat.set_categories(SESSION_TYPES),
        stream=sessions["stream"].astype("category"),
    )


def place(sessions: pd.DataFrame, players: int, first_day: int, last_day: int) -> Placed:
    """`sessions` have their `row`, and the days are ordinals. Later sessions are left out."""
    is_known = sessions["day"] <= last_day
    sessions = sessions if is_known.all() else sessions[is_known]
    shape = players, last_day - first_day + 1
    return Placed(sessions.assign(column=sessions["day"] - first_day), shape)


def with_rehab(placed: Placed, while_out: Flags, in_rehab: Flags) -> Placed:
    """The flags are by session. A match is never rehab."""
    sessions = placed.sessions.assign(while_out=while_out)
    sessions.loc[(while_out | in_rehab) & ~placed.is_match, "session_type"] = SessionType.REHAB
    return Placed(sessions, placed.shape)
