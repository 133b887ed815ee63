from datetime import date

from pypdf import PdfReader
from PySide6.QtWidgets import QLineEdit

from helpers import FIXTURES
from pitchload_desktop.cli import grammar


def test_planning_a_week_and_logging_a_decision(user, club, tmp_path):
    user.drop(*FIXTURES.glob("club_*.csv"))
    user.click("Import")
    user.click("Plan")
    grid = user.window.pages["Plan"].grid
    assert grid.plan.index(2, 3).data() == "Out"
    cell = grid.plan.index(0, 3)
    grid.setCurrentIndex(cell)
    user.click("Fixture…")
    user.front.opponent.setText("Eastbrook")
    user.click("Save")
    assert "Ada Nordvik, Sat 5 Apr, against Eastbrook" in user.sees

    grid.edit(grid.currentIndex())
    editor, seen = grid.findChild(QLineEdit), []
    for key in "75":
        user.qtbot.keyClicks(editor, key)
        seen.append(grid.currentIndex().data())
    assert [text.split("\u2032")[0] for text in seen] == ["7", "75"]
    assert "in 75 minutes" in user.sees
    user.wait()
    assert club.plan.typed(date(2025, 4, 1)).minutes == {(1, date(2025, 4, 5)): 75}

    user.click("Log a decision…")
    user.choose(user.front.decided, "Rest")
    user.front.by.setText("Head physio")
    user.click("Save")
    assert "Say why" in user.sees
    user.front.why.setText("<Still sore> after the strain")
    user.click("Save")
    assert grid.plan.index(0, 3).data() == "0\u2032 · max 60"
    assert grammar.main(["report", "decisions", "--out", str(tmp_path / "log.pdf")]) == 0
    printed = " ".join(PdfReader(tmp_path / "log.pdf").pages[0].extract_text().split())
    assert "Rest, by Head physio." in printed
    assert "Decided by Head physio. The advice now: up to" in printed
    assert "<Stillsore>afterthestrain" in printed.replace(" ", "")
    assert "in 75 minutes" in printed

    user.click("Decision log")
    user.window.pages["Plan"].log.selectRow(0)
    assert "<Still sore> after the strain" in user.sees
    user.click("The week ahead")
    user.click("International duty…")
    user.click("Save")
    assert grid.plan.index(0, 1).data() == "Away"


def test_the_model_page_says_when_it_cannot_judge_and_scores_when_it_can(user, demo_club):
    user.drop(*FIXTURES.glob("club_*.csv"))
    user.click("Import")
    user.click("Model")
    assert "Not enough data to judge" in user.sees
    user.window.open_club(demo_club.folder)
    user.wait()
    assert "times as risky" in user.sees
    user.click("▸ Details: scores, curves and models")
    assert "chance would have caught" in user.sees
    assert "say nothing about accuracy" in user.sees
    assert "ROC: injuries caught" in user.sees


def test_accepting_a_limit_planning_rehab_and_changing_the_ramp(user, club, tmp_path):
    user.drop(*FIXTURES.glob("club_*.csv"))
    user.click("Import")
    club.edits.save_fixture(date(2025, 4, 5), "Eastbrook")
    user.window.workspace.refresh()
    user.wait()
    user.click("Plan")
    grid = user.window.pages["Plan"].grid
    grid.plan.setData(grid.plan.index(2, 1), "25")
    user.wait()
    assert grid.plan.index(2, 1).data() == "25\u2032 rehab"

    user.click("Limits…")
    user.choose(user.front.tolerance, "Off: never limit for risk, only on the return ramp")
    assert "It would limit 1 of" in user.sees
    user.front.ramp[0][1].setText("42")
    user.click("Save")
    assert "in steps of 5" in user.sees
    user.front.ramp[0][1].setText("40")
    user.click("Save")

    grid.setCurrentIndex(grid.plan.index(0, 3))
    user.wait()
    assert "Up to 40 minutes\nFirst match back" in user.sees
    user.click("Accept the limit")
    assert "Accepted by Sam Physio" in user.sees
    assert grid.plan.index(0, 3).data() == "40\u2032 · max 40"
    assert grid.plan.index(2, 1).data() == "25\u2032 rehab"

    out = str(tmp_path / "report.pdf")
    assert grammar.main(["report", "decisions", "--out", out]) == 0
    printed = " ".join(PdfReader(out).pages[0].extract_text().split())
    order = ["against Eastbrook", "Up to 40 minutes", "Accepted by", "Forecast: about"]
    assert sorted(order, key=printed.index) == order
    assert "head of medical" in printed
