"""The first day from which the injury log can be taken to be complete."""

from bisect import bisect_left
from datetime import date

from pitchload_engine.domain.records import Records

_JUST_BEFORE_DAYS = 28
_LONGEST_SILENCE_DAYS = 240
"""Longer than any close season."""
_RUN_INJURIES, _RUN_DAYS = 3, 90


def log_start(records: Records, last_day: date) -> date | None:
    """As set, or else the first injury. None if nothing up to `last_day` shows a log being kept.

    An injury from before the sessions may be one player's medical history, or a mistyped year.
    So it opens the log only if it is just before them, or begins a run of injuries that goes on,
    with no long silence, until they start.
    """
    if records.settings.injury_log_from:
        return records.settings.injury_log_from
    onsets = sorted(
        injury.injury_date.toordinal()
        for injury in records.injuries
        if injury.injury_date <= last_day
    )
    first_session = int(records.sessions["day"].to_numpy().min(initial=last_day.toordinal()))
    earlier = onsets[: bisect_left(onsets, first_session)]
    first, following = bisect_left(onsets, first_session - _JUST_BEFORE_DAYS), first_session
    for place, onset in reversed(list(enumerate(earlier))):
        if following - onset > _LONGEST_SILENCE_DAYS:
            break
        if bisect_left(earlier, onset + _RUN_DAYS) - place >= _RUN_INJURIES:
            first = min(first, place)
        following = onset
    return date.fromordinal(onsets[first]) if first < len(onsets) else None
