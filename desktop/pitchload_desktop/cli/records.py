"""The commands that undo an import, change a setting and export a table."""

from argparse import Namespace

from pitchload_desktop.cli.export_flags import check_flags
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
from pitchload_engine.reports.load_report import load_table


def undo(club: Club, arguments: Namespace) -> None:
    say(f"Took back {club.history.undo_import(arguments.number).summary}. {UNDONE}")


def change_setting(club: Club, arguments: Namespace) -> None:
    club.edits.set({arguments.key: arguments.value})


def _player(club: Club, arguments: Namespace) -> None:
    if not (arguments.player and arguments.out and arguments.out.suffix.lower() == ".zip"):
        raise PitchloadError("A player's record is a zip. Give --player and --out NAME.zip.")
    player_id = find_player(club.records().players.values(), arguments.player, "the club")
    club.reports.export_player(player_id, arguments.out)


def _load(club: Club, arguments: Namespace) -> None:
    report = club.loads.between(arguments.first, arguments.last, arguments.date, arguments.team)
    if arguments.out and arguments.out.suffix.lower() == ".xlsx":
        from pitchload_engine.reports.load_workbook import write_workbook

        write_workbook(report, arguments.out)
    else:
        give(load_table(report), arguments.out)
    say(" ".join([f"{report.dates}.", *report.notes]) if report.groups else report.why_empty)


def _audit(club: Club, arguments: Namespace) -> None:
    first, last = arguments.first or FIRST_DAY, arguments.last or LAST_DAY
    if last < first:
        raise PitchloadError("--to is before --from.")
    workload = club.risk.features(audits.last_day(club.records()))
    season = audits.season(workload, first, last, "that period", arguments.team)
    give(audits.table(season), arguments.out)
    say(audit_wording.summary(season))


def _cases(club: Club, arguments: Namespace) -> None:
    give(club.medical.cases_table(arguments.date, arguments.team), arguments.out)


def _board(club: Club, arguments: Namespace) -> None:
    request = Request(arguments.date, team=arguments.team)
    briefing = club.reports.briefing(request, days=1, progress=show_progress)
    give(board_wording.table(briefing), arguments.out)
    say("\n".join([f"{day_text(briefing.day)}: {briefing.planned}.", *briefing.notices]))


def _availability(club: Club, arguments: Namespace) -> None:
    briefing = club.reports.briefing(Request(team=arguments.team), days=1)
    give(tables.availability(briefing), arguments.out)


def _table(club: Club, arguments: Namespace) -> None:
    table = club.reports.table(arguments.table, progress=show_progress, team=arguments.team)
    give(table, arguments.out)


_WRITERS = {
    "player": _player,
    "load": _load,
    "audit": _audit,
    "cases": _cases,
    "board": _board,
    "availability": _availability,
}


def export(club: Club, arguments: Namespace) -> None:
    check_flags(arguments)
    _WRITERS.get(arguments.table, _table)(club, arguments)
