"""The one benchmark: clubs through the command line and the window, single features, and peers.

xvfb-run .venv/bin/python tests/benchmarks/everything.py --help
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

from measuring import PITCHLOAD, SEED, measure, median_of, show
from window import EMPTY, OURS, painted_after

HERE, TODAY = Path(__file__).resolve().parent, date(2026, 11, 9)
# Players, seasons, weeks of exports kept, matches of traces, each with half the squad.
CLUBS = {"small": (15, 1, 5, 1), "usual": (30, 5, 999, 40), "large": (300, 5, 999, 40)}
FEATURES = ["advice", "cases", "screening", "loads", "imports"]
COMMANDS = [
    "risk",
    "risk --type match",
    "export sessions",
    "export audit",
    "export movement",
    "export movement --out again.csv",
    f"replay --from {TODAY - timedelta(days=365)}",
    *(f"report {one} --out r.pdf" for one in ("squad", "player", "coach", "audit", "movement")),
    "backup all.pitchload",
    "restore all.pitchload",
]


def make_files(folder, size, seed):
    """In a process of its own: a child's peak memory starts from its parent's."""
    from pitchload_engine.demo.invented_club import write_demo_files

    players, seasons, weeks, matches = CLUBS[size]
    write_demo_files(folder, TODAY, seed, players, seasons)
    for old in sorted((folder / "gps").iterdir())[:-weeks]:
        old.unlink()
    if size == "small":
        (folder / "rpe.csv").unlink()
    last = TODAY - timedelta(days=2)
    texts = [trace.read_text() for trace in sorted((folder / "raw").iterdir())]
    shutil.rmtree(folder / "raw")
    names = [row.split(",")[0] for row in (folder / "squad.csv").read_text().splitlines()[1:]]
    for back in range(matches):
        day = last - timedelta(weeks=back)
        raw = folder / "raw" / str(back % 2)  # A folder may hold 5,000 files.
        raw.mkdir(parents=True, exist_ok=True)
        for name, text in zip(names[: max(players // 2, len(texts))], cycle(texts), strict=False):
            _, units, period, _, samples = text.split("\n", 4)
            # A further sample makes each trace its own, so that no stored fit serves two.
            end = float(samples.rsplit("\n", 2)[1].split(",")[0]) + 0.2
            own = f"{end:.1f},{names.index(name) / 100},{52 + back / 1e6},-1\n"
            lines = f"# Date: {day}", units, period, f"# Athlete: {name}", samples + own
            (raw / f"{day} {name}.csv").write_text("\n".join(lines))


def time_club(size, seed, app):
    measure(
        sys.executable, HERE / "everything.py", "--make", "files", "--clubs", size, "--seed", seed
    )
    week, club = Path(shutil.move(max(Path("files/gps").iterdir()), ".")), ["--club", "club"]
    shutil.move("files/raw", "raw")
    traces = " ".join(map(str, Path("raw").iterdir()))
    for command in ("import files", f"import {traces} --moved add", *COMMANDS):
        run = measure(*PITCHLOAD, *command.split(), *club)
        show(f"{size}: {command}", f"{run.seconds:.1f} s, {run.megabytes:.0f} MB")
    measure(*PITCHLOAD, "risk", *club)
    for line in measure(
        sys.executable, HERE / "changes.py", "club", "files", "raw", week
    ).output.splitlines():
        print(f"{size}: {line}", flush=True)
    for name, program in {
        "with its refits": PITCHLOAD,
        "checkout": PITCHLOAD,
        "built app": [app],
    }.items():
        if program[0]:
            if name == "built app":  # It does not use the fits that other code stored.
                measure(*program, "import", week, *club)
                measure(*program, "report", "player", "--out", "r.pdf", *club)
                measure(*program, "undo", *club)
            runs = [
                measure(*program, "import", week, *club),
                measure(*program, "report", "player", "--out", "r.pdf", *club),
            ]
            seconds, peak = sum(run.seconds for run in runs), max(run.megabytes for run in runs)
            show(
                f"{size}, {name}: a week's import to every player's report",
                f"{seconds:.1f} s, {peak:.0f} MB",
            )
            measure(*program, "undo", *club)
    empty, first, squad = median_of(
        51,
        lambda: painted_after(EMPTY, "PlotWidget"),
        *(
            lambda part=part: painted_after(OURS, part, "club")
            for part in ("Window", "HeatmapView")
        ),
    )
    show(
        f"{size}: painted, an empty pyqtgraph window; ours; its heatmap",
        f"{empty:.2f} s; {first:.2f} s; {squad:.2f} s",
    )
    steps = json.loads(measure(sys.executable, HERE / "window.py", "club", week, "w.pdf").output)
    for name, (seconds, stall, peak) in steps.items():
        show(
            f"{size}, window: {name}",
            f"{seconds:.3f} s, longest stall {stall * 1000:.0f} ms, {peak:.0f} MB",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", nargs="*", choices=CLUBS, default=list(CLUBS))
    parser.add_argument(
        "--features",
        nargs="*",
        choices=[*FEATURES, "nets"],
        default=FEATURES,
        help="nets needs the training extra",
    )
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--app", type=os.path.abspath, help="the built command line")
    parser.add_argument(
        "--xgbse",
        nargs=2,
        type=os.path.abspath,
        metavar=("NBA", "PYTHON"),
        help="the NBA data, and a Python with xgbse",
    )
    parser.add_argument(
        "--floodlight",
        type=os.path.abspath,
        metavar="PYTHON",
        help="a Python with floodlight. It also needs R with mgcv",
    )
    parser.add_argument("--make", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.make:
        return make_files(given.make, given.clubs[0], given.seed)
    for size in given.clubs:
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            os.environ["PITCHLOAD_HOME"] = scratch
            time_club(size, given.seed, given.app)
    scripts = {name: [] for name in given.features}
    if given.xgbse:
        scripts["replay"] = given.xgbse
    if given.floodlight:
        scripts["movement"] = [given.floodlight]
    for name, arguments in scripts.items():
        print(f"\n{name}.py", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            passed = os.environ | {"PITCHLOAD_HOME": scratch, "BENCHMARK_SEED": str(given.seed)}
            command = [sys.executable, HERE / f"{name}.py", *arguments]
            subprocess.run(command, check=True, env=passed)
    return None


if __name__ == "__main__":
    main()
