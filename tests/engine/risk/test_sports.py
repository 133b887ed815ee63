"""Each sport's prior, and which sessions its terms apply to."""

import json
import shutil

import numpy as np
import pytest

from helpers import FIXTURES, csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_engine.workload.grid import build_grid
from pitchload_models.priors import load_prior

SQUAD = ["Ada", "Bea", "Cleo", "Dee", "Eve", "Fay"]
LOG = "Player,Injury date,Return date,Body area,Diagnosis"


def season(load, weeks=10, match_days=(5,), skips=lambda name, offset: False):
    rows = [
        (name, day(n), *(("match", 90) if n % 7 in match_days else ("training", 70)))
        for n in range(7 * weeks)
        for name in SQUAD
        if n % 7 in (0, 1, 3, *match_days) and not skips(name, n)
    ]
    load(csv_of("Player,Date,Type,Minutes", rows))


def estimates(club, offset, kind):
    request = Request(day(offset), session_type=kind, minutes=90)
    return {row.player.name: row.estimate for row in club.reports.briefing(request, days=1).players}


def ratio(club, offset, kind, name):
    found = estimates(club, offset, kind)
    return found[name].probability / found["Fay"].probability


def term(club, name, player, offset):
    grid = build_grid(club.records(), day(offset))
    features = Assessor(grid, load_prior("football", "male", list(TERMS))).features
    cell = np.array([SQUAD.index(player)]), np.array([grid.column(day(offset))])
    return features.values([name], *cell)[0, 0]


def test_a_goalkeepers_lower_risk_holds_in_football_matches_only(load, club):
    season(load)
    load(csv_of("Player,Position", [("Ada", "Portera"), ("Fay", "Delantera")]))
    assert 0.35 < ratio(club, 70, "match", "Ada") < 0.6
    assert "Goalkeeper" in [reason.text for reason in estimates(club, 70, "match")["Ada"].reasons]
    assert ratio(club, 70, "training", "Ada") == pytest.approx(1)
    club.edits.set({"sport": "handball"})
    assert ratio(club, 70, "match", "Ada") == pytest.approx(1)


def test_a_clubs_own_injuries_teach_a_match_term_for_training(load, club):
    season(load, weeks=30)
    load(csv_of("Player,Position", [("Ada", "GK")]))
    load(csv_of(LOG, [("Ada", day(n), day(n + 2), "hand", "") for n in range(1, 200, 14)]))
    assessor = Assessor(
        build_grid(club.records(), day(210)), load_prior("football", "male", list(TERMS))
    )
    weights = dict(zip(TERMS, assessor.posterior(assessor.grid.column(day(210))).mean, strict=True))
    assert weights["goalkeeper_in_training"] > 0.02
    assert weights["goalkeeper"] < -0.6


@pytest.mark.parametrize("sport", ["football", "basketball", "rugby"])
def test_missed_training_is_not_taken_for_missed_matches(load, club, sport):
    club.edits.set({"sport": sport})
    season(load, skips=lambda name, n: name == "Ada" and n > 55 and n % 7 != 5)
    for kind in ("match", "training"):
        assert ratio(club, 67, kind, "Ada") == pytest.approx(1)


def test_missed_games_raise_a_basketball_players_risk_in_games_only(load, club):
    club.edits.set({"sport": "basketball"})
    season(load, skips=lambda name, n: name == "Ada" and n in (61, 68))
    assert ratio(club, 70, "match", "Ada") > 1.3
    assert ratio(club, 70, "training", "Ada") == pytest.approx(1)


def test_injury_history_counts_in_training_too_and_muscle_counts_for_more(load, club):
    season(load, skips=lambda name, n: name in ("Ada", "Bea") and 40 < n < 63)
    cases = [("Ada", "thigh", "Hamstring strain"), ("Bea", "ankle", "Sprain")]
    load(csv_of(LOG, [(name, day(40), day(63), *case) for name, *case in cases]))
    assert ratio(club, 65, "training", "Ada") > ratio(club, 65, "training", "Bea") > 1.3
    texts = [reason.text for reason in estimates(club, 65, "match")["Ada"].reasons[:2]]
    assert "Back from a thigh injury 2 days ago, with no match since" in texts
    assert [term(club, "first_match_back", "Ada", n) for n in (62, 63, 68, 69)] == [0, 1, 1, 0]


def test_congestion_is_match_time_beyond_one_a_week(load, club):
    season(load, match_days=(2, 5), skips=lambda name, n: name == "Ada" and n % 7 == 2)
    assert [term(club, "congestion", name, 70) for name in ("Ada", "Bea")] == [0, 2]
    assert term(club, "match_share", "Ada", 70) == pytest.approx(0, abs=0.03)
    assert term(club, "match_share", "Bea", 70) == pytest.approx(0.5 * 20 / 22, abs=0.01)


def test_late_season_follows_the_clubs_own_calendar(load, club):
    season(load)
    month = day(3).month
    club.edits.set({"season-start": str(month)})
    assert term(club, "late_season", "Ada", 3) == -0.25
    club.edits.set({"season-start": str(month % 12 + 1)})
    assert term(club, "late_season", "Ada", 3) == 0.75


@pytest.mark.parametrize(
    ("sport", "words"),
    [
        ("football", "on men's Premier League matches"),
        ("basketball", "on NBA games"),
        ("rugby", "on men's Premier League matches and NBA games"),
    ],
)
def test_each_sport_says_what_its_estimates_rest_on(load, club, sport, words):
    club.edits.set({"sport": sport})
    season(load, weeks=1)
    assert f"{words}." in club.reports.briefing().basis


def test_a_prior_of_the_first_format_is_used_and_a_damaged_one_is_refused(load, club, tmp_path):
    season(load)
    load(csv_of("Player,Born", [("Ada", day(70).year - 36), ("Fay", day(70).year - 26)]))
    models = shutil.copytree(FIXTURES / "priors", club.folder / "models")
    own = json.loads((models / "hazard.json").read_text())
    own["weights"][own["terms"].index("age")] = 0.5
    (models / "hazard.json").write_text(json.dumps(own))
    assert ratio(club, 70, "match", "Ada") == pytest.approx(np.e, rel=0.05)
    (tmp_path / "hazard.json").write_text(json.dumps(own | {"terms": ["moon"]}))
    with pytest.raises(PitchloadError, match="Fit it again"):
        club.risk.replay(day(30), models=tmp_path)


def test_goalkeepers_are_known_in_six_languages():
    named = ["GK", "Goalkeeper", "Portero", "Torhüterin", "Gardien de but", "Portiere", "G"]
    assert all(is_goalkeeper(name, "football") for name in [*named, "Guarda-redes", "Goleiro"])
    assert not any(is_goalkeeper(name, "football") for name in [None, "Forward", "Ailier G"])
    assert not is_goalkeeper("G", "basketball")
