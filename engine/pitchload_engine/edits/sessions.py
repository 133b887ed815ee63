"""Typing and correcting sessions and wellness answers, and accounting for gaps."""

from collections.abc import Sequence
from datetime import date
from types import EllipsisType

import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.drafts import added, amended
from pitchload_engine.domain.entries import (
    Correction,
    Gap,
    GapAnswer,
    TypedSession,
    TypedWellness,
)
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Action, Draft
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.readings import ESTIMATED, TYPED, TYPED_EXTRA
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.limits import check_numbers
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View

FIGURES = ("played_minutes", *METRICS)
"""What can be corrected of a session, beside its type and its player."""


class DayRow(Struct, frozen=True):
    """What changed in one row of the day's grid. `readings` are those behind its session."""

    player_id: int
    readings: tuple[int, ...]
    values: dict[str, float | None]


def _check(session_type: object, figures: dict[str, float | None], own: Sequence[str] = ()) -> None:
    for name in figures.keys() - {*FIGURES, *own}:
        raise FieldError(name, f"A session has no figure called '{name}'.")
    check_numbers({name: value for name, value in figures.items() if name not in own})
    if session_type not in (None, ..., *SessionType):
        raise FieldError("session_type", "A session is a match, training or rehab.")


def _on(records: Records, day: date) -> pd.DataFrame:
    sessions = records.sessions
    return sessions[(sessions["day"] == day.toordinal()) & sessions["happened"]]


def add(
    view: View,
    /,
    player_id: int,
    day: date,
    session_type: str | None = None,
    **figures: float | None,
) -> list[Draft]:
    """It gives way to a file that brings the same session later, unless it is the day's second."""
    _check(session_type, figures)
    records = load(view)
    if day > view.today:
        raise FieldError("day", "A session cannot be in the future. Plan it on the Plan page.")
    if not figures.get("minutes"):
        raise FieldError("minutes", f"Give the minutes for {records.players[player_id].name}.")
    stream = TYPED_EXTRA if player_id in _on(records, day)["player_id"].to_numpy() else TYPED
    stated = {name: value for name, value in figures.items() if value is not None}
    return [added(TypedSession(player_id, day, stream, stated, session_type))]


def correct(
    view: View,
    /,
    readings: tuple[int, ...],
    move_to: int | None = None,
    *,
    session_type: str | EllipsisType | None = ...,
    excluded: bool = False,
    **figures: float | None,
) -> list[Draft]:
    """What is not given stays as it is. None goes back to what the files say."""
    _check(session_type, figures, load(view).own_measures)
    sessions = load(view).sessions
    found = sessions[sessions["record"].isin(readings)]
    if found.empty:
        raise FieldError("session", "That session is no longer in the club.")
    player_id, day = int(found["player_id"].iloc[0]), date.fromordinal(found["day"].iloc[0])
    held, drafts = {correction.record: correction for correction in view.of(Correction)}, []
    for record in readings:
        before = replace(held.get(record, Correction(player_id, day, record)), player_id=player_id)
        stated = before.figures | figures
        after = replace(
            before,
            player_id=move_to or player_id,
            session_type=before.session_type if session_type is ... else session_type,
            excluded=excluded,
            figures={name: value for name, value in stated.items() if value is not None},
        )
        # Each stands alone, so that any one of a session's corrections can be undone.
        drafts += [
            replace(draft, action=Action.ADD, fields={"day": day.isoformat()} | draft.fields)
            for draft in amended(before, after)
        ]
    return drafts


def _like_team_mates(records: Records, player_id: int, day: date) -> TypedSession | Gap:
    """The day's best-attended session, among the player's own team if they have one.

    With no team-mate to go by, the load stays unknown.
    """
    others, own = _on(records, day), records.sessions
    others = others[
        (others["stream"] != ESTIMATED)
        & (others["session_type"] != SessionType.REHAB)
        & (others["played_minutes"] > 0)
    ]
    teams = own.loc[
        (own["player_id"] == player_id) & (own["day"] <= day.toordinal()), "team"
    ].dropna()
    if len(teams):
        others = others[others["team"].isna() | (others["team"] == teams.iloc[-1])]
    if others.empty:
        return Gap(player_id, day, GapAnswer.UNRECORDED)
    named = ["session_type", "team", "title"]
    group = max((group for _, group in others.groupby(named, dropna=False)), key=len)
    if group["session_type"].iloc[0] == SessionType.MATCH:
        raise FieldError(
            "gaps",
            f"Minutes in the match of {day_text(day)} cannot be guessed. Type the session instead.",
        )
    values = {str(name): value for name, value in group[named].iloc[0].items() if pd.notna(value)}
    minutes = float(group["played_minutes"].median())
    return TypedSession(player_id, day, ESTIMATED, {"minutes": minutes}, **values)


def resolve_gaps(view: View, cells: list[tuple[int, date]], was: str) -> list[Draft]:
    if was == GapAnswer.ESTIMATED:
        records = load(view)
        return [added(_like_team_mates(records, *cell)) for cell in cells]
    return [added(Gap(*cell, GapAnswer(was))) for cell in cells]


def type_day(view: View, day: date, rows: list[DayRow]) -> list[Draft]:
    drafts = []
    for row in rows:
        check_numbers(row.values)
        answers = {name: value for name, value in row.values.items() if name in WELLNESS_ITEMS}
        effort = {name: value for name, value in row.values.items() if name not in answers}
        if answers:
            drafts.append(added(TypedWellness(row.player_id, day, answers)))
        if effort and row.readings:
            drafts += correct(view, row.readings, None, session_type=..., excluded=False, **effort)
        elif effort:
            minutes, rpe = effort.get("played_minutes"), effort.get("rpe")
            drafts += add(view, row.player_id, day, minutes=minutes, rpe=rpe)
    return drafts
