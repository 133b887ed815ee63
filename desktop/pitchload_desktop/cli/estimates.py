"""The commands that estimate risk, and print it."""

import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

from pitchload_desktop.cli import display
from pitchload_desktop.cli.streams import say, write
from pitchload_desktop.cli.terminal import find_player, give, show_progress
from pitchload_desktop.features.reports.catalogue import REPORTS, Asked, Content
from pitchload_engine.club import Club
from pitchload_engine.domain.briefing import Briefing, Request
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.text import count, day_text
from pitchload_engine.reports import tables
from pitchload_engine.reports.track_record import figure_rows, track_record


def _request(arguments: Namespace) -> Request:
    return Request(
        arguments.date,
        arguments.type,
        arguments.minutes,
        arguments.match_value,
        arguments.certainty,
        team=arguments.team,
    )


def _check_has_players(briefing: Briefing) -> None:
    if briefing.team and not briefing.players:
        raise PitchloadError(
            f"No one is in {briefing.team} on {day_text(briefing.day)}. Give another --date."
        )
    if not briefing.players:
        raise PitchloadError(
            f"The club has no players on {day_text(briefing.day)}. "
            "Import sessions or a squad list, or give a later --date."
        )


def risk(club: Club, arguments: Namespace) -> None:
    briefing = club.reports.briefing(_request(arguments), days=1, progress=show_progress)
    _check_has_players(briefing)
    give(tables.risk(briefing), arguments.out)
    say(
        "\n".join(
            [
                f"{briefing.club_name}, {day_text(briefing.day)}: {briefing.planned}.",
                briefing.basis,
                *briefing.notices,
                *briefing.questions,
            ]
        )
    )


def replay(club: Club, arguments: Namespace) -> None:
    if arguments.last and arguments.last < arguments.first:
        raise PitchloadError("--to is before --from.")
    what = arguments.first, arguments.last, arguments.model, arguments.models
    if arguments.month_splits:
        scores = club.risk.month_splits(*what, int(arguments.month_splits), show_progress)
        give(scores, arguments.out)
        say(
            f"{count(len(scores), 'split')} had injuries to learn from and to test on. "
            "Later months inform earlier ones here, so these scores flatter."
        )
        say(scores.quantile([0.025, 0.5, 0.975]).to_string() if len(scores) else "Not enough data.")
        return
    replay = club.risk.replay(*what, show_progress)
    give(replay.table(), arguments.out)
    record = track_record(replay)
    say("\n".join(record.plainly))
    if record.scores:
        say(
            pd.DataFrame(
                figure_rows(record.scores), columns=["95% intervals", *record.scores.figures]
            ).to_string(index=False)
        )


def _write_report(
    content: Content, report: str, player_id: int | None, out: Path, paper: str | None = None
) -> None:
    display.start_for_printing()
    from pitchload_desktop.features.reports.output import save_pdf

    pages = save_pdf(content, report, player_id, out, paper, show_progress)
    say(f"Wrote {count(pages, 'page')} to {out}")


def report(club: Club, arguments: Namespace) -> None:
    if arguments.out.suffix.lower() != ".pdf":
        raise PitchloadError(
            f"{arguments.out.name}: reports are written as PDF. End the name with .pdf."
        )
    kind = REPORTS[arguments.report]
    if not (kind.for_squad or arguments.player):
        raise PitchloadError("Say whose report it is, with --player.")
    if kind.name in ("load", "week") and arguments.player:
        raise PitchloadError(f"`report {kind.name}` is for a squad, and takes no --player.")
    if kind.name != "load" and (arguments.first or arguments.last):
        raise PitchloadError("--from and --to are for `report load` alone.")
    if kind.prepare:
        player_id = None
        if arguments.player:
            records = club.records()
            listed = records.teams.ever_in(arguments.team)
            players = (player for player in records.players.values() if player.id in listed)
            player_id = find_player(players, arguments.player, arguments.team or "the club")
        first, last = arguments.first, arguments.last
        content = kind.prepare(
            club, Asked(_request(arguments), player_id, first, last), show_progress
        )
        _write_report(content, arguments.report, player_id, arguments.out, arguments.paper)
        return
    briefing = club.reports.briefing(_request(arguments), progress=show_progress)
    _check_has_players(briefing)
    player_id = (
        find_player(
            (listed.player for listed in briefing.players),
            arguments.player,
            f"{briefing.team or 'the squad'} on {day_text(briefing.day)}",
        )
        if arguments.player
        else None
    )
    briefing = club.reports.for_report(briefing, arguments.report, player_id, show_progress)
    _write_report(briefing, arguments.report, player_id, arguments.out, arguments.paper)


def demo(club: Club, arguments: Namespace) -> None:
    club.demo.fill(show_progress)
    briefing = club.reports.briefing()
    say("There is no display, so here are the invented club's reports.")
    for report in ("squad", "player", "decisions", "coach"):
        content = club.reports.for_report(briefing, report, None)
        out = club.folder / f"{report}.pdf"
        _write_report(content, report, None, out)
        write(sys.stdout, f"{out}\n")
