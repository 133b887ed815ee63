"""Who could be picked on a day, from the injuries, illnesses, duties and statuses on record."""

from datetime import date, timedelta

from pitchload_engine.domain.concussion import StandDown, stand_down
from pitchload_engine.domain.entries import Hold, Status
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace

_DAY = timedelta(days=1)
_FROM_THE_LOG = "From the injury log"
_ASKED_FOR = timedelta(days=7)
"""How long someone who trains during an imported illness stays ill, and is asked about."""


def _back_afterwards(status: Status) -> Status:
    if (
        status.status == Availability.FULL
        or not status.last_day
        or status.return_from
        or status.return_to
    ):
        return status
    return replace(status, return_from=status.last_day + _DAY, return_to=status.last_day + _DAY)


def first_session_after(records: Records, player_id: int, day: date) -> date | None:
    players, days = records.trained_on
    later = days[(players == player_id) & (days > day.toordinal())]
    return date.fromordinal(later.min()) if later.size else None


def keeping_out(records: Records, day: date) -> list[Injury]:
    """The injuries that keep a player out on a day, that day's included.

    From a log with no returns, an injury lasts until the player's next session.
    """
    found = []
    for injury in records.injuries:
        back = injury.return_date
        if injury.injury_date > day or injury.days_lost == 0:
            continue
        if back is None and not injury.tracks_return:
            back = first_session_after(records, injury.player_id, injury.injury_date)
        if back is None or day < back:
            found.append(injury)
    return found


def illness_status(records: Records, illness: Illness, asked_for: timedelta) -> Status:
    """It lasts until its return, or until a status typed for its first day or later.

    Many logs never give a return, so an imported one also ends `asked_for` after the next session.
    """
    player_id, first_day = illness.player_id, illness.first_day
    ends = [
        typed.first_day
        for typed in records.statuses
        if typed.player_id == player_id and typed.first_day >= first_day
    ]
    if illness.return_date:
        ends.append(illness.return_date)
    elif not illness.is_typed and (trained := first_session_after(records, player_id, first_day)):
        ends.append(trained + asked_for)
    last_day = min(ends) - _DAY if ends else None
    back = illness.return_date or illness.expected_return
    note = illness.diagnosis or (None if illness.is_typed else _FROM_THE_LOG)
    return Status(player_id, Availability.ILL, first_day, last_day, None, back, back, note)


def in_force(records: Records) -> list[Status]:
    """A status with no last day ends at the next such status or the next injury.

    Being out or in rehab with an injury also ends at its return.
    """
    found = []
    following: dict[int, date] = {}
    for status in reversed(records.statuses):
        if status.last_day:
            found.append(_back_afterwards(status))
            continue
        own = records.injuries_of[status.player_id]
        ends = [
            injury.injury_date
            for injury in own
            if injury.injury_date > status.first_day and injury.days_lost != 0
        ]
        returns = [
            injury.return_date or date.max
            for injury in own
            if injury.tracks_return and injury.injury_date <= status.first_day
        ]
        if (
            status.status in (Availability.OUT, Availability.REHAB)
            and max(returns, default=date.min) > status.first_day
        ):
            ends.append(max(returns))
        end = min([following.get(status.player_id, date.max), *ends])
        following[status.player_id] = min(
            following.get(status.player_id, date.max), status.first_day
        )
        found.append(status if end == date.max else replace(status, last_day=end - _DAY))
    ill = [illness_status(records, illness, timedelta()) for illness in records.illnesses]
    return [*reversed(found), *ill]


def _while_injured(typed: Status, injuries: list[Injury]) -> Status:
    onset = max(injury.injury_date for injury in injuries)
    if (
        typed.status not in (Availability.MODIFIED, Availability.REHAB, Availability.OUT)
        or typed.first_day < onset
    ):
        typed = Status(typed.player_id, Availability.OUT, onset)
    expected = [injury.expected_return for injury in injuries if injury.expected_return]
    if typed.return_from or typed.return_to or len(expected) < len(injuries):
        return typed
    return replace(typed, return_from=max(expected), return_to=max(expected))


def stand_down_on(records: Records, player_id: int, day: date) -> StandDown | None:
    """The one that holds longest."""
    every = (stand_down(injury, records.settings) for injury in records.concussions_of[player_id])
    holding = (held for held in every if held and held.holds_on(day))
    return max(holding, key=lambda held: held.ends, default=None)


def _stood_down(status: Status, held: StandDown) -> Status:
    """No expected return is earlier than its end, and none is made up from it."""
    if status.can_take_part:
        cap = status.minutes_cap
        status = Status(
            status.player_id, Availability.REHAB, held.injury.injury_date, held.ends - _DAY, cap
        )
    earliest, latest = (
        day and max(day, held.ends) for day in (status.return_from, status.return_to)
    )
    return replace(
        status, return_from=earliest, return_to=latest, note=held.text, hold=Hold.STAND_DOWN
    )


def awaiting_sign_off(records: Records, player_id: int, day: date) -> Injury | None:
    """An injury that is signed off for training, but not yet for play.

    Typing Full for a later day is a person's decision too, and ends the wait.
    """
    for injury in reversed(records.injuries_of[player_id]):
        to_train, to_play = injury.training_sign_off, injury.play_sign_off
        if to_train is None:
            continue
        ends = [
            typed.first_day
            for typed in records.statuses
            if (typed.player_id, typed.status) == (player_id, Availability.FULL)
            and typed.first_day > to_train.day
        ]
        if to_train.day <= day < min([to_play.day if to_play else date.max, *ends]):
            return injury
    return None


def _training_only(records: Records, status: Status, since: date, day: date) -> Status:
    return replace(
        status,
        status=Availability.REHAB
        if day in records.teams.fixtures(records.teams.name_of(status.player_id, day))
        else Availability.MODIFIED,
        first_day=since,
        note="Signed off to train, but not yet to play",
        hold=Hold.AWAITS_SIGN_OFF,
    )


def _on_record(records: Records, statuses: list[Status], player_id: int, day: date) -> Status:
    unanswered = [
        illness_status(records, illness, _ASKED_FOR)
        for illness in records.illnesses
        if illness.player_id == player_id and not illness.return_date
    ]
    return next(
        (
            status
            for status in reversed([*statuses, *unanswered])
            if status.player_id == player_id
            and status.first_day <= day <= (status.last_day or date.max)
        ),
        Status(player_id, Availability.FULL, day),
    )


def _unless_on_duty(records: Records, status: Status, day: date) -> Status:
    for duty in records.duties:
        if duty.player_id == status.player_id and duty.first_day <= day <= duty.last_day:
            away = Status(duty.player_id, Availability.AWAY, duty.first_day, duty.last_day)
            return _back_afterwards(replace(away, note="International duty"))
    return status


def availability(
    records: Records, statuses: list[Status], player_id: int, day: date, injuries: list[Injury]
) -> Status:
    """`injuries` are those that still keep the player out."""
    status = _on_record(records, statuses, player_id, day)
    status = _while_injured(status, injuries) if injuries else _unless_on_duty(records, status, day)
    if held := stand_down_on(records, player_id, day):
        return _stood_down(status, held)
    waiting = awaiting_sign_off(records, player_id, day) if status.can_take_part else None
    if waiting and waiting.training_sign_off:
        return _training_only(records, status, waiting.training_sign_off.day, day)
    return status
