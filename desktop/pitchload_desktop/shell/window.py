"""The main window: pages down the left, and the actions that are always in reach."""

from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from pitchload_desktop import places
from pitchload_desktop.shell.app import application
from pitchload_desktop.shell.commands import Commands
from pitchload_desktop.shell.menus import Views, build_menus
from pitchload_desktop.shell.preloading import preload
from pitchload_desktop.shell.status_bar import StatusBar
from pitchload_desktop.shell.top_bar import TopBar
from pitchload_desktop.shell.welcome import START, Welcome
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.cover import Cover
from pitchload_desktop.ui.page import Page
from pitchload_desktop.ui.parts import button, column, frame, label, row
from pitchload_desktop.ui.workspace import Workspace

PAGE_NAMES = ("Squad", "Load", "Player", "Plan", "Movement", "Injuries", "Tests", "Model", "Data")
# Pages and dialogs load pandas or pyqtgraph, so none is imported before the first paint.
_PAGE_MODULES = {name: f"pitchload_desktop.features.{name.lower()}.page" for name in PAGE_NAMES}


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._saved = QSettings(str(places.home() / "window.ini"), QSettings.Format.IniFormat)
        self.theme_choice = str(self._saved.value("theme", "system"))
        theme.apply(application(), self.theme_choice)
        self.workspace = workspace = Workspace(self)
        self.commands = commands = Commands(self, workspace, self._saved, self.open_club)
        self.import_paths, self.print_report = commands.import_paths, commands.print_report
        self.preloading = preload(workspace.jobs, map(self._page, PAGE_NAMES))
        self.pages: dict[str, Any] = {}
        self._page_name = PAGE_NAMES[0]
        self.top_bar, self._stack = TopBar(workspace), QStackedWidget()
        self.top_bar.import_button.clicked.connect(commands.choose_files)
        self.welcome = Welcome(commands.choose_files, commands.add_player, commands.open_demo)
        self._stack.addWidget(self.welcome)
        self.page_buttons = {
            name: button(name, partial(self.show_page, name), "page") for name in PAGE_NAMES
        }
        for page_button in self.page_buttons.values():
            page_button.setCheckable(True)
        self._club_name, self._invented = (
            label(role="strong", wrap=True),
            label(role="alert", wrap=True),
        )
        side = frame(
            "side",
            column(
                label(" Pitchload", "title"),
                *self.page_buttons.values(),
                None,
                self._club_name,
                self._invented,
                margin=10,
                spacing=6,
            ),
        )
        side.setFixedWidth(132)
        body = frame("", column(self._stack))
        self._cover = Cover(body, workspace.refresh)
        main = column(self.top_bar, body, grow=body, spacing=0)
        self.setCentralWidget(frame("", row(side, main, grow=main, spacing=0)))
        self.setStatusBar(StatusBar(workspace))
        views = Views(PAGE_NAMES, self.show_page, self.theme_choice, self.set_theme)
        self.top_bar.print_button.setMenu(build_menus(self, workspace, commands, views))
        self.setAcceptDrops(True)
        self.setWindowTitle("Pitchload")
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self.restoreGeometry(self._saved.value("geometry", QByteArray()))  # type: ignore[arg-type]
        workspace.changed.connect(self._redraw)
        workspace.outdated.connect(self._cover.wait)
        workspace.stopped.connect(self._cover.stop)
        workspace.player_wanted.connect(self._show_player)
        workspace.sessions_imported.connect(self._show_load)
        workspace.source_wanted.connect(self._show_source)
        workspace.report_wanted.connect(
            lambda report, audit: self.print_report(report, audit=audit)
        )
        workspace.jobs.failed.connect(self._failed)

    def open_club(self, folder: Path, *, demo: bool = False) -> None:
        # The first page is made while the worker reads the club.
        self.workspace.jobs.run(
            "Starting",
            lambda progress: import_module("pitchload_engine.club"),
            lambda _: self._page("Squad"),
        )
        self.workspace.open(folder, demo=demo, then=self._opened)

    def _opened(self) -> None:
        self.preloading.start()
        if self.workspace.club.exists:
            self.commands.ask_author()

    def _failed(self, error: Exception) -> None:
        if not self.workspace.is_open:
            self.welcome.say(
                "The club could not be opened",
                "Use File, then Open or start a club.",
                can_act=False,
            )
        self.commands.keeping.explain(error)

    def _redraw(self) -> None:
        self._cover.lift()
        settings = self.workspace.records.settings
        self._club_name.setText((settings.name or self.workspace.club.folder.name)[:60])
        self._invented.setText("Invented data" if settings.invented == "yes" else "")
        self.setWindowTitle(self.workspace.briefing.club_name)
        self.show_page(self._page_name)

    def show_page(self, name: str) -> None:
        self._page_name, workspace = name, self.workspace
        self.commands.is_player_in_view = name == "Player"
        for title, page_button in self.page_buttons.items():
            page_button.setChecked(title == name)
        if not workspace.is_open:
            return
        if not (workspace.briefing.players or (name == "Data" and workspace.club.exists)):
            earlier = (
                "No players on this day",
                "The records begin later. Choose a later date at the top.",
            )
            if workspace.team:
                earlier = (
                    f"No one is in {workspace.team} on this day",
                    "Choose another team or date at the top, or use Edit, then Teams and groups.",
                )
            self.welcome.say(*(earlier if workspace.records.players else START))
            self._stack.setCurrentWidget(self.welcome)
            return
        self._stack.setCurrentWidget(self._page(name))

    def _page(self, name: str) -> Any:
        if name not in self.pages:
            kind = getattr(import_module(_PAGE_MODULES[name]), f"{name}Page")
            self.pages[name] = kind(self.workspace)
            self._stack.addWidget(self.pages[name])
        return self.pages[name]

    def _show_player(self, player_id: int) -> None:
        self.workspace.chosen_player = player_id
        if "Player" in self.pages:
            self.pages["Player"].invalidate()
        self.show_page("Player")

    def _show_load(self, day: date) -> None:
        """A new club's first import leads to the squad instead."""
        if self.workspace.briefing.players:
            self._page("Load").show_day(day)
            self.show_page("Load")

    def _show_source(self, player_id: int, day: date) -> None:
        self.show_page("Data")
        self.pages["Data"].look_up(player_id, day)

    def set_theme(self, choice: str) -> None:
        self.theme_choice = choice
        theme.apply(application(), choice)
        for page in self.findChildren(Page):
            page.invalidate()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.workspace.is_open and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.import_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._saved.setValue("geometry", self.saveGeometry())
        self._saved.setValue("theme", self.theme_choice)
        self._saved.sync()
        self.workspace.jobs.close()
