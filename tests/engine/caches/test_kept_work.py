"""What a change leaves alone is not worked out again, and what is kept never outlives its rows."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from helpers import csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.records import daily, loading
from pitchload_engine.risk.net_challengers import NetChallenger
from pitchload_engine.store.files import fits
from pitchload_engine.store.tables import rows
from pitchload_models import hazard, survival

PATIENCE_S = 60


@pytest.fixture
def work(squad, monkeypatch):
    """Counts the fits from here on, and the days whose sessions are built."""
    counts = Counter()

    def count(module, name, amount=lambda *given: 1):
        real = getattr(module, name)

        def counted(*given):
            counts[name] += amount(*given)
            return real(*given)

        monkeypatch.setattr(module, name, counted)

    count(hazard, "update")
    count(survival, "fit")
    count(daily, "build_sessions", lambda readings, *rest: readings["day"].nunique())
    return counts


def first_player(club):
    return next(iter(club.records().players))


def session_on(club, offset):
    sessions = club.records().sessions
    return sessions.loc[sessions["day"] == day(offset).toordinal(), "records"].iloc[-1]


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.edits.set({"name": "Rovers"}),
        lambda club: club.edits.save_player(first_player(club), "Zelda"),
        lambda club: club.edits.save_player(None, "Aaron"),
        lambda club: club.edits.set_status(Status(first_player(club), "ill", club.today())),
        lambda club: club.edits.save_injury(Injury(first_player(club), club.today())),
    ],
    ids=["club's name", "player's name", "new player", "status", "injury"],
)
def test_a_change_that_leaves_the_past_alone_refits_nothing(squad, work, change):
    change(squad.club)
    for club in (squad.club, squad.reopened()):
        squad.estimates(club)
    assert work == {}


def test_a_correction_rebuilds_its_day_and_refits_only_what_came_after(squad, work):
    squad.club.edits.correct_session(session_on(squad.club, 185), minutes=20)
    squad.reopened().reports.briefing(days=100)
    assert work["build_sessions"] == 1
    assert work["fit"] <= 1
    work.clear()
    squad.club.edits.correct_session(session_on(squad.club, 182), minutes=20)
    squad.club.risk.replay(day(100), model="hazard")
    assert work["update"] == 1  # Of the 13 Mondays.


def swap_hmld(squad):
    """Between a match and a training session on one day, so that the day's load stays."""
    club, player = squad.club, first_player(squad.club)
    club.edits.type_session(player, day(57), "match", minutes=30, hmld_m=900)
    club.edits.type_session(player, day(57), "training", minutes=30, hmld_m=100)
    yield
    sessions = club.records().sessions
    typed = sessions[sessions["day"] == day(57).toordinal()]
    for records, hmld in zip(typed["records"], typed["hmld_m"], strict=True):
        club.edits.correct_session(records, hmld_m=1000 - hmld)


def test_the_challengers_see_a_change_that_no_term_of_the_hazard_model_does(squad):
    steps = swap_hmld(squad)
    next(steps)

    def read():
        ensemble = squad.club.risk.ensemble()
        digests, column = ensemble.assessor.digests, ensemble.assessor.grid.shape[1] - 1
        return (
            ensemble.xgbse.training_sessions,
            digests.of_hazard(column),
            digests.of_challengers(column),
        )

    before = read()
    list(steps)
    after = read()
    assert not np.array_equal(before[0], after[0], equal_nan=True)
    assert (before[1] == after[1], before[2] == after[2]) == (True, False)


def test_the_challengers_see_a_load_that_no_session_has(squad):
    """A day of rest, where the load was unknown, long before the injury log begins."""
    squad.club.edits.set({"injury-log-from": str(day(100))})
    player = list(squad.club.records().players)[-1]
    squad.club.edits.resolve_gaps([(player, day(50))], "absent")

    def read():
        ensemble = squad.club.risk.ensemble()
        digests, column = ensemble.assessor.digests, ensemble.assessor.grid.shape[1] - 1
        return ensemble.windows.load, digests.of_hazard(column), digests.of_challengers(column)

    before = read()
    squad.club.edits.resolve_gaps([(player, day(50))], "rest")
    after = read()
    assert not np.array_equal(before[0], after[0], equal_nan=True)
    assert (before[1] == after[1], before[2] == after[2]) == (True, False)


