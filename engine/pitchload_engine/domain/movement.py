"""What the Movement page and report show."""

from collections.abc import Container
from functools import cached_property
from typing import Any

from msgspec import Struct

from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.trace_entries import TraceEntry
from pitchload_engine.domain.traces import Floats

MIXTURE = ("mu_low", "sigma_low", "w_low", "mu_high", "sigma_high", "w_high")


class TraceSummary(Struct, frozen=True):
    in_play_pct: float | None
    spikes: int | None
    peaks: list[list[float | None]]
    speed_counts: list[float]
    mixture: list[float] | None
    """In the order of MIXTURE."""
    reason: str | None
    """Why there is no mixture."""
    is_damaged: bool = False


class TraceView(Struct, frozen=True):
    """Times are minutes from the trace's start."""

    entry: TraceEntry
    summary: TraceSummary
    minutes: Floats
    speed_kmh: Floats
    bouts: Floats
    spikes: Floats
    left_out: list[tuple[str, float, float]]
    zones: list[tuple[float, float]]
    """Each zone's lower limit in km/h, and its metres."""
    seconds_at: Floats | None
    """Seconds spent in each square of the ground, along it by across it."""
    square_m: float


class Profiles(Struct, frozen=True, dict=True):
    basis: str
    features: list[str]
    players: dict[int, str]
    values: Floats
    """Players by features."""
    clusters: list[int]
    """For each player, from 1. Empty, with a `reason`, where there are too few."""
    descriptions: list[str]
    map: Floats
    """Players by the first two principal components."""
    tried: list[tuple[int, float, float, int]]
    """For each number of groups: within-group squares, silhouette, and the smallest group."""
    stability: float
    reason: str | None

    @cached_property
    def _by_player(self) -> dict[int, int]:
        return dict(zip(self.players, self.clusters, strict=False))

    def only(self, player_ids: Container[int]) -> "Profiles":
        """The groups stay those of the whole club."""
        kept = [place for place, player_id in enumerate(self.players) if player_id in player_ids]
        return replace(
            self,
            players={key: name for key, name in self.players.items() if key in player_ids},
            values=self.values[kept],
            clusters=[self.clusters[place] for place in kept] if self.clusters else [],
            map=self.map[kept] if self.clusters else self.map,
        )

    def cluster_of(self, player_id: int) -> int | None:
        return self._by_player.get(player_id)


class SpikeStudy(Struct, frozen=True):
    """The frailty model's results, as plain data. Each curve is x, estimate, low and high."""

    plainly: list[str]
    models: list[dict[str, Any]]
    baseline: list[list[float]]
    effects: list[list[list[float]]]
    frailty: list[list[float]]
    run_length: str = ""
    """How long a fast run can last before a spike. Empty with too few spikes."""

    @property
    def lead(self) -> str:
        """What a coach can use, or else why there is nothing."""
        return self.run_length or self.plainly[0]


class MovementReport(Struct, frozen=True):
    profiles: Profiles
    study: SpikeStudy
    traces: list[TraceView]
