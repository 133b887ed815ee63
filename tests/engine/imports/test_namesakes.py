"""Two people never become one player."""

from zipfile import ZipFile

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury

GPS = "Player,Team,Date,Start time,Type,Minutes,Distance"
LOG = "Player,Injury date,Body area,Diagnosis"


def match(*players, offset=0):
    """Each is a name, a team and a distance."""
    rows = [(name, team, day(offset), "15:00", "match", 90, m) for name, team, m in players]
    return csv_of(GPS, rows)


def metres(load):
    found = {}
    for name, distance in zip(load.column("player"), load.column("distance_m"), strict=True):
        found.setdefault(name, []).append(distance)
    return found


def ids(club):
    return {player.name: player.id for player in club.records().players.values()}


@pytest.mark.parametrize(
    "names", [("Hùng", "Hưng"), ("कमल", "कोमल"), ("José", "Jose"), ("สุดา", "สีดา"), ("カト", "ガト")]
)
def test_names_that_differ_by_a_mark_in_one_match_are_two_players(load, names):
    spelling, other = names
    load(match((spelling, "A", 9000), (other, "A", 8000)))
    load(match((other, "A", 8100), offset=7))
    assert metres(load) == {spelling: [9000], other: [8000, 8100]}


@pytest.mark.parametrize(
    ("names", "players"),
    [("Hùng Hưng", 2), ("कमल कोमल", 2), ("Hung Hùng Hưng", 2), ("José Jose", 1), ("Jose José", 1)],
)
def test_across_files_only_an_accent_left_off_is_the_same_name(load, names, players):
    for offset, name in enumerate(names.split()):
        load(match((name, "A", 9000), offset=offset))
    assert len(metres(load)) == players


def test_a_name_without_accents_that_fits_two_players_is_a_question(load):
    load(match(("Hùng", "A", 9000), ("Hưng", "A", 8000)))
    with pytest.raises(PitchloadError, match="Which Hung"):
        load(match(("Hung", "A", 7000), offset=7))
    load(match(("Hung", "A", 7000), offset=7), namesake="Hưng")
    assert metres(load)["Hưng"] == [8000, 7000]


def test_two_births_in_a_squad_list_are_two_players(load):
    squad = "Player,Date of birth\nAlex Silva,1995-02-20\nAlex Silva,2006-11-30\n"
    load(squad)
    load(squad.replace(",", ";"))
    assert load.column("born", "players") == ["1995-02-20", "2006-11-30"]
    load(f"Player,Born,Date,Minutes,Distance\nAlex Silva,2006,{day(0)},60,4000\n")
    assert metres(load) == {"Alex Silva [born 2006]": [4000]}


@pytest.mark.parametrize(
    ("answer", "births"), [("same", ["2006-11-30"]), ("new", ["1995-02-20", "2006-11-30"])]
)
def test_another_birth_in_a_later_list_is_a_question(load, answer, births):
    load("Player,Date of birth\nAlex Silva,1995-02-20\n")
    later = "Player,Date of birth\nAlex Silva,2006-11-30\n"
    with pytest.raises(PitchloadError, match=r"(?s)1995-02-20.*2006-11-30.*--namesake same\|new"):
        load(later)
    load(later, namesake=answer)
    assert load.column("born", "players") == births


def test_two_teams_at_the_same_hour_are_two_players_from_then_on(load):
    load(match(("Alex Silva", "First", 9000), ("Alex Silva", "U18", 8000)))
    load(match(("SILVA ALEX", "U18", 8100), offset=7))
    load(f"Player,Team,Injury date\nAlex Silva,First,{day(1)}\n")
    assert metres(load) == {"Alex Silva [First]": [9000], "Alex Silva [U18]": [8000, 8100]}
    assert load.column("player", "injuries") == ["Alex Silva [First]"]


def test_another_teams_file_for_the_same_hour_is_a_question(load):
    load(match(("Alex Silva", "First", 9000)))
    with pytest.raises(PitchloadError, match="--namesake"):
        load(match(("Alex Silva", "U18", 8000)))
    load(match(("Alex Silva", "U18", 8000)), namesake="new")
    load(match(("Alex Silva", "First", 9100), ("Alex Silva", "U18", 8100), offset=7))
    assert metres(load) == {"Alex Silva": [9000, 9100], "Alex Silva [U18]": [8000, 8100]}


def test_a_player_may_turn_out_for_two_teams_on_different_days(load):
    load(match(("Alex Silva", "U18", 8000)))
    load(match(("Alex Silva", "First", 9000), offset=3))
    assert metres(load) == {"Alex Silva": [8000, 9000]}


def test_a_log_that_does_not_say_which_namesake_asks_once_for_each_row(load):
    load(match(("Alex Silva", "First", 9000), ("Alex Silva", "U18", 8000)))
    rows = [("Alex Silva", day(1), "knee", "sprain"), ("Alex Silva", day(9), "ankle", "sprain")]
    with pytest.raises(PitchloadError, match="Which Alex Silva"):
        load(csv_of(LOG, rows[:1]), "log.csv")
    load(csv_of(LOG, rows[:1]), "log.csv", namesake="Alex Silva [U18]")
    load(csv_of(LOG, rows), "log.csv", namesake="Alex Silva [First]")
    load(csv_of(f"{LOG},Return date", [(*row, day(30)) for row in rows]), "log.csv")
    assert load.column("player", "injuries") == ["Alex Silva [U18]", "Alex Silva [First]"]


@pytest.mark.parametrize("names", [("Alex Silva", "Alex Silva"), ("Hùng", "Hưng")])
def test_erasing_one_leaves_the_other(load, club, names):
    load(match((names[0], "First", 9000), (names[1], "U18", 8000)))
    first, second = sorted(metres(load), key=metres(load).get, reverse=True)
    club.backups.erase(ids(club)[first])
    assert metres(load) == {second: [8000]}


def exported(club, player_id, path):
    club.reports.export_player(player_id, path)
    with ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_an_export_holds_nothing_of_a_player_with_the_same_name(load, club, tmp_path):
    load(match(("Pod 7", "A", 9123)))
    first = club.edits.save_player(ids(club)["Pod 7"], "Alex Silva").player_id
    second = club.edits.split_player(first, "Alex Silva").player_id
    club.edits.save_injury(Injury(first, day(1), diagnosis="stress fracture"))
    assert "stress fracture" in exported(club, first, tmp_path / "first.zip")
    text = exported(club, second, tmp_path / "second.zip")
    assert "stress fracture" not in text
    assert "9123" not in text


def test_an_injury_moved_to_its_player_leaves_the_other_players_export(load, club, tmp_path):
    load(csv_of(LOG, [("Ada", day(0), "foot", "stress fracture")]), "log.csv")
    load(csv_of(LOG, [("Bea", day(0), "foot", "stress fracture")]), "log.csv", moved="replace")
    assert "stress fracture" not in exported(club, ids(club)["Ada"], tmp_path / "ada.zip")
