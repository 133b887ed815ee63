from datetime import date

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QApplication, QCalendarWidget, QLineEdit

from helpers import FIXTURES
from pitchload_desktop.ui.day_box import DayBox


def retype(qtbot, box, text):
    field = box.findChild(QLineEdit)
    qtbot.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(field, Qt.Key.Key_Delete)
    qtbot.keyClicks(field, text)


@pytest.fixture
def box(qtbot):
    made = DayBox(date(2024, 10, 20))
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.mark.parametrize(
    "text",
    [
        *("27 Jul 2024", "27 July 2024", " 27 JUL 24 ", "Sat 27th July, 2024", "July 27, 2024"),
        *("2024-07-27", "2024/7/27", "20240727", "2024-07-27 18:30", "27-Jul-24"),
        *("27/7/2024", "27.07.2024", "7/27/2024", "27/7/24", "27 de julio de 2024"),
    ],
)
def test_a_day_is_taken_however_it_is_spelled(qtbot, box, text):
    retype(qtbot, box, text)
    assert box.day() == date(2024, 7, 27)
    assert box.findChild(QLineEdit).text() == "27 Jul 2024"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3/4/2024", "4 Mar 2024 or 3 Apr 2024"),
        *((text, "not a date") for text in ("31 Feb 2024", "29/2/2023", "27 Jul", "", "soon")),
        *((text, "not a date") for text in ("41224", "24-07-27", "27 Jul 10 24")),
        ("27 Jul 2", "year is not clear"),
        ("27 Jul 2205", "from 1990 to 31 Dec 2099"),
    ],
)
def test_anything_else_is_refused_with_the_typing_kept(qtbot, box, text, why):
    retype(qtbot, box, text)
    assert not box.accepts()
    assert box.refusal.isVisible()
    assert why in box.refusal.text()
    assert box.text.text() == text


def test_a_day_is_pasted_stepped_and_picked(qtbot, box):
    QApplication.clipboard().setText("2024-07-27\n")
    box.text.selectAll()
    box.text.paste()
    qtbot.keyClick(box.text, Qt.Key.Key_Up)
    assert box.day() == date(2024, 7, 28)
    box.end_at(date(2024, 7, 28))
    qtbot.keyClick(box.text, Qt.Key.Key_Up)
    assert box.day() == date(2024, 7, 28)
    box._open_calendar()
    box.findChild(QCalendarWidget).clicked.emit(QDate(2024, 7, 2))
    assert box.day() == date(2024, 7, 2)


def test_a_form_saves_the_typed_day_and_never_another(user, load, qtbot):
    user.drop(FIXTURES / "club_sessions.csv")
    user.click("Import")
    user.window.commands.add_injury()
    user.choose(user.front.player, "Ada Nordvik")
    retype(qtbot, user.front.day, "3/2/2025")
    user.click("Save")
    assert load.club.reports.table("injuries").empty
    assert "Is that 3 Feb 2025 or 2 Mar 2025?" in user.sees
    retype(qtbot, user.front.day, "27 Feb 2025")
    user.click("Save")
    assert load.club.reports.table("injuries")["injury_date"].tolist() == [date(2025, 2, 27)]

    user.window.commands.edit_settings()
    user.front.editors["injury_log_from"].setText("27 July 2024")
    user.click("Save")
    assert load.club.records().settings.injury_log_from == date(2024, 7, 27)
