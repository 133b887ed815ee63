"""Who could be picked on a day, from the injuries, illnesses, duties and statuses on record."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.records import Records

_DAY = timedelta(days=1)
_FROM_THE_LOG = "From the injury log"


def _back_afterwards(one: Status) -> Status:
    if one.status == "full" or not one.last_day or one.return_from or one.return_to:
        return one
    return replace(one, return_from=one.last_day + _DAY, return_to=one.last_day + _DAY)


def _logged_illnesses(records: Records) -> Iterator[Status]:
    """Each lasts until its return or, with none stated, the player's next session.

    A status typed for its first day or later ends it.
    """
    sessions = records.sessions
    still_open = {one.player_id for one in records.illnesses if not one.return_date}
    theirs = sessions["happened"] & sessions["player_id"].isin(still_open)
    trained = dict(list(sessions["day"][theirs].groupby(sessions["player_id"][theirs])))
    for one in records.illnesses:
        ends = [
            typed.first_day
            for typed in records.statuses
            if typed.player_id == one.player_id and typed.first_day >= one.first_day
        ]
        if one.return_date:
            ends.append(one.return_date)
        elif one.player_id in trained:
            days = trained[one.player_id].to_numpy()
            ends += map(date.fromordinal, np.sort(days[days > one.first_day.toordinal()])[:1])
        last_day = min(ends) - _DAY if ends else None
        back = one.return_date or one.expected_return
        yield Status(one.player_id, "ill", one.first_day, last_day, None, back, back, _FROM_THE_LOG)


def in_force(records: Records) -> list[Status]:
    """A status with no last day ends at the next such status or the next injury.

    Being out or in rehab with an injury also ends at its return.
    """
    found = []
    following: dict[int, date] = {}
    for one in reversed(records.statuses):
        if one.last_day:
            found.append(_back_afterwards(one))
            continue
        own = [injury for injury in records.injuries if injury.player_id == one.player_id]
        ends = [
            injury.injury_date
            for injury in own
            if injury.injury_date > one.first_day and injury.days_lost != 0
        ]
        returns = [
            injury.return_date or date.max
            for injury in own
            if injury.tracks_return and injury.injury_date <= one.first_day
        ]
        if one.status in ("out", "rehab") and max(returns, default=date.min) > one.first_day:
            ends.append(max(returns))
        end = min([following.get(one.player_id, date.max), *ends])
        following[one.player_id] = min(following.get(one.player_id, date.max), one.first_day)
        found.append(one if end == date.max else replace(one, last_day=end - _DAY))
    return [*reversed(found), *_logged_illnesses(records)]


def _while_injured(typed: Status, injuries: list[Injury]) -> Status:
    onset = max(one.injury_date for one in injuries)
    if typed.status not in ("modified", "rehab", "out") or typed.first_day < onset:
        typed = Status(typed.player_id, "out", onset)
    expected = [one.expected_return for one in injuries if one.expected_return]
    if typed.return_from or typed.return_to or len(expected) < len(injuries):
        return typed
    return replace(typed, return_from=max(expected), return_to=max(expected))


def availability(
    records: Records, statuses: list[Status], player_id: int, day: date, injuries: list[Injury]
) -> Status:
    """`injuries` are those that still keep the player out."""
    typed = next(
        (
            one
            for one in reversed(statuses)
            if one.player_id == player_id and one.first_day <= day <= (one.last_day or date.max)
        ),
        Status(player_id, "full", day),
    )
    if injuries:
        return _while_injured(typed, injuries)
    for duty in records.duties:
        if duty.player_id == player_id and duty.first_day <= day <= duty.last_day:
            return _back_afterwards(
                Status(player_id, "away", duty.first_day, duty.last_day, note="International duty")
            )
    return typed
