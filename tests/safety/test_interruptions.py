import subprocess
import sys
from pathlib import Path

import pytest

from helpers import day
from safety.clubs import make_club


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize("how", ["kill", "full"])
@pytest.mark.parametrize(
    "operation", ["import", "edit", "migration", "restore", "passphrase", "erase"]
)
def test_a_kill_or_a_full_disk_leaves_the_state_before_or_after(tmp_path, operation, how):
    script = Path(__file__).with_name("interrupt.py")
    states = subprocess.check_output(
        [sys.executable, script, tmp_path, operation, how], text=True
    ).split()
    assert len(states) > 5
    assert set(states) == {"before", "after"}
    assert states == sorted(states, reverse=True)


def test_two_processes_write_to_one_club_and_lose_nothing(tmp_path):
    club = make_club(tmp_path)
    code = """
import datetime, pathlib, sys
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import PitchloadError
club, who = Club(pathlib.Path(sys.argv[1])), sys.argv[2]
for n in range(25):
    try:
        club.edits.save_player(None, f"{who} {n}")
        print(f"{who} {n}")
        club.backups.back_up_daily(datetime.date(2026, 1, n + 1))
        if n % 10 == 5:
            club.backups.set_passphrase(None)
    except PitchloadError as error:
        assert "locked by another program" in str(error), error
"""
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", code, club.folder, who], stdout=subprocess.PIPE, text=True
        )
        for who in "AB"
    ]
    saved = {name for writer in writers for name in writer.communicate()[0].splitlines()}
    assert [writer.returncode for writer in writers] == [0, 0]
    assert len(saved) >= 40
    assert saved <= set(club.reports.table("players")["player"])
    assert club.backups.back_up_daily(day(900)) == ""
