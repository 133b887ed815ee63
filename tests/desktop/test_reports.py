import numpy as np
import pytest
from pypdf import PdfReader

from helpers import csv_of, day
from pitchload_desktop.features.movement.charts import cluster_map
from pitchload_desktop.features.reports.output import save_pdf
from pitchload_desktop.ui import theme, wording
from pitchload_engine.domain.briefing import INTENDED_USE, Request
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.movement import Profiles
from pitchload_engine.reports import tables

pytestmark = pytest.mark.usefixtures("qapp")


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize(
    ("team", "paper", "points"),
    [("First team", "a4", (595, 842)), ("Under-21s", "letter", (612, 792))],
)
def test_a_page_for_each_player_with_the_briefings_figures_and_no_bitmaps(
    demo_club, tmp_path, team, paper, points
):
    briefing = demo_club.reports.briefing(Request(team=team))
    save_pdf(briefing, "player", None, tmp_path / "players.pdf", paper)
    for one, text in zip(briefing.players, pages_of(tmp_path / "players.pdf"), strict=True):
        assert one.player.name in text
        assert "invented" in text
        assert INTENDED_USE in text
        assert (one.absence or f"about 1 in {1 / one.estimate.probability:,.0f}.") in text
    for page in PdfReader(tmp_path / "players.pdf").pages:
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx(points, abs=1)
        assert not page.images


def test_a_large_squad_runs_onto_further_pages_and_names_stay_text(load, club, tmp_path):
    names = ["<b>Ada</b> & co", "Sofia Griffin-Duff", *(f"Player {n:02}" for n in range(89))]
    load(csv_of("Player,Date,Minutes", [(name, day(0), 60) for name in names]))
    assert save_pdf(club.reports.briefing(), "squad", None, tmp_path / "squad.pdf") == 3
    text = " ".join(pages_of(tmp_path / "squad.pdf"))
    assert [name for name in names if text.count(name) != 1] == []


@pytest.mark.parametrize("report", ["squad", "player"])
def test_a_club_with_only_a_name_can_print(club, tmp_path, report):
    club.edits.save_player(None, "Ada Nordvik")
    save_pdf(club.reports.briefing(), report, None, tmp_path / "report.pdf")
    (text,) = pages_of(tmp_path / "report.pdf")
    assert "Ada Nordvik" in text
    assert "no injury log" in text


def test_small_risks_keep_their_digits():
    assert [wording.percent(p) for p in (0.00274, 0.019, 0.126, float("nan"))] == [
        "0.27%",
        "1.9%",
        "13%",
        "–",
    ]


@pytest.mark.parametrize(("players", "marks"), [(12, 12), (300, 2)])
def test_the_profile_map_marks_every_player_unless_they_are_a_crowd(players, marks):
    groups = np.arange(players) % 2 + 1
    names, places = dict(enumerate("P" * players)), np.column_stack([groups, groups]) * 1.0
    profiles = Profiles("", [], names, places, groups.tolist(), [], places, [], 1.0, None)
    assert len(cluster_map(profiles, theme.PAPER).items) == marks


@pytest.mark.parametrize("status", ["ill", "out", "rehab", "away"])
def test_no_report_advises_playing_someone_who_is_unavailable(load, club, tmp_path, status):
    load(csv_of("Player,Date,Minutes", [(name, day(0), 60) for name in ("Ada", "Bea", "Cat")]))
    club.edits.set_status(Status(1, status, day(1)))
    club.edits.set_status(Status(2, "modified", day(1), minutes_cap=30))
    briefing = club.reports.briefing(Request(day(1)))
    rows = tables.risk(briefing).set_index("player").sort_index()
    assert rows["status"].tolist() == [status, "modified", "available"]
    assert rows["advice"].fillna("").tolist() == ["", "cap", "play"]
    assert rows["max_minutes"].fillna(-1).tolist() == [-1, 30, -1]

    whole = club.reports.for_report(briefing, "decisions", None)
    save_pdf(whole, "decisions", None, tmp_path / "advice.pdf")
    (text,) = pages_of(tmp_path / "advice.pdf")
    limited, rest = text.split(" Out ", 1)
    out, free = rest.split("No limit for the match")
    assert "Bea Up to 30 minutes" in limited
    assert f"Ada No return date yet {status.capitalize()}." in out
    assert ("Cat" in free, "Ada" in limited + free, "Bea" in free) == (True, False, False)
    save_pdf(briefing, "player", None, tmp_path / "players.pdf")
    ada, bea, _ = pages_of(tmp_path / "players.pdf")
    assert "No advice is given" in ada
    assert "No limit" not in ada
    assert "Up to 30 minutes" in bea
