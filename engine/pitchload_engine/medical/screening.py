"""Setting test results against the player's baseline, the other side and the squad.

Nothing here reaches the risk: no public data links these tests to injuries.
"""

import math
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from statistics import median

from msgspec import Struct

from pitchload_engine.domain.screening import (
    DEFAULT_DROP_PERCENT,
    Better,
    Comparison,
    Definition,
    Limb,
    Measure,
    Results,
    SideResult,
)
from pitchload_engine.domain.text import fold
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.results import read_results

RECENT_DAYS = 14
_FEWEST_FOR_VARIATION, _FEWEST_WITHOUT_DEFAULT = 3, 5
_BASELINE_RESULTS, _BASELINE_DAYS = 10, 365
_DROP_KEPT_OUT_DAYS = 56
"""After that long, a lower level is the player's new baseline."""
_COVERAGE = 0.99
_SMALLEST_DROP = {Better.HIGHER: 0.05, Better.LOWER: 0.02, Better.NEITHER: 0.05}
_SQUAD_WEIGHT, _FEWEST_SQUAD_STEPS = 4, 10
_MEDIAN_STEP_SD = 0.6745 * math.sqrt(2)
"""The median gap between two normal draws, in standard deviations."""


class Screening(Struct, frozen=True):
    """`club.screening`."""

    data: ClubData

    def results(self) -> Results:
        with self.data.reading() as view:
            return read_results(view)


def _is_injured(results: Results, player_id: int, day: date) -> bool:
    return any(first <= day < back for first, back in results.absences.get(player_id, []))


def _squad_variation(results: Results, measure: Measure, day: date) -> float | None:
    """The coefficient of variation from one test to the next, before that day, in fit players."""
    steps = []
    for player_id, days in results.values.get(measure, {}).items():
        fit = [
            sides for d, sides in days.items() if d < day and not _is_injured(results, player_id, d)
        ]
        for earlier, later in pairwise(fit[-_BASELINE_RESULTS:]):
            pairs = ((earlier[side], later[side]) for side in earlier if side in later)
            steps += [
                abs(math.log(second / first)) for first, second in pairs if min(first, second) > 0
            ]
    return median(steps) / _MEDIAN_STEP_SD if len(steps) >= _FEWEST_SQUAD_STEPS else None


@cache
def _student_t(freedom: int) -> float:
    from scipy.special import stdtrit  # It takes 0.2 s to load.

    return float(stdtrit(freedom, _COVERAGE))


def _variation(earlier: list[float], baseline: float, squad: float | None) -> float:
    """The one-sided 99% prediction limit of a further result, as a distance from the baseline.

    A few results say little of their spread, so the squad's counts as four more.
    """
    count, mean = len(earlier), sum(earlier) / len(earlier)
    squares, freedom = sum((value - mean) ** 2 for value in earlier), count - 1
    if squad is not None:
        squares += _SQUAD_WEIGHT * (squad * baseline) ** 2
        freedom += _SQUAD_WEIGHT
    return _student_t(freedom) * math.sqrt(squares / freedom * (1 + 1 / count))


def _judged(
    value: float, earlier: list[float], definition: Definition, squad: float | None
) -> SideResult:
    if not earlier:
        return SideResult(value=value)
    baseline, variation = median(earlier), None
    percent = definition.drop_percent
    if len(earlier) >= _FEWEST_FOR_VARIATION:
        smallest = _SMALLEST_DROP[definition.better] * abs(baseline)
        variation = max(_variation(earlier, baseline, squad), smallest)
    if len(earlier) < _FEWEST_WITHOUT_DEFAULT:
        percent = percent or DEFAULT_DROP_PERCENT
    limit = min(
        math.inf if variation is None else variation,
        percent / 100 * baseline if percent and baseline > 0 else math.inf,
    )
    worse_by = {Better.HIGHER: baseline - value, Better.LOWER: value - baseline}
    return SideResult(
        value=value,
        baseline=baseline,
        baseline_count=len(earlier),
        variation=variation,
        is_drop=round(worse_by.get(definition.better, 0) - limit, 9) > 0,
    )


def _is_beyond_variation(result: SideResult) -> bool:
    return abs(result.value - (result.baseline or 0)) > (result.variation or math.inf)


