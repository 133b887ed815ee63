import pytest
from msgspec.structs import fields
from pypdf import PdfReader
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from helpers import csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.coach import CoachRow, CoachSheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury

NAMES = ("Ada", "Bea", "Cat", "Dee", "Eva")
WEEK = csv_of(
    "Player,Date,Minutes,Distance",
    [
        (name, day(n), 60, 5000)
        for n in range(5)
        for name in NAMES
        if (name, n) not in (("Ada", 2), ("Bea", 3))
    ],
)


def printed(report, club, folder):
    out = folder / f"{report}.pdf"
    assert grammar.main(["report", report, "--out", str(out), "--club", str(club.folder)]) == 0
    return PdfReader(out)


def words(pdf):
    return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


@pytest.fixture
def decimal_commas():
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(QLocale.system())


def test_from_mondays_files_to_the_coach_sheet(decimal_commas, user, load, club, tmp_path):
    user.drop(load.write(WEEK))
    user.click("Import")
    user.click("Gaps")
    assert "2 gaps" in user.sees
    user.click("Select all gaps")
    user.click("Rested")
    assert "0 gaps" in user.sees
    user.pick("Undo")
    user.click("Select all gaps")
    user.click("Trained, no data")
    assert (club.reports.table("days")["state"] == "estimated").sum() == 2

    user.click("Day by day")
    user.click("Type RPE and wellness…")
    grid = user.front.grid
    for typed in ("6,5", "70"):
        user.qtbot.keyClick(grid, typed[0])
        editor = next(one for one in grid.findChildren(QLineEdit) if one.isVisible())
        user.qtbot.keyClicks(editor, typed[1:])
        user.qtbot.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
    user.click("Save")
    assert "RPE for Bea: give a number from 0 to 10" in user.sees
    grid.item(1, 1).setText("7")
    user.click("Save")
    assert club.reports.table("sessions")["srpe"].dropna().tolist() == [390, 420]

    user.click("Injuries")
    user.click("Add injury…")
    user.choose(user.front.player, "Cat")
    user.front.day.set_day(day(4))
    assert user.front.during.currentText() == "That day's session: training"
    user.click("Save")
    assert user.window.pages["Injuries"].tabs.views["Register"].table.frame["player"].tolist() == [
        "Cat"
    ]
    user.click("Season audit")
    assert "1 injury in 25 hours" in user.sees

    user.click("Squad")
    user.click("Availability")
    user.window.pages["Squad"].tabs.views["Availability"].table.selectRow(0)
    user.click("Set status…")
    user.front.earliest.set_day(day(20))
    user.front.latest.set_day(day(14))
    user.click("Save")
    assert "earliest return must lie" in user.sees
    user.front.latest.set_day(day(27))
    user.click("Save")

    user.click("Plan")
    plan = user.window.pages["Plan"].grid
    plan.plan.setData(plan.plan.index(3, 1), "60")
    plan.setCurrentIndex(plan.plan.index(3, 1))
    user.wait()
    user.click("Log a decision…")
    user.choose(user.front.decided, "Rest")
    user.front.by.setText("Head physio")
    user.front.why.setText("Tight calf")
    user.click("Save")

    sheet = words(printed("coach", club, tmp_path))
    assert "3 full, 1 modified, 1 out" in sheet
    assert "Dee Modified Rest today" in sheet.replace("\ufb01", "fi")
    assert "Cat Out Back Sun 23 Mar to Sun 30 Mar" in sheet
    assert "1 injury in 25 hours" in words(printed("audit", club, tmp_path))


def test_no_medical_text_reaches_the_coach_sheet(qapp, load, club, tmp_path):
    load(WEEK)
    crest = QImage(40, 50, QImage.Format.Format_RGB32)
    crest.fill(0)
    crest.save(str(tmp_path / "crest.png"))
    club.edits.set({"name": "Northgate", "crest": str(tmp_path / "crest.png")})
    club.edits.save_injury(
        Injury(1, day(1), None, "groin", "left", "non-contact", "Adductor tear", tissue="muscle")
    )
    club.edits.set_status(Status(1, "rehab", day(3), minutes_cap=20, note="Scan booked"))
    club.edits.set_status(Status(2, "ill", day(4), day(8), note="Influenza"))
    sheet = printed("coach", club, tmp_path)
    assert (len(sheet.pages), len(sheet.pages[0].images)) == (1, 1)
    assert "Northgate" in words(sheet)
    assert "Bea Out" in words(sheet)
    everything = f"{words(sheet)} {sheet.metadata} {sheet.xmp_metadata.stream.get_data()}".lower()
    for secret in ("groin", "adductor", "muscle", "scan", "uenza", " ill ", "injur", "risk", "%"):
        assert secret not in everything
    assert "Adductor tear" in words(printed("player", club, tmp_path))
    texts = [
        one.name
        for kind in (CoachSheet, CoachRow)
        for one in fields(kind)
        if "str" in str(one.type)
    ]
    assert texts == ["club_name", "positions", "opponent", "name"]
