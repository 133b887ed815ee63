"""Each player's target for each training day, and what substitutes have to make up."""

from datetime import date
from functools import cached_property

import numpy as np
from msgspec import Struct, field

from pitchload_engine.domain.briefing import DayState
from pitchload_engine.domain.enums import Availability, SessionType
from pitchload_engine.domain.planning import Plan
from pitchload_engine.domain.targets import (
    CODES,
    TARGETED,
    TOP_UP,
    WEEK_DAYS,
    DayKind,
    Target,
)
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.dailies import Dailies, median, ratio, total
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_engine.workload.match_demands import MatchDemands
from pitchload_engine.workload.schedule import Schedule, schedule

LEARNT_FROM_DAYS = 84
_FEWEST_DAYS, _FEWEST_OWN_DAYS = 2, 6
_LARGEST_SHARE = 2.0
_CODES = np.array(CODES)[:, None]
TOP_UP_SHARE = 2 / 3
"""Of a match: whoever plays less is topped up to it."""
_TOP_UP_WITHIN_DAYS = 2
_SETTLING_IN_DAYS = 14
"""A player who is only just back was probably held back on purpose."""


class TeamTemplate(Struct, frozen=True):
    """By code, a value for each targeted measure."""

    usual: dict[str, Floats]
    typed: dict[str, Floats]
    shares: Floats
    """Measures by players: their usual training over their team's."""
    match: Floats
    """By measure: the team's full match."""
    top_up_goals: Floats
    """Measures by players."""

    def amounts(self, code: str) -> Floats:
        return np.where(np.isnan(self.typed[code]), self.usual[code], self.typed[code])


