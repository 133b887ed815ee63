"""After any changes, what a club has kept gives what working it all out again gives."""

from datetime import date
from functools import partial

import numpy as np
from msgspec.structs import replace

from helpers import csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.planning import Duty
from pitchload_engine.domain.teams import Grouping
from pitchload_engine.edits.sessions import DayRow

RULINGS = {"same-day": "replace", "moved": "add", "conflict": "replace", "missing": "keep"}


class Physio:
    """Each public method is one kind of change, at random."""

    def __init__(self, squad, seed):
        self._squad, self._club, self._edits = squad, squad.club, squad.club.edits
        self._chance, self._next_day = np.random.default_rng(seed), squad.days

    def _any(self, values):
        values = list(values)
        return values[self._chance.integers(len(values))]

    def _player(self):
        return self._any(self._club.records().players.values())

    def _day(self):
        return day(self._chance.integers(20, self._squad.days))

    def _session(self, kind="training"):
        sessions = self._club.records().sessions
        return self._any(sessions.loc[sessions["session_type"] == kind, "records"])

    def _import(self, text, **answers):
        self._squad.load(text, namesake="new", **RULINGS, **answers)

    def import_a_day(self):
        self._next_day += 1
        self._import(self._squad.sessions_csv(self._chance, [self._next_day]))

    def import_a_corrected_day(self):
        offset = 7 * self._chance.integers(3, 25) + self._any([0, 5])
        self._import(self._squad.sessions_csv(self._chance, [offset]))

    def import_a_newcomer(self):
        name = f"{self._any(['Ines', 'Aba', 'Zoe'])} {self._any(['Holt', 'Quill', 'Marsh'])}"
        self._import(self._squad.sessions_csv(self._chance, range(140, 160, 7), [name]))

    def import_a_day_with_teams(self):
        names = [player.name for player in self._club.records().players.values()]
        when = day(7 * self._any(range(3, 25)) + 4)
        rows = [(name, when, self._any(["Firsts", "Under-21s"]), 45) for name in names]
        self._import(csv_of("Player,Date,Team,Minutes", rows))

    def import_rpe(self):
        rows = [
            (self._player().name, day(7 * week), 60, self._any(range(3, 9))) for week in (9, 20)
        ]
        self._import(csv_of("Player,Date,Duration,RPE", rows))

    def import_wellness(self):
        rows = [(self._player().name, day(2 * self._any(range(60, 90))), self._any(range(6, 9)))]
        self._import(csv_of("Player,Date,Soreness", rows))

    def import_an_injury(self):
        onset = self._chance.integers(20, 180)
        rows = [(self._player().name, day(onset), day(onset + 4))]
        self._import(csv_of("Player,Injury date,Return date", rows))

    def import_a_trace(self):
        speeds = 3.5 + 3.4 * np.sin(np.arange(1500) / 50 + self._chance.random())
        rows = [(n / 10, round(speed, 2)) for n, speed in enumerate(speeds)]
        text = csv_of("Time (s),Speed (m/s)", rows)
        self._import(text, player=self._player().name, date=day(7 * self._any(range(5, 25)) + 1))

    def type_a_session(self):
        self._edits.type_session(self._player().id, self._day(), minutes=40, rpe=5)

    def type_wellness(self):
        self._edits.type_day(self._day(), [DayRow(self._player().id, (), {"soreness": 5})])

    def correct_a_session(self):
        self._edits.correct_session(self._session(), distance_m=self._any(range(900, 9000)))

    def correct_a_match(self):
        self._edits.correct_session(self._session("match"), distance_m=2000)

    def exclude_a_session(self):
        self._edits.correct_session(self._session(), excluded=True)

    def reassign_a_session(self):
        traces = [(trace.record,) for trace in self._club.records().traces]
        self._edits.correct_session(self._any(traces or [self._session()]), self._player().id)

    def account_for_a_gap(self):
        was = self._any(["rest", "absent", "estimated"])
        self._edits.resolve_gaps([(self._player().id, day(7 * self._any(range(3, 25)) + 1))], was)

    def add_an_injury(self):
        onset = self._day()
        back = date.fromordinal(onset.toordinal() + 5)
        self._edits.save_injury(Injury(self._player().id, onset, back, "calf"))

    def correct_an_injury(self):
        injury = self._any(self._club.records().injuries)
        self._edits.save_injury(replace(injury, mechanism="contact"))

    def delete_an_injury(self):
        self._edits.delete_injury(self._any(self._club.records().injuries).record)

    def set_a_status(self):
        first = self._chance.integers(20, 180)
        self._edits.set_status(Status(self._player().id, "rehab", day(first), day(first + 6)))

    def add_a_duty(self):
        first = self._chance.integers(60, 170)
        self._edits.save_duty(Duty(self._player().id, day(first), day(first + 6), {day(first): 90}))

    def add_a_fixture(self):
        typed = [trace.day for trace in self._club.records().traces]
        self._edits.save_fixture(self._any(typed or [self._day()]), "Eastbrook")

    def plan_minutes(self):
        self._edits.plan_minutes(self._player().id, day(self._squad.days - 2), 20)

    def set_a_team(self):
        self._edits.assign([self._player().id], Grouping.TEAM, "Under-21s")

    def rename_a_player(self):
        self._edits.save_player(self._player().id, f"Yara {self._any(range(999))}", "1996")

    def put_a_player_in_goal(self):
        player = self._player()
        self._edits.save_player(player.id, player.name, position="GK")

    def add_a_player(self):
        self._edits.save_player(None, f"Abi {self._any(range(999))}")

    def merge_players(self):
        self._edits.merge_players(self._player().id, self._player().id)

    def split_a_player(self):
        player = max(self._club.records().players.values(), key=lambda p: len(p.spellings))
        self._edits.split_player(player.id, player.spellings[-1])

    def set_the_match_length(self):
        self._edits.set({"match-minutes": self._any(["70", "80"])})

    def set_the_zones(self):
        self._edits.set({"speed-zones": f"7 12 {self._any(range(13, 19))} 22"})

    def set_the_sex(self):
        self._edits.set({"sex": "male" if self._club.settings().sex == "female" else "female"})

    def undo(self):
        self._club.history.undo()

    def undo_and_redo(self):
        self._club.history.undo()
        self._club.records()
        self._club.history.redo()

    def undo_an_earlier_change(self):
        later = self._club.history.changes()[:-3]  # The first three made the club.
        open_ones = [change.id for change in later if change.can_undo and not change.is_undone]
        self._club.history.undo(self._any(open_ones or [""]) or "nothing")

    def undo_an_import(self):
        numbers = self._club.reports.table("imports")["import"]
        self._club.history.undo_import(int(self._any([n for n in numbers if n > 3] or [0])))

    def redo(self):
        self._club.history.redo()

    def erase_a_player(self):
        self._club.backups.erase(list(self._club.records().players)[-1])


