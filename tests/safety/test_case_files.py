"""Notes, attachments and tests are encrypted, backed up, exported and erased with their player."""

import random
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from helpers import Importer, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.case_events import LARGEST_ATTACHMENT_MB
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.injuries import Illness, Injury
from pitchload_engine.domain.rehab import STARTING_POINTS, Criterion, Programme, Stage
from pitchload_engine.domain.screening import PLAIN_MEASURE, Definition, Limb, Measure
from safety.clubs import EITHER, PASSPHRASE, files_holding, open_club

ADA, CLEO = 1, 2
SCAN = b"Oedema along the aponeurosis " + random.Random(1).randbytes(600_000)
RESULT = 412.375
PAIRED = Programme("Ours", (Stage("Passing", (Criterion("Keeps up with Ada Nordvik"),)),))
SECRETS = ("Palpable gap", "Oedema along", str(RESULT))


def with_cases(folder, passphrase=None):
    """Ada has an imported injury with a note, a scan and a test. Cleo has a typed one."""
    club = open_club(folder / "club", passphrase)
    load = Importer(club, folder)
    rows = [(name, day(n), 60) for n in range(5) for name in ("Ada Nordvik", "Cleo Marsh")]
    load(csv_of("Player,Date,Minutes", rows))
    load(f"Player,Injury date,Return date,Diagnosis\nAda Nordvik,{day(2)},,Hamstring strain")
    club.edits.save_injury(Injury(CLEO, day(3), diagnosis="Concussion"))
    ada, cleo = (injury.record for injury in club.records().injuries)
    club.edits.write_note(ada, day(3), "Physio", "Palpable gap")
    club.edits.attach(ada, [load.write(SCAN, "outside/MRI.pdf")])
    club.edits.set_programme(ada, STARTING_POINTS["Hamstring"])
    club.edits.define_test(Definition(test="Grip", unit="N", has_sides=True))
    club.edits.type_results(day(4), Measure("Grip", PLAIN_MEASURE, "N"), {(ADA, Limb.LEFT): RESULT})
    club.edits.write_note(cleo, day(3), "Doctor", "Clash of heads with Ada Nordvik")
    club.edits.attach(cleo, [load.write(b"A letter", "outside/ada_nordvik witness.txt")])
    club.edits.set_programme(cleo, PAIRED, as_template=True)
    (folder / "usb").mkdir()
    club.edits.set({"backup-folder": str(folder / "usb")})
    assert club.backups.back_up_daily(day(5)) == ""
    return club


def held(club):
    """By player: their notes, and their attachments' contents."""
    found = {}
    for injury in club.records().injuries:
        events = club.medical.case_file(injury.record).events
        notes = [versions[-1].note.text for versions in events.notes]
        found[injury.player_id] = [*notes, *map(club.medical.contents, events.attachments)]
    return found


def readable(folder):
    return [text for text in SECRETS if files_holding(text, folder / "club", folder / "usb")]


def test_a_passphrase_covers_notes_attachments_and_tests(tmp_path):
    club = with_cases(tmp_path)
    before = held(club)
    assert readable(tmp_path) == list(SECRETS)
    assert club.backups.set_passphrase(PASSPHRASE) == ""
    assert readable(tmp_path) == []
    assert held(open_club(club.folder, PASSPHRASE)) == before


@EITHER
def test_daily_backups_share_one_copy_and_any_backup_restores_it(tmp_path, passphrase):
    club = with_cases(tmp_path, passphrase)
    club.backups.back_up_daily(day(6))
    club.backups.back_up(tmp_path / "all.pitchload")
    dailies = sorted((tmp_path / "usb").rglob("*daily.sqlite"))
    assert [path.stat().st_size < len(SCAN) for path in dailies] == [True, True]
    for number, file in enumerate([dailies[0], tmp_path / "all.pitchload"]):
        other = open_club(tmp_path / f"other {number}")
        assert other.backups.restore(file, passphrase) == ""
        assert held(other) == held(club)
    assert held(club)[ADA] == ["Palpable gap", SCAN]


