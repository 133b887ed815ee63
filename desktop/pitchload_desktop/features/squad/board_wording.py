"""The morning board in words, the same on screen, on paper and in `export board`."""

import pandas as pd

from pitchload_desktop.ui import wording
from pitchload_engine.domain.board import Concern, Flag, Item
from pitchload_engine.domain.briefing import Briefing, PlayerBriefing
from pitchload_engine.reports.morning.board import Board, morning_board

TITLE = "To decide today"
NOTHING = "Nothing in the records calls for a decision today."
TAGS = {
    Flag.CONCUSSION: "■ Concussion",
    Flag.LIMIT: "▲ Limit",
    Flag.RETURN: "► Return",
    Flag.WELLNESS: "● Wellness",
    Flag.TEST: "▼ Test",
    Flag.RISK: "△ Risk",
    Flag.LOAD: "◆ Load",
    Flag.SPEED: "○ Speed",
}
ESTIMATED = (Concern.SUGGESTED_LIMIT, Concern.RAISED_RISK)


def risk(briefing: Briefing, listed: PlayerBriefing, item: Item) -> str:
    """The percentage behind an item. Empty for one that rests on facts alone."""
    if item.concern not in ESTIMATED or not (estimate := listed.estimate):
        return ""
    return f"{wording.risk(estimate)}. {estimate.caveat}".rstrip(". ") + "."


def decided(board: Board) -> str:
    told = [f"{p.player.name} ({wording.decided(made).lower()})" for p, made in board.decided]
    return f"Decided: {', '.join(told)}." if told else ""


def out(board: Board) -> str:
    names = [listed.player.name for listed in board.out]
    return f"Out injured: {', '.join(names)}." if names else ""


def table(briefing: Briefing) -> pd.DataFrame:
    """A row for each flag. A line about several players has no `player`."""
    briefing.check_is_whole()
    board, rows = morning_board(briefing), []
    for entry in board.entries:
        name, estimate = entry.listed.player.name, entry.listed.estimate
        for item in entry.items:
            figure = risk(briefing, entry.listed, item)
            rows.append(
                (name, item.concern.flag.value, f"{item.action}. {item.why}. {figure}".strip())
            )
            if item.concern is Concern.SUGGESTED_LIMIT and estimate and estimate.tier != "usual":
                against = wording.against_usual(briefing, estimate)
                rows.append((name, Flag.RISK.value, f"{wording.risk(estimate)}, {against}."))
    rows += [("", flag.value, text) for flag, text in board.notes]
    return pd.DataFrame(rows, columns=["player", "flag", "detail"])
