"""A club as one transaction sees it. Each part is read when it is first wanted."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.kept import Kept
from pitchload_engine.domain.kinds import KINDS, TYPED, Erasure, Import, Kind
from pitchload_engine.domain.log import Entry, Fields, Log, replayed
from pitchload_engine.domain.settings import Setting, Settings, parse_settings
from pitchload_engine.records.day_tables import DayTable
from pitchload_engine.records.roster import Roster, read_roster
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables import log, players, rows

Value = TypeVar("Value")


class Memo(Struct):
    """What earlier transactions read, each part with what it was read from.

    Any thread may use it without a lock: a part is replaced whole, and never changed.
    """

    log: Log | None = None
    parts: dict[object, tuple[object, Any]] = field(default_factory=dict)
    tables: dict[str, DayTable] = field(default_factory=dict)
    kept: Kept = field(default_factory=Kept)

    def get(self, part: object, basis: object, read: Callable[[], Value]) -> Value:
        held = self.parts.get(part)
        if held is None or held[0] != basis:
            held = self.parts[part] = basis, read()
        value: Value = held[1]
        return value


class View(Struct, dict=True):
    db: Connection
    today: date
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def log(self) -> Log:
        found = self.memo.log = log.read(self.db, self.memo.log)
        return found

    @cached_property
    def player_of(self) -> dict[int, int]:
        """By spelling."""
        return {name.id: name.player_id for name in players.all_names(self.db)}

    @cached_property
    def imported(self) -> object:
        """It differs whenever the imported rows do."""
        return self.log.in_force(TYPED[Import].name), self.log.in_force(TYPED[Erasure].name)

    @cached_property
    def roster(self) -> Roster:
        used = self.memo.get("used", self.imported, lambda: players.imported_spellings(self.db))
        return read_roster(self.db, self.log, used)

    def imported_fields(self, kind: Kind) -> dict[int, Fields]:
        """By record: what the files say of a kind that can also be typed."""
        if not kind.reading:
            return {}
        basis = self.imported, self.player_of
        return self.memo.get(kind.name, basis, lambda: rows.as_fields(self.db, kind))

    def of(self, value: type[Value]) -> list[Value]:
        """The records of one kind as they stand, imported ones first, then in the order typed."""
        kind = TYPED[value]
        entries = self.log.in_force(kind.name)

        def read() -> list[Value]:
            state = replayed(entries, self.imported_fields(kind), self.player_of)
            whole = [fields | {"record": record} for record, fields in state.items()]
            return msgspec.convert(whole, list[value], str_keys=True)  # type: ignore[valid-type]

        return self.memo.get(value, (entries, self.imported, self.player_of), read)

    def about(self, subject: str) -> list[Entry]:
        """The entries in force on one kind's records, those of kinds about it included."""
        kinds = [kind.name for kind in KINDS.values() if kind.subject == subject]
        return [entry for kind in kinds for entry in self.log.in_force(kind)]

    def one(self, value: type[Value], record: int | None) -> Value | None:
        records: list[Any] = self.of(value)
        return next((held for held in records if held.record == record), None)

    @property
    def settings_texts(self) -> dict[str, str]:
        return {setting.key: setting.text for setting in self.of(Setting)}

    @cached_property
    def settings(self) -> Settings:
        return parse_settings(self.settings_texts)

    @cached_property
    def injuries(self) -> list[Injury]:
        """By date."""
        stated = self.of(Injury)

        def as_known() -> list[Injury]:
            # Merging two spellings of a player can bring the same injury twice.
            found = {injury.identity: injury.as_known_on(self.today) for injury in stated}
            return sorted(
                found.values(), key=lambda injury: (injury.injury_date, abs(injury.record or 0))
            )

        return self.memo.get("injuries as known", (stated, self.today), as_known)
