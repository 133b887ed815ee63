"""The tables that `pitchload export` writes, and the flags that each takes beside --out."""

from argparse import Namespace

from pitchload_engine.domain.errors import PitchloadError

TABLES = {
    "sessions": ("--team",),
    "injuries": ("--team",),
    "board": ("--team", "--date"),
    "cases": ("--team", "--date"),
    "illnesses": ("--team",),
    "players": ("--team",),
    "days": ("--team",),
    "load": ("--team", "--date", "--from", "--to"),
    "wellness": ("--team",),
    "decisions": ("--team",),
    "tests": ("--team",),
    "movement": ("--team",),
    "audit": ("--team", "--from", "--to"),
    "availability": ("--team",),
    "imports": (),
    "changes": ("--team",),
    "player": ("--player",),
}


def tables_taking(flag: str) -> str:
    return ", ".join(f"`{table}`" for table, flags in TABLES.items() if flag in flags)


def check_flags(arguments: Namespace) -> None:
    """A flag that was ignored would pass a whole table off as a part of it."""
    given = {
        "--team": arguments.team,
        "--date": arguments.date,
        "--from": arguments.first,
        "--to": arguments.last,
        "--player": arguments.player,
    }
    for flag, value in given.items():
        if value and flag not in TABLES[arguments.table]:
            raise PitchloadError(
                f"`export {arguments.table}` takes no {flag}, which is for {tables_taking(flag)}."
            )
