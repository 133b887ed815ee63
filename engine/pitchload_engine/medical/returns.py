"""When an injured player is likely to be back, from what was known on a given morning."""

from datetime import date, timedelta

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.diagnoses import Diagnosis, recognise
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.records import Records
from pitchload_models.returns import CaseKind, Cases, ReturnModel, load_length_prior


class ReturnForecast(Struct, frozen=True, kw_only=True):
    """The days by which 10, 50 and 90% of such cases are back. Each is after the morning."""

    early: date
    likely: date
    late: date
    diagnosis: Diagnosis | None
    """None where the forecast rests on the body area alone, or on injuries of every kind."""
    league_cases: int
    """Cases of this diagnosis and body area behind the shipped figures."""
    club_cases: int
    """The club's own closed cases, of any kind, that have moved them."""


def case_kind(diagnosis_text: str | None, body_area: str | None) -> CaseKind:
    diagnosis = recognise(diagnosis_text, body_area)
    if diagnosis is None:
        return CaseKind(body_area or "")
    return CaseKind(diagnosis.body_area or body_area or "", diagnosis.nature, diagnosis.key)


def known_cases(injuries: list[Injury], day: date) -> Cases:
    """The time-loss injuries up to that morning. A later return is not yet known."""
    cases = sorted(
        (
            injury
            for injury in injuries
            if injury.tracks_return and injury.injury_date < day and injury.days_lost != 0
        ),
        key=lambda injury: injury.injury_date,
    )
    onsets = np.array([injury.injury_date.toordinal() for injury in cases], dtype=float)
    returns = np.array([(injury.return_date or date.max).toordinal() for injury in cases])
    return Cases(
        [case_kind(injury.diagnosis, injury.body_area) for injury in cases],
        day.toordinal() - onsets,
        np.where(returns <= day.toordinal(), returns - onsets, np.nan),
    )


def _without_unclosed(records: Records, day: date) -> list[Injury]:
    """An open case whose player has since played a match says nothing about how long cases last."""
    sessions = records.sessions
    matches = sessions[
        (sessions["session_type"] == SessionType.MATCH)
        & (sessions["played_minutes"] > 0)
        & (sessions["day"] < day.toordinal())
    ]
    last_match = matches.groupby("player_id")["day"].max().to_dict()
    return [
        injury
        for injury in records.injuries
        if (injury.return_date or date.max) <= day
        or last_match.get(injury.player_id, 0) <= injury.injury_date.toordinal()
    ]


def forecast_returns(records: Records, injuries: list[Injury], day: date) -> list[ReturnForecast]:
    """One for each of `injuries`, which are taken to be open on the morning of `day`."""
    prior, cases = load_length_prior(), known_cases(_without_unclosed(records, day), day)
    model, forecasts = ReturnModel(prior, cases), []
    for injury in injuries:
        kind = case_kind(injury.diagnosis, injury.body_area)
        early, likely, late = (
            injury.injury_date + timedelta(days=length)
            for length in model.forecast(kind, (day - injury.injury_date).days)
        )
        forecasts.append(
            ReturnForecast(
                early=early,
                likely=likely,
                late=late,
                diagnosis=recognise(injury.diagnosis, injury.body_area),
                league_cases=prior.cases_of(kind),
                club_cases=int(np.isfinite(cases.lengths).sum()),
            )
        )
    return forecasts
