"""Rehab in stages, each with the criteria for leaving it."""

from datetime import date
from enum import StrEnum

import msgspec
from msgspec import Struct

import pitchload_resources
from pitchload_engine.domain.concussion import is_concussion
from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.domain.injuries import Injury


class Gauge(StrEnum):
    """What answers a criterion. All but a person give a percentage."""

    PERSON = "person"
    TOP_SPEED = "top speed"
    HIGH_SPEED_RUNNING = "high-speed running"
    DISTANCE = "distance"
    TEST_BASELINE = "test against baseline"
    TEST_OTHER_SIDE = "test against the other side"

    @property
    def is_test(self) -> bool:
        return self in (Gauge.TEST_BASELINE, Gauge.TEST_OTHER_SIDE)


class Criterion(Struct, frozen=True):
    text: str = ""
    """What a person judges, or the name of the test."""
    gauge: Gauge = Gauge.PERSON
    target_percent: float | None = None

    @property
    def label(self) -> str:
        if self.gauge is Gauge.PERSON:
            return self.text
        if self.gauge.is_test:
            against = "baseline" if self.gauge is Gauge.TEST_BASELINE else "the other side"
            return f"{self.text} at {self.target_percent:g}% of {against}"
        return f"{self.gauge.capitalize()} at {self.target_percent:g}% of pre-injury"


class Stage(Struct, frozen=True):
    name: str
    criteria: tuple[Criterion, ...] = ()


class Programme(Struct, frozen=True):
    """A case has its own copy, so that editing a template changes no rehab under way."""

    name: str
    stages: tuple[Stage, ...]


class Template(Struct, frozen=True):
    """The club's own. It takes the place of a shipped or an earlier one of the same name."""

    name: str
    stages: tuple[Stage, ...]


class StageMove(Struct, frozen=True, kw_only=True):
    day: date
    stage: str
    """The name of the stage that begins."""
    by: str
    comment: str = ""
    unmet: tuple[str, ...] = ()
    """The criteria of the stage before that were not met."""


class Judgement(Struct, frozen=True, kw_only=True):
    """A person's word on a criterion. It comes before what the data say."""

    day: date
    stage: str
    criterion: str
    """Its label, so that a changed criterion has to be judged again."""
    is_met: bool | None
    """None withdraws the judgement."""
    by: str


STARTING_POINTS = {
    programme.name: programme
    for programme in msgspec.convert(
        pitchload_resources.toml("rehab.toml")["programmes"], list[Programme]
    )
}


def suggested_template(injury: Injury) -> str:
    """The name of one of STARTING_POINTS."""
    diagnosis = recognise(injury.diagnosis, injury.body_area)
    if is_concussion(injury):
        return "Concussion"
    if diagnosis and diagnosis.key.startswith("hamstring"):
        return "Hamstring"
    tissue = injury.tissue or (diagnosis and diagnosis.tissue)
    is_joint = injury.body_area in ("knee", "ankle")
    return "Ligament" if tissue == "ligament" or (is_joint and not tissue) else "Muscle"