def test_erasure_takes_the_case_and_the_name_and_spares_the_others(tmp_path):
    club = with_cases(tmp_path)
    assert club.backups.erase(ADA) == ""
    assert readable(tmp_path) == files_holding("Nordvik", club.folder, tmp_path / "usb") == []
    club.backups.restore(club.backups.last_good_backup().path)
    assert held(club) == {CLEO: ["Clash of heads with (erased)", b"A letter"]}


def test_a_case_goes_with_its_injury_to_another_player(tmp_path):
    club = with_cases(tmp_path)
    club.edits.delete_injury(club.records().injuries[1].record)
    club.edits.save_injury(replace(club.records().injuries[0], player_id=CLEO))
    for player_id, has_it in ((ADA, False), (CLEO, True)):
        club.reports.export_player(player_id, tmp_path / "export.zip")
        with ZipFile(tmp_path / "export.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        assert (files.get(f"cases/1 {day(2)}/attachments/1 MRI.pdf") == SCAN) == has_it
        assert any(b"Palpable gap" in contents for contents in files.values()) == has_it
    club.backups.erase(ADA)
    assert held(club) == {CLEO: ["Palpable gap", SCAN]}
    club.backups.erase(CLEO)
    assert readable(tmp_path) == []


def test_a_damaged_attachment_is_named_then_mended_from_the_backups(tmp_path):
    club = with_cases(tmp_path)
    raw = club.vault.traces
    raw.write_bytes(raw.read_bytes().replace(b"Oedema", b"Edema!"))
    with pytest.raises(PitchloadError, match=r"MRI\.pdf is damaged"):
        held(club)
    assert club.backups.back_up(tmp_path / "all.pitchload") == ""
    club.backups.restore(tmp_path / "all.pitchload")
    assert held(club)[ADA][1] == SCAN
    for path in tmp_path.rglob("traces.sqlite"):
        path.write_bytes(path.read_bytes().replace(b"Oedema", b"Edema!"))
    assert "MRI.pdf, attached for Ada Nordvik" in club.backups.back_up(tmp_path / "again")


def test_one_file_that_cannot_be_attached_stops_them_all(tmp_path):
    club = with_cases(tmp_path)
    before, record = held(club), club.records().injuries[0].record
    good, large, empty = (tmp_path / name for name in ("good.txt", "large.zip", "empty.pdf"))
    good.write_text("Never stored")
    empty.touch()
    with large.open("wb") as file:
        file.truncate(LARGEST_ATTACHMENT_MB * 10**6 + 1)
    for bad, why in ((large, "over 25 MB"), (empty, "empty"), (tmp_path, "not a file")):
        with pytest.raises(FieldError, match=why):
            club.edits.attach(record, [good, bad])
    assert (held(club), files_holding("Never stored", club.folder)) == (before, [])


def test_the_case_report_has_it_all_and_the_coach_sheet_none_of_it(tmp_path, qapp):
    def printed(*report):
        out = tmp_path / "report.pdf"
        command = ["report", *report, "--date", str(day(5)), "--out", str(out)]
        assert grammar.main([*command, "--club", str(club.folder)]) == 0
        return " ".join(" ".join(page.extract_text() for page in PdfReader(out).pages).split())

    club = with_cases(tmp_path)
    club.edits.save_illness(Illness(ADA, day(4), diagnosis="Tonsillitis"))
    medical = ("Palpable gap", "MRI", "Grip", "412", "Hamstring", "Settle and load", "orecast")
    own, coach = printed("case", "--player", "Ada Nordvik"), printed("coach")
    assert [words for words in medical if words not in own] == []
    assert "Cleo" not in own
    assert "Ada Nordvik Out" in coach
    hidden = (*medical, "oncussion", "stand-down", "Clash", "Tonsillitis", "Mar 2025")
    assert [words for words in hidden if words in coach.replace("8 Mar 2025", "")] == []
