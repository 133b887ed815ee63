import gc
import re
import subprocess
import sys
import threading
from datetime import date

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtPrintSupport import QPrintPreviewWidget
from PySide6.QtWidgets import QComboBox, QFileDialog, QProgressDialog, QPushButton

from helpers import FIXTURES
from pitchload_desktop.cli import grammar
from pitchload_desktop.ui import theme

CLUB_FILES = sorted(FIXTURES.glob("club_*.csv"))


def save_pdf(user, monkeypatch, path, report):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    user.window.print_report(report, as_pdf=True)
    user.wait()
    return [page.extract_text() for page in PdfReader(path).pages]


def test_from_a_real_export_to_printed_reports(shared, user, club, monkeypatch, tmp_path):
    assert "Drop this week's exports here" in user.sees
    user.drop(shared / "vendors/statsports/three_months.csv", shared / "sheets/injury_log_es.xlsx")
    assert "19 new players, 5 new injuries, 1,136 new sessions" in user.sees
    assert not club.exists
    user.click("Import")
    assert "Data through Sat 19 Oct 2024" in user.sees
    assert "1 out injured" in user.sees
    in_window = save_pdf(user, monkeypatch, tmp_path / "window.pdf", "player")
    assert len(in_window) == 19
    assert grammar.main(["report", "player", "--out", str(tmp_path / "cli.pdf")]) == 0
    assert [page.extract_text() for page in PdfReader(tmp_path / "cli.pdf").pages] == in_window
    assert "ANA FERREIRA" in " ".join(
        save_pdf(user, monkeypatch, tmp_path / "squad.pdf", "squad")[0].split()
    )


def test_print_preview_has_a_page_for_each_player(user):
    user.drop(*CLUB_FILES)
    user.click("Import")
    user.window.print_report("player")
    user.wait()
    preview = user.front.findChild(QPrintPreviewWidget)
    user.qtbot.waitUntil(lambda: preview.pageCount() == 3)
    user.front.reject()


def test_a_preview_is_redrawn_and_cancelled_without_a_crash(user, monkeypatch):
    user.drop(*CLUB_FILES)
    user.click("Import")
    user.window.print_report("player")
    user.wait()
    preview = user.front.findChild(QPrintPreviewWidget)
    user.qtbot.waitUntil(lambda: preview.pageCount() == 3)
    preview.update()
    preview.updatePreview()
    assert preview.pageCount() == 3
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda self: self.value() > 0)
    preview.updatePreview()
    preview.grab()
    user.qtbot.waitUntil(lambda: user.front is user.window)


def test_a_question_is_asked_once_for_files_that_share_a_layout(user, load):
    user.drop(
        *(load.write(f"Player,Date,Minutes\nAda,0{n}/04/2025,60\n") for n in (2, 3)),
        load.write(b"", "empty.csv"),
    )
    assert "3 files need attention" in user.sees
    user.click("Day first")
    assert "empty.csv: the file is empty" in user.sees
    user.click("Import 2 of 3 files")
    assert load.column("date") == [date(2025, 4, 2), date(2025, 4, 3)]


def test_unknown_columns_are_mapped_and_a_similar_name_is_confirmed(user, load):
    load(FIXTURES / "club_players.csv")
    user.drop(load.write("Pelaaja,Date,Minutes\nA. Nordvik,2025-03-13,60\n"))
    user.front.mapper.mapped.emit("Pelaaja", "player")
    user.wait()
    user.choose(
        next(box for box in user.front.findChildren(QComboBox) if box.isVisible()),
        "the same as Ada Nordvik",
    )
    user.click("Import")
    assert load.column("player") == ["Ada Nordvik"]


def test_cancelling_the_review_writes_nothing(user, club):
    user.drop(*CLUB_FILES)
    user.click("Cancel")
    assert user.front is user.window
    assert not club.exists


def test_a_player_and_an_injury_are_added_and_corrected(user, load):
    user.click("Add a player…")
    user.click("No passphrase")
    user.front.name.setText("<i>Ada</i>")
    user.front.born.setText("19")
    user.click("Save")
    assert "Give a year of birth" in user.sees
    user.front.born.setText("1999")
    user.click("Save")
    user.click("Player")
    user.click("Add injury…")
    form = user.front
    form.day.set_day(date(2025, 3, 13))
    form.back.set_day(date(2025, 3, 1))
    form.diagnosis.setText("Tight calf")
    user.click("Save")
    assert "The return cannot be before the injury." in user.sees
    form.back.tick.setChecked(False)
    user.click("Save")
    assert "Choose the stages of rehab" in user.sees
    user.click("Risk and load")
    assert "No risk is estimated" in user.sees
    user.window.pages["Player"].risk.injuries.selectRow(0)
    user.click("Correct…")
    user.front.back.set_day(date(2025, 3, 20))
    user.click("Save")
    assert "The chance of a non-contact" in user.sees
    assert load.club.reports.table("injuries").iloc[0][
        ["player", "days_lost", "diagnosis"]
    ].tolist() == [
        "<i>Ada</i>",
        6,
        "Tight calf",
    ]


