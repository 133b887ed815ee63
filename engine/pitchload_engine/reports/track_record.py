"""A replay's scores, always beside chance, session type alone and ACWR."""

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.model_names import MODELS
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.limit_record import LimitRecord, limit_records, limits_in_words
from pitchload_engine.risk.ensemble import RENEWAL_DAYS
from pitchload_engine.risk.features.exposure import Exposures
from pitchload_engine.risk.features.survival import LABELS
from pitchload_engine.risk.replays import Replay, morning_acwr
from pitchload_engine.workload.grid import Flags
from pitchload_models import decisions, evaluation, survival
from pitchload_models.calibration import FEWEST_TO_CALIBRATE, FEWEST_TO_WEIGH, Beta
from pitchload_models.evaluation import Figure, Ranking

MEASURES = {
    "auc": "AUC",
    "auc_within_type": "AUC within session type",
    "average_precision": "Average precision",
    "brier": "Brier score",
    "calibration_error": "Calibration error",
}
BASELINES = ("Session type alone", "ACWR", "Chance")
_MEANINGLESS = dict.fromkeys(BASELINES, ("calibration_error",)) | {
    "ACWR": ("brier", "calibration_error")
}
CERTAINTIES = np.linspace(0.05, 0.95, 19)


class Scores(Struct, frozen=True):
    """Each dictionary has the model first, then the baselines."""

    sessions: Exposures
    probability: dict[str, Floats]
    """ACWR is a ranking and no probability, so it is not here."""
    rankings: dict[str, Ranking]
    figures: dict[str, dict[str, Figure]]
    gain: dict[str, Floats]
    """Availability gain at each of CERTAINTIES; the baselines rest as many sessions."""


class TrackRecord(Struct, frozen=True):
    plainly: list[str]
    scores: Scores | None
    """None with too few injuries to tell."""
    importance: list[tuple[str, float, bool]]
    """XGBSE's features: label, share of gain, whether among the 95% selected."""
    first_day: int
    limits: list[LimitRecord]


def _stakes(replay: Replay, scored: Flags) -> tuple[Floats, Floats, Floats]:
    """For each scored session: the certainty that rest pays, its cost, and what an injury cost."""
    grid, sessions, risk = replay.headline.assessor.grid, replay.sessions, replay.probability
    lost: dict[tuple[int, int], int] = {}
    for absence in grid.absences:
        if absence.is_outcome:
            cell = absence.row, absence.onset
            lost[cell] = max(
                lost.get(cell, 0), min(absence.back, grid.shape[1]) - absence.onset - 1
            )
    days_lost = np.zeros(len(risk))
    days_lost[sessions.injured] = [
        lost[cell]
        for cell in zip(
            sessions.rows[sessions.injured], sessions.columns[sessions.injured], strict=True
        )
    ]
    certainty, resting, saved = np.empty((3, len(risk)))
    for week, stakes in replay.weekly_stakes:
        certainty[week], resting[week] = stakes.certainty(risk[week]), stakes.resting
        saved[week] = stakes.schedule.cost_of(days_lost[week], stakes.match_value)
    return certainty[scored], resting[scored], saved[scored]


def _gain_of_top(scores: Floats, worth: Floats, alerts: list[int]) -> Floats:
    """Resting so many of the highest scores; ties share the rests out."""
    levels = np.unique(-scores, return_inverse=True)[1]
    rested, gained = (np.cumsum(np.r_[0, np.bincount(levels, each)]) for each in (None, worth))
    return np.asarray(np.interp(alerts, rested, gained))


def _alerts_in_words(
    opening: str, alerts: Flags, injured: Flags, rankings: dict[str, Ranking]
) -> str:
    caught, number = int((alerts & injured).sum()), int(alerts.sum())
    if not number:
        return (
            f"{opening} 0 times, so it missed all "
            f"{count(int(injured.sum()), 'injury', 'injuries')}."
        )
    by_type, by_acwr, by_chance = (
        f"{rankings[name].caught(number):.1f}".removesuffix(".0") for name in BASELINES
    )
    return (
        f"{opening} {count(number, 'time')}; {caught} of those were injury days; "
        f"missed {int(injured.sum()) - caught}.\n"
        f"With as many alerts, chance would have caught {by_chance}, session type alone {by_type} "
        f"and ACWR {by_acwr}."
    )


