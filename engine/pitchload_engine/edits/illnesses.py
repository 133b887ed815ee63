"""Adding, correcting and deleting illnesses."""

from pitchload_engine.domain.drafts import added, amended, deleted
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Illness
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.settings import FIRST_DAY
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.records.view import View


def save(view: View, illness: Illness) -> list[Draft]:
    """A return after today is only expected."""
    if not FIRST_DAY <= illness.first_day <= view.today:
        raise FieldError("first_day", f"The first day must lie between {FIRST_DAY.year} and today.")
    back = illness.return_date or illness.expected_return
    if back and back < illness.first_day:
        raise FieldError("return_date", "The return cannot be before the illness.")
    if illness.return_date and illness.return_date <= view.today:
        illness = replace(illness, expected_return=None)
    else:
        illness = replace(illness, return_date=None, expected_return=back)
    for other in view.of(Illness):
        is_same = (other.player_id, other.first_day) == (illness.player_id, illness.first_day)
        if is_same and other.record != illness.record:
            raise FieldError(
                "first_day", f"The illness of {day_text(other.first_day)} is on record already."
            )
    before = view.one(Illness, illness.record)
    return amended(before, illness) if before else [added(replace(illness, record=None))]


def delete(view: View, record: int) -> list[Draft]:
    illness = view.one(Illness, record)
    return [deleted(illness)] if illness else []
