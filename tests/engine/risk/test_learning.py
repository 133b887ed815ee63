"""What a club leaves unrecorded, or mistypes, must teach the models nothing."""

from datetime import date

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from helpers import TODAY, Importer, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.reports.track_record import track_record
from pitchload_engine.risk.features.catalogue import TERMS

DAYS, PLAYERS = 560, 24
RISK = {"match": 0.05, "training": 0.012}
SESSIONS, LOG = "Player,Date,Type,Minutes", "Player,Injury date,Return date,Session type"
# Whether a session reaches the records, by its kind, day and player, and whether it hurt them.
HABITS = {
    "matches only": lambda kind, n, player, hurt: kind == "match",
    "training only": lambda kind, n, player, hurt: kind == "training",
    "training now and then": lambda kind, n, player, hurt: kind == "match" or n % 28 < 2,
    "training for a while": lambda kind, n, player, hurt: kind == "match" or 200 < n < 380,
    "half the squad": lambda kind, n, player, hurt: kind == "match" or player % 2,
    "typed in when hurt": lambda kind, n, player, hurt: kind == "match" or hurt or n % 28 < 2,
}


def simulate(folder, habit, seed):
    """Everyone has the same risk in every session of a kind. Gives the club and what it left."""
    chance, back = np.random.default_rng(seed), np.zeros(PLAYERS)
    sessions, injuries = [], []
    for n in (n for n in range(DAYS) if n % 7 in (1, 3, 5)):
        kind = "match" if n % 7 == 5 else "training"
        for player in np.flatnonzero(back <= n):
            hurt = chance.random() < RISK[kind]
            if HABITS[habit](kind, n, player, hurt):
                sessions.append((f"P{player}", day(n), kind, 80))
            if hurt:
                back[player] = n + chance.integers(3, 15)
                injuries.append((f"P{player}", day(n), day(back[player]), kind))
    load = Importer(Club(folder / "club", today=lambda: TODAY), folder)
    load(csv_of(SESSIONS, sessions))
    load(csv_of(LOG, injuries))
    return load.club, sessions, injuries


def above_chance(table):
    """Mann and Whitney's statistic within session type, in standard errors."""
    excess = variance = 0.0
    for _, own in table.groupby("session_type"):
        hurt, unhurt = own["injured"].sum(), (1 - own["injured"]).sum()
        assert hurt < 0.1 * len(own)
        if hurt:
            excess += (roc_auc_score(own["injured"], own["probability"]) - 0.5) * hurt * unhurt
            variance += hurt * unhurt * (len(own) + 1) / 12
    return excess / np.sqrt(variance)


@pytest.mark.parametrize(("seed", "habit"), list(enumerate(HABITS)))
def test_with_no_true_signal_no_model_beats_chance_whatever_is_unrecorded(tmp_path, seed, habit):
    club, sessions, _ = simulate(tmp_path, habit, seed)
    for model in ("headline", "hazard", "xgbse", "frequency", "graph"):
        table = club.risk.replay(day(350), model=model).table()
        assert len(table) == sum(one[1] >= day(350) for one in sessions)
        table = table.dropna(subset=["probability", "injured"])
        assert table["injured"].sum() >= 10
        assert above_chance(table) < 3, model
        # XGBSE alone is shrunk towards one rate for both kinds, which the headline must not be.
        if model != "xgbse":
            for kind, own in table.groupby("session_type"):
                assert own["probability"].mean() < 2.5 * RISK[kind], (model, kind)


def estimates(club, kind, offset=DAYS):
    players = club.reports.briefing(Request(day(offset), kind, 80), days=1).players
    return {one.player.name: one.estimate.probability for one in players if one.estimate}


def test_a_matches_only_club_is_told_the_truth_about_training(tmp_path, capsys):
    club, _, injuries = simulate(tmp_path, "matches only", 0)
    match, training = (estimates(club, kind) for kind in RISK)
    assert all(training[name] < match[name] / 4 for name in match)
    assert "None of those was training" in club.reports.briefing().basis
    others = sum(kind == "training" and onset >= day(350) for _, onset, _, kind in injuries)
    assert grammar.main(["replay", "--from", str(day(350)), "--club", str(club.folder)]) == 0
    assert f"Not scored: {others} other injuries" in capsys.readouterr().err


