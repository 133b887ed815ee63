"""Advice, swaps and return forecasts for the demo squad, after an edit to its plan.

.venv/bin/python tests/benchmarks/advice.py
"""

import os
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from measuring import show

from pitchload_engine.club import Club
from pitchload_engine.reports.sharing import share_minutes

REPEATS = 15


def main(folder):
    os.environ["PITCHLOAD_HOME"] = str(folder)
    club = Club(folder / "club")
    club.demo.fill()
    today = club.records().default_day
    for offset in (2, 9):  # With the demo's own, two matches a week.
        club.edits.save_fixture(today + timedelta(days=offset))
    planner = club.plan.planner()
    share_minutes(planner, club.plan.typed(today))  # Loads the solver.
    players, timings = range(len(planner.players)), {}

    def timed(what, work):
        started = time.process_time()
        result = work()
        timings.setdefault(what, []).append((time.process_time() - started) * 1000)
        return result

    def answer():
        plan = club.plan.typed(today)
        offset = planner.match_offsets(plan)[0]
        timed(
            "Limits for the next match",
            lambda: planner.sessions(plan, [(i, offset) for i in players]),
        )
        timed("Swaps", lambda: share_minutes(planner, plan))
        timed("Return forecasts", lambda: club.medical.open_cases(today))
        return plan

    for repeat in range(REPEATS):
        club.edits.plan_minutes(planner.players[repeat].id, today, 40)
        plan = timed("All three, with the plan read again", answer)
        timed("The whole week's grid", lambda plan=plan: planner.weeks(plan, players))
    print(f"{len(players)} players, {len(planner.match_offsets(plan))} matches; median CPU time")
    for what, values in timings.items():
        show(what, f"{statistics.median(values):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