def test_what_other_code_stored_is_not_used(squad, work, monkeypatch):
    monkeypatch.setattr(fits, "_program", lambda: "a later version")
    squad.reopened().reports.briefing(days=1)
    assert work["build_sessions"] == squad.club.records().sessions["day"].nunique()
    assert work["fit"] > 0


def test_another_day_gives_other_records(squad):
    squad.club.data.today = lambda: day(300)
    assert squad.club.records().today == day(300)


@pytest.mark.parametrize("removal", ["undo", "erase"])
def test_removed_rows_leave_the_stored_tables(squad, removal):
    rows = [("Ola Quill", day(n), "Secret drill", 60) for n in range(100)]
    squad.load(csv_of("Player,Date,Session title,Minutes", rows))
    stored = squad.club.folder / "fits.sqlite"
    (ola,) = (p.id for p in squad.club.records().players.values() if p.name == "Ola Quill")
    assert b"Secret drill" in stored.read_bytes()
    if removal == "undo":
        squad.club.history.undo()
    else:
        squad.club.backups.erase(ola)
    assert not stored.exists() or b"Secret drill" not in stored.read_bytes()


def test_the_stored_tables_are_encrypted_with_the_club(squad):
    squad.club.backups.set_passphrase("correct horse battery")
    squad.club.data.forget()
    squad.club.records()
    stored = {"sessions", "wellness", "substitutes", "imported sessions", "imported wellness"}
    assert fits.Fits(squad.club.vault).tables().keys() == stored
    assert b"training" not in (squad.club.folder / "fits.sqlite").read_bytes()


@pytest.fixture
def days_read(monkeypatch):
    """The days whose imported sessions are gone through, from here on."""
    found, real = [], rows.numbers_by_day

    def noted(db, table, since):
        numbers = real(db, table, since)
        found.extend(numbers if table == "sessions" else ())
        return numbers

    monkeypatch.setattr(rows, "numbers_by_day", noted)
    return found


def test_opening_a_club_goes_through_only_the_days_imported_since(squad, days_read):
    squad.reopened().records()
    assert days_read == []
    squad.load(csv_of("Player,Injury date", [("Hana", day(3))]), "injuries 2.csv")
    squad.load(squad.sessions_csv(np.random.default_rng(1), [squad.days + 1]))
    days_read.clear()
    squad.reopened().records()
    assert days_read == [day(squad.days + 1).toordinal()]
    squad.check(Club.records)


def test_a_session_that_a_file_moves_to_a_later_day_leaves_its_old_one(squad):
    header = "Player,Date,Type,Minutes,Distance (m)"
    week = [("Ada", day(200 + n), "training", 60 + n, 4000 + n) for n in (0, 1, 2, 4, 7, 8, 9)]
    squad.load(csv_of(header, week), "week.csv")
    squad.club.data.records(every_change=True)
    week[3] = ("Ada", day(205), *week[3][2:])
    squad.load(csv_of(header, week), "week.csv", moved="replace")
    days = set(squad.check(Club.records).sessions["day"])
    assert (day(204).toordinal() in days, day(205).toordinal() in days) == (False, True)


def test_a_change_by_another_program_is_seen(squad):
    squad.load(csv_of("Player,Date,Session title,Minutes", [("Bex", day(1), "Runs with Ada", 40)]))
    squad.club.records()
    other = squad.reopened()
    other.backups.erase(first_player(other))
    other.edits.correct_session(session_on(other, 56), minutes=20)
    squad.check(Club.records)


