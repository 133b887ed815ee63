"""A season's weekly refits for one NBA club, beside the xgbse package, and a Plan page edit.

.venv/bin/python tests/benchmarks/replay.py ../shared/data/nba PYTHON_WITH_XGBSE
"""

import json
import os
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import PITCHLOAD, measure, median_of, python, show

from pitchload_engine.club import Club
from pitchload_engine.domain.planning import Plan
from pitchload_models.survival import BOOSTER

FIRST, REPEATS = date(2017, 8, 1), 5
# The package is handed finished features and our own small trees, so it only fits and predicts.
PEER = """
import json, os, sys, time, warnings
# As in Pitchload: on so few rows, more threads only wait for one another.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
import numpy as np, pandas as pd
from xgbse import XGBSEDebiasedBCE
from xgbse.converters import convert_to_structured
warnings.simplefilter("ignore")
data, started = np.load(sys.argv[1]), time.perf_counter()
features, minutes, injured, mondays = (data[name] for name in data.files)
features = pd.DataFrame(features).dropna(axis=1, how="all")
for monday in np.unique(mondays[mondays >= 0]):
    past = mondays < monday
    model = XGBSEDebiasedBCE(json.loads(sys.argv[2]), {"C": 0.01, "max_iter": 1000})
    outcomes = convert_to_structured(pd.Series(minutes[past]), pd.Series(injured[past]))
    model.fit(features[past], outcomes, np.array([16, 32, 48]), num_boost_round=25)
    model.predict(features[mondays == monday])
print(time.perf_counter() - started)
"""
OURS = """
import sys, time, pathlib, datetime, pitchload_engine.risk.facade
import betacal, xgboost, onnxruntime
from pitchload_engine.club import Club
started = time.perf_counter()
Club(pathlib.Path(sys.argv[1])).risk.replay(datetime.date(2017, 8, 1), model=sys.argv[2]).table()
print(time.perf_counter() - started)
"""


def main(folder, data, peer_python):
    os.environ["PITCHLOAD_HOME"] = str(folder)
    club = Club(folder / "club")
    club.edits.set({"sport": "basketball"})
    for name in ("sessions", "injuries"):
        pd.read_csv(data / f"{name}.csv").query("team == 'DEN'").to_csv(
            folder / f"{name}.csv", index=False
        )
    club.imports.commit(club.imports.preview([folder / "sessions.csv", folder / "injuries.csv"]))
    headline = club.risk.replay(FIRST).headline
    assessor, one = headline.assessor, headline.assessor.training_sessions
    mondays = assessor.monday(one.columns) - assessor.grid.column(FIRST)
    np.savez(
        folder / "peer.npz",
        headline.xgbse.training_sessions,
        np.maximum(one.minutes, 1),
        one.injured,
        mondays,
    )

    def peer():
        return measure(peer_python, "-c", PEER, folder / "peer.npz", json.dumps(BOOSTER))

    def cold(run):
        (club.folder / "fits.sqlite").unlink(missing_ok=True)
        return run()

    weeks = len(np.unique(mondays[mondays >= 0]))
    for model in ("hazard", "xgbse", "headline"):
        command = [*PITCHLOAD, "replay", "--from", FIRST, "--model", model, "--club", club.folder]
        work, mine, whole, process = median_of(
            REPEATS,
            lambda: float(peer().output),
            lambda model=model: float(cold(lambda: python(OURS, club.folder, model)).output),
            lambda: peer().seconds,
            lambda command=command: cold(lambda: measure(*command)).seconds,
        )
        show(f"xgbse, {weeks} weekly refits: the work; the process", f"{work:.2f} s; {whole:.2f} s")
        show(
            f"--model {model}, no stored fits",
            f"{mine:.2f} s, {work / mine:.1f}x; {process:.2f} s, {whole / process:.1f}x",
        )

    planner, started = club.plan.planner(), time.perf_counter()
    for index, player in enumerate(planner.players):
        planner.weeks(Plan(minutes={(player.id, planner.days[0]): 20}), [index])
    show(
        "An edit on the Plan page",
        f"{(time.perf_counter() - started) / len(planner.players) * 1000:.1f} ms",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), Path(sys.argv[1]), sys.argv[2])
