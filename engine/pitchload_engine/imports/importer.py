"""An import: a plan that writes nothing, then one transaction."""

import math
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct, field

from pitchload_engine.domain.changes import Name, SourceChanges, StoredSource
from pitchload_engine.domain.doubts import Asker, DoubtKind, Rulings, Undecided
from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.entries import Withdrawn
from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.kinds import Import
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.planning import Fixture, PlannedDay
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.questions import OWN_MEASURE, Answers, Superfluous
from pitchload_engine.domain.readings import TRACE
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import DayKind
from pitchload_engine.domain.text import count, some
from pitchload_engine.imports import typed_rows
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
    passed_over,
    report_on,
)
from pitchload_engine.imports.reconciliation import Reconciliation
from pitchload_engine.readers.tables.documents import find_documents
from pitchload_engine.readers.tables.table import ClubFacts
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.view import View
from pitchload_engine.store import database
from pitchload_engine.store.tables import imports, players, traces, withdrawal


class Choices(Struct, frozen=True):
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


class ImportPlan(Struct):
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
    is_ruled_on: bool = False
    """Then it is recorded even if it changes nothing, to be known next time."""

    @property
    def errors(self) -> list[PitchloadError]:
        return [file.error for file in self.files if file.error]

    @property
    def changes_anything(self) -> bool:
        brings_rows = any(change.added or change.replaced for change in self.changes)
        return brings_rows or self.is_ruled_on or bool(self.names)

    @property
    def summary(self) -> str:
        totals: dict[str, Tally] = {}
        for file in self.files:
            for kind, tally in file.tallies.items():
                add_tally(totals, kind, tally)
        joined = f"{count(len(self.new_players), 'new player')}, " if self.new_players else ""
        return joined + outcome_of(totals)


class ImportReceipt(Struct, frozen=True):
    summary: str
    files: list[FileReport]
    suggestions: dict[str, list[str]]
    changed: bool
    session_day: date | None = None
    """The day of its new and corrected sessions, if they are all of one day."""


def _ledgers(
    view: View,
    documents: list[ReadDocument],
    sources: dict[int, StoredSource],
    directory: Directory,
) -> dict[str, Ledger]:
    batches = [batch for document in documents for batch in document.read.batches]
    digests = {document.read.digest for document in documents}
    reread = [source_id for source_id, source in sources.items() if source.digest in digests]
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
            [*imports.live_rows(view.db, kind, span, reread), *typed_rows.as_stored(view, kind)],
            imports.next_id(view.db, kind),
            typed_rows.edited_records(view, kind),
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


def _backgrounds(view: View) -> Backgrounds:
    db = view.db
    births = players.births(db)
    for player in view.roster.players.values():
        if player.born:  # It may have been typed.
            births.setdefault(player.id, set()).add(player.born)
    return Backgrounds(births, lambda: players.teams(db))


def _plan(view: View, documents: list[ReadDocument], choices: Choices) -> ImportPlan:
    """A file with a doubt or a clash is left out, and the others are planned again without it."""
    left_out: list[FileReport] = []
    going = [document for document in documents if not document.read.error]
    while (plan := _draft(view, going, choices)).errors:
        left_out += [replace(file, tallies={}) for file in plan.files if file.error]
        names = {file.name for file in left_out}
        going = [document for document in going if document.document.name not in names]
    unread = [report_on(document) for document in documents if document.read.error]
    has_others = any(not isinstance(document.read.error, Superfluous) for document in documents)
    left_out += map(passed_over, unread) if has_others else unread
    files = sorted([*plan.files, *left_out], key=lambda file: file.name)
    return replace(plan, files=files, documents=documents)


def _is_read_anew(view: View, document: ReadDocument) -> bool:
    """Whether a file that was imported before now has answers, or own measures, that it lacked."""
    if document.answers.about_the_layout().given() or document.answers.unusual:
        return True
    columns = (column for table in document.read.previews for column in table.columns)
    own = {column.label for column in columns if column.field == OWN_MEASURE}
    return not own <= imports.columns_read(view.db, document.read.digest)


