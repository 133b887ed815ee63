from datetime import timedelta

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.cases import Clearance
from pitchload_engine.domain.coach import Selection, coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury, SignOff
from pitchload_engine.medical.prompts import Topic, prompts

HURT = 10


@pytest.fixture
def squad(club, load):
    rows = [(name, day(n), 60) for n in range(HURT + 1) for name in ("Ada", "Bea")]
    load(csv_of("Player,Date,Minutes", rows))
    return club


def concuss(club, **more):
    return club.edits.save_injury(Injury(1, day(HURT), diagnosis="Concussion", **more)).record


def can_play(club, days_after):
    """By the advice and the coach sheet, which must agree."""
    briefing = club.reports.briefing(Request(day(HURT + days_after), "match"), days=1)
    (row,) = (row for row in coach_sheet(briefing).rows if row.name == "Ada")
    is_advised = briefing.players[0].advice in ("play", "cap")
    assert is_advised or row.status is not Selection.FULL
    return is_advised


@pytest.mark.parametrize(
    "words",
    [
        "Suspected concussion",
        "Conmoción cerebral",
        "Gehirnerschütterung",
        "Commotion cérébrale",
        "Commozione cerebrale",
        "Concussão",
    ],
)
@pytest.mark.parametrize("column", ["Diagnosis", "Body area"])
def test_an_imported_early_return_is_kept_and_pointed_out(squad, load, column, words):
    load(f"Player,Injury date,Return date,{column}\nAda,{day(HURT)},{day(HURT + 1)},{words}")
    assert load.column("return_date", "injuries") == [day(HURT + 1)]
    (prompt,) = prompts(squad.records(), day(HURT + 20))
    assert (prompt.topic, prompt.day) == (Topic.STAND_DOWN, day(HURT + 21))
    assert "A return is on record for 14 Mar 2025" in prompt.text
    assert prompts(squad.records(), day(HURT + 21)) == []


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Body area,Tissue", "Head,Concussion"),
        ("Body area,Tissue", "Head,Brain"),
        ("Body area,Injury type", "Head,Concussion"),
        ("Injury type,Diagnosis", "Concussion,Clash of heads"),
        ("Injury type,Diagnosis", "Head knock,Concussion"),
        ("Injury/Illness,Diagnosis", "Concussion,Clash of heads"),
    ],
)
def test_it_is_found_in_whichever_column_the_log_has_it(squad, load, columns, cells):
    load(f"Player,Injury date,Return date,{columns}\nAda,{day(HURT)},{day(HURT + 1)},{cells}")
    assert [prompt.topic for prompt in prompts(squad.records(), day(HURT + 2))] == [
        Topic.STAND_DOWN
    ]


def test_no_match_before_day_21_whatever_return_or_status_is_typed(squad):
    concuss(squad, return_date=day(HURT + 1))
    squad.edits.set_status(Status(1, "modified", day(HURT + 2), minutes_cap=60))
    with pytest.raises(FieldError, match="named clinician"):
        squad.edits.set_status(Status(1, "full", day(HURT + 3)))
    assert [can_play(squad, n) for n in (0, 1, 20, 21)] == [False, False, False, True]


def test_a_match_within_the_stand_down_is_pointed_out(squad, load):
    concuss(squad, return_date=day(HURT + 16))
    load(f"Player,Date,Session type,Minutes\nAda,{day(HURT + 17)},Match,90")
    texts = [prompts(squad.records(), day(HURT + n))[0].text for n in (16, 18)]
    assert texts[1] == f"{texts[0]}. Played a match on 30 Mar 2025"


def test_a_head_injury_that_is_no_concussion_has_no_stand_down(squad):
    cut = Injury(1, day(HURT), day(HURT + 1), "head", diagnosis="Cut eyebrow, no concussion")
    squad.edits.save_injury(cut)
    assert can_play(squad, 1)


def test_a_concussion_mentioned_beside_another_injury_starts_none(squad, load):
    header = "Player,Injury date,Return date,Diagnosis,Description"
    load(f"{header}\nAda,{day(HURT)},{day(HURT + 1)},Ankle sprain,First game since his concussion")
    assert can_play(squad, 1)


def test_late_symptoms_and_the_clubs_own_days_move_the_end(squad):
    record = concuss(squad, return_date=day(HURT + 1))
    squad.edits.set_symptom_free(record, day(HURT + 10))
    assert [can_play(squad, n) for n in (23, 24)] == [False, True]
    squad.edits.set({"concussion-days": "12", "concussion-symptom-free-days": "1"})
    assert [can_play(squad, n) for n in (11, 12)] == [False, True]


def test_an_override_needs_a_name_and_a_reason_and_holds_from_its_day(squad):
    record, on = concuss(squad, return_date=day(HURT + 1)), day(HURT + 8)
    for refused, field in ((SignOff(on, " ", "Why"), "by"), (SignOff(on, "Doctor"), "comment")):
        with pytest.raises(FieldError) as raised:
            squad.edits.sign_off(record, Clearance.OVERRIDE, refused)
        assert raised.value.field == field
    squad.edits.sign_off(
        record, Clearance.OVERRIDE, SignOff(on, "Club doctor", "Specialist's advice")
    )
    assert [can_play(squad, n) for n in (7, 8)] == [False, True]
    assert "Club doctor" in squad.history.changes()[0].summary
    squad.history.undo()
    assert not can_play(squad, 8)


def test_sign_offs_wait_for_the_stand_down(squad):
    record = concuss(squad)

    def sign(clearance, days_after):
        squad.edits.sign_off(record, clearance, SignOff(day(HURT + days_after), "Club doctor"))

    with pytest.raises(FieldError, match="free of symptoms"):
        sign(Clearance.TRAINING, 30)
    squad.edits.set_symptom_free(record, day(HURT + 2))
    with pytest.raises(FieldError, match="before 29 Mar 2025"):
        sign(Clearance.TRAINING, 15)
    sign(Clearance.TRAINING, 16)
    with pytest.raises(FieldError, match="before 3 Apr 2025"):
        sign(Clearance.PLAY, 20)
    assert [prompt.topic for prompt in prompts(squad.records(), day(HURT + 21))] == [
        Topic.AWAITS_SIGN_OFF
    ]
    sign(Clearance.PLAY, 22)
    assert prompts(squad.records(), day(HURT + 22)) == []


def test_no_forecast_or_expected_date_falls_within_the_stand_down(squad):
    concuss(squad, expected_return=day(HURT + 3))
    (case,) = squad.medical.open_cases(day(HURT + 1))
    ends = day(HURT) + timedelta(days=21)
    assert case.expected == case.forecast.early == ends <= case.forecast.likely
