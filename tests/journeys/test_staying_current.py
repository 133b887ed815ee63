"""Nothing from before a write is shown as current or printed, whatever is cancelled or fails."""

import threading
from functools import partial

import pandas as pd
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from helpers import FIXTURES
from pitchload_desktop.ui.table import Table
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import Cancelled, PitchloadError
from pitchload_engine.reports.briefings import Briefings
from pitchload_engine.reports.facade import Reports


@pytest.fixture
def availability(user):
    user.drop(FIXTURES / "club_sessions.csv")
    user.click("Import")
    user.click("Availability")
    return user.window.pages["Squad"].tabs.views["Availability"].table


def rule_out(user, club):
    workspace = user.window.workspace
    club.edits.set_status(Status(workspace.player_id, "out", workspace.briefing.day))


def raising(error):
    def call(*given, **named):
        raise error

    return call


def test_a_cancelled_update_is_covered_and_never_printed(user, availability, monkeypatch, tmp_path):
    workspace, begun, cancelled = user.window.workspace, threading.Event(), threading.Event()

    def slow(self, ensemble, request):
        begun.set()
        cancelled.wait(30)
        raise Cancelled

    with monkeypatch.context() as patch:
        patch.setattr(Briefings, "facts", slow)
        workspace.change(lambda club: rule_out(user, club))
        user.qtbot.waitUntil(begun.is_set)
        was_in_sight = user.can_see(availability)
        workspace.jobs.cancel()
        cancelled.set()
        user.wait()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.pdf"), ""))
    user.window.print_report("coach", as_pdf=True)
    user.wait()
    assert "1 out" in " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert not was_in_sight
    assert not user.can_see(availability)
    assert "out of date" in user.sees
    user.click("Update now")
    assert user.can_see(availability)
    assert "1 out" in user.sees


def test_a_failed_update_is_covered(user, availability, monkeypatch):
    monkeypatch.setattr(Briefings, "facts", raising(PitchloadError("The disk has gone.")))
    user.window.workspace.change(lambda club: rule_out(user, club))
    user.wait()
    assert "The disk has gone." in user.sees
    user.click("OK")
    assert not user.can_see(availability)


def test_a_write_that_fails_half_way_is_shown(user, availability):
    def edit(club):
        rule_out(user, club)
        raise PitchloadError("The second step failed.")

    user.window.workspace.change(edit)
    user.wait()
    user.click("OK")
    assert "1 out" in user.sees


def test_a_reopening_that_is_cancelled_is_covered(user, availability, club, monkeypatch):
    rule_out(user, club)
    monkeypatch.setattr(Briefings, "facts", raising(Cancelled()))
    user.window.workspace.open(club.folder)
    user.wait()
    assert not user.can_see(availability)


def test_a_page_whose_own_load_is_cancelled_is_covered(user, availability, monkeypatch):
    user.click("Data")
    table = user.window.pages["Data"].table
    with monkeypatch.context() as patch:
        patch.setattr(Reports, "table", raising(Cancelled()))
        user.window.workspace.change(lambda club: club.history.undo_import())
        user.wait()
    assert not user.can_see(table)
    user.click("Update now")
    assert user.can_see(table)
    assert table.frame.empty


def test_a_table_that_has_not_loaded_is_not_exported(user, availability, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.xlsx"), ""))
    user.window.show_page("Injuries")
    user.click("Export…")
    assert "nothing in this table to export yet" in user.sees
    assert not (tmp_path / "a.xlsx").exists()


@pytest.mark.parametrize(
    ("name", "read"),
    [("a.csv", pd.read_csv), ("a.xlsx", partial(pd.read_excel, engine="openpyxl"))],
)
def test_repeated_headers_are_exported(user, monkeypatch, tmp_path, name, read):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
    table = Table(user.window.workspace)
    user.qtbot.addWidget(table)
    table.show_rows(["Row", "Zone", "Zone"], [[1, "low", "high"]])
    table.export()
    user.wait()
    assert read(tmp_path / name).to_dict("records") == [
        {"Row": 1, "Zone": "low", "Zone (2)": "high"}
    ]
