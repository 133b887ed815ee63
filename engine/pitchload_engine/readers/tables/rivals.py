"""Whether a column's values suit a field, and which of several columns holds it."""

import math
import re

import numpy as np

from pitchload_engine.domain.columns import FIELD_TITLES
from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.metrics import DISTANCES, METRICS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import METRES, METRES_PER_SECOND, MINUTES
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.cells.vocabulary import (
    is_label,
    is_yes_or_no,
    lookup,
    session_type,
    type_word,
)
from pitchload_engine.readers.kinds.measures import ratio, typical
from pitchload_engine.readers.kinds.ratings import rating
from pitchload_engine.readers.tables.contents import Contents, Sample, Shape
from pitchload_engine.readers.tables.headers import MEASURES, RATINGS
from pitchload_engine.readers.tables.table import Table

DATES = ("date", "injury_date", "return_date")
_DURATIONS = ("minutes", "played")
# A wrong choice among these changes a figure, so a tie is a question.
_WORTH_ASKING = {"player", "session_type", *DATES, *MEASURES}
_UNIT_FACTORS = {
    a / b
    for units in (METRES, METRES_PER_SECOND, MINUTES)
    for a in units.values()
    for b in units.values()
}
_AMOUNTS = {"max_speed_mps": (3, 45), "hr_mean_bpm": (60, 210), "hr_max_bpm": (90, 230)}
_AGE_GROUP = re.compile(r"\b(u|sub|under)[- ]?[12]\d", re.IGNORECASE)
_WORDS_OF = {"side": "sides", "body_area": "body_areas", "mechanism": "mechanisms"}


def is_of_players(text: str) -> bool:
    """Whether the text names a part of a club, as "U18" and "Academy" do."""
    return bool(_AGE_GROUP.search(text) or lookup("squads", text))


def _is_match(text: str) -> bool:
    return type_word(text) == SessionType.MATCH


def is_medical(text: str) -> bool:
    return bool(lookup("body_areas", text) or lookup("absences", text) or recognise(text))


def could_hold(column: Contents, name: str) -> bool:
    """Whether the values are of the right sort. An empty column contradicts nothing."""
    if column.shape is Shape.EMPTY:
        return True
    if name in DATES:
        return column.share(lambda text: parse_date(text) or is_label("still_out", text)) > 0.3
    if name in _DURATIONS or name == "sleep_hours":
        return column.shape in (Shape.NUMBER, Shape.TIME) or column.share(str.isalpha) < 0.5
    if name in RATINGS:
        return column.shape is Shape.NUMBER or column.share(lambda t: rating(t, name) != t) > 0.3
    if name in ("start", "end"):
        return column.shape is not Shape.TEXT or column.share(lambda t: re.search(r"\d", t)) > 0.3
    if name == "pace":
        return not column.typical > 1000 and column.shape is Shape.NUMBER
    if name == "session_type":
        return bool(column.share(session_type)) or column.share(is_of_players) < 0.8
    if name == "title":
        return column.share(lambda text: text.isalpha() and is_yes_or_no(text)) < 1
    if name in METRICS or name == "days_lost":
        return column.shape is Shape.NUMBER or bool(np.isfinite(column.numbers).any())
    if name == "team":
        is_flag = column.share(lambda text: text.isalpha() and is_yes_or_no(text)) == 1
        return column.shape is not Shape.DATE and not is_flag
    if name == "player":
        return column.shape in (Shape.TEXT, Shape.NUMBER)
    return True


def session_minutes(sample: Sample) -> Floats | None:
    column = sample.of("minutes") or sample.of("played")
    return column.minutes if column else None


def looks_like_total_distance(sample: Sample, column: Contents) -> bool:
    minutes = session_minutes(sample)
    parts = (part for name in DISTANCES[1:] if (part := sample.of(name)))
    if any(typical(part.numbers) > typical(column.metres) for part in parts):
        return False
    if minutes is None or not typical(minutes) > 0:
        return 1500 <= typical(column.metres) <= 25_000
    return 30 <= ratio(column.metres, minutes) <= 250


def is_rpe_times_minutes(sample: Sample, column: Contents) -> bool | None:
    """None where the table lacks either."""
    rpe, minutes = sample.of("rpe"), session_minutes(sample)
    found = (
        ratio(column.numbers, rpe.numbers * minutes) if rpe and minutes is not None else math.nan
    )
    return None if math.isnan(found) else math.isclose(found, 1, rel_tol=0.05)


def bears_out(sample: Sample, column: Contents, name: str) -> bool:
    """Whether the values are what a field's usually are: enough to trust a mere hint."""
    if column.shape is Shape.EMPTY or not could_hold(column, name):
        return False
    if name == "distance_m":
        return looks_like_total_distance(sample, column)
    if name in _DURATIONS:
        return not column.is_time_of_day and 8 <= typical(column.minutes) <= 300
    if name == "sleep_hours":
        return column.shape is Shape.TIME or 4 <= column.typical <= 12 or column.typical > 240
    if name in RATINGS:
        is_percent = name == "readiness" or "%" in column.label + "".join(column.texts[:20])
        return not column.typical > (100 if is_percent and name != "rpe" else 10)
    if name == "srpe" and not {"rpe", "srpe"} & column.header.ideas:
        return is_rpe_times_minutes(sample, column) is True
    if name in _AMOUNTS:
        return _AMOUNTS[name][0] <= column.typical <= _AMOUNTS[name][1]
    if name in METRICS:
        total = sample.of("distance_m")
        is_part = not (total and name in DISTANCES and column.typical >= typical(total.metres))
        return column.shape is Shape.NUMBER and is_part
    if name in ("start", "end"):
        return column.shape in (Shape.TIME, Shape.DATE)
    if name == "session_type":
        return column.share(type_word) > 0.5
    if name in _WORDS_OF:
        return column.share(lambda text: lookup(_WORDS_OF[name], text)) > 0.5
    return name in (*DATES, "pace", "days_lost") or column.shape is Shape.TEXT


