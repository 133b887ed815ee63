"""Checking a reading against itself. What does not add up becomes a question."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

import numpy as np

from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.text import count, day_text, fold, some
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import METRES
from pitchload_engine.readers.kinds.grouping import kinds
from pitchload_engine.readers.kinds.measures import LARGEST_KM, ratio, typical
from pitchload_engine.readers.kinds.splits import Assembled
from pitchload_engine.readers.tables.table import Table

# Metres a minute of a squad's typical session, from a walk-through to a track session.
_SQUAD_PACE = (8.0, 260.0)
_MOST_MATCHES_A_WEEK = 3
_MOST_SESSIONS_A_DAY = 4
_LONGEST_ADDED_MINUTES = 300
_FURTHEST_M = {"match": 20_000.0, "training": 15_000.0}
_ROWS_FOR_A_RECORD = 5


@dataclass(frozen=True)
class Sessions:
    """A table's sessions as they would be stored: a value in each for every session."""

    assembled: list[Assembled]
    names: list[str]
    days: list[date]
    types: list[str | None]
    values: dict[str, Floats]


def check_sessions(table: Table, sessions: Sessions, by_row: dict[str, Floats]) -> None:
    doubts = {
        "pace": _pace(table, sessions, by_row),
        "drills": _drills(sessions),
        "matches": _matches(table, sessions),
        "players": _players(table, sessions),
    }
    for check, doubt in doubts.items():
        if doubt and check not in table.answers.confirmed:
            text = f"{doubt} If it is misread, change what its columns are read as. Is it right?"
            table.ask("confirmed", text, check, {"yes": "It is right as read"})
    _settle_unusual(table, sessions)


def _pace(table: Table, sessions: Sessions, by_row: dict[str, Floats]) -> str | None:
    if "distance_m" not in table:
        return None
    title = table.title_of("distance_m")
    if "pace" in table:
        pace, _ = table.numbers(table.layout.columns["pace"][0])
        read = [ratio(by_row["distance_m"], by_row[name]) for name in ("minutes", "played")]
        factors = [
            ratio(pace * by_row[name], by_row["distance_m"]) * unit
            for name in ("minutes", "played")
            for unit in (1, METRES["yd"], METRES["km"])
        ]
        # Vendors leave pauses out of a pace, so only a large gap tells.
        if any(f > 0 for f in factors) and not any(0.75 < f < 1.6 for f in factors):
            return (
                f"'{title}' comes to {np.nanmax(read):,.0f} m a minute, but "
                f"'{table.title_of('pace')}' says {typical(pace):,.0f}."
            )
    found = ratio(sessions.values["distance_m"], sessions.values["minutes"])
    if len(set(sessions.names)) > 2 and (found < _SQUAD_PACE[0] or found > _SQUAD_PACE[1]):
        return f"'{title}' comes to {found:,.0f} m a minute in a typical session."
    return None


def _drills(sessions: Sessions) -> str | None:
    listed = [one for one in sessions.assembled if one.uncounted and len(one.counted) == 1]
    smaller = doubled = 0
    for (whole,), drills in listed:
        smaller += any(drill.distance_m > 1.1 * whole.distance_m > 0 for drill in drills)
        metres, minutes = sum(d.distance_m for d in drills), sum(d.minutes for d in drills)
        doubled += whole.distance_m > 1.8 * metres > 0 and minutes > 0.95 * whole.minutes
    if 2 * smaller > len(listed):
        return "Its whole-session rows cover less ground than one of their own drills."
    if 2 * doubled > len(listed):
        return "Its sessions cover about twice the ground of their drills, in the same time."
    added = np.array([len(one.counted) > 1 for one in sessions.assembled])
    minutes, metres = (typical(sessions.values[name][added]) for name in ("minutes", "distance_m"))
    if minutes > _LONGEST_ADDED_MINUTES or metres > _FURTHEST_M["training"]:
        total = f"{metres / 1000:.1f} km" if metres > 0 else f"{minutes:.0f} minutes"
        return f"Its periods add up to {total} in a typical session, so they may overlap."
    return None


