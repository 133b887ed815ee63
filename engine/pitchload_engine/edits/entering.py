"""Checking what is typed about the week, and turning it into entries."""

from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from typing import Any

import pandas as pd

from pitchload_engine.domain.entries import (
    GAPS,
    NEEDS_CLEARING,
    STATUSES,
    UNRECORDED,
    Entry,
    Status,
)
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.readings import ESTIMATED, SESSION_TYPES, TYPED, TYPED_EXTRA
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.edits.deciding import LONGEST_SESSION_MINUTES
from pitchload_engine.workload.availability import availability, in_force

Typed = tuple[str, list[Entry]]
"""A summary for the list of changes, and its entries."""
HIGHEST = {"played_minutes": METRICS["minutes"].highest, "minutes_cap": LONGEST_SESSION_MINUTES}
HIGHEST |= (
    {key: metric.highest for key, metric in METRICS.items()}
    | dict.fromkeys(WELLNESS_ITEMS, 100)
    | {"sleep_hours": 24}
)


@dataclass(frozen=True)
class DayRow:
    """What changed in one row of the day's grid. `readings` are those behind its session."""

    player_id: int
    readings: tuple[int, ...]
    values: dict[str, float | None]


def _check(values: dict[str, Any]) -> None:
    for name, value in values.items():
        if name in HIGHEST and value is not None and not 0 <= value <= HIGHEST[name]:
            raise FieldError(name, f"Give a number from 0 to {HIGHEST[name]:g}.")
    if values.get("session_type") not in (None, *SESSION_TYPES):
        raise FieldError("session_type", "A session is a match, training or rehab.")


def _who_and_when(records: Records, player_id: int, day: date) -> str:
    return f"{records.players[player_id].name}, {day_text(day)}"


def _on(records: Records, day: date) -> pd.DataFrame:
    return records.sessions[
        (records.sessions["day"] == day.toordinal()) & records.sessions["happened"]
    ]


def _until_cleared(one: Status, today: date) -> Status:
    """A last day that is not yet over only says when the player is expected back."""
    if one.status not in NEEDS_CLEARING or not one.last_day or one.last_day < today:
        return one
    if one.return_from or one.return_to:
        return replace(one, last_day=None)
    back = one.last_day + timedelta(days=1)
    return replace(one, last_day=None, return_from=back, return_to=back)


def status(records: Records, one: Status) -> Typed:
    if one.last_day and one.last_day < one.first_day:
        raise FieldError("last_day", "The last day cannot be before the first.")
    one = _until_cleared(one, records.today)
    values = {
        name: value for name, value in asdict(one).items() if name not in ("player_id", "first_day")
    }
    _check(values)
    if one.status == "full" and one.first_day > records.today:
        before = availability(records, in_force(records), one.player_id, one.first_day, [])
        if before.status in NEEDS_CLEARING:
            raise FieldError(
                "first_day",
                "A player cannot be cleared ahead of the day. Give an expected return instead.",
            )
    expected = [day for day in (one.first_day, one.return_from, one.return_to) if day]
    if expected != sorted(expected):
        raise FieldError(
            "return", "The earliest return must lie between the first day and the latest."
        )
    for injury in records.injuries:
        is_out = injury.tracks_return and injury.injury_date < one.first_day < (
            injury.return_date or date.max
        )
        if one.status == "full" and injury.player_id == one.player_id and is_out:
            raise FieldError(
                "status",
                f"The {injury.label} of {day_text(injury.injury_date)} has no return by then. "
                "Record the return on the Injuries page.",
            )
    return (
        f"{_who_and_when(records, one.player_id, one.first_day)}: {STATUSES[one.status].lower()}",
        [Entry("status", one.player_id, one.first_day, values)],
    )


