import pytest
from msgspec.structs import replace

from helpers import TODAY, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.cases import Clearance
from pitchload_engine.domain.coach import Selection, coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Illness, Injury, SignOff
from pitchload_engine.domain.rehab import Criterion, Gauge, Judgement, Programme, Stage, StageMove
from pitchload_engine.domain.screening import PLAIN_MEASURE, Definition, Limb, Measure
from pitchload_engine.medical.prompts import Topic, prompts

ADA, BEA, HURT = 1, 2, 35
LOG = f"Player,Injury date,Return date,Diagnosis,Side\nAda,{day(HURT)},,Hamstring strain,Left\n"
MEASURED = Programme(
    "Ours",
    (
        Stage("Run", (Criterion("No pain"), Criterion("", Gauge.TOP_SPEED, 75))),
        Stage(
            "Sprint",
            (
                Criterion("", Gauge.HIGH_SPEED_RUNNING, 50),
                Criterion("nordic", Gauge.TEST_BASELINE, 90),
                Criterion("nordic", Gauge.TEST_OTHER_SIDE, 70),
            ),
        ),
        Stage("Train"),
    ),
)


@pytest.fixture
def record(club, load):
    """Ada runs 400 m fast at 8 m/s daily, and after the injury 100 m at 6 m/s."""
    rows = [
        (name, day(n), 60, *((100, 6) if name == "Ada" and n > HURT else (400, 8)))
        for n in range(50)
        for name in ("Ada", "Bea", "Cleo")
    ]
    load(csv_of("Player,Date,Minutes,HSR,Top speed (m/s)", rows))
    load(LOG, "log.csv")
    return club.records().injuries[0].record


def notes(club, record):
    listed = club.medical.case_file(record).events.notes
    return [[version.note.text for version in versions] for versions in listed]


def coach_row(club, n):
    sheet = coach_sheet(club.reports.briefing(Request(day(n)), days=1))
    return next(row for row in sheet.rows if row.name == "Ada")


def test_a_note_is_amended_and_never_overwritten(club, record):
    club.edits.write_note(record, day(40), "Physio", "Pain 3/10")
    club.edits.write_note(record, day(38), "Doctor", "Entered late")
    key = club.medical.case_file(record).events.notes[0][0].note.key
    saved = club.edits.write_note(record, day(40), "Doctor", "Pain 5/10", key)
    assert not saved.changes_records
    assert notes(club, record) == [["Pain 3/10", "Pain 5/10"], ["Entered late"]]
    club.history.undo()
    assert notes(club, record) == [["Pain 3/10"], ["Entered late"]]


@pytest.mark.parametrize(
    ("when", "by", "text", "field"),
    [
        (day(HURT - 1), "Physio", "Sore", "day"),
        (TODAY.replace(year=2027), "Physio", "Sore", "day"),
        (day(HURT), " ", "Sore", "by"),
        (day(HURT), "Physio", "\n", "text"),
    ],
)
def test_a_bad_note_is_refused_by_its_field(club, record, when, by, text, field):
    with pytest.raises(FieldError) as raised:
        club.edits.write_note(record, when, by, text)
    assert raised.value.field == field


def test_a_case_outlives_its_import_and_meets_the_log_again(club, load, record):
    club.edits.write_note(record, day(40), "Physio", "Sore")
    club.history.undo_import()
    assert notes(club, record) == [["Sore"]]
    load(LOG.replace(",,", f",{day(49)},"), "log.csv", conflict="replace")
    (injury,) = club.records().injuries
    assert (injury.return_date, notes(club, injury.record)) == (day(49), [["Sore"]])


def test_a_case_survives_a_merge_that_brings_the_injury_twice(club, load, record):
    load(LOG.replace("Ada", "Dot"), "other.csv", moved="add")
    for injury in club.records().injuries:
        club.edits.write_note(injury.record, day(40), "Physio", f"Player {injury.player_id}")
    club.edits.merge_players(club.records().injuries[1].player_id, ADA)
    (injury,) = club.records().injuries
    assert len(notes(club, injury.record)) == 2


def test_criteria_fill_themselves_in_and_a_person_has_the_last_word(club, record):
    club.edits.define_test(Definition(test="Nordic", unit="N", has_sides=True))
    nordic = Measure("Nordic", PLAIN_MEASURE, "N")
    for n, left in ((20, 380.0), (45, 304.0)):
        club.edits.type_results(day(n), nordic, {(ADA, Limb.LEFT): left, (ADA, Limb.RIGHT): 400.0})
    club.edits.set_programme(record, MEASURED)
    file = club.medical.case_file(record)
    states = [state for listed in file.criteria for state in listed]
    assert [state.reading.percent for state in states[1:]] == pytest.approx([75, 25, 80, 76])
    assert [state.is_met for state in states] == [False, True, False, False, True]
    assert (file.case.stage, file.unmet) == ("Run", ("No pain",))
    assert states[2].trend.readings[0].day == day(HURT + 7)

    for state in states[:2]:
        label, is_met = state.criterion.label, not state.is_met
        judgement = Judgement(day=day(49), stage="Run", criterion=label, is_met=is_met, by="Physio")
        club.edits.judge(record, judgement)
    assert [state.is_met for state in club.medical.case_file(record).criteria[0]] == [True, False]


