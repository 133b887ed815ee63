"""An injury's case file.

Notes, attachments and the steps of rehab are events. Each is one entry in the log under the
injury's own record number, and none is ever changed. So they outlive the injury's import, and go
with the injury to whichever player it belongs to.
"""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from pitchload_engine.domain.concussion import StandDown
from pitchload_engine.domain.diagnoses import Diagnosis, recognise
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.planning import Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.rehab import Criterion, Judgement, Programme, StageMove

LARGEST_ATTACHMENT_MB = 25
LONGEST_NOTE = 10_000


@dataclass(frozen=True, kw_only=True)
class Note:
    key: str
    """Shared by a note and its amendments."""
    day: date
    by: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Attachment:
    digest: str
    """The SHA-256 under which its contents are stored."""
    day: date
    name: str
    size_bytes: int


@dataclass(frozen=True)
class Detachment:
    digest: str


class Clearance(StrEnum):
    """Each is the Injury's field that holds its SignOff."""

    TRAINING = "training_sign_off"
    PLAY = "play_sign_off"
    OVERRIDE = "override"

    @property
    def label(self) -> str:
        return {
            Clearance.TRAINING: "Return to training",
            Clearance.PLAY: "Return to play",
            Clearance.OVERRIDE: "Stand-down overridden",
        }[self]


@dataclass(frozen=True)
class NoteVersion:
    note: Note
    written_at: datetime | None


@dataclass(frozen=True, kw_only=True)
class CaseEvents:
    """All that has been typed about one injury."""

    notes: tuple[tuple[NoteVersion, ...], ...] = ()
    """Newest first, each with its versions from the first to the one that stands."""
    attachments: tuple[Attachment, ...] = ()
    programme: Programme | None = None
    moves: tuple[StageMove, ...] = ()
    """In order of day."""
    judgements: tuple[Judgement, ...] = ()

    def stage_on(self, day: date) -> int | None:
        """The stage's place in the programme. Rehab begins in the first."""
        if self.programme is None:
            return None
        names = [stage.name for stage in self.programme.stages]
        begun = [move.stage for move in self.moves if move.day <= day and move.stage in names]
        return names.index(begun[-1]) if begun else 0


@dataclass(frozen=True, kw_only=True)
class ReturnEstimate:
    """The days by which 10, 50 and 90% of such cases are back."""

    early: date
    likely: date
    late: date
    basis: str
    """What it rests on, in a sentence."""


@dataclass(frozen=True, kw_only=True)
class Case:
    """An injury as it stood on a morning."""

    player: Player
    injury: Injury
    day: date
    is_open: bool
    """Whether the injury, or its stand-down, still keeps the player out."""
    stand_down: StandDown | None
    """Of any concussion, whether or not it still holds."""
    expected: date | None
    """The physio's own date, moved to the end of a stand-down. Only this may reach a coach."""
    forecast: ReturnEstimate | None
    """None once the case is closed."""
    fixtures_missed: tuple[Fixture, ...] = ()
    """Before the physio's date, or else the likely one."""
    fixtures_in_doubt: tuple[Fixture, ...] = ()
    """From then until the late date."""
    stage: str | None = None

    @property
    def days_out(self) -> int:
        """The days lost so far."""
        until = min(self.injury.return_date or self.day, self.day)
        return max((until - self.injury.injury_date).days - 1, 0)

    @property
    def diagnosis(self) -> Diagnosis | None:
        return recognise(self.injury.diagnosis, self.injury.body_area)


@dataclass(frozen=True, kw_only=True)
class Trend:
    """What a criterion's gauge has read since the injury."""

    subject: str
    days: tuple[date, ...] = ()
    percents: tuple[float, ...] = ()
    current: float | None = None
    detail: str = ""
    """The figures behind `current`, or why there is none."""


@dataclass(frozen=True, kw_only=True)
class CriterionState:
    criterion: Criterion
    trend: Trend | None
    judgement: Judgement | None

    @property
    def data_say_met(self) -> bool:
        reading = self.trend.current if self.trend else None
        return reading is not None and round(reading) >= (self.criterion.target_percent or 0)

    @property
    def is_met(self) -> bool:
        return bool(self.judgement.is_met) if self.judgement else self.data_say_met


@dataclass(frozen=True, kw_only=True)
class CaseFile:
    case: Case
    events: CaseEvents
    criteria: tuple[tuple[CriterionState, ...], ...]
    """By stage."""
    history: tuple[Injury, ...]
    """The player's other injuries, newest first."""
    tests: tuple[tuple[str, ...], ...] = ()
    """For paper: a row of headings, then the player's strength and jump tests."""

    @property
    def stage(self) -> int | None:
        return self.events.stage_on(self.case.day)

    @property
    def unmet(self) -> tuple[str, ...]:
        """The criteria of the present stage."""
        states = () if self.stage is None else self.criteria[self.stage]
        return tuple(state.criterion.label for state in states if not state.is_met)
