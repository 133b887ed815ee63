import subprocess
import sys

from helpers import FIXTURES, TODAY
from pitchload_desktop import places
from pitchload_engine.club import Club
from pitchload_engine.edits.facade import Edits
from safety.clubs import PASSPHRASE, files_holding, small_club, with_backups


def type_passphrase(user, *texts):
    for box, text in zip(user.front.boxes, texts, strict=True):
        box.setText(text)


def test_a_new_club_is_encrypted_then_unlocked_then_rescued(user, club):
    user.drop(*FIXTURES.glob("club_*.csv"), declines_passphrase=False)
    assert "cannot be recovered" in user.sees
    type_passphrase(user, PASSPHRASE, "a slip")
    user.click("Encrypt")
    assert "not the same" in user.sees
    type_passphrase(user, PASSPHRASE, PASSPHRASE)
    user.click("Encrypt")
    user.click("Import")
    assert files_holding("Nordvik", club.folder) == []

    club.vault.records.write_bytes(b"dropped" * 9999)
    user.window.open_club(club.folder)
    user.wait()
    type_passphrase(user, "a guess")
    user.click("Open")
    assert "does not open" in user.sees
    type_passphrase(user, PASSPHRASE)
    user.click("Open")
    assert "last good backup" in user.sees
    user.click("Restore")
    assert "3 players" in user.sees

    user.click("Player")
    name = user.window.workspace.player.player.name
    user.click("Details…")
    user.click("Erase…")
    assert "cannot reach" in user.sees
    user.click("Erase")
    assert (
        name
        not in Club(club.folder, lambda: TODAY, PASSPHRASE)
        .reports.table("players")["player"]
        .tolist()
    )


def test_a_player_who_is_only_in_the_backups_is_erased_from_them(user, club, tmp_path):
    with_backups(tmp_path, make=small_club).history.undo_import()
    user.window.open_club(club.folder)
    user.wait()
    user.window.commands.keeping.erase_former()
    user.wait()
    assert user.front.player.currentText() == "Cleo Marsh"
    user.click("Erase…")
    user.click("Erase")
    assert files_holding("Marsh", club.folder, tmp_path / "usb") == []
    assert files_holding("Nordvik", tmp_path / "usb")


def test_an_unexpected_error_is_told_plainly_and_logged_without_names(user, monkeypatch):
    def fail(*given):
        raise KeyError(given[2])

    monkeypatch.setattr(Edits, "save_player", fail)
    user.click("Add a player…")
    user.click("No passphrase")
    form = user.front
    form.name.setText("Ada Nordvik")
    user.click("Save")
    assert "Something went wrong" in user.sees
    assert form.isVisible()
    assert form.name.text() == "Ada Nordvik"
    logged = (places.home() / "errors.log").read_text()
    assert "KeyError" in logged
    assert "Nordvik" not in logged


def test_a_whole_journey_attempts_no_connection(tmp_path):
    code = """
import os, sys
def block(event, _):
    if event.startswith("socket.") and event != "socket.gethostname":
        os._exit(9)
sys.addaudithook(block)
from pitchload_desktop.cli.grammar import main
for command in ("demo", "replay --from 2020-01-01 --out r.csv", "export movement --out m.xlsx",
                "report audit --out a.pdf", "backup b"):
    assert main(command.split()) == 0
assert "PySide6.QtNetwork" not in sys.modules
import socket
print("reached", flush=True)
socket.socket()
"""
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (ran.stdout.split()[-1], ran.returncode) == (b"reached", 9)
