import shutil
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from helpers import TODAY, Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.planning import Duty

ADA, BEA, CAT = 1, 2, 3
NAMES = ("Ada Nordvik", "Bea Lacroix", "Cat Quist")
HEADER = "Player,Date,Start time,Minutes,Distance,RPE"
LOG = "Player,Injury date,Return date,Body area"


def export(days, extra=0, names=NAMES):
    rows = [
        (name, day(n), "10:00", 60, 5000 + 100 * NAMES.index(name) + n + extra, 5)
        for n in days
        for name in names
    ]
    return csv_of(HEADER, rows)


@pytest.fixture
def week(load):
    load(export(range(3)))
    return load.club


def readings(club, name, offset):
    table = club.reports.table("sessions")
    return table.index[(table["player"] == name) & (table["date"] == day(offset))][0]


def session(club, name, offset):
    return club.reports.table("sessions").set_index(["player", "date"]).loc[name, day(offset)]


def state(club):
    records = club.records()
    tables = [
        club.reports.table(name).to_csv(index=False) for name in ("sessions", "injuries", "players")
    ]
    fixtures = [(fixture.day, fixture.opponent) for fixture in records.fixtures.values()]
    typed = records.settings, records.statuses, records.gaps, fixtures, club.plan.typed(day(0))
    return tables, typed, [duty.matches for duty in records.duties]


