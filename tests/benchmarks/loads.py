"""From a dropped export to its PDF, and switching dates, on 30 players and 5 seasons.

xvfb-run .venv/bin/python tests/benchmarks/loads.py
"""

import os
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
from measuring import SEED, show

TODAY = date.today()
STEPS = 20


def make_club(folder):
    """Returns the export of the last session, which the club does not have yet."""
    from pitchload_engine.club import Club
    from pitchload_engine.demo.invented_club import write_demo_files

    files = folder / "files"
    write_demo_files(files, TODAY, SEED, 30, 5)
    week = max((files / "gps").iterdir())
    rows = pd.read_csv(week, dtype=str)
    dated = next(name for name in rows if "date" in name.lower())
    days, session = rows[dated], rows[rows[dated] == rows[dated].iloc[-1]].copy()
    # A lone date such as 07/01/2027 can be read two ways, and the import would stop to ask.
    session[dated] = pd.to_datetime(session[dated], format="%d/%m/%Y")
    session.to_csv(folder / "session.csv", index=False)
    rows[days != days.iloc[-1]].to_csv(week, index=False)
    club = Club(folder / "club")
    club.imports.commit(club.imports.preview([p for p in files.iterdir() if p.name != "raw"]))
    return folder / "session.csv"


def main(folder):
    os.environ["PITCHLOAD_HOME"] = str(folder / "home")
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton

    from pitchload_desktop import places
    from pitchload_desktop.features.load.page import REPORT, WEEK
    from pitchload_desktop.shell.app import application
    from pitchload_desktop.shell.window import Window

    session, pdf = make_club(folder), folder / "load.pdf"
    places.remember_author("Benchmark")
    QFileDialog.getSaveFileName = lambda *_: (str(pdf), "")
    app, window = application(), Window()

    def until(is_done):
        while not is_done():
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(4):  # A layout can ask for its parent's, and that for a paint.
            app.processEvents()

    def is_idle():
        return not (window.workspace.jobs.is_busy or window.preloading.isActive())

    def can_save():
        return any(
            found.text() == "Save as PDF…" and found.isVisible() and found.isEnabled()
            for found in window.pages["Load"].findChildren(QPushButton)
        )

    def timed(action, is_done=can_save):
        """Seconds on the clock, and of the processor."""
        wall, processor = time.perf_counter(), time.process_time()
        action()
        until(is_done)
        return time.perf_counter() - wall, time.process_time() - processor

    def tell(what, *times):
        wall, processor = (1000 * median(found) for found in zip(*times, strict=True))
        show(what, f"{wall:,.0f} ms ({processor:,.0f} ms of processor)")

    def drop_to_pdf():
        window.import_paths([session])
        until(is_idle)
        window.findChild(QDialog).import_button.click()
        until(can_save)
        buttons = window.pages["Load"].findChildren(QPushButton)
        next(found for found in buttons if found.text() == "Save as PDF…").click()

    window.show()
    window.open_club(folder / "club")
    until(is_idle)
    tell("from the drop to the PDF", timed(drop_to_pdf, pdf.exists))
    until(lambda: is_idle() and not window.workspace.jobs.has_chore)
    tabs = window.pages["Load"].tabs
    report = tabs.views[REPORT]
    tell("the session before", *(timed(report.back.click) for _ in range(STEPS)))
    report.span.setCurrentText("Week")
    timed(lambda: report.span.activated.emit(0))
    tell("the week before", *(timed(report.back.click) for _ in range(STEPS)))
    report.span.setCurrentText("Any dates")
    timed(lambda: report.last.set_day(TODAY))
    for what, days in (("four weeks", 28), ("a year", 365), ("five years", 5 * 365)):
        firsts = (TODAY - timedelta(days=days + more) for more in range(5))
        tell(what, *(timed(partial(report.first.set_day, first)) for first in firsts))
    timed(lambda: tabs.show_view(WEEK))
    tell("the week of targets before", *(timed(tabs.views[WEEK].back.click) for _ in range(STEPS)))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
