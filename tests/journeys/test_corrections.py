from PySide6.QtCore import Qt

from helpers import csv_of, day
from pitchload_desktop.features.data.session_dialog import SessionDialog


def test_any_figure_is_corrected_and_its_history_undoes_it(load, user):
    load(csv_of("Player,Date,Minutes,Distance,HSR", [("Ada", day(0), 60, 5000.04, 400)]))
    user.window.workspace.refresh()
    user.wait()
    (readings,) = load.club.reports.table("sessions").index

    def correct(text):
        dialog = SessionDialog(user.window, user.window.workspace, readings)
        dialog.open()
        dialog.boxes["hsr_m"].setText(text)
        user.click("Save")

    correct("lots")
    assert "High-speed running: Give a number" in user.sees
    user.click("Cancel")
    correct("250")
    assert (load.column("hsr_m"), load.column("distance_m")) == ([250], [5000.04])
    SessionDialog(user.window, user.window.workspace, readings).open()
    user.click("History…")
    assert "High-speed running 250" in user.front.table.frame["What"].iloc[0]
    user.front.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert not user.front.step_button.isEnabled()
    user.front.table.selectRow(0)
    user.click("Undo this change")
    assert load.column("hsr_m") == [400]
    user.front.table.selectRow(1)
    user.click("Redo this change")
    assert load.column("hsr_m") == [250]
