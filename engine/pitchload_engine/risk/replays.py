"""Replay: how a model would have done on the club's own history, each morning as it came."""

from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.advice import Advice
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.ensemble import Ensemble, Forecast
from pitchload_engine.risk.features.exposure import Exposures
from pitchload_engine.risk.features.mornings import at_columns
from pitchload_engine.risk.ladder import Ladder
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.loads import load_metrics
from pitchload_models import calibration, evaluation, hazard
from pitchload_models.decisions import Stakes
from pitchload_models.survival import cumulative_hazard

_SPLIT_SHARES = (0.6, 0.8)


class Replay(Struct, frozen=True, dict=True):
    headline: Ensemble
    model: str
    sessions: Exposures
    probability: Floats
    """NaN where the model had too little to learn from."""
    other_injuries: int
    """Those of the period that came in no session that can be scored."""
    forecast: Forecast | None = None
    """None for a challenger or a baseline on its own, which gives no advice."""

    @cached_property
    def weekly_stakes(self) -> list[tuple[Flags, Stakes]]:
        """Each week's sessions, with what resting and an injury were then thought to cost."""
        assessor, sessions = self.headline.assessor, self.sessions
        mondays = assessor.monday(sessions.columns)
        return [
            (
                week,
                assessor.stakes(
                    sessions.rows[week], sessions.columns[week], sessions.is_match[week]
                ),
            )
            for week in (mondays == monday for monday in np.unique(mondays))
        ]

    @cached_property
    def limits(self) -> Floats:
        """The minutes suggested that morning: infinite with no limit, NaN with no advice.

        Statuses and their caps are left out, since they can be typed after the injury.
        """
        if self.forecast is None:
            return np.full(len(self.probability), np.nan)
        assessor, sessions = self.headline.assessor, self.sessions
        settings, highest_risk = assessor.grid.records.settings, np.empty(len(self.probability))
        for week, stakes in self.weekly_stakes:
            highest_risk[week] = stakes.highest_risk(settings.certainty)
        cells = sessions.rows, sessions.columns, sessions.is_match
        ladder = Ladder(assessor, *cells, self.forecast, highest_risk, settings)
        bounds = (ladder.tightest(*each) for each in enumerate(self.probability.tolist()))
        return np.array([bound.minutes if bound else np.inf for bound in bounds], dtype=float)

    def table(self) -> pd.DataFrame:
        """`injured` is empty for the sessions that cannot be scored."""
        grid, sessions = self.headline.assessor.grid, self.sessions
        names = np.array([player.name for player in grid.records.players.values()], dtype=object)
        days = np.array([grid.day(column) for column in range(grid.shape[1])])
        limits = np.where(np.isinf(self.limits), None, self.limits)  # type: ignore[call-overload]
        return pd.DataFrame(
            {
                "player": names[sessions.rows],
                "date": days[sessions.columns],
                "session_type": np.where(sessions.is_match, "match", "training"),
                "probability": self.probability,
                "injured": np.where(sessions.is_lesson, sessions.injured, np.nan),
                "advice": [
                    Advice.of_limit(limit).value if self.forecast else None for limit in limits
                ],
                "max_minutes": limits.astype(float),
            }
        )


def morning_acwr(assessor: Assessor, rows: Ints, columns: Ints) -> Floats:
    """Of the club's main load, by its chosen method; 1 where it is not known."""
    features, grid = assessor.features, assessor.grid
    acwr = features.load(load_metrics(grid, None)[0]).rolling.acwr(
        grid.records.settings.acwr_method
    )
    return np.nan_to_num(at_columns(acwr, features.last_known)[rows, columns], nan=1.0)


def _by_acwr(headline: Ensemble, rows: Ints, columns: Ints) -> Floats:
    """Scaled by the sport's risk in a typical session, so that it ranks as ACWR itself does."""
    rates = headline.assessor.prior.base_rates
    length = headline.assessor.grid.records.settings.match_length
    typical = (rates["match"] + 4 * rates["training"]) / 5 * length
    return -np.expm1(-typical * morning_acwr(headline.assessor, rows, columns))


def replay(headline: Ensemble, model: str, first: date, progress: Progress) -> Replay:
    """To the last day of the headline's grid, with weights refitted for each Monday."""
    assessor = headline.assessor
    sessions = assessor.exposures.take(assessor.exposures.columns >= assessor.grid.column(first))
    cells = sessions.rows, sessions.columns, sessions.is_match
    minutes = assessor.features.usual_minutes(*cells)
    forecast = None
    if model == "headline":
        forecast = headline.forecast(*cells, progress)
        probability = forecast.probability(minutes)
    elif model == "hazard":
        uncalibrated = np.tile(calibration.Beta(), (len(minutes), 1))
        forecast = Forecast(assessor.assess(*cells), [], headline.xgbse.bin_minutes, uncalibrated)
        probability = hazard.probability(forecast.hazard.log_hazard, minutes)
    elif model == "acwr":
        probability = _by_acwr(headline, *cells[:2])
    else:
        rates = headline.challengers[model].rates(
            *cells, assessor.monday(sessions.columns), progress
        )
        probability = -np.expm1(-cumulative_hazard(rates, headline.xgbse.bin_minutes, minutes))
    elsewhere = assessor.features.outcomes.elsewhere >= assessor.grid.column(first)
    return Replay(headline, model, sessions, probability, int(elsewhere.sum()), forecast)


def _fitted_on(headline: Ensemble, model: str, train: Flags) -> Floats | None:
    """The risk of every logged session, from a model that saw only some of them."""
    assessor, sessions = headline.assessor, headline.assessor.training_sessions
    minutes = assessor.features.usual_minutes(sessions.rows, sessions.columns, sessions.is_match)
    if model == "acwr":
        return _by_acwr(headline, sessions.rows, sessions.columns)
    if model in headline.nets:
        return hazard.probability(
            headline.net_challengers[model].training_log_hazards(train), minutes
        )
    if model != "xgbse":
        return hazard.probability(assessor.training_terms @ assessor.fit_on(train).mean, minutes)
    fitted = headline.xgbse.fit_on(train)
    return (
        -np.expm1(
            -cumulative_hazard(
                fitted.rates(headline.xgbse.training_sessions), fitted.bin_minutes, minutes
            )
        )
        if fitted
        else None
    )


def month_splits(
    headline: Ensemble, model: str, first: date, repeats: int, progress: Progress
) -> pd.DataFrame:
    """The paper's check: whole months dealt at random to training, calibration and testing.

    Later months help to predict earlier ones, so this flatters a model beside a replay.
    """
    grid, sessions = headline.assessor.grid, headline.assessor.training_sessions
    months = np.array(
        [grid.day(column).year * 12 + grid.day(column).month for column in range(grid.shape[1])]
    )[sessions.columns]
    within = sessions.columns >= grid.column(first)
    distinct, chance, scores = np.unique(months[within]), np.random.default_rng(0), []
    for done in range(repeats):
        progress(done, repeats, "Splitting by months")
        parts = np.split(
            chance.permutation(distinct), [round(share * len(distinct)) for share in _SPLIT_SHARES]
        )
        train, tune, test = (within & np.isin(months, part) for part in parts)
        risk = _fitted_on(headline, model, train) if sessions.injured[test].any() else None
        if risk is not None:
            calibrated = calibration.calibrate(
                risk[test], np.array(calibration.fit_beta(risk[tune], sessions.injured[tune]))
            )
            found = evaluation.measures(calibrated, sessions.injured[test], sessions.is_match[test])
            scores.append(
                {name: measure(np.ones(len(calibrated))) for name, measure in found.items()}
            )
    return pd.DataFrame(scores)
