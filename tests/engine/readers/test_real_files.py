"""Every real file against the totals of an independent reading."""

import csv
from datetime import date

import pytest

from helpers import SHARED

LISTED = SHARED / "expected.csv"
ROWS = (
    list(csv.DictReader(LISTED.read_text(encoding="utf-8").splitlines())) if LISTED.exists() else []
)
A_DAY = date(2024, 5, 1)
# Only what the file does not contain.
ANSWERS = {
    "traces/watches/": {"player": "A Runner"},
    "traces/positions_only/": {"player": "A Runner"},
    "traces/catapult_100hz": {"player": "A Runner"},
    "traces/catapult_98min": {"player": "A Runner", "date": A_DAY},
    "traces/statsports_10s": {"date": A_DAY},
}
# How far below the sum of raw steps a cleaned distance may lie.
SMOOTHING = {"positions_only": 0.15, ".gpx": 0.15, "optical": 0.07}


@pytest.mark.parametrize("row", ROWS or [None], ids=lambda row: row and row["file"])
def test_it_imports_to_its_totals(shared, load, club, row):
    answers = next((given for start, given in ANSWERS.items() if row["file"].startswith(start)), {})
    path = shared / row["file"]
    if answers:
        assert {q.about for q in load.preview(path).files[0].questions} == set(answers)
    if row["players"] == "0":
        assert "no data" in str(load.preview(path).errors[0])
        return
    receipt = load(path, **answers)
    sessions = club.reports.table("sessions")
    assert len(club.records().players) == int(row["players"])
    if row["player_sessions"]:
        assert len(sessions) == int(row["player_sessions"])
    if row["first_date"]:
        days = club.reports.table("wellness" if sessions.empty else "sessions")["date"]
        assert (str(days.min()), str(days.max())) == (row["first_date"], row["last_date"])
    if row["distance_m"]:
        metres, slack = float(row["distance_m"]), 0.03 * row["file"].startswith("traces")
        below = next((share for kind, share in SMOOTHING.items() if kind in row["file"]), slack)
        assert (
            metres * (1 - below) - 0.1 <= sessions["distance_m"].sum() <= metres * (1 + slack) + 0.1
        )
    if row["minutes"]:
        assert sessions["minutes"].sum() == pytest.approx(float(row["minutes"]), abs=0.11)
    if "dead unit" in row["note"]:
        assert load.column("distance_m") == [None]
        assert "dead unit" in receipt.files[0].notes[0]
    assert not load(path, **answers).changed


def test_the_wide_wellness_workbook_is_joined_by_label(shared, load, club):
    load(shared / "sheets/wellness_wide.xlsx")
    answered = club.reports.table("wellness").notna().sum()
    assert answered["fatigue"] == 5460
    assert (answered > 5000).all()


def test_a_surname_first_log_finds_the_gps_players(shared, load, club):
    load(shared / "vendors/statsports/three_months.csv")
    load(shared / "sheets/injury_log_es.xlsx")
    assert len(club.records().players) == 19
    assert load.column("days_lost", "injuries") == [29, 6, 5, 4, None]
    assert load.column("body_area", "injuries") == ["ankle", "hand", "thigh", "thigh", "lower leg"]
