"""A club of 30 players and 5 seasons: start-up, and a week's import to 30 printed pages.

xvfb-run .venv/bin/python tests/benchmarks/week.py
"""

import json
import os
import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path

from measuring import PITCHLOAD, measure, median_of, python, show
from pypdf import PdfReader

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
OURS = "from pitchload_desktop.cli import main; main(['--club', sys.argv[2]])"
MAKE = """
import sys, datetime, pathlib
from pitchload_engine.workflows.demo import write_demo_files
write_demo_files(pathlib.Path(sys.argv[1]), datetime.date(2026, 11, 9), 41, players=30, seasons=5)
"""


def painted_after(code, widget, club=""):
    started = time.time()
    return float(python(WATCH_FIRST_PAINT + code, widget, club).output) - started


def in_the_window(club, week, pdf):
    """Prints the seconds that each step took, and the longest that the GUI thread stalled."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QDialog, QFileDialog

    from pitchload_desktop.app import application
    from pitchload_desktop.window import Window

    app, ticks, steps = application(), [], {}
    window, timer = Window(), QTimer(interval=2)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    window.show()
    app.processEvents()
    QFileDialog.getSaveFileName = lambda *_: (pdf, "")

    def step(name, action):
        ticks[:] = [time.perf_counter()]
        action()
        app.processEvents()
        while window.workspace.jobs.is_busy:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        app.processEvents()
        ticks.append(time.perf_counter())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        steps[name] = ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks)), peak

    step("open the club", lambda: window.open_club(Path(club)))
    step("review the week", lambda: window.import_paths([Path(week)]))
    step("import it", lambda: window.findChild(QDialog).import_button.click())
    step("save 30 pages", lambda: window.print_report("player", as_pdf=True))
    for page in (*list(window.page_buttons)[1:], "Squad"):
        step(f"first show {page}", lambda page=page: window.show_page(page))
    step("change the planned session", lambda: window.workspace.ask(session_type="match"))
    window.close()
    print(json.dumps(steps))


def main(folder):
    os.environ["PITCHLOAD_HOME"] = str(folder / "home")
    python(MAKE, folder / "files")
    week = Path(shutil.move(max((folder / "files" / "gps").iterdir()), folder))
    club = ["--club", folder / "club"]
    history = measure(*PITCHLOAD, "import", folder / "files", *club)
    show("Import five seasons", f"{history.seconds:.1f} s, {history.megabytes:.0f} MB")

    empty, first, squad = median_of(
        7,
        lambda: painted_after(EMPTY, "PlotWidget"),
        lambda: painted_after(OURS, "Window", club[1]),
        lambda: painted_after(OURS, "HeatmapView", club[1]),
    )
    show("An empty Qt and pyqtgraph window is painted", f"{empty:.2f} s")
    show("Pitchload's window is painted", f"{first:.2f} s, {first / empty:.1f}x")
    show("Its heatmap is painted", f"{squad:.2f} s, {squad / empty:.1f}x")

    runs = [
        measure(*PITCHLOAD, "import", week, *club),
        measure(*PITCHLOAD, "report", "player", "--out", folder / "a.pdf", *club),
    ]
    total, peak = sum(run.seconds for run in runs), max(run.megabytes for run in runs)
    show("Command line: a week's import to 30 pages", f"{total:.1f} s, {peak:.0f} MB")
    measure(*PITCHLOAD, "undo", *club)
    run = measure(sys.executable, __file__, club[1], week, folder / "b.pdf")
    assert [len(PdfReader(folder / name).pages) for name in ("a.pdf", "b.pdf")] == [30, 30]
    for name, (seconds, stall, peak) in json.loads(run.output).items():
        show(
            f"Window: {name}",
            f"{seconds:.2f} s, longest stall {stall * 1000:.0f} ms, {peak:.0f} MB",
        )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        in_the_window(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
