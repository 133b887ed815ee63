"""The registers of injuries and illnesses: each case with what follows from other records."""

from datetime import timedelta

import pandas as pd

from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.injuries import Illness, Injury, recurrence, severity
from pitchload_engine.domain.records import Records
from pitchload_engine.workload.availability import illness_status, in_force
from pitchload_engine.workload.grid import Absence, Grid

COLUMNS = [
    "player",
    "injury_date",
    "return_date",
    "days_lost",
    "body_area",
    "side",
    "mechanism",
    "diagnosis",
    "session_type",
    "tissue",
    "onset",
    "severity",
    "recurrence",
]
_ILLNESS_COLUMNS = [
    "player", "first_day", "return_date", "days_ill", "diagnosis", "expected_return", "ended_by"
]  # fmt: skip


def during(grid: Grid, absence: Absence) -> str | None:
    """As stated; else the player's own session that day, the match first; else the squad's."""
    cell = absence.row, absence.onset
    if absence.injury.session_type:
        return absence.injury.session_type
    if absence.onset < 0:
        return None
    if grid.trained[cell]:
        return SessionType.MATCH.value if grid.played[cell] else SessionType.TRAINING.value
    if grid.match_day[cell]:
        return SessionType.MATCH.value
    return SessionType.TRAINING.value if grid.squad_day[cell] else None


def register(grid: Grid) -> pd.DataFrame:
    """Indexed by record."""
    earlier: dict[int, list[Injury]] = {player_id: [] for player_id in grid.rows}
    rows = []
    for absence in grid.absences:
        injury = absence.injury
        rows.append(
            [
                grid.records.players[injury.player_id].name,
                *(getattr(injury, name) for name in COLUMNS[1:8]),
                during(grid, absence),
                injury.tissue,
                injury.onset,
                severity(injury.days_lost),
                recurrence(injury, earlier[injury.player_id]),
            ]
        )
        earlier[injury.player_id].append(injury)
    return pd.DataFrame(
        rows,
        columns=COLUMNS,
        index=[absence.injury.record for absence in grid.absences],
        dtype=object,
    )


def illnesses(records: Records) -> pd.DataFrame:
    """Indexed by record. An illness typed as the status Ill is listed too, with none."""
    episodes = [(i, illness_status(records, i, timedelta())) for i in records.illnesses]
    derived = [status for _, status in episodes]
    typed = (s for s in in_force(records) if s.status == Availability.ILL and s not in derived)
    episodes += [(Illness(s.player_id, s.first_day, diagnosis=s.note), s) for s in typed]
    episodes.sort(key=lambda pair: pair[0].first_day)
    rows = []
    for illness, status in episodes:
        back = status.last_day + timedelta(days=1) if status.last_day else None
        rows.append(
            [
                records.players[illness.player_id].name,
                illness.first_day,
                back,
                (back - illness.first_day).days if back else None,
                illness.diagnosis,
                None if back else status.return_to,
                _ended_by(illness) if back else None,
            ]
        )
    index = pd.Index([illness.record for illness, _ in episodes], dtype=object)
    return pd.DataFrame(rows, columns=_ILLNESS_COLUMNS, index=index, dtype=object)


def _ended_by(illness: Illness) -> str:
    if illness.return_date:
        return "a recorded return"
    return "a typed status" if illness.is_typed else "the next session or status"