def _matches(table: Table, sessions: Sessions) -> str | None:
    stated = kinds(table)
    weeks: dict[tuple[str, int], set[date]] = defaultdict(set)
    reasons = set()
    for one, name, day, kind in zip(
        sessions.assembled, sessions.names, sessions.days, sessions.types, strict=True
    ):
        if kind == "match":
            weeks[name, (day.toordinal() - 1) // 7].add(day)
            reasons.add(fold(stated[one.counted[0].row]))
    # A league's own table says "match" on every row, and some leagues do play four a week.
    if reasons <= {"match", "game", *map(fold, table.answers.types)}:
        return None
    crowded = [days for days in weeks.values() if len(days) > _MOST_MATCHES_A_WEEK]
    if 4 * len(crowded) > len(weeks):
        days = max(crowded, key=len)
        return f"It is read as {len(days)} match days in the week of {day_text(min(days))}."
    return None


def _players(table: Table, sessions: Sessions) -> str | None:
    a_day = Counter(zip(sessions.names, sessions.days, strict=True))
    most = int(np.median(list(a_day.values())))
    if most > _MOST_SESSIONS_A_DAY:
        (name, day), times = a_day.most_common(1)[0]
        return (
            f"{name} has {times} sessions on {day_text(day)}, so its rows may be several "
            "players, or drills."
        )
    players, days = len(set(sessions.names)), len(set(sessions.days))
    if days >= 5 and players > 40 and players > 0.9 * len(sessions.names):
        return f"It names {players:,} players over {days} days, and hardly any of them twice."
    return None


def _usual_distances(sessions: Sessions) -> Floats:
    """Each player's median, or the squad's for one with few sessions here."""
    metres = sessions.values["distance_m"]
    usual = np.full(len(metres), typical(metres[metres > LARGEST_KM]))
    rows_of: dict[str, list[int]] = defaultdict(list)
    for index, name in enumerate(sessions.names):
        rows_of[name].append(index)
    for rows in rows_of.values():
        if len(rows) >= _ROWS_FOR_A_RECORD:
            usual[rows] = typical(metres[rows])
    return usual


def _settle_unusual(table: Table, sessions: Sessions) -> None:
    """A distance far outside the player's record: 9.4 among metres, or 19 km in training."""
    values = sessions.values
    metres = values["distance_m"]
    furthest = np.array([_FURTHEST_M.get(k or "", _FURTHEST_M["training"]) for k in sessions.types])
    if not np.any((metres > furthest) | ((metres > 0) & (metres < LARGEST_KM))):
        return
    usual = _usual_distances(sessions)
    # A unit that lay on the bench also shows a few metres, but no speed and no load.
    is_still = (
        (values["max_speed_mps"] < 3) | (values["minutes"] < 10) | (values["player_load"] < 9)
    )
    in_km = (metres * 1000 > 0.3 * usual) & (metres * 1000 < 3 * usual) & ~is_still
    too_far = (metres > furthest) & (metres > 2 * usual)
    odd = np.flatnonzero(in_km | too_far).tolist()
    rows = [sessions.assembled[index].counted[0].row for index in odd]
    if odd and table.answers.unusual is None:
        cases = [
            f"{sessions.names[i]} has {metres[i]:,.{0 if too_far[i] else 1}f} m on "
            f"{day_text(sessions.days[i])} (row {table.row_numbers[row]}; usually {usual[i]:,.0f})"
            for i, row in zip(odd, rows, strict=True)
        ]
        options = {"keep": "They are right", "drop": "Leave those distances out"}
        options |= {"km": "The small ones are kilometres"} if in_km.any() else {}
        text = f"{count(len(odd), 'distance is', 'distances are')} far from the usual: "
        table.ask("unusual", f"{text}{some(cases, 6)}.", options=options)
    elif table.answers.unusual == "km":
        metres[in_km] *= 1000
        table.note_rows(
            "Read as kilometres", [r for i, r in zip(odd, rows, strict=True) if in_km[i]]
        )
    elif table.answers.unusual == "drop":
        metres[odd] = math.nan
        table.note_rows(f"{METRICS['distance_m'].label} left out as far from the usual", rows)
