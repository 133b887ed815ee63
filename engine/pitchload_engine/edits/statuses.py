"""Setting a player's availability."""

from datetime import date, timedelta

from pitchload_engine.domain.concussion import stand_down
from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.entries import NEEDS_CLEARING, Status
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.limits import check_numbers
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View
from pitchload_engine.workload.availability import availability, in_force


def _until_cleared(status: Status, today: date) -> Status:
    """A last day that is not yet over only says when the player is expected back."""
    if status.status not in NEEDS_CLEARING or not status.last_day or status.last_day < today:
        return status
    if status.return_from or status.return_to:
        return replace(status, last_day=None)
    back = status.last_day + timedelta(days=1)
    return replace(status, last_day=None, return_from=back, return_to=back)


def _check_can_be_full(view: View, player_id: int, day: date) -> None:
    if day > view.today:
        records = load(view)
        if availability(records, in_force(records), player_id, day, []).status in NEEDS_CLEARING:
            raise FieldError(
                "first_day",
                "A player cannot be cleared ahead of the day. Give an expected return instead.",
            )
    for injury in view.injuries:
        held = stand_down(injury, view.settings) if injury.player_id == player_id else None
        if held and held.holds_on(day):
            raise FieldError(
                "status", f"{held.text}. Only a named clinician can override it, in the case file."
            )
        is_out = injury.injury_date < day < (injury.return_date or date.max)
        if injury.player_id == player_id and injury.tracks_return and is_out:
            raise FieldError(
                "status",
                f"The {injury.label} of {day_text(injury.injury_date)} has no return by then. "
                "Record the return on the Injuries page.",
            )


def save(view: View, status: Status) -> list[Draft]:
    if status.last_day and status.last_day < status.first_day:
        raise FieldError("last_day", "The last day cannot be before the first.")
    if status.hold:  # A form was filled from what is worked out.
        status = replace(status, hold=None, note=None)
    status = _until_cleared(status, view.today)
    check_numbers({"minutes_cap": status.minutes_cap})
    expected = [day for day in (status.first_day, status.return_from, status.return_to) if day]
    if expected != sorted(expected):
        raise FieldError(
            "return", "The earliest return must lie between the first day and the latest."
        )
    if status.status == Availability.FULL:
        _check_can_be_full(view, status.player_id, status.first_day)
    return [added(status)]
