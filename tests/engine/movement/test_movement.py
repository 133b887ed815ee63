import hashlib
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import numpy as np
import pytest

from helpers import TODAY, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.demo.invented_traces import write_trace
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.progress import silent
from pitchload_engine.domain.trace_entries import Period
from pitchload_engine.domain.traces import Trace
from pitchload_engine.movement.cleaning import clean
from pitchload_engine.movement.intervals import intervals
from pitchload_engine.movement.segmentation import Segmented
from pitchload_engine.movement.spike_study import movement_report
from pitchload_engine.store.tables.traces import pack
from pitchload_models import frailty


def report(club):
    return movement_report(club.movement.analysis(), TODAY, None, silent)


def import_speeds(load, speeds, player="Ada", offset=0):
    load(
        csv_of("Seconds,Speed (m/s)", [(n / 10, speed) for n, speed in enumerate(speeds)]),
        player=player,
        date=day(offset),
        moved="add",
    )


def squad(load, folder, positions, halves=(20,)):
    chance = np.random.default_rng(2)
    for number, position in enumerate(positions):
        write_trace(folder / "raw", chance, day(0), f"{position} {number}", position, list(halves))
    load(folder / "raw")


def test_totals_feed_the_daily_load_by_the_zones_of_their_day(load, club):
    speeds = np.interp(np.arange(3000) / 10, [0, 100, 101, 121, 122, 300], [2, 2, 6, 6, 2, 2])
    for offset in (0, 7):
        import_speeds(load, speeds, offset=offset)
    assert load.column("hsr_m") == pytest.approx([121, 121], abs=2)
    assert (
        load.column("accelerations"),
        load.column("decelerations"),
        load.column("sprint_m"),
    ) == ([1, 1], [1, 1], [0, 0])
    assert load.column("hmld_m") == pytest.approx([124, 124], abs=3)
    club.edits.set({"speed-zones": f"{day(5)} 7 14 22 27", "load-metric": "hsr_m"})
    assert load.column("hsr_m") == pytest.approx([121, 0], abs=2)
    assert club.reports.briefing().players[0].history.redefined.sum() == 1
    assert sum(metres for _, metres in report(club).traces[0].zones) == pytest.approx(684, abs=2)


def test_a_dead_unit_a_short_trace_and_two_players_each_get_a_reason(load, club):
    import_speeds(load, [0] * 3000)
    import_speeds(load, [3] * 100, "Bea")
    found = report(club)
    assert ["dead" in view.summary.reason for view in found.traces] == [True, False]
    assert "10 seconds" in found.traces[1].summary.reason
    assert "Profiles need 6 players" in found.profiles.reason
    assert "needs raw traces" in found.study.plainly[0]
    assert (
        club.reports.table("movement")[["in_play_pct", "spikes", "cluster"]].isna().all(axis=None)
    )


def test_styles_of_play_become_groups_and_half_time_is_left_out(load, club, tmp_path):
    squad(load, tmp_path, ["Midfielder"] * 4 + ["Forward"] * 3, halves=(25, 25))
    found = report(club)
    assert found.profiles.clusters == [2, 2, 2, 1, 1, 1, 1]
    assert "quicker fast pace" in found.profiles.descriptions[1]
    assert [model["name"] for model in found.study.models] == list(frailty.FORMS)
    assert "cannot be estimated" in found.study.plainly[-1]
    assert found.traces[0].left_out == [
        ("Half-time", pytest.approx(25, abs=1), pytest.approx(40, abs=1))
    ]
    before = club.reports.table("movement")
    club.edits.leave_out(day(0), [Period(day(0), "Warm-up", 0, 10)])
    after = club.reports.table("movement")
    assert (after["in_play_pct"] < before["in_play_pct"] - 5).all()
    assert after["distance_m"].equals(before["distance_m"])


def test_no_score_is_given_for_a_minute_that_no_trace_reaches(load, club, tmp_path):
    squad(load, tmp_path, ["Forward"] * 4, halves=(48,))
    minutes = {minute for model in report(club).study.models for minute, _ in model["auc"]}
    assert max(minutes) == 40


def test_a_fit_that_does_not_converge_is_named(load, club, tmp_path):
    # Never above 3.5 m/s, so the seconds at high speed never vary.
    speeds = np.repeat(np.random.default_rng(0).choice([0.5, 0.5, 0.5, 3.2], 500), 200)
    import_speeds(load, speeds)
    study = report(club).study
    assert "did not converge and are left out: AGM-D" in " ".join(study.plainly)
    assert "AGM-SDV" in [model["name"] for model in study.models]


def test_injuries_timed_within_traces_are_fitted_by_the_same_code(load, club, tmp_path):
    squad(load, tmp_path, ["Defender"] * 13)
    for player_id in list(club.records().players)[:12]:
        club.edits.save_injury(Injury(player_id, day(0), day(9), trace_minute=12 + player_id / 2))
    before, after = report(club).study.plainly[-2:]
    assert before.startswith("Injury before any spike cannot be estimated from 0")
    assert after.startswith("Injury after a spike, from 12 timed injuries: ×")


