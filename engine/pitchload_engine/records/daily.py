"""The sessions and the wellness answers, each rebuilt only for the days that have changed."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

import msgspec
import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.entries import Correction, TypedSession, TypedWellness
from pitchload_engine.domain.session_table import SESSION_COLUMNS, WELLNESS_COLUMNS
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.trace_entries import distance_above
from pitchload_engine.records import typed
from pitchload_engine.records.day_tables import Digests, digest
from pitchload_engine.records.fixture_days import fixture_days
from pitchload_engine.records.imported_days import imported_days
from pitchload_engine.records.sessions import build_sessions
from pitchload_engine.records.view import View
from pitchload_engine.store.tables import movement, rows

Traced = dict[int, tuple[list[int], str]]
Build = Callable[[], pd.DataFrame]


class Daily(Struct, frozen=True):
    columns: list[str]
    digests: Callable[[View], Digests]
    read: Callable[[View, list[int]], Build]
    """Reads those days. What it returns needs no transaction."""


def with_metres(stored: dict[int, tuple[str, str]]) -> Traced:
    decode = msgspec.json.decode
    return {record: (decode(listed), digest) for record, (listed, digest) in stored.items()}


def apply_zones(readings: pd.DataFrame, speeds: Traced, settings: Settings) -> None:
    """A trace's high-speed and sprint distances follow the club's zones for its day."""
    traced = readings[
        readings["record"].isin([record for record, (above, _) in speeds.items() if above])
    ]
    limits = [settings.zones_on(date.fromordinal(day))[2:] for day in traced["day"]]
    for index, metric in enumerate(("hsr_m", "sprint_m")):
        thresholds = [pair[index] for pair in limits]
        readings[f"{metric}_from_kmh"] = pd.Series(thresholds, traced.index, dtype=float)
        metres = [
            distance_above(speeds[record][0], kmh)
            for record, kmh in zip(traced["record"], thresholds, strict=True)
        ]
        readings.loc[traced.index, metric] = np.array(metres, dtype=float)


def _digests(imported: Digests, others: list[tuple[int, object]], shared: object = None) -> Digests:
    by_day = defaultdict(list)
    for day, value in others:
        by_day[day].append(value)
    common = digest(shared)
    typed_digests = {day: digest(values) for day, values in by_day.items()}
    return {
        day: common[:16] + imported.get(day, "") + typed_digests.get(day, "")
        for day in imported | typed_digests
    }


def _session_digests(view: View) -> Digests:
    settings, imported = view.settings, imported_days(view, "sessions").digests
    added, corrections = view.of(TypedSession), view.of(Correction)
    fixtures = fixture_days(view)
    shared = settings.speed_zones, settings.sex, settings.match_length

    def work_out() -> Digests:
        # A corrected export may since have moved a reading from the day of its correction.
        day_of = rows.days_of(view.db, [correction.record for correction in corrections])
        day_of |= {session.record or 0: session.day.toordinal() for session in added}
        others: list[tuple[int, object]] = [(session.day.toordinal(), session) for session in added]
        others += [(day_of[made.record], made) for made in corrections if made.record in day_of]
        held = imported.keys() | day_of.values()
        others += [(day, ("fixture", spared)) for day, spared in fixtures.items() if day in held]
        return _digests(imported, others, shared)

    basis = imported, added, corrections, fixtures, shared
    return view.memo.get("session digests", basis, work_out)


def _read_sessions(view: View, days: list[int]) -> Build:
    dates, settings = set(map(date.fromordinal, days)), view.settings
    imported, speeds = rows.session_readings(view.db, dates), movement.traced(view.db, dates)
    added = [session for session in view.of(TypedSession) if session.day in dates]
    corrections, fixtures = view.of(Correction), fixture_days(view)

    def build() -> pd.DataFrame:
        readings = typed.readings(imported, added, corrections)
        apply_zones(readings, with_metres(speeds), settings)
        return build_sessions(readings, corrections, fixtures, settings.match_length)

    return build


def _wellness_digests(view: View) -> Digests:
    imported, answers = imported_days(view, "wellness").digests, view.of(TypedWellness)
    return view.memo.get(
        "wellness digests",
        (imported, answers),
        lambda: _digests(imported, [(answer.day.toordinal(), answer) for answer in answers]),
    )


def _read_wellness(view: View, days: list[int]) -> Build:
    dates = set(map(date.fromordinal, days))
    imported = rows.wellness(view.db, dates)
    answers = [answer for answer in view.of(TypedWellness) if answer.day in dates]
    return lambda: typed.wellness(imported, answers)


DAILY = {
    "sessions": Daily(list(SESSION_COLUMNS), _session_digests, _read_sessions),
    "wellness": Daily(list(WELLNESS_COLUMNS), _wellness_digests, _read_wellness),
}
