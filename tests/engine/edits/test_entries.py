import shutil
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from helpers import TODAY, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.edits.sessions import DayRow
from pitchload_engine.reports import norms
from pitchload_engine.reports.week_check import week_check

ADA, BEA, CAT, DEE = 1, 2, 3, 4
HEADER = "Player,Date,Minutes,Distance,RPE"
PACES = {"Ada": 100, "Bea": 80, "Cat": 90, "Dee": 120}


@pytest.fixture
def week(load):
    """Everyone trains on days 0 to 4, but Ada has no row on day 2."""
    rows = [
        (name, day(n), 60, 60 * pace, 5)
        for n in range(5)
        for name, pace in PACES.items()
        if (name, n) != ("Ada", 2)
    ]
    load(csv_of(HEADER, rows))
    return load.club


def on(club, offset, player="Ada"):
    return club.reports.table("days").set_index(["player", "date"]).loc[player, day(offset)]


def gaps(club):
    return week_check(club.risk.features(day(5)).grid, np.arange(4), day(4)).gaps


def availability(club, offset, player=ADA):
    return next(
        listed.availability
        for listed in club.reports.briefing(Request(day(offset)), days=1).players
        if listed.player.id == player
    )


@pytest.mark.parametrize(
    ("was", "state", "distance", "srpe"),
    [
        ("rest", "rest", 0, 0),
        ("absent", "away", np.nan, np.nan),
        ("estimated", "estimated", 5400, 300),
    ],
)
def test_a_gap_is_resolved_and_the_resolution_undone(week, was, state, distance, srpe):
    assert gaps(week) == [(ADA, day(2))]
    week.edits.resolve_gaps(gaps(week), was)
    assert gaps(week) == []
    assert on(week, 2)["state"] == state
    assert on(week, 2)[["distance_m", "srpe"]].tolist() == pytest.approx(
        [distance, srpe], nan_ok=True
    )
    week.history.undo(week.history.changes()[0].id)
    assert gaps(week) == [(ADA, day(2))]


@pytest.mark.parametrize("how", ["rest", "estimated", "typed"])
def test_a_file_that_brings_the_session_later_is_counted_once(week, load, how):
    if how == "typed":
        week.edits.type_session(ADA, day(2), minutes=55, distance_m=4000)
    else:
        week.edits.resolve_gaps([(ADA, day(2))], how)
    load(csv_of(HEADER, [("Ada", day(2), 62, 6100, 4)]))
    assert on(week, 2)[["state", "distance_m"]].tolist() == ["measured", 6100]


def test_a_further_typed_session_adds_to_the_day(week):
    for _ in range(2):
        week.edits.type_session(ADA, day(1), minutes=30, rpe=4)
    assert on(week, 1)[["minutes", "srpe", "distance_m"]].tolist() == [120, 540, 6000]
    with pytest.raises(FieldError, match="future"):
        week.edits.type_session(ADA, TODAY + timedelta(days=1), minutes=30)


def test_a_session_is_reassigned_or_excluded_and_stays_so_after_a_new_export(week, load):
    table = week.reports.table("sessions")
    (beas,), (cats,) = (
        table.index[(table["player"] == name) & (table["date"] == day(2))]
        for name in ("Bea", "Cat")
    )
    week.edits.correct_session(beas, ADA)
    week.edits.correct_session(cats, excluded=True)
    load(csv_of(HEADER, [("Bea", day(2), 60, 4900, 5)]), same_day="replace")
    assert on(week, 2)["distance_m"] == 4900
    assert gaps(week) == [(BEA, day(2)), (CAT, day(2))]
    week.history.undo_import()
    week.history.undo_import()
    assert week.reports.table("sessions").empty


def test_the_days_grid_types_rpe_wellness_and_a_session(week):
    table = week.reports.table("sessions")
    (beas,) = table.index[(table["player"] == "Bea") & (table["date"] == day(2))]
    week.edits.type_day(
        day(2),
        [
            DayRow(BEA, beas, {"rpe": 7.5, "mood": 3}),
            DayRow(ADA, (), {"played_minutes": 40, "rpe": 6}),
        ],
    )
    assert (on(week, 2, "Bea")["srpe"], on(week, 2)["srpe"]) == (450, 240)
    assert week.reports.table("wellness")[["player", "mood"]].to_numpy().tolist() == [["Bea", 3]]
    with pytest.raises(FieldError, match="minutes for Cat"):
        week.edits.type_day(day(5), [DayRow(DEE, (), {"mood": 1}), DayRow(CAT, (), {"rpe": 6})])
    assert len(week.reports.table("wellness")) == 1


