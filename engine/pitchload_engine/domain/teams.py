"""Teams and groups: who is in which on which days, and whose each fixture is.

A player is in one team on a day, and in any number of groups. Days are ordinals.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.planning import Fixture
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.text import fold, words

if TYPE_CHECKING:
    import pandas as pd

NO_TEAM, GOALKEEPERS = "No team", "Goalkeepers"
_DAYS = date.max.toordinal() + 1
_FIRST = re.compile(r"\b(first|1 st|seniors?|primer|primera|prima|erste|premiere)\b")
_AGE = re.compile(r"\b(?:u|under|sub|jo) (\d\d?)\b")
_SECOND = re.compile(r"\b(academy|youth|juniors?|reserves?|development|second|2 nd|b|ii|jong)\b")


class Grouping(StrEnum):
    TEAM = "team"
    GROUP = "group"


class Membership(Struct, frozen=True):
    """Typed. Where two cover a day, the later holds."""

    player_id: int
    grouping: Grouping
    name: str
    first_day: date | None = None
    last_day: date | None = None
    """None is open."""
    is_in: bool = True
    """False takes a player out of a group, or leaves their team to the files again."""
    record: int | None = None

    def covers(self, player_ids: NDArray[np.int64], days: NDArray[np.int64]) -> NDArray[np.bool_]:
        first, last = self.first_day or date.min, self.last_day or date.max
        is_then = (days >= first.toordinal()) & (days <= last.toordinal())
        return np.asarray((player_ids == self.player_id) & is_then)


def _age_limit(name: str) -> str | None:
    found = _AGE.search(" ".join(words(name)))
    return found[1] if found else None


def _seniority(name: str) -> int:
    """1 for a first team's name, -1 for a youth or second team's, and otherwise 0."""
    spelled = " ".join(words(name))
    if _age_limit(name) or _SECOND.search(spelled):
        return -1
    return int(bool(_FIRST.search(spelled)))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    """In order of name, each as first spelled."""
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(fold(name), name)
    return tuple(found[key] for key in sorted(found))


class Stated(Struct, frozen=True, eq=False):
    """The sessions that name a team. Of a player's two on one day, the later comes last."""

    player_ids: NDArray[np.int64]
    days: NDArray[np.int64]
    places: NDArray[np.int64]
    """Among `names`."""
    names: Sequence[str]


def stated_in(sessions: "pd.DataFrame") -> Stated:
    """From the columns player_id, day and team."""
    places, names = sessions["team"].factorize()
    player_ids, days = (sessions[name].to_numpy(np.int64) for name in ("player_id", "day"))
    return Stated(player_ids[places >= 0], days[places >= 0], places[places >= 0], list(names))


