"""An import: a plan that writes nothing, then one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path

from pitchload_engine.domain.changes import Name, SourceChanges, StoredSource
from pitchload_engine.domain.doubts import Asker, DoubtKind, Rulings, Undecided
from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.questions import Answers
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.text import count, some
from pitchload_engine.imports.identities import Directory
from pitchload_engine.imports.ledger import LOGS, Ledger
from pitchload_engine.imports.likeness import NEARBY_DAYS, shifted
from pitchload_engine.imports.namesakes import Backgrounds, Identifier
from pitchload_engine.imports.previews import ReadDocument, read_documents
from pitchload_engine.imports.receipts import (
    FileReport,
    Tally,
    add_tally,
    counted_as,
    outcome_of,
    report_on,
)
from pitchload_engine.imports.reconciliation import Reconciliation
from pitchload_engine.readers.tables.documents import find_documents
from pitchload_engine.store import database
from pitchload_engine.store.database import Database
from pitchload_engine.store.files.vault import Vault
from pitchload_engine.store.tables import imports, players, rows, traces


@dataclass(frozen=True)
class Choices:
    """What the user has said about an import."""

    answers: Answers = field(default_factory=Answers)
    by_file: dict[str, Answers] = field(default_factory=dict)
    same_as: dict[str, str] = field(default_factory=dict)
    """New spelling -> the known player's."""
    rulings: Rulings = field(default_factory=Rulings)

    def for_file(self, name: str) -> Answers:
        return self.by_file.get(name, Answers()).over(self.answers)

    def rulings_for(self, name: str) -> Rulings:
        same_day = self.for_file(name).same_day
        given = {DoubtKind.SAME_DAY: same_day} if same_day else {}
        return replace(self.rulings, by_kind=self.rulings.by_kind | given)


@dataclass
class ImportPlan:
    files: list[FileReport]
    new_players: list[str]
    suggestions: dict[str, list[str]]
    """New player -> known ones with a similar name."""
    choices: Choices
    documents: list[ReadDocument]
    revision: int
    names: list[Name]
    changes: list[SourceChanges]
    layouts: dict[str, Answers]
    settled: set[str]

    @property
    def errors(self) -> list[PitchloadError]:
        return [file.error for file in self.files if file.error]

    @property
    def changes_anything(self) -> bool:
        return bool(self.changes or self.names)

    @property
    def summary(self) -> str:
        totals: dict[str, Tally] = {}
        for file in self.files:
            for kind, tally in file.tallies.items():
                add_tally(totals, kind, tally)
        joined = f"{count(len(self.new_players), 'new player')}, " if self.new_players else ""
        return joined + outcome_of(totals)


@dataclass(frozen=True)
class ImportReceipt:
    summary: str
    files: list[FileReport]
    suggestions: dict[str, list[str]]
    changed: bool


def _ledgers(
    db: Database,
    documents: list[ReadDocument],
    sources: dict[int, StoredSource],
    directory: Directory,
) -> dict[str, Ledger]:
    batches = [batch for document in documents for batch in document.read.batches]
    digests = {document.read.digest for document in documents}
    reread = [one for one, source in sources.items() if source.digest in digests]
    ledgers = {}
    for kind in {batch.kind for batch in batches}:
        days = {
            reading.date
            for batch in batches
            if batch.kind == kind != "details"
            for reading in batch.readings
        }
        span = date.min.isoformat(), date.max.isoformat()
        if days and kind not in LOGS:
            span = shifted(min(days), -NEARBY_DAYS), shifted(max(days), NEARBY_DAYS)
        ledgers[kind] = Ledger(
            kind,
            imports.live_rows(db, kind, span, reread),
            imports.next_id(db, kind),
            imports.edited_records(db, kind),
            sources,
            directory,
        )
    return ledgers


def _naming_rank(document: ReadDocument) -> int:
    """A player keeps their first spelling, so squad lists go first and hand-kept logs last."""
    batches = document.read.batches
    if any(batch.names for batch in batches):
        return 0
    return 1 if any(counted_as(batch) == "sessions" for batch in batches) else 2


def _backgrounds(db: Database) -> Backgrounds:
    births = players.births(db)
    for player in rows.players(db).values():
        if player.born:  # It may have been typed.
            births.setdefault(player.id, set()).add(player.born)
    return Backgrounds(births, lambda: players.teams(db))


def _plan(db: Database, documents: list[ReadDocument], choices: Choices) -> ImportPlan:
    """A file with a doubt or a clash is left out, and the others are planned again without it."""
    left_out: list[FileReport] = []
    going = [one for one in documents if not one.read.error]
    while (plan := _draft(db, going, choices)).errors:
        left_out += [replace(file, tallies={}) for file in plan.files if file.error]
        names = {file.name for file in left_out}
        going = [one for one in going if one.document.name not in names]
    left_out += [report_on(one) for one in documents if one.read.error]
    files = sorted([*plan.files, *left_out], key=lambda file: file.name)
    return replace(plan, files=files, documents=documents)


