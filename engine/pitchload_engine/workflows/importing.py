"""An import: a plan that writes nothing, then one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path

from pitchload_engine.domain.changes import Name, SourceChanges, StoredSource
from pitchload_engine.domain.errors import FileProblem, PitchloadError
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.questions import Answers, Question, Unanswered
from pitchload_engine.domain.readings import RPE_FORM, TRACE, Batch
from pitchload_engine.domain.text import count, day_text, some
from pitchload_engine.readers.documents import find_documents
from pitchload_engine.readers.reading import TablePreview
from pitchload_engine.store import database, imports, players, traces
from pitchload_engine.store.database import Database
from pitchload_engine.store.vault import Vault
from pitchload_engine.workflows.identities import Directory
from pitchload_engine.workflows.previewing import ReadDocument, read_documents
from pitchload_engine.workflows.reconciling import Ledger, Tally

_NOUNS = {
    "sessions": ("session", "sessions"),
    RPE_FORM: ("RPE answer", "RPE answers"),
    TRACE: ("trace", "traces"),
    "injuries": ("injury", "injuries"),
    "illnesses": ("illness", "illnesses"),
    "details": ("player detail", "player details"),
    "wellness": ("wellness answer", "wellness answers"),
    "fixtures": ("fixture", "fixtures"),
}


@dataclass(frozen=True)
class Choices:
    """What the user has said about an import."""

    answers: Answers = field(default_factory=Answers)
    by_file: dict[str, Answers] = field(default_factory=dict)
    same_as: dict[str, str] = field(default_factory=dict)
    """New spelling -> the known player's."""

    def for_file(self, name: str) -> Answers:
        return self.by_file.get(name, Answers()).over(self.answers)


@dataclass
class FileReport:
    name: str
    previews: list[TablePreview]
    error: PitchloadError | None
    formats: list[str] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    contents: str = ""
    """Its players, days and totals, to check against the vendor's screen."""

    @property
    def questions(self) -> list[Question]:
        return self.error.questions if isinstance(self.error, Unanswered) else []

    @property
    def outcome(self) -> str:
        return _outcome(self.tallies)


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
                _add(totals, kind, tally)
        joined = f"{count(len(self.new_players), 'new player')}, " if self.new_players else ""
        return joined + _outcome(totals)


@dataclass(frozen=True)
class ImportReceipt:
    summary: str
    files: list[FileReport]
    suggestions: dict[str, list[str]]
    changed: bool


def _add(tallies: dict[str, Tally], kind: str, tally: Tally) -> None:
    total = tallies.setdefault(kind, Tally())
    for name, number in vars(tally).items():
        setattr(total, name, getattr(total, name) + number)


def _counted_as(batch: Batch) -> str:
    """An RPE answer or a trace often joins a session instead of adding one."""
    stream = batch.readings[0].stream if batch.kind == "sessions" else None
    return stream if stream in (RPE_FORM, TRACE) else batch.kind


def _outcome(tallies: dict[str, Tally]) -> str:
    parts = []
    for kind, tally in tallies.items():
        if kind != "details" or len(tallies) == 1:
            wordings = [
                (tally.new, "new {}"),
                (tally.corrected, "corrected {}"),
                (tally.unchanged, "{} already there"),
                (tally.removed, "{} removed as no longer in the file"),
            ]
            parts += [count(n, *map(form.format, _NOUNS[kind])) for n, form in wordings if n]
    return ", ".join(parts) or "no rows"


def _contents(document: ReadDocument) -> str:
    readings = [
        reading
        for batch in document.read.batches
        if batch.kind != "details"
        for reading in batch.readings
    ]
    if not readings:
        return ""
    first, last = (
        day_text(date.fromisoformat(pick(r.date for r in readings))) for pick in (min, max)
    )
    names = {reading.name.casefold() for reading in readings if hasattr(reading, "name")}
    parts = [count(len(names), "player")] * bool(names) + [
        first if first == last else f"{first} to {last}"
    ]
    for name, unit, per in (("distance_m", "km", 1000), ("minutes", "minutes", 1)):
        if total := sum(getattr(reading, name, 0) or 0 for reading in readings):
            parts.append(f"{total / per:,.1f} {unit}")
    return ", ".join(parts)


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
        ledgers[kind] = Ledger(
            kind, imports.next_id(db, kind), imports.edited_records(db, kind), sources, directory
        )
        ledgers[kind].hold(
            imports.live_rows(db, kind, (min(days, default=""), max(days, default="")), reread)
        )
    return ledgers


