import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from helpers import FIXTURES, TODAY, Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.model_names import MODELS
from pitchload_engine.reports.track_record import track_record

DAYS = 500


def simulate(folder, until=DAYS, last_minutes=None):
    """Players who habitually run fast are hurt six times as often, which only XGBSE can see."""
    chance, sessions, injuries, back = np.random.default_rng(4), [], [], np.zeros(60)
    for offset in (n for n in range(until) if n % 7 in (0, 2, 5)):
        fast_now = (np.arange(60) + offset // 125) % 4 == 0
        draws = chance.random(60)
        for player in np.flatnonzero(back <= offset):
            minutes = last_minutes if last_minutes and offset == until - 1 else 60 + player % 7 * 5
            sessions.append(
                (
                    f"P{player}",
                    day(offset),
                    "match" if offset % 7 == 5 else "training",
                    minutes,
                    minutes * 70,
                    minutes * (9 if fast_now[player] else 2),
                )
            )
            if draws[player] < 0.006 * (6 if fast_now[player] else 1) * (
                3 if offset % 7 == 5 else 1
            ):
                back[player] = offset + 4
                injuries.append((f"P{player}", day(offset), day(offset + 4)))
    folder.mkdir(exist_ok=True)
    load = Importer(Club(folder / "club", today=lambda: TODAY), folder)
    load(csv_of("Player,Date,Type,Minutes,Distance,HSR", sessions))
    load(csv_of("Player,Injury date,Return date", injuries))
    return load.club


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return simulate(tmp_path_factory.mktemp("planted"))


def test_a_planted_effect_is_found_and_earns_xgbse_its_weight(planted):
    records = {
        model: track_record(planted.risk.replay(day(400), model=model))
        for model in ("headline", "hazard")
    }
    within = {
        model: records[model].scores.figures[MODELS[model]]["auc_within_type"].value
        for model in records
    }
    assert within["headline"] > within["hazard"] + 0.05
    assert records["headline"].importance[0][0].startswith("High-speed running")
    assert "XGBSE has earned" in records["headline"].plainly[-1]


def test_the_blended_risk_rises_with_minutes_and_is_what_replay_shows(planted):
    replayed = planted.risk.replay(day(495), day(495)).table().set_index("player")["probability"]
    players = [
        one for one in planted.reports.briefing(Request(day(495), "match")).players if one.estimate
    ]
    assert all((np.diff(one.curve.probability) > 0).all() for one in players)
    assert {one.player.name: one.estimate.probability for one in players} == pytest.approx(
        replayed.to_dict(), rel=1e-5
    )


@pytest.mark.parametrize("model", MODELS)
def test_neither_the_future_nor_the_days_own_minutes_reach_a_prediction(planted, tmp_path, model):
    cut = simulate(tmp_path, until=426, last_minutes=7)
    whole = planted.risk.replay(day(419), model=model).table()
    early = cut.risk.replay(day(419), model=model).table()
    assert early["date"].max() == day(425)
    assert early["probability"].notna().all()
    pd.testing.assert_frame_equal(early, whole[: len(early)], rtol=1e-5)


def test_stored_fits_are_used_without_loading_the_libraries_that_made_them(planted):
    expected = planted.reports.briefing(days=1).players[0].estimate.probability
    code = (
        "import sys, pathlib; from pitchload_engine.club import Club;"
        "print(Club(pathlib.Path(sys.argv[1])).reports.briefing(days=1).players[0]"
        ".estimate.probability, "
        "'sklearn' in sys.modules)"
    )
    probability, loaded = subprocess.check_output(
        [sys.executable, "-c", code, planted.folder], text=True
    ).split()
    assert (float(probability), loaded) == (pytest.approx(expected, rel=1e-5), "False")


def test_month_splits_score_each_split(planted):
    scores = planted.risk.month_splits(day(0), None, "xgbse", None, 3)
    assert len(scores) == 3
    assert 0.6 < scores["auc"].median() < 0.9


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("injuries", [0, 1])
def test_a_club_with_little_to_learn_from_gets_a_plain_reason(load, club, model, injuries):
    load(
        csv_of(
            "Player,Date,Minutes,Distance",
            [(name, day(n), 60, 4000) for n in range(40) for name in "AB"],
        )
    )
    if injuries:
        load(f"Player,Injury date,Return date\nA,{day(5)},{day(9)}\n")
    replay = club.risk.replay(day(0), model=model)
    assert track_record(replay).plainly[0].startswith("Not enough data to judge")
    assert np.isnan(replay.probability).all() == (model == "xgbse")
    assert replay.table()["injured"].isna().all() == (not injuries)


def test_the_nba_imports_whole_and_2017_meets_the_floor_with_a_prior_that_never_saw_it(
    shared, load, club, tmp_path
):
    script = FIXTURES.parents[1] / "models" / "training" / "fit_hazard_prior.py"
    subprocess.run(
        [sys.executable, script, shared / "nba", "--before", "2017-08-01", "--out", tmp_path],
        check=True,
    )
    club.edits.set({"sport": "basketball"})
    load(shared / "nba")
    records = club.records()
    assert (len(records.players), len(club.reports.table("sessions"))) == (866, 130_417)
    assert len(records.injuries) == 2956
    assert sum(not injury.is_contact for injury in records.injuries) == 2373
    table = club.risk.replay(pd.Timestamp("2017-08-01").date(), models=tmp_path).table()
    assert table["injured"].sum() == 542
    assert 0.65 <= roc_auc_score(table["injured"], table["probability"]) < 0.75
    assert table["probability"].sum() == pytest.approx(542, rel=0.2)
