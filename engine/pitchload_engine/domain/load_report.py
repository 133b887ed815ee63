"""The load report and the week's targets. Neither has a field that could hold anything medical."""

import math
from collections.abc import Iterable
from datetime import date, timedelta

from msgspec import Struct, field

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.metrics import Metric, is_own
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.targets import WEEK_DAYS, DayKind, monday_of
from pitchload_engine.domain.text import day_text, span_text
from pitchload_engine.domain.units import KMH_PER_MPS

ESTIMATED, PARTIAL = "≈", "≥"
_MOST_CATCHING_UP = 1.25


class Scale(Struct, frozen=True):
    """How a measure is shown to people. Exported tables keep the stored unit."""

    unit: str
    factor: float = 1.0
    decimals: int = 0


def scale_of(measure: Metric, values: Iterable[float] = ()) -> Scale:
    """A club's own measure gets as many decimals as the size of its `values` calls for."""
    if measure.key == "max_speed_mps":
        return Scale("km/h", KMH_PER_MPS, 1)
    if not is_own(measure.key):
        return Scale("" if measure.unit == "count" else measure.unit, 1, int(measure.key == "rpe"))
    fractions = [abs(value) for value in values if value % 1 > 0]
    largest = max(fractions, default=math.inf)
    return Scale(measure.unit.replace("AU", ""), 1, 2 if largest < 10 else int(largest < 100))


class Period(Struct, frozen=True):
    """Both days count."""

    first: date
    last: date
    session: str | None = None
    """One of a single day's sessions, from `LoadReport.sessions`. None is all of them."""

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise PitchloadError(
                f"The last day, {day_text(self.last)}, is before the first, {day_text(self.first)}."
            )

    @classmethod
    def week_of(cls, day: date) -> "Period":
        return cls(monday_of(day), monday_of(day) + timedelta(days=WEEK_DAYS - 1))

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last


class Figure(Struct, frozen=True, kw_only=True):
    """One measure, of a player or as a group's average. NaN is unknown."""

    value: float = math.nan
    is_estimated: bool = False
    is_partial: bool = False
    """A day or a session has no data, so the true total may be higher."""
    of_match: float = math.nan
    """The value over the player's own full match."""
    match_is_borrowed: bool = False
    """With too few full matches of their own, that of their position or squad stood in."""
    target: float = math.nan
    """Added up over the training days that have both a target and data."""
    done: float = math.nan
    """On those same days."""

    @property
    def mark(self) -> str:
        return PARTIAL if self.is_partial else ESTIMATED * self.is_estimated

    @property
    def match_mark(self) -> str:
        return ESTIMATED if self.match_is_borrowed else self.mark

    @property
    def of_target(self) -> float:
        return self.done / self.target if self.target > 0 else math.nan


class LoadRow(Struct, frozen=True, kw_only=True):
    name: str
    sessions: float
    figures: dict[str, Figure]
    """By measure. `minutes` counts a match as the time played."""
    player_id: int | None = None
    """None for an average."""
    days_missing: int = 0
    recorded_minutes: float = math.nan
    """With a match as the time that the unit ran."""


class LoadGroup(Struct, frozen=True):
    name: str
    rows: tuple[LoadRow, ...]
    average: LoadRow
    """Of those who have each figure."""


