"""Laying typed sessions, corrections and wellness answers over what was imported."""

from typing import Any

import pandas as pd

from pitchload_engine.domain.entries import Correction, TypedSession, TypedWellness
from pitchload_engine.domain.readings import ESTIMATED


def _with_rows(frame: pd.DataFrame, rows: list[dict[str, Any]]) -> pd.DataFrame:
    if not rows:
        return frame
    added = pd.DataFrame([dict.fromkeys(frame.columns) | row for row in rows], dtype=object)
    return pd.concat([frame, added.astype(frame.dtypes)], ignore_index=True)


def _reading(session: TypedSession) -> dict[str, Any]:
    row = {
        "player_id": session.player_id,
        "name_id": 0,
        "day": session.day.toordinal(),
        "record": session.record,
        "source_id": 0,
        "stream": session.stream,
        "session_type": session.session_type,
        "title": session.title,
        "team": session.team,
        **session.figures,
    }
    if session.stream != ESTIMATED:
        row |= {"played_minutes": session.figures["minutes"], "played_from": "sheet"}
    return row


def readings(
    imported: pd.DataFrame, typed: list[TypedSession], corrections: list[Correction]
) -> pd.DataFrame:
    """With typed sessions added, reassigned ones moved and excluded ones gone."""
    frame = _with_rows(imported, list(map(_reading, typed)))
    if moved := {made.record: made.player_id for made in corrections if made.moved}:
        frame["player_id"] = frame["record"].map(moved).fillna(frame["player_id"]).astype(int)
    return frame[~frame["record"].isin([made.record for made in corrections if made.excluded])]


def wellness(imported: pd.DataFrame, typed: list[TypedWellness]) -> pd.DataFrame:
    rows = [
        {
            "player_id": session.player_id,
            "day": session.day.toordinal(),
            "record": 0,
            "item": item,
            "value": value,
        }
        for session in typed
        for item, value in session.answers.items()
    ]
    latest = _with_rows(imported, rows).drop_duplicates(["player_id", "day", "item"], keep="last")
    return latest.dropna(subset="value")
