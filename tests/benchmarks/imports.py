"""Importing a large workbook and a squad's raw traces, beside pandas merely reading them.

.venv/bin/python tests/benchmarks/imports.py
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measuring import SEED, measure, median_of, python, show

TIMED = (
    "import sys, time, pathlib; {}; path = pathlib.Path(sys.argv[1]); "
    "started = time.perf_counter(); {}; print(time.perf_counter() - started)"
)
OURS = TIMED.format(
    "from pitchload_engine.club import Club",
    "club = Club(pathlib.Path(sys.argv[2])); plan = club.imports.preview([path]); "
    "assert not plan.errors; "
    "club.imports.commit(plan)",
)
READ_EXCEL = TIMED.format("import pandas, openpyxl", "pandas.read_excel(path)")
READ_CSV = TIMED.format(
    "import pandas", "[len(pandas.read_csv(file, skiprows=4)) for file in path.iterdir()]"
)


def make_inputs(folder):
    """In a process of its own: a child's peak memory starts from its parent's."""
    import numpy as np
    import pandas as pd

    chance, rows = np.random.default_rng(SEED), np.arange(20_000)
    table = {
        "Player Name": [f"Player {n % 32}" for n in rows],
        "Date": pd.Timestamp("2022-07-01") + pd.to_timedelta(rows // 32 * 2, "D"),
        "Session Type": np.where(rows // 32 % 4, "Training", "Match"),
        "Duration (min)": chance.uniform(40, 110, len(rows)).round(1),
        "Total Distance (m)": chance.uniform(3000, 11_000, len(rows)).round(1),
        "Max Speed (km/h)": chance.uniform(22, 34, len(rows)).round(2),
    }
    others = [
        "HSR (m)",
        "Sprint Distance (m)",
        "HMLD (m)",
        "Accelerations",
        "Decelerations",
        "Player Load",
    ]
    for name in [*others, *(f"Metric {n}" for n in range(48))]:
        table[name] = chance.uniform(0, 900, len(rows)).round(2)
    pd.DataFrame(table).to_excel(folder / "seasons.xlsx", index=False)

    seconds = np.arange(54_000) / 10
    for name, players in (("squad", 25), ("few", 5)):
        (folder / name).mkdir()
        for player in range(players):
            speed = np.abs(
                np.convolve(chance.normal(0, 14, len(seconds)), np.ones(40) / 40, "same")
            )
            heading = np.cumsum(chance.normal(0, 0.1, len(seconds)))
            samples = {
                "Timestamp": (
                    pd.Timestamp("2025-03-15 15:00") + pd.to_timedelta(seconds, "s")
                ).strftime("%d/%m/%Y %H:%M:%S"),
                "Seconds": seconds,
                "Velocity": speed.round(2),
                "Acceleration": np.gradient(speed, 0.1).round(6),
                "Odometer": np.cumsum(speed / 10).round(2),
                "Latitude": (51 + np.cumsum(speed * np.sin(heading)) / 1.1e6).round(7),
                "Longitude": (4 + np.cumsum(speed * np.cos(heading)) / 7e5).round(7),
                "Heart Rate": chance.integers(120, 190, len(seconds)),
                "Player Load": np.cumsum(speed / 100).round(1),
            }
            preamble = (
                "# OpenField Export : 17/03/2025\n# Speed Units : Meters Per Second\n"
                f"# Distance Units : Meters\n# Athlete: Player {player}\n"
            )
            (folder / name / f"{player}.csv").write_text(
                preamble + pd.DataFrame(samples).to_csv(index=False)
            )


def main(folder):
    def ours(path):
        shutil.rmtree(folder / "club", ignore_errors=True)
        return python(OURS, path, folder / "club")

    def race(path, peer):
        return median_of(
            3, lambda: float(ours(path).output), lambda: float(python(peer, path).output)
        )

    measure(sys.executable, __file__, folder)
    mine, theirs = race(folder / "seasons.xlsx", READ_EXCEL)
    show("20,000 x 60 workbook: pandas.read_excel", f"{theirs:.2f} s")
    show("20,000 x 60 workbook: import to commit", f"{mine:.2f} s, {theirs / mine:.1f}x faster")
    mine, theirs = race(folder / "squad", READ_CSV)
    show("25 traces of 90 minutes at 10 Hz: pandas.read_csv", f"{theirs:.2f} s")
    show("25 traces: import to commit", f"{mine:.2f} s, {mine / theirs:.1f}x the time")
    for name, files in (("few", 5), ("squad", 25)):
        show(f"Peak memory for {files} traces", f"{ours(folder / name).megabytes:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        make_inputs(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
