"""Importing tests, typing a day of them and defining the club's own, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from helpers import csv_of, day


def type_in(user, *texts):
    grid = user.front.grid
    for text in texts:
        for letter in text:
            user.qtbot.keyClick(grid.focusWidget() or grid, letter)
        user.qtbot.keyClick(grid.focusWidget() or grid, Qt.Key.Key_Return)
        user.wait()


def open_tests(user, load, text):
    user.drop(load.write(text))
    user.click("Import")
    user.window.show_page("Tests")
    user.wait()
    return user.window.pages["Tests"]


def test_a_drop_leads_the_page_until_its_slip_is_corrected(user, load):
    rows = [("Ada", day(7 * n), left, 400) for n, left in enumerate([400, 410, 395, 40])]
    open_tests(user, load, csv_of("Player,Date,Nordic L (N),Nordic R (N)", rows))
    assert "Look at 1 player with a real drop" in user.sees
    assert "may be a slip" in user.sees
    user.click("Correct this result…")
    type_in(user, "0")
    user.click("Save")
    assert "For Ada, give a number above 0" in user.sees
    type_in(user, "1,404")
    user.click("Save")
    assert "if it is in thousands" in user.sees
    type_in(user, "398 404")
    user.click("Save")
    assert "No real drop or asymmetry" in user.sees
    assert load.column("value", "tests")[-2:] == [404, 400]


def test_defining_a_test_and_typing_its_results(user, load):
    page = open_tests(user, load, "Player,Position\nAda,Wing\nBo,Back\nCy,Back")
    assert "No test results yet" in user.sees
    user.click("New test…")
    user.click("Save")
    assert "Give the test a name" in user.sees
    user.front.name.setText("<b>Hop")
    user.front.unit.setText("cm")
    user.click("Left and right")
    user.click("Save")
    user.click("Type results…")
    type_in(user, "150", "120,5", "", "")
    QGuiApplication.clipboard().setText("140\t141\n999\t999\n")
    user.qtbot.keyClick(user.front.grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.click("Save")
    assert load.column("value", "tests") == [150, 120.5, 140, 141]
    assert "Look at 1 player with an asymmetry" in user.sees
    assert "right 20% below left" in user.sees
    assert page.table.frame["Player"].tolist() == ["Ada", "Cy"]
