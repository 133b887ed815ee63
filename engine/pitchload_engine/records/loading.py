"""Reading a club into memory, in steps, so that no transaction need last long."""

import math
from collections.abc import Callable
from datetime import date
from functools import cache, partial

import pandas as pd

from pitchload_engine.domain.entries import Correction, Gap, Status
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.injuries import Illness
from pitchload_engine.domain.kinds import KINDS
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.planning import Duty, Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.session_table import conformed, empty
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.teams import Membership
from pitchload_engine.domain.trace_entries import TraceEntry
from pitchload_engine.records import typed
from pitchload_engine.records.daily import DAILY, Build, Traced, apply_zones, with_metres
from pitchload_engine.records.day_tables import DayTable, Digests, digest
from pitchload_engine.records.own_measures import part_own, with_own_columns
from pitchload_engine.records.substitutes import estimate_substitutes
from pitchload_engine.records.view import Memo, View
from pitchload_engine.store.tables import movement, rows

Step = Callable[[], Records | None]
"""Work that needs no transaction. It gives None if another step must follow."""
_PLAYER_DAYS_AT_ONCE = 9000
_MINUTES = ["played_minutes", "played_from"]


def _traces(readings: pd.DataFrame, sessions: pd.DataFrame, speeds: Traced) -> list[TraceEntry]:
    """Without their players' names."""
    traced = readings[readings["stream"] == TRACE]
    matches = sessions[
        (sessions["session_type"] == SessionType.MATCH) & sessions["day"].isin(traced["day"])
    ]
    in_matches = {record for records in matches["records"] for record in records}
    return [
        TraceEntry(
            row["record"],
            row["player_id"],
            "",
            date.fromordinal(row["day"]),
            None if math.isnan(row["start_min"]) else row["start_min"],
            row["record"] in in_matches,
            {metric: row[metric] for metric in METRICS if not math.isnan(row[metric])},
            *speeds[row["record"]],
        )
        for row in traced.to_dict("records")
        # A trace lost to damage has no digest, but keeps its distances.
        if speeds[row["record"]][1]
    ]


def _read_traces(view: View, paired: DayTable) -> Callable[[], list[TraceEntry]]:
    memo, players, settings = view.memo, view.roster.players, view.settings
    speeds = memo.get("speeds", view.imported, lambda: movement.traced(view.db, None))
    if not speeds:
        return list
    imported = memo.get(
        "trace readings",
        (view.imported, view.player_of),
        lambda: rows.readings_of(view.db, list(speeds)),
    )
    corrections, order = view.of(Correction), {player: n for n, player in enumerate(players)}

    def unnamed() -> list[TraceEntry]:
        readings = typed.readings(imported(), [], corrections)
        traced = with_metres(speeds)
        apply_zones(readings, traced, settings)
        return _traces(readings, paired.frame, traced)

    def named() -> list[TraceEntry]:
        traces = sorted(
            memo.get("traces", (paired.digests, speeds), unnamed),
            key=lambda entry: (
                entry.day,
                order[entry.player_id],
                entry.start_min or 0,
                entry.record,
            ),
        )
        return [replace(entry, player=players[entry.player_id].name) for entry in traces]

    return partial(memo.get, "named traces", (paired.digests, speeds, players), named)


def _with_substitutes(memo: Memo, paired: DayTable, players: dict[int, Player]) -> pd.DataFrame:
    """A substitute's minutes rest on all earlier matches, and on no other session."""
    sessions = paired.frame.copy(deep=False)
    is_match = (sessions["session_type"] == SessionType.MATCH).to_numpy()
    matches = sessions[is_match]
    positions = digest([players[player].position for player in matches["player_id"].unique()])
    digests = {day: paired.digests[day] + positions for day in matches["day"].unique().tolist()}
    held = memo.tables.get("substitutes")
    if held is None or held.digests != digests:
        played = conformed(estimate_substitutes(matches, players)[["day", *_MINUTES]])
        held = memo.tables["substitutes"] = DayTable(played, digests, len(played))
    for name in _MINUTES:
        cells = sessions[name].to_numpy(copy=True)
        cells[is_match] = held.frame[name].to_numpy()
        sessions[name] = pd.Series(cells, dtype=cells.dtype)
    return sessions


def _last_step(view: View, basis: object, tables: dict[str, DayTable]) -> Step:
    memo, players, paired = view.memo, view.roster.players, tables["sessions"]
    records = partial(
        Records,
        settings=view.settings,
        players=players,
        injuries=view.injuries,
        illnesses=sorted(view.of(Illness), key=lambda illness: illness.first_day),
        statuses=view.of(Status),
        gaps={(gap.player_id, gap.day): gap.was for gap in view.of(Gap)},
        all_fixtures=view.of(Fixture),
        memberships=view.of(Membership),
        duties=sorted(view.of(Duty), key=lambda duty: duty.first_day),
        list_traces=_read_traces(view, paired),
        definitions=rows.definitions(view.db),
        today=view.today,
        kept=memo.kept,
    )

    def finish() -> Records:
        positions = {player.id: player.position for player in players.values()}
        sessions = memo.get(
            "sessions",
            (paired.digests, positions),
            lambda: with_own_columns(_with_substitutes(memo, paired, players)),
        )
        answers = tables["wellness"]
        wellness, own = memo.get("wellness", answers.digests, lambda: part_own(answers.frame))
        return records(sessions=sessions, wellness=wellness, own_answers=own)

    return lambda: memo.get(Records, basis, finish)


def _rebuild(
    memo: Memo, name: str, table: DayTable, days: list[int], digests: Digests, build: Build
) -> None:
    memo.tables[name] = table.with_days(days, build(), digests)


@cache
def _no_days(name: str) -> DayTable:
    return DayTable(empty(DAILY[name].columns), {})


def next_step(view: View) -> Step:
    """Reads what the step needs. The next may be read in a later transaction, after a write."""
    memo, tables = view.memo, {}
    entries = [view.log.in_force(kind.name) for kind in KINDS.values() if kind.in_records]
    basis = entries, view.today
    held_basis, held = memo.parts.get(Records, (None, None))
    if held_basis == basis:
        return lambda: held
    for name, daily in DAILY.items():
        table = tables[name] = memo.tables.get(name) or _no_days(name)
        digests = daily.digests(view)
        if days := table.stale_days(digests):
            days = days[: 1 + _PLAYER_DAYS_AT_ONCE // max(len(view.roster.players), 1)]
            return partial(_rebuild, memo, name, table, days, digests, daily.read(view, days))
    return _last_step(view, basis, tables)


def load(view: View) -> Records:
    """Within one transaction. It is the same object for as long as nothing in it has changed."""
    while (records := next_step(view)()) is None:
        pass
    return records