def _draft(db: Database, documents: list[ReadDocument], choices: Choices) -> ImportPlan:
    sources = imports.stored_sources(db)
    current = set({source.document: source.digest for source in sources.values()}.values())
    directory = Directory(
        players.all_names(db), imports.next_id(db, "players"), dict(choices.same_as)
    )
    ledgers, backgrounds = _ledgers(db, documents, sources, directory), _backgrounds(db)
    remembered, settled = imports.remembered_answers(db), imports.settled_doubts(db)
    revision = database.revision(db)
    plan = ImportPlan([], [], {}, choices, documents, revision, directory.added, [], {}, set())
    for document in sorted(documents, key=_naming_rank):
        read, report = document.read, report_on(document)
        plan.files.append(report)
        about_layout = document.answers.about_the_layout()
        if read.digest in current and not about_layout.given():
            # Not reconciled again: it would undo any correction that has come since.
            for batch in read.batches:
                add_tally(report.tallies, counted_as(batch), Tally(unchanged=len(batch.readings)))
            continue
        asker = Asker(report.name, choices.rulings_for(report.name), settled)
        fields = {
            h: f for p in read.previews for h, f in zip(p.headers, p.fields, strict=True) if f
        }
        identifier = Identifier(directory, backgrounds, fields, asker)
        by_source: dict[int, SourceChanges] = {}
        for batch in read.batches:
            if id(batch.source) not in by_source:
                origin = StoredSource(report.name, read.digest, batch.source.file)
                change = SourceChanges(max(sources, default=0) + 1, origin, batch.source)
                by_source[id(batch.source)], sources[change.id] = change, origin
            ledger, change = ledgers[batch.kind], by_source[id(batch.source)]
            name_ids = identifier.name_ids(batch, ledger)
            tally = Reconciliation(ledger, batch, name_ids, change, asker).run()
            add_tally(report.tallies, counted_as(batch), tally)
        changes = list(by_source.values())
        report.doubts = list(asker.doubts.values())
        report.error = (
            Undecided(asker.unanswered) if asker.unanswered else _clash(changes, plan.changes)
        )
        # A file that was ruled on is recorded even if it changes nothing, to be known next time.
        plan.changes += [one for one in changes if one.added or one.replaced or asker.doubts]
        plan.settled |= asker.newly_settled
        if about_layout.given():
            plan.layouts |= {
                p.fingerprint: about_layout.over(remembered.get(p.fingerprint, Answers()))
                for p in read.previews
            }
    plan.new_players = [name.spelling for name in directory.new_players]
    plan.suggestions = directory.suggestions([b for one in documents for b in one.read.batches])
    return plan


def _clash(latest: list[SourceChanges], earlier: list[SourceChanges]) -> FileProblem | None:
    """A folder of nameless traces, all given to one player, would leave only the last."""
    replaced = {
        one
        for change in latest
        if change.source.format == TRACE
        for one in change.replaced.get("sessions", [])
    }
    for change in earlier if replaced else []:
        clashing = [
            row.reading.name for row, _ in change.added.get("sessions", []) if row.id in replaced
        ]
        if clashing:
            cause = (
                f"{some(clashing)} already has a recording of the same time in {change.origin.file}"
            )
            remedy = "Import each file under its own player"
            return FileProblem(latest[0].origin.file, cause, remedy)
    return None


def preview(
    vault: Vault,
    paths: list[Path],
    choices: Choices,
    earlier: ImportPlan | None,
    today: date,
    progress: Progress,
) -> ImportPlan:
    with database.reading(vault) as db:
        remembered = imports.remembered_answers(db)
    kept = earlier.documents if earlier else []
    documents = read_documents(
        find_documents(paths), choices.for_file, remembered, kept, today, progress
    )
    progress(len(documents), len(documents), "Comparing with what the club holds")
    with database.reading(vault) as db:
        return _plan(db, documents, choices)


def _packed_traces(plan: ImportPlan, progress: Progress) -> Iterator[tuple[int, bytes, list[int]]]:
    spooled = {one.document.name: one.traces for one in plan.documents}
    for done, change in enumerate(plan.changes):
        progress(done, len(plan.changes), f"Saving {change.origin.file}")
        for row, _ in change.added.get("sessions", []) if change.source.format == TRACE else []:
            packed, metres_above = spooled[change.origin.document][row.reading]
            yield row.id, packed(), metres_above


def commit(vault: Vault, plan: ImportPlan, now: datetime, progress: Progress) -> ImportReceipt:
    """Files with an error or an open question are left out."""
    if plan.changes_anything:
        with database.writing(vault) as db:
            if database.revision(db) != plan.revision + 1:
                plan = _plan(db, plan.documents, plan.choices)
            if plan.changes_anything:
                imports.write_import(
                    db, now, plan.summary, plan.names, plan.changes, plan.layouts, plan.settled
                )
                traces.write_traces(db, _packed_traces(plan, progress))
    return ImportReceipt(plan.summary, plan.files, plan.suggestions, plan.changes_anything)


def undo(vault: Vault) -> imports.ImportEntry:
    with database.writing(vault) as db:
        entries = imports.list_imports(db)
        if not entries:
            raise PitchloadError("There is no import to undo.")
        imports.delete_import(db, entries[0].id)
    database.compact(vault)
    return entries[0]
