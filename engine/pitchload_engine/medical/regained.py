"""What an injured player has regained, as a percentage of their own figures before the injury."""

from datetime import date

import numpy as np

from pitchload_engine.domain.cases import Reading, Trend
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.rehab import Criterion, Gauge
from pitchload_engine.domain.screening import Limb, Results
from pitchload_engine.domain.text import span_text
from pitchload_engine.domain.traces import Floats
from pitchload_engine.medical import screening
from pitchload_engine.workload.grid import Absence, Grid
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.rolling import ACUTE_DAYS, CHRONIC_DAYS

LOAD_OF = {Gauge.HIGH_SPEED_RUNNING: "hsr_m", Gauge.DISTANCE: "distance_m"}
_NO_BASELINE = "No data from the four weeks before the injury"


def last_column(grid: Grid) -> int:
    """Of the club's sessions."""
    return int(grid.sessions["column"].to_numpy().max(initial=0))


def _baseline(grid: Grid, absence: Absence) -> slice:
    """The four weeks before the injury, or before an earlier one that spoils those."""
    end = absence.onset - 1
    for other in reversed(grid.absences):
        is_earlier = other.is_time_loss and other.row == absence.row and other.onset <= end
        if is_earlier and other.back - 1 > end - CHRONIC_DAYS:
            end = other.onset - 1
    return slice(max(end - CHRONIC_DAYS + 1, 0), max(end + 1, 0))


def _readings(grid: Grid, shares: Floats, first: int) -> tuple[Reading, ...]:
    columns = np.flatnonzero(np.isfinite(shares[: last_column(grid) + 1]))
    return tuple(Reading(grid.day(c), 100 * float(shares[c])) for c in columns[columns >= first])


def _span(grid: Grid, before: slice) -> str:
    return span_text(grid.day(before.start), grid.day(before.stop - 1))


def speed_trend(grid: Grid, absence: Absence) -> Trend:
    """Each day's top speed against the highest of the baseline."""
    speeds, before = grid.placed.top_speeds[absence.row], _baseline(grid, absence)
    best = np.fmax.reduce(speeds[before], initial=0)
    if not best:
        return Trend(detail=_NO_BASELINE)
    return Trend(
        readings=_readings(grid, speeds / best, absence.onset + 1),
        detail=f"The best of 7 days, against {best:.1f} m/s, the best of {_span(grid, before)}",
        best_of_days=ACUTE_DAYS,
    )


def load_trend(workload: Workload, absence: Absence, metric: str) -> Trend:
    """Each 7 days against the baseline's mean week."""
    grid, load, row = workload.grid, workload.load(metric), absence.row
    before = _baseline(grid, absence)
    usual = load.rolling.chronic[row, before.stop - 1] if before.stop else np.nan
    if not usual > 0:
        return Trend(detail=_NO_BASELINE)
    shares = load.rolling.acute[row] / usual
    changes = before.start + 1 + np.flatnonzero(load.redefined[row, before.start + 1 :])
    if METRICS[metric].vendor_defined and changes.size:
        return Trend(detail="The vendor or the threshold has changed since before the injury")
    week = f"{usual * ACUTE_DAYS:,.0f} {METRICS[metric].unit}"
    return Trend(
        # A week that reaches back to the injury would count healthy days as regained.
        readings=_readings(grid, shares, absence.onset + ACUTE_DAYS),
        detail=f"The total of 7 days, against {week}, the mean week of {_span(grid, before)}",
    )


def strength_trend(results: Results, injury: Injury, criterion: Criterion, day: date) -> Trend:
    """The injured side, or the worse one where the injury has no one side."""
    measure = screening.find(results, criterion.text)
    if measure is None:
        return Trend(detail=f"The club has no test called {criterion.text}")
    side = Limb(injury.side) if injury.side in (Limb.LEFT, Limb.RIGHT) else Limb.BOTH
    of_baseline, readings = criterion.gauge is Gauge.TEST_BASELINE, []
    tested = screening.history(results, measure, injury.player_id, day, injury.injury_date)
    for found in tested:
        share = found.of_baseline(side) if of_baseline else found.of_other_side(side)
        if found.day > injury.injury_date and share is not None:
            readings.append(Reading(found.day, 100 * share))
    if of_baseline and not any(found.day < injury.injury_date for found in tested):
        return Trend(detail=f"No {measure.test} result from before the injury")
    against = "the baseline from before the injury" if of_baseline else "the other side"
    return Trend(readings=tuple(readings), detail=f"{measure.title}, against {against}")