def test_a_heatmap_cell_leads_to_its_source_rows_and_can_be_corrected_and_undone(user, load):
    user.drop(FIXTURES / "catapult_one.csv")
    user.click("Import")
    view = user.window.pages["Squad"].heatmap.viewport()
    yesterday = next(
        x
        for x in range(view.width())
        if user.window.pages["Squad"].heatmap.heatmap.index_at(x, view.width()) == 180
    )
    user.qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(yesterday + 2, 45))
    user.wait()
    page = user.window.pages["Data"]
    assert "As read from catapult_one.csv" in user.sees
    assert page.source.frame["Counted"].tolist() == ["Yes", "No, in the total", "No, in the total"]
    user.click("Correct…")
    user.front.minutes.setText("61,5")
    user.click("Save")
    assert 61.5 in load.column("played_minutes")
    user.click("Undo this import…")
    user.click("Undo the import")
    assert load.column("player") == []


def test_tables_sort_and_copy(user):
    user.drop(*CLUB_FILES)
    user.click("Import")
    user.click("Data")
    table = user.window.pages["Data"].table
    table.sortByColumn(4, Qt.SortOrder.DescendingOrder)
    table.selectRow(0)
    table.copy()
    assert (
        QGuiApplication.clipboard()
        .text()
        .splitlines()[1]
        .startswith("Ada Nordvik\t2025-03-15\tmatch\t90\t10450.25")
    )


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_every_view_paints_in_each_theme(user, choice):
    user.drop(*CLUB_FILES)
    user.click("Import")
    user.window.set_theme(choice)
    pictures = set()
    modes = {found.text(): found for found in user.window.pages["Squad"].findChildren(QPushButton)}
    for text in ("Load", "ACWR", "Risk", "Player", "Data"):
        (modes.get(text) or user.window.page_buttons[text]).click()
        user.wait()
        picture = user.window.grab().toImage()  # Its bits last only as long as it does.
        pictures.add(bytes(picture.constBits()))
    assert len(pictures) == 5
    assert theme.current() is (theme.DARK if choice == "dark" else theme.LIGHT)


def test_the_planned_session_and_the_date_change_the_estimate(user):
    user.drop(*CLUB_FILES)
    user.click("Import")
    user.choose(user.window.top_bar.kind, "A match")
    user.window.top_bar.minutes.setValue(45)
    user.window.top_bar.day.set_day(date(2025, 3, 25))
    user.wait()
    user.click("Ada Nordvik")
    assert "in 45 minutes of a match" in user.sees
    assert "Back from a left thigh injury yesterday" in user.sees


def test_real_files_dropped_on_the_demo_go_to_the_real_club(user, load):
    user.click("Look at the demo club")
    assert "Invented data" in user.sees
    user.drop(FIXTURES / "club_sessions.csv")
    user.click("Open my club")
    user.click("No passphrase")
    user.click("Import")
    assert len(load.column("player")) == 6


def test_the_guide_opens_with_its_pictures(user):
    next(one for one in user.window.findChildren(QAction) if one.text() == "Guide").trigger()
    document = user.front.text.document()
    assert "Availability and the coach sheet" in document.toPlainText()
    for name in re.findall(r'<img src="(.*?)"', document.toHtml()) or ["none"]:
        assert document.resource(document.ResourceType.ImageResource, QUrl(name))


def test_qt_is_only_ever_loaded_on_the_gui_thread(tmp_path):
    code = """
import sys, threading, pathlib
def watch(event, given):
    if event == "import" and given[0].startswith(("PySide6", "pyqtgraph", "pitchload_desktop")):
        print(threading.current_thread().name, given[0])
sys.addaudithook(watch)
from pitchload_desktop.shell.app import application
from pitchload_desktop.shell.window import Window
app, window = application(), Window()
window.open_club(pathlib.Path("club"))
while window.workspace.jobs.is_busy or window.preloading.isActive():
    app.processEvents()
window.close()
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "MainThread pyqtgraph" in loaded
    assert {line.split()[0] for line in loaded.splitlines()} == {"MainThread"}


def test_garbage_is_collected_and_only_on_the_gui_thread(user, qtbot):
    threads, kept = set(), []

    def note(phase, info):
        threads.add(threading.current_thread())

    # Its last step freezes all that there is, which would leave nothing to collect.
    qtbot.waitUntil(lambda: not user.window.preloading.isActive(), timeout=60_000)
    gc.callbacks.append(note)
    try:
        user.window.workspace.jobs.run("Busy", lambda _: [[] for _ in range(100_000)], kept.append)
        user.wait()
        qtbot.waitUntil(lambda: bool(threads))
    finally:
        gc.callbacks.remove(note)
    assert threads == {threading.main_thread()}
