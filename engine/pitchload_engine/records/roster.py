"""The club's players, from their spellings, what files say of them and what was typed."""

from collections import defaultdict

from msgspec import Struct

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.entries import Correction, Withdrawn
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import MOVED, Action, Fields, Log
from pitchload_engine.domain.players import Merge, Player, Split
from pitchload_engine.domain.text import fold
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables import players, rows

# These say something about another record, so alone they keep no one in the club.
_SECONDARY = (Correction, Withdrawn, Merge)


class Roster(Struct, frozen=True):
    players: dict[int, Player]
    """In order of name."""
    names: list[Name]
    """Every spelling, including those of players whom an undo has taken out of the club."""

    def spellings(self, player_id: int) -> list[Name]:
        if player_id not in self.players:
            raise PitchloadError("That player is no longer in the club.")
        return [name for name in self.names if name.player_id == player_id]

    def main_spelling(self, player_id: int) -> int:
        """That of the name on screen, so that what is typed stays with it through a split."""
        own = self.spellings(player_id)
        return min(own, key=lambda name: name.spelling != self.players[player_id].name).id


def _mentioned(log: Log) -> set[int | None]:
    return {
        entry.spelling
        for value, kind in TYPED.items()
        for entry in log.in_force(kind.name)
        if entry.fields.get(MOVED)
        or (value not in _SECONDARY and entry.action in (Action.ADD, Action.KEEP))
    }


def read_roster(db: Connection, log: Log, imported_spellings: set[int]) -> Roster:
    names, first_players = players.all_names(db), players.first_players(db)
    details: dict[int, Fields] = defaultdict(dict)
    for player_id, item, value in rows.details(db):
        details[player_id][item] = value
    player_of = dict(first_players)
    for entry in players.replay_identities(db, log, player_of):
        details[player_of[entry.spelling or 0]] |= entry.fields
    spellings: dict[int, list[Name]] = defaultdict(list)
    for name in names:
        spellings[name.player_id].append(name)
    present, found = imported_spellings | _mentioned(log), []
    split_off = {entry.spelling for entry in log.in_force(TYPED[Split].name)}
    for player_id, own in spellings.items():
        if any(name.id in present for name in own):
            first = min(
                own,
                key=lambda name: (first_players[name.id] != player_id, name.id not in split_off),
            )
            values = {"name": first.spelling} | details[player_id]
            spelled = tuple(name.spelling for name in own)
            found.append(Player(player_id, **values, spellings=spelled))  # type: ignore[arg-type]
    found.sort(key=lambda player: fold(player.name))
    return Roster({player.id: player for player in found}, names)
