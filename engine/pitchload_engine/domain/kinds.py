"""Every kind of record. Loading, import, export, undo and erasure all work from this list."""

from collections.abc import Callable
from datetime import date
from typing import Any

from msgspec import Struct

from pitchload_engine.domain import readings
from pitchload_engine.domain.board import Dismissal
from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.case_events import Attachment, Detachment, Note
from pitchload_engine.domain.entries import (
    Correction,
    Gap,
    Status,
    TypedSession,
    TypedWellness,
    Withdrawn,
)
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.log import Fields
from pitchload_engine.domain.planning import Duty, Fixture, PlannedDay, PlannedMinutes
from pitchload_engine.domain.players import Merge, Player, Split
from pitchload_engine.domain.rehab import Judgement, Programme, StageMove, Template
from pitchload_engine.domain.screening import Definition, ResultReading, TypedResult
from pitchload_engine.domain.settings import Setting
from pitchload_engine.domain.targets import Target, describe_target
from pitchload_engine.domain.teams import Grouping, Membership
from pitchload_engine.domain.trace_entries import PeriodsLeftOut


class Import(Struct, frozen=True):
    """Its rows are in the tables of readings, under its row in `imports`."""

    summary: str
    number: int
    since: date = date.min
    """It added or replaced no session or wellness answer before this day."""


class Erasure(Struct, frozen=True):
    """That someone was erased, but not who."""


class Marker(Struct, frozen=True):
    """An undo or a redo."""

    change: str


class Kind(Struct, frozen=True, kw_only=True):
    name: str
    """In the log, and the table of its readings if it is imported. Never changed once released."""
    noun: str
    plural: str = ""
    reading: Any = None
    """The NamedTuple that files give, if any do."""
    slot: tuple[str, ...] = ("date",)
    """One reading can correct another only if these fields, and the player, are the same."""
    value: Any = None
    """The frozen Struct that is typed, if any is. `player_id` and `record` are filled in."""
    day: str = "day"
    """The value's field for the first day that it touches."""
    about: str = ""
    """The kind whose record numbers it shares."""
    coded: tuple[str, ...] = ()
    """Text fields that hold a word from a list. Erasure looks for names in all the others."""
    unsaid: tuple[str, ...] = ()
    """Fields that the history of changes leaves out."""
    describe: Callable[[Fields], str] | None = None
    """For that history, in place of a list of fields."""
    in_records: bool = True
    """False if no load or estimate rests on it, so that saving one recomputes nothing."""

    @property
    def subject(self) -> str:
        return self.about or self.name

    @property
    def has_player(self) -> bool:
        """Of its readings."""
        return "name" in self.reading._fields


def _setting(fields: Fields) -> str:
    shown = "a picture" if fields["key"] == "crest" else fields["text"]
    return f"Set {fields['key'].replace('_', '-')} to {shown if fields['text'] else 'its default'}"


def _membership(fields: Fields) -> str:
    ends = (("from", "first_day"), ("to", "last_day"))
    days = "".join(f" {word} {fields[end]}" for word, end in ends if fields.get(end))
    if fields["is_in"]:
        return f"Put in {fields['name']}{days}"
    if fields["grouping"] == Grouping.TEAM:
        return f"Team left to the files{days}"
    return f"Taken out of {fields['name']}{days}"


def _dismissal(fields: Fields) -> str:
    done = "Dismissed" if fields["is_dismissed"] else "Brought back"
    return f"{done} a {fields['flag']} item on the board"


def _case_event(name: str, value: type, **more: Any) -> Kind:
    """Read by records/cases.py, where each entry is a value of its own."""
    return Kind(name=name, noun=name, value=value, about="injuries", in_records=False, **more)


