from datetime import date, timedelta

from PySide6.QtWidgets import QPushButton

from helpers import csv_of
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.injuries import Injury

NAMES = ("Ada", "Bea", "Cat", "Dee", "Eva", "Fay")
# The window keeps the real date.
TODAY = date.today()


def ago(days):
    return TODAY - timedelta(days=days)


def player(club, name):
    return next(one for one in club.records().players.values() if one.name == name)


def fill(load, club):
    """Ada is overdue, Bea and Cat have vanished, a day is left out and one session is misdated."""
    club.data.today = lambda: ago(6)
    rows = [
        (name, ago(n), 60, 5000)
        for n in range(1, 64)
        for name in NAMES
        if n % 7 not in (5, 6) and n != 3 and n >= {"Ada": 9, "Bea": 45, "Cat": 46}.get(name, 0)
    ]
    load(csv_of("Player,Date,Minutes,Distance", [*rows, ("Dee", ago(-360), 60, 5000)]))
    club.edits.save_injury(Injury(player(club, "Ada").id, ago(9), ago(2), "ankle", "left"))
    club.data.today = date.today


def test_each_question_is_answered_from_the_squad_page(load, club, user, tmp_path):
    fill(load, club)
    user.window.open_club(club.folder)
    user.wait()
    for asked in ("Overdue: was expected", "Has Bea left?", "usually trains", "date mistyped?"):
        assert asked in user.sees
    user.click("Day off")
    user.click("Record the return…")
    user.click("Save")
    user.click("Exclude…")
    user.click("Exclude")
    buttons = user.window.findChildren(QPushButton)
    next(one for one in buttons if one.text() == "Has left" and one.isVisible()).click()
    user.wait()
    user.click("Still here")
    assert "?" not in user.sees
    assert "Decide on the return" not in user.sees
    briefing = club.reports.briefing(days=1)
    assert [one.player.name for one in briefing.players] == ["Ada", "Cat", "Dee", "Eva", "Fay"]
    assert briefing.questions == []
    assert player(club, "Bea").left == ago(45).isoformat()
    assert club.records().injuries[0].return_date == TODAY
    load(f"Player,Date,Minutes,Distance\nBea,{ago(1)},60,5000")
    user.window.workspace.refresh()
    user.wait()
    user.click("Is back")
    assert player(club, "Bea").left is None
    user.window.workspace.player_wanted.emit(player(club, "Cat").id)
    user.wait()
    assert "No risk is estimated until they have one" in user.sees
    for report in ("squad", "player", "decisions", "coach"):
        out = str(tmp_path / f"{report}.pdf")
        assert grammar.main(["report", report, "--out", out, "--club", str(club.folder)]) == 0
