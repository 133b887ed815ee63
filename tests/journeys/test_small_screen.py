"""Every page on a laptop of 1366 by 768, with long names and every column filled."""

from datetime import date, timedelta

import pandas as pd
import pytest
from PySide6.QtWidgets import QFileDialog, QTableView

from helpers import csv_of
from pitchload_desktop.shell.window import PAGE_NAMES
from pitchload_engine.domain.briefing import Decision

# The window keeps the real date.
TODAY = date.today()
NAMES = [f"Þórdís Núñez-Wiśniewska {letter}" for letter in "ABCDEFGH"]
DIAGNOSIS = "Medial collateral ligament injury, grade 2, awaiting a scan"
VIEWS = {
    "Squad": ("Availability", "Gaps", "Day by day"),
    "Load": ("Load report", "Week and targets"),
    "Player": ("Case file", "Wellness", "Risk and load"),
    "Plan": ("Decision log", "The week ahead"),
    "Injuries": ("Season audit", "Register"),
}
UNDER_THE_TITLE_AND_TASK_BARS = 690


@pytest.fixture
def laptop(load, club, user):
    club.data.today = date.today
    sessions = [
        (name, TODAY - timedelta(n), "training" if n % 7 else "match", 90, 6000, 400, 30, 5, 3)
        for n in range(1, 43)
        for name in NAMES
    ]
    measures = "Distance (m),High speed running (m),Max speed (km/h),RPE,Soreness"
    load(csv_of(f"Player,Date,Type,Minutes,{measures}", sessions))
    coded = "knee", "left", "non-contact", f'"{DIAGNOSIS}"', "ligament", "sudden"
    injuries = [
        (NAMES[0], TODAY - timedelta(120), TODAY - timedelta(90), *coded),
        (NAMES[0], TODAY - timedelta(80), TODAY - timedelta(43), *coded),
        (NAMES[1], TODAY - timedelta(1), "", *coded),
    ]
    fields = "Body area,Side,Mechanism,Diagnosis,Tissue,Onset"
    load(csv_of(f"Player,Injury date,Return date,{fields}", injuries))
    listed = club.reports.briefing().players[-1]
    session = listed.player.id, TODAY, "training", listed.estimate
    club.edits.log_decision(Decision(*session, "cap", 45, "Sam Physio", DIAGNOSIS * 4))
    user.window.resize(1366, 768)
    user.window.open_club(club.folder)
    user.wait()
    return user


def test_no_page_widens_the_window_and_only_the_raw_data_scroll_sideways(laptop):
    laptop.window.workspace.player_wanted.emit(
        laptop.window.workspace.briefing.players[2].player.id
    )
    for page in PAGE_NAMES:
        laptop.window.show_page(page)
        laptop.wait()
        for view in VIEWS.get(page, [None]):
            if view:
                laptop.click(view)
            tables = [t for t in laptop.window.findChildren(QTableView) if t.isVisible()]
            beyond = [table.horizontalScrollBar().maximum() for table in tables]
            assert page == "Data" or not any(beyond), (page, view)
            assert (laptop.window.width(), laptop.window.height()) == (1366, 768), (page, view)
    laptop.window.commands.edit_settings()
    laptop.wait()
    assert laptop.front.height() <= UNDER_THE_TITLE_AND_TASK_BARS


def test_the_registers_export_keeps_the_columns_that_do_not_fit(laptop, tmp_path, monkeypatch):
    out = tmp_path / "register.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    laptop.click("Injuries")
    table = laptop.window.pages["Injuries"].tabs.views["Register"].table
    assert table.isColumnHidden(list(table.frame).index("severity"))
    laptop.click("Export…")
    oldest = pd.read_csv(out, dtype=str).iloc[-1]
    assert oldest[["diagnosis", "days_lost", "severity"]].tolist() == [
        DIAGNOSIS,
        "29",
        "29-90 days",
    ]


def test_plan_has_room_for_the_names_and_availability_shows_a_logged_limit(laptop):
    laptop.click("Availability")
    assert "7 full, 1 out; 1 limited today" in laptop.sees
    rows = laptop.window.pages["Squad"].tabs.views["Availability"].table.frame
    assert rows.iloc[1, :3].tolist() == [NAMES[-1], "Full", "Up to 45 minutes"]
    laptop.click("Plan")
    grid = laptop.window.pages["Plan"].grid
    for column in range(8):
        assert grid.columnWidth(column) >= grid.sizeHintForColumn(column), column
