"""What a file leaves open, and the user's answers."""

from datetime import date as Date
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.metrics import LOADS, METRICS
from pitchload_engine.domain.readings import SESSION_TYPES
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.units import METRES, METRES_PER_SECOND

OWN_MEASURE = "own"
"""In place of a field: the column is kept under its own name."""
ANY_OTHER_WORD = "*"
_SUMS_OF_ZONES = [key for key in LOADS if METRICS[key].vendor_defined]


class Answers(Struct, frozen=True):
    date: Date | None = None
    date_order: str | None = None
    distance_unit: str | None = None
    speed_unit: str | None = None
    duration_unit: str | None = None
    sample_rate: float | None = None
    encoding: str | None = None
    player: str | None = None
    same_day: str | None = None
    unusual: str | None = None
    skip_bad: bool = False
    columns: dict[str, str] = field(default_factory=dict)
    """Header -> the field it holds, OWN_MEASURE, or "" to leave it out."""
    types: dict[str, str] = field(default_factory=dict)
    """A word for a kind of session -> `match`, `training` or `rehab`."""
    confirmed: list[str] = field(default_factory=list)
    """The CHECKS whose finding the user says is right."""

    unusual_before: dict[str, str] = field(default_factory=dict)
    """By day and distance: what `unusual` was said to be, for files that repeat their old rows."""

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def over(self, other: "Answers") -> "Answers":
        """These answers, with the gaps filled from `other`."""
        # A field that is given a column anew loses the one that it had, unless zones add up to it.
        moved = set(self.columns.values()) - {"", OWN_MEASURE, *_SUMS_OF_ZONES}
        kept = {header: name for header, name in other.columns.items() if name not in moved}
        return replace(
            replace(other, **self.given()),
            columns=kept | self.columns,
            types=other.types | self.types,
            unusual_before=other.unusual_before | self.unusual_before,
            confirmed=sorted({*other.confirmed, *self.confirmed}),
        )

    def about_the_layout(self) -> "Answers":
        """The answers that will hold for next week's file too."""
        return replace(self, date=None, player=None, same_day=None, unusual=None, skip_bad=False)


CHOICES = {
    "date_order": {"dmy": "Day first", "mdy": "Month first"},
    "distance_unit": dict(zip(METRES, ("Metres", "Kilometres", "Yards", "Miles"), strict=True)),
    "speed_unit": {unit: unit for unit in METRES_PER_SECOND},
    "duration_unit": {"s": "Seconds", "min": "Minutes", "h": "Hours"},
    "same_day": {"replace": "They correct the stored ones", "add": "They are further sessions"},
    "unusual": {"keep": "They are right", "drop": "Leave them out", "km": "They are kilometres"},
}
TYPE_OPTIONS = {name: name.capitalize() for name in SESSION_TYPES}
CHECKS = ("pace", "drills", "matches", "players")
_FLAG_VALUES = {"date": "YYYY-MM-DD", "player": "NAME", "sample_rate": "HZ", "encoding": "NAME"}


class Question(Struct, frozen=True):
    about: str
    """The field of Answers that settles it, or `column` to ask what one column holds."""
    text: str
    subject: str = ""
    """The field, column, type word or check that it is about."""
    options: dict[str, str] = field(default_factory=dict)
    """Answer -> its label, where they are particular to this file."""

    @property
    def choices(self) -> dict[str, str]:
        """Empty where the answer must be typed."""
        return self.options or CHOICES.get(self.about, {})

    @property
    def flag(self) -> str:
        if self.about == "columns":
            named = [f'--column "{header}={self.subject}"' for header in self.options if header]
            none = [f'--column "{header}="' for header in self.options if header]
            return " or ".join(named + [" ".join(none)] * ("" in self.options))
        if self.about == "column":
            named = [f'--column "{self.subject}={"|".join(filter(None, self.options))}"']
            return " or ".join(named + [f'--column "{self.subject}="'] * ("" in self.options))
        if self.about == "types":
            return f'--type "{self.subject}={"|".join(self.options)}"'
        if self.about == "confirmed":
            return f"--confirm {self.subject}"
        values = _FLAG_VALUES.get(self.about) or "|".join(self.choices)
        return f"--{self.about.replace('_', '-')} {values}"

    def answered(self, value: Any) -> Answers:
        """`value` is one of the choices, or what was typed."""
        if self.about == "columns":
            none = {header: "" for header in self.options if header}
            return Answers(columns={value: self.subject} if value else none)
        if self.about == "column":
            return Answers(columns={self.subject: value})
        if self.about == "types":
            return Answers(types={self.subject: value})
        if self.about == "confirmed":
            return Answers(confirmed=[self.subject])
        return Answers(**{self.about: value})


class Unanswered(PitchloadError):
    def __init__(self, file: str, questions: list[Question]) -> None:
        super().__init__("\n".join(f"{file}: {q.text} Answer with {q.flag}." for q in questions))
        self.questions = questions


class Superfluous(FileProblem):
    """A file that adds nothing. Beside others that do, it is named and passed over."""

    def __init__(self, file: str, cause: str, remedy: str) -> None:
        super().__init__(file, cause, remedy)
        self.cause = cause


class BadRows(PitchloadError):
    """Rows that cannot be read, though the rest of their table can."""

    def __init__(self, file: str, faults: dict[int, str], has_good_rows: bool = True) -> None:
        """`faults` gives the cause and remedy, by the row's number in the file."""
        self.has_good_rows = has_good_rows
        self.faults = dict(sorted(faults.items()))
        super().__init__("\n".join(f"{file}, row {n}: {why}" for n, why in self.faults.items()))
