"""Every report. The Print menu, the `report` command and the printer all work from this list.

It loads neither Qt nor pandas.
"""

from collections.abc import Callable
from datetime import date
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.settings import Settings

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from pitchload_desktop.printing.page import Page
    from pitchload_engine.club import Club
    from pitchload_engine.domain.briefing import Request


class Content(Protocol):
    """What a report prints: a briefing, or a value of its own."""

    @property
    def settings(self) -> Settings: ...

    @property
    def day(self) -> date: ...


class Asked(Struct, frozen=True):
    request: "Request"
    player_id: int | None = None
    first: date | None = None
    last: date | None = None


class Report(Struct, frozen=True, kw_only=True):
    name: str
    """On the command line."""
    title: str
    """Of the document, and in its file's name."""
    layout: str
    """`module:function` under features/. The function takes what `pages` does."""
    prepare: Callable[["Club", Asked, Progress], Content] | None = None
    """Makes its content, with no model. None prints the briefing, with whatever
    `club.reports.for_report` adds to it for this name."""
    for_squad: str = ""
    """Its entry in the Print menu for everyone, if it has one."""
    for_player: str = ""
    """Its entry for the player in view, if it has one."""
    shortcut: str = ""

    def pages(self, content: Content, player_id: int | None, room: "QSizeF") -> list["Page"]:
        lay_out = resolve_name(f"pitchload_desktop.features.{self.layout}")
        return list(lay_out(content, player_id, room))


def _load(club: "Club", asked: Asked, progress: Progress) -> Content:
    report = club.loads.between(asked.first, asked.last, asked.request.day, asked.request.team)
    if not report.groups:
        raise PitchloadError(report.why_empty)
    return report


def _week(club: "Club", asked: Asked, progress: Progress) -> Content:
    week = club.loads.week(asked.request.day, asked.request.team)
    if not week.players:
        raise PitchloadError("No one has a session in that week or before it.")
    return week


_LISTED = [
    Report(
        name="squad",
        title="Squad sheet",
        layout="squad.squad_sheet:pages",
        for_squad="Squad sheet",
        shortcut="Ctrl+P",
    ),
    Report(
        name="coach",
        title="Coach sheet",
        layout="squad.coach_report:pages",
        for_squad="Coach sheet",
    ),
    Report(
        name="load",
        title="Load report",
        layout="load.printed:report_pages",
        prepare=_load,
        for_squad="Load report of the last session",
    ),
    Report(
        name="week",
        title="The week",
        layout="load.printed:week_pages",
        prepare=_week,
        for_squad="The week and its targets",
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
    Report(
        name="case",
        title="Case file",
        layout="injuries.case.report:pages",
        prepare=lambda club, asked, _: club.medical.report_on(asked.player_id, asked.request.day),
        for_player="This player's case file",
    ),
]
REPORTS = {report.name: report for report in _LISTED}