class LoadReport(Struct, frozen=True, kw_only=True):
    settings: Settings
    team: str | None
    """As `Teams.public_name` gives it."""
    asked: Period
    covered: Period
    """What the totals cover: `asked`, without any days after the data end or before they begin."""
    description: str = ""
    """Such as "MD-3 · Training", or "4 training days and 1 match"."""
    sessions: tuple[str, ...] = ()
    """The sessions of a single day, if it had several."""
    measures: tuple[Metric, ...] = ()
    """Those with data in the period."""
    groups: tuple[LoadGroup, ...] = ()
    """Empty if the period has no session."""
    squad: LoadRow = field(default_factory=lambda: LoadRow(name="", sessions=0, figures={}))
    notes: tuple[str, ...] = ()
    may_be_match: bool = False
    """One day, far above its target, which nothing says was training."""
    earlier: date | None
    later: date | None
    """The nearest days with a session on either side of `asked`."""

    @property
    def day(self) -> date:
        return self.covered.last

    @property
    def rows(self) -> list[LoadRow]:
        return [row for group in self.groups for row in group.rows]

    @property
    def dates(self) -> str:
        first, last = self.covered.first, self.covered.last
        return f"{last:%a} {day_text(last)}" if first == last else span_text(first, last)

    @property
    def why_empty(self) -> str:
        nearest = " and ".join(day_text(day) for day in (self.earlier, self.later) if day)
        if nearest:
            return f"There is no session on those dates. The nearest: {nearest}."
        return "There are no sessions yet. Import a GPS export or an RPE sheet."

    def scale(self, measure: Metric) -> Scale:
        return scale_of(measure, (row.figures[measure.key].value for row in self.rows))


class TargetDay(Struct, frozen=True, kw_only=True):
    day: date
    code: str
    kind: DayKind
    opponent: str | None
    is_ahead: bool
    """It has no data, and is not past."""
    planned: dict[str, float]
    """By measure: the mean of the players' targets."""
    actual: dict[str, float]
    """By measure: the mean of those with data, and on a training day also a target."""


class Course(Struct, frozen=True, kw_only=True):
    """One player's week in one measure. NaN is no data, or no target."""

    actual: tuple[float, ...]
    is_estimated: tuple[bool, ...]
    targets: tuple[float, ...]
    done: float
    due: float
    """`done` and `due` cover the training days so far that have both data and a target."""
    ahead: float
    """The targets of the days to come. NaN with none."""
    days_missing: int
    """Past days with a target and no data. They count on neither side."""

    @property
    def target(self) -> float:
        return self.due + (self.ahead if self.ahead > 0 else 0) or math.nan

    @property
    def of_due(self) -> float:
        return self.done / self.due if self.due > 0 else math.nan

    @property
    def needed(self) -> float:
        """A shortfall is only made up as far as the days that are left can take it."""
        if math.isnan(self.ahead):
            return math.nan
        return min(max(self.due + self.ahead - self.done, 0.0), _MOST_CATCHING_UP * self.ahead)

    @property
    def shortfall(self) -> float:
        return max(self.due - self.done, 0.0) if self.due else math.nan


class PlayerWeek(Struct, frozen=True):
    player_id: int
    name: str
    team: str
    courses: dict[str, Course]


class TopUp(Struct, frozen=True, kw_only=True):
    player_id: int
    name: str
    match_day: date
    minutes: float
    """Played. NaN with no data for the day, when `needs` is the most that they could need."""
    minutes_are_estimated: bool
    needs: dict[str, float]
    """By measure: what is left after the match and the sessions since."""


class Template(Struct, frozen=True, kw_only=True):
    """By code, then by measure."""

    usual: dict[str, dict[str, float]]
    """From the club's own past. NaN with too little of it."""
    typed: dict[str, dict[str, float]]
    match: dict[str, float]
    """The squad's full match, by measure."""


class TargetWeek(Struct, frozen=True, kw_only=True):
    settings: Settings
    team: str | None
    heading: str | None
    """`team`, as `Teams.public_name` gives it."""
    period: Period
    as_of: date
    data_through: date | None
    """The week's last day with data."""
    measures: tuple[Metric, ...]
    """The first is the one that is shown day by day."""
    days: tuple[TargetDay, ...]
    """Of the team that most of the players are in."""
    team_days: dict[str, tuple[TargetDay, ...]]
    """Of each team, by `PlayerWeek.team`."""
    players: tuple[PlayerWeek, ...]
    """By team, then by name."""
    top_ups: tuple[TopUp, ...]
    template: Template
    notes: tuple[str, ...]

    @property
    def day(self) -> date:
        return self.period.first
