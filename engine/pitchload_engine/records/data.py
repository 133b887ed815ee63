"""Reading a club, and writing to its log. Everything above the store goes through this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from threading import Lock

from msgspec import Struct, field

from pitchload_engine.domain.kinds import KINDS, TYPED, Marker
from pitchload_engine.domain.log import Draft, Entry, Log, Saved
from pitchload_engine.domain.players import Merge, Split
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.structs import replace
from pitchload_engine.records.day_tables import DayTable
from pitchload_engine.records.loading import next_step
from pitchload_engine.records.view import Memo, Value, View
from pitchload_engine.store import database
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.files.vault import Vault
from pitchload_engine.store.tables import log, players

_MOVE_SPELLINGS = {TYPED[value].name for value in (Merge, Split, Marker)}


def touched(entries: list[Entry]) -> Saved:
    """What writing, undoing or redoing these entries changes."""
    days = [entry.day for entry in entries if KINDS[entry.kind].in_records]
    is_dated = bool(days) and None not in days
    return Saved(
        kinds=frozenset(entry.kind for entry in entries),
        changes_records=bool(days),
        first_day=date.fromisoformat(min(filter(None, days))) if is_dated else None,
    )


class ClubData(Struct):
    """Each method is one transaction on its own connection, so any thread may call it."""

    vault: Vault
    today: Callable[[], date]
    author: str
    _memo: Memo = field(default_factory=Memo)
    _loading: Lock = field(default_factory=Lock)

    @contextmanager
    def reading(self) -> Iterator[View]:
        with database.reading(self.vault) as db:
            yield View(db, self.today(), self._memo)

    @contextmanager
    def writing(self) -> Iterator[View]:
        """Read from the view before writing: what it reads is kept for later transactions."""
        with database.writing(self.vault) as db:
            yield View(db, self.today(), self._memo)

    def forget(self) -> None:
        """After the club's files were rewritten, which can lose a damaged trace."""
        self._memo = Memo()

    def records(self, *, every_change: bool = False) -> Records:
        """Built between short transactions, so that a save need not wait for it.

        `every_change` stores even a few rebuilt days, which spares the next start that work.
        """
        with self._loading:  # Threads that want the records share one build.
            if not self._memo.tables:
                stored = Fits(self.vault).tables().items()
                self._memo.tables |= {name: DayTable.from_arrays(held) for name, held in stored}
            records = None
            while records is None:
                with self.reading() as view:
                    step = next_step(view)
                records = step()
            self._store_tables(view, every_change=every_change)
            return records

    def _store_tables(self, loaded: View, *, every_change: bool) -> None:
        for name, table in list(loaded.memo.tables.items()):
            if table.unsaved if every_change else table.is_worth_storing:
                arrays = table.to_arrays()
                with self.reading() as view:
                    # An erasure or an undone import since then must not find its rows put back.
                    if view.log.entries[-1:] != loaded.log.entries[-1:]:
                        return
                    Fits(self.vault).store_table(name, arrays)
                loaded.memo.tables[name] = replace(table, unsaved=0)

    def settings(self) -> Settings:
        """The cheapest way to open a club as any command would, migrations included."""
        with self.reading() as view:
            return view.settings

    def of(self, value: type[Value]) -> list[Value]:
        with self.reading() as view:
            return view.of(value)

    def write(self, make: Callable[[View], list[Draft]]) -> Saved:
        """`make` checks what was typed against the club as it stands, under the write lock."""
        with self.writing() as view:
            return self.append(view, make(view))

    def append(self, view: View, drafts: list[Draft]) -> Saved:
        """Logs one change. It comes last in its transaction."""
        if not drafts:
            return Saved()
        db, before = view.db, view.log
        main = {draft.player_id for draft in drafts if draft.player_id and draft.spelling is None}
        spellings: dict[object, int] = {
            player_id: view.roster.main_spelling(player_id) for player_id in main
        }
        for draft in drafts:
            if isinstance(draft.spelling, str) and draft.spelling not in spellings:
                spellings[draft.spelling] = players.add_spelling(db, draft.spelling)
        resolved = [
            draft
            if isinstance(draft.spelling, int)
            else replace(draft, spelling=spellings.get(draft.spelling or draft.player_id))
            for draft in drafts
        ]
        entries = log.append(db, resolved, self.author)
        if any(entry.kind in _MOVE_SPELLINGS for entry in entries):
            players.settle_identities(db, Log((*before.entries, *entries)))
        first = entries[0]
        return replace(
            touched(entries),
            change=first.change,
            record=first.record,
            player_id=players.owner(db, first.spelling),
        )
