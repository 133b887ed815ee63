"""Good backups outlive lost folders, copies of the club, bad traces and wrong clocks."""

import shutil
from datetime import date

import pytest

from helpers import day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.errors import PassphraseNeeded, PitchloadError
from pitchload_engine.store.files import backups, cipher
from safety.clubs import (
    EITHER,
    PASSPHRASE,
    files_holding,
    open_club,
    packed_traces,
    small_club,
    with_backups,
)


def damage_a_trace(path):
    """Eight bytes of the last trace written. Traces are last in a file, and span many pages."""
    data = bytearray(path.read_bytes())
    data[-3 * 4096 + 500 : -3 * 4096 + 508] = b"\xa5" * 8
    path.write_bytes(data)


def restored(tmp_path, file, passphrase=None):
    club = open_club(tmp_path / "restored", passphrase)
    return club, club.backups.restore(file)


def days_kept(folder):
    return [backup.made_at.date() for backup in backups.listed(folder)]


@pytest.mark.parametrize("harm", ["lost", "scribbled", "copied"])
def test_the_second_folder_keeps_a_good_backup_and_its_traces(tmp_path, harm):
    club = with_backups(tmp_path, make=small_club)
    traces, (kept,) = packed_traces(club), (tmp_path / "usb").rglob("*daily.sqlite")
    club.history.undo_import()
    if harm == "copied":
        skipped = shutil.ignore_patterns("backups")
        club = open_club(shutil.copytree(club.folder, tmp_path / "copy", ignore=skipped))
    elif harm == "lost":
        shutil.rmtree(club.vault.backups)
    else:
        for path in club.vault.backups.iterdir():
            path.write_bytes(b"scribbled" * 999)
    for n in range(50, 65 if harm == "copied" else 53):
        club.backups.back_up_daily(day(n))
    shutil.rmtree(tmp_path / "club")
    assert packed_traces(restored(tmp_path, kept)[0]) == traces


def test_a_damaged_backup_takes_no_good_ones_place(tmp_path):
    club = with_backups(tmp_path, make=small_club)
    for n in range(51, 75):
        club.backups.back_up_daily(day(n))
        backups.listed(club.vault.backups)[0].path.write_bytes(b"scribbled" * 999)
    assert day(50) in days_kept(club.vault.backups)


@EITHER
def test_a_bad_trace_costs_only_itself(tmp_path, passphrase):
    club = small_club(tmp_path, passphrase)
    adas, which = packed_traces(club)[0], "Cleo Marsh on 2 Apr 2025"
    damage_a_trace(club.vault.traces)
    with pytest.raises(PitchloadError, match=which):
        packed_traces(club)
    assert which in club.backups.back_up(tmp_path / "file")
    assert which in club.backups.back_up_daily(day(50))
    assert club.backups.last_good_backup().lost_traces == (which,)
    other, warning = restored(tmp_path, tmp_path / "file", passphrase)
    assert which in warning
    assert packed_traces(other) == [adas]
    assert other.reports.table("sessions").equals(club.reports.table("sessions"))
    assert which in club.backups.set_passphrase("another one")
    assert packed_traces(club) == [adas]


@EITHER
def test_a_backup_file_with_a_bad_trace_restores_the_rest(tmp_path, passphrase):
    club = small_club(tmp_path, passphrase)
    assert not club.backups.back_up(tmp_path / "file")
    damage_a_trace(tmp_path / "file")
    other, warning = restored(tmp_path, tmp_path / "file", passphrase)
    assert "1 raw trace" in warning
    assert len(set(packed_traces(other)) & set(packed_traces(club))) == 1


@EITHER
def test_a_bad_trace_is_mended_from_an_intact_copy(tmp_path, passphrase):
    club = with_backups(tmp_path, passphrase, small_club)
    traces = packed_traces(club)
    damage_a_trace(club.vault.backups / "traces.sqlite")
    assert club.backups.back_up_daily(day(51)) == ""
    damage_a_trace(club.vault.traces)
    assert club.backups.back_up(tmp_path / "file") == ""
    assert packed_traces(restored(tmp_path, tmp_path / "file", passphrase)[0]) == traces


def test_a_backup_that_does_not_read_back_is_not_called_saved(tmp_path, monkeypatch, capsys):
    club, connect = small_club(tmp_path), cipher.connect
    (tmp_path / "stick").mkdir()

    @cipher.contextmanager
    def on_a_bad_stick(path, key=""):
        with connect(path, key) as connection:
            yield connection
        if path and path.parent.name == "stick" and b"kept_traces" in path.read_bytes():
            damage_a_trace(path)

    monkeypatch.setattr(cipher, "connect", on_a_bad_stick)
    assert grammar.main(["backup", str(tmp_path / "stick" / "b"), "--club", str(club.folder)]) == 2
    assert "Saved" not in capsys.readouterr().err
    assert list((tmp_path / "stick").iterdir()) == []


@pytest.mark.parametrize("put_back", ["*daily.sqlite", "*.sqlite"])
def test_an_old_plain_backup_leaves_an_encrypted_club_encrypted(tmp_path, put_back):
    club = with_backups(tmp_path, make=small_club)
    traces, old = packed_traces(club), shutil.copytree(club.vault.backups, tmp_path / "old")
    club.backups.set_passphrase(PASSPHRASE)
    for path in old.glob(put_back):
        shutil.copy(path, club.vault.backups)
    with pytest.raises(PassphraseNeeded):
        open_club(club.folder).records()
    assert len(open_club(club.folder, PASSPHRASE).records().players) == 2
    club.vault.records.write_bytes(b"dropped" * 999)
    club = open_club(club.folder, PASSPHRASE)
    club.backups.restore(club.backups.last_good_backup().path)
    assert club.backups.is_encrypted
    assert packed_traces(club) == traces
    assert club.backups.back_up_daily(day(51)) == ""
    assert files_holding("SQLite format", club.vault.backups, tmp_path / "usb") == []


@pytest.mark.parametrize("wrong_days", [1, 6])
def test_a_clock_years_ahead_costs_no_backup(club, wrong_days):
    keeping = club.backups
    club.edits.set({"name": "Rovers"})
    for n in range(6):
        keeping.back_up_daily(day(n))
    for n in range(wrong_days):
        keeping.back_up_daily(date(2041, 1 + n, 1) if n < 2 else date(2041, 2, n))
    assert keeping.last_good_backup().made_at.year == 2041
    keeping.back_up_daily(day(6))
    assert days_kept(club.vault.backups)[wrong_days:] == [day(n) for n in range(6, -1, -1)]
    assert keeping.last_good_backup().made_at.date() == day(6)


def test_a_commit_reaches_the_disk_on_macos(tmp_path):
    with cipher.connect(tmp_path / "file") as connection:
        assert connection.execute("PRAGMA fullfsync").fetchall() == [(1,)]
