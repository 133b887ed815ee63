"""Running a command: its club, and what comes before and after it."""

from argparse import Namespace
from contextlib import suppress
from functools import partial

from pitchload_desktop import places
from pitchload_desktop.cli import backups, display, estimates, records
from pitchload_desktop.cli.streams import say
from pitchload_desktop.cli.terminal import with_passphrase
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import Damaged, PitchloadError


def _import_files(club: Club, arguments: Namespace) -> None:
    from pitchload_desktop.cli.imports import import_files  # No other command needs the readers.

    import_files(club, arguments)


_COMMANDS = {
    "backup": backups.backup,
    "restore": backups.restore,
    "erase": backups.erase,
    "passphrase": backups.passphrase,
    "demo": estimates.demo,
    "import": _import_files,
    "undo": records.undo,
    "set": records.change_setting,
    "export": records.export,
    "risk": estimates.risk,
    "replay": estimates.replay,
    "report": estimates.report,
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
    folder = arguments.club or _DEFAULT_FOLDERS.get(arguments.command, places.last_club)()
    club = Club(folder, author=places.author())
    if arguments.command == "demo" and display.has_display():
        return display.open_window(club.folder, demo=True)
    if not club.exists and arguments.command not in ("demo", "import", "set", "restore"):
        raise PitchloadError(
            f"There is no club at {club.folder}. Import a file to make one, or name another with "
            "--club."
        )
    with_passphrase(partial(_unlock, club))
    try:
        if getattr(arguments, "team", None) is not None:
            arguments.team = club.records().teams.named(arguments.team)
        _COMMANDS[arguments.command](club, arguments)
        is_writing = arguments.command in ("import", "undo", "set") and not getattr(
            arguments, "dry_run", False
        )
        if is_writing and (warning := club.backups.back_up_daily(club.today())):
            say(warning)
    except Damaged as error:
        backup = club.backups.last_good_backup()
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
