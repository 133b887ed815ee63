"""Each injury as it stood on a morning: whether it is open, and when the player may be back."""

from datetime import date

import pandas as pd

from pitchload_engine.domain.cases import Case, ReturnEstimate
from pitchload_engine.domain.concussion import StandDown, stand_down
from pitchload_engine.domain.injuries import Injury, as_it_stood
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count
from pitchload_engine.medical.returns import ReturnForecast, forecast_returns
from pitchload_engine.workload.availability import (
    availability,
    awaiting_sign_off,
    in_force,
    keeping_out,
)

_COLUMNS = [
    "player", "injury_date", "diagnosis", "days_out", "return_early", "return_likely",
    "return_late", "stage", "expected_return", "body_area", "side", "fixtures_missed",
    "stand_down_ends", "basis",
]  # fmt: skip


def _basis(injury: Injury, forecast: ReturnForecast) -> str:
    if forecast.diagnosis and forecast.league_cases:
        reported = count(forecast.league_cases, "reported case")
        source = f"{reported} of this diagnosis in men's professional football"
    elif forecast.diagnosis:
        source = "reported cases of similar injuries in men's professional football"
    else:
        kind = f"{injury.body_area} injuries" if injury.body_area else "injuries of every kind"
        source = f"{kind} in men's professional football (a listed diagnosis would say more)"
    own = f", the club's {count(forecast.club_cases, 'closed case')}" if forecast.club_cases else ""
    return f"From {source}{own} and the days already gone. It knows nothing of grade or scans."


def _estimate(injury: Injury, forecast: ReturnForecast, held: StandDown | None) -> ReturnEstimate:
    floor, basis = date.min, _basis(injury, forecast)
    if held and held.ends > forecast.early:
        floor, basis = held.ends, f"{basis} No date is before the stand-down ends."
    early, likely, late = (max(d, floor) for d in (forecast.early, forecast.likely, forecast.late))
    return ReturnEstimate(early=early, likely=likely, late=late, basis=basis)


def _with_fixtures(case: Case, records: Records) -> Case:
    if case.forecast is None:
        return case
    is_current = case.expected is not None and case.expected >= case.day
    back = case.expected if case.expected and is_current else case.forecast.likely
    last = back if is_current else case.forecast.late
    ahead = [
        fixture
        for day, fixture in records.teams.fixtures_of(case.player.id).items()
        if day >= case.day and day > case.injury.injury_date
    ]
    return replace(
        case,
        fixtures_missed=tuple(fixture for fixture in ahead if fixture.day < back),
        fixtures_in_doubt=tuple(fixture for fixture in ahead if back <= fixture.day < last),
    )


def cases_on(records: Records, injuries: list[Injury], day: date) -> list[Case]:
    """One for each of `injuries`, open or closed."""
    out = [injury for injury in keeping_out(records, day) if injury in injuries]
    forecasts = dict(zip(out, forecast_returns(records, out, day), strict=True)) if out else {}
    statuses, cases = in_force(records), []
    for injury in injuries:
        held, estimate, expected = stand_down(injury, records.settings), None, None
        if injury in forecasts:
            estimate = _estimate(injury, forecasts[injury], held)
            expected = availability(records, statuses, injury.player_id, day, [injury]).return_to
        elif held and held.holds_on(day):
            basis = "The day on which the stand-down ends."
            estimate = ReturnEstimate(
                early=held.ends, likely=held.ends, late=held.ends, basis=basis
            )
        case = Case(
            player=records.players[injury.player_id],
            injury=as_it_stood(injury, day),
            day=day,
            is_open=estimate is not None,
            stand_down=held,
            expected=expected,
            forecast=estimate,
        )
        cases.append(_with_fixtures(case, records))
    return cases


def open_injuries(records: Records, day: date) -> list[Injury]:
    """Those that keep a player out or stood down, that day's included. Oldest first."""
    out = set(keeping_out(records, day))
    return [
        injury
        for injury in records.injuries
        if injury in out or ((held := stand_down(injury, records.settings)) and held.holds_on(day))
    ]


def current_injuries(records: Records, player_id: int, day: date) -> list[Injury]:
    """A player's open ones, and any that is yet to be signed off for play."""
    own = [injury for injury in open_injuries(records, day) if injury.player_id == player_id]
    waiting = awaiting_sign_off(records, player_id, day)
    return [waiting, *own] if waiting and waiting not in own else own


def table(cases: list[Case]) -> pd.DataFrame:
    """Of open cases."""
    rows = [
        {
            "player": case.player.name,
            "injury_date": case.injury.injury_date,
            "diagnosis": case.injury.diagnosis,
            "days_out": case.days_out,
            "return_early": case.forecast.early,
            "return_likely": case.forecast.likely,
            "return_late": case.forecast.late,
            "stage": case.stage,
            "expected_return": case.expected,
            "body_area": case.injury.body_area,
            "side": case.injury.side,
            "fixtures_missed": len(case.fixtures_missed),
            "stand_down_ends": case.stand_down and case.stand_down.ends,
            "basis": case.forecast.basis,
        }
        for case in cases
        if case.forecast
    ]
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=object)