def paused(monkeypatch, module, name):
    """The next call stops inside, until `resume` is set."""
    real, inside, resume = getattr(module, name), Event(), Event()

    def waiting(*given):
        if not inside.is_set():
            inside.set()
            assert resume.wait(PATIENCE_S)
        return real(*given)

    monkeypatch.setattr(module, name, waiting)
    return inside, resume


def test_a_save_and_its_facts_do_not_wait_for_a_refit(squad, monkeypatch):
    club, player = squad.club, first_player(squad.club)
    club.edits.correct_session(session_on(club, 56), minutes=20)
    inside, resume = paused(monkeypatch, survival, "fit")
    with ThreadPoolExecutor(2) as threads:
        refit = threads.submit(club.reports.briefing)
        try:
            assert inside.wait(PATIENCE_S)
            ill = Status(player, "ill", club.today())
            threads.submit(club.edits.set_status, ill).result(PATIENCE_S)
            assert threads.submit(club.reports.facts).result(PATIENCE_S).players[0].status == "ill"
        finally:
            resume.set()
        assert refit.result().players[0].status != "ill"
    squad.check(squad.estimates)


def test_a_save_does_not_wait_for_the_sessions_to_be_built(squad, monkeypatch):
    club, player = squad.club, first_player(squad.club)
    monkeypatch.setattr(loading, "_PLAYER_DAYS_AT_ONCE", 300)
    club.edits.set({"match-minutes": "80"})
    inside, resume = paused(monkeypatch, daily, "build_sessions")
    with ThreadPoolExecutor(2) as threads:
        reading = threads.submit(club.records)
        try:
            assert inside.wait(PATIENCE_S)
            threads.submit(club.edits.type_session, player, day(1), minutes=33).result(PATIENCE_S)
        finally:
            resume.set()
        records = reading.result()
    monkeypatch.undo()
    squad.same(records, squad.from_scratch(Club.records))


def test_rows_erased_during_a_read_are_not_stored_after_it(squad, monkeypatch):
    club, player = squad.club, first_player(squad.club)
    club.edits.set({"match-minutes": "80"})
    inside, resume = paused(monkeypatch, loading, "estimate_substitutes")
    with ThreadPoolExecutor(1) as threads:
        reading = threads.submit(club.records)
        try:
            assert inside.wait(PATIENCE_S)
            club.backups.erase(player)
        finally:
            resume.set()
        reading.result()
    assert fits.Fits(club.vault).tables() == {}


def test_a_new_renewal_runs_the_nets_on_the_latest_sessions_alone(squad, monkeypatch):
    runs, real = [], NetChallenger._terms
    monkeypatch.setattr(
        NetChallenger, "_terms", lambda net, *cells: runs.append(cells[1]) or real(net, *cells)
    )
    squad.club.edits.correct_session(session_on(squad.club, 185), minutes=20)

    def read(club):
        return club.risk.ensemble().net_challengers["frequency"].training_sessions

    kept = read(squad.reopened())
    (columns,) = runs
    assert 0 < len(columns) < len(kept)
    squad.same(kept, squad.from_scratch(read))


def test_a_slot_holds_only_its_latest_array(squad):
    stored = fits.Fits(squad.club.vault)
    stored.store_array("slot", "first", np.arange(3.0), [1])
    assert stored.array("slot", "first", [1]).tolist() == [0, 1, 2]
    assert stored.array("slot", "first", [2]) is None
    stored.store_array("slot", "second", np.ones(1), [1])
    assert stored.array("slot", "first", [1]) is None


def test_a_status_for_today_leaves_the_loads_and_a_correction_does_not(squad):
    club = squad.club
    records, before = club.records(), club.risk.features().load("distance_m")
    club.edits.set_status(Status(next(iter(records.players)), "ill", records.default_day))
    assert club.risk.features().load("distance_m") is before
    club.edits.correct_session(records.sessions["records"].iloc[0], distance_m=1234)
    assert 1234 in club.risk.features().load("distance_m").values
