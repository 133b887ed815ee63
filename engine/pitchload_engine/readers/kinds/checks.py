"""Checking a reading against itself. What does not add up becomes a question."""

import math
from collections import Counter, defaultdict
from datetime import date

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.questions import Answers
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
MOST_SESSIONS_A_DAY = 4
_LONGEST_ADDED_MINUTES = 300
_FURTHEST_MATCH_M, _FURTHEST_TRAINING_M = 20_000.0, 15_000.0
_ROWS_FOR_A_RECORD = 5
_MOST_LISTED = 12


class Sessions(Struct, frozen=True):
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
    listed = [
        session for session in sessions.assembled if session.uncounted and len(session.counted) == 1
    ]
    smaller = doubled = 0
    for (whole,), drills in listed:
        smaller += any(drill.distance_m > 1.1 * whole.distance_m > 0 for drill in drills)
        metres, minutes = sum(d.distance_m for d in drills), sum(d.minutes for d in drills)
        doubled += whole.distance_m > 1.8 * metres > 0 and minutes > 0.95 * whole.minutes
    if 2 * smaller > len(listed):
        return "Its whole-session rows cover less ground than one of their own drills."
    if 2 * doubled > len(listed):
        return "Its sessions cover about twice the ground of their drills, in the same time."
    added = np.array([len(session.counted) > 1 for session in sessions.assembled])
    minutes, metres = (typical(sessions.values[name][added]) for name in ("minutes", "distance_m"))
    if minutes > _LONGEST_ADDED_MINUTES or metres > _FURTHEST_TRAINING_M:
        total = f"{metres / 1000:.1f} km" if metres > 0 else f"{minutes:.0f} minutes"
        return f"Its periods add up to {total} in a typical session, so they may overlap."
    return None


def _matches(table: Table, sessions: Sessions) -> str | None:
    stated = kinds(table)
    weeks: dict[tuple[str, int], set[date]] = defaultdict(set)
    reasons = set()
    for session, name, day, kind in zip(
        sessions.assembled, sessions.names, sessions.days, sessions.types, strict=True
    ):
        if kind == SessionType.MATCH:
            weeks[name, (day.toordinal() - 1) // 7].add(day)
            reasons.add(fold(stated[session.counted[0].row]))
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
    if most > MOST_SESSIONS_A_DAY:
        (name, day), times = a_day.most_common(1)[0]
        return (
            f"{name} has {times} sessions on {day_text(day)}, so its rows may be several "
            "players, or drills."
        )
    players, days = len(set(sessions.names)), len(set(sessions.days))
    if days >= 5 and players > 40 and players > 0.9 * len(sessions.names):
        return f"It names {players:,} players over {days} days, and hardly any of them twice."
    return None


def _usual_distances(table: Table, sessions: Sessions, suspects: list[int]) -> Floats:
    """For each suspect: its player's median here, or else in the club, or else the squad's."""
    metres = sessions.values["distance_m"]
    rows_of: dict[str, list[int]] = defaultdict(list)
    for index, name in enumerate(sessions.names):
        rows_of[name].append(index)
    squad, usual = typical(metres[metres > LARGEST_KM]), {}
    for name in {sessions.names[index] for index in suspects}:
        own = metres[rows_of[name]]
        found = (
            typical(own) if len(own) >= _ROWS_FOR_A_RECORD else table.club.usual_distance_m(name)
        )
        usual[name] = found if found > 0 else squad
    return np.array([usual[sessions.names[index]] for index in suspects])


def _unusual(table: Table, sessions: Sessions) -> dict[int, float]:
    """Sessions whose distance is far outside the player's record, each with the usual one."""
    values = sessions.values
    metres = values["distance_m"]
    is_match = [kind == SessionType.MATCH for kind in sessions.types]
    furthest = np.where(is_match, _FURTHEST_MATCH_M, _FURTHEST_TRAINING_M)
    # A unit that lay on the bench also shows a few metres, but no speed and no load.
    is_still = (
        (values["max_speed_mps"] < 3) | (values["minutes"] < 10) | (values["player_load"] < 9)
    )
    is_tiny = (metres > 0) & (metres < LARGEST_KM) & ~is_still
    suspects = np.flatnonzero((metres > furthest) | is_tiny).tolist()
    if not suspects:
        return {}
    usual = _usual_distances(table, sessions, suspects)
    return {
        index: float(middle)
        for index, middle in zip(suspects, usual, strict=True)
        if metres[index] > 2 * middle or 0.3 < metres[index] * 1000 / middle < 3
    }


def _settle_unusual(table: Table, sessions: Sessions) -> None:
    """9.4 among metres, or 19 km in training."""
    metres, answers = sessions.values["distance_m"], table.answers
    cases, changed, rulings = [], defaultdict(list), {}
    options = {"keep": "They are right", "drop": "Leave those distances out"}
    for index, usual in _unusual(table, sessions).items():
        row, is_tiny = sessions.assembled[index].counted[0].row, metres[index] < usual
        key = f"{sessions.days[index]} {metres[index]:.1f}"
        ruling = answers.unusual or answers.unusual_before.get(key)
        if ruling is None:
            cases.append(
                f"{sessions.names[index]} has {metres[index]:,.{int(is_tiny)}f} m on "
                f"{day_text(sessions.days[index])} (row {table.row_numbers[row]}; usually "
                f"{usual:,.0f} m)"
            )
            options |= {"km": "The small ones are kilometres"} if is_tiny else {}
            continue
        rulings[key] = ruling
        if ruling == "drop" or (ruling == "km" and is_tiny):
            metres[index] *= 1000 if ruling == "km" else math.nan
            changed[ruling].append(row)
    if cases:
        text = f"{count(len(cases), 'distance is', 'distances are')} far from the usual: "
        table.ask("unusual", f"{text}{some(cases, _MOST_LISTED)}.", options=options)
    table.learned = Answers(unusual_before=rulings)
    table.note_rows("Read as kilometres", changed["km"])
    table.note_rows("Distance left out as far from the usual", changed["drop"])
