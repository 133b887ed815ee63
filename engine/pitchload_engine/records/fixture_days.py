"""Whose sessions a fixture makes a match. It is needed before the sessions are built."""

import numpy as np

from pitchload_engine.domain.planning import Fixture
from pitchload_engine.domain.teams import Membership, Teams, stated_in
from pitchload_engine.records.imported_days import imported_days
from pitchload_engine.records.view import View


def fixture_days(view: View) -> dict[int, list[int]]:
    """By day, as an ordinal: the players whose own team has no fixture, though another has."""
    fixtures, typed, players = view.of(Fixture), view.of(Membership), view.roster.players
    if not fixtures:
        return {}

    def work_out() -> dict[int, list[int]]:
        stated = stated_in(imported_days(view, "sessions").frame)
        teams = Teams(players, view.settings.sport, stated, typed, fixtures)
        everyone = np.array(sorted(players), dtype=np.int64)
        days = np.unique([fixture.day.toordinal() for fixture in fixtures])[:, None]
        plays = teams.has_fixture(teams.on(everyone, days), days)
        return {
            day: everyone[~flags].tolist()
            for day, flags in zip(days[:, 0].tolist(), plays, strict=True)
        }

    basis = fixtures, typed, players, view.imported, view.player_of
    return view.memo.get("fixture days", basis, work_out)
