"""Importing 2,000 tests, finding the drops among them, and how often noise is flagged.

.venv/bin/python tests/benchmarks/screening.py
"""

import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import SEED, show

from pitchload_engine.club import Club
from pitchload_engine.domain.screening import Definition, Limb, Measure, Results
from pitchload_engine.medical import screening

PLAYERS, WEEKS, FIRST = 25, 80, date(2024, 1, 15)
LAST = FIRST + timedelta(weeks=WEEKS - 1)


def write_export(path):
    """As wide as NordBord's own, at 76 columns."""
    rows, chance = np.arange(PLAYERS * WEEKS), np.random.default_rng(SEED)
    table = {
        "Name": [f"Player {n % PLAYERS}" for n in rows],
        "Date UTC": [f"{FIRST + timedelta(weeks=int(n // PLAYERS)):%m/%d/%Y}" for n in rows],
        "Time UTC": "11:21 AM",
        "Device": "NordBord-0001",
        "Test": "Nordic",
    }
    for side in "LR":
        table[f"{side} Reps"] = 3
        for name in ("Max Force (N)", "Max Torque (Nm)", "Max Force Per Kg (N/kg)"):
            table[f"{side} {name}"] = chance.normal(400, 20, len(rows))
    table |= {f"{'LR'[n % 2]} Max RFD {n}0ms (N/s)": chance.random(len(rows)) for n in range(63)}
    pd.DataFrame(table).to_csv(path, index=False)


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def timings(folder, path):
    club = Club(folder)
    imported = seconds(lambda: club.imports.commit(club.imports.preview([path])))
    found = seconds(lambda: screening.real_drops(club.screening.results(), LAST))
    assert len(club.reports.table("tests")) == PLAYERS * WEEKS * 6
    return imported, found


def flagged_share(drop, earlier, squads=200):
    """In simulated squads whose results vary by 5% from one test to the next."""
    measure, chance, flagged = Measure("Nordic", "Result", "N"), np.random.default_rng(8), 0
    days = [FIRST + timedelta(weeks=week) for week in range(earlier + 1)]
    for values in chance.normal(400, 20, (squads, PLAYERS, earlier + 1)):
        values[:, -1] *= 1 - drop
        by_player = {
            player: {day: {Limb.BOTH: value} for day, value in zip(days, row, strict=True)}
            for player, row in enumerate(values.tolist())
        }
        names = dict.fromkeys(by_player, "")
        results = Results({measure: Definition(test="Nordic")}, {measure: by_player}, names=names)
        flagged += len(screening.real_drops(results, days[-1]))
    return flagged / squads / PLAYERS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_export(export := Path(scratch) / "nordbord.csv")
        runs = [timings(Path(scratch) / f"club{n}", export) for n in range(3)]
    importing, finding = map(statistics.median, zip(*runs, strict=True))
    show("Import 2,000 tests (CPU time, median of 3)", f"{importing:.2f} s")
    show("Read them and find the real drops (CPU time)", f"{finding:.2f} s")
    for earlier in (3, 10):
        shares = ", ".join(f"{flagged_share(drop, earlier):.1%}" for drop in (0, 0.1, 0.2))
        show(f"Flagged after {earlier} results: no change, 10% drop, 20% drop", shares)
