"""Matching the names in files to players. Near matches are suggested, never merged."""

from dataclasses import dataclass, field
from itertools import chain

from rapidfuzz import fuzz, process

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.players import any_order_key, spelling_key
from pitchload_engine.domain.readings import RPE_FORM, Batch
from pitchload_engine.domain.text import words

_SIMILAR = 85


@dataclass
class Directory:
    """The spellings that a club knows, growing as an import meets new ones."""

    stored: list[Name]
    next_player_id: int
    same_as: dict[str, str] = field(default_factory=dict)
    """New spelling -> a known one that the user says is the same player."""
    added: list[Name] = field(default_factory=list)
    new_players: list[Name] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._next_id = max((name.id for name in self.stored), default=0) + 1
        self._by_spelling = {spelling_key(name.spelling): name for name in self.stored}
        self._by_words = {any_order_key(name.spelling): name for name in reversed(self.stored)}
        self.player_of = {name.id: name.player_id for name in self.stored}

    def resolve(self, spelling: str, *, is_distinct: bool = False) -> Name:
        """`is_distinct`: someone else has these words in another order."""
        if known := self._by_spelling.get(spelling_key(spelling)):
            return known
        twin = None if is_distinct else self._by_words.get(any_order_key(spelling))
        if spelling in self.same_as:
            twin = self.resolve(self.same_as.pop(spelling))
        name = Name(
            self._next_id + len(self.added),
            spelling,
            twin.player_id if twin else self.next_player_id,
        )
        if twin is None:
            self.next_player_id += 1
            self.new_players.append(name)
        self.added.append(name)
        self._by_spelling[spelling_key(spelling)] = name
        self._by_words.setdefault(any_order_key(spelling), name)
        self.player_of[name.id] = name.player_id
        return name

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
            if name in new:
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


def _sessions_of(spellings: set[str], batches: list[Batch]) -> dict[str, set[object]]:
    """Two names in one session of one table are team-mates. A form can be filled in twice."""
    found: dict[str, set[object]] = {spelling: set() for spelling in spellings}
    for number, batch in enumerate(batches if spellings else []):
        for one in batch.readings if batch.kind == "sessions" else []:
            if one.name in found and one.stream != RPE_FORM:
                found[one.name].add((number, one.date, one.title))
    return found


def _abbreviates(one: str, other: str) -> bool:
    """As "K. Adjei", "Adjei" and "Kofi Adjei Mensah" each might be Kofi Adjei."""
    short, full = sorted((words(one), words(other)), key=lambda parts: len("".join(parts)))
    return all(any(word.startswith(part) for word in full) for part in short)
