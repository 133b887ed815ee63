"""One day's view of a club. The pages, the reports and the command line all draw on it."""

from datetime import date, datetime, timedelta
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from pitchload_engine.domain.advice import Advice, Rung, Tier
from pitchload_engine.domain.board import Signs
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.loose_ends import Lapsed, Misdated, SilentDay, back_question
from pitchload_engine.domain.metrics import Metric
from pitchload_engine.domain.planning import Fixture, Length, Plan
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.text import some
from pitchload_engine.domain.traces import Floats

if TYPE_CHECKING:
    from pitchload_engine.domain.audit import Audit
    from pitchload_engine.domain.lookahead import Lookahead
    from pitchload_engine.domain.movement import MovementReport

HISTORY_DAYS = 182
INTENDED_USE = "Support for qualified staff: not a diagnosis, and not a clearance to play."


class DayState(IntEnum):
    UNKNOWN = 0
    MEASURED = 1
    REST = 2
    OUT = 3
    NOT_IN_SQUAD = 4
    AWAY = 5


class Request(Struct, frozen=True):
    """The session to estimate for. None leaves a choice to the club's records and settings."""

    day: date | None = None
    session_type: str | None = None
    minutes: float | None = None
    match_value: float | None = None
    certainty: float | None = None
    metric: str | None = None
    team: str | None = None
    """A team or a group, as `Teams.named` spells it. None is the whole club."""


class Reason(Struct, frozen=True):
    text: str
    factor: float
    """What it multiplies the usual risk by."""


class Estimate(Struct, frozen=True):
    minutes: float
    probability: float
    low: float
    high: float
    times_usual: float
    tier: Tier
    advice: Advice
    rest_certainty: float
    max_minutes: float | None
    """The limit: 0 for rest, and None with none."""
    reasons: tuple[Reason, ...]
    limit_reason: str = ""
    rung: Rung | None = None
    """The rule that set the limit. Decisions logged before format 3 have neither: their advice
    is `play` or `rest`, and their `max_minutes` is where the one turned into the other."""
    caveat: str = ""
    """What the advice rests on, where that is little."""


class Decision(Struct, frozen=True):
    """Frozen when it is logged: later corrections never change what was known at the time."""

    player_id: int
    day: date
    session_type: str
    estimate: Estimate
    decided: Advice
    minutes: float
    decided_by: str
    why: str
    made_at: datetime | None = None


class Curve(Struct, frozen=True):
    """Risk against planned minutes."""

    minutes: Floats
    probability: Floats
    low: Floats
    high: Floats
    usual: Floats


class History(Struct, frozen=True):
    """One value for each of the briefing's days. NaN is unknown."""

    state: NDArray[np.int8]
    match: NDArray[np.bool_]
    injured: NDArray[np.bool_]
    out: NDArray[np.bool_]
    redefined: NDArray[np.bool_]
    estimated: NDArray[np.bool_]
    probability: Floats
    low: Floats
    high: Floats
    usual: Floats
    load: Floats
    acute: Floats
    chronic: Floats
    acwr: Floats


class Week(Struct, frozen=True):
    """One metric over the last seven days of data. NaN is unknown."""

    metric: Metric
    total: float
    unknown_days: int
    estimated_days: int
    usual_total: float
    """The mean week of the last four."""
    acwr: float
    monotony: float
    strain: float


class Outlook(Struct, frozen=True):
    """The nets' second opinion."""

    sessions: int
    """How many the nets had to go on."""
    odds: dict[str, float] = field(default_factory=dict)
    """By net: times those of an ordinary player at their own usual load. Empty on few sessions."""
    reasons: tuple[Reason, ...] = ()
    """They multiply to the frequency net's odds."""
    attended: tuple[date, ...] = ()
    rhythms: tuple[str, ...] = ()
    """Short, medium and long; empty until the net's window is full."""


