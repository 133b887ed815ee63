"""`pitchload import`: its questions, its receipt, and with --dry-run every column."""

from argparse import Namespace
from glob import glob
from pathlib import Path

from pitchload_desktop.cli.streams import say
from pitchload_desktop.cli.terminal import show_progress
from pitchload_engine.club import Club
from pitchload_engine.domain.columns import TablePreview
from pitchload_engine.domain.doubts import DoubtKind, Rulings
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.questions import Answers, BadRows
from pitchload_engine.domain.text import count, fold, some
from pitchload_engine.imports.importer import Choices, ImportPlan
from pitchload_engine.imports.receipts import FileReport

_FILES_TOLD_SINGLY = 12
_WIDEST_LABEL = 44


def _matching(path: Path) -> list[Path]:
    """Windows' shells leave * and ? to the program. Excel's lock files, named ~$, are no data."""
    if path.exists():
        return [path]
    found = map(Path, glob(str(path).replace("[", "[[]")))  # noqa: PTH207
    return sorted(match for match in found if not match.name.startswith("~$")) or [path]


def _choices(arguments: Namespace) -> Choices:
    given = {
        name: value for name, value in vars(arguments).items() if name in Answers.__struct_fields__
    }
    given |= {name: dict(given[name]) for name in ("columns", "types")}
    flags = {kind: getattr(arguments, kind.name.lower()) for kind in DoubtKind}
    rulings = Rulings({kind: flag for kind, flag in flags.items() if flag}, dict(arguments.answer))
    return Choices(Answers(**given), rulings=rulings)


def _list_columns(files: list[FileReport]) -> None:
    """Once for all the tables that are read alike."""
    alike: dict[object, list[TablePreview]] = {}
    for preview in (preview for file in files for preview in file.previews):
        read = tuple((column.label, column.field) for column in preview.columns)
        alike.setdefault(read, []).append(preview)
    for previews in alike.values():
        say(f"{some([preview.file for preview in previews], 2)}: {previews[0].tally}.")
        columns = previews[0].read_first
        width = min(max((len(column.label) for column in columns), default=0), _WIDEST_LABEL)
        for column in columns:
            read_as = f"read as {column.read_as}" if column.field else "not read"
            say(f"  {column.label:<{width}}  {read_as:<36}  {column.values}")


def _tell_about(files: list[FileReport]) -> None:
    notes: dict[str, list[str]] = {}
    for file in files:
        if len(files) <= _FILES_TOLD_SINGLY and file.formats:
            told = "; ".join(filter(None, (file.outcome, file.contents)))
            say(f"{file.name} ({', '.join(file.formats)}): {told}.")
        for note in filter(None, (*file.notes, file.not_found)):
            notes.setdefault(note, []).append(file.name)
    for note, names in notes.items():
        say(f"  {some(names, 2)}: {note}")


def _check_flags_were_used(plan: ImportPlan, arguments: Namespace) -> None:
    previews = [preview for file in plan.files for preview in file.previews]
    labels = {fold(column.label) for preview in previews for column in preview.columns}
    absent = [f"'{header}'" for header, _ in arguments.columns if fold(header) not in labels]
    if absent and previews:
        raise PitchloadError(
            f"There is no column called {some(absent)}: --dry-run lists them. Nothing was imported."
        )


def _refusal(plan: ImportPlan, good: list[FileReport]) -> PitchloadError:
    rest = [f"the other {count(len(good), 'file')}"] * bool(good)
    if any(isinstance(error, BadRows) and error.has_good_rows for error in plan.errors):
        rest.insert(0, "the other rows")
    way_on = f" To go on with {' and '.join(rest)}, add --skip-bad." if rest else ""
    return PitchloadError("\n".join([*map(str, plan.errors), f"Nothing was imported.{way_on}"]))


def import_files(club: Club, arguments: Namespace) -> None:
    paths = [match for path in arguments.paths for match in _matching(path)]
    plan = club.imports.preview(paths, _choices(arguments), progress=show_progress)
    good = [file for file in plan.files if not file.error]
    if arguments.dry_run:
        _list_columns(plan.files)
    _check_flags_were_used(plan, arguments)
    if plan.errors and not (arguments.skip_bad and good):
        raise _refusal(plan, good)
    used = {(doubt.key, doubt.answer) for file in plan.files for doubt in file.doubts}
    if unused := ["=".join(answer) for answer in arguments.answer if answer not in used]:
        raise PitchloadError(f"No question takes --answer {some(unused)}. Nothing was imported.")
    for error in plan.errors:
        say(f"Left out: {error}")
    _tell_about(good)
    for name, similar in plan.suggestions.items():
        say(
            f"  {name} is a new player, but the name is similar to {' and '.join(similar)}. "
            "If they are one player, merge them in the window."
        )
    if arguments.dry_run:
        say(f"Would import: {plan.summary}.")
        return
    receipt = club.imports.commit(plan, show_progress)
    say(
        f"Imported into {club.folder}: {receipt.summary}."
        if receipt.changed
        else f"Nothing changed: {receipt.summary}."
    )
