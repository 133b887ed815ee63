"""The coach sheet's layout is handed only what a coach may see, never the briefing."""

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.squad import coach_sheet as layout
from pitchload_desktop.printing.page import Page
from pitchload_engine.domain.briefing import Briefing
from pitchload_engine.domain.coach import coach_sheet


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    return layout.pages(coach_sheet(briefing), room)
