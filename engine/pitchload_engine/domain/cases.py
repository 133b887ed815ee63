"""An injury's case file, as it is shown."""

from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from pitchload_engine.domain.case_events import Attachment, Note
from pitchload_engine.domain.concussion import StandDown
from pitchload_engine.domain.diagnoses import Diagnosis, recognise
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.planning import Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.rehab import Criterion, Judgement, Programme, StageMove
from pitchload_engine.domain.settings import Settings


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


class NoteVersion(Struct, frozen=True):
    note: Note
    written_at: datetime | None


class CaseEvents(Struct, frozen=True, kw_only=True):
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


class ReturnEstimate(Struct, frozen=True, kw_only=True):
    """The days by which 10, 50 and 90% of such cases are back."""

    early: date
    likely: date
    late: date
    basis: str
    """What it rests on, in a sentence."""


class Case(Struct, frozen=True, kw_only=True):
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


class Reading(NamedTuple):
    day: date
    percent: float


class Trend(Struct, frozen=True, kw_only=True):
    """What a criterion's gauge has read since the injury."""

    readings: tuple[Reading, ...] = ()
    """Oldest first."""
    detail: str
    """What they are a percentage of, or why there are none."""
    best_of_days: int | None = None
    """None where the latest reading is the one that counts."""

    def on(self, day: date) -> Reading | None:
        known = [reading for reading in self.readings if reading.day <= day]
        if self.best_of_days is None:
            return known[-1] if known else None
        recent = (reading for reading in known if (day - reading.day).days < self.best_of_days)
        return max(recent, key=lambda reading: reading.percent, default=None)


class CriterionState(Struct, frozen=True, kw_only=True):
    criterion: Criterion
    judgement: Judgement | None
    trend: Trend | None = None
    reading: Reading | None = None
    """Of a stage that is over, as it was when the player moved on."""

    @property
    def data_say_met(self) -> bool:
        """By the whole percent, which is what is shown."""
        target = self.criterion.target_percent
        return bool(self.reading and target and round(self.reading.percent) >= target)

    @property
    def is_met(self) -> bool:
        return bool(self.judgement.is_met) if self.judgement else self.data_say_met


class CaseFile(Struct, frozen=True, kw_only=True):
    case: Case
    events: CaseEvents
    criteria: tuple[tuple[CriterionState, ...], ...]
    """By stage."""
    history: tuple[Injury, ...] = ()
    """For paper: the player's other injuries, newest first."""
    tests: tuple[tuple[str, ...], ...] = ()
    """For paper: a row of headings, then the player's strength and jump tests."""

    @property
    def stage(self) -> int | None:
        return self.events.stage_on(self.case.day)

    def began(self, place: int) -> date | None:
        """The day on which a stage was last begun."""
        name = self.events.programme.stages[place].name if self.events.programme else None
        moves = self.events.moves
        days = [move.day for move in moves if move.stage == name and move.day <= self.case.day]
        return max(days, default=self.case.injury.injury_date if place == 0 else None)

    def unmet_before(self, place: int) -> tuple[str, ...]:
        """The criteria that stand between the present stage and that one."""
        between = self.criteria[self.stage or 0 : max(place, 0)]
        labels = (s.criterion.label for states in between for s in states if not s.is_met)
        return tuple(dict.fromkeys(labels))

    @property
    def unmet(self) -> tuple[str, ...]:
        return self.unmet_before((self.stage or 0) + 1)

    def unmet_for(self, clearance: Clearance) -> tuple[str, ...]:
        """The last stage is taken to be full training, so its criteria are those for playing."""
        if clearance is Clearance.OVERRIDE:
            return ()
        return self.unmet_before(len(self.criteria) - (clearance is Clearance.TRAINING))


class CaseReport(Struct, frozen=True):
    settings: Settings
    day: date
    files: tuple[CaseFile, ...]
