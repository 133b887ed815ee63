"""What picking a team needs beyond today: the next match, shared minutes, and who is missing."""

from datetime import date

from msgspec import Struct

from pitchload_engine.domain.briefing import Estimate
from pitchload_engine.domain.cases import Case
from pitchload_engine.domain.planning import Fixture, Swap


class Sharing(Struct, frozen=True, kw_only=True):
    matches: tuple[date, ...]
    swaps: tuple[Swap, ...]
    unplaced: int
    """The available players who have no position, and so are in no swap."""

    @property
    def days_saved(self) -> float:
        return sum(swap.days_saved for swap in self.swaps)

    @property
    def injuries_avoided(self) -> float:
        return sum(swap.injuries_avoided for swap in self.swaps)


class NextMatch(Struct, frozen=True, kw_only=True):
    day: date | None
    """None with no match in view: the estimates are then for one played on the briefing's day."""
    opponent: str | None
    estimates: dict[int, Estimate]
    """By player, for those who can take part."""


class Lookahead(Struct, frozen=True, kw_only=True):
    next_match: NextMatch | None
    """None when the briefing is itself for a match."""
    times_ordinary: dict[int, float]
    """By player: the risk of that whole match, over an ordinary player's."""
    recent_minutes: dict[int, float | None]
    """By player: those played in matches in the RUN_DAYS before the briefing's."""
    sharing: Sharing
    cases: tuple[Case, ...]
    """The open ones."""
    fixtures: tuple[Fixture, ...]
    """From the briefing's day on."""