def holds(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_everything_is_undone_and_redone_in_one_order(week, load):
    edits, injury = week.edits, lambda: week.records().injuries[0]
    steps = [
        lambda: load(csv_of(LOG, [(NAMES[0], day(1), "", "knee")])),
        lambda: edits.save_injury(replace(injury(), return_date=day(9))),
        lambda: edits.save_injury(replace(injury(), player_id=BEA)),
        lambda: edits.delete_injury(injury().record),
        lambda: edits.save_injury(Injury(CAT, day(2), body_area="foot")),
        lambda: edits.set({"name": "Rovers"}),
        lambda: edits.save_player(None, "Dee Okoro", "2003"),
        lambda: edits.save_player(ADA, "Ada Berg", position="Forward"),
        lambda: edits.set_status(Status(BEA, "modified", day(2), minutes_cap=30)),
        lambda: edits.correct_session(readings(week, NAMES[1], 0), distance_m=4200),
        lambda: load(export(range(2, 5), extra=50)),
        lambda: edits.type_session(CAT, day(7), minutes=20),
        lambda: edits.save_fixture(day(12), "Eastbrook"),
        lambda: edits.save_duty(Duty(ADA, day(20), day(24), {day(22): 90})),
        lambda: edits.save_duty(replace(week.records().duties[0], matches={day(23): 45})),
        lambda: edits.plan_minutes(BEA, day(12), 45),
        lambda: edits.merge_players(CAT, BEA),
        lambda: edits.split_player(BEA, NAMES[2]),
    ]
    states = [state(week)]
    for step in steps:
        step()
        states.append(state(week))
        assert states[-1] != states[-2]
    for expected in reversed(states[:-1]):
        week.history.undo()
        assert state(week) == expected
    for expected in states[1:]:
        week.history.redo()
        assert state(week) == expected
    assert state(Club(week.folder, lambda: TODAY)) == states[-1]
    with pytest.raises(PitchloadError, match="nothing to redo"):
        week.history.redo()


def test_one_earlier_correction_is_undone_and_a_later_one_stays(week):
    first = week.edits.correct_session(readings(week, NAMES[0], 0), distance_m=4000, hsr_m=300)
    week.edits.correct_session(readings(week, NAMES[0], 0), max_speed_mps=8.5, minutes=30)
    week.history.undo(first.change)
    found = session(week, NAMES[0], 0)
    assert found[["distance_m", "max_speed_mps", "played_minutes", "srpe"]].tolist() == [
        5000,
        8.5,
        30,
        150,
    ]


@pytest.mark.parametrize("field", ["distnace_m", "mood", "player_id"])
def test_an_unknown_field_in_a_correction_is_an_error(week, field):
    with pytest.raises(FieldError, match=field):
        week.edits.correct_session(readings(week, NAMES[0], 0), **{field: 3})
    assert len(week.history.changes()) == 1


def test_changes_carry_their_author_player_and_words(tmp_path):
    club = Club(tmp_path / "club", lambda: TODAY, author="Sam")
    Importer(club, tmp_path)(export([0]))
    record = club.edits.save_injury(Injury(BEA, day(1), body_area="knee")).record
    club.edits.save_injury(replace(club.records().injuries[0], return_date=day(8)))
    club.edits.set({"match-value": "7"})
    club.history.undo()
    table = club.reports.table("changes")
    assert set(table["author"]) == {"Sam"}
    assert table[["player", "summary", "undone"]].to_numpy().tolist() == [
        [None, "Imported 3 new players, 3 new sessions", "no"],
        [NAMES[1], "Injury of 4 Mar 2025: body area knee", "no"],
        [NAMES[1], "Injury of 4 Mar 2025 corrected: return date 11 Mar 2025", "no"],
        [None, "Set match-value to 7", "yes"],
        [None, "Undid: Set match-value to 7", "no"],
    ]
    assert len(club.history.of_record("injuries", (record,))) == 2


def test_a_write_says_what_it_touched(week):
    before = week.records()
    assert not week.edits.plan_minutes(ADA, day(5), 30).changes_records
    assert week.records() is before
    week.edits.save_injury(Injury(ADA, day(2)))
    moved = week.edits.save_injury(replace(week.records().injuries[0], injury_date=day(1)))
    assert (moved.changes_records, moved.first_day) == (True, day(1))
    assert week.edits.merge_players(ADA, BEA).first_day is None


IMPORTS = [
    export(range(4)),
    export(range(2, 6)),
    export(range(3, 7), extra=40),
    export(range(3, 5), extra=80, names=NAMES[:2]),
    csv_of("Player,Position", [("Dee Okoro", "Forward"), (NAMES[0], "Defender")]),
]


@pytest.mark.parametrize(
    "undone", [(1,), (2,), (3,), (4,), (5,), (3, 1), (1, 2), (2, 3, 4), (4, 3)]
)
def test_undoing_any_import_leaves_the_club_as_if_it_had_not_been_made(load, tmp_path, undone):
    without = Importer(Club(tmp_path / "without", lambda: TODAY), tmp_path / "files")
    for number, text in enumerate(IMPORTS, 1):
        load(text)
        if number not in undone:
            without(text)
    for number in undone:
        load.club.history.undo_import(number)
    assert state(load.club) == state(without.club)
    assert load.column("import", "imports") == sorted({1, 2, 3, 4, 5} - set(undone))


def test_what_was_typed_outlives_an_undone_import_and_meets_it_again(week, load):
    log = csv_of(LOG, [(NAMES[0], day(1), "", "knee"), (NAMES[2], day(1), "", "hip")])
    load(log)
    week.edits.save_injury(replace(week.records().injuries[0], side="left"))
    week.edits.correct_session(readings(week, NAMES[1], 1), played_minutes=25)
    week.edits.set_status(Status(BEA, "modified", day(2), minutes_cap=30))
    whole = state(week)
    week.history.undo_import(1)
    week.history.undo_import(2)
    assert load.column("player", "players") == list(NAMES[:2])
    assert (load.column("side", "injuries"), load.column("player")) == (["left"], [])
    assert [status.minutes_cap for status in week.records().statuses] == [30]
    assert not holds(week.folder, "Quist")
    load(export(range(3)))
    load(log)
    assert state(week)[0] == whole[0]


def test_an_import_cannot_be_redone_over_a_later_one(week, load):
    change = week.history.changes()[0].id
    week.history.undo()
    load(export(range(3)))
    with pytest.raises(PitchloadError, match="Import the files again"):
        week.history.redo(change)
    assert len(load.column("player")) == 9


def test_merging_keeps_a_logged_rest_on_the_plan_and_the_typed_details(week):
    estimate = week.reports.briefing(days=1).players[0].estimate
    week.edits.log_decision(Decision(CAT, day(3), "training", estimate, "rest", 0, "Sam", "Sore"))
    week.edits.save_player(CAT, NAMES[2], "2001", "Goalkeeper", "9", (day(0), day(1)))
    week.edits.save_player(BEA, NAMES[1], position="Defender")
    week.edits.merge_players(CAT, BEA)
    merged = week.records().players[BEA]
    assert week.plan.typed(day(3)).minutes == {(BEA, day(3)): 0}
    assert (merged.name, merged.born, merged.position) == (NAMES[1], "2001", "Defender")
    # She trained after the other spelling's last day, so she has not left.
    assert (merged.match_value, merged.joined, merged.left) == (9, str(day(0)), None)


def test_an_undone_name_is_free_for_another_player(week, load):
    week.edits.save_player(ADA, "Zoe Zed")
    week.history.undo()
    load(f"{HEADER}\nZoe Zed,{day(4)},10:00,60,3000,5")
    assert load.column("player")[-1] == "Zoe Zed"
    assert load.column("other_spellings", "players") == [None] * 4


@pytest.mark.parametrize(
    ("erased", "left"),
    [(ADA, {NAMES[1]: [5100, 5102]}), (BEA, {NAMES[0]: [5000, 5001, 5101, 5002]})],
)
def test_erasing_either_player_of_a_reassigned_session_affects_only_them(week, erased, left):
    given = readings(week, NAMES[1], 1)
    week.edits.correct_session(given, rpe=9)
    week.edits.correct_session(given, ADA)
    week.backups.erase(erased)
    table = week.reports.table("sessions")
    found = table.groupby("player")["distance_m"].agg(list).to_dict()
    assert found == left | {NAMES[2]: [5200, 5201, 5202]}
    assert (table["rpe"] == 9).sum() == (erased == BEA)
    assert not holds(week.folder, NAMES[erased - 1].split()[1])


def test_a_players_export_follows_a_reassigned_session(week, tmp_path):
    week.edits.correct_session(readings(week, NAMES[1], 1), ADA)
    for player_id, has_it in ((ADA, True), (BEA, False)):
        week.reports.export_player(player_id, tmp_path / "own.zip")
        with ZipFile(tmp_path / "own.zip") as archive:
            assert (b",5101," in archive.read("as stored/sessions.csv")) == has_it


def test_the_union_of_two_laptops_logs_holds_what_each_typed(week, tmp_path):
    other = Club(shutil.copytree(week.folder, tmp_path / "other"), lambda: TODAY)
    week.edits.save_injury(Injury(ADA, day(1), body_area="knee"))
    other.edits.save_injury(Injury(BEA, day(2), body_area="hip"))
    other.edits.correct_session(readings(other, NAMES[2], 0), rpe=8)
    with other.data.reading() as view:
        theirs = view.db.execute("SELECT * FROM log").fetchall()
    with week.data.writing() as view:
        view.db.executemany(f"INSERT OR IGNORE INTO log VALUES ({'?,' * 10}?)", theirs)
    both = Club(week.folder, lambda: TODAY)
    assert [injury.body_area for injury in both.records().injuries] == ["knee", "hip"]
    assert session(both, NAMES[2], 0)["rpe"] == 8
