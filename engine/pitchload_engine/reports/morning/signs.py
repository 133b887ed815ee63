"""The board's facts: medical prompts, wellness, load, tests, recent minutes and missing data."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import compress

import numpy as np

from pitchload_engine.domain.board import Concern, Dismissal, Flag, Item, Note, Outing, Signs
from pitchload_engine.domain.briefing import Briefing, DayState, PlayerBriefing
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.readings import ESTIMATED_FROM_PACE
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical.prompts import Prompt, Topic
from pitchload_engine.medical.screening import real_drops
from pitchload_engine.records.results import read_results
from pitchload_engine.records.view import View
from pitchload_engine.reports.briefing import status_on
from pitchload_engine.reports.morning.running import Found, lack_of_speed, load_spikes
from pitchload_engine.reports.morning.wellness import Wellness
from pitchload_engine.workload.grid import Grid
from pitchload_engine.workload.measures import Workload

_FRESH_DAYS = 7
"""Older data no longer speak of this morning."""
_MINUTES = ("played_minutes", "played_from")
_MISSED_IN_A_ROW = 3
_USUALLY_ANSWERS_DAYS, _USUALLY_ANSWERS = 14, 3
_READ_AS_BAD = {"fatigue", "soreness", "stress"}
"""A low answer to these looks like good news, whichever way the scale runs."""
_PROMPTED = {
    Topic.STAND_DOWN: (Concern.STAND_DOWN, "Keep out of matches"),
    Topic.RETURN_DUE: (Concern.RETURN_DUE, "Decide on the return"),
    Topic.RETURN_OVERDUE: (Concern.RETURN_DUE, "Decide on the return"),
    Topic.AWAITS_SIGN_OFF: (Concern.AWAITS_SIGN_OFF, "Decide on match play"),
    Topic.TRAINED_WHILE_ILL: (Concern.TRAINED_WHILE_ILL, "Ask if they are well again"),
}


def _ids(players: list[PlayerBriefing]) -> tuple[int, ...]:
    return tuple(listed.player.id for listed in players)


def _medical(facts: Briefing, to_settle: list[Prompt]) -> Iterator[Item]:
    players = {listed.player.id: listed for listed in facts.players}
    for prompt in to_settle:
        if listed := players.get(prompt.player_id):
            concern, action = _PROMPTED[prompt.topic]
            is_return = concern is Concern.RETURN_DUE and listed.absence
            why = f"{prompt.text}. {listed.absence}" if is_return else prompt.text
            # The text changes when a return falls overdue, or a stand-down's end moves.
            yield Item(prompt.player_id, concern, action, why, prompt.text, -prompt.day.toordinal())
    for listed in facts.players:
        for clash in listed.review:
            yield Item(listed.player.id, Concern.PLAYED_WHILE_OUT, "Check the return", clash, clash)


def _wellness(wellness: Wellness, facts: Briefing, players: list[PlayerBriefing]) -> Found:
    """Each player's answers of the team's latest day with any, or else of the day before it."""
    grid = wellness.workload.grid
    answered = wellness.answered[:, ::-1]
    present = [listed for listed in players if listed.availability.status != Availability.AWAY]
    rows = [grid.rows[listed.player.id] for listed in present]
    days = np.flatnonzero(answered[rows, : _FRESH_DAYS + 1].any(axis=0))
    if not days.size:
        return [], []
    latest, items, silent = int(days[0]), [], []
    for listed, row in zip(present, rows, strict=True):
        days_ago = latest if answered[row, latest] else latest + 1
        if days_ago > latest and answered[row, :_USUALLY_ANSWERS_DAYS].sum() >= _USUALLY_ANSWERS:
            silent.append(listed)
        if not (poor := wellness.poor(row, days_ago)):
            continue
        day = facts.day - timedelta(days=days_ago)
        told = ", ".join(answer.text for answer in poor)
        told += f", on {day_text(day, year=False)}" * bool(days_ago)
        items_told = {answer.item for answer in poor}
        if items_told & _READ_AS_BAD and all(wellness.directions[key] > 0 for key in items_told):
            told += ". Lower is worse"
        is_sore = "soreness" in items_told
        items.append(
            Item(
                listed.player.id,
                Concern.POOR_WELLNESS,
                "Check the soreness" if is_sore else "Ask how they are",
                told,
                " ".join([str(day), *(f"{answer.item} {answer.value:g}" for answer in poor)]),
                sum(answer.worse_by for answer in poor),
            )
        )
    if latest:
        last = day_text(facts.day - timedelta(days=latest), year=False)
        return items, [Note(Flag.DATA, f"No wellness answers since {last}", _ids(players))]
    return items, [Note(Flag.DATA, "No answer today", _ids(silent), lists_them=True)]


def _without_data(grid: Grid, players: list[PlayerBriefing]) -> list[Note]:
    def has_missed(row: int) -> bool:
        held = np.flatnonzero(grid.squad_day[row])[-_MISSED_IN_A_ROW:]
        missed = (grid.state[row, held] == DayState.UNKNOWN) & ~grid.excused[row, held]
        return int(np.sum(missed)) == _MISSED_IN_A_ROW and not grid.trained[row, held[0] :].any()

    found = [p for p in players if p.status == "no data" or has_missed(grid.rows[p.player.id])]
    text = f"No data for the squad's last {_MISSED_IN_A_ROW} sessions"
    return [Note(Flag.DATA, text, _ids(found), lists_them=True)]


def _outings(grid: Grid, facts: Briefing) -> Iterator[Outing]:
    sessions, (rows, columns) = grid.sessions, grid.placed.cells
    is_recent = (columns >= grid.column(facts.day) - _FRESH_DAYS) & sessions["happened"].to_numpy()
    played, origins = (sessions[name].to_numpy()[is_recent] for name in _MINUTES)
    minutes: dict[tuple[int, int], float] = defaultdict(float)
    cells = list(zip(columns[is_recent].tolist(), rows[is_recent].tolist(), strict=True))
    for cell, each in zip(cells, np.nan_to_num(played).tolist(), strict=True):
        minutes[cell] += each
    estimated = set(compress(cells, origins == ESTIMATED_FROM_PACE))
    capped = {status.player_id for status in grid.statuses if status.minutes_cap is not None}
    player_ids = list(grid.rows)
    for (column, row), total in sorted(minutes.items()):
        player_id = player_ids[row]
        status = status_on(grid, row, column) if player_id in capped else None
        cap = status.minutes_cap if status else None
        yield Outing(player_id, grid.day(column), total, (column, row) in estimated, cap)


def _test_drops(view: View, day: date) -> Iterator[Item]:
    """A drop is expected of an injured player, and is followed in their case."""
    for place, found in enumerate(real_drops(read_results(view), day)):
        if not found.is_injured:
            action = "Retest before training"
            yield Item(found.player_id, Concern.TEST_DROP, action, found.text, found.text, -place)


def with_typed(signs: Signs, view: View, day: date) -> Signs:
    """The signs, with what can change while the records stay the same."""
    return replace(
        signs, test_drops=tuple(_test_drops(view, day)), dismissals=tuple(view.of(Dismissal))
    )


def _of_team(wellness: Wellness, facts: Briefing, players: list[PlayerBriefing]) -> list[Found]:
    workload, grid = wellness.workload, wellness.workload.grid
    found = [_wellness(wellness, facts, players)]
    training = [p for p in players if p.availability.can_take_part and not p.absence]
    days = np.flatnonzero(grid.trained[[grid.rows[key] for key in _ids(players)]].any(axis=0))
    if days.size and grid.column(facts.day) - days[-1] <= _FRESH_DAYS:
        through = int(days[-1])
        running = (
            load_spikes(workload, training, through),
            lack_of_speed(workload, training, through),
        )
        found = [*running, *found, ([], _without_data(grid, training))]
    return found


def observe(workload: Workload, facts: Briefing, to_settle: list[Prompt]) -> Signs:
    """For a briefing of facts, whose day is the last of the grid. Each team is judged apart."""
    grid, teams = workload.grid, workload.grid.records.teams
    wellness = Wellness(workload, grid.column(facts.day))
    numbers = teams.on(np.array(_ids(list(facts.players)), dtype=np.int64), facts.day.toordinal())
    by_team: dict[str, list[PlayerBriefing]] = {}
    for listed, number in zip(facts.players, numbers.tolist(), strict=True):
        by_team.setdefault(teams.names[number], []).append(listed)
    found: list[Found] = [(list(_medical(facts, to_settle)), [])]
    for team, players in by_team.items():
        for items, notes in _of_team(wellness, facts, players):
            whose = f" ({team})" if team and len(by_team) > 1 else ""
            named = [n if n.lists_them else replace(n, text=n.text + whose) for n in notes]
            found.append((items, named))
    return Signs(
        observed=tuple(item for items, _ in found for item in items),
        notes=tuple(note for _, notes in found for note in notes),
        outings=tuple(_outings(grid, facts)),
    )
