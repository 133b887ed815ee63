"""Facts show at once, estimates follow, and neither a save nor a page of facts waits for them."""

import threading

import pytest
from msgspec import Struct, field
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog

from helpers import FIXTURES
from pitchload_desktop.features.reports import output
from pitchload_desktop.ui.jobs import Jobs, Lane
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import Cancelled, PitchloadError
from pitchload_engine.movement import analysis
from pitchload_engine.reports.briefings import Briefings
from pitchload_engine.store.files import cipher


class Refits(Struct):
    """Each lasts until it is let go or cancelled."""

    go_on: threading.Event = field(default_factory=threading.Event)
    begun: int = 0
    cancelled: int = 0


@pytest.fixture
def squad(user):
    user.drop(FIXTURES / "club_sessions.csv")
    user.click("Import")
    return user.window.pages["Squad"]


@pytest.fixture
def refits(squad, monkeypatch):
    held, estimated = Refits(), Briefings.estimated

    def slow(self, facts, ensemble, request, progress=None):
        made = estimated(self, facts, ensemble, request)
        held.begun += 1
        try:
            while not held.go_on.wait(0.002):
                progress(0, 1, "Fitting")
        except Cancelled:
            held.cancelled += 1
            raise
        return made

    monkeypatch.setattr(Briefings, "estimated", slow)
    yield held
    held.go_on.set()


def rule_out(user, place=0):
    workspace = user.window.workspace
    status = Status(workspace.briefing.players[place].player.id, "out", workspace.briefing.day)
    workspace.change(lambda club: club.edits.set_status(status))


def risks(squad):
    return [squad.heatmap.heatmap.columns[1].cell(listed) for listed in squad.heatmap.players]


def test_saves_show_during_a_refit_and_cancel_it(user, squad, refits):
    user.click("Availability")
    rule_out(user, 0)
    user.qtbot.waitUntil(lambda: "1 out" in user.sees and refits.begun == 1)
    rule_out(user, 1)
    user.qtbot.waitUntil(lambda: "2 out" in user.sees and refits.begun == 2)
    assert refits.cancelled == 1
    assert user.can_see(squad.tabs.views["Availability"].table)
    assert "Updating the estimates" in user.sees
    assert "Nothing in the records calls" not in user.sees
    assert risks(squad) == ["Updating…"] * 3
    refits.go_on.set()
    user.wait()
    assert "Updating the estimates" not in user.sees
    assert [risk for risk in risks(squad) if not risk.endswith("%")] == ["Out"] * 2


def test_only_pages_of_estimates_wait_for_them(user, refits):
    rule_out(user)
    user.qtbot.waitUntil(lambda: refits.begun == 1)
    user.window.show_page("Data")
    table = user.window.pages["Data"].table
    user.qtbot.waitUntil(lambda: len(table.frame) > 0)
    assert user.can_see(table)
    user.window.show_page("Model")
    assert not user.can_see(user.window.pages["Model"].model)
    refits.go_on.set()
    user.wait()
    assert user.can_see(user.window.pages["Model"].model)


def test_cancelled_estimates_say_so_and_can_be_asked_for_again(user, squad, refits):
    rule_out(user)
    user.qtbot.waitUntil(lambda: refits.begun == 1)
    user.window.workspace.jobs.cancel()
    user.wait()
    assert risks(squad) == ["Not updated"] * 3
    user.click("Model")
    assert "out of date" in user.sees
    refits.go_on.set()
    user.click("Update now")
    user.click("Squad")
    assert [risk for risk in risks(squad) if not risk.endswith("%")] == ["Out"]


