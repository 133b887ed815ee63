"""What each command does. Tables go to standard output, and all else to standard error."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from functools import partial
from getpass import getpass
from pathlib import Path

import pandas as pd

from pitchload_desktop import audit_wording, display, places
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Briefing, Request
from pitchload_engine.domain.errors import Damaged, PassphraseNeeded, PitchloadError
from pitchload_engine.domain.players import Player, any_order_key, spelling_key
from pitchload_engine.domain.questions import Answers
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY, SHORTEST_PASSPHRASE
from pitchload_engine.domain.text import count, day_text, some
from pitchload_engine.workflows import auditing, tables
from pitchload_engine.workflows.exporting import to_csv, write_table
from pitchload_engine.workflows.importing import Choices, FileReport
from pitchload_engine.workflows.safekeeping import BEYOND_ERASURE
from pitchload_engine.workflows.track_record import figure_rows, track_record

_FILES_TOLD_SINGLY = 12


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _progress(done: int, total: int, label: str) -> None:
    if sys.stderr.isatty():
        print(f"\x1b[K{done}/{total} {label[:60]}", end="\r", file=sys.stderr)


def _give(table: pd.DataFrame, out: Path | None) -> None:
    if out:
        write_table(table, out)
    else:
        sys.stdout.write(to_csv(table))


def _tell_about(files: list[FileReport]) -> None:
    notes: dict[str, list[str]] = {}
    for file in files:
        if len(files) <= _FILES_TOLD_SINGLY:
            _say(
                f"{file.name} ({', '.join(file.formats)}): "
                f"{'; '.join(filter(None, (file.outcome, file.contents)))}."
            )
        for note in file.notes:
            notes.setdefault(note, []).append(file.name)
    for note, names in notes.items():
        _say(f"  {some(names, 2)}: {note}")


def _import(club: Club, arguments: Namespace) -> None:
    answers = Answers(
        **{f.name: getattr(arguments, f.name) for f in fields(Answers) if f.name != "columns"}
    )
    plan = club.preview(arguments.paths, Choices(answers), progress=_progress)
    good = [file for file in plan.files if not file.error]
    if plan.errors and not (arguments.skip_bad and good):
        others = (
            f" To go on with the other {count(len(good), 'file')}, add --skip-bad." if good else ""
        )
        raise PitchloadError("\n".join([*map(str, plan.errors), f"Nothing was imported.{others}"]))
    for error in plan.errors:
        _say(f"Left out: {error}")
    _tell_about(good)
    for name, similar in plan.suggestions.items():
        _say(
            f"  {name} is a new player, but the name is similar to {' and '.join(similar)}. "
            "If they are one player, merge them in the window."
        )
    if arguments.dry_run:
        _say(f"Would import: {plan.summary}.")
        return
    receipt = club.commit(plan, _progress)
    _say(
        f"Imported into {club.folder}: {receipt.summary}."
        if receipt.changed
        else f"Nothing changed: {receipt.summary}."
    )


def _undo(club: Club, arguments: Namespace) -> None:
    entry = club.undo()
    _say(f"Took back the import of {some(entry.files)} ({entry.summary}).")


def _set(club: Club, arguments: Namespace) -> None:
    club.set({arguments.key: arguments.value})


def _export(club: Club, arguments: Namespace) -> None:
    if (arguments.table == "player") != bool(arguments.player):
        raise PitchloadError("`export player` and --player go together.")
    if arguments.player:
        if not arguments.out or arguments.out.suffix.lower() != ".zip":
            raise PitchloadError("A player's record is a zip of tables. Add --out NAME.zip.")
        club.export_player(
            _find_player(club.records().players.values(), arguments.player, "the club"),
            arguments.out,
        )
    elif arguments.table == "audit":
        season = auditing.season(
            club.features(auditing.last_day(club.records(), club.today())),
            arguments.first or FIRST_DAY,
            arguments.last or LAST_DAY,
            "that period",
        )
        _give(auditing.table(season), arguments.out)
        _say(audit_wording.summary(season))
    elif arguments.first or arguments.last:
        raise PitchloadError("--from and --to are for the audit alone.")
    elif arguments.table == "availability":
        _give(tables.availability(club.briefing(days=1)), arguments.out)
    else:
        _give(club.table(arguments.table, progress=_progress), arguments.out)


def _request(arguments: Namespace) -> Request:
    return Request(
        arguments.date,
        arguments.type,
        arguments.minutes,
        arguments.match_value,
        arguments.certainty,
    )


def _check_has_players(briefing: Briefing) -> None:
    if not briefing.players:
        raise PitchloadError(
            f"The club has no players on {day_text(briefing.day)}. "
            "Import sessions or a squad list, or give a later --date."
        )


def _risk(club: Club, arguments: Namespace) -> None:
    briefing = club.briefing(_request(arguments), days=1, progress=_progress)
    _check_has_players(briefing)
    _give(tables.risk(briefing), arguments.out)
    _say(
        "\n".join(
            [
                f"{briefing.club_name}, {day_text(briefing.day)}: {briefing.planned}.",
                briefing.basis,
                *briefing.notices,
            ]
        )
    )


def _replay(club: Club, arguments: Namespace) -> None:
    if arguments.last and arguments.last < arguments.first:
        raise PitchloadError("--to is before --from.")
    what = arguments.first, arguments.last, arguments.model, arguments.models
    if arguments.month_splits:
        scores = club.month_splits(*what, int(arguments.month_splits), _progress)
        _give(scores, arguments.out)
        _say(
            f"{count(len(scores), 'split')} had injuries to learn from and to test on. "
            "Later months inform earlier ones here, so these scores flatter."
        )
        _say(
            scores.quantile([0.025, 0.5, 0.975]).to_string() if len(scores) else "Not enough data."
        )
        return
    replay = club.replay(*what, _progress)
    _give(replay.table(), arguments.out)
    record = track_record(replay)
    _say("\n".join(record.plainly))
    if record.scores:
        _say(
            pd.DataFrame(
                figure_rows(record.scores), columns=["95% intervals", *record.scores.figures]
            ).to_string(index=False)
        )


def _find_player(players: Iterable[Player], name: str, where: str) -> int:
    listed = list(players)
    for key in (spelling_key, any_order_key):
        for one in listed:
            if key(name) in map(key, one.spellings):
                return one.id
    raise PitchloadError(
        f"There is no player '{name}' in {where}. It has: {some([one.name for one in listed], 30)}."
    )


def _write_report(
    briefing: Briefing, report: str, player_id: int | None, out: Path, paper: str | None = None
) -> None:
    display.start_for_printing()
    from pitchload_desktop.printing.output import save_pdf

    _say(
        f"Wrote {count(save_pdf(briefing, report, player_id, out, paper, _progress), 'page')} to "
        f"{out}"
    )


def _report(club: Club, arguments: Namespace) -> None:
    if arguments.out.suffix.lower() != ".pdf":
        raise PitchloadError(
            f"{arguments.out.name}: reports are written as PDF. End the name with .pdf."
        )
    briefing = club.briefing(_request(arguments), progress=_progress)
    _check_has_players(briefing)
    player_id = (
        _find_player(
            (one.player for one in briefing.players),
            arguments.player,
            f"the squad on {day_text(briefing.day)}",
        )
        if arguments.player
        else None
    )
    briefing = club.for_report(briefing, arguments.report, player_id, _progress)
    _write_report(briefing, arguments.report, player_id, arguments.out, arguments.paper)


def _demo(club: Club, arguments: Namespace) -> None:
    club.fill_with_demo(_progress)
    briefing = club.briefing()
    _say("There is no display, so here are the invented club's reports.")
    for report in ("squad", "player", "decisions", "coach"):
        _write_report(briefing, report, None, club.folder / f"{report}.pdf")
        print(club.folder / f"{report}.pdf")


def _with_passphrase(attempt: Callable[[str | None], object]) -> None:
    """From the environment, or else asked for at the terminal."""
    try:
        attempt(places.passphrase())
    except PassphraseNeeded as error:
        if not sys.stdin.isatty():
            raise PitchloadError(f"{error} Put it in PITCHLOAD_PASSPHRASE.") from None
        attempt(getpass(f"{error}\nPassphrase: "))


def _backup(club: Club, arguments: Namespace) -> None:
    club.safekeeping.back_up(arguments.file)
    _say(f"Saved {arguments.file}, {'' if club.safekeeping.is_encrypted else 'not '}encrypted.")


def _restore(club: Club, arguments: Namespace) -> None:
    _with_passphrase(partial(club.safekeeping.restore, arguments.file))
    _say(f"Restored {arguments.file} to {club.folder}.")


def _erase(club: Club, arguments: Namespace) -> None:
    player_id = _find_player(club.records().players.values(), arguments.player, "the club")
    if not arguments.yes:
        raise PitchloadError("Erasing cannot be undone. Add --yes to go on.")
    _say(f"Erased. {BEYOND_ERASURE} {club.safekeeping.erase(player_id)}".strip())


def _passphrase(club: Club, arguments: Namespace) -> None:
    new = None if arguments.remove else os.environ.get("PITCHLOAD_NEW_PASSPHRASE")
    if not (new or arguments.remove):
        if not sys.stdin.isatty():
            raise PitchloadError("Put the new passphrase in PITCHLOAD_NEW_PASSPHRASE.")
        new = getpass("New passphrase, which cannot be recovered: ")
        if new != getpass("The same again: "):
            raise PitchloadError("The two are not the same. Nothing was changed.")
    if new is not None and len(new) < SHORTEST_PASSPHRASE:
        raise PitchloadError(f"Use at least {SHORTEST_PASSPHRASE} characters.")
    warning = club.safekeeping.set_passphrase(new)
    _say(
        f"The club and its automatic backups are {'' if new else 'not '}encrypted. "
        f"{warning}".strip()
    )


_COMMANDS = {
    "backup": _backup,
    "restore": _restore,
    "erase": _erase,
    "passphrase": _passphrase,
    "demo": _demo,
    "import": _import,
    "undo": _undo,
    "set": _set,
    "export": _export,
    "risk": _risk,
    "replay": _replay,
    "report": _report,
}
_DEFAULT_FOLDERS = {
    "demo": places.demo_club,
    "import": places.last_real_club,
    "restore": places.last_real_club,
}


def _unlock(club: Club, passphrase: str | None) -> None:
    club.vault.passphrase = passphrase
    with suppress(Damaged):  # A restore must get past this.
        club.settings()


def run(arguments: Namespace) -> int:
    club = Club(arguments.club or _DEFAULT_FOLDERS.get(arguments.command, places.last_club)())
    if arguments.command == "demo" and display.has_display():
        return display.open_window(club.folder, demo=True)
    if not club.exists and arguments.command not in ("demo", "import", "set", "restore"):
        raise PitchloadError(
            f"There is no club at {club.folder}. Import a file to make one, or name another with "
            "--club."
        )
    _with_passphrase(partial(_unlock, club))
    try:
        _COMMANDS[arguments.command](club, arguments)
        is_writing = arguments.command in ("import", "undo", "set") and not getattr(
            arguments, "dry_run", False
        )
        if is_writing and (warning := club.safekeeping.back_up_daily(club.today())):
            _say(warning)
    except Damaged as error:
        backup = club.safekeeping.last_good_backup()
        way_on = (
            f'To go back to its last good backup: pitchload restore "{backup.path}" --club '
            f'"{club.folder}"'
            if backup
            else "Restore a backup."
        )
        raise PitchloadError(f"{error} {way_on}") from None
    if club.exists:
        places.remember(club.folder, is_invented=club.settings().invented == "yes")
    return 0
