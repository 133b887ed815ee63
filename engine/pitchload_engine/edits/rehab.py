"""Choosing and editing a rehab programme, judging its criteria and moving between its stages."""

from pitchload_engine.domain.cases import CaseEvents
from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.rehab import Gauge, Judgement, Programme, StageMove, Template
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.cases import check_day, checked_name, checked_reason, event, find_injury
from pitchload_engine.records.cases import case_events
from pitchload_engine.records.view import View

HIGHEST_TARGET_PERCENT = 200


def _names(programme: Programme | None) -> list[str]:
    return [stage.name for stage in programme.stages] if programme else []


def _check(programme: Programme) -> None:
    names = _names(programme)
    if not programme.name.strip():
        raise FieldError("name", "Give the programme a name.")
    if not names or not all(map(str.strip, names)) or len(set(names)) < len(names):
        raise FieldError("stages", "Give at least one stage, and each stage a name of its own.")
    for stage in programme.stages:
        for criterion in stage.criteria:
            is_judged = criterion.gauge is Gauge.PERSON
            if (is_judged or criterion.gauge.is_test) and not criterion.text.strip():
                raise FieldError(
                    "stages", f"{stage.name}: a criterion lacks its words or its test."
                )
            if not is_judged and not 0 < (criterion.target_percent or 0) <= HIGHEST_TARGET_PERCENT:
                raise FieldError(
                    "stages",
                    f"{stage.name}: give each measured criterion a target from 1 to "
                    f"{HIGHEST_TARGET_PERCENT}%.",
                )


def _carried_over(events: CaseEvents, programme: Programme) -> list[StageMove | Judgement]:
    """A stage that is renamed where it stands keeps its dates and judgements."""
    if events.programme is None or events.programme.name != programme.name:
        return []
    before, after = _names(events.programme), _names(programme)
    renamed = {
        old: new
        for old, new in zip(before, after, strict=False)
        if old not in after and new not in before
    }
    steps: list[StageMove | Judgement] = [*events.moves, *events.judgements]
    return [replace(step, stage=renamed[step.stage]) for step in steps if step.stage in renamed]


def set_programme(
    view: View, record: int, programme: Programme, *, as_template: bool = False
) -> list[Draft]:
    """`as_template` also offers it for later cases."""
    injury = find_injury(view, record)
    _check(programme)
    events = case_events(view, injury)
    steps = [] if programme == events.programme else [programme, *_carried_over(events, programme)]
    drafts = [event(injury, step) for step in steps]
    return [*drafts, added(Template(programme.name, programme.stages))] if as_template else drafts


def move_stage(view: View, record: int, move: StageMove) -> list[Draft]:
    """On, or back after a setback."""
    injury = find_injury(view, record)
    events = case_events(view, injury)
    if move.stage not in _names(events.programme):
        raise FieldError("stage", "The programme has no such stage.")
    check_day(view, injury, move.day)
    if events.moves and move.day < events.moves[-1].day:
        raise FieldError("day", f"The last stage began on {day_text(events.moves[-1].day)}.")
    by, comment = checked_name(move.by), checked_reason(move.comment, move.unmet)
    return [event(injury, replace(move, by=by, comment=comment))]


def judge(view: View, record: int, judgement: Judgement) -> list[Draft]:
    injury = find_injury(view, record)
    check_day(view, injury, judgement.day)
    return [event(injury, replace(judgement, by=checked_name(judgement.by)))]
