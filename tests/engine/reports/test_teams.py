"""Teams and groups: who is in which, and what each of them sees."""

import io
from datetime import date

import pandas as pd
import pytest

from helpers import csv_of, day
from pitchload_desktop.cli.grammar import main
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.coach import coach_sheet
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.load_report import Period
from pitchload_engine.domain.teams import Grouping
from pitchload_engine.medical import audits

FIRST, YOUTH = "First Team", "U21"
MOVES_ON = 14
SQUADS = {FIRST: ["Ada Ames", "Bea Bell"], YOUTH: ["Cat Cole", "Dee Dunn", "Eve East"]}


@pytest.fixture
def ids(club, load):
    """Four weeks of weekdays: 60 minutes for the first team, 90 for the under-21s. Eve moves up."""
    rows = [
        (name, day(n), own, 60 if own == FIRST else 90, 5)
        for n in range(28)
        for team, names in SQUADS.items()
        for name in names
        for own in [FIRST if name == "Eve East" and n >= MOVES_ON else team]
        if n % 7 < 5
    ]
    load(csv_of("Player,Date,Team,Minutes,RPE", rows))
    load("Player,Position\nAda Ames,GK\nCat Cole,Goalkeeper\nBea Bell,Defender\n")
    return {player.name[:3]: player.id for player in club.records().players.values()}


def listed(club, team, on):
    return [p.player.name[:3] for p in club.reports.facts(Request(day(on), team=team)).players]


def test_a_player_is_in_the_team_last_trained_with(club, ids):
    assert club.records().teams.choices == (FIRST, YOUTH, "Goalkeepers")
    assert listed(club, YOUTH, MOVES_ON - 1) == ["Cat", "Dee", "Eve"]
    assert listed(club, FIRST, MOVES_ON) == ["Ada", "Bea", "Eve"]
    assert listed(club, "Goalkeepers", 27) == ["Ada", "Cat"]


def test_a_typed_team_holds_on_its_days_and_can_be_undone(club, ids):
    saved = club.edits.assign([ids["Dee"]], Grouping.TEAM, "first  team", day(20), day(22))
    assert ["Dee" in listed(club, FIRST, n) for n in (19, 20, 22, 23)] == [False, True, True, False]
    club.edits.assign([ids["Dee"]], Grouping.TEAM, "", day(22), is_in=False)
    assert ["Dee" in listed(club, FIRST, n) for n in (21, 22)] == [True, False]
    club.history.undo(saved.change)
    assert "Dee" not in listed(club, FIRST, 21)


def test_groups_overlap_and_cannot_take_a_teams_name(club, ids):
    club.edits.assign([ids["Ada"], ids["Dee"]], Grouping.GROUP, "Hamstring watch", day(10))
    club.edits.assign([ids["Cat"]], Grouping.GROUP, "goalkeepers", day(20), is_in=False)
    assert [listed(club, "Hamstring watch", n) for n in (9, 10)] == [[], ["Ada", "Dee"]]
    assert [listed(club, "Goalkeepers", n) for n in (19, 20)] == [["Ada", "Cat"], ["Ada"]]
    with pytest.raises(FieldError, match="U21 is a team"):
        club.edits.assign([ids["Ada"]], Grouping.GROUP, "u21")


def test_a_squad_list_gives_teams_where_sessions_name_none(club, load):
    load(
        csv_of(
            "Player,Date,Minutes", [(n, day(0), 60) for n in ("Ada Ames", "Cat Cole", "Zoe Zed")]
        )
    )
    assert club.records().teams.choices == ()
    load("Player,Position,Team\nAda Ames,Forward,Seniors\nCat Cole,Forward,Academy\n")
    assert club.records().teams.choices == ("Seniors", "Academy", "No team")
    assert [listed(club, team, 1) for team in ("Academy", "No team")] == [["Cat"], ["Zoe"]]


def test_the_choice_changes_no_estimate_and_no_history(club, ids):
    whole, first = (club.reports.briefing(Request(day(28), team=team)) for team in (None, FIRST))
    estimates = {listed.player.id: listed.estimate for listed in whole.players}
    assert all(own.estimate and own.estimate == estimates[own.player.id] for own in first.players)
    eve = first.players[-1]
    assert {450, 300} <= set(eve.history.load.tolist())
    assert first.club_name.endswith(FIRST)


def test_hours_and_injuries_count_where_the_player_then_was(club, ids):
    for on in (2, 16):
        club.edits.save_injury(
            Injury(player_id=ids["Eve"], injury_date=day(on), return_date=day(on + 5))
        )
    workload = club.medical.workload(day(28))
    youth, first = (
        audits.season(workload, date.min, date.max, team=team).rates["all"]
        for team in (YOUTH, FIRST)
    )
    # Eve's two sessions while out are rehab, in each team.
    assert (youth["injuries"], youth["exposure_h"]) == (1, (20 + 20 + 8) * 1.5)
    assert (first["injuries"], first["exposure_h"]) == (1, 20 + 20 + 8)
    assert club.reports.table("injuries", team=YOUTH)["injury_date"].tolist() == [day(2)]


