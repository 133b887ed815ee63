"""From a forecast to estimates with advice: what the briefing and the plan both show."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.advice import Advice, Rung, Tier
from pitchload_engine.domain.briefing import Curve, Estimate
from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.text import count
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.ensemble import Forecast
from pitchload_engine.risk.ladder import Bound, Ladder
from pitchload_engine.risk.reasons import Explainer
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_models.decisions import Stakes

_ORDINALS = ("First", "Second", "Third", "Fourth")
_REASONS_GIVEN = 2
_FEWEST_SESSIONS = 5
_CURVE_POINTS = 61


def _named(injury: Injury) -> str:
    diagnosis = recognise(injury.diagnosis, injury.body_area)
    if not injury.diagnosis or (injury.body_area and not (diagnosis and diagnosis.body_area)):
        return injury.label
    return injury.diagnosis


def _on_the_ramp(step: Bound) -> str:
    absence = step.absence
    assert absence is not None
    days = count(absence.back - absence.onset - 1, "day")
    return f"{_ORDINALS[step.matches_since]} match back after {days} out ({_named(absence.injury)})"


def tier_of(times_usual: float, tiers: dict[str, float]) -> Tier:
    # By the figure as it is shown, so that "2.0 times" never has two tiers.
    reached = (tier for tier in (Tier.HIGH, Tier.RAISED) if round(times_usual, 1) >= tiers[tier])
    return next(reached, Tier.USUAL)


class Asked(NamedTuple):
    """A session to estimate. The last two are as in `Ladder.tightest`."""

    place: int
    """Among the advisor's sessions."""
    minutes: float
    squad_minutes: float
    """Those of the usual risk, with which this one is compared."""
    staff_cap: float | None = None
    planned_matches: Collection[int] = ()


class Advisor(Struct, frozen=True, dict=True):
    """For a set of planned sessions. Nothing is fitted here, so it answers at once."""

    assessor: Assessor
    rows: Ints
    columns: Ints
    is_match: Flags
    forecast: Forecast
    match_value: float | None = None
    certainty: float | None = None
    session_minutes: float | None = None
    """The length of the session for everyone, in place of the usual."""

    @cached_property
    def stakes(self) -> Stakes:
        return self.assessor.stakes(self.rows, self.columns, self.is_match, self.match_value)

    @cached_property
    def ladder(self) -> Ladder:
        settings = self.assessor.grid.records.settings
        certainty = settings.certainty if self.certainty is None else self.certainty
        return Ladder(
            self.assessor,
            self.rows,
            self.columns,
            self.is_match,
            self.forecast,
            self.stakes.highest_risk(certainty),
            settings,
            self.session_minutes,
        )

    @cached_property
    def usual_minutes(self) -> Floats:
        return self.assessor.features.usual_minutes(self.rows, self.columns, self.is_match)

    @cached_property
    def squad_minutes(self) -> Floats:
        return self.assessor.features.squad_minutes(self.columns, self.is_match)

    def explainer(self, index: int) -> Explainer:
        row = int(self.rows[index])
        absences = self.assessor.grid.absences_by_row[row]
        return Explainer(self.assessor, row, int(self.columns[index]), absences)

    def curves(self, places: Sequence[int], longest: Sequence[float]) -> list[Curve]:
        minutes = np.linspace(0, longest, _CURVE_POINTS, axis=1)
        forecast = self.forecast.take(np.repeat(np.array(places, np.int64), _CURVE_POINTS))
        figures = forecast.figures(minutes.ravel(), minutes.ravel()).reshape(4, *minutes.shape)
        return list(map(Curve, minutes, *figures))

    def _above_the_ceiling(self, index: int, planned_matches: Collection[int]) -> str:
        """A return comes first, whatever its weight: it is what a physio will look for."""
        full, times = self.ladder.full_minutes[index], self.ladder.times_ordinary[index]
        reasons = self.explainer(index).reasons(
            self.forecast.hazard.reasons[index], full, full, times, is_usual=False
        )
        raising = [reason.text for reason in reasons if reason.factor > 1]
        returns = [text for text in raising if text.startswith("Back from")]
        causes = [text for text in raising if text not in returns]
        if step := self.ladder.ramp(index, planned_matches):
            returns = [_on_the_ramp(step)]
        told = [*returns, *causes][:_REASONS_GIVEN] or ["Several small factors add up"]
        return ". ".join([*told, f"Minute for minute, {times:.1f} times an ordinary player's risk"])

    def _caveat(self, index: int) -> str:
        grid, column = self.assessor.grid, self.columns[index]
        if self._first_injury > column:
            return "With no injuries on record, this rests on little but minutes, age and position"
        sessions = int(np.count_nonzero(grid.trained[self.rows[index], :column]))
        if sessions < _FEWEST_SESSIONS:
            return f"It rests on only {count(sessions, 'session')} of their own"
        return ""

    @cached_property
    def _first_injury(self) -> float:
        return min((absence.onset for absence in self.assessor.grid.absences), default=np.inf)

    def _why(
        self, index: int, bound: Bound, rest_certainty: float, planned_matches: Collection[int]
    ) -> str:
        if bound.rung is Rung.RAMP:
            return _on_the_ramp(bound)
        if bound.rung is Rung.CEILING:
            return self._above_the_ceiling(index, planned_matches)
        if bound.rung is Rung.STAFF:
            return "Set by staff, in the player's status"
        return (
            "Taking part is likely to cost more days through injury than this session is worth "
            f"({rest_certainty:.0%} certain)"
        )

    def _figures(self, sessions: Sequence[Asked]) -> tuple[Ints, Floats]:
        places = np.array([asked.place for asked in sessions], dtype=np.int64)
        minutes = np.array([(asked.minutes, asked.squad_minutes) for asked in sessions], float)
        return places, self.forecast.take(places).figures(*minutes.reshape(-1, 2).T)

    def limits(self, sessions: Sequence[Asked]) -> list[float | None]:
        bounds = (
            self.ladder.tightest(asked.place, risk, asked.staff_cap, asked.planned_matches)
            for asked, risk in zip(sessions, self._figures(sessions)[1][0].tolist(), strict=True)
        )
        return [bound.minutes if bound else None for bound in bounds]

    def estimates(self, sessions: Sequence[Asked]) -> list[Estimate]:
        places, figures = self._figures(sessions)
        certainties = self.stakes.certainty(figures[0], places)
        return list(map(self._estimate, sessions, figures.T.tolist(), certainties.tolist()))

    def _estimate(self, asked: Asked, figures: list[float], certainty: float) -> Estimate:
        index, minutes, squad_minutes, staff_cap, planned_matches = asked
        probability, low, high, usual = figures
        bound = self.ladder.tightest(index, probability, staff_cap, planned_matches)
        limit = bound.minutes if bound else None
        return Estimate(
            minutes=minutes,
            probability=probability,
            low=low,
            high=high,
            times_usual=probability / usual,
            tier=tier_of(probability / usual, self.assessor.prior.tiers),
            advice=Advice.of_limit(limit),
            rest_certainty=certainty,
            max_minutes=limit,
            reasons=self.explainer(index).reasons(
                self.forecast.hazard.reasons[index],
                minutes,
                squad_minutes,
                probability / usual,
                is_usual=abs(minutes - self.usual_minutes[index]) < 1,
            ),
            limit_reason=self._why(index, bound, certainty, planned_matches) if bound else "",
            rung=bound.rung if bound else None,
            caveat="" if bound and bound.rung in (Rung.STAFF, Rung.RAMP) else self._caveat(index),
        )
