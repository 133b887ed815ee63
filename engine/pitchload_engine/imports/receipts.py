"""What an import tells the user about each file."""

from datetime import date

from msgspec import Struct, field
from msgspec.structs import asdict

from pitchload_engine.domain.columns import TablePreview
from pitchload_engine.domain.doubts import Doubt, Undecided
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.kinds import IMPORTED
from pitchload_engine.domain.questions import BadRows, Question, Superfluous, Unanswered
from pitchload_engine.domain.readings import RPE_FORM, TRACE, Batch
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.imports.previews import ReadDocument

NOUNS = {name: (kind.noun, kind.plural or f"{kind.noun}s") for name, kind in IMPORTED.items()}
NOUNS |= {RPE_FORM: ("RPE answer", "RPE answers"), TRACE: ("trace", "traces")}


class Tally(Struct):
    new: int = 0
    corrected: int = 0
    unchanged: int = 0
    removed: int = 0
    kept: int = 0
    """Gone from the file, but kept at the user's word."""


class FileReport(Struct):
    name: str
    previews: list[TablePreview]
    error: PitchloadError | None
    formats: list[str] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    contents: str = ""
    """Its players, days and totals, to check against the vendor's screen."""
    not_found: str = ""
    """A sentence that names what a file of its kind usually has, and this one lacks."""
    doubts: list[Doubt] = field(default_factory=list)
    """Answered or not."""

    @property
    def is_asking(self) -> bool:
        return isinstance(self.error, Unanswered | Undecided | BadRows)

    @property
    def questions(self) -> list[Question]:
        return self.error.questions if isinstance(self.error, Unanswered) else []

    @property
    def outcome(self) -> str:
        return outcome_of(self.tallies)


def add_tally(tallies: dict[str, Tally], kind: str, tally: Tally) -> None:
    total = tallies.setdefault(kind, Tally())
    for name, number in asdict(tally).items():
        setattr(total, name, getattr(total, name) + number)


def counted_as(batch: Batch) -> str:
    """An RPE answer or a trace often joins a session instead of adding one."""
    stream = batch.readings[0].stream if batch.kind == "sessions" else None
    return stream if stream in (RPE_FORM, TRACE) else batch.kind


def outcome_of(tallies: dict[str, Tally]) -> str:
    parts = []
    for kind, tally in tallies.items():
        if kind != "details" or len(tallies) == 1:
            wordings = [
                (tally.new, "new {}"),
                (tally.corrected, "corrected {}"),
                (tally.unchanged, "{} already there"),
                (tally.removed, "{} removed as no longer in the file"),
                (tally.kept, "{} kept though no longer in the file"),
            ]
            parts += [count(n, *map(form.format, NOUNS[kind])) for n, form in wordings if n]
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


def _not_found(batches: list[Batch]) -> str:
    sessions = [
        session for batch in batches if batch.kind == "sessions" for session in batch.readings
    ]
    if not sessions or sessions[0].stream == TRACE:
        return ""
    is_timed = any(session.minutes is not None for session in sessions)
    found = {
        "minutes": is_timed,
        "high-speed running": any(session.hsr_m is not None for session in sessions),
        "wellness": any(batch.kind == "wellness" for batch in batches),
    }
    absent = ", ".join(name for name, is_there in found.items() if not is_there)
    cost = "" if is_timed else " Without minutes from another file, its sessions add no exposure."
    return f"Not found in it: {absent}.{cost}" if absent else ""


def report_on(document: ReadDocument) -> FileReport:
    read = document.read
    notes = [*read.notes, *(note for batch in read.batches for note in batch.source.notes)]
    return FileReport(
        document.document.name,
        read.previews,
        read.error,
        formats=list(dict.fromkeys(batch.source.format for batch in read.batches)),
        notes=list(dict.fromkeys(notes)),
        contents=_contents(document),
        not_found=_not_found(read.batches),
    )


def passed_over(file: FileReport) -> FileReport:
    """Beside other files, one that adds nothing is no fault."""
    if not isinstance(file.error, Superfluous):
        return file
    return FileReport(file.name, [], None, notes=[f"Passed over: {file.error.cause}."])