def test_a_criterion_with_nothing_to_go_on_says_why_and_is_not_met(club, load):
    load(csv_of("Player,Date,Minutes,Top speed (m/s)", [("Ada", day(HURT + 9), 30, 9)]))
    record = club.edits.save_injury(Injury(ADA, day(HURT))).record
    club.edits.set_programme(record, MEASURED)
    states = [s for listed in club.medical.case_file(record).criteria for s in listed if s.trend]
    assert [(state.reading, state.is_met) for state in states] == [(None, False)] * 4
    assert "No data from the four weeks before" in states[0].trend.detail
    assert "no test called nordic" in states[2].trend.detail


def test_only_a_person_moves_the_stage_and_a_renamed_stage_keeps_its_place(club, record):
    club.edits.set_programme(record, MEASURED, as_template=True)
    move = StageMove(day=day(45), stage="Sprint", by="Physio", unmet=("No pain",))
    with pytest.raises(FieldError, match="Say why"):
        club.edits.move_stage(record, move)
    club.edits.move_stage(record, replace(move, comment="Pain is elsewhere"))
    assert [club.medical.cases_table(day(n))["stage"][0] for n in (44, 45)] == ["Run", "Sprint"]
    first, second, last = MEASURED.stages
    renamed = replace(MEASURED, stages=(first, replace(second, name="Speed"), last))
    club.edits.set_programme(record, renamed)
    assert club.medical.case_file(record).case.stage == "Speed"
    assert club.medical.templates()["Ours"] == MEASURED


def test_only_an_accepted_date_reaches_the_coach_and_it_beats_an_older_one(club, record):
    for n in (52, 59, 400):
        club.edits.save_fixture(day(n), "Eastbrook")
    (case,) = club.medical.open_cases(day(50))
    assert day(50) < case.forecast.early <= case.forecast.likely < case.forecast.late < day(400)
    assert (case.days_out, case.expected, coach_row(club, 50).return_to) == (14, None, None)
    club.edits.set_status(Status(ADA, "rehab", day(40), return_from=day(70), return_to=day(80)))
    club.edits.expect_return(record, day(59))
    (case,) = club.medical.open_cases(day(50))
    assert [fixture.day for fixture in case.fixtures_missed] == [day(52)]
    row = coach_row(club, 50)
    assert (row.status, row.return_from, row.return_to) == (Selection.REHAB, day(59), day(59))
    topics = [[prompt.topic for prompt in prompts(club.records(), day(n))] for n in (58, 59, 60)]
    assert topics == [[], [Topic.RETURN_DUE], [Topic.RETURN_OVERDUE]]


def test_between_the_two_sign_offs_a_player_trains_and_plays_no_match(club, record):
    club.edits.save_fixture(day(50), "Eastbrook")
    club.edits.sign_off(record, Clearance.TRAINING, SignOff(day(48), "Physio"))
    assert club.records().injuries[0].return_date == day(48)
    with pytest.raises(FieldError, match="cannot come before"):
        club.edits.sign_off(record, Clearance.PLAY, SignOff(day(47), "Doctor"))
    match = club.reports.briefing(Request(day(49), "match"), days=1).players[0]
    assert match.advice not in ("play", "cap")
    club.edits.sign_off(record, Clearance.PLAY, SignOff(day(51), "Doctor"))
    statuses = [coach_row(club, n).status.value for n in (47, 48, 50, 51)]
    assert statuses == ["Out", "Modified", "Rehab", "Full"]
    club.edits.save_injury(replace(club.records().injuries[0], return_date=None))
    assert club.records().injuries[0].play_sign_off is None


def test_export_cases_knows_nothing_after_its_morning(club, load, record, capsys):
    def export(n):
        assert (
            grammar.main(["export", "cases", "--date", str(day(n)), "--club", str(club.folder)])
            == 0
        )
        return capsys.readouterr().out.splitlines()

    before = export(40)
    assert before[0].startswith(
        "player,injury_date,diagnosis,days_out,return_early,return_likely,return_late,stage,"
    )
    assert before[1].startswith(f"Ada,{day(HURT)},Hamstring strain,4,")
    club.edits.save_injury(replace(club.records().injuries[0], return_date=day(45)))
    club.edits.save_injury(Injury(BEA, day(41), day(43)))
    assert (export(40), export(45), export(HURT)) == (before, before[:1], before[:1])


@pytest.mark.parametrize("how", ["typed", "imported", "status"])
def test_someone_ill_who_trains_stays_ill_and_is_asked_about(club, load, record, how):
    if how == "typed":
        club.edits.save_illness(Illness(BEA, day(46), diagnosis="Flu"))
    elif how == "imported":
        load(f"Player,Injury date,Diagnosis\nBea,{day(46)},Flu")
    else:
        club.edits.set_status(Status(BEA, "ill", day(46)))
    (prompt,) = prompts(club.records(), day(50))
    assert (prompt.player_id, prompt.topic, prompt.day) == (BEA, Topic.TRAINED_WHILE_ILL, day(47))
    assert load.column("first_day", "illnesses") == [day(46)]
    assert bool(prompts(club.records(), day(54))) == (how != "imported")
    assert len(club.records().injuries) == 1