_LISTED = [
    Kind(
        name="sessions",
        noun="session",
        reading=readings.SessionReading,
        slot=("date", "stream"),
        coded=("stream", "session_type", "played_from"),
    ),
    Kind(
        name="injuries",
        noun="injury",
        plural="injuries",
        reading=readings.InjuryReading,
        value=Injury,
        day="injury_date",
        coded=("body_area", "side", "mechanism", "session_type", "tissue", "onset"),
        unsaid=("tracks_return",),
    ),
    Kind(
        name="illnesses",
        noun="illness",
        plural="illnesses",
        reading=readings.IllnessReading,
        value=Illness,
        day="first_day",
    ),
    Kind(
        name="details",
        noun="player detail",
        reading=readings.DetailReading,
        slot=("item",),
        coded=("item",),
    ),
    Kind(
        name="wellness",
        noun="wellness answer",
        reading=readings.WellnessReading,
        slot=("date", "item"),
        coded=("item",),
    ),
    Kind(name="fixtures", noun="fixture", reading=readings.FixtureReading, value=Fixture),
    Kind(
        name="tests",
        noun="test reading",
        reading=ResultReading,
        slot=("date", "test", "measure", "side", "trial"),
        coded=("side", "trial", "unit"),
    ),
    Kind(
        name="typed result",
        noun="test result",
        value=TypedResult,
        coded=("side", "unit"),
        in_records=False,
    ),
    Kind(
        name="test definition",
        noun="test",
        value=Definition,
        coded=("better", "unit"),
        in_records=False,
    ),
    Kind(
        name="typed session",
        noun="session",
        value=TypedSession,
        about="sessions",
        coded=("stream", "session_type"),
        unsaid=("stream",),
    ),
    Kind(
        name="correction",
        noun="session correction",
        value=Correction,
        about="sessions",
        coded=("session_type",),
    ),
    Kind(
        name="withdrawn",
        noun="withdrawn session",
        value=Withdrawn,
        about="sessions",
        coded=("stream",),
    ),
    Kind(name="typed wellness", noun="wellness answer", value=TypedWellness),
    Kind(name="gap", noun="gap", value=Gap, coded=("was",)),
    Kind(
        name="status",
        noun="status",
        plural="statuses",
        value=Status,
        day="first_day",
        coded=("status",),
    ),
    Kind(
        name="duty",
        noun="international duty",
        plural="international duties",
        value=Duty,
        day="first_day",
    ),
    Kind(
        name="membership",
        noun="team or group",
        plural="teams and groups",
        value=Membership,
        day="first_day",
        coded=("grouping",),
        describe=_membership,
    ),
    Kind(name="player", noun="player", value=Player),
    Kind(name="merge", noun="merge", value=Merge),
    Kind(name="split", noun="split", value=Split, describe=lambda _: "Split off as a player"),
    Kind(name="setting", noun="setting", value=Setting, coded=("key", "text"), describe=_setting),
    Kind(name="import", noun="import", value=Import, describe=lambda f: f"Imported {f['summary']}"),
    Kind(name="erasure", noun="erasure", value=Erasure, describe=lambda _: "Erased a player"),
    Kind(name="marker", noun="undo", value=Marker, coded=("change",), in_records=False),
    Kind(
        name="planned day",
        noun="planned day",
        value=PlannedDay,
        coded=("session_type",),
        in_records=False,
    ),
    Kind(
        name="target",
        noun="target",
        value=Target,
        day="first_day",
        coded=("code", "measure"),
        describe=describe_target,
        in_records=False,
    ),
    Kind(
        name="planned minutes",
        noun="plan",
        value=PlannedMinutes,
        coded=("purpose",),
        in_records=False,
    ),
    Kind(
        name="decision",
        noun="decision",
        value=Decision,
        coded=("session_type", "decided", "estimate"),
        unsaid=("estimate", "made_at"),
        in_records=False,
    ),
    Kind(
        name="dismissal",
        noun="dismissal",
        value=Dismissal,
        coded=("flag",),
        describe=_dismissal,
        in_records=False,
    ),
    Kind(
        name="periods",
        noun="list of periods left out",
        value=PeriodsLeftOut,
        unsaid=("periods",),
        in_records=False,
    ),
    _case_event("note", Note, coded=("key",), unsaid=("key",)),
    _case_event("attachment", Attachment, coded=("digest",), unsaid=("digest", "size_bytes")),
    _case_event("attachment removed", Detachment, coded=("digest",), unsaid=("digest",)),
    _case_event("rehab programme", Programme, coded=("gauge",), unsaid=("stages",)),
    _case_event("rehab stage", StageMove, unsaid=("unmet",)),
    _case_event("rehab criterion", Judgement),
    Kind(
        name="rehab template",
        noun="rehab template",
        value=Template,
        coded=("gauge",),
        unsaid=("stages",),
        in_records=False,
    ),
]
KINDS = {kind.name: kind for kind in _LISTED}
IMPORTED = {kind.name: kind for kind in _LISTED if kind.reading}
TYPED: dict[type, Kind] = {kind.value: kind for kind in _LISTED if kind.value}
