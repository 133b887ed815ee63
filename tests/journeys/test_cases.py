"""A hamstring from its first note to the sign-off, and a concussion through its stand-down."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QPushButton

from helpers import csv_of, day
from pitchload_engine.domain.coach import coach_sheet
from pitchload_engine.domain.injuries import Illness

HURT = 30


@pytest.fixture
def physio(user, load):
    """Ada's top speed is 8 m/s until the injury, and then climbs back by 0.2 a day from 4."""
    rows = [
        (name, day(n), 60, min(4 + 0.2 * (n - HURT), 8) if name == "Ada" and n > HURT else 8)
        for n in range(55)
        for name in ("Ada", "Bea", "Cleo")
    ]
    load(csv_of("Player,Date,Minutes,Top speed (m/s)", rows))
    go_to(user, HURT)
    return user


def go_to(user, n):
    user.window.workspace.ask(day=day(n))
    user.wait()


def add_injury(user, letters, listed):
    user.window.workspace.player_wanted.emit(1)
    user.wait()
    user.pick("Add an injury…")
    box = user.front.diagnosis
    user.qtbot.keyClicks(box, letters)
    offered = box.completer().popup()
    assert offered.model().index(0, 0).data() == listed
    user.qtbot.keyClick(offered, Qt.Key.Key_Down)
    user.qtbot.keyClick(offered, Qt.Key.Key_Return)
    return user.window.pages["Player"].case


def coach_sees(user):
    row = next(r for r in coach_sheet(user.window.workspace.briefing).rows if r.name == "Ada")
    return row.status.value, row.return_to


def tick_all(user, case):
    for place in range(len(case.rehab.ticks)):
        if not case.rehab.ticks[place].isChecked():
            case.rehab.ticks[place].click()
            user.wait()


def test_a_hamstring_from_the_first_note_to_the_sign_off(physio, tmp_path):
    user = physio
    case = add_injury(user, "hams", "Hamstring injury")
    assert (user.front.area.currentData(), user.front.tissue.currentData()) == ("thigh", "muscle")
    user.click("Save")
    assert user.can_see(case.notes.box)

    notes = case.notes
    user.qtbot.keyClicks(notes.box, "Pain <b>4/10</b>")
    notes.day.set_day(day(HURT - 1))
    user.qtbot.keyClick(notes.box, Qt.Key.Key_Return)
    user.wait()
    assert "That is before the injury" in user.sees
    notes.day.set_day(day(HURT))
    for _ in range(2):
        user.qtbot.keyClick(notes.box, Qt.Key.Key_Return)
    user.wait()
    ((first,),) = case.file.events.notes
    notes.list.anchorClicked.emit(QUrl(first.note.key))
    user.front.text.setPlainText("Pain 5/10")
    user.click("Save")
    assert notes.list.toPlainText().splitlines()[-2:] == ["Pain 5/10", "Pain <b>4/10</b>"]
    assert "Sam Physio" in notes.list.toPlainText()

    for contents, told in (("", "is empty. Nothing was attached."), ("Grade 2", "Scans and")):
        (tmp_path / "MRI.txt").write_text(contents)
        case.attachments.attach([tmp_path / "MRI.txt"])
        user.wait()
        assert told in user.sees
    assert case.attachments.list.item(0).text() == "MRI.txt (1 kB)"

    assert coach_sees(user) == ("Out", None)
    user.click("Accept")
    assert coach_sees(user) == ("Out", case.file.case.forecast.likely)
    user.click("Change…")
    user.front.day.set_day(day(HURT + 22))
    user.click("Save")

    user.click("Start rehab…")
    assert user.front.template.currentText() == "Hamstring (starting point)"
    user.front.table.item(3, 3).setText("lots")
    user.click("Save")
    assert "As the target in row 4" in user.sees
    user.front.table.item(3, 3).setText("75%")
    user.click("Save")
    go_to(user, HURT + 4)
    tick_all(user, case)
    user.click("Move on…")
    user.click("Save")
    go_to(user, HURT + 10)
    assert "75% on 12 Apr" in user.sees
    assert [tick.isChecked() for tick in case.rehab.ticks] == [False, True, False]
    user.click("Change the stage…")
    user.click("Save")
    assert "Say why" in user.sees
    user.front.comment.setText("We have no Nordic rig")
    user.click("Save")

    go_to(user, HURT + 22)
    tick_all(user, case)
    assert "Expected back today" in user.sees
    user.click("Sign off to train…")
    user.click("Sign off")
    assert coach_sees(user)[0] == "Modified"
    assert "Training again. 3 of 4 criteria still to meet" in user.sees
    go_to(user, HURT + 24)
    tick_all(user, case)
    user.click("Sign off to play…")
    user.front.by.setText("Club doctor")
    user.click("Sign off")
    assert "Signed off to play by Club doctor on 26 Apr 2025" in user.sees
    assert coach_sees(user)[0] == "Full"

    user.click("Injuries")
    user.window.pages["Injuries"].tabs.views["Register"].table.selectRow(0)
    user.click("Case file…")
    assert "Pain 5/10" in user.front.view.notes.list.toPlainText()


def test_a_concussion_through_its_stand_down(physio):
    user = physio
    add_injury(user, "conmoc", "Concussion")
    assert "no match before 23 Apr 2025" in user.sees
    user.front.back.set_day(day(HURT + 1))
    user.click("Save")
    go_to(user, HURT + 1)
    assert "The return on record, 3 Apr 2025, is earlier" in user.sees
    assert coach_sees(user) == ("Rehab", None)

    go_to(user, HURT + 9)
    user.click("Free of symptoms…")
    user.click("Save")
    assert "No match before Fri 25 Apr" in user.sees
    go_to(user, HURT + 21)
    user.click("To play…")
    user.click("Sign off")
    assert "no match before 25 Apr 2025" in user.sees
    user.click("Cancel")
    user.click("Override…")
    user.front.comment.setText("Seen by the league's specialist")
    user.click("Override")
    assert "Give the name" in user.sees
    user.front.by.setText("Club doctor")
    user.click("Override")
    assert "Overridden by Club doctor, 23 Apr 2025: Seen by" in user.sees
    assert coach_sees(user)[0] == "Full"


def test_a_half_typed_note_stays_with_its_own_case(physio, load):
    load(f"Player,Injury date,Return date\nAda,{day(20)},\nBea,{day(21)},")
    go_to(physio, HURT)
    boxes = []
    for player_id in (1, 2, 1):
        physio.window.workspace.player_wanted.emit(player_id)
        physio.wait()
        box = physio.window.pages["Player"].case.notes.box
        boxes.append(box.toPlainText())
        box.setPlainText(f"About player {player_id}")
    assert boxes == ["", "", "About player 1"]


def test_someone_ill_who_trains_is_asked_about(physio, club):
    club.edits.save_illness(Illness(2, day(HURT - 2), diagnosis="Flu"))
    go_to(physio, HURT)
    physio.click("Squad")
    assert "Bea" in [b.text() for b in physio.window.pages["Squad"].board.findChildren(QPushButton)]
    assert "Marked ill since 31 Mar 2025, but trained on 1 Apr 2025" in physio.sees
    physio.click("Well since then")
    assert "Marked ill" not in physio.sees
    physio.click("Injuries")
    physio.click("Illnesses")
    table = physio.window.pages["Injuries"].tabs.views["Illnesses"].table.frame
    assert table.iloc[0, :5].tolist() == ["Bea", day(HURT - 2), day(HURT - 1), 1, "Flu"]
