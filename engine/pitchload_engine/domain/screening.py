"""Strength and jump tests: what is measured, the results, and how one compares with the rest."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from pitchload_engine.domain.text import day_text, fold, words

PLAIN_MEASURE = "Result"
"""The measure of a test that has only one."""
DEFAULT_DROP_PERCENT = 15.0
"""In force only while a player has too few results to be sure of their own variation."""
DEFAULT_ASYMMETRY_PERCENT = 15.0
LARGEST_RESULT = 1e6


class Limb(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    BOTH = ""

    @property
    def other(self) -> "Limb":
        return {Limb.LEFT: Limb.RIGHT, Limb.RIGHT: Limb.LEFT}.get(self, self)


class Better(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    NEITHER = "neither"


class ResultReading(NamedTuple):
    """One measure of one trial, as a file gives it."""

    name: str
    date: str
    test: str
    measure: str
    side: str
    trial: str
    """Its time of day or its number, which tells it from the day's other trials."""
    value: float | None
    """None for a failed or excluded trial, so that it corrects one that was imported as valid."""
    unit: str
    """Empty where the file states none."""


class TypedResult(Struct, frozen=True):
    """A day's result. It stands in place of any imported trials, and None strikes them out."""

    player_id: int
    day: date
    test: str
    measure: str
    side: Limb
    value: float | None
    unit: str
    record: int | None = None


class Definition(Struct, frozen=True, kw_only=True):
    """One of the club's own tests, or what the club has said about an imported measure."""

    test: str
    measure: str = PLAIN_MEASURE
    unit: str = ""
    """Also that of the imported results that came without one."""
    has_sides: bool = False
    better: Better = Better.HIGHER
    is_watched: bool = True
    """Whether its drops and asymmetries are flagged."""
    drop_percent: float | None = None
    asymmetry_percent: float | None = None
    record: int | None = None

    @property
    def key(self) -> tuple[str, str]:
        return measure_key(self.test, self.measure)


def measure_key(test: str, measure: str) -> tuple[str, str]:
    """Equal whatever the case, the accents or a last full stop."""
    return fold(test).rstrip("."), fold(measure).rstrip(".")


class Measure(NamedTuple):
    """Results are compared only within one of these."""

    test: str
    name: str
    unit: str

    @property
    def title(self) -> str:
        if self.name == PLAIN_MEASURE:
            return self.test
        is_plain = self.name[1:2].islower()  # "RSI" keeps its capitals.
        return f"{self.test}, {self.name[0].lower() + self.name[1:] if is_plain else self.name}"

    @property
    def lacks_unit(self) -> bool:
        """A reactive strength index is a ratio, and needs none."""
        return not self.unit and "rsi" not in words(self.title)

    @property
    def label(self) -> str:
        unit = "unit not stated" if self.lacks_unit else self.unit
        return f"{self.title} ({unit})" if unit else self.title

    def shown(self, value: float) -> str:
        return f"{figure(value)} {self.unit}".strip()


def figure(value: float) -> str:
    """To about three significant digits."""
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


Days = dict[date, dict[Limb, float]]
"""One player's best valid trials of one measure, oldest first."""


class Results(Struct, frozen=True):
    """Every test result of a club."""

    definitions: dict[Measure, Definition] = field(default_factory=dict)
    """In order of test, with each test's main measure first. Some have no results yet."""
    values: dict[Measure, dict[int, Days]] = field(default_factory=dict)
    """By measure, then player."""
    absences: dict[int, list[tuple[date, date]]] = field(default_factory=dict)
    """By player: each injury's date and return. Results between them are no baseline."""
    names: dict[int, str] = field(default_factory=dict)
    """By player, in order of name."""
    imported: frozenset[tuple[str, str]] = frozenset()
    """The keys of the definitions whose results come from files, at least in part."""
    unstated: frozenset[tuple[str, str]] = frozenset()
    """Those of them for which a file gave no unit."""

    def days(self, measure: Measure, player_id: int) -> Days:
        return self.values.get(measure, {}).get(player_id, {})