def session(
    records: Records, player_id: int, day: date, values: dict[str, Any], today: date
) -> Typed:
    """It gives way to a file that brings the same session later, unless it is the day's second."""
    _check(values)
    if day > today:
        raise FieldError("day", "A session cannot be in the future. Plan it on the Plan page.")
    if not values.get("minutes"):
        raise FieldError("minutes", f"Give the minutes for {records.players[player_id].name}.")
    stream = TYPED_EXTRA if player_id in _on(records, day)["player_id"].to_numpy() else TYPED
    typed = values | {"stream": stream, "played_minutes": values["minutes"], "played_from": "sheet"}
    return f"{_who_and_when(records, player_id, day)}: session typed", [
        Entry("session", player_id, day, typed)
    ]


def correction(
    records: Records, readings: tuple[int, ...], values: dict[str, Any], move_to: int | None = None
) -> Typed:
    _check(values)
    found = records.sessions[records.sessions["record"].isin(readings)]
    if found.empty:
        raise FieldError("session", "That session is no longer in the club.")
    player_id, day = int(found["player_id"].iloc[0]), date.fromordinal(found["day"].iloc[0])
    done = "excluded" if values.get("excluded") else "corrected"
    if move_to not in (None, player_id):
        values, done = values | {"moved": True}, f"given to {records.players[move_to or 0].name}"
    return f"{_who_and_when(records, player_id, day)}: session {done}", [
        Entry("correction", move_to or player_id, day, values, record) for record in readings
    ]


def _like_team_mates(records: Records, player_id: int, day: date) -> Entry:
    """The day's best-attended session, among the player's own team if they have one.

    With no team-mate to go by, the load stays unknown.
    """
    others, own = _on(records, day), records.sessions
    others = others[
        (others["stream"] != ESTIMATED)
        & (others["session_type"] != "rehab")
        & (others["played_minutes"] > 0)
    ]
    teams = own.loc[
        (own["player_id"] == player_id) & (own["day"] <= day.toordinal()), "team"
    ].dropna()
    if len(teams):
        others = others[others["team"].isna() | (others["team"] == teams.iloc[-1])]
    if others.empty:
        return Entry("gap", player_id, day, {"was": UNRECORDED})
    named = ["session_type", "team", "title"]
    group = max((group for _, group in others.groupby(named, dropna=False)), key=len)
    if group["session_type"].iloc[0] == "match":
        raise FieldError(
            "gaps",
            f"Minutes in the match of {day_text(day)} cannot be guessed. Type the session instead.",
        )
    values = {str(name): value for name, value in group[named].iloc[0].items() if pd.notna(value)}
    return Entry(
        "session",
        player_id,
        day,
        {"stream": ESTIMATED, "minutes": float(group["played_minutes"].median()), **values},
    )


def gaps(records: Records, cells: list[tuple[int, date]], was: str) -> Typed:
    entries = [
        _like_team_mates(records, *cell)
        if was == "estimated"
        else Entry("gap", *cell, {"was": was})
        for cell in cells
    ]
    which = (
        _who_and_when(records, *cells[0])
        if len(cells) == 1
        else f"{count(len(cells), 'gap')} from {day_text(min(day for _, day in cells))}"
    )
    return f"{which}: {GAPS.get(was, GAPS['estimated']).lower()}", entries


def day_grid(records: Records, day: date, rows: list[DayRow], today: date) -> Typed:
    entries = []
    for row in rows:
        _check(row.values)
        answers = {name: value for name, value in row.values.items() if name in WELLNESS_ITEMS}
        effort = {name: value for name, value in row.values.items() if name not in answers}
        if answers:
            entries.append(Entry("wellness", row.player_id, day, answers))
        if effort and row.readings:
            entries += correction(records, row.readings, effort)[1]
        elif effort:
            entries += session(
                records,
                row.player_id,
                day,
                {"minutes": effort.get("played_minutes"), "rpe": effort.get("rpe")},
                today,
            )[1]
    return f"RPE and wellness for {count(len(rows), 'player')}, {day_text(day)}", entries
