"""Timing the window's first paint and each of its steps, for everything.py."""

import json
import resource
import sys
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median

from measuring import python

OTHER_VIEWS = ["Availability", "Gaps", "Day by day"]
WATCH_FIRST_PAINT = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication
app = QApplication([])
class Watch(QObject):
    def eventFilter(self, target, event):
        if event.type() == QEvent.Type.Paint:
            print(time.time(), flush=True)
            os._exit(0)
        return False
watch = Watch()
"""
EMPTY = """
import pyqtgraph
plot = pyqtgraph.PlotWidget()
plot.viewport().installEventFilter(watch)
plot.show()
app.exec()
"""
OURS = """
from pitchload_desktop.cli.grammar import main
from pitchload_desktop.shell.window import Window
def watched(window, name, show=Window.show_page):
    show(window, name)
    window.pages[name].heatmap.viewport().installEventFilter(watch)
def shown(window, show=Window.show):
    window.installEventFilter(watch)
    show(window)
if sys.argv[1] == "Window":
    Window.show = shown
else:
    Window.show_page = watched
main(["--club", sys.argv[2]])
"""


def painted_after(code, widget, club=""):
    started = time.time()
    return float(python(WATCH_FIRST_PAINT + code, widget, club).output) - started


class Watch:
    """Times steps in the window, and the gaps in a 10 ms timer on the GUI thread."""

    def __init__(self, app, window):
        from PySide6.QtCore import QTimer

        self.app, self.window, self.steps = app, window, {}
        self._ticks, self._facts_at = [], []
        self._timer = QTimer(interval=10)
        self._timer.timeout.connect(lambda: self._ticks.append(time.perf_counter()))
        self._timer.start()
        window.workspace.changed.connect(self._facts_came)

    def _facts_came(self):
        from PySide6.QtCore import QEvent, QTimer

        def painted():
            self.app.sendPostedEvents(None, QEvent.Type.UpdateRequest)  # Any paint still owed.
            self._facts_at.append(time.perf_counter())

        QTimer.singleShot(0, painted)  # After every page has had the signal.

    def time(self, action, goes_on=lambda: False):
        """Seconds until the facts are painted (or None), until all is done, and of stall."""
        from PySide6.QtCore import QEventLoop

        self._facts_at.clear()
        ticks = self._ticks = [time.perf_counter()]
        action()
        self.app.processEvents()
        while self.window.workspace.jobs.is_busy or goes_on():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(4):  # A layout can ask for its parent's, and that for a paint.
            self.app.processEvents()
        ticks.append(time.perf_counter())
        facts = self._facts_at[-1] - ticks[0] if self._facts_at else None
        return facts, ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks))

    def _note(self, name, facts, seconds, stall):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        told = name if facts is None else f"{name} (facts in {facts * 1000:.0f} ms)"
        self.steps[told] = seconds, stall, peak

    def step(self, name, action, goes_on=lambda: False):
        self._note(name, *self.time(action, goes_on))

    def saves(self, name, edits):
        self.repeated(name, [partial(self.window.workspace.change, edit) for edit in edits])

    def repeated(self, name, actions):
        """The median times, and the longest stall."""
        facts, seconds, stalls = zip(*map(self.time, actions), strict=True)
        name += f" (slowest {max(seconds):.3f} s)"
        self._note(name, None if None in facts else median(facts), median(seconds), max(stalls))


def time_pages(watch, window):
    from PySide6.QtWidgets import QDialog, QPushButton

    for page in (*list(window.page_buttons)[1:], "Squad"):
        watch.step(f"first show {page}", partial(window.show_page, page))
    for page, views in (
        ("Injuries", ["Season audit"]),
        ("Squad", OTHER_VIEWS),
    ):
        watch.step(f"back to {page}", partial(window.show_page, page))
        for view in views:
            watch.step(f"first show {view}", partial(window.pages[page].tabs.show_view, view))
    buttons = {found.text(): found for found in window.findChildren(QPushButton)}
    for text in ("Type RPE and wellness…", "Type a session…"):
        watch.step(text, buttons[text].click)
        window.findChildren(QDialog)[-1].reject()
    commands = window.commands
    for dialog in (commands.add_injury, commands.add_player, commands.edit_settings):
        watch.step(dialog.__name__.replace("_", " "), dialog)
        window.findChildren(QDialog)[-1].reject()
    watch.step("back to the heatmap", partial(window.pages["Squad"].tabs.show_view, "Heatmap"))


def time_saves(watch, workspace):
    from pitchload_engine.domain.entries import Status
    from pitchload_engine.domain.injuries import Injury

    def edits(name, arguments, **named):
        return [
            lambda club, given=given: getattr(club.edits, name)(*given, **named)
            for given in arguments
        ]

    day, sessions = workspace.briefing.day, workspace.records.sessions
    fit = [listed.player.id for listed in workspace.briefing.players if listed.estimate]
    watch.saves(
        "save a status", edits("set_status", [[Status(who, "ill", day)] for who in fit[:5]])
    )
    injuries = [
        [Injury(player_id=who, injury_date=workspace.briefing.data_through, body_area="thigh")]
        for who in fit[5:10]
    ]
    watch.saves("save an injury", edits("save_injury", injuries))
    watch.saves("plan minutes", edits("plan_minutes", [(who, day, 45) for who in fit[-5:]]))
    by_day = sessions[sessions["happened"]].sort_values("day")
    latest = [[readings] for readings in by_day["records"].iloc[-3:]]
    watch.saves("correct this week's session", edits("correct_session", latest, minutes=23))
    since = by_day.loc[by_day["day"] >= day.toordinal() - 365, "records"]
    watch.saves("correct last season", edits("correct_session", [[since.iloc[0]]], minutes=23))
    watch.saves("add a player", edits("save_player", [(None, "New Signing")]))
    watch.saves("rename the club", edits("set", [[{"name": "Renamed"}]]))
    watch.step("change the planned session", lambda: workspace.ask(session_type="match"))


def time_teams(watch, window):
    from pitchload_engine.domain.teams import Grouping

    workspace = window.workspace
    youth = list(workspace.records.players)[::3]
    watch.saves("set a team", [lambda club: club.edits.assign(youth, Grouping.TEAM, "Under-21s")])
    switches = [partial(workspace.choose_team, team) for team in ("Under-21s", None) * 3]
    for page in window.page_buttons:
        watch.time(partial(window.show_page, page))
        watch.repeated(f"switch team on {page}", switches)
    for page, views in (
        ("Load", ["Week and targets", "Load report"]),
        ("Injuries", ["Register"]),
        ("Squad", [*OTHER_VIEWS, "Heatmap"]),
    ):
        watch.time(partial(window.show_page, page))
        for view in views:
            watch.time(partial(window.pages[page].tabs.show_view, view))
            watch.repeated(f"switch team on {view}", switches)
    pages = [partial(window.show_page, page) for page in window.page_buttons]
    watch.repeated("switch page, the first time after a change of team", pages)
    watch.repeated("switch page", pages)
    watch.time(partial(window.show_page, "Squad"))
    days = [workspace.briefing.day - timedelta(days=back) for back in range(1, 6)]
    watch.repeated("change the As of day", [partial(workspace.ask, day=day) for day in days])


def in_the_window(club, week, pdf):
    """Prints, for each step: its seconds, the longest stall, and the peak memory so far."""
    from PySide6.QtWidgets import QDialog, QFileDialog

    from pitchload_desktop import places
    from pitchload_desktop.shell.app import application
    from pitchload_desktop.shell.window import Window

    places.remember_author("Benchmark")
    app, window = application(), Window()
    watch, jobs = Watch(app, window), window.workspace.jobs
    window.show()
    app.processEvents()
    QFileDialog.getSaveFileName = lambda *_: (pdf, "")
    watch.step("open the club", lambda: window.open_club(Path(club)))
    watch.step("load the other pages", lambda: None, window.preloading.isActive)
    watch.step("review the week", lambda: window.import_paths([Path(week)]))
    watch.step("import it", lambda: window.findChild(QDialog).import_button.click())
    watch.step("save every player's report", lambda: window.print_report("player", as_pdf=True))
    watch.step("prepare Load and Movement, while idle", lambda: None, lambda: jobs.has_chore)
    time_pages(watch, window)
    time_saves(watch, window.workspace)
    time_teams(watch, window)
    window.close()
    print(json.dumps(watch.steps))


if __name__ == "__main__":
    in_the_window(*sys.argv[1:])
