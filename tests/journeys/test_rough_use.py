"""The app, used roughly in a process of its own, neither crashes nor logs an error.

For a long run: ROUGH_USE_SECONDS=1800 ROUGH_USE_SEED=7 pytest tests/journeys/test_rough_use.py
The seed fixes the choices, but not the moment at which the worker answers.
"""

import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pitchload_engine.club import Club

SECONDS = float(os.environ.get("ROUGH_USE_SECONDS", "0"))
"""With none, each view is visited once."""
SEED = int(os.environ.get("ROUGH_USE_SEED", "1"))
SITTINGS = max(math.ceil(SECONDS / 300), 1)
"""Each begins with a whole club, since rough use deletes things."""


@pytest.fixture(scope="module")
def full_club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("full"))
    club.demo.fill()
    club.edits.set({"invented": "no"})  # So that files can be imported into it.
    return club.folder


@pytest.mark.parametrize("seed", range(SEED, SEED + SITTINGS))
def test_rough_use(full_club, tmp_path, seed):
    club, saved = shutil.copytree(full_club, tmp_path / "club"), tmp_path / "saved"
    saved.mkdir()
    script = Path(__file__).with_name("rough_user.py")
    run = subprocess.run(
        [sys.executable, script, club, str(seed), str(SECONDS / SITTINGS)],
        cwd=saved,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=SECONDS / SITTINGS + 600,
    )
    (tmp_path / "actions.txt").write_text(run.stdout, encoding="utf-8")
    lines = run.stdout.splitlines()
    faults = [n for n, line in enumerate(lines) if line.startswith(("FAULT", "Traceback"))]
    assert run.returncode == 0, "\n".join(lines[-80:])
    assert not faults, "\n".join(lines[max(faults[0] - 20, 0) : faults[0] + 50])
    assert not [log.read_text() for log in (tmp_path / "home").glob("errors.log*")]
    assert "DONE" in lines
    assert len({line for line in lines if line.startswith("VIEW")}) > 10
