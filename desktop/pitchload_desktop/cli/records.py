"""The commands that bring records in and take them out."""

from argparse import Namespace
from dataclasses import fields

from pitchload_desktop.cli.terminal import find_player, give, say, show_progress
from pitchload_desktop.features.injuries import audit_wording
from pitchload_engine.backups.safekeeping import UNDONE
from pitchload_engine.club import Club
from pitchload_engine.domain.doubts import DoubtKind, Rulings
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.questions import Answers
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.text import count, some
from pitchload_engine.imports.importer import Choices
from pitchload_engine.imports.receipts import FileReport
from pitchload_engine.medical import audits
from pitchload_engine.reports import tables

_FILES_TOLD_SINGLY = 12


def _tell_about(files: list[FileReport]) -> None:
    notes: dict[str, list[str]] = {}
    for file in files:
        if len(files) <= _FILES_TOLD_SINGLY:
            say(
                f"{file.name} ({', '.join(file.formats)}): "
                f"{'; '.join(filter(None, (file.outcome, file.contents)))}."
            )
        for note in file.notes:
            notes.setdefault(note, []).append(file.name)
    for note, names in notes.items():
        say(f"  {some(names, 2)}: {note}")


def import_files(club: Club, arguments: Namespace) -> None:
    answers = Answers(
        **{f.name: getattr(arguments, f.name) for f in fields(Answers) if f.name in arguments}
    )
    flags = {kind: getattr(arguments, kind.name.lower()) for kind in DoubtKind}
    rulings = Rulings({kind: one for kind, one in flags.items() if one}, dict(arguments.answer))
    plan = club.imports.preview(
        arguments.paths, Choices(answers, rulings=rulings), progress=show_progress
    )
    good = [file for file in plan.files if not file.error]
    if plan.errors and not (arguments.skip_bad and good):
        others = (
            f" To go on with the other {count(len(good), 'file')}, add --skip-bad." if good else ""
        )
        raise PitchloadError("\n".join([*map(str, plan.errors), f"Nothing was imported.{others}"]))
    used = {(one.key, one.answer) for file in plan.files for one in file.doubts}
    if unused := ["=".join(one) for one in arguments.answer if one not in used]:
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


def undo(club: Club, arguments: Namespace) -> None:
    say(f"Took back {club.history.undo_import(arguments.number).summary}. {UNDONE}")


def set_one(club: Club, arguments: Namespace) -> None:
    club.edits.set({arguments.key: arguments.value})


def export(club: Club, arguments: Namespace) -> None:
    if (arguments.table == "player") != bool(arguments.player):
        raise PitchloadError("`export player` and --player go together.")
    if arguments.player:
        if not arguments.out or arguments.out.suffix.lower() != ".zip":
            raise PitchloadError("A player's record is a zip of tables. Add --out NAME.zip.")
        club.reports.export_player(
            find_player(club.records().players.values(), arguments.player, "the club"),
            arguments.out,
        )
    elif arguments.table == "audit":
        season = audits.season(
            club.risk.features(audits.last_day(club.records())),
            arguments.first or FIRST_DAY,
            arguments.last or LAST_DAY,
            "that period",
        )
        give(audits.table(season), arguments.out)
        say(audit_wording.summary(season))
    elif arguments.first or arguments.last:
        raise PitchloadError("--from and --to are for the audit alone.")
    elif arguments.table == "cases":
        give(club.medical.cases_table(arguments.date), arguments.out)
    elif arguments.date:
        raise PitchloadError(f"`export {arguments.table}` takes no --date.")
    elif arguments.table == "availability":
        give(tables.availability(club.reports.briefing(days=1)), arguments.out)
    else:
        give(club.reports.table(arguments.table, progress=show_progress), arguments.out)
