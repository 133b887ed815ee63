"""What a file leaves open, and the user's answers."""

from dataclasses import dataclass, field, fields, replace
from datetime import date as Date
from typing import Any

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.units import METRES, METRES_PER_SECOND


@dataclass(frozen=True)
class Answers:
    date: Date | None = None
    date_order: str | None = None
    distance_unit: str | None = None
    speed_unit: str | None = None
    sample_rate: float | None = None
    player: str | None = None
    same_day: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """Header -> the field it holds, or "" to leave it out."""

    def given(self) -> dict[str, Any]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name))}

    def over(self, other: "Answers") -> "Answers":
        """These answers, with the gaps filled from `other`."""
        return replace(replace(other, **self.given()), columns=other.columns | self.columns)

    def about_the_layout(self) -> "Answers":
        """The answers that will hold for next week's file too."""
        return replace(self, date=None, player=None, same_day=None)


CHOICES = {
    "date_order": {"dmy": "Day first", "mdy": "Month first"},
    "distance_unit": dict(zip(METRES, ("Metres", "Kilometres", "Yards", "Miles"), strict=True)),
    "speed_unit": {unit: unit for unit in METRES_PER_SECOND},
    "same_day": {"replace": "They correct the stored ones", "add": "They are further sessions"},
}
_FLAG_VALUES = {"date": "YYYY-MM-DD", "player": "NAME", "sample_rate": "HZ"} | {
    about: "|".join(choices) for about, choices in CHOICES.items()
}


@dataclass(frozen=True)
class Question:
    about: str
    """The field of Answers that settles it."""
    text: str

    @property
    def flag(self) -> str:
        return f"--{self.about.replace('_', '-')} {_FLAG_VALUES[self.about]}"


class Unanswered(PitchloadError):
    def __init__(self, file: str, questions: list[Question]) -> None:
        super().__init__("\n".join(f"{file}: {q.text} Answer with {q.flag}." for q in questions))
        self.questions = questions