def test_a_trialist_and_a_leaver_bring_no_zeros_and_no_gaps(week, load):
    load(
        csv_of(
            HEADER, [(name, day(n), 60, 5000, 5) for n in (7, 8) for name in ("Ada", "Bea", "Cat")]
        )
    )
    assert on(week, 5, "Dee")["distance_m"] == 0
    week.edits.save_player(DEE, "Dee", membership=(day(0), day(4)))
    days = week.reports.table("days")
    assert days.loc[days["player"] == "Dee", "date"].max() == day(4)
    assert "Dee" not in [listed.player.name for listed in week.reports.briefing().players]
    assert "Dee" in [
        listed.player.name for listed in week.reports.briefing(Request(day(4))).players
    ]


def test_an_illness_interrupts_a_modified_spell_and_its_cap_reaches_the_plan(week):
    week.edits.set_status(Status(ADA, "modified", day(0), minutes_cap=30))
    week.edits.set_status(Status(ADA, "ill", day(2), day(3)))
    assert [availability(week, n).status for n in range(1, 5)] == [
        "modified",
        "ill",
        "ill",
        "modified",
    ]
    assert availability(week, 2).return_from == day(4)
    assert gaps(week) == []
    week.edits.plan_day(day(5), "training")
    assert week.plan.planner(Request(day(5))).session(week.plan.typed(day(5)), 0, 0).minutes == 30


def ill_days(club, player=ADA):
    return [n for n in range(7) if availability(club, n, player).status == "ill"]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Diagnosis", "Gastroenteritis"),
        ("Diagnosis", "Chest infection"),
        ("Diagnosis,Body area", "Flu,Head"),
        ("Type,Diagnosis", "Illness,Chest pain"),
        ("Injury/Illness,Diagnosis", "Illness,Migraine"),
        ("Injury or illness", "Tonsillitis"),
        ("Category,Diagnosis", "ILLNESS,Migraine"),
        ("Diagnosis,Mechanism", "Migraine,Illness"),
    ],
)
def test_an_illness_in_the_injury_log_is_an_absence_and_no_injury(week, load, columns, cells):
    week.edits.set_status(Status(ADA, "full", day(0)))
    receipt = load(f"Player,Injury date,Return date,{columns}\nAda,{day(2)},{day(3)},{cells}")
    assert receipt.summary == "1 new illness"
    assert (ill_days(week), gaps(week), week.records().injuries) == ([2], [], [])
    assert availability(week, 2).return_from == day(3)
    week.history.undo_import()
    assert (ill_days(week), len(gaps(week))) == ([], 1)


def test_an_injury_that_mentions_illness_is_still_an_injury(week, load):
    load(f"Player,Date of injury/illness,Injury/illness\nAda,{day(1)},Hamstring strain after flu")
    assert (load.column("body_area", "injuries"), ill_days(week)) == (["thigh"], [])


def test_gastro_may_be_a_calf_muscle_so_it_is_not_taken_for_an_illness(week, load):
    load(
        f"Player,Injury date,Diagnosis,Body area\nAda,{day(1)},Gastro,Calf\n"
        f"Bea,{day(1)},Medial gastro strain,"
    )
    assert (len(week.records().injuries), week.records().illnesses) == (2, [])


def test_an_open_illness_outlasts_a_session_but_not_a_status_or_a_corrected_log(week, load):
    log = "Player,Injury date,Return date,Diagnosis\nAda,{},,Flu\nBea,{},{},Flu"
    load(log.format(day(2), day(4), ""), "log.csv")
    assert (ill_days(week), ill_days(week, BEA)) == ([2, 3, 4, 5, 6], [4, 5, 6])
    assert availability(week, 2).return_from is None
    receipt = load(log.format(day(2), day(4), day(6)), "log.csv")
    assert receipt.summary == "1 corrected illness, 1 illness already there"
    assert ill_days(week, BEA) == [4, 5]
    week.edits.set_status(Status(BEA, "full", day(4)))
    assert ill_days(week, BEA) == []


