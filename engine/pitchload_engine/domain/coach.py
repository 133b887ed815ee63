"""All that a coach is told. It has no field for a diagnosis, a body area, a note or a risk."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

from pitchload_engine.domain.briefing import Briefing


class Selection(Enum):
    FULL = "Full"
    MODIFIED = "Modified"
    REHAB = "Rehab"
    OUT = "Out"
    AWAY = "Away"


@dataclass(frozen=True, slots=True)
class CoachRow:
    name: str
    status: Selection
    minutes_cap: float | None
    return_from: date | None
    return_to: date | None


@dataclass(frozen=True, slots=True)
class CoachSheet:
    club_name: str
    crest: bytes | None
    day: date
    rows: tuple[CoachRow, ...]


def coach_sheet(briefing: Briefing) -> CoachSheet:
    """The day's latest decision counts as a limit. That someone is ill is medical: they are out."""
    decided = {
        one.player_id: one for _, one in reversed(briefing.decisions) if one.day == briefing.day
    }
    rows = []
    for one in briefing.players:
        known, decision = one.availability, decided.get(one.player.id)
        status = Selection.OUT if known.status == "ill" else Selection[known.status.upper()]
        caps = [
            known.minutes_cap,
            decision.minutes if decision and decision.decided != "play" else None,
        ]
        cap = min((cap for cap in caps if cap is not None), default=None)
        if status in (Selection.OUT, Selection.AWAY):
            cap = None
        elif status is Selection.FULL and cap is not None:
            status = Selection.MODIFIED
        rows.append(CoachRow(one.player.name, status, cap, known.return_from, known.return_to))
    rows.sort(key=lambda row: list(Selection).index(row.status))
    return CoachSheet(briefing.club_name, briefing.settings.crest, briefing.day, tuple(rows))