def test_planted_scaling_and_frailty_are_recovered_from_simulated_traces():
    """The covariates come from traces; the events are drawn from the model."""
    chance, parts = np.random.default_rng(6), []
    for _ in range(24):
        speeds = np.repeat(
            chance.gamma(2, 0.9, 900) * np.repeat(chance.uniform(0.4, 1.3, 90), 10), 60
        ).clip(max=9)
        parts.append(
            intervals(Segmented(clean(Trace(np.arange(len(speeds)) / 10, speeds)), "male", []))
        )
    minutes, covariates = (
        np.concatenate([getattr(one, name) for one in parts]) for name in ("minutes", "covariates")
    )
    clusters = np.repeat(np.arange(24) % 3, [len(one.minutes) for one in parts])
    scaled = np.log(minutes) - 0.5 * (covariates[:, 0] - covariates[:, 0].mean())
    hazard = np.exp(
        -0.6
        + 0.9 * np.sin(2.2 * scaled)
        + 0.4 * covariates[:, 0]
        + np.array([-0.3, 0, 0.3])[clusters]
    )
    data = frailty.Intervals(
        minutes, covariates, clusters, chance.random(len(minutes)) < hazard / 60, 1 / 60
    )
    fit = frailty.fit(data, frailty.FORMS["TSFM"])
    assert fit.scaling == pytest.approx([-0.5, 0], abs=0.1)
    assert fit.frailties[0] == pytest.approx([-0.3, 0, 0.3], abs=0.1)


def test_a_club_with_summaries_only_gets_profiles_labelled_as_such(load, club):
    rows = [
        (f"P{n}", day(d), 60, 4000 + n * 9 + 1500 * (n < 4), 100 + n + 300 * (n < 4))
        for n in range(9)
        for d in range(3)
    ]
    load(csv_of("Player,Date,Minutes,Distance,HSR", rows))
    profiles = report(club).profiles
    assert profiles.basis.startswith("From session summaries, not raw traces")
    assert profiles.clusters == [2] * 4 + [1] * 5
    assert "ore distance" in profiles.descriptions[1]


@pytest.mark.parametrize("was_analysed", [False, True])
@pytest.mark.parametrize("fault", ["is damaged", "has a clock that jumps"])
def test_a_bad_stored_trace_costs_only_itself_and_is_named(
    load, club, tmp_path, fault, was_analysed
):
    squad(load, tmp_path, ["Defender", "Forward"], halves=(5,))
    if was_analysed:
        report(club)
    packed = pack(Trace(np.array([0, 1, 30 * 86400.0]), np.full(3, 3.0)))
    with closing(sqlite3.connect(club.folder / "traces.sqlite")) as db, db:
        (first,) = db.execute("SELECT min(session_id) FROM traces").fetchone()
        if fault == "is damaged":
            packed = packed[:-5]
        else:
            digest = hashlib.sha256(packed).hexdigest()
            db.execute("UPDATE speeds SET digest = ? WHERE session_id = ?", [digest, first])
        db.execute("UPDATE traces SET samples = ? WHERE session_id = ?", [packed, first])
    reopened = Club(club.folder)
    found, named = report(reopened), f"trace of Defender 0 on 3 Mar 2025 {fault}"
    assert [view.summary.in_play_pct is None for view in found.traces] == [True, False]
    assert named in found.traces[0].summary.reason
    assert named in found.study.plainly[-1]
    assert reopened.reports.table("movement")["in_play_pct"].notna().tolist()[1]


def test_a_damaged_trace_is_left_out_of_a_players_export_and_named(load, club, tmp_path):
    for offset in (0, 7):
        import_speeds(load, [3 + offset / 7] * 1200, offset=offset)
    with closing(sqlite3.connect(club.folder / "traces.sqlite")) as db, db:
        first, second = (entry.record for entry in club.records().traces)
        db.execute("UPDATE traces SET samples = x'00' WHERE session_id = ?", [first])
    club.reports.export_player(*club.records().players, tmp_path / "ada.zip")
    with ZipFile(tmp_path / "ada.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith("traces/")]
        assert sorted(names) == [
            f"traces/{day(0)} {first} left out.txt",
            f"traces/{day(7)} {second}.csv",
        ]
        assert b"Ada on 3 Mar 2025 is damaged" in archive.read(min(names))


def test_the_minutes_of_a_trace_stored_with_a_clock_jump_are_unknown(load, club):
    import_speeds(load, [3] * 1200)
    with closing(sqlite3.connect(club.folder / "club.sqlite")) as db, db:
        db.execute("UPDATE sessions SET minutes = 43233")
    assert Club(club.folder).reports.table("sessions")["minutes"].isna().tolist() == [True]