def test_an_injury_outranks_an_older_status_and_its_return_ends_rehab(week):
    week.edits.set_status(Status(ADA, "modified", day(0), minutes_cap=30))
    week.edits.save_injury(Injury(ADA, day(1), day(9)))
    assert availability(week, 2).status == "out"
    with pytest.raises(FieldError, match="no return by then"):
        week.edits.set_status(Status(ADA, "full", day(5)))
    week.edits.set_status(Status(ADA, "rehab", day(4)))
    assert availability(week, 8).status == "rehab"
    assert availability(week, 9).status == "full"


def test_match_day_codes_and_norms(load, club):
    rows = [
        (
            "Ada",
            day(n),
            "match" if n % 7 == 5 else "training",
            90,
            3000 if n == 32 else 10_000 if n % 7 == 5 else 4000,
            9 if n in (5, 26) else 7,
        )
        for n in range(33)
    ]
    load(csv_of("Player,Date,Type,Minutes,Distance,Top speed (m/s)", rows))
    load(csv_of("Player,Date,Soreness", [("Ada", day(n), 5 if n == 32 else 2) for n in range(33)]))
    club.edits.save_fixture(day(33))
    features = club.risk.features(day(33))
    assert norms.match_day_codes(features.grid, 0)[-9:] == [
        "MD-1",
        "MD",
        "MD+1",
        "MD+2",
        "MD-4",
        "MD-3",
        "MD-2",
        "MD-1",
        "MD",
    ]
    found = norms.day_against_norms(features, np.array([0]), day(32), "distance_m").iloc[0].tolist()
    assert found == ["Ada", "MD-1", 3000, 30, 75, 6, "Soreness 5 (usually 2.0)"]


def test_return_to_play_is_measured_against_the_weeks_before_the_injury(load, club):
    rows = [
        (name, day(n), 60, *((2000, 100, 6) if name == "Ada" and n > 40 else (5000, 400, 8)))
        for n in range(70)
        for name in PACES
    ]
    load(csv_of("Player,Date,Minutes,Distance,HSR,Top speed (m/s)", rows))
    club.edits.save_injury(Injury(ADA, day(40)))
    shares = [
        norms.return_to_play(club.risk.features(day(n))).iloc[0, 3:].tolist() for n in (44, 50, 69)
    ]
    assert np.isnan(shares[0]).all()
    assert shares[1] == pytest.approx([40, 25, np.nan, 75], nan_ok=True)
    assert shares[2] == pytest.approx(shares[1], nan_ok=True)


def test_a_session_typed_over_a_dead_units_row_counts(week, load):
    load(csv_of(HEADER, [("Ada", day(2), 0, 0, "")]))
    week.edits.type_day(day(2), [DayRow(ADA, (), {"played_minutes": 40, "rpe": 6})])
    assert on(week, 2)[["minutes", "srpe"]].tolist() == [40, 240]


def test_reading_only_the_corrected_days_gives_what_a_fresh_opening_does(demo_club, tmp_path):
    club = Club(shutil.copytree(demo_club.folder, tmp_path / "copy"), today=lambda: TODAY)
    first = club.records()
    traced, sessions = first.traces[0], first.sessions
    match = next(readings for readings in sessions["records"] if traced.record in readings)
    training = sessions[sessions["session_type"] == "training"].iloc[100]
    quiet = next(day(n) for n in range(400, 500) if day(n).toordinal() not in set(sessions["day"]))
    changes = [
        lambda: club.edits.set_status(Status(ADA, "ill", quiet, quiet)),
        lambda: club.edits.type_session(BEA, quiet, minutes=40, rpe=6),
        lambda: club.edits.save_fixture(quiet),
        lambda: club.edits.correct_session(training["records"], played_minutes=31, rpe=9),
        lambda: club.edits.correct_session(match, move_to=first.traces[1].player_id),
        lambda: club.edits.correct_session(match, excluded=True),
        lambda: club.edits.delete_fixture(quiet),
        lambda: club.edits.save_player(traced.player_id, "Zoe Zed"),
        lambda: club.edits.merge_players(CAT, into=DEE),
        *[lambda: club.history.undo()] * 9,
    ]
    for change in changes:
        change()
        kept, fresh = club.records(), Club(club.folder).records()
        pd.testing.assert_frame_equal(kept.sessions, fresh.sessions, check_dtype=False)
        assert kept.traces == fresh.traces