def _say_the_same(column: Contents, other: Contents, name: str) -> bool:
    """On the rows that both fill, in whatever unit."""
    if name in DATES:
        pairs = [
            (parse_date(a), parse_date(b)) for a, b in zip(column.cells, other.cells, strict=True)
        ]
        return all(set(a) & set(b) - {None} for a, b in pairs if a and b)
    if name == "session_type":
        pairs_of_words = zip(column.texts, other.texts, strict=True)
        return all(type_word(a) == type_word(b) for a, b in pairs_of_words if a and b)
    if column.texts == other.texts:
        return True
    if name not in METRICS and name != "played":
        scores = zip(column.texts, other.texts, strict=True)
        return name in RATINGS and all(
            rating(a, name) == rating(b, name) for a, b in scores if a and b
        )
    a, b = (c.minutes if name in _DURATIONS else c.numbers for c in (column, other))
    both = (a > 0) & (b > 0)
    factors = _UNIT_FACTORS if name in (*DISTANCES, "max_speed_mps") else {1.0}
    return bool(both.any()) and any(
        np.mean(np.abs(a[both] / (b[both] * factor) - 1) < 0.02) > 0.95 for factor in factors
    )


def _agrees_with_pace(sample: Sample, column: Contents, name: str) -> bool:
    pace, total = sample.of("pace"), sample.of("distance_m")
    minutes = column.minutes if name == "minutes" else session_minutes(sample)
    metres = column.metres if name == "distance_m" else total.metres if total else None
    if pace is None or minutes is None or metres is None:
        return False
    found = ratio(pace.numbers * minutes, metres)
    return any(math.isclose(found, factor, rel_tol=0.03) for factor in (1, METRES["yd"]))


def _rank(column: Contents, name: str) -> int:
    ranks = [rank for field, rank in column.header.claims + column.header.hints if field == name]
    return min(ranks, default=0)


def _narrow(sample: Sample, columns: list[Contents], name: str) -> list[Contents]:
    """Those that the evidence leaves. Each test applies only if some column passes it."""

    def keep(passing: list[Contents]) -> None:
        columns[:] = passing or columns

    keep([column for column in columns if could_hold(column, name)])
    keep([column for column in columns if column.shape is not Shape.EMPTY])
    if name in ("distance_m", "minutes"):
        keep([column for column in columns if _agrees_with_pace(sample, column, name)])
    if name in METRICS:
        keep([column for column in columns if typical(column.minutes) > 0])
        # What the vendor measured is on every row; what a club worked out is often on a few.
        fullest = max(column.filled for column in columns)
        keep([column for column in columns if column.filled > 0.6 * fullest])
    keep([column for column in columns if bears_out(sample, column, name)])
    if name == "date":
        # The day of the export is the same on every row.
        keep([column for column in columns if len(set(column.texts)) > 1])
    if name == "team":
        keep([column for column in columns if column.share(is_of_players) > 0.5])
    if name == "diagnosis":
        keep([column for column in columns if column.share(is_medical)])
    if name == "session_type":
        keep([column for column in columns if column.share(_is_match)])
    best = min(_rank(column, name) for column in columns)
    if name == "distance_m":
        # "Total" alone proves nothing: a club's own total may count the periods twice.
        keep([column for column in columns if "running" not in column.header.ideas])
    else:
        keep([column for column in columns if _rank(column, name) == best])
    return columns


def choose(table: Table, sample: Sample, name: str, indexes: list[int]) -> None:
    """Give the field to one of these columns. If the evidence leaves several, ask."""
    left = [sample[index] for index in indexes]
    if len(left) > 1:
        left = _narrow(sample, left, name)
    # Their order in the file plays no part: the fullest, then the most exact.
    left.sort(
        key=lambda c: (-c.filled, c.header.unit is None, -len("".join(c.texts)), c.header.text)
    )
    table.layout.columns[name] = [left[0].index]
    if name in _WORTH_ASKING and not all(_say_the_same(left[0], c, name) for c in left[1:]):
        ask_which(table, name, left, f"Which column is the {FIELD_TITLES[name].lower()}?")


def ask_which(
    table: Table, name: str, columns: list[Contents], text: str, none: str | None = None
) -> None:
    """`none` words the answer that no column holds the field, where that is possible."""
    options = {column.label: column.example() for column in columns}
    listed = " or ".join(options.values())
    table.ask(
        "columns", f"{text} It could be {listed}.", name, options | ({"": none} if none else {})
    )
