"""A session table's numbers in metres, metres per second and minutes."""

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, DISTANCES, METRICS
from pitchload_engine.domain.questions import CHOICES
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import METRES, MINUTES
from pitchload_engine.readers.cells.durations import (
    LONGEST_SESSION_H,
    counts_minutes_first,
    parse_duration,
)
from pitchload_engine.readers.kinds.grouping import clocks
from pitchload_engine.readers.kinds.ratings import read_ratings
from pitchload_engine.readers.kinds.top_speeds import read_top_speeds
from pitchload_engine.readers.tables.table import Table

# A session's mean pace lies in this range for anyone from a goalkeeper to a cyclist.
_PACE_M_PER_MIN = (5.0, 600.0)
_FASTEST_MEAN_MPS = 20.0
# A typical distance below this, with no unit stated, is not in metres.
LARGEST_KM = 45


def typical(values: Floats) -> float:
    """The median of the positive values; NaN if there are none."""
    positive = values[values > 0]
    return float(np.median(positive)) if positive.size else np.nan


def ratio(above: Floats, below: Floats) -> float:
    """The typical one, over the rows where both are positive."""
    both = (above > 0) & (below > 0)
    return typical(above[both] / below[both])


def minutes_in(table: Table, index: int, name: str = "minutes") -> Floats:
    cells, header = table.column(index), table.layout.headers[index]
    distinct = [cell for cell in set(cells) if not isinstance(cell, int | float)]
    minutes_first = header.unit == "mm:ss" or (
        header.unit != "hh:mm" and counts_minutes_first(distinct)
    )
    spelled = {
        cell: found
        for cell in distinct
        if (found := parse_duration(cell, minutes_first)) is not None
    }
    bare, unit = table.numbers(
        index, ["" if cell in spelled else cell for cell in cells], large=header.unit == "s"
    )
    if unit not in MINUTES and _metres_for_each(table, bare) > _PACE_M_PER_MIN[1]:
        # So much ground in "4,200" of anything: the comma parts thousands of seconds.
        bare, _ = table.numbers(index, ["" if c in spelled else c for c in cells], large=True)
    if unit not in MINUTES:
        usual = table.layout.profile.units.get(name) if table.layout.profile else None
        unit = table.answers.duration_unit or usual
    if unit in MINUTES:
        bare = bare * MINUTES[unit]
    elif (middle := typical(bare)) > 0:
        factor, meaning = _by_size(middle, bare, name, _is_seconds_by_pace(table, bare))
        bare = bare * factor
        if meaning:
            table.notes.append(f"Its durations state no unit: read as {meaning}, by their size.")
    return np.array(
        [spelled.get(cell, value) for cell, value in zip(cells, bare.tolist(), strict=True)],
        dtype=float,
    )


def _metres_for_each(table: Table, durations: Floats) -> float:
    """The typical distance for one of whatever unit these are in; NaN if it is not known."""
    if "distance_m" not in table or not typical(durations) > 0:
        return np.nan
    index = table.layout.columns["distance_m"][0]
    is_long = table.layout.headers[index].unit in ("km", "mi")
    metres, _ = replace(table, notes=[]).numbers(index, large=not is_long)
    return ratio(metres, durations) if typical(metres) > LARGEST_KM and not is_long else np.nan


def _is_seconds_by_pace(table: Table, durations: Floats) -> bool:
    """Short drills in seconds are as large as long sessions in minutes, but cover little ground."""
    return typical(durations) >= 150 and 0.5 < _metres_for_each(table, durations) < 4


def _by_size(middle: float, values: Floats, name: str, is_slow: bool) -> tuple[float, str]:
    longest = float(np.nanmax(values))
    if middle > 60_000:
        return MINUTES["ms"], "milliseconds"
    if middle > LONGEST_SESSION_H * 60 or is_slow:
        return MINUTES["s"], "seconds"
    if longest < 0.25:
        return 1440.0, "fractions of a day"
    if longest <= 4 and name == "minutes" and np.nansum(values % 1):
        return MINUTES["h"], "hours"
    return 1.0, ""


