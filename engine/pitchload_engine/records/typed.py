"""Laying typed entries over what was imported."""

from datetime import date
from typing import Any

import pandas as pd

from pitchload_engine.domain.entries import Entry, Status


def corrections(entries: list[Entry]) -> dict[int, dict[str, Any]]:
    """By reading. A value of None goes back to what the file says."""
    found: dict[int, dict[str, Any]] = {}
    for one in entries:
        if one.kind == "correction" and one.record:
            values = found.setdefault(one.record, {})
            values |= one.values | ({"player_id": one.player_id} if one.values.get("moved") else {})
    return found


def _with_rows(frame: pd.DataFrame, rows: list[dict[str, Any]]) -> pd.DataFrame:
    if not rows:
        return frame
    added = pd.DataFrame([dict.fromkeys(frame.columns) | row for row in rows], dtype=object)
    return pd.concat([frame, added.astype(frame.dtypes)], ignore_index=True)


def readings(imported: pd.DataFrame, entries: list[Entry]) -> pd.DataFrame:
    """With typed sessions added, reassigned ones moved and excluded ones gone."""
    typed = [
        {
            "player_id": one.player_id,
            "name_id": 0,
            "day": one.day.toordinal(),
            "record": one.record,
            "source_id": 0,
        }
        | one.values
        for one in entries
        if one.kind == "session"
    ]
    frame, corrected = _with_rows(imported, typed), corrections(entries)
    moved = {
        record: values["player_id"] for record, values in corrected.items() if "player_id" in values
    }
    if moved:
        frame["player_id"] = frame["record"].map(moved).fillna(frame["player_id"]).astype(int)
    return frame[
        ~frame["record"].isin(
            [record for record, values in corrected.items() if values.get("excluded")]
        )
    ]


def wellness(imported: pd.DataFrame, entries: list[Entry]) -> pd.DataFrame:
    typed = [
        {
            "player_id": one.player_id,
            "day": one.day.toordinal(),
            "record": 0,
            "item": item,
            "value": value,
        }
        for one in entries
        if one.kind == "wellness"
        for item, value in one.values.items()
    ]
    latest = _with_rows(imported, typed).drop_duplicates(["player_id", "day", "item"], keep="last")
    return latest.dropna(subset="value")


def statuses(entries: list[Entry]) -> list[Status]:
    def parsed(values: dict[str, Any]) -> dict[str, Any]:
        days = ("last_day", "return_from", "return_to")
        return values | {name: date.fromisoformat(values[name]) for name in days if values[name]}

    return [
        Status(one.player_id, first_day=one.day, **parsed(one.values))
        for one in entries
        if one.kind == "status"
    ]


def gaps(entries: list[Entry]) -> dict[tuple[int, date], str]:
    return {(one.player_id, one.day): one.values["was"] for one in entries if one.kind == "gap"}
