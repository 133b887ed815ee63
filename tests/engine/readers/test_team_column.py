"""A column headed like a team can hold opponents, former clubs or shirt numbers."""

import pytest

from helpers import csv_of, day

SQUAD = ("Ada Nordvik", "Béa Lacroix", "Cleo Marsh", "Dina Okafor")
CLUBS = ("Rovers", "United", "Wanderers", "Athletic")
ASKED = '--column "{0}=team|opponent" or --column "{0}="'


def sessions(headers, cells, weeks=4):
    """`cells` gives the last columns for a week and a player's place in the squad."""
    rows = [
        (name, day(7 * week), 60 + place, cells(week, place))
        for week in range(weeks)
        for place, name in enumerate(SQUAD)
    ]
    return csv_of(f"Player,Date,Minutes,{headers}", rows)


def squad_list(headers, cells):
    return csv_of(
        f"Player,Position,{headers}", [(n, "DF", c) for n, c in zip(SQUAD, cells, strict=True)]
    )


def flags(load, text):
    return [question.flag for question in load.preview(text).files[0].questions]


@pytest.mark.parametrize(("header", "text"), [
    ("Team", sessions("Team", lambda week, place: CLUBS[week])),
    ("Team", sessions("Team", lambda week, place: f"{CLUBS[week]} U18")),
    ("Team", sessions("Team", lambda week, place: "vs Rovers", weeks=1)),
    ("Team", sessions("Team", lambda week, place: CLUBS[place])),
    ("Team A", sessions("Team A,Team B", lambda week, place: "Rovers,Harbour", weeks=1)),
    ("Equipo local", sessions("Equipo local,Equipo visitante", lambda *_: "Rovers,Harbour", 1)),
    ("Team", squad_list("Team", CLUBS)),
    ("Team", squad_list("Transfer,Team", ["2024-07-01,Rovers", ",", ",", "2025-01-13,United"])),
    ("To team", squad_list("From team,To team", ["Harbour,Rovers", ",", ",", ","])),
], ids=range(9))  # fmt: skip
def test_a_column_of_other_clubs_is_a_question(load, header, text):
    assert flags(load, text) == [ASKED.format(header)]


@pytest.mark.parametrize(("answer", "teams", "session_type"), [
    ("team", ("Athletic", "Rovers", "United", "Wanderers"), "training"),
    ("opponent", (), "match"),
    ("", (), "training"),
])  # fmt: skip
def test_the_answer_decides_what_it_is(club, load, answer, teams, session_type):
    text = sessions("Team", lambda week, place: CLUBS[week])
    question = load.preview(text).files[0].questions[0]
    load(text, columns=question.answered(answer).columns)
    assert club.records().teams.names[1:] == teams
    assert load.column("session_type") == [session_type] * 16


@pytest.mark.parametrize(("text", "teams"), [
    (sessions("Team", lambda week, place: ("Lions", "Tigers")[place < week]), ("Lions", "Tigers")),
    (sessions("Team", lambda week, place: 1 + place % 2), ("1", "2")),
    (sessions("Team,Opponent", lambda week, place: f"Lions,{CLUBS[week]}"), ("Lions",)),
    (sessions("Team,Previous team", lambda week, place: f"Lions,{CLUBS[place]}"), ("Lions",)),
    (sessions("Team,Squad", lambda week, place: "Harbour Town,U21"), ("U21",)),
    (sessions("Squad no", lambda week, place: 1 + place % 2), ()),
    (sessions("Squad", lambda week, place: 7 + place), ()),
    (sessions("Team score", lambda week, place: 2, weeks=1), ()),
    (sessions("In squad", lambda week, place: ("Yes", "No")[place % 2]), ()),
    (squad_list("Squad #", [1, 4, 5, 9]), ()),
    (squad_list("Team,Transfer", ["U14,", "U16,in", "U18,", "U21,"]), ("U14", "U16", "U18", "U21")),
], ids=range(11))  # fmt: skip
def test_only_the_clubs_own_teams_are_read_unasked(club, load, text, teams):
    load(text)
    assert club.records().teams.names[1:] == teams


def test_the_home_side_of_a_fixture_is_not_whose_fixture_it_is(club, load):
    load("""
        Fecha,Equipo local,Equipo visitante
        2025-03-01,Getafe B,Puerto
        2025-03-08,Puerto,Leganés
    """)
    fixtures = club.records().fixtures.values()
    assert [(fixture.opponent, fixture.team) for fixture in fixtures] == [
        ("Getafe B", None),
        ("Leganés", None),
    ]
