"""Setting a file's readings against the stored ones.

A reading is already there, plainly corrects a stored one, or is new. Where it only resembles a
stored one, or a stored one has gone from its file, the user is asked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from pitchload_engine.domain.changes import SourceChanges, Stored
from pitchload_engine.domain.doubts import Asker, DoubtKind
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.domain.readings import TRACE, Batch
from pitchload_engine.imports import likeness
from pitchload_engine.imports.ledger import LOGS, Key, Ledger, Rows
from pitchload_engine.imports.likeness import Lineage, Verdict
from pitchload_engine.imports.receipts import NOUNS, Tally


class Reconciliation:
    """One batch against a ledger. Each step sees only what the earlier ones left unpaired."""

    def __init__(
        self,
        ledger: Ledger,
        batch: Batch,
        name_ids: list[int | None],
        change: SourceChanges,
        asker: Asker,
    ) -> None:
        self._ledger, self._batch, self._name_ids = ledger, batch, name_ids
        self._change, self._asker, self._kind = change, asker, batch.kind
        self._readings = list(batch.readings)
        self._players = [ledger.directory.player_of.get(name_id or 0) for name_id in name_ids]
        self._slots = list(map(ledger.slot, self._players, self._readings))
        self._first_value = int(IMPORTED[self._kind].has_player)
        self._indexes = list(range(len(self._slots)))
        if self._kind in ("details", "wellness"):  # These hold one value: a table's last.
            self._indexes = list({slot: i for i, slot in enumerate(self._slots)}.values())
        self._contested = [i for i in self._indexes if ledger.slots.get(self._slots[i])]
        self._pairs: dict[int, Stored] = {}
        self._unchanged: set[int] = set()
        self._taken: set[int] = set()
        self._lineages = {change.origin.file: Lineage(same_name=True)}
        self._dropped: Rows = {}
        self._removed: list[Stored] = []
        self._kept = 0

    def run(self) -> Tally:
        """Adds to the change, and to the ledger, what the batch brings."""
        for index, row in self._in_same_slot():
            if self._is_identical(index, row):
                self._pair(index, row)
            elif self._kind == "details":  # A squad list outranks a GPS export.
                self._pair(index, row, keep_stored=not self._batch.names)
        if self._kind != "details" and self._indexes:
            self._trace_lineages()
            self._pair_reread()
            self._pair_plain()
            # Two fixtures that swap days have moved; they have not changed opponents.
            steps = [self._ask_same_day, self._ask_moved]
            for step in steps[:: -1 if self._kind == "fixtures" else 1]:
                step()
            self._ask_missing()
        return self._apply()

    def _in_same_slot(self) -> Iterator[tuple[int, Stored]]:
        for index in self._contested:
            for row in self._ledger.slots[self._slots[index]]:
                if self._are_free(index, row):
                    yield index, row

    def _are_free(self, index: int, row: Stored) -> bool:
        return index not in self._pairs and row.id not in self._taken

    def _is_identical(self, index: int, row: Stored) -> bool:
        first = self._first_value
        return bool(self._readings[index][first:] == row.reading[first:])

    def _pair(self, index: int, row: Stored, *, keep_stored: bool = False) -> None:
        self._pairs[index] = row
        self._taken.add(row.id)
        same_player = self._players[index] == self._ledger.player(row)
        if keep_stored or (same_player and self._is_identical(index, row)):
            self._unchanged.add(index)

    def _correct(self, index: int, row: Stored) -> None:
        self._readings[index] = likeness.corrected(self._readings[index], row.reading)
        self._pair(index, row)

    def _lineage(self, row: Stored) -> Lineage:
        return self._lineages.get(self._ledger.file(row), Lineage())

    def _trace_lineages(self) -> None:
        """Finds the files of which this is another version, and the rows that it has dropped."""
        ledger, readings = self._ledger, self._readings
        repeated = Counter(map(ledger.file, self._pairs.values()))
        del repeated[""]
        if not repeated:
            return
        days, players = {reading.date for reading in readings}, set(self._players)
        first, last = min(days), max(days)
        exact = len(days) > 1 or any(likeness.is_measured(readings[i]) for i in self._pairs)
        covered = set(map(_filtered_by, readings))
        for file, times in repeated.items():
            rows = ledger.by_file[file].values()
            within = [
                row
                for row in rows
                if first <= row.reading.date <= last
                and _filtered_by(row.reading) in covered
                and (self._kind in LOGS or ledger.player(row) in players)
            ]
            same_name = file == self._change.origin.file
            is_later = same_name or last >= max(row.reading.date for row in rows)
            repeats = 2 * times >= len(within)
            restates = 2 * times > len(within) and exact and is_later
            self._lineages[file] = Lineage(same_name, repeats, restates)
            if repeats:
                # A log's first or last row leaves its span when its date is corrected.
                is_whole = self._kind in LOGS and 2 * times >= len(rows)
                self._dropped |= {row.id: row for row in (rows if is_whole else within)}

    def _pair_reread(self) -> None:
        """The same bytes, read with another unit or date order, stand for their earlier reading."""
        ledger, origin = self._ledger, self._change.origin
        files = {
            source_id: source.file
            for source_id, source in ledger.sources.items()
            if source.digest == origin.digest
            and source_id < ledger.first_new_source
            and source.file.removeprefix(source.document)
            == origin.file.removeprefix(origin.document)
        }
        earlier = [
            row
            for file in set(files.values())
            for row in ledger.by_file[file].values()
            if row.source_id in files and row.id not in self._taken
        ]
        waiting = defaultdict(list)
        for row in earlier:
            waiting[ledger.player(row), row.reading[self._first_value + 1 :]].append(row)
        for index in self._indexes if earlier else []:
            same = waiting[self._players[index], self._readings[index][self._first_value + 1 :]]
            if same and index not in self._pairs:
                self._pair(index, same.pop(0))
        for index, row in self._in_same_slot() if earlier else []:
            if row.source_id in files:
                self._correct(index, row)
        for row in earlier:
            if row.id not in self._taken and row.record not in ledger.edited:
                self._removed.append(row)
                self._taken.add(row.id)

    def _verdict(self, index: int, row: Stored) -> Verdict:
        return likeness.compare(self._readings[index], row.reading, self._lineage(row))

    def _pair_plain(self) -> None:
        """Only where neither side has a second candidate that is as good."""
        told_to_add = self._asker.rulings.by_kind.get(DoubtKind.SAME_DAY) == "add"
        for verdict in (Verdict.SAME, *[Verdict.SAME_UNLESS_TOLD] * (not told_to_add)):
            found = [pair for pair in self._in_same_slot() if self._verdict(*pair) is verdict]
            readings, rows = Counter(i for i, _ in found), Counter(row.id for _, row in found)
            for index, row in found:
                if readings[index] == rows[row.id] == 1:
                    self._correct(index, row)

    def _shown(self, row: Stored) -> str:
        name = self._ledger.directory.spelling_of.get(row.name_id or 0, "")
        source = self._ledger.file(row) or "typed in"
        return likeness.describe(name, row.reading).replace("\n", f" ({source})\n", 1)

    def _ask(self, kind: DoubtKind, text: str, index: int, row: Stored) -> None:
        name = self._ledger.directory.spelling_of.get(self._name_ids[index] or 0, "")
        new = likeness.describe(name, self._readings[index])
        new = new.replace("\n", f" (row {self._batch.rows[index][0][0]})\n", 1)
        answer = self._asker.ask(kind, text.format(NOUNS[self._kind][0]), self._shown(row), new)
        if answer == "replace":
            self._correct(index, row)
        elif answer != "add":
            self._pair(index, row, keep_stored=True)
        elif row.id in self._dropped:
            self._asker.settle(self._kind, row.id, row.reading.date)
            del self._dropped[row.id]

    def _ask_same_day(self) -> None:
        def unlikeness(pair: tuple[int, Stored]) -> tuple[int, float]:
            new, old = (
                getattr(r, "minutes", 0) for r in (self._readings[pair[0]], pair[1].reading)
            )
            return self._verdict(*pair).value, abs((new or 0) - (old or 0))

        for index, row in sorted(self._in_same_slot(), key=unlikeness):
            verdict = self._verdict(index, row)
            if verdict is Verdict.DIFFERENT or not self._are_free(index, row):
                continue
            if verdict is Verdict.CONFLICT:
                self._ask(DoubtKind.CONFLICT, "Which is right about this {}?", index, row)
            else:
                text = "Is this a correction, or a further {} that day?"
                self._ask(DoubtKind.SAME_DAY, text, index, row)

    def _still_dropped(self) -> Rows:
        return {
            row.id: row
            for row in self._dropped.values()
            if row.id not in self._taken
            and not self._asker.is_settled(self._kind, row.id, row.reading.date)
        }

    def _moves(self) -> Iterator[tuple[int, Stored]]:
        ledger, dropped = self._ledger, self._still_dropped()
        by_key: dict[Key, Rows] = defaultdict(dict)
        for row in dropped.values():
            for key in likeness.move_keys(ledger.player(row), row.reading):
                by_key[key][row.id] = row
        for index in self._indexes if by_key or ledger.by_move_key else []:
            reading = self._readings[index]
            keys = [] if index in self._pairs else likeness.move_keys(self._players[index], reading)
            for key in keys:
                rows = ledger.by_move_key.get(key, {})
                if len(rows) > 1 and self._kind not in LOGS:  # Figures that recur tell nothing.
                    rows = {}
                for row in (rows | by_key.get(key, {})).values():
                    if (
                        row.id not in self._taken
                        and ledger.slot(ledger.player(row), row.reading) != self._slots[index]
                        and likeness.might_have_moved(
                            reading, row.reading, self._lineage(row), row.id in dropped
                        )
                    ):
                        yield index, row

    def _ask_moved(self) -> None:
        def unlikeness(pair: tuple[int, Stored]) -> tuple[bool, int, int]:
            new, old = self._readings[pair[0]], pair[1].reading
            changed = sum(a != b for a, b in zip(new[2:], old[2:], strict=True))
            return pair[1].id not in self._dropped, changed, likeness.days_apart(new, old)

        asked: set[int] = set()
        for index, row in sorted(self._moves(), key=unlikeness):
            if self._are_free(index, row) and row.id not in asked:
                asked.add(row.id)
                what = "player" if self._readings[index].date == row.reading.date else "date"
                text = f"Is this the same {{}} with its {what} corrected, or another?"
                self._ask(DoubtKind.MOVED, text, index, row)

    def _ask_missing(self) -> None:
        days = [reading.date for reading in self._readings]
        first, last = min(days), max(days)
        # A log of current cases clears out those that closed first. They are history, not errors.
        returns = (getattr(reading, "return_date", None) for reading in self._readings)
        cleared_before = min(filter(None, returns), default=date.max.isoformat())
        for row in self._still_dropped().values():
            back = getattr(row.reading, "return_date", None)
            if (
                not (back and back < cleared_before)
                and self._lineage(row).same_name
                and first <= row.reading.date <= last
                and row.record not in self._ledger.edited
                and getattr(row.reading, "stream", None) != TRACE
            ):
                text = f"This {NOUNS[self._kind][0]} is no longer in the file. Remove it?"
                answer = self._asker.ask(DoubtKind.MISSING, text, self._shown(row), "Not there")
                if answer == "remove":
                    self._removed.append(row)
                else:
                    self._asker.settle(self._kind, row.id, row.reading.date)
                    self._kept += 1

    def _apply(self) -> Tally:
        ledger, change, pairs = self._ledger, self._change, self._pairs
        replaced = [row for index, row in pairs.items() if index not in self._unchanged]
        for row in (*self._removed, *replaced):
            ledger.remove(row)
            change.replaced.setdefault(self._kind, []).append(row.id)
        change.repeated.setdefault(self._kind, []).extend(pairs[i].id for i in self._unchanged)
        listed = map(ledger.directory.known, self._batch.names)
        change.repeated.setdefault("names", []).extend(known[0].id for known in listed if known)
        for index in self._indexes:
            if index not in self._unchanged:
                record = pairs[index].record if index in pairs else ledger.next_id
                row = Stored(
                    ledger.next_id, record, change.id, self._name_ids[index], self._readings[index]
                )
                ledger.next_id += 1
                ledger.add(row)
                change.added.setdefault(self._kind, []).append((row, self._batch.rows[index]))
        new = len(self._indexes) - len(pairs)
        return Tally(new, len(replaced), len(self._unchanged), len(self._removed), self._kept)


def _filtered_by(reading: Any) -> Key:
    """What an export is often filtered by. One with no matches has not dropped the matches."""
    if hasattr(reading, "stream"):
        return reading.stream, reading.session_type, reading.team
    if hasattr(reading, "test"):
        return reading.test, reading.measure
    return (getattr(reading, "item", None), getattr(reading, "competition", None))
