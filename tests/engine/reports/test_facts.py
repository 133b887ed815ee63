"""A briefing of facts says what the whole one does, less the estimates, and cannot be printed."""

import numpy as np
import pytest
from msgspec.structs import fields

from helpers import TODAY
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import PitchloadError
from pitchload_models import hazard, nets, survival

ESTIMATED = {"estimate", "curve", "outlook", "review", "history", "awaits_estimate"}


def test_facts_need_no_model_and_agree_with_the_whole_briefing(demo_club, monkeypatch):
    whole = demo_club.reports.briefing()
    for owner, name in ((hazard, "update"), (survival, "fit"), (nets.Net, "run")):
        monkeypatch.delattr(owner, name)
    facts = Club(demo_club.folder, today=lambda: TODAY).reports.facts()

    assert (facts.is_updating, whole.is_updating) == (True, False)
    assert facts.questions == whole.questions
    for early, late in zip(facts.players, whole.players, strict=True):
        assert early.estimate is None
        assert np.isnan(early.history.probability).all()
        assert (early.awaits_estimate, late.awaits_estimate) == (late.estimate is not None, False)
        np.testing.assert_array_equal(early.history.load, late.history.load)
        for name in {field.name for field in fields(early)} - ESTIMATED:
            assert repr(getattr(early, name)) == repr(getattr(late, name))
    assert {player.awaits_estimate for player in facts.players if player.status == "out"} == {False}


def test_facts_are_refused_for_a_report(demo_club):
    with pytest.raises(PitchloadError, match="still updating"):
        demo_club.reports.for_report(demo_club.reports.facts(), "squad", None)
