"""What a file says, in Pitchload's words and units. None means that it does not say.

Readings are tuples because an import holds them by the hundred thousand. Their fields are
the store's columns, and their dates are ISO text.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field

from pitchload_engine.domain.enums import SessionType

# Streams that no vendor names. Readings replace one another only within a stream.
GPS_SHEET = "GPS sheet"
RPE_FORM = "RPE form"
MINUTES_SHEET = "Minutes sheet"
TRACE = "Raw trace"
TYPED = "Typed"
TYPED_EXTRA = "Typed, a further session"
ESTIMATED = "Estimated from team-mates"
ESTIMATED_FROM_PACE = "estimated"
"""As `played_from`: a substitute's minutes, worked out from their distance."""
SESSION_TYPES = tuple(kind.value for kind in SessionType)


class SessionReading(NamedTuple):
    name: str
    date: str
    stream: str
    start_min: float | None = None
    """Minutes after local midnight."""
    title: str | None = None
    session_type: str | None = None
    team: str | None = None
    played_minutes: float | None = None
    played_from: str | None = None
    played_m: float | None = None
    """The distance within the match periods that were played, without any warm-up."""
    own_measures: str | None = None
    """A JSON object of name to number."""
    minutes: float | None = None
    distance_m: float | None = None
    hsr_m: float | None = None
    sprint_m: float | None = None
    hmld_m: float | None = None
    accelerations: float | None = None
    decelerations: float | None = None
    acceleration_m: float | None = None
    deceleration_m: float | None = None
    player_load: float | None = None
    max_speed_mps: float | None = None
    hr_mean_bpm: float | None = None
    hr_max_bpm: float | None = None
    rpe: float | None = None
    srpe: float | None = None


class InjuryReading(NamedTuple):
    name: str
    date: str
    return_date: str | None = None
    tracks_return: bool = True
    """False for a log with no return column, where an empty return does not mean still out."""
    body_area: str | None = None
    side: str | None = None
    mechanism: str | None = None
    diagnosis: str | None = None
    session_type: str | None = None
    trace_minute: float | None = None
    tissue: str | None = None
    onset: str | None = None


class IllnessReading(NamedTuple):
    name: str
    date: str
    return_date: str | None = None


class DetailReading(NamedTuple):
    name: str
    item: str
    """`born` (a year, or an ISO date), `position` or `team`."""
    value: str


class WellnessReading(NamedTuple):
    name: str
    date: str
    item: str
    value: float


class FixtureReading(NamedTuple):
    date: str
    opponent: str | None = None
    venue: str | None = None
    competition: str | None = None
    team: str | None = None


# (row number in the file, whether it was counted, its cells under Source.columns)
SourceRow = tuple[int, bool, Sequence[Any]]


class Source(Struct, frozen=True):
    """One table in one file."""

    file: str
    format: str
    columns: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    """The threshold behind a metric, where the file states one."""
    notes: list[str] = field(default_factory=list)


class Batch(Struct, frozen=True):
    """The readings of one kind from one source, with the rows behind each."""

    source: Source
    kind: str
    readings: list[Any]
    rows: list[list[SourceRow]]
    names: list[str] = field(default_factory=list)
    """Players that it lists, whether or not a reading mentions them."""
