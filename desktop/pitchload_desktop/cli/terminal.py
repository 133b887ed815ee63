"""What every command shares. Tables go to standard output, and all else to standard error."""

import sys
from collections.abc import Callable, Iterable
from getpass import getpass
from pathlib import Path
from typing import TypeVar

import pandas as pd

from pitchload_desktop import places
from pitchload_desktop.cli.streams import write
from pitchload_engine.domain.errors import PassphraseNeeded, PitchloadError
from pitchload_engine.domain.players import Player, any_order_key, spelling_key
from pitchload_engine.domain.text import some
from pitchload_engine.reports.exports import to_csv, write_table

_Result = TypeVar("_Result")


def show_progress(done: int, total: int, label: str) -> None:
    if sys.stderr.isatty():
        # Spaces wipe the last line: Windows' older console prints escape codes as they are.
        print(f"{done}/{total} {label[:60]}".ljust(72), end="\r", file=sys.stderr)


def give(table: pd.DataFrame, out: Path | None) -> None:
    if out:
        write_table(table, out)
    else:
        write(sys.stdout, to_csv(table))


def find_player(players: Iterable[Player], name: str, where: str) -> int:
    listed = list(players)
    for key in (str, str.casefold, spelling_key, any_order_key):
        found = [
            player for player in listed if key(name) in map(key, (player.name, *player.spellings))
        ]
        if len(found) > 1:
            found = [player for player in found if key(player.name) == key(name)] or found
        if len(found) == 1:
            return found[0].id
        if found:
            names = some([player.name for player in found])
            raise PitchloadError(
                f"'{name}' could be more than one player: {names}. "
                "Give the name exactly, or choose the player in the window."
            )
    names = some([player.name for player in listed], 30)
    raise PitchloadError(f"There is no player '{name}' in {where}. It has: {names}.")


def with_passphrase(attempt: Callable[[str | None], _Result]) -> _Result:
    """From the environment, or else asked for at the terminal."""
    try:
        return attempt(places.passphrase())
    except PassphraseNeeded as error:
        if not sys.stdin.isatty():
            raise PitchloadError(f"{error} Put it in PITCHLOAD_PASSPHRASE.") from None
        return attempt(getpass(f"{error}\nPassphrase: "))
