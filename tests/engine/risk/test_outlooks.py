import json
import math
import shutil

import numpy as np
import pytest

from helpers import TODAY, Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.errors import PitchloadError
from pitchload_models.nets import shipped_nets


def fill(load, scale=1):
    distances = np.random.default_rng(0).integers(2000, 9000, 60)
    rows = [
        (name, day(n), 60, distances[n] * scale)
        for n in range(60)
        for name in ("Ann", "Bea")
        if name == "Ann" or n not in range(50, 56)
    ]
    load(
        csv_of(
            "Player,Date,Minutes,Distance",
            [*rows, *(("New", day(n), 60, 4000 * scale) for n in range(56, 60))],
        )
    )
    load(f"Player,Injury date,Return date\nAnn,{day(1)},{day(2)}\nBea,{day(49)},{day(56)}\n")
    return {
        one.player.name: one.outlook for one in load.club.reports.briefing(Request(day(60))).players
    }


def test_the_outlook_is_explained_and_a_newcomer_has_none(load):
    found = fill(load)
    assert (found["New"].sessions, found["New"].odds) == (4, {})
    back = found["Bea"]
    assert all(back.odds[net] > found["Ann"].odds[net] for net in ("frequency", "graph"))
    assert math.prod(one.factor for one in back.reasons) == pytest.approx(
        back.odds["frequency"], rel=1e-4
    )
    assert back.reasons[0].text in ("Injury history", "Missed matches")
    assert len(back.rhythms) == 3
    assert not set(back.attended) & {day(n) for n in range(50, 56)}


def test_the_unit_of_load_makes_no_difference(load, tmp_path):
    doubled = fill(Importer(Club(tmp_path / "other", today=lambda: TODAY), tmp_path), scale=2)
    assert doubled["Ann"].odds == pytest.approx(fill(load)["Ann"].odds, rel=1e-4)


def test_with_a_damaged_net_everything_else_works(load, club):
    shutil.copytree(shipped_nets("football"), club.folder / "models")
    (club.folder / "models" / "frequency.onnx").write_bytes(b"cut short")
    assert list(fill(load)["Ann"].odds) == ["graph"]
    assert "The frequency net is switched off" in club.reports.briefing().notices[-1]
    assert np.isfinite(club.risk.replay(day(30)).probability).all()
    with pytest.raises(PitchloadError, match="damaged"):
        club.risk.replay(day(30), model="frequency")


def test_a_clubs_own_net_is_not_judged_on_the_days_it_learned_from(load, club):
    card = shutil.copytree(shipped_nets("football"), club.folder / "models") / "graph.json"
    data = json.loads(card.read_text())
    data["split"]["validation"]["last_day"] = str(day(40))
    card.write_text(json.dumps(data))
    fill(load)
    table = club.risk.replay(day(30), model="graph").table()
    assert (table["probability"].isna() == (table["date"] <= day(40))).all()
