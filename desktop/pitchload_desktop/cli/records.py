"""The commands that bring records in and take them out."""

from argparse import Namespace

from pitchload_desktop.cli import loads
from pitchload_desktop.cli.streams import say
from pitchload_desktop.cli.terminal import find_player, give, show_progress
from pitchload_desktop.features.injuries import audit_wording
from pitchload_desktop.features.squad import board_wording
from pitchload_engine.backups.safekeeping import UNDONE
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical import audits
from pitchload_engine.reports import tables


def undo(club: Club, arguments: Namespace) -> None:
    say(f"Took back {club.history.undo_import(arguments.number).summary}. {UNDONE}")


def set_one(club: Club, arguments: Namespace) -> None:
    club.edits.set({arguments.key: arguments.value})


def export(club: Club, arguments: Namespace) -> None:
    if (arguments.table == "player") != bool(arguments.player):
        raise PitchloadError("`export player` and --player go together.")
    if arguments.team and arguments.table in ("player", "imports"):
        raise PitchloadError(f"`export {arguments.table}` is not by team, and takes no --team.")
    if arguments.player:
        if not arguments.out or arguments.out.suffix.lower() != ".zip":
            raise PitchloadError("A player's record is a zip of tables. Add --out NAME.zip.")
        club.reports.export_player(
            find_player(club.records().players.values(), arguments.player, "the club"),
            arguments.out,
        )
    elif arguments.table == "load":
        loads.export(club, arguments)
    elif arguments.table == "audit":
        season = audits.season(
            club.risk.features(audits.last_day(club.records())),
            arguments.first or FIRST_DAY,
            arguments.last or LAST_DAY,
            "that period",
            arguments.team,
        )
        give(audits.table(season), arguments.out)
        say(audit_wording.summary(season))
    elif arguments.first or arguments.last:
        raise PitchloadError("--from and --to are for `audit` and `load` alone.")
    elif arguments.table == "cases":
        give(club.medical.cases_table(arguments.date, arguments.team), arguments.out)
    elif arguments.table == "board":
        request = Request(arguments.date, team=arguments.team)
        briefing = club.reports.briefing(request, days=1, progress=show_progress)
        give(board_wording.table(briefing), arguments.out)
        say("\n".join([f"{day_text(briefing.day)}: {briefing.planned}.", *briefing.notices]))
    elif arguments.date:
        raise PitchloadError(f"`export {arguments.table}` takes no --date.")
    elif arguments.table == "availability":
        give(
            tables.availability(club.reports.briefing(Request(team=arguments.team), days=1)),
            arguments.out,
        )
    else:
        give(
            club.reports.table(arguments.table, progress=show_progress, team=arguments.team),
            arguments.out,
        )
