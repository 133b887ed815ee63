from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from helpers import csv_of, day
from pitchload_engine.domain.entries import Status

NAMES = ["Ana", "Bea", "Cat", "Dee"]


def test_one_value_fills_a_day_but_keeps_caps_and_absences(user, club, load):
    rows = [(name, day(offset), 60) for name in NAMES for offset in (0, 1, 7, 8, 14)]
    load(csv_of("player,date,minutes", rows))
    ana, bea, cat, dee = club.records().players
    club.edits.set_status(Status(bea, "modified", day(14), minutes_cap=30))
    club.edits.set_status(Status(cat, "out", day(14)))
    user.window.workspace.refresh()
    user.wait()
    user.click("Plan")
    grid = user.window.pages["Plan"].grid

    grid.type_for_everyone(1)
    editor = grid.findChild(QLineEdit)
    user.qtbot.keyClicks(editor, "75")
    user.qtbot.keyClick(editor, Qt.Key.Key_Return)
    user.qtbot.waitUntil(lambda: bool(club.plan.typed(day(15)).minutes))
    user.wait()
    expected = {(ana, day(15)): 75, (bea, day(15)): 30, (dee, day(15)): 75}
    assert club.plan.typed(day(15)).minutes == expected

    grid.selectAll()
    user.qtbot.keyClick(grid, Qt.Key.Key_Delete)
    user.wait()
    assert club.plan.typed(day(15)).minutes == {}
    user.pick("Undo")
    assert club.plan.typed(day(15)).minutes == expected
