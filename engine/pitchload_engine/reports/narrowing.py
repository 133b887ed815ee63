"""Cutting what was worked out for the whole club down to one team or group."""

from datetime import date, timedelta

import numpy as np
import pandas as pd

from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.planning import RUN_DAYS
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.workload.grid import Flags, Grid
from pitchload_engine.workload.habits import habits

_DAY_COLUMNS = ("date", "injury_date", "first_day")


def planned_type(grid: Grid, day: date, choice: str | None) -> SessionType:
    """The session to estimate for, unless one is asked for."""
    teams, sessions = grid.records.teams, grid.sessions
    earlier = sessions.loc[sessions["day"] < day.toordinal(), "session_type"]
    only_matches = len(earlier) > 0 and (earlier == SessionType.MATCH).all()
    has_fixture = day in teams.fixtures(teams.leading(choice, day))
    return SessionType.MATCH if only_matches or has_fixture else SessionType.TRAINING


def match_days(grid: Grid, player_ids: list[int], team: str, days: int) -> Flags:
    """Over the grid's last days: those players' matches, and the team's fixtures."""
    rows, fixtures = [grid.rows[player] for player in player_ids], grid.records.teams.fixtures(team)
    window = range(grid.shape[1] - days, grid.shape[1])
    played = (grid.match_day[rows, -days:] & grid.squad_day[rows, -days:]).any(axis=0)
    return np.asarray(played | np.array([grid.day(column) in fixtures for column in window]))


def coming_days(grid: Grid, day: date, team: str) -> dict[date, str]:
    return habits(grid, [day + timedelta(days=n) for n in range(RUN_DAYS)], team=team)


def narrowed(whole: Briefing, grid: Grid, choice: str | None) -> Briefing:
    """`whole` is the club's, made from this grid. No estimate changes, and no file is read."""
    teams, day = grid.records.teams, whole.day
    request = replace(whole.request, team=choice)
    if choice is None:
        return replace(whole, request=request)
    members, team = teams.members(choice, day), teams.leading(choice, day)
    names = {grid.records.players[player_id].name for player_id in members}
    players = tuple(listed for listed in whole.players if listed.player.id in members)
    logged = [made for _, made in whole.decisions]
    was_member = teams.includes(
        choice, [made.player_id for made in logged], [made.day.toordinal() for made in logged]
    )
    silent = (
        replace(asked, player_ids=tuple(filter(members.__contains__, asked.player_ids)))
        for asked in whole.silent_days
    )
    days = grid.sessions["day"].to_numpy()
    days = days[teams.includes(choice, grid.sessions["player_id"], days)]
    return replace(
        whole,
        request=request,
        data_through=date.fromordinal(days.max()) if len(days) else None,
        players=players,
        match_days=match_days(grid, [listed.player.id for listed in players], team, whole.days),
        decisions=tuple(row for row, kept in zip(whole.decisions, was_member, strict=True) if kept),
        public_team=teams.public_name(choice),
        lapsed=tuple(lapsed for lapsed in whole.lapsed if lapsed.player.id in members),
        reappeared=tuple(player for player in whole.reappeared if player.id in members),
        silent_days=tuple(
            replace(asked, has_fixture=asked.day in teams.fixtures(team))
            for asked in silent
            if asked.player_ids
        ),
        misdated=tuple(late for late in whole.misdated if names.intersection(late.names)),
        reminders=tuple(
            text for text in whole.reminders if text.startswith(tuple(f"{n}: " for n in names))
        ),
        plan=whole.plan.of_team(teams.owner(team)),
    )


def in_choice(table: pd.DataFrame, records: Records, choice: str | None) -> Flags:
    """By row of a table: whether its `player` was in the choice on the row's day.

    In a table with no day, it is whether they ever were. One with no player is kept whole.
    """
    if choice is None or "player" not in table:
        return np.ones(len(table), dtype=bool)
    by_name = {player.name: player.id for player in records.players.values()}
    places, names = table["player"].factorize(use_na_sentinel=False)
    player_ids = np.array([by_name.get(name, 0) for name in names], np.int64)[places]
    dated = next((name for name in _DAY_COLUMNS if name in table), None)
    if dated is None:
        return np.isin(player_ids, list(records.teams.ever_in(choice)))
    places, days = table[dated].factorize()
    ordinals = np.array([date.fromisoformat(str(day)).toordinal() for day in days], np.int64)
    return records.teams.includes(choice, player_ids, ordinals[places])
