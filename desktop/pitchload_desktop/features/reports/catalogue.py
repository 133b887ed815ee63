"""Every report. The Print menu, the `report` command and the printer all work from this list.

It loads neither Qt nor pandas. A report prints a briefing, to which `club.reports.for_report`
adds anything further that the report of that name needs.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from pitchload_desktop.printing.page import Page
    from pitchload_engine.domain.briefing import Briefing


@dataclass(frozen=True, kw_only=True)
class Report:
    name: str
    """On the command line."""
    title: str
    """Of the document, and in its file's name."""
    layout: str
    """`module:function` under features/. The function takes what `pages` does."""
    for_squad: str = ""
    """Its entry in the Print menu for everyone, if it has one."""
    for_player: str = ""
    """Its entry for the player in view, if it has one."""
    shortcut: str = ""

    def pages(self, briefing: "Briefing", player_id: int | None, room: "QSizeF") -> list["Page"]:
        lay_out = resolve_name(f"pitchload_desktop.features.{self.layout}")
        return list(lay_out(briefing, player_id, room))


_LISTED = [
    Report(
        name="squad",
        title="Squad sheet",
        layout="squad.squad_sheet:pages",
        for_squad="Squad sheet",
        shortcut="Ctrl+P",
    ),
    Report(
        name="coach", title="Coach sheet", layout="reports.coach:pages", for_squad="Coach sheet"
    ),
    Report(
        name="player",
        title="Player report",
        layout="player.report:pages",
        for_player="This player's report",
        for_squad="Every player's report",
    ),
    Report(
        name="decisions",
        title="Rest or play",
        layout="plan.decision_report:pages",
        for_squad="Rest or play, and decisions",
    ),
    Report(
        name="movement",
        title="Movement report",
        layout="movement.report:pages",
        for_squad="Movement report",
    ),
    Report(
        name="audit",
        title="Season audit",
        layout="injuries.audit_report:pages",
        for_squad="Season audit",
    ),
]
REPORTS = {report.name: report for report in _LISTED}