class SideResult(Struct, frozen=True, kw_only=True):
    """One side's result beside the player's earlier ones, all in the measure's unit."""

    value: float
    baseline: float | None = None
    baseline_count: int = 0
    variation: float | None = None
    """How far from the baseline the player's results usually stay. None with too few."""
    is_drop: bool = False

    @property
    def change(self) -> float | None:
        """As a share of the baseline: -0.2 is 20% below it."""
        return self.value / self.baseline - 1 if self.baseline and self.baseline > 0 else None


class Comparison(Struct, frozen=True, kw_only=True):
    """One player's result of one day."""

    player_id: int
    measure: Measure
    definition: Definition
    day: date
    sides: dict[Limb, SideResult]
    is_injured: bool = False
    """On that day."""

    def _share(self, value: float, reference: float | None) -> float | None:
        if reference is None or min(value, reference) <= 0:
            return None
        return reference / value if self.definition.better is Better.LOWER else value / reference

    def of_baseline(self, side: Limb) -> float | None:
        """1 is as good as the baseline and less is worse, whichever direction is better.

        A test without sides answers for either. `BOTH` on a test with sides is the worse side.
        """
        wanted = [self.sides[side]] if side in self.sides else list(self.sides.values())
        if side not in self.sides and side is not Limb.BOTH and Limb.BOTH not in self.sides:
            return None
        shares = (self._share(result.value, result.baseline) for result in wanted)
        return min((share for share in shares if share is not None), default=None)

    def of_other_side(self, side: Limb) -> float | None:
        """The limb symmetry index, 1 being level. `BOTH` is the worse side over the better."""
        if not {Limb.LEFT, Limb.RIGHT} <= self.sides.keys():
            return None
        own = Limb.LEFT if side is Limb.BOTH else side
        share = self._share(self.sides[own].value, self.sides[own.other].value)
        return min(share, 1 / share) if share and side is Limb.BOTH else share

    @property
    def asymmetry(self) -> float | None:
        """(right - left) / the greater, as VALD gives it."""
        if self.of_other_side(Limb.BOTH) is None:
            return None
        left, right = self.sides[Limb.LEFT].value, self.sides[Limb.RIGHT].value
        return (right - left) / max(left, right)

    @property
    def has_drop(self) -> bool:
        return any(result.is_drop for result in self.sides.values())

    @property
    def is_asymmetric(self) -> bool:
        limit = self.definition.asymmetry_percent or DEFAULT_ASYMMETRY_PERCENT
        return round(abs(self.asymmetry or 0) * 100, 6) > limit

    @property
    def drop_text(self) -> str:
        """Such as "left 22% below baseline (301 N against 386 N)". Empty without a real drop."""
        shown = self.measure.shown
        return "; ".join(
            f"{side} {abs(result.change):.0%} {'below' if result.change < 0 else 'above'} "
            f"baseline ({shown(result.value)} against {shown(result.baseline)})".strip()
            for side, result in self.sides.items()
            if result.is_drop and result.change and result.baseline
        )

    @property
    def asymmetry_text(self) -> str:
        """Such as "left 16% below right". It names the worse side."""
        if not self.asymmetry:
            return ""
        lower = Limb.LEFT if self.asymmetry > 0 else Limb.RIGHT
        if self.definition.better is Better.LOWER:
            return f"{lower.other} {abs(self.asymmetry):.0%} worse than {lower}"
        return f"{lower} {abs(self.asymmetry):.0%} below {lower.other}"

    @property
    def text(self) -> str:
        """What there is to look at, in one line."""
        found = filter(None, (self.drop_text, self.asymmetry_text * self.is_asymmetric))
        when = day_text(self.day, year=False) + ", while injured" * self.is_injured
        return f"{self.measure.title}, {when}: {'; '.join(found)}"
