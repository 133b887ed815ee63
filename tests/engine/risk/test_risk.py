import math
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from helpers import TODAY, Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.reports import tables
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_engine.workload.grid import build_grid
from pitchload_models.priors import load_prior

SQUAD = ["Ada", "Bea", "Cleo", "Dee", "Eve", "Fay"]
LOG = "Player,Injury date,Return date,Mechanism"


def season(load, weeks=20):
    offsets = [7 * week + weekday for week in range(weeks) for weekday in (0, 1, 3, 5)]
    load(
        csv_of(
            "Player,Date,Type,Minutes",
            [
                (name, day(n), "match" if n % 7 == 5 else "training", 80)
                for n in offsets
                for name in SQUAD
            ],
        )
    )


def estimates(club, offset, **planned):
    request = Request(day(offset), **{"session_type": "match", "minutes": 90} | planned)
    return {one.player.name: one.estimate for one in club.reports.briefing(request, days=1).players}


def test_a_clubs_first_day_gets_the_sports_rate_with_an_interval(club):
    club.edits.save_player(None, "Ada")
    match, training = estimates(club, 0)["Ada"], estimates(club, 0, session_type="training")["Ada"]
    # 36 injuries per 1,000 h of matches, 60% of them without contact.
    assert match.probability == pytest.approx(36 * 0.6 * 1.5 / 1000, rel=0.08)
    # The match rate averages in the goalkeepers, so an outfield player is a little above it.
    assert 1 < match.probability / training.probability / (36 / 3.7) < 1.08
    assert match.low < 0.7 * match.probability < 1.4 * match.probability < match.high
    assert (match.tier, match.advice) == ("usual", "play")


def test_years_without_a_log_are_not_years_without_injury(load, club):
    season(load, 60)

    def in_training(offset):
        return estimates(club, offset, session_type="training")["Ada"].probability

    assert in_training(420) == pytest.approx(in_training(1))
    assert "no injury log" in club.reports.briefing().basis
    club.edits.set({"injury-log-from": str(day(0))})
    assert in_training(420) < 0.5 * in_training(1)


def test_the_clubs_own_injuries_move_everyone_and_narrow_the_interval(load, club):
    season(load)
    before = estimates(club, 140)["Fay"]
    load(
        csv_of(
            LOG, [(SQUAD[week % 5], day(7 * week + 5), day(7 * week + 7), "") for week in range(19)]
        )
    )
    after = estimates(club, 140)["Fay"]
    assert after.probability > 1.5 * before.probability
    assert after.high / after.low < before.high / before.low


def test_frailty_is_against_the_clubs_own_rate(load, club):
    season(load)
    hurt = [(name, n) for name in SQUAD for n in range(1, 130, 7 if name == "Ada" else 21)]
    load(csv_of(LOG, [(name, day(n), day(n + 2), "") for name, n in hurt]))
    club.edits.save_player(None, "New")
    features = club.risk.features(day(140))
    everyone, morning = np.arange(7), np.full(7, features.grid.shape[1] - 1)
    terms = features.matrix(everyone, morning, np.ones(7, dtype=bool))
    ada, *others, new = terms[:, list(TERMS).index("frailty")]
    # Seven injuries each is ten times football's rate, but ordinary here.
    assert others == pytest.approx([0] * 5, abs=0.5)
    assert (ada > max(others) + 0.5, new) == (True, 0)


def test_out_has_no_probability_and_a_return_raises_risk_with_its_reason(load, club):
    season(load)
    load(f"Player,Injury date,Return date,Body area\nAda,{day(96)},{day(110)},hamstring\n")
    assert estimates(club, 96)["Ada"] is not None
    assert estimates(club, 97)["Ada"] is estimates(club, 109)["Ada"] is None
    back = estimates(club, 111)
    assert back["Ada"].probability > 2 * back["Bea"].probability
    assert "Back from a thigh injury yesterday" in [reason.text for reason in back["Ada"].reasons]
    assert back["Ada"].tier != "usual"
    assert estimates(club, 139)["Ada"].probability < back["Ada"].probability


def test_a_match_during_an_absence_is_shown_as_a_conflict(load, club):
    season(load)
    load(csv_of(LOG, [("Ada", day(130), "", "")]))
    (flagged,) = club.reports.briefing(Request(day(140))).to_review
    assert "while recorded as injured" in flagged.review[0]


def test_what_counts_as_an_outcome(load, club):
    season(load, 4)
    load(csv_of(LOG, [
        ("Ada", day(5), day(9), ""),
        ("Bea", day(5), day(9), "contact"),
        ("Cleo", day(5), day(6), "non-contact"),
        ("Dee", day(9), day(14), "non-contact"),
    ]))  # fmt: skip
    found = Assessor(
        build_grid(club.records(), day(27)), load_prior("football", "male", list(TERMS))
    ).exposures
    hurt = found.injured
    assert list(zip(found.rows[hurt], found.is_match[hurt], strict=True)) == [(0, True)]
    assert len(found.rows) == 16 * 6 - 2 - 2 - 2


