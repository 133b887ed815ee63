"""What a full match asks of each player."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.text import fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.dailies import Dailies, median
from pitchload_engine.workload.grid import Flags, Grid

_FULL_SHARE, _FEWEST_MATCHES, _LOOK_BACK_DAYS = 0.75, 3, 365


class FullMatch(Struct, frozen=True):
    """Measures by players. NaN with too few matches."""

    values: Floats
    is_borrowed: Flags
    """From their position or, failing that, from their team's other outfield players."""
    squad: Floats
    """Of their team's outfield players."""


class MatchDemands(Struct, frozen=True, dict=True):
    grid: Grid
    dailies: Dailies

    @cached_property
    def minutes(self) -> Floats:
        """Players by days: played in matches. NaN for a match of unknown length."""
        sessions = self.grid.sessions
        is_match = (sessions["session_type"] == SessionType.MATCH) & sessions["happened"]
        return self.grid.placed.total(sessions["played_minutes"].where(is_match, 0.0))

    @cached_property
    def is_keeper(self) -> Flags:
        records = self.grid.records
        positions = [player.position for player in records.players.values()]
        return np.array([is_goalkeeper(held, records.settings.sport) for held in positions], bool)

    @cached_property
    def _positions(self) -> NDArray[np.str_]:
        return np.array(
            [fold(player.position or "") for player in self.grid.records.players.values()]
        )

    @cached_property
    def _is_full(self) -> Flags:
        return self.minutes >= _FULL_SHARE * self.grid.records.settings.match_length

    def before(self, column: int) -> FullMatch:
        """The median of the year's measured matches, under the thresholds that hold that day."""
        found, first = self.dailies, max(column - _LOOK_BACK_DAYS, 0)
        days = first + np.flatnonzero(self._is_full[:, first:column].any(axis=0))
        usable = self._is_full[:, days] & ~found.is_estimated[..., days]
        usable &= ~found.is_partial[..., days]
        usable &= found.definition[..., days] == found.definition[..., [column]]
        matches = np.where(usable, found.values[..., days], np.nan)

        def pooled(peers: Flags) -> Floats:
            return median(matches[:, peers].reshape(len(matches), -1), _FEWEST_MATCHES)[:, None]

        own, teams = median(matches, _FEWEST_MATCHES), self.grid.team[:, column]
        positions = self._positions
        squad, alike = np.full((2, *own.shape), np.nan)
        for team in np.unique(teams):
            members = teams == team
            squad[:, members] = pooled(members & ~self.is_keeper)
            wanting = members & np.isnan(own).any(axis=0)
            for position in set(positions[wanting]) - {""}:
                peers = members & (positions == position)
                alike[:, peers] = pooled(peers)
        borrowed = np.where(np.isnan(alike) & ~self.is_keeper, squad, alike)
        return FullMatch(np.where(np.isnan(own), borrowed, own), np.isnan(own), squad)
