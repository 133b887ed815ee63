"""One list from a briefing's signs, limits and decisions. Nothing is read or fitted here."""

from collections.abc import Iterator

from msgspec import Struct

from pitchload_engine.domain.advice import Advice, Rung, Tier
from pitchload_engine.domain.board import Concern, Flag, Item, Note
from pitchload_engine.domain.briefing import Briefing, Decision, PlayerBriefing
from pitchload_engine.domain.text import count, day_text

_CAP_SLACK_MINUTES, _CAP_SLACK_SHARE = 5, 0.1
"""Units record a little of the time before and after a player's part."""
_MOST_REASONS, _WORTH_SAYING = 2, 1.1


class Entry(Struct, frozen=True):
    listed: PlayerBriefing
    items: tuple[Item, ...]
    """Most urgent first."""


class Board(Struct, frozen=True):
    entries: tuple[Entry, ...]
    """One for each player, most urgent first."""
    notes: tuple[tuple[Flag, str], ...]
    decided: tuple[tuple[PlayerBriefing, Decision], ...]
    """For the board's day."""
    dismissed: tuple[Item, ...]
    out: tuple[PlayerBriefing, ...]
    """Those who are injured."""
    players: int

    @property
    def summary(self) -> str:
        return (
            f"{count(self.players, 'player')}: {len(self.entries)} to decide on, "
            f"{len(self.out)} out injured"
        )


def _from_estimate(briefing: Briefing, listed: PlayerBriefing) -> Item | None:
    """A suggested limit, or else a raised risk. A decision for the day settles either."""
    estimate, player_id = listed.estimate, listed.player.id
    if not estimate or not listed.advice or listed.absence:
        return None
    if briefing.decision(player_id, briefing.day):
        return None
    facts = f"{briefing.session_type} {listed.injuries[0].injury_date if listed.injuries else ''}"
    if estimate.max_minutes is not None and estimate.rung is not Rung.STAFF:
        action = f"Up to {estimate.max_minutes:g} minutes" if estimate.max_minutes else "Rest"
        facts = f"{facts} {estimate.rung} {estimate.max_minutes:g}"
        why, size = estimate.limit_reason, -estimate.max_minutes
        return Item(player_id, Concern.SUGGESTED_LIMIT, action, why, facts, size)
    if estimate.tier == Tier.USUAL or listed.is_limited:
        return None
    reasons = [reason.text for reason in estimate.reasons if reason.factor >= _WORTH_SAYING]
    why = ". ".join(reasons[:_MOST_REASONS]) or "Several small factors add up"
    facts = f"{facts} {estimate.tier}"
    return Item(
        player_id, Concern.RAISED_RISK, "Review the minutes", why, facts, estimate.times_usual
    )


def _caps_exceeded(briefing: Briefing) -> Iterator[Item]:
    """Each player's latest, of a status's cap or a logged limit. The decision comes first."""
    found = {}
    for outing in briefing.signs.outings:
        decision = briefing.decision(outing.player_id, outing.day)
        cap = decision.minutes if decision else outing.status_cap
        if cap is None or (decision and decision.decided == Advice.PLAY):
            continue
        if outing.minutes > cap + max(_CAP_SLACK_MINUTES, _CAP_SLACK_SHARE * cap):
            why = (
                f"Did {'about ' * outing.is_estimated}{outing.minutes:.0f} minutes on "
                f"{outing.day:%a} {day_text(outing.day, year=False)}, "
                + (f"against a limit of {cap:g}" if cap else "when they were to rest")
            )
            found[outing.player_id] = Item(
                outing.player_id,
                Concern.CAP_EXCEEDED,
                "Check their response",
                why,
                f"{outing.day} {outing.minutes:.0f} {cap:g}",
                outing.minutes - cap,
            )
    yield from found.values()


def _notes(
    notes: tuple[Note, ...], players: dict[int, PlayerBriefing]
) -> Iterator[tuple[Flag, str]]:
    """Those about the players in view. Teams with the same thing to say share a line."""
    lines: dict[tuple[Flag, str], list[str]] = {}
    for note in notes:
        if names := [players[key].player.name for key in note.player_ids if key in players]:
            lines.setdefault((note.flag, note.text), []).extend(names * note.lists_them)
    for (flag, text), names in lines.items():
        yield flag, f"{text} ({len(names)}): {', '.join(names)}." if names else f"{text}."


def _is_eased(briefing: Briefing, item: Item) -> bool:
    """A limit that is logged for the day answers a load spike, for that day."""
    decision = briefing.decision(item.player_id, briefing.day)
    return (
        item.concern is Concern.LOAD_SPIKE and decision is not None and decision.decided != "play"
    )


def morning_board(briefing: Briefing) -> Board:
    """From a briefing of facts, it has everything but the limits and risks."""
    signs, players = briefing.signs, {listed.player.id: listed for listed in briefing.players}
    estimated = filter(None, (_from_estimate(briefing, listed) for listed in briefing.players))
    items = [*signs.observed, *signs.test_drops, *_caps_exceeded(briefing), *estimated]
    is_dismissed = {
        (dismissal.player_id, dismissal.key): dismissal.is_dismissed
        for dismissal in signs.dismissals
        if dismissal.day <= briefing.day
    }
    by_player: dict[int, list[Item]] = {}
    dismissed = []
    for item in sorted(items, key=lambda item: (item.concern, -item.size)):
        if item.player_id not in players or _is_eased(briefing, item):
            continue
        if is_dismissed.get((item.player_id, item.key)):
            dismissed.append(item)
        else:
            by_player.setdefault(item.player_id, []).append(item)
    decisions = ((p, briefing.decision(p.player.id, briefing.day)) for p in briefing.players)
    return Board(
        entries=tuple(Entry(players[key], tuple(own)) for key, own in by_player.items()),
        notes=tuple(_notes(signs.notes, players)),
        decided=tuple((listed, decision) for listed, decision in decisions if decision),
        dismissed=tuple(dismissed),
        out=tuple(listed for listed in briefing.players if listed.absence),
        players=len(players),
    )
