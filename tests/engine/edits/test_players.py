import pytest

from helpers import TODAY, csv_of, day
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.imports.importer import Choices


def session(name, offset=0):
    return f'Player,Date,Minutes,Distance\n"{name}",{day(offset)},60,{4000 + offset}\n'


def ids(club):
    return {player.name: player.id for player in club.records().players.values()}


@pytest.mark.parametrize(
    "spelling", ["BJORN O'NEILL", " bjørn  o’neill *", "O'Neill, Bjørn", "Bjørn O Neill (C)"]
)
def test_spellings_of_one_name_match_by_themselves(load, spelling):
    load(session("Bjørn O'Neill"))
    load(session(spelling, 1))
    assert load.column("player") == ["Bjørn O'Neill"] * 2


@pytest.mark.parametrize(
    ("known", "new"),
    [("Smith, Jon", "Smith, John"), ("Kofi Adjei", "K. Adjei"), ("Greta Köhler", "Greta Koehler")],
)
def test_a_near_match_is_suggested_and_never_merged(load, known, new):
    load(session(known))
    assert load(session(new, 1)).suggestions == {new: [known]}
    assert load.column("player") == [known, new]


def test_an_accepted_suggestion_is_remembered(load, club):
    load(session("Kofi Adjei"))
    club.imports.commit(
        club.imports.preview(
            [load.write(session("K. Adjei", 1))], Choices(same_as={"K. Adjei": "Kofi Adjei"})
        )
    )
    load(session("k adjei", 2))
    assert load.column("player") == ["Kofi Adjei"] * 3


def test_two_people_with_the_same_words_in_another_order_stay_two(load):
    load(session("Thomas Martin") + f"Martin Thomas,{day(0)},50,3000\n")
    assert load.column("player") == ["Martin Thomas", "Thomas Martin"]


def test_merge_and_split_can_be_undone(load, club):
    load(session("Kofi Adjei"))
    load(f"Player,Date,Minutes,RPE\nKof,{day(0)},60,5\n")
    club.edits.merge_players(ids(club)["Kof"], ids(club)["Kofi Adjei"])
    assert (load.column("player"), load.column("srpe")) == (["Kofi Adjei"], [300])
    club.edits.split_player(ids(club)["Kofi Adjei"], "Kof")
    assert load.column("player") == ["Kof", "Kofi Adjei"]
    club.history.undo()
    assert load.column("player") == ["Kofi Adjei"]
    club.history.undo()
    assert load.column("player") == ["Kof", "Kofi Adjei"]


def test_merging_a_misspelled_copy_does_not_double_the_load(load, club):
    load(session("Kofi Adjie"))
    load(session("Kofi Adjei"))
    club.edits.merge_players(ids(club)["Kofi Adjie"], ids(club)["Kofi Adjei"])
    assert load.column("distance_m") == [4000]


def test_a_renamed_player_still_gets_the_old_spellings_rows(load, club):
    load(session("Pod 7"))
    club.edits.save_player(ids(club)["Pod 7"], "Ada Nordvik", "1999", "Defender")
    load(session("Pod 7", 1))
    assert load.column("player") == ["Ada Nordvik"] * 2
    with pytest.raises(FieldError, match="already has this name"):
        club.edits.save_player(None, "ada nordvik")


@pytest.mark.parametrize(("onset", "back", "field"), [
    (day(30), day(29), "return_date"),
    (TODAY.replace(year=2027), None, "injury_date"),
    (day(3), None, "injury_date"),
])  # fmt: skip
def test_an_impossible_injury_is_refused_by_field(club, onset, back, field):
    player = club.edits.save_player(None, "Ada").player_id
    club.edits.save_injury(Injury(player, day(0), day(7), "knee"))
    with pytest.raises(FieldError) as refusal:
        club.edits.save_injury(Injury(player, onset, back, "knee"))
    assert refusal.value.field == field
    assert [injury.days_lost for injury in club.records().injuries] == [6]


def test_team_mates_in_one_session_are_not_suggested_as_one_player(load):
    rows = [("Player A", day(0), 60), ("Player B", day(0), 60), ("Playerr B", day(1), 60)]
    assert load.preview(csv_of("Player,Date,Minutes", rows)).suggestions == {
        "Playerr B": ["Player B"]
    }
