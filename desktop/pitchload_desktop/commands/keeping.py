"""The commands for backups, erasure and the passphrase."""

import os
import sys
from argparse import Namespace
from functools import partial
from getpass import getpass

from pitchload_desktop.commands.terminal import (
    find_player,
    say,
    with_passphrase,
)
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.settings import SHORTEST_PASSPHRASE
from pitchload_engine.workflows.safekeeping import BEYOND_ERASURE


def backup(club: Club, arguments: Namespace) -> None:
    club.safekeeping.back_up(arguments.file)
    say(f"Saved {arguments.file}, {'' if club.safekeeping.is_encrypted else 'not '}encrypted.")


def restore(club: Club, arguments: Namespace) -> None:
    with_passphrase(partial(club.safekeeping.restore, arguments.file))
    say(f"Restored {arguments.file} to {club.folder}.")


def erase(club: Club, arguments: Namespace) -> None:
    player_id = find_player(club.records().players.values(), arguments.player, "the club")
    if not arguments.yes:
        raise PitchloadError("Erasing cannot be undone. Add --yes to go on.")
    say(f"Erased. {BEYOND_ERASURE} {club.safekeeping.erase(player_id)}".strip())


def passphrase(club: Club, arguments: Namespace) -> None:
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
    say(
        f"The club and its automatic backups are {'' if new else 'not '}encrypted. "
        f"{warning}".strip()
    )