def _is_imperial(table: Table) -> bool:
    return any(header.unit in ("yd", "mi", "mph", "yd/min") for header in table.layout.headers)


def _unit_by_pace(table: Table, distance: Floats, minutes: Floats) -> str | None:
    """A per-minute column in metres shows the unit of the total beside it."""
    if "pace" not in table:
        return None
    pace, unit = table.numbers(table.layout.columns["pace"][0])
    header = table.layout.headers[table.layout.columns["pace"][0]]
    size = ratio(pace * minutes, distance) * (METRES["yd"] if unit == "yd/min" else 1)
    found = next((name for name, metres in METRES.items() if abs(size / metres - 1) < 0.025), None)
    # A pace that states no unit agrees with any total in the same unit.
    is_stated = unit in ("m/min", "yd/min") or "meterage" in header.ideas
    return found if is_stated or found != "m" else None


def _distance_unit(table: Table, distance: Floats, minutes: Floats) -> str:
    """The unit of the distances that state none."""
    if table.answers.distance_unit:
        return table.answers.distance_unit
    imperial, size = _is_imperial(table), typical(distance)
    if unit := _unit_by_pace(table, distance, minutes):
        why = "as its per-minute column shows"
    elif size < LARGEST_KM and not size / typical(minutes) > 1 and np.nanmax(distance) < 150:
        unit, why = "mi" if imperial else "km", "by their size"
    elif imperial:
        unit, why = "yd", "like its other imperial columns"
    else:
        unit, why = "m", "the usual unit"
    spelled = CHOICES["distance_unit"][unit].lower()
    table.notes.append(f"Its distances state no unit: read as {spelled}, {why}.")
    return unit


def _read_distances(table: Table, minutes: Floats) -> tuple[dict[str, Floats], bool]:
    """Every distance in metres, and whether the table is imperial."""
    columns = {
        name: [
            table.numbers(index, large=table.layout.headers[index].unit not in ("km", "mi"))
            for index in table.layout.columns[name]
        ]
        for name in DISTANCES
        if name in table
    }
    total, unit = columns.get("distance_m", [(np.full(len(minutes), np.nan), None)])[0]
    unstated = any(
        u not in METRES and typical(v) > 0 for found in columns.values() for v, u in found
    )
    if unit not in METRES:
        unit = _distance_unit(table, total, minutes) if unstated else "m"
    read = {}
    for name, found in columns.items():
        parts = []
        for values, stated in found:
            # Beside a total in km, the short distances come in km or in metres.
            short = name != "distance_m" and unit in ("km", "mi") and bool(np.any(values > total))
            assumed = {"km": "m", "mi": "yd"}[unit] if short else unit
            parts.append(values * METRES[stated if stated in METRES else assumed])
        read[name] = _added(parts)
    return read, unit in ("yd", "mi") or _is_imperial(table)


def _added(parts: list[Floats]) -> Floats:
    return np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, axis=0))


def _minutes_without_a_column(table: Table, distances: dict[str, Floats]) -> Floats | None:
    if "pace" in table and "distance_m" in table:
        index = table.layout.columns["pace"][0]
        pace, unit = table.numbers(index)
        if unit not in ("m/min", "yd/min") and "meterage" not in table.layout.headers[index].ideas:
            is_yards = _is_imperial(table) or table.answers.distance_unit == "yd"
            unit = "yd/min" if is_yards else unit
        pace = np.where(pace > 0, pace, np.nan) * (METRES["yd"] if unit == "yd/min" else 1)
        minutes, origin = distances["distance_m"] / pace, f"distance and '{table.title_of('pace')}'"
    elif "start" in table and "end" in table:
        minutes, origin = (clocks(table, "end") - clocks(table, "start")) % 1440, "start and end"
    else:
        return None
    if not 1 <= typical(minutes) <= LONGEST_SESSION_H * 60:
        return None
    table.notes.append(f"It has no duration column: the minutes come from its {origin}.")
    return minutes


