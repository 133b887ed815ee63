"""Matching the names in files to players. Near matches are suggested, never merged."""

from itertools import chain

from msgspec import Struct, field
from rapidfuzz import fuzz, process

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.players import (
    accents_agree,
    any_order_key,
    is_tagged,
    spelling_key,
    unaccented_key,
    untagged,
)
from pitchload_engine.domain.readings import RPE_FORM, Batch
from pitchload_engine.domain.text import words

_SIMILAR = 85


class Directory(Struct, dict=True):
    """The spellings that a club knows, growing as an import meets new ones."""

    stored: list[Name]
    next_player_id: int
    next_name_id: int
    same_as: dict[str, str] = field(default_factory=dict)
    """New spelling -> a known one that the user says is the same player."""
    added: list[Name] = field(default_factory=list)
    new_players: list[Name] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.player_of: dict[int, int] = {}
        self.spelling_of: dict[int, str] = {}
        self._by_spelling: dict[str, Name] = {}
        self._by_loose_key: dict[str, list[Name]] = {}
        for name in self.stored:
            self._hold(name)

    def _hold(self, name: Name) -> None:
        self.player_of[name.id], self.spelling_of[name.id] = name.player_id, name.spelling
        self._by_spelling[spelling_key(name.spelling)] = name
        for key in _loose_keys(untagged(name.spelling)):
            self._by_loose_key.setdefault(key, []).append(name)

    def has(self, spelling: str) -> bool:
        return spelling_key(spelling) in self._by_spelling

    def known(self, spelling: str) -> list[Name]:
        """A spelling for each player whom this one could plainly be."""
        exact = self._by_spelling.get(spelling_key(spelling))
        if not exact and spelling in self.same_as:
            meant = self.same_as.pop(spelling)
            exact = self.add(spelling, (self.known(meant) or [self.add(meant)])[0].player_id)
        loose = [name for key in _loose_keys(spelling) for name in self._by_loose_key.get(key, [])]
        others = {name.player_id for name in loose if not accents_agree(spelling, name.spelling)}
        loose = [name for name in loose if name.player_id not in others]
        if exact and not any(is_tagged(name.spelling) for name in loose):
            return [exact]
        by_player = {name.player_id: name for name in reversed([exact, *loose]) if name}
        return sorted(by_player.values())

    def add(self, spelling: str, player_id: int | None = None) -> Name:
        """By default, for a new player."""
        name = Name(self.next_name_id + len(self.added), spelling, player_id or self.next_player_id)
        if player_id is None:
            self.next_player_id += 1
            self.new_players.append(name)
        self.added.append(name)
        self._hold(name)
        return name

    def stand_in(self, spelling: str) -> Name:
        """For rows whose player is still in question. No other row finds it, nor is it saved."""
        unused = -len(self.player_of) - 1
        self.player_of[unused], self.spelling_of[unused] = unused, spelling
        return Name(unused, spelling, unused)

    def adopt(self, spelling: str, name: Name) -> Name:
        """The stored spelling for a player's rows. Jose is not kept for José: he may yet sign."""
        is_plainer = spelling_key(spelling) == unaccented_key(name.spelling)
        if is_plainer or is_tagged(name.spelling) or self.has(spelling):
            return name
        return self.add(spelling, name.player_id)

    def suggestions(self, batches: list[Batch]) -> dict[str, list[str]]:
        """For each new player, the earlier ones who might be the same person."""
        alike = self._alike()
        sessions = _sessions_of({*alike, *chain(*alike.values())}, batches)
        found = {
            name: [other for other in others if sessions[name].isdisjoint(sessions[other])][:3]
            for name, others in alike.items()
        }
        return {name: others for name, others in found.items() if others}

    def _alike(self) -> dict[str, list[str]]:
        everyone = [
            name for name in (*self.stored, *self.added) if not any(map(str.isdigit, name.spelling))
        ]
        keys = [any_order_key(name.spelling) for name in everyone]
        holders: dict[str, list[int]] = {}
        for index, key in enumerate(keys):
            for word in key.split():
                holders.setdefault(word, []).append(index)
        found, new = {}, set(self.new_players)
        for index, name in enumerate(everyone):
            if name in new and not is_tagged(name.spelling):
                alike = {
                    i
                    for _, _, i in process.extract(
                        keys[index], keys, scorer=fuzz.ratio, score_cutoff=_SIMILAR
                    )
                }
                alike |= {
                    i
                    for word in keys[index].split()
                    if len(word) > 2
                    for i in holders[word]
                    if _abbreviates(name.spelling, everyone[i].spelling)
                }
                if earlier := {
                    everyone[i].player_id: everyone[i].spelling for i in sorted(alike) if i < index
                }:
                    found[name.spelling] = list(earlier.values())
        return found


def _loose_keys(spelling: str) -> set[str]:
    return {unaccented_key(spelling), any_order_key(spelling)}


def _sessions_of(spellings: set[str], batches: list[Batch]) -> dict[str, set[object]]:
    """Two names in one session of one table are team-mates. A form can be filled in twice."""
    found: dict[str, set[object]] = {spelling: set() for spelling in spellings}
    for number, batch in enumerate(batches if spellings else []):
        for session in batch.readings if batch.kind == "sessions" else []:
            if session.name in found and session.stream != RPE_FORM:
                found[session.name].add((number, session.date, session.title))
    return found


def _abbreviates(spelling: str, other: str) -> bool:
    """As "K. Adjei", "Adjei" and "Kofi Adjei Mensah" each might be Kofi Adjei."""
    short, full = sorted((words(spelling), words(other)), key=lambda parts: len("".join(parts)))
    return all(any(word.startswith(part) for word in full) for part in short)
