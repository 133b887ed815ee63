"""25 players, 90 minutes, 10 Hz: beside floodlight and mgcv. It needs R with mgcv.

xvfb-run .venv/bin/python tests/benchmarks/movement.py PYTHON_WITH_FLOODLIGHT
"""

import resource
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

import numpy as np
from measuring import measure, median_of, show

sys.path.append(str(Path(__file__).parents[1]))
from pitchload_desktop.features.movement.charts import speed_trace
from pitchload_desktop.shell.app import application
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.plot import ChartView
from pitchload_engine.club import Club
from pitchload_engine.demo.invented_traces import write_trace
from pitchload_engine.domain.traces import Trace
from pitchload_engine.movement.cleaning import clean
from pitchload_engine.movement.intervals import intervals
from pitchload_models import frailty
from references.mgcv_values import in_r

FLOODLIGHT = """
import sys, time, numpy as np
from floodlight import XY
from floodlight.models.kinematics import DistanceModel, VelocityModel
from floodlight.models.kinetics import MetabolicPowerModel
positions = XY(np.load(sys.argv[1]), framerate=10)
started = time.perf_counter()
for model in (MetabolicPowerModel(), VelocityModel(), DistanceModel()):
    model.fit(positions)
print(time.perf_counter() - started)
"""


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main(folder, floodlight_python):
    chance, club = np.random.default_rng(21), Club(folder / "club")
    for number in range(25):
        write_trace(
            folder / "raw",
            chance,
            date(2025, 3, 15),
            f"P{number}",
            ("Defender", "Midfielder", "Forward")[number % 3],
            [90],
        )
    club.imports.commit(club.imports.preview([folder / "raw"]))
    movement, ticks = club.movement.analysis(), np.arange(54_000) / 10
    opened = [movement.segment(entry) for entry in movement.entries()]
    traces = [
        Trace(ticks, None, *(np.interp(ticks, t.time_s, v) for v in (t.x_m, t.y_m)))
        for t, _, _ in opened
    ]
    np.save(folder / "xy.npy", np.column_stack([axis for t in traces for axis in (t.x_m, t.y_m)]))

    def ours():
        return [
            (motion.power_w_kg, motion.speed_mps, motion.distance_m)
            for motion in map(clean, traces)
        ]

    mine, theirs = median_of(
        5,
        lambda: timed(ours),
        lambda: float(measure(floodlight_python, "-c", FLOODLIGHT, folder / "xy.npy").output),
    )
    show("Power, speed and distance: floodlight, which does not clean", f"{theirs * 1000:.0f} ms")
    show(
        "Cleaning, power, speed and distance", f"{mine * 1000:.0f} ms, {theirs / mine:.1f}x faster"
    )

    parts = [intervals(segmented) for _, segmented, _ in opened]
    minutes, covariates, events = (
        np.concatenate([getattr(one, name)[one.could_spike] for one in parts])
        for name in ("minutes", "covariates", "spiked")
    )
    clusters = np.repeat(np.arange(25) % 3, [one.could_spike.sum() for one in parts])

    def data():
        return frailty.Intervals(minutes, covariates, clusters, events, 1 / 60)

    mine, theirs = median_of(
        3,
        lambda: timed(lambda: frailty.fit(data(), frailty.FORMS["FM"])),
        lambda: in_r(data(), "bam")[0],
    )
    show(
        f"Frailty without scaling, {len(events):,} intervals: bam(discrete=TRUE)", f"{theirs:.2f} s"
    )
    show("Frailty without scaling", f"{mine:.2f} s, {theirs / mine:.1f}x faster")
    show(
        "The full time-scaled fit",
        f"{timed(lambda: frailty.fit(data(), frailty.FORMS['TSFM'])):.1f} s",
    )

    def prepare():
        club.reports.for_report(club.reports.briefing(), "movement", None)

    show(
        "Everything on the page, all eleven forms included",
        f"{timed(prepare):.1f} s",
    )

    app, view = application(), ChartView()
    view.resize(1200, 240)
    view.show()
    view.show_chart(speed_trace(movement.view(movement.entries()[0]), theme.LIGHT), theme.LIGHT)
    app.processEvents()

    def redraw(span):
        view.plot.setXRange(45 - span, 45 + span, padding=0)
        view.plot.viewport().repaint()

    slowest = max(timed(lambda span=span: redraw(span)) for span in (1, 45, 20, 5, 44, 0.2))
    show("The slowest redraw of a trace", f"{slowest * 1000:.0f} ms")
    show("Peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1])
