"""The command line's grammar. It loads neither Qt nor pandas until a command needs them."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pitchload_desktop import VERSION
from pitchload_desktop.cli import import_flags
from pitchload_desktop.cli.display import open_window
from pitchload_desktop.cli.export_flags import TABLES, tables_taking
from pitchload_desktop.cli.streams import say
from pitchload_desktop.features.reports.catalogue import REPORTS
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.model_names import MODELS
from pitchload_engine.domain.planning import LONGEST_SESSION_MINUTES
from pitchload_engine.domain.settings import PAPERS, PARSERS, iso_day, number_between


def _typed(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"'{text}' will not do: give {error}") from None

    return checked


def _add_planned_session(parser: argparse.ArgumentParser) -> None:
    _add_team(parser)
    parser.add_argument(
        "--date",
        type=_typed(iso_day),
        help="the morning in question (default: today, or the day after the last session)",
    )
    parser.add_argument(
        "--type",
        type=str.lower,
        choices=(SessionType.MATCH.value, SessionType.TRAINING.value),
        help="default: a match on a fixture's day",
    )
    parser.add_argument(
        "--minutes",
        type=_typed(number_between(1, LONGEST_SESSION_MINUTES)),
        help="default: each player's usual",
    )
    parser.add_argument(
        "--match-value",
        type=_typed(PARSERS["match_value"]),
        help="how many training days a match is worth",
    )
    parser.add_argument(
        "--certainty",
        type=_typed(PARSERS["certainty"]),
        help="how sure it must be that rest pays, from 0 to 1",
    )


def _add_team(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--team", metavar="NAME", help="one team or group (default: the whole club)"
    )


def _add_dates(parser: argparse.ArgumentParser, about: str) -> None:
    for flag, name in (("--from", "first"), ("--to", "last")):
        parser.add_argument(flag, dest=name, type=_typed(iso_day), metavar="DATE", help=about)


def build_parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--club",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="the club's folder (default: the last one opened)",
    )
    parser = argparse.ArgumentParser(
        prog="pitchload",
        parents=[common],
        description=(
            "Training load and injury risk for club physios. With no command, opens the window."
        ),
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, gives_table: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, parents=[common], help=summary, description=summary)
        if gives_table:
            added.add_argument(
                "--out", type=Path, help="a .csv or .xlsx file (default: standard output)"
            )
        return added

    command("demo", "open an invented club; with no display, write its reports")
    import_flags.add_flags(command("import", "import files, folders or zips"), _typed)
    command("undo", "take back an import").add_argument(
        "--import",
        dest="number",
        type=int,
        metavar="N",
        help="from `export imports` (default: the last)",
    )
    setting = command("set", "change a club setting")
    setting.add_argument("key", help=", ".join(key.replace("_", "-") for key in PARSERS))
    setting.add_argument("value", help='"" goes back to the default')
    export = command("export", "write one of the club's tables", gives_table=True)
    export.add_argument("table", choices=TABLES)
    export.add_argument(
        "--date",
        type=_typed(iso_day),
        help=f"for {tables_taking('--date')}: the morning in question",
    )
    export.add_argument("--player", help="for `player`: a zip of everything held on them")
    _add_team(export)
    _add_dates(export, f"for {tables_taking('--from')}")
    _add_planned_session(
        command("risk", "each player's risk in a planned session", gives_table=True)
    )
    replay = command(
        "replay", "predict past sessions from what was known each morning", gives_table=True
    )
    replay.add_argument("--from", dest="first", type=_typed(iso_day), required=True, metavar="DATE")
    replay.add_argument("--to", dest="last", type=_typed(iso_day), metavar="DATE")
    replay.add_argument("--model", type=str.lower, choices=MODELS, default="headline")
    replay.add_argument(
        "--models", type=Path, metavar="DIR", help="a prior and nets other than the shipped ones"
    )
    replay.add_argument(
        "--month-splits",
        type=_typed(number_between(1, 1000)),
        metavar="N",
        help="instead, score N random splits of whole months",
    )
    report = command("report", "write a report as PDF")
    report.add_argument("report", choices=REPORTS)
    report.add_argument("--out", type=Path, required=True, metavar="F.pdf")
    report.add_argument("--player", help="default: everyone, a page each")
    report.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="default: the club's setting"
    )
    _add_dates(report, "for `load` (default: the last session)")
    _add_planned_session(report)
    command("backup", "save the whole club as one file").add_argument(
        "file", type=Path, metavar="FILE"
    )
    command("restore", "replace the club with a backup").add_argument(
        "file", type=Path, metavar="FILE"
    )
    erase = command("erase", "remove a player from the club and its automatic backups")
    erase.add_argument("player", metavar="PLAYER")
    erase.add_argument("--yes", action="store_true", help="it cannot be undone")
    command("passphrase", "set, change or remove the club's passphrase").add_argument(
        "--remove", action="store_true"
    )
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe or a file its code page.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    arguments = build_parser().parse_args(argv)
    arguments.club = getattr(arguments, "club", None)
    try:
        if arguments.command is None:
            return open_window(arguments.club)
        from pitchload_desktop.cli.running import run

        return run(arguments)
    except PitchloadError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from pitchload_desktop import errors

        say(f"{type(error).__name__}: {error}\n{errors.log(error)}")
        return 1
