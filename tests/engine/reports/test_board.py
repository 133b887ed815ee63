import random

import pytest

from helpers import csv_of, day
from pitchload_engine.domain.briefing import Decision, Request
from pitchload_engine.domain.coach import coach_sheet
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.reports.morning.board import morning_board
from pitchload_engine.reports.week_check import LIKELY_UNUSED, rows_until, week_check
from pitchload_engine.reports.wellness_history import wellness_history

NAMES = ("Ada", "Bea", "Cat", "Dee", "Eva", "Fay")
MORNING = 42


def train(load, metres=lambda name, n: 5000, speed=lambda name, n: 30):
    rows = [
        (name, day(n), 60, metres(name, n), speed(name, n))
        for n in range(MORNING)
        for name in NAMES
        if metres(name, n)
    ]
    load(csv_of("Player,Date,Minutes,Distance (m),Max speed (km/h)", rows))


def id_of(club, name):
    return next(key for key, player in club.records().players.items() if player.name == name)


def board(club, n=MORNING, team=None):
    return morning_board(club.reports.facts(Request(day(n), team=team), days=1))


def listed(club, n=MORNING, team=None):
    return [
        (entry.listed.player.name, item.concern.flag, item.why)
        for entry in board(club, n, team).entries
        for item in entry.items
    ]


def notes(club, n=MORNING, team=None):
    return [text for _, text in board(club, n, team).notes]


def answer(load, item, usual, today):
    rows = [(name, day(n), usual) for n in range(MORNING - 14, MORNING) for name in NAMES]
    rows += [(name, day(MORNING), value) for name, value in today.items()]
    load(csv_of(f"Player,Date,{item}", rows))


def test_an_ordinary_morning_lists_no_one(load, club):
    train(load)
    assert (listed(club), notes(club)) == ([], [])


def test_poor_readiness_is_listed_and_good_is_not(load, club):
    train(load)
    answer(load, "Readiness", 7, {"Ada": 3, "Bea": 10, "Cat": 6, "Dee": 7})
    assert listed(club) == [("Ada", "wellness", "Readiness 3 (usually 7.0)")]
    assert notes(club) == ["No answer today (2): Eva, Fay."]
    assert listed(club, MORNING - 1) == []
    assert listed(club, MORNING + 2)[0][2] == "Readiness 3 (usually 7.0), on 14 Apr"
    assert listed(club, MORNING + 8) == []


def test_a_scale_of_unknown_direction_is_watched_both_ways(load, club):
    train(load)
    answer(load, "Soreness", 3, {"Ada": 1, "Bea": 5, "Cat": 4})
    assert [name for name, _, _ in listed(club)] == ["Ada", "Bea"]


@pytest.mark.parametrize("high_is_sore", [True, False])
def test_the_direction_of_a_scale_is_learned_from_hard_days(load, club, high_is_sore):
    draw = random.Random(1)
    is_hard = {n: draw.random() < 0.5 for n in range(-1, MORNING)}
    train(load, lambda name, n: 6000 if is_hard[n] else 4000)
    soreness = {(name, n): 5 + is_hard[n - 1] for name in NAMES for n in range(MORNING)}
    soreness |= {("Ada", MORNING): 10, ("Bea", MORNING): 1}
    rows = [(name, day(n), s if high_is_sore else 11 - s) for (name, n), s in soreness.items()]
    load(csv_of("Player,Date,Soreness", rows))
    assert [name for name, _, _ in listed(club)] == ["Ada"]
    assert listed(club)[0][2].endswith("Lower is worse") != high_is_sore


def test_what_the_club_says_of_a_scale_outranks_the_guess(load, club):
    train(load)
    answer(load, "Mood", 5, {"Ada": 1, "Bea": 9})
    assert [name for name, _, _ in listed(club)] == ["Ada"]
    club.edits.set({"wellness-best": "mood low"})
    assert listed(club) == [("Bea", "wellness", "Mood 9 (usually 5.0)")]
    club.edits.set({"wellness-best": ""})
    assert [name for name, _, _ in listed(club)] == ["Ada"]


