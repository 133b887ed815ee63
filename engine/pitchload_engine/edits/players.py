"""Adding, correcting, merging and splitting players."""

from datetime import date

from pitchload_engine.domain.drafts import added, fields_of
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import Action, Draft, difference
from pitchload_engine.domain.players import Merge, Player, Split, clean_name, spelling_key
from pitchload_engine.domain.structs import replace
from pitchload_engine.edits.limits import checked_match_value
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View


def _checked_birth(born: str, today: date) -> str | None:
    if not born:
        return None
    try:
        year = int(born) if len(born) == 4 else date.fromisoformat(born).year
    except ValueError:
        year = 0
    if not today.year - 90 <= year <= today.year - 4:
        raise FieldError("born", "Give a year of birth such as 2001, or a date such as 2001-03-27.")
    return born if len(born) == 4 else date.fromisoformat(born).isoformat()


def _details(before: Player, after: Player) -> list[Draft]:
    changed = difference(fields_of(before), fields_of(after))
    draft = Draft(kind=TYPED[Player].name, action=Action.AMEND, fields=changed, player_id=before.id)
    return [draft] if changed else []


def save(
    view: View,
    player_id: int | None,
    name: str,
    born: str = "",
    position: str = "",
    match_value: str = "",
    membership: tuple[date | None, date | None] = (None, None),
) -> list[Draft]:
    joined, left = membership
    if joined and left and left < joined:
        raise FieldError("left", "The last day cannot be before the first.")
    name, roster = clean_name(name), view.roster
    if not name:
        raise FieldError("name", "Give the player's name.")
    before = roster.players.get(player_id or 0, Player(0, ""))
    after = replace(
        before,
        name=name,
        born=_checked_birth(born.strip(), view.today),
        position=position.strip() or None,
        match_value=checked_match_value(match_value),
        joined=joined.isoformat() if joined else None,
        left=left.isoformat() if left else None,
    )
    holders = [
        known for known in roster.names if spelling_key(known.spelling) == spelling_key(name)
    ]
    if any(holder.player_id == before.id for holder in holders):
        return _details(before, after)
    for holder in holders:
        if holder.player_id in roster.players:
            raise FieldError(
                "name",
                f"{roster.players[holder.player_id].name} already has this name. "
                "If they are one player, merge them.",
            )
    spelling = holders[0].id if holders else name
    (details,) = _details(before, after)
    if not before.id:
        return [replace(details, action=Action.ADD, player_id=None, spelling=spelling)]
    # The new spelling is merged in, so that undoing the new name gives it up again.
    return [details, replace(added(Merge(roster.main_spelling(before.id))), spelling=spelling)]


def _combined(view: View, merged: Player, kept: Player) -> Player:
    """Details that the kept player lacks are taken over, unless their sessions contradict them."""
    sessions = load(view).sessions
    days = sessions.loc[sessions["player_id"] == kept.id, "day"].tolist()
    seen = [date.fromordinal(day).isoformat() for day in days]
    joined = merged.joined if all(day >= (merged.joined or "") for day in seen) else None
    left = merged.left if all(day <= (merged.left or "") for day in seen) else None
    return replace(
        kept,
        born=kept.born or merged.born,
        position=kept.position or merged.position,
        match_value=kept.match_value or merged.match_value,
        joined=kept.joined or joined,
        left=kept.left or left,
    )


def merge(view: View, player_id: int, into: int) -> list[Draft]:
    players = view.roster.players
    if player_id == into or not {player_id, into} <= players.keys():
        raise PitchloadError("Choose two different players to merge.")
    return [
        replace(added(Merge(view.roster.main_spelling(into))), player_id=player_id),
        *_details(players[into], _combined(view, players[player_id], players[into])),
    ]


def split(view: View, player_id: int, spelling: str) -> list[Draft]:
    """The rows that came under this spelling become another player's."""
    names = view.roster.spellings(player_id)
    moved = [name for name in names if name.spelling == spelling]
    if not moved or len(moved) == len(names):
        raise PitchloadError("A player can be split only by one of several spellings.")
    return [replace(added(Split()), spelling=moved[0].id)]
