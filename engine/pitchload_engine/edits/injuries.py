"""Adding, correcting and deleting injuries."""

from datetime import date

from pitchload_engine.domain.drafts import added, amended, deleted
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.settings import FIRST_DAY
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.records.view import View


def _site(injury: Injury) -> tuple[int, str | None, str | None]:
    return injury.player_id, injury.body_area, injury.side


def _check(injury: Injury, others: list[Injury], today: date) -> None:
    if not FIRST_DAY <= injury.injury_date <= today:
        raise FieldError(
            "injury_date", f"The date of injury must lie between {FIRST_DAY.year} and today."
        )
    if (injury.return_date or injury.expected_return or date.max) < injury.injury_date:
        raise FieldError("return_date", "The return cannot be before the injury.")
    for other in others:
        first, second = sorted((other, injury), key=lambda case: case.injury_date)
        is_ongoing = first.tracks_return and second.injury_date < (first.return_date or date.max)
        if _site(other) == _site(injury) and (
            is_ongoing or first.injury_date == second.injury_date
        ):
            raise FieldError(
                "injury_date",
                f"This overlaps the {other.label} of {day_text(other.injury_date)}. "
                "Correct that one instead.",
            )


def save(view: View, injury: Injury) -> list[Draft]:
    _check(injury, [other for other in view.injuries if other.record != injury.record], view.today)
    before, injury = view.one(Injury, injury.record), injury.as_known_on(view.today)
    if injury.return_date is None:  # A reopened case has to be signed off again.
        injury = replace(injury, training_sign_off=None, play_sign_off=None)
    return amended(before, injury) if before else [added(replace(injury, record=None))]


def delete(view: View, record: int) -> list[Draft]:
    """An imported row stays, so that importing its log again does not bring the injury back."""
    injury = view.one(Injury, record)
    return [deleted(injury)] if injury else []