def read_measures(table: Table) -> dict[str, Floats]:
    """A column for every metric, and `played`. NaN is unknown."""
    unknown = np.full(len(table.rows), np.nan)
    read = {
        name: minutes_in(table, table.layout.columns[name][0], name)
        for name in ("minutes", "played")
        if name in table
    }
    distances, imperial = _read_distances(table, read.get("minutes", read.get("played", unknown)))
    if not read and (worked_out := _minutes_without_a_column(table, distances)) is not None:
        read["minutes"] = worked_out
    read |= distances
    if "max_speed_mps" in table:
        read["max_speed_mps"] = read_top_speeds(table, read, imperial)
    if "rpe" in table:
        read["rpe"] = read_ratings(table, "rpe")
    for name in METRICS.keys() - read.keys():
        if name in table:
            read[name] = _added(
                [table.numbers(i, large=name == "srpe")[0] for i in table.layout.columns[name]]
            )
    return {name: read.get(name, unknown).copy() for name in (*METRICS, "played")}


def check_plausible(table: Table, measures: dict[str, Floats]) -> None:
    """Refuse a table whose typical row is impossible: its unit must have been misread."""
    if 2 * np.sum(measures["rpe"] > METRICS["rpe"].highest) > np.sum(measures["rpe"] > 0):
        raise table.problem("its RPE is not on the 0-10 scale", "Convert it, or rename the column")
    distance = typical(measures["distance_m"])
    pace = ratio(measures["distance_m"], measures["minutes"])
    slowest, fastest = _PACE_M_PER_MIN
    if pace < slowest / 10 or pace > fastest or distance > METRICS["distance_m"].highest:
        found = f"{pace:,.1f} m a minute" if pace > 0 else f"{distance:,.0f} m"
        cause = f"a typical row comes to {found}, so a unit or the decimal mark is not as it seems"
        raise table.problem(
            cause, "State the units in the headers, as in 'Distance (km)' and 'Duration (min)'"
        )


def set_aside(table: Table, measures: dict[str, Floats]) -> None:
    """Make impossible values unknown, keeping the rest of their rows, and say so."""
    distance, minutes = measures["distance_m"], measures["minutes"]
    for name, values in measures.items():
        metric = METRICS.get(name, METRICS["minutes"])
        impossible = (values < 0) | (values > metric.highest)
        if name == "distance_m":
            impossible |= (minutes >= 1) & (values > minutes * 60 * _FASTEST_MEAN_MPS)
        elif name in DISTANCES:
            impossible |= (distance > 0) & (values > distance * 1.01 + 1)
        if impossible.any():
            indexes = np.flatnonzero(impossible).tolist()
            example = f"{values[indexes[0]]:,.1f} {metric.unit}"
            table.note_rows(
                f"Set aside as impossible, such as {metric.label.lower()} of {example}", indexes
            )
            values[impossible] = np.nan


def blank_false_zeros(measures: dict[str, Floats]) -> None:
    """A zero that a device writes for "not measured" is unknown. For whole sessions only."""
    distance = measures["distance_m"].copy()
    measures["hmld_m"][(measures["hmld_m"] == 0) & (distance > 2000)] = np.nan
    for name in ("distance_m", "player_load", "max_speed_mps", "hr_mean_bpm", "hr_max_bpm"):
        measures[name][measures[name] == 0] = np.nan
    # Indoors there is no distance, yet the accelerometer and the strap still work.
    for name in set(DEVICE_METRICS) - {"player_load", "hr_mean_bpm", "hr_max_bpm"}:
        measures[name][distance == 0] = np.nan
    is_unrated = (measures["rpe"] == 0) | (measures["srpe"] == 0)
    for name in ("rpe", "srpe"):
        measures[name][is_unrated & ~(measures["minutes"] > 0)] = np.nan
    measures["minutes"][(measures["minutes"] == 0) & ((distance >= 0) | is_unrated)] = np.nan
