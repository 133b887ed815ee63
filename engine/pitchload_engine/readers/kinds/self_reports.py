"""Players' own daily reports of pain or illness, as PMSys keeps them.

A cell holds `{"right_thigh": "minor"}` or `["fever", "coughing"]`, and the same complaint is
reported again for as long as it lasts.
"""

import json
from datetime import date
from typing import Any

from pitchload_engine.domain.readings import Batch, IllnessReading, InjuryReading
from pitchload_engine.domain.text import count
from pitchload_engine.readers.cells.vocabulary import lookup
from pitchload_engine.readers.tables.evidence import is_measured
from pitchload_engine.readers.tables.identity import keep_players, names_players
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field, read_days

_SAME_EPISODE_DAYS = 7
_ROWS_SAMPLED = 50


def _report(cell: Any) -> dict[str, Any] | list[Any]:
    """Empty for a cell that holds none."""
    try:
        return json.loads(cell) if str(cell).startswith(("{", "[")) else []
    except (ValueError, RecursionError):
        return []


def _complaints(report: dict[str, Any] | list[Any]) -> list[str]:
    """The worst first."""
    if isinstance(report, list):
        return list(map(str, report))
    ranked = sorted(report.items(), key=lambda pair: pair[1] != "major")
    return [f"{place.replace('_', ' ')} ({severity})" for place, severity in ranked]


def _name_body_areas(reports: list[dict[str, Any] | list[Any]]) -> bool:
    texts = [" ".join(_complaints(report)) for report in reports if isinstance(report, dict)]
    return 2 * sum(bool(lookup("body_areas", text)) for text in texts) > len(reports)


def reported_column(table: Table) -> int | None:
    if is_measured(table) or not names_players(table) or not dated_field(table):
        return None
    says_illness = lookup("absences", table.sheet.title) is not None
    for index in range(len(table.layout.headers)):
        reports = [_report(row[index]) for row in table.rows[:_ROWS_SAMPLED]]
        is_listed = 2 * sum(isinstance(report, list) and bool(report) for report in reports) > len(
            reports
        )
        if _name_body_areas(reports) or (is_listed and says_illness):
            return index
    return None


def _episodes(names: list[str], days: list[date]) -> list[list[int]]:
    episodes: list[list[int]] = []
    for row in sorted(range(len(names)), key=lambda row: (names[row], days[row])):
        last = episodes[-1][-1] if episodes else None
        is_same = last is not None and names[last] == names[row]
        if last is not None and is_same and (days[row] - days[last]).days <= _SAME_EPISODE_DAYS:
            episodes[-1].append(row)
        else:
            episodes.append([row])
    return episodes


def _injury(name: str, day: date, complaints: list[str]) -> InjuryReading:
    area = lookup("body_areas", complaints[0])
    sides = {lookup("sides", text) for text in complaints if lookup("body_areas", text) == area}
    return InjuryReading(
        name,
        day.isoformat(),
        tracks_return=False,
        body_area=area,
        side="both" if sides >= {"left", "right"} else lookup("sides", complaints[0]),
        diagnosis=f"Self-reported: {', '.join(complaints)}",
    )


def read_self_reports(table: Table) -> Batch:
    """An episode is dated to its first report, and named after it."""
    index = reported_column(table)
    assert index is not None
    table.layout.columns.pop("session_type", None)
    table.layout.columns["diagnosis"] = [index]
    table.keep([bool(_report(cell)) for cell in table.column(index)])
    names = keep_players(table)
    days = read_days(table)
    table.stop_for_answers()
    reports = list(map(_report, table.column(index)))
    episodes = _episodes(names, days)
    table.notes.append(
        f"Its {count(len(names), 'report')} are read as {count(len(episodes), 'episode')}: a "
        f"report within {_SAME_EPISODE_DAYS} days of the player's last continues it. Each absence "
        "is taken to end at the player's next session."
    )
    firsts = [rows[0] for rows in episodes]
    rows = [[table.source_row(row) for row in episode] for episode in episodes]
    if any(isinstance(report, dict) for report in reports):
        injuries = [_injury(names[i], days[i], _complaints(reports[i])) for i in firsts]
        return Batch(table.source("Players' reports"), "injuries", injuries, rows)
    illnesses = [IllnessReading(names[i], days[i].isoformat()) for i in firsts]
    return Batch(table.source("Players' reports"), "illnesses", illnesses, rows)
