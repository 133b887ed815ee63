"""The unit of a table's top speeds, from what athletes can do and what its zones say they did."""

import numpy as np

from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import FASTEST_HUMAN_MPS, METRES_PER_SECOND
from pitchload_engine.readers.tables.identity import names_players
from pitchload_engine.readers.tables.table import Table

# The lowest limits that clubs give these zones: no one covers ground in one without reaching it.
_LOWEST_LIMIT_MPS = {"hsr_m": 4.0, "sprint_m": 5.0}
_SOME_METRES = 10.0
# No one runs faster than this in mph, and few squads stay below it in km/h.
_FASTEST_MPH = 22.0


def _is_contradicted(speeds_mps: Floats, read: dict[str, Floats]) -> bool:
    stated = speeds_mps > 0
    if 2 * np.sum(speeds_mps > FASTEST_HUMAN_MPS) > max(stated.sum(), 2):
        return True
    for name, limit in _LOWEST_LIMIT_MPS.items():
        ran = stated & (read.get(name, np.zeros(1)) > _SOME_METRES)
        if ran.sum() > 1 and 2 * np.sum(speeds_mps[ran] < limit) > ran.sum():
            return True
    return False


def _unstated_unit(
    table: Table, speeds: Floats, read: dict[str, Floats], imperial: bool
) -> tuple[str | None, str]:
    # Drills and warm-ups are slow in any unit; the faster rows tell the units apart.
    moving = speeds[speeds > 0]
    fast = float(np.quantile(moving, 0.75, method="lower"))
    if fast >= 23:
        return "km/h", "by their size"
    if fast <= 10.5:
        return None if imperial else "m/s", "by their size"
    if imperial:
        return "mph", "by their size"
    if fast < 12:
        return None, ""
    if _is_contradicted(speeds * METRES_PER_SECOND["km/h"], read):
        return "mph", "since in km/h they are too slow for its speed zones"
    zones = [read[name] for name in _LOWEST_LIMIT_MPS if name in read]
    is_easy_day = bool(zones) and all(np.nanmedian([0, *zone]) < 50 for zone in zones)
    is_squad = names_players(table) and len(moving) > 2
    is_slow = np.quantile(moving, 0.95, method="lower") <= _FASTEST_MPH
    return None if is_squad and is_slow and not is_easy_day else "km/h", "by their size"


def _could_be_yards(table: Table) -> bool:
    if "distance_m" not in table or table.answers.distance_unit:
        return False
    pace = table.header_of("pace") if "pace" in table else None
    is_metric = pace and (pace.unit == "m/min" or "meterage" in pace.ideas)
    return not is_metric and table.header_of("distance_m").unit is None


def read_top_speeds(table: Table, read: dict[str, Floats], imperial: bool) -> Floats:
    """In m/s. `read` holds the table's distances, in metres."""
    speeds, stated = table.numbers(table.layout.columns["max_speed_mps"][0])
    if not any(speeds > 0):
        return speeds
    about = f"'{table.title_of('max_speed_mps')}' (about {np.median(speeds[speeds > 0]):.1f})"
    if stated in METRES_PER_SECOND:
        if not _is_contradicted(speeds * METRES_PER_SECOND[stated], read):
            return speeds * METRES_PER_SECOND[stated]
        unit = None
        text = f"Beside its other figures, {about} cannot be in {stated}. In what unit is it?"
    else:
        unit, why = _unstated_unit(table, speeds, read, imperial)
        text = f"In what unit is {about}?"
        if unit and not table.answers.speed_unit:
            table.notes.append(f"Its top speeds state no unit: read as {unit}, {why}.")
    unit = table.answers.speed_unit or unit
    if unit is None:
        table.ask("speed_unit", text)
    elif unit == "mph" and not imperial and _could_be_yards(table):
        table.ask("distance_unit", "Its top speeds are in mph. In what unit are its distances?")
    return speeds * METRES_PER_SECOND[unit or "m/s"]