def test_what_was_earned_in_matches_is_not_applied_to_training(load, club):
    """The fast are hurt far more often, which earns XGBSE a share that it must not carry over."""
    chance, sessions, injuries = np.random.default_rng(0), [], []
    for n in range(5, DAYS, 7):
        for player in range(40):
            fast = (player + n // 120) % 4 == 0
            sessions.append((f"P{player}", day(n), "match", 80, 900 if fast else 200))
            if chance.random() < (0.2 if fast else 0.01):
                injuries.append((f"P{player}", day(n), day(n + 4), "match"))
    load(csv_of(f"{SESSIONS},HSR", sessions))
    load(csv_of(LOG, injuries))
    assert "XGBSE has earned" in track_record(club.risk.replay(day(550))).plainly[-1]
    match, training = (estimates(club, kind) for kind in RISK)
    assert np.mean(list(training.values())) < np.mean(list(match.values())) / 4


def weekly_matches(load, weeks=30):
    load(csv_of(SESSIONS, [(p, day(7 * w + 5), "match", 90) for w in range(weeks) for p in "ABCD"]))


def test_an_injury_of_a_stated_kind_is_not_pinned_on_a_session_of_the_other(load, club):
    weekly_matches(load, 4)
    load(csv_of(SESSIONS, [(p, day(8), "training", 60) for p in "ABCD"]))
    load(csv_of("Player,Date,Minutes", [(p, day(15), 60) for p in "ABCD"]))
    hurt = [("A", 5, "training"), ("B", 5, "match"), ("C", 8, "match"), ("D", 15, "match")]
    load(csv_of(LOG, [(name, day(n), day(n + 3), kind) for name, n, kind in hurt]))
    table = club.risk.replay(day(0), model="hazard").table()
    # D's file does not say what the session was, so it may well be that match.
    assert table.loc[table["injured"] == 1, "player"].tolist() == ["B", "D"]


def test_injuries_outside_the_recorded_minutes_are_history_but_not_frailty(load, club):
    weekly_matches(load)
    load(csv_of(LOG, [("A", day(n), day(n + 3), "training") for n in range(7, 200, 28)]))
    features = club.risk.features(day(210))
    terms = features.matrix(np.arange(2), np.full(2, features.grid.shape[1] - 1), np.ones(2, bool))
    a, b = (dict(zip(TERMS, row, strict=True)) for row in terms)
    assert a["frailty"] == b["frailty"]
    assert a["return_365"] > b["return_365"] + 1


def test_a_player_who_always_records_alone_is_learned_from(load, club):
    load(csv_of("Player,Date,Minutes", [("A", day(n), 60) for n in range(0, 60, 2)]))
    load(csv_of(LOG, [("A", day(n), day(n + 2), "") for n in (10, 40)]))
    assert club.risk.replay(day(0), model="hazard").table()["injured"].sum() == 2


@pytest.mark.parametrize("log_begins", [-400, 100, None])
@pytest.mark.parametrize("old", [date(2006, 3, 1), day(-700)])
def test_an_old_injury_is_only_that_players_history(load, club, old, log_begins):
    weekly_matches(load)
    if log_begins:
        onsets = range(log_begins + 3, 200, 21)
        load(csv_of(LOG, [("ABC"[n % 4 % 3], day(n), day(n + 3), "") for n in onsets]))
    before, shape = estimates(club, "match", 210), club.risk.features(day(210)).grid.shape
    club.edits.save_injury(Injury(4, old, old + (day(60) - day(0))))
    after = estimates(club, "match", 210)
    assert [after[name] for name in "ABC"] == pytest.approx([before[p] for p in "ABC"], rel=0.02)
    if old.year > 2006:
        assert after["D"] > before["D"] * 1.005
    assert club.risk.features(day(210)).grid.shape == shape
    assert str(old) in club.reports.table("injuries")["injury_date"].astype(str).tolist()


def test_a_log_kept_since_before_the_sessions_counts_from_its_start(load, club):
    weekly_matches(load)
    load(csv_of(LOG, [("A", day(n), day(n + 3), "") for n in range(-400, 0, 21)]))
    assert club.risk.replay(day(0), model="hazard").table()["injured"].notna().all()


def test_a_real_team_that_records_only_matches(shared, load, club):
    for name in ("sessions", "injuries"):
        sheet = pd.read_csv(shared / "football" / f"{name}.csv", dtype=str)
        load(sheet[sheet["team"] == "Arsenal"].to_csv(index=False))
    assert set(club.risk.replay(date(2022, 8, 1)).table()["session_type"]) == {"match"}
    players = club.reports.briefing(Request(date(2023, 3, 1), "training", 75), days=1).players
    assert max(one.estimate.probability for one in players if one.estimate) < 0.03