def _naming_rank(document: ReadDocument) -> int:
    """A player keeps their first spelling, so squad lists go first and hand-kept logs last."""
    batches = document.read.batches
    if any(batch.names for batch in batches):
        return 0
    return 1 if any(_counted_as(batch) == "sessions" for batch in batches) else 2


def _plan(db: Database, documents: list[ReadDocument], choices: Choices) -> ImportPlan:
    sources = imports.stored_sources(db)
    current = set({source.document: source.digest for source in sources.values()}.values())
    directory = Directory(
        players.all_names(db), imports.next_id(db, "players"), dict(choices.same_as)
    )
    ledgers = _ledgers(db, documents, sources, directory)
    remembered = imports.remembered_answers(db)
    reports: list[FileReport] = []
    changes: list[SourceChanges] = []
    layouts: dict[str, Answers] = {}
    for document in sorted(documents, key=_naming_rank):
        read, name = document.read, document.document.name
        report = FileReport(name, read.previews, read.error, contents=_contents(document))
        reports.append(report)
        report.formats = list(dict.fromkeys(batch.source.format for batch in read.batches))
        report.notes = list(
            dict.fromkeys(
                [*read.notes, *(note for batch in read.batches for note in batch.source.notes)]
            )
        )
        about_layout = document.answers.about_the_layout()
        if read.digest in current and not about_layout.given():
            # Not reconciled again: it would undo any correction that has come since.
            for batch in read.batches:
                _add(report.tallies, _counted_as(batch), Tally(unchanged=len(batch.readings)))
            continue
        by_source: dict[int, SourceChanges] = {}
        try:
            for batch in read.batches:
                if id(batch.source) not in by_source:
                    change = SourceChanges(
                        max(sources, default=0) + 1,
                        StoredSource(name, read.digest, batch.source.file),
                        batch.source,
                    )
                    by_source[id(batch.source)], sources[change.id] = change, change.origin
                _add(
                    report.tallies,
                    _counted_as(batch),
                    ledgers[batch.kind].reconcile(
                        batch, by_source[id(batch.source)], document.answers.same_day
                    ),
                )
            _check_one_place_at_a_time(list(by_source.values()), changes)
        except PitchloadError as error:
            # Leave the file out altogether, and plan the others as if it had not been there.
            failed = replace(document, read=replace(read, batches=[], error=error))
            plan = _plan(db, [failed if one is document else one for one in documents], choices)
            return replace(plan, documents=documents)
        changes += [change for change in by_source.values() if change.added or change.replaced]
        if about_layout.given() and not read.error:
            layouts |= {
                p.fingerprint: about_layout.over(remembered.get(p.fingerprint, Answers()))
                for p in read.previews
            }
    reports.sort(key=lambda report: report.name)
    new_players = [name.spelling for name in directory.new_players]
    return ImportPlan(
        reports,
        new_players,
        directory.suggestions([batch for one in documents for batch in one.read.batches]),
        choices,
        documents,
        database.revision(db),
        directory.added,
        changes,
        layouts,
    )


def _check_one_place_at_a_time(latest: list[SourceChanges], earlier: list[SourceChanges]) -> None:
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
            raise FileProblem(latest[0].origin.file, cause, "Import each file under its own player")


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
                imports.write_import(db, now, plan.summary, plan.names, plan.changes, plan.layouts)
                traces.write_traces(db, _packed_traces(plan, progress))
    return ImportReceipt(plan.summary, plan.files, plan.suggestions, plan.changes_anything)


def undo(vault: Vault) -> imports.ImportEntry:
    with database.writing(vault) as db:
        entries = imports.list_imports(db)
        if not entries:
            raise PitchloadError("There is no import to undo.")
        imports.delete_import(db, entries[0].id)
    return entries[0]
