"""Which matches and sessions each player has had, as known each morning. Players by days."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.mornings import Term, as_term, at_columns, yesterday
from pitchload_engine.workload.grid import Flags, Grid, latest
from pitchload_engine.workload.placing import Placed
from pitchload_engine.workload.rolling import decayed, ratio, window_sum

CONGESTION_DAYS = 14
_REGULARS_SHARE = 0.75
"""Of a match. The basketball prior saw no one play more, so more counts for no more."""
_FIRST_MATCH_WITHIN_DAYS = 60
_SHARE_HALF_LIFE_DAYS = 365
_SHARE_PRIOR_MATCHES = 2


class Selection(Struct, frozen=True, eq=False, dict=True):
    placed: Placed
    squad_day: Flags
    match_day: Flags
    has_joined: Flags
    missed: Flags
    """Squad sessions for which a player who was neither injured nor away has no row."""
    returned: Flags
    """From a non-contact injury."""
    usual_minutes: Floats
    """In matches."""
    match_length: float

    @staticmethod
    def of(grid: Grid, usual_match_minutes: Floats) -> "Selection":
        returned, has_joined = np.zeros(grid.shape, dtype=bool), grid.has_joined
        for absence in grid.absences:
            if 0 <= absence.back < grid.shape[1] and absence.is_outcome:
                returned[absence.row, absence.back] = True
        return grid.kept.get(
            Selection,
            grid.placed,
            grid.squad_day,
            grid.match_day,
            has_joined,
            grid.squad_day & has_joined & ~grid.placed.has_row & ~grid.excused,
            returned,
            usual_match_minutes,
            grid.records.settings.match_length,
        )

    def _share_missed(self, held: Flags, half_life_days: int) -> Floats:
        missed, expected = (
            decayed((held & flags).astype(float), half_life_days)
            for flags in (self.missed, self.squad_day & self.has_joined)
        )
        return yesterday(ratio(missed, expected + 1))

    @cached_property
    def last_match_minutes(self) -> Floats:
        """Those of each player's last match, if it was within two weeks."""
        minutes = self.placed.match_minutes
        last = latest(minutes > 0)
        is_recent = np.arange(last.shape[1]) - last < 14
        return yesterday(np.where(is_recent, at_columns(minutes, last), np.nan), np.nan)

    @cached_property
    def recent_match_minutes(self) -> Floats:
        """Those of the last CONGESTION_DAYS."""
        return yesterday(window_sum(self.placed.match_minutes, CONGESTION_DAYS))

    @cached_property
    def awaits_first_match(self) -> Flags:
        """Whether the player is lately back from a non-contact injury, and has not played since."""
        # Before the club's sessions begin, a match would not be on record.
        back = latest(self.returned & self.has_joined.any(axis=0))
        is_recent = np.arange(back.shape[1]) - back <= _FIRST_MATCH_WITHIN_DAYS
        last_played = yesterday(latest(self.placed.played).astype(float), -1)
        return np.asarray(is_recent & (back > last_played))

    def _match_share(self) -> Floats:
        """The share of the team's match time that the player has had, less a half."""
        played = np.minimum(self.placed.match_minutes / self.match_length, 1)
        # A match with no minutes on record says nothing either way.
        is_known = self.has_joined & ~(self.placed.played & (played == 0))
        held = (self.match_day & is_known) | (played > 0)
        return yesterday(
            decayed(played - held / 2, _SHARE_HALF_LIFE_DAYS)
            / (decayed(held.astype(float), _SHARE_HALF_LIFE_DAYS) + _SHARE_PRIOR_MATCHES)
        )

    @cached_property
    def terms(self) -> dict[str, Term]:
        match_day, length = self.match_day, self.match_length
        regularity = np.minimum(self.usual_minutes / length, _REGULARS_SHARE)
        last_played = latest(self.placed.played)
        found = {
            "missed": self._share_missed(match_day, 7),
            "missed_by_a_regular": self._share_missed(match_day, 14) * regularity,
            "layoff": yesterday(
                (latest(self.missed & match_day) > last_played) & (last_played >= 0)
            ),
            "missed_training": self._share_missed(~match_day, 7),
            "first_match_back": self.awaits_first_match.astype(float),
            # In full matches, beyond one a week.
            "congestion": np.clip(self.recent_match_minutes / length - CONGESTION_DAYS / 7, 0, 3),
            "match_share": self._match_share(),
        }
        return {name: as_term(values) for name, values in found.items()}
