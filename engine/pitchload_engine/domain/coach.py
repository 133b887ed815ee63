"""All that a coach is told. It has no field for a diagnosis, a body area, a note or a risk."""

import re
from datetime import date
from enum import Enum

from msgspec import Struct

from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.briefing import Briefing, Decision, PlayerBriefing
from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.planning import Length, Purpose
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.text import fold

_DRIFT = 0.1
"""The share by which usual minutes may have moved since a decision was logged."""
_LINES = (
    r"def|back|^[clr]w?b$|^df$",
    r"mid|medi|^[cdalr]+m$|^mf$",
    r"for|att|strik|wing|^(st|fw|cf|[lr]w)$",
)
"""Back to front. They only order the positions, and others follow alphabetically."""


class Selection(Enum):
    FULL = "Full"
    MODIFIED = "Modified"
    REHAB = "Rehab"
    OUT = "Out"
    AWAY = "Away"


class CoachRow(Struct, frozen=True):
    name: str
    status: Selection
    minutes_cap: float | None
    return_from: date | None
    return_to: date | None
    is_overdue: bool
    later_caps: tuple[tuple[date, float], ...]
    """Limits on the rest of the fortnight."""


class CoachSheet(Struct, frozen=True):
    club_name: str
    crest: bytes | None
    day: date
    rows: tuple[CoachRow, ...]
    positions: tuple[tuple[str, tuple[CoachRow, ...]], ...]
    """The same rows, from the back of the team to its front. With no positions, one has no name."""
    match_day: date | None
    opponent: str | None


def _holds_back(decision: Decision, length: Length) -> bool:
    """Play is no limit at the player's usual minutes, or for the whole session."""
    if decision.decided != Advice.PLAY:
        return True
    was_changed = decision.minutes != round(decision.estimate.minutes)
    is_usual = abs(decision.minutes - length.usual) <= _DRIFT * length.usual and not was_changed
    return decision.minutes < length.whole and not is_usual


def _is_match(briefing: Briefing, listed: PlayerBriefing, day: date) -> bool:
    decision = briefing.decision(listed.player.id, day)
    planned = briefing.plan.of_team(listed.team).days.get(day, listed.habits[day])
    kind = decision.session_type if decision else planned
    return kind == SessionType.MATCH


def _planned_cap(briefing: Briefing, listed: PlayerBriefing, day: date) -> float | None:
    """The least of what was decided and typed for the day, if it holds the player back."""
    decision, cell = briefing.decision(listed.player.id, day), (listed.player.id, day)
    is_taken_on = briefing.plan.purposes.get(cell) is Purpose.TAKEN
    typed = None if is_taken_on else briefing.plan.minutes.get(cell)
    kind = SessionType.MATCH if _is_match(briefing, listed, day) else SessionType.TRAINING
    length, caps = listed.lengths[kind], []
    if decision and _holds_back(decision, length):
        caps.append(decision.minutes)
    # Logging a decision copies its minutes to the plan.
    if typed is not None and typed < length.whole and not (decision and decision.minutes == typed):
        caps.append(typed)
    return min(caps, default=None)


def _selection(briefing: Briefing, listed: PlayerBriefing) -> Selection:
    """From the status alone. Someone who may train but not play is in rehab for a match."""
    known = listed.availability
    if known.status == Availability.ILL:
        return Selection.OUT
    for_match = briefing.session_type == SessionType.MATCH
    if (
        known.can_take_part
        and known.hold
        and (for_match or _is_match(briefing, listed, briefing.day))
    ):
        return Selection.REHAB
    return Selection[known.status.upper()]


def _todays_cap(briefing: Briefing, listed: PlayerBriefing, status: Selection) -> float | None:
    """In rehab, minutes planned for a squad session do not count."""
    if status in (Selection.OUT, Selection.AWAY):
        return None
    cell, caps = (listed.player.id, briefing.day), [listed.availability.minutes_cap]
    if status is not Selection.REHAB:
        caps.append(_planned_cap(briefing, listed, briefing.day))
    elif briefing.plan.purposes.get(cell) is Purpose.REHAB:
        caps.append(briefing.plan.minutes[cell])
    return min((cap for cap in caps if cap is not None), default=None)


def _later_caps(
    briefing: Briefing, listed: PlayerBriefing, status: Selection
) -> tuple[tuple[date, float], ...]:
    """Only on days when the player can take part: a limit reads as leave to play that long."""
    known = listed.availability
    days = [day for day in listed.habits if day > briefing.day]
    if status not in (Selection.FULL, Selection.MODIFIED):
        days = [day for day in days if not known.hold and day > (known.last_day or date.max)]
    caps = {day: _planned_cap(briefing, listed, day) for day in days}
    if known.hold:
        caps |= {day: 0.0 for day in days if _is_match(briefing, listed, day)}
    return tuple((day, cap) for day, cap in caps.items() if cap is not None)


def _row(briefing: Briefing, listed: PlayerBriefing) -> CoachRow:
    known, status = listed.availability, _selection(briefing, listed)
    cap = _todays_cap(briefing, listed, status)
    return CoachRow(
        listed.player.name,
        Selection.MODIFIED if status is Selection.FULL and cap is not None else status,
        cap,
        known.return_from,
        known.return_to,
        known.is_overdue(briefing.day),
        _later_caps(briefing, listed, status),
    )


def _by_position(
    briefing: Briefing, rows: list[tuple[PlayerBriefing, CoachRow]]
) -> tuple[tuple[str, tuple[CoachRow, ...]], ...]:
    def place(key: str) -> tuple[bool, bool, int, str]:
        line = next((n for n, words in enumerate(_LINES) if re.search(words, key)), len(_LINES))
        return not is_goalkeeper(key, briefing.settings.sport), not key, line, key

    groups: dict[str, tuple[str, list[CoachRow]]] = {}
    for listed, row in rows:
        written = listed.player.position or ""
        groups.setdefault(fold(written), (written[:1].upper() + written[1:], []))[1].append(row)
    otherwise = "No position" if len(groups) > 1 else ""
    return tuple(
        (groups[key][0] or otherwise, tuple(groups[key][1])) for key in sorted(groups, key=place)
    )


def coach_sheet(briefing: Briefing) -> CoachSheet:
    """That someone is ill is medical: they are out."""
    briefing.check_is_whole()
    rows = [(listed, _row(briefing, listed)) for listed in briefing.players]
    rows.sort(key=lambda pair: list(Selection).index(pair[1].status))
    match = briefing.next_match
    return CoachSheet(
        club_name=" · ".join(filter(None, (briefing.settings.club_name, briefing.public_team))),
        crest=briefing.settings.crest,
        day=briefing.day,
        rows=tuple(row for _, row in rows),
        positions=_by_position(briefing, rows),
        match_day=match.day if match else None,
        opponent=match.opponent if match else None,
    )