class PlayerBriefing(Struct, frozen=True):
    player: Player
    age: float | None
    status: str
    """`available`, `injured today`, `no data`, or a status other than full."""
    absence: str | None
    estimate: Estimate | None
    """None for a player who is out, has stopped appearing, or `awaits_estimate`."""
    curve: Curve | None
    review: tuple[str, ...]
    """Why they need a look; empty if they do not."""
    history: History
    weeks: tuple[Week, ...]
    injuries: tuple[Injury, ...]
    """Newest first, as they stood on the day."""
    availability: Status
    outlook: Outlook | None
    """None with both nets switched off."""
    lengths: dict[SessionType, Length]
    """Of training and of a match."""
    team: int
    """The number of the team whose days they follow."""
    habits: dict[date, str]
    """That team's session on each day of the next fortnight, unless the plan says otherwise."""
    is_allowed: bool
    """Whether their status lets them take part in the briefing's session."""
    awaits_estimate: bool = False
    """In a briefing of facts: the whole briefing will have an estimate for them."""

    @property
    def advice(self) -> Advice | None:
        """None for a player who cannot take part. One injured today keeps that morning's."""
        keeps_mornings = self.status == "injured today" and not self.availability.hold
        is_open = self.is_allowed or keeps_mornings
        return self.estimate.advice if self.estimate and is_open else None

    @property
    def is_limited(self) -> bool:
        """Whether they can take part, but not for the whole session."""
        return self.advice in (Advice.CAP, Advice.REST) and not self.absence

    @property
    def also_to_review(self) -> list[str]:
        """What the estimate's reasons do not already say."""
        if self.estimate is None:
            return list(self.review)
        said = {self.estimate.limit_reason, *(reason.text for reason in self.estimate.reasons)}
        return [text for text in self.review if text not in said]


class Briefing(Struct, frozen=True):
    settings: Settings
    day: date
    data_through: date | None
    session_type: str
    minutes: float | None
    metric: Metric
    metrics: tuple[Metric, ...]
    """The loads that the club has data for."""
    days: int
    """How many days each History holds, the last being `day`."""
    match_days: NDArray[np.bool_]
    tiers: dict[str, float]
    players: tuple[PlayerBriefing, ...]
    basis: str
    """What the estimates rest on, in plain words."""
    notices: tuple[str, ...]
    match_value: float
    certainty: float
    lapsed: tuple[Lapsed, ...]
    reappeared: tuple[Player, ...]
    """Those with a session after their last day."""
    silent_days: tuple[SilentDay, ...]
    misdated: tuple[Misdated, ...]
    reminders: tuple[str, ...]
    """Of stand-downs, and of those who trained while marked ill. Each names its player."""
    movement: "MovementReport | None" = None
    """Only for the movement report: it takes seconds to make."""
    audit: "Audit | None" = None
    """Only for the audit report."""
    lookahead: "Lookahead | None" = None
    """Only for the decision report."""
    request: Request = Request()
    public_team: str | None = None
    """`team`, as `Teams.public_name` gives it."""
    plan: Plan = field(default_factory=Plan)
    """What is typed on the Plan page, from `day` on."""
    next_match: Fixture | None = None  # Only for the coach sheet.
    signs: Signs = field(default_factory=Signs)
    decisions: tuple[tuple[str, Decision], ...] = ()
    """The log, newest first, each with its player's name."""
    is_updating: bool = False
    """It holds facts only: no estimate, curve, outlook, risk history or basis, and of each
    player's `review` only the clashes in their records."""

    def check_is_whole(self) -> None:
        """Without its estimates, a sheet would read as if no one needed a look."""
        if self.is_updating:
            raise PitchloadError("The estimates are still updating. Try again in a moment.")

    def decision(self, player_id: int, day: date) -> Decision | None:
        """The latest that was logged."""
        logged = (made for _, made in self.decisions)
        return next(
            (made for made in logged if (made.player_id, made.day) == (player_id, day)), None
        )

    def date_at(self, index: int) -> date:
        return self.day - timedelta(days=self.days - 1 - index)

    @property
    def to_review(self) -> list[PlayerBriefing]:
        def urgency(listed: PlayerBriefing) -> tuple[bool, float]:
            return (
                (listed.is_limited, listed.estimate.times_usual)
                if listed.estimate
                else (True, np.inf)
            )

        return sorted(
            (listed for listed in self.players if listed.review), key=urgency, reverse=True
        )

    @property
    def questions(self) -> list[str]:
        """For paper and the command line. They name players, so no one's own report has them."""
        asked = [*self.reminders, *(late.question for late in self.misdated)]
        asked += [silent.question for silent in self.silent_days]
        asked += [back_question(player) for player in self.reappeared]
        if self.lapsed:
            names = some([gone.player.name for gone in self.lapsed], 6)
            asked.append(f"No longer appearing, so not scored: {names}. Have they left?")
        return asked

    @property
    def team(self) -> str | None:
        return self.request.team

    @property
    def club_name(self) -> str:
        """With the team or group in view, so that every sheet names it."""
        return " · ".join(filter(None, (self.settings.club_name, self.team)))

    @property
    def planned(self) -> str:
        kind = "a match" if self.session_type == SessionType.MATCH else "training"
        return (
            f"{kind}, {self.minutes:g} minutes"
            if self.minutes
            else f"{kind} at each player's usual minutes"
        )
