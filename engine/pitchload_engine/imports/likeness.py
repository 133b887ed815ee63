"""When two readings are plainly one record, when they might be, and how to show them.

Every rule that rests on resemblance leads to a question. Only `SAME` is acted on unasked.
"""

from datetime import date, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS, own_name
from pitchload_engine.domain.readings import (
    FixtureReading,
    IllnessReading,
    InjuryReading,
    SessionReading,
    WellnessReading,
)
from pitchload_engine.domain.screening import Measure, ResultReading
from pitchload_engine.domain.text import clock_text, day_text, fold, words
from pitchload_engine.readers.cells.vocabulary import session_type

Case = InjuryReading | IllnessReading
NEARBY_DAYS = 31
_SAME_START_MIN = 5
_SLIP_DAYS = 3
_FIRST_FIGURE = SessionReading._fields.index("minutes")


class Verdict(Enum):
    SAME = auto()
    SAME_UNLESS_TOLD = auto()
    """Gives way to `--same-day add`."""
    CONFLICT = auto()
    """One record, but it is not clear which version is right."""
    MAYBE = auto()
    DIFFERENT = auto()


class Lineage(NamedTuple):
    """How the file being imported stands to the one that a stored row came from."""

    same_name: bool = False
    repeats: bool = False
    """It has, unchanged, at least half of that file's rows for the days that it covers."""
    restates: bool = False
    """It has more than half of them, too exactly for chance, and ends no earlier."""


def differ(text: str | None, other: str | None) -> bool:
    return bool(text and other and fold(text) != fold(other))


def days_apart(reading: Any, other: Any) -> int:
    return abs((date.fromisoformat(reading.date) - date.fromisoformat(other.date)).days)


def overlap(session: SessionReading, other: SessionReading) -> bool | None:
    """None where a start is unknown."""
    if session.start_min is None or other.start_min is None:
        return None
    earlier = session if session.start_min <= other.start_min else other
    return abs(session.start_min - other.start_min) < max(
        (earlier.minutes or 0) / 2, _SAME_START_MIN
    )


def figures(session: SessionReading) -> tuple[Any, ...]:
    return session[_FIRST_FIGURE:]


def is_measured(reading: Any) -> bool:
    """A distance that is not a round number comes from a device, and seldom comes twice."""
    return isinstance(reading, SessionReading) and bool((reading.distance_m or 0) % 50)


def _names_a_session(title: str | None) -> bool:
    """A morning and an afternoon can both be called "Training" or "Team training"."""
    parts = words(title or "")
    fillers = ("session", "team", "squad", "field", "pitch")
    return any(part not in fillers and not session_type(part) for part in parts)


def _sessions(new: SessionReading, old: SessionReading, lineage: Lineage) -> Verdict:
    same_run = bool(new.distance_m) and figures(new)[:2] == figures(old)[:2]
    same_title = _names_a_session(new.title) and fold(new.title or "") == fold(old.title or "")
    if new.start_min is not None and old.start_min is not None:
        if not overlap(new, old):
            return Verdict.MAYBE if same_run and is_measured(new) else Verdict.DIFFERENT
        on_time = abs(new.start_min - old.start_min) < _SAME_START_MIN
        relabelled = differ(new.title, old.title) or differ(new.session_type, old.session_type)
        if relabelled and figures(new) != figures(old):
            return Verdict.MAYBE
        return Verdict.SAME if on_time or same_title else Verdict.MAYBE
    shared = [(a, b) for a, b in zip(figures(new), figures(old), strict=True) if None not in (a, b)]
    if differ(new.title, old.title) or differ(new.session_type, old.session_type):
        if lineage.restates and shared and all(a == b for a, b in shared):
            return Verdict.SAME_UNLESS_TOLD
        return Verdict.MAYBE if same_run else Verdict.DIFFERENT
    if same_run or (len(shared) > 1 and all(a == b for a, b in shared)):
        return Verdict.SAME_UNLESS_TOLD
    if differ(new.team, old.team):
        return Verdict.MAYBE
    if same_title and lineage.restates:
        return Verdict.SAME
    return Verdict.SAME_UNLESS_TOLD if same_title or lineage.restates else Verdict.MAYBE


def _site(case: Case) -> tuple[str | None, str | None]:
    return (case.body_area, case.side) if isinstance(case, InjuryReading) else (None, None)


def _diagnosis(case: Case) -> str | None:
    return case.diagnosis if isinstance(case, InjuryReading) else None


def _cases(new: Case, old: Case, lineage: Lineage) -> Verdict:
    same_log = lineage.same_name or lineage.restates
    other_diagnosis = differ(_diagnosis(new), _diagnosis(old))
    if sites := sum(map(differ, _site(new), _site(old))):
        is_slip = (same_log or lineage.repeats) and sites + other_diagnosis == 1
        return Verdict.MAYBE if is_slip else Verdict.DIFFERENT
    if other_diagnosis and not (lineage.restates and _site(new)[0] and _site(new) == _site(old)):
        return Verdict.MAYBE
    same_diagnosis = _diagnosis(new) and _diagnosis(old)
    if _site(new) != _site(old) and not (same_log or same_diagnosis):
        return Verdict.MAYBE
    if differ(new.return_date, old.return_date) and not same_log:
        return Verdict.CONFLICT
    return Verdict.SAME


