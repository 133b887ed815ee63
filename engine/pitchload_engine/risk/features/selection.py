"""Which matches and sessions each player has had, as known each morning. Players by days."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.mornings import at_columns, yesterday
from pitchload_engine.workload.grid import Flags, Grid, latest
from pitchload_engine.workload.rolling import decayed, ratio, window_sum

CONGESTION_DAYS = 14
_REGULARS_SHARE = 0.75
"""Of a match. The basketball prior saw no one play more, so more counts for no more."""
_FIRST_MATCH_WITHIN_DAYS = 60
_SHARE_HALF_LIFE_DAYS = 365
_SHARE_PRIOR_MATCHES = 2


@dataclass(frozen=True)
class Selection:
    grid: Grid

    @cached_property
    def missed(self) -> Flags:
        """Squad sessions for which a player who was neither injured nor away has no row."""
        has_row = self.grid.total(np.ones(len(self.grid.sessions))) > 0
        is_excused = self.grid.excused | ~self.grid.has_joined
        return np.asarray(self.grid.squad_day & ~has_row & ~is_excused)

    def _share_missed(self, held: Flags, half_life_days: int) -> Floats:
        missed, expected = (
            decayed((held & flags).astype(float), half_life_days)
            for flags in (self.missed, self.grid.squad_day & self.grid.has_joined)
        )
        return yesterday(ratio(missed, expected + 1))

    @cached_property
    def _match_minutes(self) -> Floats:
        sessions = self.grid.sessions
        return self.grid.total(
            sessions["played_minutes"]
            .where(sessions["session_type"] == SessionType.MATCH)
            .fillna(0)
        )

    @cached_property
    def last_match_minutes(self) -> Floats:
        """Those of each player's last match, if it was within two weeks."""
        last = latest(self._match_minutes > 0)
        is_recent = np.arange(last.shape[1]) - last < 14
        return yesterday(np.where(is_recent, at_columns(self._match_minutes, last), np.nan), np.nan)

    @cached_property
    def recent_match_minutes(self) -> Floats:
        """Those of the last CONGESTION_DAYS."""
        return yesterday(window_sum(self._match_minutes, CONGESTION_DAYS))

    @cached_property
    def awaits_first_match(self) -> Flags:
        """Whether the player is lately back from a non-contact injury, and has not played since."""
        grid = self.grid
        returned = np.zeros(grid.shape, dtype=bool)
        for absence in grid.absences:
            if absence.is_outcome and 0 <= absence.back < grid.shape[1]:
                returned[absence.row, absence.back] = True
        # Before the club's sessions begin, a match would not be on record.
        back = latest(returned & grid.has_joined.any(axis=0))
        is_recent = np.arange(grid.shape[1]) - back <= _FIRST_MATCH_WITHIN_DAYS
        return np.asarray(is_recent & (back > yesterday(latest(grid.played).astype(float), -1)))

    def _match_share(self) -> Floats:
        """The share of the team's match time that the player has had, less a half."""
        grid = self.grid
        played = np.minimum(self._match_minutes / grid.records.settings.match_length, 1)
        # A match with no minutes on record says nothing either way.
        is_known = grid.has_joined & ~(grid.played & (played == 0))
        held = (grid.match_day & is_known) | (played > 0)
        return yesterday(
            decayed(played - held / 2, _SHARE_HALF_LIFE_DAYS)
            / (decayed(held.astype(float), _SHARE_HALF_LIFE_DAYS) + _SHARE_PRIOR_MATCHES)
        )

    def terms(self, usual_match_minutes: Floats) -> dict[str, Floats]:
        grid, length = self.grid, self.grid.records.settings.match_length
        regularity = np.minimum(usual_match_minutes / length, _REGULARS_SHARE)
        last_played = latest(grid.played)
        return {
            "missed": self._share_missed(grid.match_day, 7),
            "missed_by_a_regular": self._share_missed(grid.match_day, 14) * regularity,
            "layoff": yesterday(
                (latest(self.missed & grid.match_day) > last_played) & (last_played >= 0)
            ),
            "missed_training": self._share_missed(~grid.match_day, 7),
            "first_match_back": self.awaits_first_match.astype(float),
            # In full matches, beyond one a week.
            "congestion": np.clip(self.recent_match_minutes / length - CONGESTION_DAYS / 7, 0, 3),
            "match_share": self._match_share(),
        }
