"""Setting a file's readings against the stored ones: new, already there, or a correction."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pitchload_engine.domain.changes import SourceChanges, Stored, StoredSource
from pitchload_engine.domain.players import any_order_key, spelling_key
from pitchload_engine.domain.questions import Question, Unanswered
from pitchload_engine.domain.readings import TRACE, Batch, InjuryReading, SessionReading
from pitchload_engine.domain.text import count, fold
from pitchload_engine.readers.vocabulary import session_type
from pitchload_engine.workflows.identities import Directory

Slot = tuple[Any, ...]
Test = Callable[[Any, Any], bool]

# Readings can stand for one another only where these fields, and the player, are the same.
_SLOT_FIELDS = {
    "sessions": ("date", "stream"),
    "injuries": ("date",),
    "illnesses": ("date",),
    "details": ("item",),
    "wellness": ("date", "item"),
    "fixtures": ("date",),
}
_REEXPORT_SHARE = 0.8


@dataclass
class Tally:
    new: int = 0
    corrected: int = 0
    unchanged: int = 0
    removed: int = 0


def _overlap(one: SessionReading, other: SessionReading) -> bool | None:
    if one.start_min is None or other.start_min is None:
        return None
    earlier, later = (one, other) if one.start_min <= other.start_min else (other, one)
    return (later.start_min or 0) - (earlier.start_min or 0) < max((earlier.minutes or 0) / 2, 5)


def _could_be_one_session(one: SessionReading, other: SessionReading) -> bool:
    differ = [(one.title, other.title), (one.session_type, other.session_type)]
    return _overlap(one, other) is not False and not any(
        a and b and fold(a) != fold(b) for a, b in differ
    )


def _is_one_session(one: SessionReading, other: SessionReading) -> bool:
    if _overlap(one, other) or (
        one.distance_m and (one.minutes, one.distance_m) == (other.minutes, other.distance_m)
    ):
        return True
    if not _could_be_one_session(one, other):
        return False
    # "Training" is a title that a morning and an afternoon can share.
    if one.title and other.title and not (session_type(one.title) and len(one.title.split()) == 1):
        return True
    if not (one.distance_m and other.distance_m):
        return False
    return one.distance_m == other.distance_m or (
        one.minutes == other.minutes
        and one.minutes is not None
        and 0.8 < one.distance_m / other.distance_m < 1.25
    )


def _is_one_injury(one: InjuryReading, other: InjuryReading) -> bool:
    return one.body_area == other.body_area or not (one.body_area and other.body_area)


_IS_CORRECTION: dict[str, Test] = {"sessions": _is_one_session, "injuries": _is_one_injury}


@dataclass
class Ledger:
    """The rows in force of one kind, kept up to date as each file is reconciled."""

    kind: str
    next_id: int
    edited: set[int]
    sources: dict[int, StoredSource]
    directory: Directory
    slots: dict[Slot, list[Stored]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self._skip = 0 if self.kind == "fixtures" else 1

    def _slot(self, name_id: int | None, reading: Any) -> Slot:
        player = self.directory.player_of.get(name_id or 0)
        return (player, *[getattr(reading, name) for name in _SLOT_FIELDS[self.kind]])

    def hold(self, rows: list[Stored]) -> None:
        for row in rows:
            self.slots[self._slot(row.name_id, row.reading)].append(row)

    def _name_ids(self, batch: Batch) -> list[int | None]:
        if not self._skip:
            return [None] * len(batch.readings)
        spellings = dict.fromkeys([*batch.names, *(reading.name for reading in batch.readings)])
        namesakes = _namesakes(batch, list(spellings))
        ids = {
            name: self.directory.resolve(name, is_distinct=name in namesakes).id
            for name in spellings
        }
        return [ids[reading.name] for reading in batch.readings]

    def reconcile(self, batch: Batch, change: SourceChanges, same_day: str | None) -> Tally:
        """Add to `change` what the batch brings. Nothing is touched if it raises a question."""
        name_ids = self._name_ids(batch)
        slots = [
            self._slot(name_id, reading)
            for name_id, reading in zip(name_ids, batch.readings, strict=True)
        ]
        pairs: dict[int, Stored] = {}
        taken: set[int] = set()
        contested = [index for index, slot in enumerate(slots) if slot in self.slots]

        def pair(test: Callable[[Any, Stored], bool]) -> int:
            before = len(pairs)
            for index in contested:
                for row in self.slots[slots[index]]:
                    if (
                        index not in pairs
                        and row.id not in taken
                        and row.source_id != change.id
                        and test(batch.readings[index], row)
                    ):
                        pairs[index] = row
                        taken.add(row.id)
            return len(pairs) - before

        pair(lambda reading, row: reading[self._skip :] == row.reading[self._skip :])
        if self.kind == "details" and not batch.names:  # A squad list outranks a GPS export.
            pair(lambda reading, row: True)
        unchanged = set(pairs)
        is_correction = _IS_CORRECTION.get(self.kind, lambda one, other: True)
        pair(lambda reading, row: is_correction(reading, row.reading))
        repeated = self._repeated_sources(
            change.origin, pairs, [slots[index] for index in contested]
        )
        pair(
            lambda reading, row: (
                row.source_id in repeated
                and (self.kind != "sessions" or _overlap(reading, row.reading) is not False)
            )
        )
        if self.kind == "sessions" and same_day != "add":
            doubtful = pair(lambda reading, row: _could_be_one_session(reading, row.reading))
            if doubtful and same_day is None:
                text = (
                    f"{count(doubtful, 'row')} in it fall on a day that already has a session, "
                    "with no time or title to tell them apart. "
                    "Are they corrections, or further sessions?"
                )
                raise Unanswered(change.origin.file, [Question("same_day", text)])

        vanished = self._vanished(change.origin, slots, taken)
        for row in [*vanished, *(row for index, row in pairs.items() if index not in unchanged)]:
            self.slots[self._slot(row.name_id, row.reading)].remove(row)
            change.replaced.setdefault(self.kind, []).append(row.id)
        for index, reading in enumerate(batch.readings):
            if index not in unchanged:
                row = Stored(
                    self.next_id,
                    pairs[index].record if index in pairs else self.next_id,
                    change.id,
                    name_ids[index],
                    reading,
                )
                self.next_id += 1
                self.slots[slots[index]].append(row)
                change.added.setdefault(self.kind, []).append((row, batch.rows[index]))
        return Tally(
            len(slots) - len(pairs), len(pairs) - len(unchanged), len(unchanged), len(vanished)
        )

    def _repeated_sources(
        self, origin: StoredSource, pairs: dict[int, Stored], slots: list[Slot]
    ) -> set[int | None]:
        """The sources of which this file is another export: it repeats most of what it meets."""
        met = Counter(row.source_id for slot in set(slots) for row in self.slots[slot])
        matched = Counter(row.source_id for row in pairs.values())
        return {
            source
            for source, times in met.items()
            if source is not None
            and (
                2 * matched[source] >= times
                or self.sources[source].digest == origin.digest
                or (
                    self.sources[source].file == origin.file
                    and (2 * matched.total() >= met.total() or self.kind != "sessions")
                )
            )
        }

    def _vanished(self, origin: StoredSource, slots: list[Slot], taken: set[int]) -> list[Stored]:
        """Rows for these players and days that only an earlier version of this file had."""
        earlier = {one for one, source in self.sources.items() if source.file == origin.file}
        if self.kind == "details" or len(earlier) < 2 or not slots or slots[0][-1] == TRACE:
            return []
        players, first, last = (
            {slot[0] for slot in slots},
            min(s[1] for s in slots),
            max(s[1] for s in slots),
        )
        reread, within = [], []
        for slot, rows in self.slots.items():
            for row in rows:
                if row.source_id in earlier and row.record not in self.edited:
                    if self.sources[row.source_id].digest == origin.digest:
                        reread.append(row)
                    elif slot[0] in players and first <= slot[1] <= last:
                        within.append(row)
        is_reexport = sum(row.id in taken for row in within) >= _REEXPORT_SHARE * len(within)
        return [row for row in reread + within * is_reexport if row.id not in taken]


def _namesakes(batch: Batch, spellings: list[str]) -> set[str]:
    """Thomas Martin and Martin Thomas are two people if one table has both on the same day."""
    orders: dict[str, set[str]] = defaultdict(set)
    for spelling in spellings:
        orders[any_order_key(spelling)].add(spelling_key(spelling))
    doubtful = {spelling for spelling in spellings if len(orders[any_order_key(spelling)]) > 1}
    if batch.names or not doubtful or batch.kind != "sessions":
        return doubtful if batch.names else set()
    seen: dict[Slot, set[str]] = defaultdict(set)
    for reading in batch.readings:
        if reading.name in doubtful:
            seen[any_order_key(reading.name), reading.date, reading.title].add(
                spelling_key(reading.name)
            )
    clashing = {key[0] for key, found in seen.items() if len(found) > 1}
    return {spelling for spelling in doubtful if any_order_key(spelling) in clashing}
