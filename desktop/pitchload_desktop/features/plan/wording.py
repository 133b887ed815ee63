"""Swaps, tolerances and expected returns in words, the same on screen and on paper."""

from datetime import date

from pitchload_desktop.ui.wording import weekday
from pitchload_engine.domain.advice import Tolerance
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.lookahead import Sharing
from pitchload_engine.domain.planning import RUN_DAYS, Fixture, Swap
from pitchload_engine.domain.text import count, some

TOLERANCES = {
    level: f"{level.capitalize()}: accept up to {level.multiple:g} times an ordinary player's risk"
    for level in Tolerance
} | {Tolerance.OFF: "Off: never limit for risk, only on the return ramp"}


def days_saved(days: float) -> str:
    return "under 0.1" if days < 0.05 else f"{days:.1f}"


def gives(swap: Swap) -> str:
    kept = f"plays {swap.giver_keeps:g}" if swap.giver_keeps else "rests"
    return f"{swap.giver.name} {kept}"


def takes(swap: Swap) -> str:
    in_all = f" ({swap.taker_plays:g} in all)" * (swap.taker_plays != swap.minutes)
    return f"{swap.taker.name} takes {swap.minutes:g}{in_all}"


def gain(sharing: Sharing) -> str:
    """What the swaps are worth, or why there are none."""
    if not sharing.matches:
        return f"No match is planned in the next {RUN_DAYS} days. Add one with Fixture, on Plan."
    run = f"{count(len(sharing.matches), 'match', 'matches')} in the next {RUN_DAYS} days"
    unplaced = ""
    if sharing.unplaced:
        unplaced = (
            f" Left out for want of a position: {count(sharing.unplaced, 'player')}. "
            "Give one under Details on the Player page."
        )
    if not sharing.swaps:
        return f"Over {run}, no swap within a position would clearly lower the risk.{unplaced}"
    runs = float(f"{1 / sharing.injuries_avoided:.2g}")
    return (
        f"Over {run}, these would save {days_saved(sharing.days_saved)} days of expected absence: "
        f"a 1 in {runs:,.0f} chance of sparing an injury, if the estimates hold. "
        f"They take no account of form or tactics.{unplaced}"
    )


def fixtures(listed: tuple[Fixture, ...]) -> str:
    return some(
        [
            f"{fixture.opponent} ({weekday(fixture.day)})"
            if fixture.opponent
            else weekday(fixture.day)
            for fixture in listed
        ],
        4,
    )


def staff_return(status: Status, day: date) -> str:
    """Empty where staff have given no date."""
    first, last = (back and weekday(back) for back in (status.return_from, status.return_to))
    if status.is_overdue(day):
        return f"Overdue: was expected {last}"
    if first and last:
        return f"Expected {first}" if first == last else f"Expected {first} to {last}"
    if first:
        return f"Not before {first}"
    return f"Expected by {last}" if last else ""
