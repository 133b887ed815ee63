"""What the invented club's staff decided before its last match, and so far this morning."""

from pitchload_engine.demo.invented_club import DOCTOR, FIRST_TEAM, PHYSIO
from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.board import Concern
from pitchload_engine.domain.briefing import Decision, Request
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.records import Records
from pitchload_engine.edits.facade import Edits
from pitchload_engine.reports.facade import Reports
from pitchload_engine.reports.morning.board import morning_board

_DECISIONS = 3
_WHOLE_MATCH_MINUTES = 90
_SPARE_MINUTES = 5
_LIMITS_LEFT_OPEN = 2


def log_decisions(edits: Edits, reports: Reports, records: Records, progress: Progress) -> None:
    """For those at most risk who took part, with that morning's own estimates."""
    day = max(listed for listed in records.fixtures if listed < records.today)
    briefing = reports.briefing(Request(day, "match", team=FIRST_TEAM), progress=progress)
    sessions = records.sessions[records.sessions["day"] == day.toordinal()]
    matches = sessions[sessions["session_type"] == SessionType.MATCH]
    played = dict(zip(matches["player_id"], matches["played_minutes"], strict=True))
    estimates = {
        listed.player.id: listed.estimate
        for listed in briefing.players
        if listed.estimate and listed.player.id in played
    }
    for player_id in sorted(estimates, key=lambda key: -estimates[key].probability)[:_DECISIONS]:
        about, minutes = (player_id, day, "match", estimates[player_id]), played[player_id]
        if minutes >= _WHOLE_MATCH_MINUTES:
            why = "Trained fully all week, and no tenderness this morning"
            edits.log_decision(Decision(*about, Advice.PLAY, round(minutes), DOCTOR, why))
        else:
            cap = _SPARE_MINUTES * (minutes // _SPARE_MINUTES + 1)
            why = "Building up match minutes, as agreed with the coach"
            edits.log_decision(Decision(*about, Advice.CAP, cap, PHYSIO, why))


def start_the_morning(edits: Edits, reports: Reports, progress: Progress) -> None:
    """Leaves the board as a club in its routine would have it, with one or two of each kind.

    Risks that come only from old injuries are dismissed, and the mildest limits are accepted.
    """
    briefing = reports.briefing(Request(team=FIRST_TEAM), progress=progress)
    entries = morning_board(briefing).entries
    for item in (item for entry in entries for item in entry.items):
        if item.concern is Concern.RAISED_RISK:
            edits.dismiss(item, briefing.day)
    limited = [e.listed for e in entries if e.items[0].concern is Concern.SUGGESTED_LIMIT]
    for listed in limited[min(_LIMITS_LEFT_OPEN, max(len(limited) - 1, 1)) :]:
        if estimate := listed.estimate:
            about = listed.player.id, briefing.day, briefing.session_type, estimate
            limit = estimate.advice, estimate.max_minutes or 0
            edits.log_decision(Decision(*about, *limit, PHYSIO, estimate.limit_reason))