class Targets(Struct, frozen=True, dict=True):
    """A week's targets rest on the weeks before it alone, so they hold still while it is played."""

    grid: Grid
    dailies: Dailies
    demands: MatchDemands
    typed: list[Target]
    plan: Plan
    _schedules: dict[int, Schedule] = field(default_factory=dict)
    _templates: dict[tuple[int, int], TeamTemplate] = field(default_factory=dict)
    _weeks: dict[tuple[int, int], Floats] = field(default_factory=dict)

    @cached_property
    def keys(self) -> list[str]:
        """The targeted measures that the club has, `minutes` first."""
        return [key for key in TARGETED if key in self.dailies.index]

    @cached_property
    def places(self) -> list[int]:
        return [self.dailies.index[key] for key in self.keys]

    @cached_property
    def team_names(self) -> list[str | None]:
        """By the grid's number for each."""
        return [None, *self.grid.records.teams.names[1:]]

    def schedule(self, team: int) -> Schedule:
        if team not in self._schedules:
            teams = self.grid.records.teams
            planned = self.plan.of_team(team or teams.main).days
            self._schedules[team] = schedule(self.grid, teams.names[team], planned)
        return self._schedules[team]

    @cached_property
    def actual(self) -> Floats:
        """Measures by players by days: 0 on a day of rest, NaN unless the whole day is known."""
        values = np.where(self.grid.state == DayState.REST, 0.0, self.dailies.values[self.places])
        return np.where(self.dailies.is_partial[self.places], np.nan, values)

    @cached_property
    def _allowed_minutes(self) -> Floats:
        """Players by days: infinite in full training, and NaN where no target can be given."""
        grid = self.grid
        allowed = np.full(grid.shape, np.inf)

        def span(first: date, last: date | None) -> slice:
            return slice(max(grid.column(first), 0), max(grid.column(last or date.max) + 1, 0))

        for status in grid.statuses:
            minutes = np.inf if status.status == Availability.FULL else np.nan
            if status.can_take_part and status.minutes_cap is not None:
                minutes = status.minutes_cap
            allowed[grid.rows[status.player_id], span(status.first_day, status.last_day)] = minutes
        for duty in grid.records.duties:
            allowed[grid.rows[duty.player_id], span(duty.first_day, duty.last_day)] = np.nan
        rehab = grid.placed.total(grid.sessions["session_type"] == SessionType.REHAB) > 0
        allowed[grid.out | rehab | ~grid.has_joined | (grid.state == DayState.AWAY)] = np.nan
        return allowed

    @cached_property
    def _planned_minutes(self) -> Floats:
        planned = np.full(self.grid.shape, np.nan)
        for (player_id, day), minutes in (self.plan.decided | self.plan.minutes).items():
            if 0 <= (column := self.grid.column(day)) < planned.shape[1]:
                planned[self.grid.rows[player_id], column] = minutes
        return planned

    def is_in_full(self, column: int) -> Flags:
        return np.asarray(np.isposinf(self._allowed_minutes[:, column]))

    def played_little(self, match: int | Ints) -> Flags:
        length = self.grid.records.settings.match_length
        return np.asarray(self.demands.minutes[:, match] < TOP_UP_SHARE * length)

    def substitutes(self, match: int) -> Flags:
        """By player: fit outfield players who had too little of that match."""
        grid, day = self.grid, self.grid.day(match)
        allowed = np.array([self.plan.decided.get((player, day), np.inf) for player in grid.rows])
        is_held_back = allowed < TOP_UP_SHARE * grid.records.settings.match_length
        was_out = grid.out[:, max(match - _SETTLING_IN_DAYS, 0) : match + 1].any(axis=1)
        is_spared = is_held_back | was_out | self.demands.is_keeper
        is_due = self.played_little(match) & grid.match_day[:, match] & self.is_in_full(match)
        return np.asarray(is_due & ~is_spared)

    def _match_topped_up_on(self, team: int, column: int) -> int | None:
        """If this is the first session after it, and not the eve of the next."""
        days = self.schedule(team)
        for earlier in range(column - 1, max(column - _TOP_UP_WITHIN_DAYS, 0) - 1, -1):
            if days.is_match[earlier]:
                return earlier if days.held[earlier] and days.codes[column] != "MD-1" else None
            if days.kind(earlier) is DayKind.TRAINING:
                break
        return None

    def _examples(self, team: int, monday: int) -> tuple[Ints, Floats]:
        """Training days, and measures by players by those days: what the fit ones did."""
        days, found = self.schedule(team), self.dailies
        first = max(monday - LEARNT_FROM_DAYS, 0)
        columns = first + np.flatnonzero((days.held & ~days.is_match)[first:monday])
        usable = (self.grid.team[:, columns] == team) & self.grid.trained[:, columns]
        usable &= np.isposinf(self._allowed_minutes[:, columns])
        for place, column in enumerate(columns.tolist()):
            if (match := self._match_topped_up_on(team, column)) is not None:
                usable[:, place] &= ~self.played_little(match)
        cells = np.ix_(np.array(self.places), np.arange(len(usable)), columns)
        is_comparable = found.definition[cells] == found.definition[self.places, :, monday, None]
        usable = usable & is_comparable & ~found.is_estimated[cells]
        return columns, np.where(usable, self.actual[..., columns], np.nan)

    def _typed_amounts(self, team: int, monday: int) -> dict[str, Floats]:
        name, day = self.team_names[team], self.grid.day(monday)
        found = {code: np.full(len(self.keys), np.nan) for code in CODES}
        for target in sorted(self.typed, key=lambda typed: typed.first_day):
            is_in_force = target.first_day <= day and target.team in (None, name)
            if is_in_force and target.measure in self.keys:
                amount = np.nan if target.amount is None else target.amount
                found[target.code][self.keys.index(target.measure)] = amount
        return found

    def template(self, team: int, monday: int) -> TeamTemplate:
        if (team, monday) not in self._templates:
            self._templates[team, monday] = self._learn(team, monday)
        return self._templates[team, monday]

    def _learn(self, team: int, monday: int) -> TeamTemplate:
        days, (columns, done) = self.schedule(team), self._examples(team, monday)
        by_day = median(done.transpose(0, 2, 1))
        codes, weekdays = days.codes[columns], days.weekdays[columns]
        is_of_code = (codes == _CODES) | (weekdays == _CODES)
        medians = median(np.where(is_of_code[:, None], by_day, np.nan), _FEWEST_DAYS)
        usual = dict(zip(CODES, medians, strict=True))
        shares = ratio(total(done), total(np.where(np.isnan(done), np.nan, by_day[:, None])))
        is_known = (np.sum(~np.isnan(done), axis=-1) >= _FEWEST_OWN_DAYS) & ~np.isnan(shares)
        otherwise = np.where(self.demands.is_keeper, np.nan, 1.0)
        shares = np.where(is_known, np.minimum(shares, _LARGEST_SHARE), otherwise)
        shares[0] = 1  # Everyone trains for as long as the session lasts.

        full = self.demands.before(monday)
        own, squad = full.values[self.places], full.squad[self.places]
        match = median(squad[:, self.grid.team[:, monday] == team])
        match[0] = self.grid.records.settings.match_length if match[0] > 0 else np.nan
        usual[TOP_UP], typed = TOP_UP_SHARE * match, self._typed_amounts(team, monday)
        goal = np.where(np.isnan(typed[TOP_UP]), usual[TOP_UP], typed[TOP_UP])
        match_shares = np.nan_to_num(ratio(own, squad), nan=1.0)
        match_shares[0] = 1
        return TeamTemplate(usual, typed, shares, match, goal[:, None] * match_shares)

    def left_to_top_up(self, template: TeamTemplate, match: int, last: int) -> Floats:
        """Measures by players: the goal, less what is recorded from the match to that column."""
        done = np.nansum(self.dailies.values[self.places, :, match : last + 1], axis=-1)
        return np.asarray(np.maximum(template.top_up_goals - done, 0))

    def _on_day(self, team: int, monday: int, column: int, as_of: int) -> Floats:
        template = self.template(team, monday)
        amounts = template.amounts(str(self.schedule(team).template_rows[column]))
        usual = amounts[:, None] * template.shares
        found = usual
        if (match := self._match_topped_up_on(team, column)) is not None and match <= as_of:
            is_due = self.substitutes(match) & ~np.isnan(self.actual[..., match])
            left = self.left_to_top_up(template, match, column - 1)
            # The day's usual is that of the starters, so it says nothing of anyone else.
            topped_up = np.where(is_due, np.maximum(usual, np.nan_to_num(left)), np.nan)
            found = np.where(self.played_little(match), topped_up, usual)
        allowed, planned = self._allowed_minutes[:, column], self._planned_minutes[:, column]
        minutes = np.minimum(allowed, np.where(np.isnan(planned), amounts[0], planned))
        is_set = np.isfinite(allowed) | ~np.isnan(planned)
        found = np.where(is_set, usual * ratio(minutes, amounts[:1]), found)
        definition = self.dailies.definition
        is_comparable = definition[self.places, :, column] == definition[self.places, :, monday]
        return np.where(is_comparable & ~np.isnan(allowed), found, np.nan)

    def week(self, monday: int, as_of: int) -> Floats:
        """Measures by players by the seven days. NaN on a day of rest and on a match day.

        A match after the column `as_of` brings no top-ups yet.
        """
        if (monday, as_of) not in self._weeks:
            found = np.full((len(self.keys), self.grid.shape[0], WEEK_DAYS), np.nan)
            for offset, column in enumerate(range(monday, monday + WEEK_DAYS)):
                teams = self.grid.team[:, column]
                for team in np.unique(teams).tolist():
                    if self.schedule(team).kind(column) is DayKind.TRAINING:
                        rows = teams == team
                        found[:, rows, offset] = self._on_day(team, monday, column, as_of)[:, rows]
            found[:, self.demands.minutes[:, monday : monday + WEEK_DAYS] != 0] = np.nan
            self._weeks[monday, as_of] = found
        return self._weeks[monday, as_of]

    def between(self, first: int, last: int) -> Floats:
        """Measures by players by days. The grid must hold the whole of their weeks."""
        start = first - self.grid.day(first).weekday()
        weeks = [
            self.week(monday, monday + WEEK_DAYS) for monday in range(start, last + 1, WEEK_DAYS)
        ]
        return np.concatenate(weeks, axis=-1)[..., first - start : last - start + 1]
