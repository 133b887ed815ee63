"""Small files in the layouts of real ones that were once misread."""

import csv
import shlex
import time

import pytest

from helpers import SHARED
from pitchload_engine.domain.questions import Unanswered

LISTED = SHARED / "misread" / "expected.csv"
ROWS = (
    list(csv.DictReader(LISTED.read_text(encoding="utf-8").splitlines())) if LISTED.exists() else []
)


@pytest.fixture
def in_sydney(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")
    monkeypatch.setenv("TZ", "Australia/Sydney")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    "row", ROWS or [None], ids=lambda row: row and f"{row['file']}-{row['column']}"
)
def test_it_is_read_right_or_asked_about(shared, load, club, request, row):
    if row["file"].startswith("utc"):
        request.getfixturevalue("in_sydney")
    answers = {"player": shlex.split(row["flags"])[1]} if row["flags"] else {}
    plan = load.preview(shared / "misread" / row["file"], **answers)
    if row["may_ask"] and plan.errors:
        assert isinstance(plan.errors[0], Unanswered)
        return
    if row["rows"] == "0":
        assert not [
            b
            for document in plan.documents
            for b in document.read.batches
            if b.kind == row["table"]
        ]
        return
    assert not plan.errors
    club.imports.commit(plan)
    table = club.reports.table(row["table"])
    assert len(table) == int(row["rows"])
    name, is_count, value = row["column"].partition("=")
    if is_count:
        cells = table[name].astype(object).fillna("").astype(str)
        assert (cells == value).sum() == int(row["sum"])
    elif name:
        assert table[name].sum() == pytest.approx(float(row["sum"]), rel=0.01, abs=0.01)
