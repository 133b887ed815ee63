import pytest
from openpyxl import load_workbook
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from helpers import csv_of, day
from pitchload_desktop.features.load.page import REPORT, WEEK

HEADER = "player,date,minutes,distance (m)"
METRES = {"Ana": 4000, "Bea": 6000, "Cat": 5000}


def session(offset, more=0):
    return [(name, day(offset), 60, metres + more) for name, metres in METRES.items()]


@pytest.fixture
def club(club, tmp_path):
    rows = [row for offset in (1, 3, 8, 10, 15) for row in session(offset)]
    (tmp_path / "past.csv").write_text(csv_of(HEADER, rows))
    club.imports.commit(club.imports.preview([tmp_path / "past.csv"]))
    return club


def view(user, title):
    user.window.page_buttons["Load"].click()
    user.click(title)
    return user.window.pages["Load"].tabs.views[title]


def column(view, title):
    board = view.table.board
    place = [found.title for found in board.columns].index(title)
    return {line.name: line.cells[place].text for line in board.lines}


def test_a_dropped_session_is_a_pdf_in_three_clicks(user, monkeypatch, tmp_path):
    (tmp_path / "today.csv").write_text(csv_of(HEADER, session(17, 111)))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.pdf"), ""))
    user.drop(tmp_path / "today.csv")
    user.click("Import")
    user.click("Save as PDF…")  # The third click is the file dialog's.
    text = " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert "Thursday 20 Mar 2025" in text
    assert "Bea 60 6,111 122%" in text


def test_a_day_like_a_match_is_asked_about_and_then_has_no_target(user, tmp_path):
    report = view(user, REPORT)
    assert "a match" not in user.sees
    (tmp_path / "today.csv").write_text(csv_of(HEADER, session(17, 5000)))
    user.drop(tmp_path / "today.csv")
    user.click("Import")
    assert "Was this a match?" in user.sees
    assert "200% of its distance" in user.sees
    assert "Well over" not in user.sees
    user.click("It was a match…")
    user.click("Save")
    assert report.report.description == "Match"
    assert "target" not in user.sees.partition("Shaded rows")[0].replace("Week and targets", "")


def test_stepping_through_sessions_weeks_and_any_dates(user):
    report = view(user, REPORT)
    assert "Tue 18 Mar 2025" in user.sees
    user.click("◀")
    assert "Thu 13 Mar 2025" in user.sees
    user.choose(report.span, "Week")
    assert "10 to 16 Mar 2025" in user.sees
    assert column(report, "Distance")["Ana"] == "≥8,000"
    user.choose(report.span, "Any dates")
    report.last.set_day(day(15))
    user.wait()
    assert column(report, "Distance")["Ana"] == "≥12,000"
    report.first.set_day(day(40))
    user.wait()
    assert "no session on those dates" in user.sees


def test_the_workbook_is_sorted_as_the_screen_is(user, monkeypatch, tmp_path):
    report = view(user, REPORT)
    report.table.sort_by(1)
    assert list(column(report, "Distance")) == ["Squad average", "Bea", "Cat", "Ana"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a"), ""))
    user.click("Excel…")
    names = [cell.value for cell in load_workbook(tmp_path / "a.xlsx").active["A"]]
    assert names[5:8] == ["Bea", "Cat", "Ana"]


def test_a_typed_target_shows_at_once_and_a_wrong_one_is_refused(user):
    week = view(user, WEEK)
    assert column(week, "Thu 20")["Cat"] == "(5,000)"
    user.click("Edit targets…")
    box = user.front.boxes["Thu", "distance_m"]
    box.setText("lots")
    user.click("Save")
    assert "Thu, Distance: give a number" in user.sees
    box.setText("6,500")
    user.click("Save")
    assert column(week, "Thu 20")["Cat"] == "(6,500)"
    user.pick("Undo")
    assert column(week, "Thu 20")["Cat"] == "(5,000)"