def compare(new: Any, old: Any, lineage: Lineage) -> Verdict:
    """For two readings of one player, day and stream or item."""
    if isinstance(new, SessionReading):
        return _sessions(new, old, lineage)
    if isinstance(new, Case):
        return _cases(new, old, lineage)
    if isinstance(new, ResultReading) and ":" not in new.trial:  # No time tells two trials apart.
        return Verdict.SAME if lineage.same_name or lineage.restates else Verdict.MAYBE
    if isinstance(new, FixtureReading) and differ(new.team, old.team):
        return Verdict.DIFFERENT
    if isinstance(new, FixtureReading) and differ(new.opponent, old.opponent):
        return Verdict.CONFLICT
    return Verdict.SAME


def corrected(new: Any, old: Any) -> Any:
    """What a log leaves blank stays as it was, so a stated return beats an open case."""
    if not isinstance(new, Case):
        return new
    kept = {name: getattr(old, name) for name, value in new._asdict().items() if value is None}
    if new.return_date is None and (old.return_date or "") < new.date:
        del kept["return_date"]
    if isinstance(new, InjuryReading):
        kept["tracks_return"] = bool(new.tracks_return or old.tracks_return)
    return new._replace(**kept)


def move_keys(player: int | None, reading: Any) -> list[tuple[Any, ...]]:
    """A reading shares one of these with itself under another date or another player."""
    if isinstance(reading, SessionReading):
        run = reading.stream, figures(reading)
        return [(player, run), (reading.date, run)]
    if isinstance(reading, Case):
        return [(player,), (reading.date,)]
    return [(fold(reading.opponent or ""),)] if isinstance(reading, FixtureReading) else []


def _absences_overlap(absence: Case, other: Case, same_log: bool) -> bool:
    first, second = sorted((absence, other), key=lambda case: case.date)
    if first.return_date:
        return second.date < first.return_date
    is_open = isinstance(first, InjuryReading) and first.tracks_return
    # Among monthly logs, the one that closes an old case may be still to come.
    return is_open and (
        same_log or second.return_date is None or days_apart(absence, other) <= NEARBY_DAYS
    )


def might_have_moved(new: Any, old: Any, lineage: Lineage, is_dropped: bool) -> bool:
    """For readings that share a move key. `is_dropped`: a new version of its file lacks `old`."""
    if isinstance(new, SessionReading):
        is_telling = is_measured(new) and (lineage.repeats or sum(map(bool, figures(new))) > 2)
        return is_telling or (is_dropped and days_apart(new, old) <= NEARBY_DAYS)
    if isinstance(new, FixtureReading):
        if any(map(differ, new[2:], old[2:])):  # Venue, competition and team.
            return False
        # With no venue to go by, a later game against the same side is the return fixture.
        reach = NEARBY_DAYS * (2 if new.venue and old.venue else 1)
        return is_dropped or days_apart(new, old) <= reach + NEARBY_DAYS * lineage.same_name
    other_diagnosis = differ(_diagnosis(new), _diagnosis(old))
    if any(map(differ, _site(new), _site(old))) or (other_diagnosis and _site(new) != _site(old)):
        return False
    if new.date != old.date:
        is_near = days_apart(new, old) <= _SLIP_DAYS
        return is_dropped or is_near or _absences_overlap(new, old, lineage.same_name)
    is_copy = new[1:] == old[1:] and bool(lineage.same_name or _diagnosis(new) or _site(new)[0])
    return is_dropped or is_copy or (lineage.same_name and not other_diagnosis)


def shifted(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def _day(iso: str) -> str:
    return day_text(date.fromisoformat(iso))


def _session_details(session: SessionReading) -> list[str | None]:
    start = None if session.start_min is None else clock_text(session.start_min)
    stated = [
        (METRICS[key], value) for key in METRICS if (value := getattr(session, key)) is not None
    ]
    worded = [
        f"{round(value, 1):,g} {metric.unit}"
        if metric.key in ("minutes", "distance_m")
        else f"{metric.label} {round(value, 1):,g}"
        for metric, value in stated[:4]
    ]
    return [start, session.title, session.session_type, session.team, *worded]


def describe(name: str, reading: Any) -> str:
    """Whose and when, then a line of details."""
    details: list[str | None]
    if isinstance(reading, SessionReading):
        details = _session_details(reading)
    elif isinstance(reading, Case):
        area, side = _site(reading)
        back = f"back {_day(reading.return_date)}" if reading.return_date else "no return date"
        what = "illness" if isinstance(reading, IllnessReading) else area or "injury"
        details = [f"{side or ''} {what}".strip(), _diagnosis(reading), back]
    elif isinstance(reading, WellnessReading):
        details = [f"{WELLNESS_ITEMS.get(reading.item, own_name(reading.item))} {reading.value:g}"]
    elif isinstance(reading, ResultReading):
        result = "excluded" if reading.value is None else f"{reading.value:g} {reading.unit}"
        details = [Measure(reading.test, reading.measure, "").title, reading.side, result.strip()]
    else:
        details = [reading.opponent, reading.venue, reading.competition]
    heading = ", ".join(filter(None, (name, _day(reading.date))))
    return f"{heading}\n{', '.join(filter(None, details))}"