CHANGES = [name for name in vars(Physio) if not name.startswith("_")]


def changed(squad, seed, rounds=1):
    """Yields after each change that the club accepts. Every kind comes once in each round."""
    physio, chance, done = Physio(squad, seed), np.random.default_rng(seed), []
    for name in ["import_a_trace", *chance.permutation(CHANGES * rounds)]:
        try:
            getattr(physio, name)()
        except PitchloadError:
            continue
        done.append(str(name))
        yield done
    assert len(done) > 0.8 * len(CHANGES) * rounds


def test_the_records_are_those_read_from_scratch(squad):
    for done in changed(squad, seed=1, rounds=2):
        squad.check(Club.records, done[-3:])


def unfitted(last_day, club):
    """All that a running club keeps in memory from one save to the next."""
    features = club.risk.features()
    return {
        "facts": club.reports.facts(days=15),
        "terms": features.terms,
        "digest": club.risk.ensemble().assessor.digests.of_challengers(features.grid.shape[1]),
        "week": club.loads.week(last_day),
    }


def test_loads_terms_and_targets_are_those_worked_out_from_scratch(squad):
    read = partial(unfitted, day(squad.days - 2))
    for done in changed(squad, seed=5):
        squad.same(read(squad.club), squad.from_scratch(read), f"after {done[-3:]}: ")


def test_the_estimates_are_those_fitted_from_scratch(squad):
    for done in changed(squad, seed=3):
        if len(done) % 6 == 0:
            found = squad.check(squad.estimates, done)
            assert found["blend"].weights.keys() == {"xgbse", "frequency", "graph"}
            assert found["xgbse"]["probability"].notna().all()
