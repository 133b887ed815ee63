"""The injury register: each case with what follows from the other records."""

import pandas as pd

from pitchload_engine.domain.injuries import Injury, recurrence, severity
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


def during(grid: Grid, absence: Absence) -> str | None:
    """As stated; else the player's own session that day, the match first; else the squad's."""
    cell = absence.row, absence.onset
    if absence.injury.session_type:
        return absence.injury.session_type
    if absence.onset < 0:
        return None
    if grid.trained[cell]:
        return "match" if grid.played[cell] else "training"
    return "match" if grid.match_day[cell] else "training" if grid.squad_day[cell] else None


def register(grid: Grid) -> pd.DataFrame:
    """Indexed by record."""
    earlier: dict[int, list[Injury]] = {player_id: [] for player_id in grid.rows}
    rows = []
    for absence in grid.absences:
        one = absence.injury
        rows.append(
            [
                grid.records.players[one.player_id].name,
                *(getattr(one, name) for name in COLUMNS[1:8]),
                during(grid, absence),
                one.tissue,
                one.onset,
                severity(one.days_lost),
                recurrence(one, earlier[one.player_id]),
            ]
        )
        earlier[one.player_id].append(one)
    return pd.DataFrame(
        rows,
        columns=COLUMNS,
        index=[absence.injury.record for absence in grid.absences],
        dtype=object,
    )
