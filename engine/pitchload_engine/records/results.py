"""Each day's test results: the best valid imported trial, or what was typed in its place."""

from collections import defaultdict
from datetime import date

from msgspec import Struct, field

from pitchload_engine.domain.screening import (
    Better,
    Days,
    Definition,
    Limb,
    Measure,
    Results,
    TypedResult,
    measure_key,
)
from pitchload_engine.domain.screening_units import DEVICE_MEASURES, standard_unit, usual_direction
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import fold
from pitchload_engine.records.view import View
from pitchload_engine.store.tables.results import Trial, valid_trials

_RANKS = {name: rank for rank, name in enumerate(DEVICE_MEASURES)}
_Slot = tuple[int, str, str]
"""Player, ISO date and side."""
_Trials = dict[_Slot, dict[str, float]]


class Measures(Struct):
    """Finds the measure that a result belongs to. Its first spelling stands for the others."""

    defined: dict[tuple[str, str], Definition]
    _tests: dict[str, str] = field(default_factory=dict)
    _names: dict[tuple[str, str], str] = field(default_factory=dict)
    _found: dict[tuple[str, str, str], tuple[Measure, float]] = field(default_factory=dict)

    def of(self, test: str, name: str, unit: str) -> tuple[Measure, float]:
        """With the factor from that unit to the measure's."""
        if (test, name, unit) not in self._found:
            key = measure_key(test, name)
            stated = unit or (self.defined[key].unit if key in self.defined else "")
            standard, factor = standard_unit(stated, f"{test} {name}")
            spelled = self._tests.setdefault(key[0], test), self._names.setdefault(key, name)
            self._found[test, name, unit] = Measure(*spelled, standard), factor
        return self._found[test, name, unit]


def _definitions(
    trials: dict[Measure, _Trials], defined: dict[tuple[str, str], Definition]
) -> dict[Measure, Definition]:
    def place(measure: Measure) -> tuple[str, int, str, str]:
        return fold(measure.test), _RANKS.get(measure.name, len(_RANKS)), *measure[1:]

    found, main = {}, dict[str, str]()
    for measure in sorted(trials, key=place):
        is_main = main.setdefault(measure.test, measure.name) == measure.name
        definition = defined.get(measure_key(measure.test, measure.name)) or Definition(
            test=measure.test,
            measure=measure.name,
            better=usual_direction(*measure),
            is_watched=is_main,
        )
        has_sides = definition.has_sides or any(side for _, _, side in trials[measure])
        found[measure] = replace(definition, has_sides=has_sides)
    return found


def _best(
    trials: dict[Measure, _Trials], definitions: dict[Measure, Definition]
) -> dict[Measure, dict[_Slot, float]]:
    """Where neither direction is better, that of the best trial of the test's main measure."""
    best_trial: dict[tuple[str, _Slot], str] = {}
    found: dict[Measure, dict[_Slot, float]] = {}
    for measure, definition in definitions.items():
        pick = min if definition.better is Better.LOWER else max
        found[measure] = {}
        for slot, values in trials[measure].items():
            if definition.better is Better.NEITHER:
                slots = slot, (*slot[:2], Limb.BOTH)
                wanted = (best_trial.get((measure.test, each), "") for each in slots)
                trial = next((trial for trial in wanted if trial in values), max(values))
            else:
                trial = pick(values, key=values.__getitem__)
                best_trial.setdefault((measure.test, slot), trial)
            found[measure][slot] = values[trial]
    return found


def _by_player(best: dict[_Slot, float]) -> dict[int, Days]:
    found: dict[int, Days] = defaultdict(dict)
    for (player_id, day, side), value in sorted(best.items()):
        found[player_id].setdefault(date.fromisoformat(day), {})[Limb(side)] = value
    return dict(found)


def _results(imported: list[Trial], typed: list[TypedResult], defined: list[Definition]) -> Results:
    measures = Measures({definition.key: definition for definition in defined})
    trials: dict[Measure, _Trials] = defaultdict(lambda: defaultdict(dict))
    for player_id, day, test, name, side, trial, value, unit in imported:
        measure, factor = measures.of(test, name, unit)
        held = trials[measure][player_id, day, side]
        # Two sheets, or two merged spellings, can each have a first trial.
        held[f"{trial}+{len(held)}" if trial in held else trial] = value * factor
    spelled = {(test, name, unit) for _, _, test, name, _, _, _, unit in imported}
    in_place: dict[Measure, dict[_Slot, float | None]] = defaultdict(dict)
    for result in typed:
        measure, factor = measures.of(result.test, result.measure, result.unit)
        slot = result.player_id, result.day.isoformat(), result.side
        in_place[measure][slot] = None if result.value is None else result.value * factor
        if result.value is not None:
            trials[measure][slot].setdefault("", result.value * factor)
    in_use = {measure_key(measure.test, measure.name) for measure in trials}
    for definition in defined:
        if definition.key not in in_use:
            trials[measures.of(definition.test, definition.measure, "")[0]] = {}
    definitions = _definitions(trials, measures.defined)
    values = {}
    for measure, best in _best(trials, definitions).items():
        standing = best | in_place[measure]
        values[measure] = _by_player({s: v for s, v in standing.items() if v is not None})
    return Results(
        definitions,
        values,
        imported=frozenset(measure_key(test, name) for test, name, _ in spelled),
        unstated=frozenset(measure_key(test, name) for test, name, unit in spelled if not unit),
    )


def read_results(view: View) -> Results:
    typed, defined = view.of(TypedResult), view.of(Definition)
    results = view.memo.get(
        Results,
        (view.imported, view.player_of, typed, defined),
        lambda: _results(valid_trials(view.db), typed, defined),
    )
    absences = defaultdict(list)
    for injury in view.injuries:
        if injury.return_date or injury.tracks_return:
            absences[injury.player_id].append((injury.injury_date, injury.return_date or date.max))
    names = {player.id: player.name for player in view.roster.players.values()}
    return replace(results, absences=dict(absences), names=names)
