"""The hazard model's terms. Each is what was known that morning, and 0 where nothing is."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features import daily_terms
from pitchload_engine.risk.features.catalogue import (
    IN_TRAINING,
    LOAD_TERMS,
    RETURN_HALF_LIVES,
    TERMS,
    Applies,
)
from pitchload_engine.risk.features.mornings import Term, as_term, yesterday
from pitchload_engine.risk.features.selection import Selection
from pitchload_engine.workload.grid import Absence, Flags, Ints, latest, team_totals
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.rolling import decayed, ratio

# A history term is measured from what an ordinary player would have gathered over the period
# that the log covers. So no log gives 0, and a clean record gives less than 0.
_ORDINARY_INJURIES_PER_DAY = 1 / 300
_ORDINARY_MUSCLE_INJURIES_PER_DAY = 1 / 700
_ORDINARY_DAYS_LOST = 10.0
_LONGEST_COUNTED_ABSENCE = 90
_FRAILTY_PRIOR_INJURIES = 4.0
_CLUB_PRIOR_INJURIES = 3.0
_TEAM_PRIOR_INJURIES = 5.0
_REFERENCE_AGE = 26.0
_FRESH_DAYS = 14
_MOSTLY_MUSCLE = ("thigh", "groin", "lower leg")


def is_muscle_injury(absence: Absence) -> bool:
    """Without contact. With no tissue and no diagnosis on record, the body area decides."""
    injury = absence.injury
    diagnosis = recognise(injury.diagnosis, injury.body_area)
    tissue = injury.tissue or (diagnosis.tissue if diagnosis else None)
    if tissue or diagnosis:
        is_blow = diagnosis is not None and diagnosis.nature == "contusion"
        return absence.is_outcome and tissue == "muscle" and not is_blow
    return absence.is_outcome and injury.body_area in _MOSTLY_MUSCLE


def _weeks_lost(absence: Absence) -> float:
    return min(absence.back - absence.onset - 1, _LONGEST_COUNTED_ABSENCE) / 7


class Features(Workload, frozen=True, eq=False, dict=True):
    base_rates: dict[str, float]
    """The sport's injuries per minute of `match` and of `training`."""

    @cached_property
    def selection(self) -> Selection:
        return Selection.of(self.grid, self.minutes[True][0])

    @cached_property
    def _before_data(self) -> Flags:
        """By day: whether the club's sessions had yet to begin."""
        return np.asarray(~self.grid.has_joined.any(axis=0))

    def _histories(self) -> Iterator[tuple[str, Term]]:
        grid, ordinary = self.grid, _ORDINARY_INJURIES_PER_DAY
        ended = [past for past in grid.absences if past.back < grid.shape[1] and past.is_time_loss]
        rows, backs = np.array([(past.row, past.back) for past in ended], int).reshape(-1, 2).T
        watched = (grid.has_joined | self._before_data) & self.outcomes.logged
        first_days, *longer = RETURN_HALF_LIVES
        kinds: dict[str, tuple[Callable[[Absence], float], float, float]] = {
            # The first days back are riskier only after an injury without contact.
            f"return_{first_days}": (lambda past: past.is_outcome, ordinary, first_days),
            **{f"return_{days}": (lambda past: 1, ordinary, days) for days in longer},
            "days_lost": (_weeks_lost, ordinary * _ORDINARY_DAYS_LOST / 7, 180),
            "muscle_injuries": (is_muscle_injury, _ORDINARY_MUSCLE_INJURIES_PER_DAY, 365),
        }
        for name, (weight, per_day, half_life) in kinds.items():
            weights = np.array(list(map(weight, ended)), dtype=float)
            given = (rows, backs), weights, watched, per_day, half_life
            yield name, grid.kept.get(daily_terms.history, *given, name=name)

    @cached_property
    def _injuries_and_expected(self) -> tuple[Floats, Floats]:
        """Each day's injuries in routine sessions, and those that their minutes bring on average.

        Before the club's sessions begin, every injury is set against an ordinary day's.
        """
        grid, outcomes = self.grid, self.outcomes
        observed = grid.placed.total(outcomes.injured & outcomes.is_routine)
        for absence in grid.absences:
            if absence.onset >= 0 and self._before_data[absence.onset]:
                observed[absence.row, absence.onset] += absence.is_outcome
        kinds = grid.sessions["session_type"]
        rates = sum((kinds == kind).to_numpy() * rate for kind, rate in self.base_rates.items())
        expected = grid.placed.total(rates * self.exposure_minutes * outcomes.is_routine)
        expected += self._before_data * _ORDINARY_INJURIES_PER_DAY
        return observed * outcomes.logged, expected * outcomes.logged

    @cached_property
    def _frailty(self) -> list[Floats]:
        """The shape and the rate of each player's gamma posterior.

        It is against the club's own rate. Against the sport's, a club that logs many injuries
        would have them counted twice, and its newcomers would look sturdy.
        """
        observed, expected = self._injuries_and_expected
        club_observed, club_expected = (
            _CLUB_PRIOR_INJURIES + np.cumsum(values.sum(axis=0) * ~self._before_data)
            for values in (observed, expected)
        )
        so_far = observed.cumsum(axis=1), expected.cumsum(axis=1) * club_observed / club_expected
        return [_FRAILTY_PRIOR_INJURIES + yesterday(values) for values in so_far]

    def _team_rate(self) -> Floats:
        """Injuries against those expected for the player's team, over the same for all teams."""
        team = self.grid.team
        observed, expected = (
            decayed(team_totals(team, values), 180) for values in self._injuries_and_expected
        )
        overall = ratio(observed.sum(axis=0), expected.sum(axis=0))
        rates = (_TEAM_PRIOR_INJURIES + observed) / (_TEAM_PRIOR_INJURIES + expected * overall)
        return yesterday(np.log(rates)[team, np.arange(team.shape[1])])

    @cached_property
    def last_known(self) -> Ints:
        """For each morning, the column of the squad's last session; -1 if that was not recent.

        Days since then are not yet known to be rest: the export may simply be late.
        """
        last = yesterday(latest(self.grid.squad_day).astype(float), -1).astype(np.int64)
        return np.where(np.arange(self.grid.shape[1]) - last <= _FRESH_DAYS, last, -1)

    @cached_property
    def age(self) -> Floats:
        players = self.grid.records.players.values()
        born = np.array(
            [p.birthday.toordinal() if p.birthday else np.nan for p in players], dtype=float
        )
        days = self.grid.first_day + np.arange(self.grid.shape[1])
        return np.asarray((days - born[:, None]) / 365.25)

    def _late_season(self) -> Floats:
        """By day: rises by 1 from the season's 28th week to its 44th, and averages about 0."""
        days = np.datetime64(self.grid.day(0)) + np.arange(self.grid.shape[1]).astype("m8[D]")
        months = days.astype("datetime64[M]")
        into_season = (months.astype(int) + 1 - self.grid.records.settings.season_start) % 12
        began = months - into_season.astype("m8[M]")
        weeks = (days - began).astype(int) / 7
        return np.asarray(np.clip((weeks - 28) / 16, 0, 1) - 0.25)

    @cached_property
    def terms(self) -> dict[str, Term]:
        """By name: players by mornings."""
        grid, terms = self.grid, dict(self._histories()) | self.selection.terms

        def keep(name: str, values: Floats) -> None:
            terms[name] = as_term(np.broadcast_to(values, grid.shape))

        keep("match", np.ones(1))
        keep("training", np.ones(1))
        keep("late_season", self._late_season())
        players, sport = grid.records.players.values(), grid.records.settings.sport
        in_goal = np.array([is_goalkeeper(player.position, sport) for player in players], float)
        keep("goalkeeper", in_goal[:, None])
        keep("frailty", np.log(self._frailty[0] / self._frailty[1]))
        keep("team_rate", self._team_rate())
        usual, squad = self.minutes[True]
        cameo = 0.04 * grid.records.settings.match_length
        keep("usual_minutes", np.log((usual + cameo) / (squad + cameo)))
        shortfall = np.log(
            (self.selection.last_match_minutes + 1.5 * cameo) / (usual + 1.5 * cameo)
        )
        keep("last_match", np.clip(shortfall, -1, 1))
        keep("age", np.clip((self.age - _REFERENCE_AGE) / 5, -2, 3))
        for metric in filter(grid.placed.has_metric, LOAD_TERMS):
            load = self.load(metric), self.last_known
            terms[f"load_{metric}"] = grid.kept.get(daily_terms.load_ratio, *load, name=metric)
        answers, days = grid.records.wellness, range(grid.first_day, grid.first_day + grid.shape[1])
        for item in answers["item"].unique():
            given = answers, item, grid.rows, days
            terms[f"wellness_{item}"] = grid.kept.get(daily_terms.wellness, *given, name=item)
        return terms

    def each(self, names: Sequence[str], rows: Ints, columns: Ints) -> Iterator[np.ndarray]:
        """Each named term on those mornings, whatever the kind of session, as float32."""
        cells, unknown = rows * self.grid.shape[1] + columns, np.zeros(len(rows), np.float32)
        for name in names:
            known = self.terms.get(name.removesuffix(IN_TRAINING))
            yield unknown if known is None else np.take(known, cells)

    def values(self, names: Sequence[str], rows: Ints, columns: Ints) -> Floats:
        """Mornings by the named terms."""
        values = np.empty((len(rows), len(names)), order="F")
        for index, term in enumerate(self.each(names, rows, columns)):
            values[:, index] = term
        return values

    def matrix(self, rows: Ints, columns: Ints, is_match: Flags) -> Floats:
        """Sessions by TERMS, with 0 where a term does not apply to that kind of session."""
        matrix = self.values(list(TERMS), rows, columns)
        for index, term in enumerate(TERMS.values()):
            if term.applies != Applies.ALWAYS:
                matrix[:, index] *= is_match == (term.applies == Applies.IN_MATCHES)
        return matrix

    def frailty_variance(self, rows: Ints, columns: Ints) -> Floats:
        """How unsure the frailty term is: a gamma posterior's squared relative spread."""
        return 1 / self._frailty[0][rows, columns]
