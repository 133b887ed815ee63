"""No readable records remain unmentioned, and an erasure takes nothing of anyone else's."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

from helpers import csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.reports.exports import write_table
from safety.clubs import PASSPHRASE, files_holding, open_club, small_club, with_backups

HIDE = pytest.mark.parametrize(
    "hide",
    [
        pytest.param(lambda club: club.backups.erase(1), id="erase"),
        pytest.param(lambda club: club.backups.set_passphrase(PASSPHRASE), id="passphrase"),
    ],
)


def ids(club):
    return {player.name: number for number, player in club.records().players.items()}


@HIDE
def test_a_former_backup_folder_is_reached_and_keeps_its_backups(tmp_path, hide):
    club = with_backups(tmp_path, make=small_club)
    club.edits.set({"backup-folder": ""})
    shutil.rmtree(club.vault.backups)
    assert hide(club) == ""
    assert files_holding("Nordvik", club.folder, tmp_path / "usb") == []
    (kept,) = (tmp_path / "usb").rglob("*daily.sqlite")
    other = open_club(tmp_path / "other", PASSPHRASE)
    assert other.backups.restore(kept) == ""
    assert "Cleo Marsh" in ids(other)


@HIDE
@pytest.mark.parametrize("is_former", [True, False])
def test_an_unplugged_folder_is_named_then_reached_when_it_is_back(tmp_path, hide, is_former):
    club, usb = with_backups(tmp_path, make=small_club), tmp_path / "usb"
    if is_former:
        club.edits.set({"backup-folder": ""})
    usb.rename(tmp_path / "drawer")
    assert f"{usb} could not be reached" in hide(club)
    (tmp_path / "drawer").rename(usb)
    assert club.backups.back_up_daily(day(51)) == ""
    assert files_holding("Nordvik", usb) == []


@HIDE
def test_the_backups_that_a_club_was_restored_from_are_named(tmp_path, hide):
    with_backups(tmp_path, make=small_club)
    (kept,) = (tmp_path / "usb").rglob("*daily.sqlite")
    club = open_club(tmp_path / "new laptop")
    club.backups.restore(kept)
    assert str(kept.parent) in hide(club)


def test_an_undone_import_leaves_the_file_and_can_be_erased_from_the_backups(tmp_path):
    club = with_backups(tmp_path, make=small_club)
    club.history.undo_import()
    assert b"Marsh" not in club.vault.records.read_bytes()
    assert files_holding("Marsh", tmp_path / "usb")
    assert grammar.main(["erase", "cleo marsh", "--yes", "--club", str(club.folder)]) == 0
    assert files_holding("Marsh", club.folder, tmp_path / "usb") == []
    assert club.backups.restore(club.backups.last_good_backup().path) == ""
    assert list(ids(club)) == ["Ada Nordvik"]


def test_what_a_kill_left_half_made_goes_at_the_next_opening(tmp_path):
    club = with_backups(tmp_path, PASSPHRASE, small_club)
    (club.folder / ".building").mkdir()
    for path in (club.folder / ".building" / "club.sqlite", club.vault.backups / "draft"):
        path.write_text("Ada Nordvik")
    open_club(club.folder, PASSPHRASE).records()
    assert files_holding("Nordvik", club.folder) == []


@HIDE
@pytest.mark.parametrize("refused", ["rmdir", "rmdir unlink", "rmdir unlink truncate"])
def test_a_folder_that_refuses_deletion_leaves_the_club_usable(
    tmp_path, monkeypatch, hide, refused
):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Access is denied", str(path))

    club = with_backups(tmp_path, make=small_club)
    for name in refused.split():
        monkeypatch.setattr(os, name, refuse)
    warning = hide(club)
    assert "Cleo Marsh" in ids(open_club(club.folder, PASSPHRASE))
    readable = files_holding("Nordvik", club.folder, tmp_path / "usb")
    assert bool(readable) == bool(warning) == ("truncate" in refused)
    assert all(any(f": {up}." in warning for up in path.parents) for path in readable)
    club.backups.erase(2)
    monkeypatch.undo()
    open_club(club.folder, PASSPHRASE).records()
    assert files_holding("Nordvik", club.folder) == []


def test_a_denied_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def deny(path, *_, **__):
        tries.append(path)
        # On Windows, mkstemp takes a denial for a name that is in use, and tries another.
        raise FileExistsError(13, "Access is denied", path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", deny)
        with pytest.raises(PitchloadError, match="cannot be written"):
            write_table(pd.DataFrame({"a": [1]}), tmp_path / "table.csv")
    assert [Path(tried).parent for tried in tries] == [tmp_path]


def test_a_name_that_is_also_a_word_is_erased_only_as_a_name(club, load):
    injuries = [
        ("Cleo Marsh", day(n), area, diagnosis)
        for n, (area, diagnosis) in enumerate(
            [("Back", "Lower back spasm"), ("Knee", "Back of the knee"), ("Hip", "Lower Back Pain")]
        )
    ]
    load(
        csv_of("Player,Date,Minutes", [("Back", day(0), 30), ("Cleo Marsh", day(0), 9)]), "back.csv"
    )
    load(csv_of("Player,Injury date,Body part,Diagnosis", injuries))
    notes = {
        "Collided with Back, then came back": "Collided with (erased), then came back",
        "Back's flatmate": "(erased)'s flatmate",
        "Back on Monday. Back soon": "Back on Monday. Back soon",
    }
    for n, note in enumerate(notes):
        club.edits.set_status(
            Status(ids(club)["Cleo Marsh"], "ill", day(9 + n), day(9 + n), note=note)
        )
    records = [injury.record for injury in club.records().injuries]
    before = club.reports.table("injuries"), club.imports.provenance("injuries", records)
    club.backups.erase(ids(club)["Back"])
    assert club.reports.table("injuries").equals(before[0])
    assert club.imports.provenance("injuries", records) == before[1]
    assert {status.note for status in club.records().statuses} == set(notes.values())
    assert club.imports.listed()[-1].files == ["(erased).csv"]


@pytest.mark.parametrize(
    "pair", [("Hùng", "Hưng"), ("कमल", "कोमल"), ("Alex Silva", "Alex Silva [U18]")]
)
@pytest.mark.parametrize("first", [0, 1])
def test_erasing_one_namesake_spares_the_other(club, pair, first):
    gone, stays = pair[first], pair[1 - first]
    for name in pair:
        club.edits.save_player(None, name)
    note = f"Saw {stays.removesuffix(' [U18]')} today"
    club.edits.set_status(Status(ids(club)[stays], "ill", day(1), day(2), note=note))
    club.backups.back_up_daily(day(3))
    assert grammar.main(["erase", gone, "--yes", "--club", str(club.folder)]) == 0
    club.backups.restore(club.backups.last_good_backup().path)
    assert list(ids(club)) == [stays]
    assert club.records().statuses[0].note == note
