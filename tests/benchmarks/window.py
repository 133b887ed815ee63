"""Timing the window's first paint and each of its steps, for everything.py."""

import json
import resource
import sys
import time
from functools import partial
from pathlib import Path

from measuring import python

WATCH_FIRST_PAINT = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication
app = QApplication([])
class Watch(QObject):
    def eventFilter(self, target, event):
        if event.type() == QEvent.Type.Paint:
            names = type(target).__name__, type(target.parent()).__name__
            if sys.argv[1] in names:
                print(time.time(), flush=True)
                os._exit(0)
        return False
watch = Watch()
app.installEventFilter(watch)
"""
EMPTY = "import pyqtgraph; plot = pyqtgraph.PlotWidget(); plot.show(); app.exec()"
OURS = "from pitchload_desktop.cli.grammar import main; main(['--club', sys.argv[2]])"


def painted_after(code, widget, club=""):
    started = time.time()
    return float(python(WATCH_FIRST_PAINT + code, widget, club).output) - started


def in_the_window(club, week, pdf):
    """Prints the seconds that each step took, and the longest that the GUI thread stalled."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton

    from pitchload_desktop.shell.app import application
    from pitchload_desktop.shell.window import Window
    from pitchload_engine.domain.entries import Status

    app, ticks, steps = application(), [], {}
    window, timer = Window(), QTimer(interval=10)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    window.show()
    app.processEvents()
    QFileDialog.getSaveFileName = lambda *_: (pdf, "")

    def step(name, action, goes_on=lambda: False):
        ticks[:] = [time.perf_counter()]
        action()
        app.processEvents()
        while window.workspace.jobs.is_busy or goes_on():
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        app.processEvents()
        ticks.append(time.perf_counter())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        steps[name] = ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks)), peak

    step("open the club", lambda: window.open_club(Path(club)))
    step("load the other pages", lambda: None, window.preloading.isActive)
    step("review the week", lambda: window.import_paths([Path(week)]))
    step("import it", lambda: window.findChild(QDialog).import_button.click())
    step("save every player's report", lambda: window.print_report("player", as_pdf=True))
    for page in (*list(window.page_buttons)[1:], "Squad"):
        step(f"first show {page}", lambda page=page: window.show_page(page))
    for page, views in (
        ("Injuries", ["Season audit"]),
        ("Squad", ["Availability", "Gaps", "Day by day"]),
    ):
        step(f"back to {page}", lambda page=page: window.show_page(page))
        for view in views:
            step(f"first show {view}", partial(window.pages[page].tabs.show_view, view))
    for text in ("Type RPE and wellness…", "Type a session…"):
        step(text, next(b for b in window.findChildren(QPushButton) if b.text() == text).click)
        window.findChildren(QDialog)[-1].reject()
    for dialog in (window.add_injury, window.add_player, window.edit_settings):
        step(dialog.__name__.replace("_", " "), dialog)
        window.findChildren(QDialog)[-1].reject()
    status = Status(window.workspace.player_id, "ill", window.workspace.briefing.day)
    step(
        "save a status", lambda: window.workspace.change(lambda club: club.edits.set_status(status))
    )
    readings = window.workspace.records.sessions["records"].iloc[-1]
    step(
        "correct a session",
        lambda: window.workspace.change(lambda club: club.edits.correct_session(readings, rpe=3)),
    )
    step("change the planned session", lambda: window.workspace.ask(session_type="match"))
    window.close()
    print(json.dumps(steps))


if __name__ == "__main__":
    in_the_window(*sys.argv[1:])
