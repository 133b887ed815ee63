"""Looking ahead from a past day, without what came to be known after it."""

from datetime import date

import pandas as pd

from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.injuries import Illness, as_it_stood
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.planning import PlannedMinutes
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.records.view import View


def _until(rows: pd.DataFrame, day: date) -> pd.DataFrame:
    is_known = rows["day"] <= day.toordinal()
    return rows if is_known.all() else rows[is_known]


def _illness_on(illness: Illness, day: date) -> Illness:
    return replace(illness, return_date=None) if (illness.return_date or day) > day else illness


def known_on(records: Records, day: date) -> Records:
    """The same object if it holds nothing later. Fixtures, duty and leave are known beforehand."""
    if day >= records.today:
        return records
    is_past = day < records.default_day
    known = replace(
        records,
        sessions=_until(records.sessions, day),
        wellness=_until(records.wellness, day),
        injuries=[
            as_it_stood(injury, day) for injury in records.injuries if injury.injury_date <= day
        ],
        illnesses=[
            _illness_on(illness, day) for illness in records.illnesses if illness.first_day <= day
        ],
        statuses=[
            status
            for status in records.statuses
            if not is_past or status.first_day <= day or status.status == Availability.AWAY
        ],
        gaps={cell: was for cell, was in records.gaps.items() if cell[1] <= day},
    )
    is_whole = (
        known.sessions is records.sessions
        and known.wellness is records.wellness
        and (known.injuries, known.illnesses) == (records.injuries, records.illnesses)
        and (known.statuses, known.gaps) == (records.statuses, records.gaps)
    )
    return records if is_whole else known


def without_later_plans(briefing: Briefing, view: View) -> Briefing:
    """The days after the briefing's keep only the minutes and decisions that were typed by then."""
    day, plan = briefing.day, briefing.plan
    decisions = tuple(
        (name, made)
        for name, made in briefing.decisions
        if made.day <= day or (made.made_at and made.made_at.date() <= day)
    )
    later = {
        (view.player_of[entry.spelling], date.fromisoformat(entry.day))
        for entry in view.log.in_force(TYPED[PlannedMinutes].name)
        if entry.spelling and entry.day and min(entry.day, (entry.made_at or "")[:10]) > str(day)
    }
    plan = replace(
        plan,
        minutes={cell: value for cell, value in plan.minutes.items() if cell not in later},
        purposes={cell: value for cell, value in plan.purposes.items() if cell not in later},
        decided={
            (made.player_id, made.day): made.minutes
            for _, made in reversed(decisions)
            if made.day >= day
        },
    )
    return replace(briefing, decisions=decisions, plan=plan)
