"""How long a case with 500 notes takes to open in the window, from the click until it is painted.

python tests/benchmarks/cases.py
"""

import os
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

from measuring import show

NOTES, REPEATS = 500, 9
TEXT = "Ran six strides at three quarters, with no pain. Nordics three by five. Review tomorrow. "


def demo_with_notes(folder):
    from pitchload_engine.club import Club

    club = Club(folder)
    club.demo.fill()
    injury = next(case.injury for case in club.medical.open_cases() if case.stage)
    for number in range(NOTES):
        day = injury.injury_date + timedelta(days=number % 20)
        club.edits.write_note(injury.record, day, "Physio", f"{number}. {TEXT * 2}")
    return injury


def main(folder):
    os.environ["PITCHLOAD_HOME"] = str(folder)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop

    from pitchload_desktop.shell.app import application
    from pitchload_desktop.shell.window import Window

    def until(is_done):
        while not is_done():
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    injury, app = demo_with_notes(folder / "club"), application()
    window = Window()
    window.show()
    window.open_club(folder / "club")
    workspace = window.workspace
    # The idle work on new traces would otherwise be counted too.
    until(lambda: workspace.is_open and not (workspace.jobs.is_busy or workspace.jobs.has_chore))
    other = next(p.player.id for p in workspace.briefing.players if not p.absence)
    walls, processor = [], []
    for _ in range(1 + REPEATS):
        workspace.player_wanted.emit(other)
        until(lambda: not workspace.jobs.is_busy)
        window.repaint()
        view = window.pages["Player"].case
        started, used = time.perf_counter(), time.process_time()
        workspace.player_wanted.emit(injury.player_id)
        until(lambda view=view: view.file and len(view.file.events.notes) > NOTES)
        window.repaint()
        walls.append(1000 * (time.perf_counter() - started))
        processor.append(1000 * (time.process_time() - used))
    show("The first case opened", f"{walls[0]:.0f} ms ({processor[0]:.0f} ms of CPU)")
    later = f"{median(walls[1:]):.0f} ms ({median(processor[1:]):.0f} ms of CPU)"
    show(f"A case with {NOTES} notes, median of {REPEATS}", later)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
