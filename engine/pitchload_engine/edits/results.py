"""Typing and correcting test results, and defining the club's own tests."""

import math
from datetime import date

from pitchload_engine.domain.drafts import added, amended, deleted
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.screening import LARGEST_RESULT as LARGEST_RESULT
from pitchload_engine.domain.screening import (
    PLAIN_MEASURE,
    Definition,
    Limb,
    Measure,
    TypedResult,
    measure_key,
)
from pitchload_engine.domain.screening_units import can_be_zero, known_unit, standard_unit
from pitchload_engine.domain.settings import FIRST_DAY
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count
from pitchload_engine.records.results import Measures, read_results
from pitchload_engine.records.view import View

_LONGEST_UNIT = 12


def refusal(measure: Measure, value: float) -> str:
    """Why the value cannot be a result. Empty if it can."""
    if not (math.isfinite(value) and abs(value) < LARGEST_RESULT):
        return f"give a number below {LARGEST_RESULT:,.0f}"
    if value <= 0 and not can_be_zero(measure.unit, measure.title):
        return "give a number above 0, or leave a failed test empty"
    return ""


def type_results(
    view: View, day: date, measure: Measure, values: dict[tuple[int, Limb], float | None]
) -> list[Draft]:
    """`values` are by player and side, in the measure's unit. None takes a result out."""
    if not FIRST_DAY <= day <= view.today:
        raise FieldError("day", f"The day must lie between {FIRST_DAY.year} and today.")
    results = read_results(view)
    if measure not in results.definitions:
        raise FieldError("measure", "That test is no longer in the club.")
    measures = Measures({definition.key: definition for definition in view.of(Definition)})
    key = measure_key(measure.test, measure.name)
    typed = {
        (result.player_id, result.side): result
        for result in _typed_under(view, key)
        if result.day == day
        and measures.of(result.test, result.measure, result.unit)[0].unit == measure.unit
    }
    drafts = []
    for (player_id, side), value in values.items():
        view.roster.spellings(player_id)  # It refuses a player who has gone.
        if value is not None and (why := refusal(measure, value)):
            raise FieldError("values", f"For {results.names[player_id]}, {why}.")
        before = typed.get((player_id, side))
        after = TypedResult(player_id, day, measure.test, measure.name, side, value, measure.unit)
        if before and value is None and key not in results.imported:
            drafts.append(deleted(before))
        elif before:
            drafts += amended(before, replace(after, record=before.record))
        elif value != results.days(measure, player_id).get(day, {}).get(side):
            drafts.append(added(after))
    return drafts


def _checked(definition: Definition) -> Definition:
    test, measure, unit = (
        " ".join(text.split()) for text in (definition.test, definition.measure, definition.unit)
    )
    if not test:
        raise FieldError("test", "Give the test a name.")
    if len(unit) > _LONGEST_UNIT:
        raise FieldError("unit", f"Give a unit of at most {_LONGEST_UNIT} characters, such as N.")
    for name in ("drop_percent", "asymmetry_percent"):
        percent = getattr(definition, name)
        if percent is not None and not 0 < percent < 100:
            raise FieldError(name, "Give a percentage above 0 and below 100, or leave it empty.")
    return replace(
        definition, test=test, measure=measure or PLAIN_MEASURE, unit=known_unit(unit) or unit
    )


def _typed_under(view: View, key: tuple[str, str]) -> list[TypedResult]:
    return [
        result for result in view.of(TypedResult) if measure_key(result.test, result.measure) == key
    ]


def define(view: View, definition: Definition) -> list[Draft]:
    """The results of one of the club's own tests follow its name and unit, figures unchanged."""
    after, before = _checked(definition), view.one(Definition, definition.record)
    imported = read_results(view).imported
    others = {other.key for other in view.of(Definition) if other is not before}
    if after.key in others or (before and before.key != after.key and after.key in imported):
        raise FieldError("test", "The club already has a test of this name.")
    if before is None:
        return [added(replace(after, record=None))]
    drafts = amended(before, after)
    if before.key not in imported:
        unit = standard_unit(after.unit, f"{after.test} {after.measure}")[0]
        for result in _typed_under(view, before.key):
            renamed = replace(result, test=after.test, measure=after.measure)
            drafts += amended(
                result, replace(renamed, unit=unit) if after.unit != before.unit else renamed
            )
    return drafts


def delete_definition(view: View, record: int) -> list[Draft]:
    """An imported measure goes back to its usual settings."""
    definition = view.one(Definition, record)
    if definition is None:
        return []
    typed = [result for result in _typed_under(view, definition.key) if result.value is not None]
    if typed and definition.key not in read_results(view).imported:
        raise FieldError("test", f"It has {count(len(typed), 'result')}. Take those out first.")
    return [deleted(definition)]
