"""Sorting a club into teams, and looking at one of them."""

from helpers import csv_of, day
from pitchload_engine.domain.injuries import Injury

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


def test_the_clubs_replay_outlasts_a_change_of_team_but_not_of_the_records(user, load, club):
    rows = [(name, day(n), 60, name.split()[1] == "Young") for n in range(9) for name in NAMES]
    load(csv_of("Player,Date,Minutes,Team", [(*r[:3], "U21" if r[3] else "First") for r in rows]))
    ada, bea, *_ = club.records().players
    club.edits.save_injury(Injury(ada, day(0), day(2)))
    workspace, steps = user.window.workspace, []
    user.window.open_club(club.folder)
    user.wait()
    user.click("Model")
    assert "judge: 1 injury" in user.sees

    workspace.jobs.progressed.connect(lambda done, total, step: steps.append(step))
    user.choose(user.window.top_bar.team, "U21")
    assert "for the whole club" in user.sees
    assert steps == []

    workspace.change(lambda club: club.edits.save_injury(Injury(bea, day(4), day(6))))
    user.wait()
    assert "judge: 2 injuries" in user.sees
    assert user.window.pages["Model"].updatesEnabled()


def test_minutes_typed_for_one_team_show_in_the_whole_clubs_plan(user, load, club):
    rows = [(name, day(n), 60, name.split()[1] == "Young") for n in range(9) for name in NAMES]
    load(csv_of("Player,Date,Minutes,Team", [(*r[:3], "U21" if r[3] else "First") for r in rows]))
    user.window.open_club(club.folder)
    user.wait()
    user.click("Plan")
    plan = user.window.pages["Plan"].grid.plan

    def first_day():
        return {plan.index(n, 0).data(): plan.index(n, 1).data() for n in range(plan.rowCount())}

    whole = first_day()
    user.choose(user.window.top_bar.team, "U21")
    assert first_day() == {name: whole[name] for name in NAMES[2:]}
    plan.setData(plan.index(1, 1), "25")
    user.wait()
    user.choose(user.window.top_bar.team, "Whole club")
    assert first_day() == whole | {"Dee Young": "25\u2032"}
