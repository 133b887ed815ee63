"""A folder of club files, read through the app's own importer."""

import json
import tempfile
from pathlib import Path

import pandas as pd

from pitchload_engine.club import Club
from pitchload_engine.domain.records import Records

_SAME_EPISODE_DAYS = 7
_LONGEST_BASKETBALL_MINUTES = 70


def _write_soccermon(source: Path, folder: Path) -> None:
    """As club sheets. Reports within a week of one another are one injury."""
    sessions = json.loads((source / "training-load" / "session.json").read_text())
    rows = [
        {"Player": name, "Date": one["date"], "Minutes": one["duration"], "RPE": one["rpe"]}
        for name, listed in sessions.items()
        for one in listed
    ]
    pd.DataFrame(rows).to_csv(folder / "sessions.csv", index=False)
    reports = pd.read_csv(source / "injury" / "injury.csv")
    reports = pd.DataFrame(
        {
            "Player": reports["player_name"],
            "Injury date": pd.to_datetime(reports["timestamp"], dayfirst=True),
        }
    ).sort_values("Injury date")
    is_repeat = reports.groupby("Player")["Injury date"].diff().dt.days <= _SAME_EPISODE_DAYS
    reports[~is_repeat].to_csv(folder / "injuries.csv", index=False)


def import_records(data: Path, sport: str | None = None) -> Records:
    """With no sport given, the length of the matches chooses football or basketball."""
    with tempfile.TemporaryDirectory() as scratch:
        if (data / "training-load" / "session.json").is_file():
            _write_soccermon(data, Path(scratch))
            data = Path(scratch)
        club = Club(Path(scratch) / "club")
        plan = club.imports.preview([data])
        if plan.errors:
            raise plan.errors[0]
        club.edits.set({"sport": sport or "football"})
        club.imports.commit(plan)
        if sport is None:
            matches = club.records().sessions.query("session_type == 'match'")
            if matches["played_minutes"].max() <= _LONGEST_BASKETBALL_MINUTES:
                club.edits.set({"sport": "basketball"})
        return club.records()
