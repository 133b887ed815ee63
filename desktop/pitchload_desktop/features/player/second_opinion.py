"""The nets' second opinion on a player, in words."""

from pitchload_engine.domain.briefing import Outlook
from pitchload_engine.domain.text import count, day_text

OUTLOOK = "Second opinion, from the pattern of recent load"
_AHEAD = {"frequency": "sessions", "graph": "days"}
_PERIODS = ("5 to 8", "11 to 16", "30 or so")


def outlook(one: Outlook) -> list[str]:
    """The nets' second opinion, a sentence at a time."""
    if not one.odds:
        return [f"Too little history: {count(one.sessions, 'session')} with load data so far."]
    odds = " and ".join(
        f"{times:.1f} times over the next 7 {_AHEAD[net]}" for net, times in one.odds.items()
    )
    told = [f"Odds of injury, against an ordinary player at their usual load: {odds}."]
    if one.reasons:
        shares = [f"{reason.text.lower()} ×{reason.factor:.2f}" for reason in one.reasons]
        days = ", ".join(day_text(day, year=False) for day in one.attended)
        told += [
            f"Over sessions, that comes from {', '.join(shares)}.",
            f"The sessions that drew most attention: {days}."
            if days
            else "No single session drew attention.",
        ]
    if one.rhythms:
        rhythms = ", ".join(
            f"{strength} over {period} sessions"
            for strength, period in zip(one.rhythms, _PERIODS, strict=True)
        )
        told.append(f"The rise and fall of their load is {rhythms}.")
    return told
