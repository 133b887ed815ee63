"""Sorting a club into teams, and looking at one of them."""

from helpers import csv_of, day

NAMES = ("Ada Ames", "Bea Bell", "Cat Young", "Dee Young")


def test_a_team_is_set_by_hand_chosen_and_remembered(user, load):
    rows = [(name, day(n), 60, 5) for n in range(5) for name in NAMES]
    user.drop(load.write(csv_of("Player,Date,Minutes,RPE", rows)))
    user.front.import_button.click()
    user.wait()
    window, workspace = user.window, user.window.workspace
    assert not window.top_bar.team.isVisible()

    user.pick("Teams and groups…")
    user.click("Apply")
    assert "Choose at least one player" in user.sees
    user.front.search.setText("young")
    user.click("Select all")
    user.front.name.setCurrentText("Under-21s")
    user.click("Apply")
    assert user.front.table.frame.iloc[:, 2].tolist() == ["Under-21s"] * 2
    user.click("Close")

    user.choose(window.top_bar.team, "Under-21s")
    assert tuple(listed.player.name for listed in workspace.briefing.players) == NAMES[2:]
    window.show_page("Data")
    user.wait()
    assert set(window.pages["Data"].table.frame["player"]) == set(NAMES[2:])

    window.open_club(workspace.club.folder)
    user.wait()
    assert window.top_bar.team.currentText() == "Under-21s"

    user.pick("Undo")
    assert (workspace.team, len(workspace.briefing.players)) == (None, 4)