def test_a_players_answers_are_listed_from_the_latest_against_their_usual(load, club):
    train(load)
    rows = [(name, day(n), 7, 4) for n in range(MORNING - 1) for name in NAMES[:2]]
    rows += [("Ada", day(MORNING), 2, 1), ("Bea", day(MORNING - 1), 3, 4)]
    load(csv_of("Player,Date,Readiness,Mood", rows))
    workload = club.medical.workload(day(MORNING))
    ada, bea, cat = (wellness_history(workload, id_of(club, n), day(MORNING)) for n in NAMES[:3])
    assert ada.table.to_numpy().tolist()[:2] == [
        [day(MORNING), 1, 2, "▼ Poor: readiness, mood"],
        [day(MORNING - 2), 4, 7, "About usual or better"],
    ]
    assert (len(ada.table), ada.table["Date"].min()) == (27, day(MORNING - 27))
    assert bea.table.iloc[0].tolist() == [day(MORNING - 1), 4, 3, "▼ Readiness 3 (usually 7.0)"]
    assert cat.table.empty
    assert ada.directions == {"mood": 1, "readiness": 1}


def test_a_dismissed_spike_stays_away_as_it_falls(load, club):
    train(load, lambda name, n: 14_000 if name == "Bea" and 30 <= n < 37 else 5000)
    club.edits.set({"acwr_method": "uncoupled"})
    (item,) = board(club, 36).entries[0].items
    club.edits.dismiss(item, day(36))
    (later,) = board(club, 38).dismissed
    assert later.size < 2 <= item.size


def test_a_logged_limit_answers_a_spike(load, club):
    train(load, lambda name, n: 10_000 if name == "Bea" and n >= 35 else 5000)
    estimate = club.reports.briefing(Request(day(MORNING)), days=1).players[1].estimate
    about = id_of(club, "Bea"), day(MORNING), "training", estimate
    club.edits.log_decision(Decision(*about, "cap", 30, "Sam", "A big week"))
    assert listed(club) == []
    assert len(listed(club, MORNING + 1)) == 1


def test_a_load_spike(load, club):
    train(load, lambda name, n: 10_000 if name == "Bea" and n >= 35 else 5000)
    # 10,000 m a day, over a mean of (21 x 5,000 + 7 x 10,000) / 28.
    why = "Distance, 7 to 13 Apr: 1.6 times their recent level"
    assert listed(club) == [("Bea", "load", why)]
    assert listed(club, MORNING + 8) == []


def test_a_spike_for_everyone_is_one_line(load, club):
    train(load, lambda name, n: 10_000 if n >= 35 else 5000)
    assert listed(club) == []
    assert "for 6 of 6 players" in notes(club)[0]


def test_too_long_since_near_top_speed_spares_goalkeepers(load, club):
    slow_from = {"Ada": 26, "Bea": 30, "Cat": 20}
    train(load, speed=lambda name, n: 24 if n >= slow_from.get(name, 99) else 30)
    load("Player,Position\nCat,Goalkeeper")
    why = "Last reached 90% of their top speed on 28 Mar, 16 sessions ago"
    assert listed(club) == [("Ada", "speed", why)]


def test_those_with_no_data_share_a_line(load, club):
    train(load, lambda name, n: 0 if name in ("Eva", "Fay") and n >= 39 else 5000)
    assert notes(club) == ["No data for the squad's last 3 sessions (2): Eva, Fay."]


def test_exceeded_caps_of_a_status_and_of_a_decision(load, club):
    train(load)
    club.edits.set_status(Status(id_of(club, "Ada"), "modified", day(40), minutes_cap=30))
    club.edits.set_status(Status(id_of(club, "Bea"), "modified", day(40), minutes_cap=56))
    estimate = club.reports.briefing(Request(day(40)), days=1).players[2].estimate
    rest = Decision(id_of(club, "Cat"), day(40), "training", estimate, "rest", 0, "Sam", "Tight")
    club.edits.log_decision(rest)
    assert listed(club) == [
        ("Cat", "limit", "Did 60 minutes on Sat 12 Apr, when they were to rest"),
        ("Ada", "limit", "Did 60 minutes on Sun 13 Apr, against a limit of 30"),
    ]


def test_the_most_urgent_come_first(load, club):
    train(load, lambda name, n: 10_000 if name == "Ada" and n >= 35 else 5000)
    answer(load, "Readiness", 7, {"Bea": 2})
    club.edits.set_status(Status(id_of(club, "Cat"), "out", day(41), None, None, day(42), day(42)))
    club.edits.save_injury(Injury(id_of(club, "Dee"), day(41), diagnosis="Concussion"))
    days = [*((n, 400) for n in range(0, 35, 7)), (41, 280)]
    rows = [("Eva", day(n), "Nordic", force, 400) for n, force in days]
    load(csv_of("Player,Date,Test,Left max force (N),Right max force (N)", rows))
    assert [(name, flag) for name, flag, _ in listed(club)] == [
        ("Dee", "concussion"),
        ("Cat", "return"),
        ("Bea", "wellness"),
        ("Eva", "test"),
        ("Ada", "load"),
    ]