def _draft(view: View, documents: list[ReadDocument], choices: Choices) -> ImportPlan:
    db = view.db
    sources = imports.stored_sources(db)
    current = set({source.document: source.digest for source in sources.values()}.values())
    directory = Directory(
        players.all_names(db),
        players.next_player_id(db),
        players.next_name_id(db),
        dict(choices.same_as),
    )
    ledgers, backgrounds = _ledgers(view, documents, sources, directory), _backgrounds(view)
    remembered, settled = imports.remembered_answers(db), imports.settled_doubts(db)
    revision = database.revision(db)
    plan = ImportPlan([], [], {}, choices, documents, revision, directory.added, [], {}, set())
    for document in sorted(documents, key=_naming_rank):
        read, report = document.read, report_on(document)
        plan.files.append(report)
        about_layout = document.answers.about_the_layout()
        if read.digest in current and not _is_read_anew(view, document):
            # Not reconciled again: it would undo any correction that has come since.
            for batch in read.batches:
                add_tally(report.tallies, counted_as(batch), Tally(unchanged=len(batch.readings)))
            continue
        asker = Asker(report.name, choices.rulings_for(report.name), settled)
        fields = {c.label: c.field for p in read.previews for c in p.columns if c.field}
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
        plan.changes += changes
        plan.is_ruled_on |= bool(asker.doubts)
        plan.settled |= asker.newly_settled
        for fingerprint in (table.fingerprint for table in read.previews):
            told = about_layout.over(read.learned.get(fingerprint, Answers()))
            if told.given():
                known = plan.layouts.get(fingerprint) or remembered.get(fingerprint, Answers())
                plan.layouts[fingerprint] = told.over(known)
    plan.new_players = [name.spelling for name in directory.new_players]
    plan.suggestions = directory.suggestions([b for doc in documents for b in doc.read.batches])
    return plan


def _clash(latest: list[SourceChanges], earlier: list[SourceChanges]) -> FileProblem | None:
    """A folder of nameless traces, all given to one player, would leave only the last."""
    replaced = {
        row_id
        for change in latest
        if change.source.format == TRACE
        for row_id in change.replaced.get("sessions", [])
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
    data: ClubData,
    paths: list[Path],
    choices: Choices,
    earlier: ImportPlan | None,
    progress: Progress,
) -> ImportPlan:
    with data.reading() as view:
        remembered, today = imports.remembered_answers(view.db), view.today

    def usual_distance_m(name: str) -> float:
        with data.reading() as view:
            known = Directory(players.all_names(view.db), 0, 0).known(name)
            return imports.usual_distance_m(view.db, known[0].player_id) if known else math.nan

    club = ClubFacts(today, usual_distance_m)
    kept = earlier.documents if earlier else []
    documents = read_documents(
        find_documents(paths), choices.for_file, remembered, kept, club, progress
    )
    progress(len(documents), len(documents), "Comparing with what the club holds")
    with data.reading() as view:
        return _plan(view, documents, choices)


def _packed_traces(plan: ImportPlan, progress: Progress) -> Iterator[tuple[int, bytes, list[int]]]:
    spooled = {read.document.name: read.traces for read in plan.documents}
    for done, change in enumerate(plan.changes):
        progress(done, len(plan.changes), f"Saving {change.origin.file}")
        for row, _ in change.added.get("sessions", []) if change.source.format == TRACE else []:
            packed, metres_above = spooled[change.origin.document][row.reading]
            yield row.id, packed(), metres_above


def _matches_left_behind(view: View, plan: ImportPlan) -> list[Draft]:
    """A fixture that a file moves leaves its old day as a deleted one does: a day of rest."""
    brought = [row for change in plan.changes for row, _ in change.added.get("fixtures", [])]
    # One that was only typed keeps the day that was typed.
    moved = {row.record for row in brought if row.record > 0}
    days = {(row.reading.date, row.reading.team) for row in brought}
    left = [
        (fixture.day, fixture.team)
        for fixture in view.of(Fixture)
        if fixture.record in moved
        and not days & {(str(fixture.day), team) for team in (fixture.team, None)}
    ]
    planned = {(day.day, day.team): day.session_type for day in view.of(PlannedDay)} if left else {}
    return [
        added(PlannedDay(day, DayKind.REST, team))
        for day, team in left
        if planned.get((day, team)) == DayKind.MATCH
    ]


def _write(data: ClubData, view: View, plan: ImportPlan, progress: Progress) -> None:
    db, withdrawn, unplanned = view.db, view.of(Withdrawn), _matches_left_behind(view, plan)
    now = datetime.combine(view.today, datetime.now().time())
    number = imports.write_import(
        db, now, plan.summary, plan.names, plan.changes, plan.layouts, plan.settled
    )
    withdrawal.adopt(db, number, withdrawn)
    traces.write_traces(db, _packed_traces(plan, progress))
    made = Import(plan.summary, number, imports.first_day(db, plan.changes))
    data.append(view, [added(made), *unplanned])


def commit(data: ClubData, plan: ImportPlan, progress: Progress) -> ImportReceipt:
    """Files with an error or an open question are left out."""
    if plan.changes_anything:
        with data.writing() as view:
            if database.revision(view.db) != plan.revision + 1:
                plan = _plan(view, plan.documents, plan.choices)
            if plan.changes_anything:
                _write(data, view, plan, progress)
    days = {
        stored.reading.date
        for change in plan.changes
        for stored, _ in change.added.get("sessions", ())
    }
    day = date.fromisoformat(days.pop()) if len(days) == 1 else None
    return ImportReceipt(plan.summary, plan.files, plan.suggestions, plan.changes_anything, day)
