"""`export load`."""

from argparse import Namespace

from pitchload_desktop.cli.streams import say
from pitchload_desktop.cli.terminal import give
from pitchload_engine.club import Club
from pitchload_engine.reports.load_report import load_table


def export(club: Club, arguments: Namespace) -> None:
    report = club.loads.between(arguments.first, arguments.last, arguments.date, arguments.team)
    if arguments.out and arguments.out.suffix.lower() == ".xlsx":
        from pitchload_engine.reports.load_workbook import write_workbook

        write_workbook(report, arguments.out)
    else:
        give(load_table(report), arguments.out)
    say(" ".join([f"{report.dates}.", *report.notes]) if report.groups else report.why_empty)