class Teams(Struct, frozen=True, eq=False, dict=True):
    """A team's number is its place in `names`. A choice is a team's or a group's name."""

    players: Mapping[int, Player]
    sport: str
    stated: Stated
    typed: Sequence[Membership]
    all_fixtures: Sequence[Fixture]

    def _typed(self, grouping: Grouping) -> list[Membership]:
        return [typed for typed in self.typed if typed.grouping is grouping]

    @cached_property
    def names(self) -> tuple[str, ...]:
        listed = [player.team for player in self.players.values() if player.team]
        typed = [typed.name for typed in self._typed(Grouping.TEAM) if typed.is_in]
        named = _distinct([*self.stated.names, *listed, *typed])
        return NO_TEAM, *(name for name in named if fold(name) != fold(NO_TEAM))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {fold(name): number for number, name in enumerate(self.names)}

    @cached_property
    def _moves(self) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.int32]]:
        """Where the files change a player's team: `player_id * _DAYS + day`, sorted; the team from
        then; and the same, with the time before their first named session given to its team."""
        stated, players = self.stated, self.players.values()
        numbers = np.array([self._numbers[fold(name)] for name in stated.names], dtype=np.int32)
        listed = [self._numbers[fold(player.team or NO_TEAM)] for player in players]
        starts = np.array([player.id for player in players], dtype=np.int64) * _DAYS
        keys = np.r_[-1, starts, stated.player_ids * _DAYS + stated.days].astype(np.int64)
        order = np.argsort(keys, kind="stable")
        keys, teams = keys[order], np.r_[0, listed, numbers[stated.places]].astype(np.int32)[order]
        is_move = (keys % _DAYS == 0) | (teams != np.roll(teams, 1))
        is_move[0] = True
        keys, teams = keys[is_move], teams[is_move]
        is_unknown = (
            (teams == 0) & (keys % _DAYS == 0) & (np.roll(keys, -1) // _DAYS == keys // _DAYS)
        )
        return keys, teams, np.where(is_unknown, np.roll(teams, -1), teams)

    def on(
        self, player_ids: ArrayLike, days: ArrayLike, *, with_hindsight: bool = True
    ) -> NDArray[np.int32]:
        """The team's number, for players and days that broadcast together.

        It is the one typed, or else the one last trained with, or else the squad list's. Failing
        those, hindsight gives the one that they first train with; a model must do without it.
        """
        who, when = np.asarray(player_ids, dtype=np.int64), np.asarray(days, dtype=np.int64)
        keys, known, filled = self._moves
        places = np.searchsorted(keys, who * _DAYS + when, side="right") - 1
        teams = in_files = np.asarray((filled if with_hindsight else known)[places])
        for typed in self._typed(Grouping.TEAM):
            team = np.int32(self._numbers[fold(typed.name)]) if typed.is_in else in_files
            teams = np.where(typed.covers(who, when), team, teams)
        return teams

    def includes(
        self, choice: str | None, player_ids: ArrayLike, days: ArrayLike
    ) -> NDArray[np.bool_]:
        """Who is in a choice on which days, broadcast together. None is the whole club."""
        who, when = np.asarray(player_ids, dtype=np.int64), np.asarray(days, dtype=np.int64)
        is_in = np.full(np.broadcast_shapes(who.shape, when.shape), choice is None)
        if choice is None:
            return is_in
        if fold(choice) in self._numbers:
            return np.asarray(self.on(who, when) == self._numbers[fold(choice)])
        if fold(choice) == fold(GOALKEEPERS):
            is_in |= np.isin(who, self._goalkeepers)
        for typed in self._typed(Grouping.GROUP):
            if fold(typed.name) == fold(choice):
                is_in = np.where(typed.covers(who, when), typed.is_in, is_in)
        return is_in

    def members(self, choice: str | None, day: date) -> set[int]:
        everyone = np.array(list(self.players), dtype=np.int64)
        return set(everyone[self.includes(choice, everyone, day.toordinal())].tolist())

    @cached_property
    def _goalkeepers(self) -> list[int]:
        players = self.players.values()
        return [player.id for player in players if is_goalkeeper(player.position, self.sport)]

    @cached_property
    def _turns(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The players and days on which any spell in a team or a group can begin."""
        keys = self._moves[0][1:].tolist()
        for typed in self.typed:
            after = typed.last_day.toordinal() + 1 if typed.last_day else 1
            first = (typed.first_day or date.min).toordinal()
            keys += [typed.player_id * _DAYS + day for day in (first, after)]
        player_ids, days = np.divmod(np.array(keys, dtype=np.int64), _DAYS)
        return player_ids, np.maximum(days, 1)

    def ever_in(self, choice: str | None) -> set[int]:
        player_ids, days = self._turns
        return set(player_ids[self.includes(choice, player_ids, days)].tolist())

    @cached_property
    def teams(self) -> tuple[str, ...]:
        """Those that have or had a player, with the main team first."""
        sizes = {name: len(self.ever_in(name)) for name in self.names}
        # Days before a team was typed do not make a team of those who now all have one.
        sizes[NO_TEAM] = len(self.members(NO_TEAM, date.max))
        held = [name for name in (*self.names[1:], NO_TEAM) if sizes[name]]
        main = max(held, key=lambda name: (_seniority(name), sizes[name]), default=NO_TEAM)
        return main, *(name for name in held if name != main)

    @cached_property
    def groups(self) -> tuple[str, ...]:
        typed = [typed.name for typed in self._typed(Grouping.GROUP)]
        names = _distinct([GOALKEEPERS, *typed])
        return tuple(n for n in names if fold(n) not in self._numbers and self.ever_in(n))

    @property
    def choices(self) -> tuple[str, ...]:
        """What is worth offering: a club's only team is not."""
        return *(self.teams if len(self.teams) > 1 else ()), *self.groups

    def named(self, text: str | None) -> str | None:
        """The choice that a person means, in any letter case."""
        known = self.groups if self.teams == (NO_TEAM,) else (*self.teams, *self.groups)
        found = next((name for name in known if fold(name) == fold(text or "")), None)
        if text is None or found:
            return found
        listed = f"Choose from: {', '.join(known)}." if known else "The club has none."
        raise PitchloadError(f"There is no team or group called '{text}'. {listed}")

    def public_name(self, choice: str | None) -> str | None:
        """For what a coach is given. A typed group's name may be medical, as "Hamstring watch"."""
        is_public = choice is None or fold(choice) in (*self._numbers, fold(GOALKEEPERS))
        return choice if is_public else "Selected players"

    @cached_property
    def main(self) -> int:
        """The team whose name says that it is the first, or else the one with most players."""
        return self._numbers[fold(self.teams[0])]

    def leading(self, choice: str | None, day: date) -> str:
        """The team whose days a choice follows: for a group, that of most of its players."""
        if choice is None or fold(choice) in self._numbers:
            return choice or self.teams[0]
        counts = np.bincount(
            self.on(list(self.members(choice, day)), day.toordinal()), minlength=len(self.names)
        )
        return self.names[self.main if counts[self.main] == counts.max() else counts.argmax()]

    def name_of(self, player_id: int, day: date) -> str:
        return self.names[int(self.on(player_id, day.toordinal()))]

    def owner(self, name: str | None) -> int | None:
        """Whose a fixture or a planned day is, from the team that it names. None is no one's.

        A fixture list may call the main team by the club's name, and under-21s by any spelling.
        """
        if not name or fold(name) in self._numbers:
            return self._numbers[fold(name or NO_TEAM)] or self.main
        if age := _age_limit(name):
            alike = [number for number, team in enumerate(self.names) if _age_limit(team) == age]
            if len(alike) == 1:
                return alike[0]
        return None if _seniority(name) < 0 and name not in self._only_listed else self.main

    @cached_property
    def _only_listed(self) -> set[str | None]:
        """In a club of one team, a list of one team's fixtures is theirs, whatever it says."""
        listed = {fixture.team for fixture in self.all_fixtures}
        return listed if len(listed) == len(self.teams) == 1 else set()

    @cached_property
    def _fixtures(self) -> dict[int | None, dict[date, Fixture]]:
        found: dict[int | None, dict[date, Fixture]] = {}
        for fixture in sorted(self.all_fixtures, key=lambda fixture: fixture.day):
            found.setdefault(self.owner(fixture.team), {})[fixture.day] = fixture
        return found

    def fixtures(self, team: str | None = None) -> dict[date, Fixture]:
        """In order of day. Players with no team have the main team's."""
        return self._fixtures.get(self.owner(team), {})

    def has_fixture(self, teams: NDArray[np.int32], days: ArrayLike) -> NDArray[np.bool_]:
        """For teams' numbers and days that broadcast together."""
        found = np.zeros(np.broadcast_shapes(teams.shape, np.shape(days)), dtype=bool)
        for number, name in enumerate(self.names):
            if listed := [day.toordinal() for day in self.fixtures(name)]:
                found |= (teams == number) & np.isin(days, listed)
        return found

    def fixtures_of(self, player_id: int) -> dict[date, Fixture]:
        """Those of whichever team the player is in on each day."""
        found: dict[date, Fixture] = {}
        for number, own in self._fixtures.items():
            teams = self.on(player_id, [day.toordinal() for day in own])
            found.update(compress(own.items(), np.where(teams, teams, self.main) == number))
        return dict(sorted(found.items()))
