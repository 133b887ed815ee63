"""The commands for backups, erasure and the passphrase."""

import os
import sys
from argparse import Namespace
from functools import partial
from getpass import getpass

from pitchload_desktop.cli.streams import say
from pitchload_desktop.cli.terminal import find_player, with_passphrase
from pitchload_engine.backups.safekeeping import BEYOND_ERASURE
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.settings import SHORTEST_PASSPHRASE


def backup(club: Club, arguments: Namespace) -> None:
    warning = club.backups.back_up(arguments.file)
    encrypted = "encrypted" if club.backups.is_encrypted else "not encrypted"
    say(f"Saved {arguments.file}, {encrypted}. {warning}".strip())


def restore(club: Club, arguments: Namespace) -> None:
    warning = with_passphrase(partial(club.backups.restore, arguments.file))
    say(f"Restored {arguments.file} to {club.folder}. {warning}".strip())


def erase(club: Club, arguments: Namespace) -> None:
    # Players who are only in backups have no number in the club, so they get negative ones.
    former = {-n: names for n, names in enumerate(club.backups.former_players(), 1)}
    players = [
        *club.records().players.values(),
        *(
            Player(number, names[0].spelling, spellings=tuple(name.spelling for name in names))
            for number, names in former.items()
        ),
    ]
    found = find_player(players, arguments.player, "the club or its backups")
    if not arguments.yes:
        raise PitchloadError("Erasing cannot be undone. Add --yes to go on.")
    keeping = club.backups
    warning = keeping.erase_names(former[found]) if found in former else keeping.erase(found)
    say(f"Erased. {BEYOND_ERASURE} {warning}".strip())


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
    warning = club.backups.set_passphrase(new)
    say(
        f"The club and its automatic backups are {'' if new else 'not '}encrypted. "
        f"{warning}".strip()
    )
