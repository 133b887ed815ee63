"""Putting together a case file, with its rehab criteria answered from the data."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from pitchload_engine.domain.cases import Case, CaseEvents, CaseFile, CriterionState, Trend
from pitchload_engine.domain.rehab import Criterion, Gauge, Judgement, Stage
from pitchload_engine.domain.screening import Results
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical import regained
from pitchload_engine.medical.screening_tables import CASE_HEADERS, case_rows
from pitchload_engine.workload.measures import Workload

_FOLLOW_UP = timedelta(days=14)


def with_stage(case: Case, events: CaseEvents) -> Case:
    place = events.stage_on(case.day)
    if events.programme is None or place is None:
        return case
    return replace(case, stage=events.programme.stages[place].name)


def _last_day(case: Case) -> date:
    """What comes after it says nothing more about this injury."""
    injury = case.injury
    if injury.play_sign_off:
        return min(injury.play_sign_off.day, case.day)
    if injury.return_date and not (injury.training_sign_off or case.is_open):
        return min(injury.return_date + _FOLLOW_UP, case.day)
    return case.day


def _left_on(events: CaseEvents, place: int, day: date) -> date | None:
    """The day on which a stage that is now behind the player was last left."""
    now = events.stage_on(day)
    if now is None or now <= place:
        return None
    for move in reversed(events.moves):
        before = events.stage_on(move.day - timedelta(days=1)) or 0
        if move.day <= day and before <= place:
            return move.day
    return None


def _judgement(events: CaseEvents, stage: Stage, criterion: Criterion) -> Judgement | None:
    for judgement in reversed(events.judgements):
        if (judgement.stage, judgement.criterion) == (stage.name, criterion.label):
            return None if judgement.is_met is None else judgement
    return None


def _criteria(
    case: Case, events: CaseEvents, workload: Callable[[], Workload], results: Results
) -> tuple[tuple[CriterionState, ...], ...]:
    injury, last_day = case.injury, _last_day(case)

    @cache
    def trend(criterion: Criterion) -> Trend:
        if criterion.gauge.is_test:
            return regained.strength_trend(results, injury, criterion, last_day)
        grid = workload().grid
        absence = next((a for a in grid.absences if a.injury.record == injury.record), None)
        if absence is None:
            return Trend(detail="The injury is later than the day in view")
        if criterion.gauge is Gauge.TOP_SPEED:
            found = regained.speed_trend(grid, absence)
        else:
            found = regained.load_trend(workload(), absence, regained.LOAD_OF[criterion.gauge])
        return replace(found, readings=tuple(r for r in found.readings if r.day <= last_day))

    def state(place: int, stage: Stage, criterion: Criterion) -> CriterionState:
        judgement = _judgement(events, stage, criterion)
        if criterion.gauge is Gauge.PERSON:
            return CriterionState(criterion=criterion, judgement=judgement)
        found = trend(replace(criterion, target_percent=None))
        day = _left_on(events, place, case.day) or last_day
        if not criterion.gauge.is_test:
            grid = workload().grid
            day = min(day, grid.day(regained.last_column(grid)))
        return CriterionState(
            criterion=criterion, judgement=judgement, trend=found, reading=found.on(day)
        )

    stages = events.programme.stages if events.programme else ()
    return tuple(
        tuple(state(place, stage, criterion) for criterion in stage.criteria)
        for place, stage in enumerate(stages)
    )


def case_file(
    case: Case, events: CaseEvents, workload: Callable[[], Workload], results: Results
) -> CaseFile:
    """`workload` is called only if a criterion needs it."""
    return CaseFile(
        case=with_stage(case, events),
        events=events,
        criteria=_criteria(case, events, cache(workload), results),
    )


def with_tests(file: CaseFile, results: Results) -> CaseFile:
    injury = file.case.injury
    rows = case_rows(results, injury.player_id, injury.injury_date, _last_day(file.case))
    return replace(file, tests=tuple(map(tuple, [CASE_HEADERS, *rows])) if rows else ())