def test_a_report_that_a_save_overtakes_is_prepared_again(user, refits, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.pdf"), ""))
    user.window.print_report("coach", as_pdf=True)
    user.qtbot.waitUntil(lambda: refits.begun == 1)
    rule_out(user)
    refits.go_on.set()
    user.wait()
    assert "1 out" in " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())


def test_a_save_that_changes_no_records_computes_nothing(user, squad, refits):
    workspace = user.window.workspace
    before, cell = workspace.briefing, (workspace.player_id, workspace.briefing.day)
    workspace.change(lambda club: club.edits.plan_minutes(*cell, 45))
    user.wait()
    assert refits.begun == 0
    assert workspace.briefing.players is before.players
    assert workspace.briefing.plan.minutes == {cell: 45}


def test_an_earlier_step_of_a_save_is_not_missed(user, squad):
    workspace = user.window.workspace
    player_id, day = workspace.player_id, workspace.briefing.day

    def edit(club):
        club.edits.set_status(Status(player_id, "out", day))
        return club.edits.plan_minutes(player_id, day, 45)

    user.click("Availability")
    workspace.change(edit)
    user.wait()
    assert "1 out" in user.sees


def test_idle_work_gives_way_and_is_taken_up_again(user):
    jobs, events = Jobs(user.window), []

    def chore(progress):
        events.append("chore")
        while "job" not in events:
            progress(0, 1, "")

    jobs.when_idle(chore)
    user.qtbot.waitUntil(lambda: events == ["chore"])
    assert not jobs.is_busy
    jobs.run("Saving", lambda progress: None, lambda _: events.append("job"))
    user.qtbot.waitUntil(lambda: not jobs.has_chore)
    jobs.close()
    assert events == ["chore", "job", "chore"]


def pdf_printer(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    return printer


def test_a_cancelled_print_sends_nothing(user, squad, tmp_path):
    def cancel_at_the_last_page(done, total, step):
        if done == total - 1:
            raise Cancelled

    briefing, sent = user.window.workspace.briefing, tmp_path / "sent.pdf"
    with pytest.raises(Cancelled):
        output.print_report(pdf_printer(sent), briefing, "player", None, cancel_at_the_last_page)
    assert not sent.exists()
    output.print_report(pdf_printer(sent), briefing, "player", None)
    for listed, page in zip(briefing.players, PdfReader(sent).pages, strict=True):
        assert listed.player.name in " ".join(page.extract_text().split())


def test_facts_alone_cannot_be_printed(user, squad, tmp_path):
    with pytest.raises(PitchloadError, match="still updating"):
        output.save_pdf(
            user.window.workspace.club.reports.facts(), "squad", None, tmp_path / "a.pdf"
        )
    assert not (tmp_path / "a.pdf").exists()


def test_traces_are_segmented_before_movement_is_visited(user, tmp_path, monkeypatch):
    segmented, summarise = [], analysis._summarise

    def noted(segments, entry):
        segmented.append(entry.player)
        return summarise(segments, entry)

    monkeypatch.setattr(analysis, "_summarise", noted)
    samples = "".join(f"{tenth / 10},{2 + tenth // 100 % 3}\n" for tenth in range(3000))
    for name in ("Ada", "Bea"):
        header = f"# Date: 2025-04-22\n# Athlete: {name}\nSeconds,Velocity (m/s)\n"
        (tmp_path / f"{name}.csv").write_text(header + samples + f"300.0,{ord(name[0]) / 50}\n")
    user.drop(tmp_path / "Ada.csv", tmp_path / "Bea.csv")
    user.click("Import")
    user.qtbot.waitUntil(lambda: not user.window.workspace.jobs.has_chore, timeout=120_000)
    assert segmented == ["Ada", "Bea"]
    user.click("Movement")
    assert "hardest 5 minutes" in user.sees
    assert segmented == ["Ada", "Bea"]


def test_a_save_waits_out_a_long_read_on_another_thread(user, squad, monkeypatch):
    monkeypatch.setattr(cipher, "LOCK_WAIT_S", 0.01)
    workspace, is_reading, go_on = user.window.workspace, threading.Event(), threading.Event()

    def read(progress):
        with workspace.club.data.reading() as view:
            assert view.log.entries
            is_reading.set()
            go_on.wait(30)

    user.click("Availability")
    workspace.jobs.run("Loading", read, lambda _: None, lane=Lane.VIEWS)
    user.qtbot.waitUntil(is_reading.is_set)
    rule_out(user)
    user.qtbot.wait(200)
    go_on.set()
    user.wait()
    assert "1 out" in user.sees
