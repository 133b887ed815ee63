"""The nets' second opinion on a player, in words."""

from pitchload_engine.domain.briefing import Outlook
from pitchload_engine.domain.text import count, day_text

OUTLOOK = "Second opinion, from the pattern of recent load"
_AHEAD = {"frequency": "sessions", "graph": "days"}
_PERIODS = ("5 to 8", "11 to 16", "30 or so")


def outlook(opinion: Outlook) -> list[str]:
    """The nets' second opinion, a sentence at a time."""
    if not opinion.odds:
        return [f"Too little history: {count(opinion.sessions, 'session')} with load data so far."]
    odds = " and ".join(
        f"{times:.1f} times over the next 7 {_AHEAD[net]}" for net, times in opinion.odds.items()
    )
    told = [f"Odds of injury, against an ordinary player at their usual load: {odds}."]
    if opinion.reasons:
        shares = [f"{reason.text.lower()} ×{reason.factor:.2f}" for reason in opinion.reasons]
        days = ", ".join(day_text(day, year=False) for day in opinion.attended)
        told += [
            f"Over sessions, that comes from {', '.join(shares)}.",
            f"The sessions that drew most attention: {days}."
            if days
            else "No single session drew attention.",
        ]
    if opinion.rhythms:
        rhythms = ", ".join(
            f"{strength} over {period} sessions"
            for strength, period in zip(opinion.rhythms, _PERIODS, strict=True)
        )
        told.append(f"The rise and fall of their load is {rhythms}.")
    return told