def _baseline_results(earlier: list[Comparison], side: Limb, day: date) -> list[float]:
    """The latest ten within a year, leaving out those while injured and recent drops.

    A drop that crossed only a threshold, and has since passed, is part of the player's variation.
    """
    found: list[Comparison] = []
    for past in reversed(earlier):
        is_too_old = bool(found) and (found[0].day - past.day).days > _BASELINE_DAYS
        if is_too_old or len(found) == _BASELINE_RESULTS:
            break
        result = past.sides.get(side)
        if result is None or past.is_injured:
            continue
        is_recent_drop = result.is_drop and (day - past.day).days <= _DROP_KEPT_OUT_DAYS
        if not (is_recent_drop and (not found or _is_beyond_variation(result))):
            found.append(past)
    return [past.sides[side].value for past in found]


def _history(
    results: Results,
    measure: Measure,
    player_id: int,
    day: date,
    before: date | None,
    squad: float | None,
) -> list[Comparison]:
    found: list[Comparison] = []
    for tested, values in results.days(measure, player_id).items():
        if tested > day:
            break
        definition = results.definitions[measure]
        earlier = [past for past in found if past.day < before] if before else found
        sides = {
            side: _judged(value, _baseline_results(earlier, side, tested), definition, squad)
            for side, value in values.items()
        }
        found.append(
            Comparison(
                player_id=player_id,
                measure=measure,
                definition=definition,
                day=tested,
                sides=sides,
                is_injured=_is_injured(results, player_id, tested),
            )
        )
    return found


def history(
    results: Results, measure: Measure, player_id: int, day: date, before: date | None = None
) -> list[Comparison]:
    """Each result up to that day against those before it, oldest first.

    With `before`, such as an injury's date, no later result enters a baseline.
    """
    return _history(
        results, measure, player_id, day, before, _squad_variation(results, measure, day)
    )


def compare(
    results: Results, measure: Measure, player_id: int, day: date, before: date | None = None
) -> Comparison | None:
    """The player's latest result on or before that day."""
    return next(reversed(history(results, measure, player_id, day, before)), None)


def watched(results: Results) -> list[Measure]:
    return [measure for measure, definition in results.definitions.items() if definition.is_watched]


def latest(
    results: Results, player_id: int, day: date, before: date | None = None
) -> list[Comparison]:
    """The player's latest result of each watched measure."""
    found = (compare(results, measure, player_id, day, before) for measure in watched(results))
    return [comparison for comparison in found if comparison]


def squad(
    results: Results, measure: Measure, day: date, since: date = date.min
) -> list[Comparison]:
    """The latest result of each player who was tested between those days, in order of name."""
    tested = [
        player_id
        for player_id in results.names
        if any(since <= test_day <= day for test_day in results.days(measure, player_id))
    ]
    variation = _squad_variation(results, measure, day) if tested else None
    return [_history(results, measure, player, day, None, variation)[-1] for player in tested]


def findings(results: Results, day: date, within_days: int = RECENT_DAYS) -> list[Comparison]:
    """The latest results of watched measures that are recent, and a real drop or asymmetric.

    Fit players come first, since a drop is expected of an injured one. Then drops, largest first.
    """

    def urgency(found: Comparison) -> tuple[bool, bool, float]:
        share = found.of_baseline(Limb.BOTH) if found.has_drop else found.of_other_side(Limb.BOTH)
        return found.is_injured, not found.has_drop, share or 0

    since = day - timedelta(days=within_days)
    recent = (
        found for measure in watched(results) for found in squad(results, measure, day, since)
    )
    return sorted((found for found in recent if found.has_drop or found.is_asymmetric), key=urgency)


def real_drops(results: Results, day: date, within_days: int = RECENT_DAYS) -> list[Comparison]:
    """Those that no later test has cleared, from results on or before that day."""
    return [found for found in findings(results, day, within_days) if found.has_drop]


def find(results: Results, test: str) -> Measure | None:
    """The main measure of the test of that name, or else of one whose name holds it."""
    holding = [measure for measure in watched(results) if fold(test) in fold(measure.test)]
    return min(holding, key=lambda measure: fold(measure.test) != fold(test), default=None)
