"""`club.history`: the list of changes, and one undo and redo for all of them."""

from msgspec import Struct, field
from msgspec.structs import asdict

from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.entries import Correction
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.kinds import KINDS, TYPED, Import, Kind, Marker
from pitchload_engine.domain.log import Action, Change, Draft, Entry, Fields, Step
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, some
from pitchload_engine.records import summaries
from pitchload_engine.records.data import ClubData, touched
from pitchload_engine.records.view import View
from pitchload_engine.store import database
from pitchload_engine.store.tables import imports, rows, withdrawal
from pitchload_engine.store.tables.withdrawal import Withdrawal

_IMPORT = TYPED[Import].name


class _Undone(Struct, frozen=True):
    withdrawal: Withdrawal
    basis: object
    """The imports and spellings just after it, which a redo needs to find again."""


def _basis(view: View) -> object:
    return [made.id for made in imports.list_imports(view.db)], rows.spellings_and_erasures(view.db)


def _kept(view: View, kind: Kind, imported: dict[int, Fields]) -> list[Draft]:
    """Stand-ins for the rows that have gone, where something typed rests on them."""
    typed = {entry.record for entry in view.about(kind.name)}
    typed &= {value.record for value in view.of(kind.value)}
    whole = (Action.ADD, Action.KEEP)
    typed -= {entry.record for entry in view.log.in_force(kind.name) if entry.action in whole}
    return [
        Draft(
            kind=kind.name,
            action=Action.KEEP,
            fields={name: item for name, item in imported[record].items() if name != "player_id"},
            player_id=imported[record].get("player_id"),
            record=record,
        )
        for record in (typed & imported.keys()) - withdrawal.live_records(view.db, kind.name)
    ]


class History(Struct):
    data: ClubData
    _undone: dict[str, _Undone] = field(default_factory=dict)
    """By change. An undone import leaves the disk, so only this program can redo it."""

    def changes(self) -> list[Change]:
        """Newest first."""
        with self.data.reading() as view:
            return summaries.changes(view)

    def of_record(self, kind: str, records: tuple[int, ...]) -> list[Change]:
        """What was typed about one record, or the readings behind one session. Newest first."""
        with self.data.reading() as view:
            own = [
                entry
                for entry in view.log.entries
                if entry.record in records and KINDS[entry.kind].subject == kind
            ]
            return summaries.changes(view, own)

    def next_undo(self) -> Change | None:
        with self.data.reading() as view:
            return self._described(view, self._to_undo(view))

    def next_redo(self) -> Change | None:
        with self.data.reading() as view:
            return self._described(view, self._to_redo(view))

    def _described(self, view: View, change: str | None) -> Change | None:
        listed = summaries.changes(view, view.log.of_change(change)) if change else []
        return next((described for described in listed if described.id == change), None)

    def _to_undo(self, view: View) -> str | None:
        final = {entry.change for kind in summaries.FINAL for entry in view.log.in_force(kind)}
        closed = final | view.log.undone.keys()
        return next((e.change for e in reversed(view.log.entries) if e.change not in closed), None)

    def _to_redo(self, view: View) -> str | None:
        """The change last undone, unless something new has been done since."""
        markers = {entry.change for entry in view.log.in_force(TYPED[Marker].name)}
        newest = next((e.clock for e in reversed(view.log.entries) if e.change not in markers), 0)
        for change, undo in reversed(view.log.undone.items()):
            if undo.clock > newest and view.log.of_change(change):
                return change
        return None

    def undo(self, change: str | None = None) -> Step:
        """By default, the latest that is in force."""
        with self.data.writing() as view:
            entries = view.log.of_change(change or self._to_undo(view) or "")
            if not entries or entries[0].kind in summaries.FINAL:
                raise PitchloadError("There is nothing to undo.")
            if entries[0].change in view.log.undone:
                raise PitchloadError("That has been undone already.")
            if entries[0].kind != _IMPORT:
                return self._mark(view, Action.UNDO, entries)
            step = self._undo_import(view, entries[0])
        database.compact(self.data.vault)
        return step

    def undo_import(self, number: int | None = None) -> Step:
        """By default, the last."""
        with self.data.reading() as view:
            listed = view.log.in_force(_IMPORT)
        for entry in reversed(listed):
            if number in (None, entry.fields["number"]):
                return self.undo(entry.change)
        if number is None:
            raise PitchloadError("There is no import to undo.")
        raise PitchloadError(f"There is no import {number}. `export imports` lists them.")

    def redo(self, change: str | None = None) -> Step:
        with self.data.writing() as view:
            change = change or self._to_redo(view) or ""
            entries = view.log.of_change(change)
            if not entries or change not in view.log.undone:
                raise PitchloadError("There is nothing to redo.")
            summary = self._summary(view, entries)
            if entries[0].kind == _IMPORT:
                undone = self._undone.get(change)
                if undone is None or undone.basis != _basis(view):
                    raise PitchloadError("Its rows have left the club. Import the files again.")
                withdrawal.put_back(view.db, undone.withdrawal)
            return self._mark(view, Action.REDO, entries, summary)

    def _summary(self, view: View, entries: list[Entry]) -> str:
        return summaries.changes(view, entries)[-1].summary

    def _mark(
        self, view: View, action: Action, entries: list[Entry], summary: str = "", *more: Draft
    ) -> Step:
        summary = summary or self._summary(view, entries)
        saved = self.data.append(view, [added(Marker(entries[0].change), action), *more])
        return Step(**asdict(replace(touched(entries), change=saved.change)), summary=summary)

    def _undo_import(self, view: View, entry: Entry) -> Step:
        db, number = view.db, entry.fields["number"]
        files = next(made.files for made in imports.list_imports(db) if made.id == number)
        # All that the view is asked for later is read now, while the rows are still there.
        both = [kind for kind in TYPED.values() if kind.reading and view.of(kind.value)]
        imported = [(kind, view.imported_fields(kind)) for kind in both]
        spellings = {name.player_id: name.id for name in reversed(view.roster.names)}
        corrected = rows.as_withdrawn(db, [typed.record for typed in view.of(Correction)])
        taken = withdrawal.withdraw(db, number)
        live = withdrawal.live_records(db, "sessions")
        drafts = [added(session) for session in corrected if session.record not in live]
        for kind, fields in imported:
            drafts += _kept(view, kind, fields)
        drafts = [replace(draft, spelling=spellings.get(draft.player_id or 0)) for draft in drafts]
        summary = f"the import of {some(files)} ({entry.fields['summary']})"
        if taken.staying:
            summary += f", but for {count(taken.staying, 'row')} that a later import has too"
        step = self._mark(view, Action.UNDO, [entry], summary, *drafts)
        withdrawal.delete_unused_spellings(db)
        self._undone[entry.change] = _Undone(taken, _basis(view))
        return step