def test_a_dismissal_lasts_until_the_facts_change(load, club):
    train(load)
    answer(load, "Readiness", 7, {"Ada": 3})
    (item,) = board(club).entries[0].items
    assert not club.edits.dismiss(item, day(MORNING + 1)).changes_records
    assert len(listed(club)) == 1
    assert listed(club, MORNING + 1) == []
    club.edits.bring_back(board(club, MORNING + 1).dismissed, day(MORNING + 1))
    assert len(listed(club, MORNING + 1)) == 1
    club.edits.dismiss(item, day(MORNING + 1))
    load(f"Player,Date,Readiness\nAda,{day(MORNING + 1)},2")
    assert listed(club, MORNING + 1)[0][2].startswith("Readiness 2")


def test_a_limit_follows_the_facts_and_leaves_when_accepted(load, club):
    train(load, lambda name, n: 0 if name == "Ada" and 20 < n < 38 else 5000)
    club.edits.save_injury(Injury(id_of(club, "Ada"), day(20), day(38), "ankle", "left", "contact"))
    request = Request(day(MORNING), "match")
    facts = morning_board(club.reports.facts(request, days=1))
    assert not [i for entry in facts.entries for i in entry.items if i.concern.flag == "limit"]
    (entry,) = morning_board(club.reports.briefing(request, days=1)).entries
    estimate = entry.listed.estimate
    assert estimate.max_minutes <= 60
    assert entry.items[0].action == f"Up to {estimate.max_minutes:g} minutes"
    club.edits.accept_limit(entry.listed.player.id, day(MORNING), "match", estimate)
    after = morning_board(club.reports.briefing(request, days=1))
    assert not [i for entry in after.entries for i in entry.items if i.concern.flag == "limit"]
    assert [listed.player.name for listed, _ in after.decided] == ["Ada"]


def test_a_team_sees_only_its_own(load, club):
    train(load)
    teams = [(name, "Firsts" if name < "D" else "Under 21") for name in NAMES]
    load(csv_of("Player,Team,Position", [(*pair, "Forward") for pair in teams]))
    answer(load, "Readiness", 7, {"Ada": 3, "Dee": 3})
    assert [name for name, _, _ in listed(club, team="Firsts")] == ["Ada"]
    assert notes(club, team="Firsts") == ["No answer today (2): Bea, Cat."]
    assert notes(club) == ["No answer today (4): Bea, Cat, Eva, Fay."]


def test_the_coach_gets_the_next_match_and_positions_from_the_back(load, club):
    train(load)
    load("Player,Position\nAda,Striker\nBea,midfielder\nCat,GK\nDee,Defender\nEva,Midfielder")
    for n, opponent in ((41, "Past"), (54, "Later"), (47, "Millbank")):
        club.edits.save_fixture(day(n), opponent)
    briefing = club.reports.briefing(Request(day(MORNING)), days=1)
    sheet = coach_sheet(club.reports.for_report(briefing, "coach", None))
    assert (sheet.match_day, sheet.opponent) == (day(47), "Millbank")
    assert [(title, len(rows)) for title, rows in sheet.positions] == [
        ("GK", 1),
        ("Defender", 1),
        ("Midfielder", 2),
        ("Striker", 1),
        ("No position", 1),
    ]


def test_an_unused_substitute_in_an_earlier_week(load, club):
    missing = {("Ada", 5), ("Bea", 4), ("Bea", 5)}
    rows = [
        (name, day(n), 90, 9000, "match" if n == 5 else "training")
        for n in range(MORNING)
        for name in NAMES
        if (name, n) not in missing
    ]
    load(csv_of("Player,Date,Minutes,Distance,Session type", rows))

    def check(n=10):
        grid = club.risk.features(day(MORNING)).grid
        return week_check(grid, rows_until(grid, day(n), None), day(n))

    ada, bea = id_of(club, "Ada"), id_of(club, "Bea")
    assert check().marked(LIKELY_UNUSED) == [(ada, day(5))]
    assert check().gaps == [(bea, day(4)), (bea, day(5))]
    club.edits.resolve_gaps([(ada, day(5))], "unused")
    assert check().marked("Sub") == [(ada, day(5))]
    features = club.risk.features(day(MORNING))
    assert features.load("distance_m").values[0, features.grid.column(day(5))] == 0
    assert check(-900).players == []