def test_one_teams_fixture_is_not_anothers_match(club, ids, load):
    load(f"Date,Opponent,Team\n{day(9)},Rovers,Eastbrook FC\n{day(10)},Town,Under-21s\n")
    sessions = club.reports.table("sessions")
    matches = sessions[sessions["session_type"] == "match"]
    assert set(zip(matches["date"], matches["team"], strict=True)) == {
        (day(9), FIRST),
        (day(10), YOUTH),
    }
    assert club.loads.report(Period(day(10), day(10)), YOUTH).description == "Match against Town"

    club.edits.save_fixture(day(19), "United")
    assert [
        len(club.reports.facts(Request(day(28), team=team)).silent_days) for team in SQUADS
    ] == [1, 0]

    club.edits.save_fixture(day(33), "City")
    assert [club.reports.facts(Request(day(33), team=t)).session_type for t in SQUADS] == [
        "match",
        "training",
    ]
    planner, plan = club.plan.planner(Request(day(28))), club.plan.typed(day(28))
    assert [planner.minutes(plan, index, 5) > 0 for index in range(5)] == [1, 1, 0, 0, 1]
    assert club.plan.typed(day(28), YOUTH).days == {}
    youth = club.plan.planner(Request(day(28), team=YOUTH))
    assert (
        youth.weeks(youth.own_plan(plan), [0])[0].sessions == planner.weeks(plan, [2])[0].sessions
    )


def test_two_teams_can_play_on_one_day(club, ids, load):
    fixtures = f"Date,Opponent,Team\n{day(33)},Rovers,{FIRST}\n{day(33)},Town,{YOUTH}\n"
    load(fixtures)
    load(fixtures + f"{day(40)},Rovers,{YOUTH}\n")
    club.edits.delete_fixture(day(33))
    teams = club.records().teams
    assert teams.fixtures(FIRST) == {}
    assert [fixture.opponent for fixture in teams.fixtures(YOUTH).values()] == ["Town", "Rovers"]


@pytest.mark.parametrize(
    ("command", "players"),
    [
        ("risk", 2), ("export availability", 2), ("export load", 2),
        ("export sessions", 3), ("export days", 3), ("export players", 3),
        ("export injuries", 0), ("export illnesses", 0), ("export cases", 0), ("export tests", 0),
        ("export wellness", 0), ("export decisions", 0), ("export movement", 0),
    ],
)  # fmt: skip
def test_the_command_line_takes_a_team_in_any_case(club, ids, capsys, command, players):
    assert main([*command.split(), "--club", str(club.folder), "--team", "u21"]) == 0
    names = set(pd.read_csv(io.StringIO(capsys.readouterr().out))["player"])
    assert names == set(SQUADS[YOUTH][:players])


def test_an_unknown_team_is_refused_with_the_known_ones(club, ids, capsys):
    assert main(["risk", "--club", str(club.folder), "--team", "U18"]) == 2
    assert "First Team, U21, Goalkeepers" in capsys.readouterr().err


def test_a_team_on_its_break_keeps_its_players(club, ids, load):
    rows = [(name, day(n), FIRST, 60, 5) for n in range(28, 160) for name in SQUADS[FIRST]]
    load(csv_of("Player,Date,Team,Minutes,RPE", rows))
    assert [listed(club, YOUTH, n) for n in (90, 159)] == [["Cat", "Dee"], []]


def sheet_of(club, team):
    briefing = club.reports.briefing(Request(day(28), team=team), days=1)
    return coach_sheet(club.reports.for_report(briefing, "coach", None))


def test_a_limit_for_a_second_teams_match_is_on_the_whole_clubs_coach_sheet(club, ids):
    club.edits.assign([ids["Bea"]], Grouping.TEAM, YOUTH, day(28))
    club.edits.save_fixture(day(29), "Rovers", team=YOUTH)
    club.edits.set({"match-minutes": "100"})
    club.edits.plan_minutes(ids["Bea"], day(29), 95)
    for team in (YOUTH, None):
        limits = {row.name: row.later_caps for row in sheet_of(club, team).rows if row.later_caps}
        assert limits == {"Bea Bell": ((day(29), 95),)}


def test_a_groups_name_stays_off_what_the_coach_is_given(club, ids):
    club.edits.assign([ids["Ada"], ids["Dee"]], Grouping.GROUP, "Hamstring watch")
    for choice, heading in (
        ("Hamstring watch", "Selected players"),
        ("Goalkeepers", "Goalkeepers"),
        (YOUTH, YOUTH),
    ):
        assert sheet_of(club, choice).club_name.endswith(f" · {heading}")
        assert club.loads.latest(day(28), choice).team == heading
        assert club.loads.week(day(25), choice).heading == heading