def _standing_in_words(replay: Replay) -> tuple[str, list[tuple[str, float, bool]]]:
    headline = replay.headline
    renewal = headline.assessor.period_start(headline.assessor.grid.shape[1] - 1, RENEWAL_DAYS)
    shares = headline.xgbse.importance(renewal) if replay.model in ("headline", "xgbse") else None
    importance = []
    if shares is not None:
        kept = survival.selected(shares)
        importance = [
            (LABELS[i], float(shares[i]), i in kept) for i in np.argsort(-shares) if shares[i]
        ]
    if replay.model != "headline":
        return "", importance
    blend_weights = headline.blend_weights(renewal)
    earned = [
        f"{MODELS[name].removesuffix(' alone').replace('The', 'the')} has earned {weight:.0%} of it"
        for name, weight in blend_weights.weights.items()
        if weight
    ]
    blend = " and ".join(earned) or (
        "no challenger has beaten the hazard model here"
        if blend_weights.injuries >= FEWEST_TO_WEIGH
        else f"challengers need {FEWEST_TO_WEIGH} injuries in two years to compete"
    )
    calibrated = (
        "it is calibrated to this club"
        if blend_weights.beta != Beta()
        else "it has needed no calibration"
        if blend_weights.injuries >= FEWEST_TO_CALIBRATE
        else f"calibration starts at {FEWEST_TO_CALIBRATE} injuries in two years"
    )
    told = f"Today's estimate: {blend}, and {calibrated}."
    if len(blend_weights.kinds) == 1 and (earned or blend_weights.beta != Beta()):
        own, other = ("matches", "training") if blend_weights.kinds[0] else ("training", "matches")
        told += f" That is for {own}: the hazard model alone speaks for {other}."
    return told, importance


def track_record(replay: Replay) -> TrackRecord:
    grid = replay.headline.assessor.grid
    scored = replay.sessions.is_lesson & ~np.isnan(replay.probability)
    sessions, risk = replay.sessions.take(scored), replay.probability[scored]
    injured, injuries = sessions.injured, int(sessions.injured.sum())
    blend_weights, importance = _standing_in_words(replay)
    limits, plainly = limit_records(replay, scored), []
    if replay.other_injuries:
        plainly.append(
            f"Not scored: {count(replay.other_injuries, 'other injury', 'other injuries')} from "
            "outside the sessions that the club routinely records. "
            "Every injury still counts in its player's history."
        )
    if silent := int(np.isnan(replay.probability).sum()):
        plainly.append(
            f"For {count(silent, 'session')} this model had too few earlier injuries to learn from."
        )
    if not evaluation.FEWEST_INJURIES <= injuries < len(risk):
        told = (
            f"Not enough data to judge: {count(injuries, 'injury', 'injuries')} in "
            f"{count(len(risk), 'session')} that the injury log covers. "
            f"It takes at least {evaluation.FEWEST_INJURIES}, and about 50 to tell models apart. "
            "Earlier seasons' exports and injury logs would add to them."
        )
        return TrackRecord(
            [told, *limits_in_words(limits), *plainly, *filter(None, [blend_weights])],
            None,
            importance,
            grid.first_day,
            limits,
        )

    # The baselines are given the period's own injury rates, which only flatters them.
    by_type = np.where(
        sessions.is_match,
        *(
            injured[kind].sum() / max(kind.sum(), 1)
            for kind in (sessions.is_match, ~sessions.is_match)
        ),
    )
    name = MODELS[replay.model]
    scores = dict(
        zip(
            (name, *BASELINES),
            (
                risk,
                by_type,
                morning_acwr(replay.headline.assessor, sessions.rows, sessions.columns),
                np.full(len(risk), injured.mean()),
            ),
            strict=True,
        )
    )
    rankings = {model: Ranking(values, injured) for model, values in scores.items()}
    figures = {}
    for model, values in scores.items():
        wanted = evaluation.measures(values, injured, sessions.is_match)
        kept = {
            key: measure
            for key, measure in wanted.items()
            if key not in _MEANINGLESS.get(model, ())
        }
        figures[model] = evaluation.with_intervals(kept, sessions.rows)

    certainty, resting, saved = _stakes(replay, scored)
    rests = [certainty > level for level in CERTAINTIES]
    gain = {
        name: np.array([decisions.availability_gain(rested, saved, resting) for rested in rests])
    }
    gain |= {
        model: _gain_of_top(scores[model], saved - resting, [int(r.sum()) for r in rests])
        for model in BASELINES
    }
    top_tenth = np.zeros(len(risk), dtype=bool)
    top_tenth[np.argsort(-risk, kind="stable")[: round(len(risk) / 10)]] = True
    span = " to ".join(day_text(grid.day(column)) for column in sessions.columns[[0, -1]])
    plainly = [
        f"{span}: {count(len(risk), 'session')} and {count(injuries, 'injury', 'injuries')}, "
        f"where it expected {risk.sum():.0f}.",
        *limits_in_words(limits),
        _alerts_in_words(
            "Its riskiest tenth of sessions would have raised a flag", top_tenth, injured, rankings
        ),
        *plainly,
        *filter(None, [blend_weights]),
    ]
    probability = {model: values for model, values in scores.items() if model != "ACWR"}
    return TrackRecord(
        plainly,
        Scores(sessions, probability, rankings, figures, gain),
        importance,
        grid.first_day,
        limits,
    )


def figure_text(measure: str, figure: Figure | None) -> str:
    if figure is None or np.isnan(figure.value):
        return "–"
    digits = 2 if measure.startswith("auc") else 3 if measure == "average_precision" else 4
    return f"{figure.value:.{digits}f} ({figure.low:.{digits}f}–{figure.high:.{digits}f})"


def figure_rows(scores: Scores) -> list[list[str]]:
    """A row for each measure, and a column for the model and each baseline."""
    return [
        [label, *(figure_text(measure, found.get(measure)) for found in scores.figures.values())]
        for measure, label in MEASURES.items()
    ]
