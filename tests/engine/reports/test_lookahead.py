from helpers import csv_of, day
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.entries import GapAnswer

NAMES = [f"Player {letter}" for letter in "ABCDEFGH"]
TRAINING = [(name, day(n), "training", 60) for n in (1, 3, 8, 10) for name in NAMES]
HEADER = "Player,Date,Type,Minutes"


def played(club):
    briefing = club.reports.briefing(Request(day(14)), days=1)
    minutes = club.reports.for_report(briefing, "decisions", None).lookahead.recent_minutes
    return {listed.player.name: minutes[listed.player.id] for listed in briefing.players}


def test_a_club_that_records_no_matches_has_unknown_match_minutes(load, club):
    load(csv_of(HEADER, TRAINING))
    assert list(played(club).values()) == [None] * 8


def test_no_data_for_a_match_is_no_minutes_only_once_someone_says_so(load, club):
    matches = [(name, day(n), "match", 80) for n in (5, 12) for name in NAMES[1:]]
    load(csv_of(HEADER, TRAINING + matches))
    assert played(club)["Player B"] == 160
    assert played(club)["Player A"] is None
    first = next(p.id for p in club.records().players.values() if p.name == "Player A")
    club.edits.resolve_gaps([(first, day(5)), (first, day(12))], GapAnswer.REST)
    assert played(club)["Player A"] == 0
