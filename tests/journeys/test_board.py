from datetime import date, timedelta

import pandas as pd
from pypdf import PdfReader

from helpers import FIXTURES, csv_of
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.board import Dismissal

# The window keeps the real date.
TODAY = date.today()


def open_with_a_sore_player(load, club, user):
    club.data.today = date.today
    days = [(name, n) for n in range(30) for name in ("<b>Ada</b> & Co", "Bea")]
    rows = [
        (name, TODAY - timedelta(n), 60, 5, 8 if (n, name[0]) == (0, "<") else 2)
        for name, n in days
    ]
    load(csv_of("Player,Date,Minutes,RPE,Soreness", rows))
    user.window.open_club(club.folder)
    user.wait()


def test_the_screen_the_sheet_and_the_export_give_one_list(load, club, user, tmp_path):
    def exported():
        out = tmp_path / "board.csv"
        given = ["--date", str(TODAY), "--out", str(out), "--club", str(club.folder)]
        assert grammar.main(["export", "board", *given]) == 0
        return pd.read_csv(out)

    open_with_a_sore_player(load, club, user)
    assert "Check the soreness\nSoreness 8 (usually 2.0)." in user.sees
    assert exported().to_dict("records") == [
        {
            "player": "<b>Ada</b> & Co",
            "flag": "wellness",
            "detail": "Check the soreness. Soreness 8 (usually 2.0).",
        }
    ]
    sheet = tmp_path / "squad.pdf"
    assert grammar.main(["report", "squad", "--out", str(sheet), "--club", str(club.folder)]) == 0
    assert "Soreness 8 (usually 2.0)" in " ".join(PdfReader(sheet).pages[0].extract_text().split())

    user.click("Dismiss")
    assert "Soreness 8" not in user.sees
    assert "1 item dismissed" in user.sees
    assert (list(exported().columns), len(exported())) == (["player", "flag", "detail"], 0)
    assert "Dismissed a wellness item" in " ".join(club.reports.table("changes")["summary"])
    user.click("Bring back")
    assert "Soreness 8" in user.sees


def test_a_name_on_the_board_leads_to_their_answers(load, club, user):
    open_with_a_sore_player(load, club, user)
    user.click("<b>Ada</b>  Co")
    user.click("Wellness")
    table = user.window.pages["Player"].wellness.table
    assert table.frame.iloc[0].tolist() == [TODAY, 8, "▼ Soreness 8 (usually 2.0)"]
    assert "A move either way counts: soreness." in user.sees
    user.choose(user.window.pages["Player"].picker, "Bea")
    user.click("Wellness")
    assert table.frame.iloc[0].tolist() == [TODAY, 2, "About usual or better"]


def test_saying_which_end_of_a_scale_is_best_changes_the_board(load, club, user):
    open_with_a_sore_player(load, club, user)
    user.click("Player")
    user.click("Wellness")
    user.click("Scales…")
    user.choose(user.front.ends["soreness"], "Higher is better")
    user.click("Save")
    assert "Higher is better: soreness." in user.sees
    user.click("Squad")
    assert "Soreness 8" not in user.sees


def test_setting_a_status_answers_the_item_and_cancelling_does_not(load, club, user):
    open_with_a_sore_player(load, club, user)
    user.click("Set status…")
    user.click("Cancel")
    assert "Soreness 8" in user.sees
    user.click("Set status…")
    user.choose(user.front.status, "Modified")
    user.click("Save")
    assert "Soreness 8" not in user.sees
    assert [status.status for status in club.records().statuses] == ["modified"]


def test_gaps_steps_through_the_weeks(load, club, user):
    open_with_a_sore_player(load, club, user)
    user.click("Gaps")
    gaps = user.window.pages["Squad"].tabs.views["Gaps"]
    user.click("Earlier")
    assert gaps.last.day() == TODAY - timedelta(7)
    assert f"\n{gaps.last.day().day}\n" in gaps.grid.horizontalHeaderItem(13).text()
    gaps.last.set_day(date(2001, 1, 1))
    user.wait()
    assert "No one was in the squad then" in user.sees


def test_a_new_club_is_asked_about_itself_once(user, club):
    user.drop(FIXTURES / "club_sessions.csv", declines_passphrase=False)
    user.click("Cancel")
    assert not club.exists
    user.drop(FIXTURES / "club_sessions.csv", declines_passphrase=False)
    user.front.name.setText(" Tromsø  Kvinner ")
    user.choose(user.front.sport, "Basketball")
    user.choose(user.front.sex, "Women")
    user.click("No passphrase")
    user.click("Cancel")
    settings = club.settings()
    assert (settings.name, settings.sport, settings.sex) == (
        "Tromsø Kvinner",
        "basketball",
        "female",
    )
    user.drop(FIXTURES / "club_sessions.csv", declines_passphrase=False)
    user.click("Import")
    assert "To decide today" in user.sees


def test_an_entry_that_outlasts_a_change_of_day_acts_on_the_day_in_view(load, club, user):
    open_with_a_sore_player(load, club, user)
    for days_on in (1, 2):
        user.window.workspace.ask(day=TODAY + timedelta(days_on))
        user.wait()
    user.click("Dismiss")
    (dismissal,) = club.of(Dismissal)
    assert dismissal.day == TODAY + timedelta(2)
