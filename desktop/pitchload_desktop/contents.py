"""Every page and dialog. They load pandas and pyqtgraph, so they wait for the first paint."""

from pitchload_desktop.dialogs import printing
from pitchload_desktop.dialogs.changes import ChangesDialog
from pitchload_desktop.dialogs.injury import InjuryDialog
from pitchload_desktop.dialogs.player import PlayerDialog
from pitchload_desktop.dialogs.review import ReviewDialog
from pitchload_desktop.dialogs.settings import SettingsDialog
from pitchload_desktop.pages.data import DataPage
from pitchload_desktop.pages.injuries import InjuriesPage
from pitchload_desktop.pages.model import ModelPage
from pitchload_desktop.pages.movement import MovementPage
from pitchload_desktop.pages.plan import PlanPage
from pitchload_desktop.pages.player import PlayerPage
from pitchload_desktop.pages.squad import SquadPage
from pitchload_engine.readers.documents import SUFFIXES

__all__ = [
    "PAGES",
    "SUFFIXES",
    "ChangesDialog",
    "DataPage",
    "InjuryDialog",
    "PlayerDialog",
    "ReviewDialog",
    "SettingsDialog",
    "printing",
]

PAGES = {
    "Squad": SquadPage,
    "Player": PlayerPage,
    "Plan": PlanPage,
    "Movement": MovementPage,
    "Injuries": InjuriesPage,
    "Model": ModelPage,
    "Data": DataPage,
}
