"""A small club with something in every table, and its whole state as a value."""

import numpy as np
import pytest

from helpers import FIXTURES, TODAY, Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Decision
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.planning import Duty
from pitchload_engine.domain.trace_entries import Period
from pitchload_engine.reports.tables import TABLES

PASSPHRASE = 'correct horse\'s "battery"'
EITHER = pytest.mark.parametrize("passphrase", [None, PASSPHRASE])
TRACE = csv_of(
    "Time (s),Speed (m/s)", [(n / 10, round(3 + 2 * np.sin(n / 50), 2)) for n in range(3000)]
)


def open_club(folder, passphrase=None):
    return Club(folder, lambda: TODAY, passphrase)


def make_club(folder, passphrase=None):
    club = open_club(folder / "club", passphrase)
    load = Importer(club, folder)
    for path in sorted(FIXTURES.glob("club_*.csv")):
        load(path)
    load(TRACE, "Nordvik_Ada match.csv", player="Ada Nordvik", date=day(30))
    load(csv_of("Player,Date,Soreness", [("Ada Nordvik", day(3), 4)]))
    club.edits.set({"name": "Rovers", "match-value": "7"})
    ada, other = list(club.records().players)[:2]
    club.edits.set_status(Status(ada, "modified", day(20), minutes_cap=30))
    club.edits.set_status(
        Status(other, "ill", day(20), day(22), note="Caught it from ada nordvik's flatmate")
    )
    club.edits.save_duty(Duty(ada, day(40), day(45), {day(42): 90}))
    club.edits.save_fixture(day(33), "Eastbrook")
    club.edits.leave_out(day(30), [Period(day(30), "Half-time", 1, 2)])
    estimate = club.reports.briefing(days=1).players[0].estimate
    club.edits.log_decision(Decision(ada, day(31), "match", estimate, "cap", 45, "Physio", "Sore"))
    return club


def small_club(folder, passphrase=None):
    """Two players with a trace each. It is far quicker to make than the full one."""
    club = open_club(folder / "club", passphrase)
    load = Importer(club, folder)
    for seed, player in enumerate(["Ada Nordvik", "Cleo Marsh"]):
        speeds = 3 + np.random.default_rng(seed).random(20_000)
        rows = [(n / 10, round(speed, 3)) for n, speed in enumerate(speeds)]
        load(csv_of("Time (s),Speed (m/s)", rows), player=player, date=day(30))
    return club


def with_backups(folder, passphrase=None, make=make_club):
    club = make(folder, passphrase)
    (folder / "usb").mkdir()
    club.edits.set({"backup-folder": str(folder / "usb")})
    assert club.backups.back_up_daily(day(50)) == ""
    return club


def packed_traces(club):
    return [club.movement.packed(trace.record) for trace in club.records().traces]


def state(club):
    tables = {name: club.reports.table(name).to_csv(index=False) for name in (*TABLES, "decisions")}
    records, movement = club.records(), club.movement.analysis()
    traces = [club.movement.packed(trace.record).hex() for trace in records.traces]
    held = (
        records.settings,
        records.statuses,
        records.duties,
        records.fixtures,
        club.plan.typed(day(0)),
        movement.periods,
    )
    return tables, traces, repr(held), [made.files for made in club.imports.listed()]


def files_holding(text, *folders):
    return [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and text.lower().encode() in path.read_bytes().lower()
    ]
