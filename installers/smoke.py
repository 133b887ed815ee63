"""Run a built or installed app, away from the checkout: python installers/smoke.py PROGRAM..."""

import csv
import io
import os
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path


def smoke(program: list[str], folder: Path) -> None:
    dropped = ("DISPLAY", "WAYLAND_DISPLAY", "PYTHONPATH", "PYTHONHOME")
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    environment |= {"PITCHLOAD_HOME": "Zoë Łęcka", "QT_QPA_PLATFORM": "offscreen"}
    if os.name == "nt":  # Off the screen, Qt does not look for the system's fonts.
        environment["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"]) / "Fonts")

    def run(command: str, *arguments: str, **more: str) -> list[dict[str, str]]:
        ran = subprocess.run(
            [*program, *command.split(), *arguments],
            cwd=folder,
            env=environment | more,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        if ran.returncode:
            sys.exit(f"`{command}` exited with {ran.returncode}:\n{ran.stderr}")
        print(f"ran {command!a}", flush=True)
        return list(csv.DictReader(io.StringIO(ran.stdout)))

    run("demo")
    for model in ("frequency", "graph", "xgbse"):
        rows = run(f"replay --from {date.today() - timedelta(days=10)} --model {model}")
        assert len({float(row["probability"]) for row in rows}) > 20, model
    assert float(run("export audit")[0]["incidence_high"]) > 0
    run("export sessions --out week.xlsx")
    assert run("export board")[0]["flag"]
    assert run("export load")[0]["sessions"]
    injured = run("export cases")[0]["player"]
    # Each layout is loaded by name. `demo` has written the other reports.
    for report in ("movement", "load", "week", "audit", "case"):
        whose = ("--player", injured) if report == "case" else ()
        run(f"report {report} --out Łódź.pdf", *whose)
        assert (folder / "Łódź.pdf").read_bytes().startswith(b"%PDF")
        (folder / "Łódź.pdf").unlink()
    secret = {"PITCHLOAD_PASSPHRASE": "smoke and mirrors"}
    run("import week.xlsx --club own", **secret)
    run("backup own.pitchload --club own", **secret)
    assert not (folder / "own.pitchload").read_bytes().startswith(b"SQLite")
    run("restore own.pitchload --club moved", **secret)
    assert len(run("risk --club moved", **secret)) > 20


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        smoke(
            [str(Path(word).resolve()) if Path(word).exists() else word for word in sys.argv[1:]],
            Path(scratch),
        )
    print("The smoke test passed.")
