"""Leaving periods out of a day's traces."""

from datetime import date

from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.trace_entries import Period, PeriodsLeftOut
from pitchload_engine.records.view import View


def leave_out(view: View, day: date, periods: list[Period]) -> list[Draft]:
    """In place of that day's periods so far."""
    for period in periods:
        if period.end_min <= period.start_min:
            raise FieldError("periods", f"'{period.name}' must end after it starts.")
    return [added(PeriodsLeftOut(day, tuple(periods)))]