def test_a_log_without_returns_does_not_leave_players_out_for_ever(load, club):
    season(load, 4)
    load(f"Player,Injury date,Body area\nAda,{day(5)},knee\n")
    assert estimates(club, 6)["Ada"] is None
    assert estimates(club, 8)["Ada"] is not None
    assert load.column("return_date", "injuries") == [None]


def test_the_named_reasons_explain_the_gap_to_a_team_mate_who_differs_in_nothing_else(load, club):
    season(load)
    load(f"{LOG}\nAda,{day(110)},{day(131)},non-contact\n")
    found = estimates(club, 138)
    ada, bea = found["Ada"], found["Bea"]
    # The club's adjustment is the remainder, so with it any reasons would multiply out.
    named = [
        math.prod(reason.factor for reason in own.reasons if "Adjusted" not in reason.text)
        for own in (ada, bea)
    ]
    assert ada.probability > 1.3 * bea.probability
    assert named[0] / named[1] == pytest.approx(ada.probability / bea.probability, rel=0.08)


def test_risk_rises_with_minutes_and_the_history_ends_at_the_estimate(demo_club):
    for one in demo_club.reports.briefing(Request(session_type="training")).players:
        if one.estimate:
            assert (np.diff(one.curve.probability) > 0).all()
            assert one.history.probability[-1] == one.estimate.probability


def test_the_days_shown_do_not_change_the_estimate(demo_club):
    briefing = demo_club.reports.briefing(Request(TODAY, "match"))
    earlier = demo_club.reports.briefing(Request(briefing.date_at(100), "match"), days=1)
    found = [one.estimate.probability if one.estimate else np.nan for one in earlier.players]
    np.testing.assert_allclose(
        [one.history.probability[100] for one in briefing.players], found, rtol=1e-5
    )


def random_club(load, seed, offsets):
    chance = np.random.default_rng(seed)
    held = [n for n in offsets if chance.random() < 0.6] or offsets[:1]
    rows = [
        (
            name,
            day(n),
            "match" if n % 6 == 0 else "training",
            *chance.integers([20, 2000, 1, 1], [95, 9000, 11, 6]),
        )
        for n in held
        for name in SQUAD
        if name == "Ada" or chance.random() < 0.85
    ]
    load(csv_of("Player,Date,Type,Minutes,Distance,RPE,Fatigue", rows))
    return [(name, int(chance.choice(offsets)), int(chance.integers(1, 25))) for name in SQUAD[:4]]


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(30, 70))
def test_later_rows_never_change_an_earlier_feature_or_risk(seed, morning):
    """Nor do that day's own minutes, nor a return that has yet to happen."""
    seen = []
    for future in (None, 1, 2):
        with tempfile.TemporaryDirectory() as folder:
            club = Club(Path(folder) / "club", today=lambda: TODAY)
            load = Importer(club, Path(folder))
            load(csv_of("Player,Born", [(name, 1995 + i) for i, name in enumerate(SQUAD)]))
            injuries = random_club(load, seed, list(range(morning)))
            if future:
                injuries += random_club(load, seed + future, list(range(morning, morning + 30)))
            for name, onset, length in injuries:
                injury = Injury(
                    SQUAD.index(name) + 1,
                    day(onset),
                    day(onset + length),
                    "knee" if onset < morning else "hip",
                )
                if onset + length > morning:
                    injury = replace(
                        injury, return_date=day(onset + length + future) if future else None
                    )
                club.edits.save_injury(injury)
            grid = build_grid(club.records(), day(morning + 40))
            rows, columns = np.indices((len(SQUAD), grid.column(day(morning)) + 1)).reshape(2, -1)
            features = Assessor(grid, load_prior("football", "male", list(TERMS))).features.matrix(
                rows, columns, rows % 2 == 0
            )
            risk = tables.risk(club.reports.briefing(Request(day(morning), "match"), days=1))
            seen.append((features, risk.drop(columns="status")))
    assert np.count_nonzero(seen[0][0].any(axis=0)) > 12
    for features, risk in seen[1:]:
        np.testing.assert_array_equal(features, seen[0][0])
        pd.testing.assert_frame_equal(risk, seen[0][1])


@pytest.mark.parametrize("has_returns", [True, False])
def test_a_reason_gives_days_lost_only_where_the_log_does(load, club, has_returns):
    season(load)
    spells = [("Ada", day(onset), day(onset + 11)) for onset in (7, 35, 70, 105)]
    header = "Player,Injury date,Return date" if has_returns else "Player,Injury date,Body area"
    load(csv_of(header, spells if has_returns else [(*spell[:2], "knee") for spell in spells]))
    (told,) = (r.text for r in estimates(club, 140)["Ada"].reasons if "two years" in r.text)
    assert told == f"4 injuries{' and 40 days lost' * has_returns} in the last two years"


def test_ratings_with_no_minutes_get_a_line_on_what_to_add(load, club):
    load(csv_of("Player,Date,RPE", [(name, day(1), 5) for name in SQUAD]))
    assert "Add a Minutes column" in club.reports.facts(Request(day(2))).notices[0]
    load(csv_of("Player,Date,RPE,Minutes", [(name, day(2), 5, 60) for name in SQUAD]))
    assert club.reports.facts(Request(day(3))).notices == ()
