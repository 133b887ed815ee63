"""The window's menus and shortcuts. Each entry is a line: its text, its action, what it needs."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from pitchload_desktop.features.history import steps
from pitchload_desktop.features.reports.catalogue import REPORTS
from pitchload_desktop.shell.commands import Commands
from pitchload_desktop.ui.page import Page, Printable
from pitchload_desktop.ui.workspace import Workspace

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_ENDINGS = {False: "…", True: " as PDF…"}
_DAILY = [Printable("squad"), Printable("coach")]
"""For Squad, and for any page with no report of its own."""
Need = Callable[[Workspace], bool]


class Views(Struct, frozen=True):
    """What the View menu offers."""

    pages: Sequence[str]
    show_page: Callable[[str], object]
    theme: str
    set_theme: Callable[[str], object]


def _club(workspace: Workspace) -> bool:
    return workspace.is_open


def _saved_club(workspace: Workspace) -> bool:
    return workspace.is_open and workspace.club.exists


def _players(workspace: Workspace) -> bool:
    return workspace.is_open and bool(workspace.briefing.players)


def _current(workspace: Workspace) -> bool:
    """For a form that is filled from the records in view, and would save old values back."""
    return workspace.is_current


def _current_players(workspace: Workspace) -> bool:
    return _current(workspace) and _players(workspace)


class _Entries:
    """Keeps each entry enabled for as long as it has what it needs."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def require(self, action: QAction, need: Need) -> None:
        workspace = self._workspace

        def enable() -> None:
            action.setEnabled(need(workspace))

        workspace.changed.connect(enable)
        workspace.outdated.connect(enable)
        enable()

    def add(
        self,
        menu: QMenu,
        text: str,
        action: Callable[[], object],
        need: Need | None = None,
        keys: str = "",
    ) -> QAction:
        """`keys` is one shortcut, or several with spaces between."""
        added = menu.addAction(text)
        added.setShortcuts([QKeySequence(shortcut) for shortcut in keys.split()])
        added.triggered.connect(lambda: action())
        if need:
            self.require(added, need)
        return added


def _offer_in_view(menu: QMenu, window: QMainWindow, commands: Commands) -> None:
    """Puts the reports of the pages in view at the top, in place of those that were there."""
    for action in menu.actions():
        if action.isSeparator():
            break
        menu.removeAction(action)
        action.deleteLater()
    pages = [page for page in window.findChildren(Page) if page.isVisible()]
    for offered in [offered for page in pages for offered in page.printables()] or _DAILY:
        title = REPORTS[offered.report].title
        for as_pdf, ending in _ENDINGS.items():
            action = QAction(title + ending, menu)
            action.triggered.connect(partial(_send, commands, offered, as_pdf))
            menu.insertAction(next(a for a in menu.actions() if a.isSeparator()), action)


def _send(commands: Commands, offered: Printable, as_pdf: bool, *_: object) -> None:
    if offered.send:
        offered.send(as_pdf)
    else:
        commands.print_report(
            offered.report, alone=offered.alone, as_pdf=as_pdf, audit=offered.audit
        )


def _fill_print_menu(
    menu: QMenu, window: QMainWindow, entries: _Entries, commands: Commands
) -> None:
    entries.require(menu.menuAction(), _players)
    menu.aboutToShow.connect(partial(_offer_in_view, menu, window, commands))
    menu.addSeparator()
    for as_pdf, ending in _ENDINGS.items():
        every = menu.addMenu("All reports" + ending.removesuffix("…"))
        for report in REPORTS.values():
            for alone, text in ((True, report.for_player), (False, report.for_squad)):
                if text:
                    action = partial(commands.print_report, report.name, alone=alone, as_pdf=as_pdf)
                    keys = "" if as_pdf or alone else report.shortcut
                    entries.add(every, f"{text}…", action, _players, keys)


def build_menus(
    window: QMainWindow, workspace: Workspace, commands: Commands, views: Views
) -> QMenu:
    """Returns the Print menu, which the top bar shows too."""
    entries, keeping = _Entries(workspace), commands.keeping
    add, bar = entries.add, window.menuBar()

    file = bar.addMenu("&File")
    add(file, "Import files…", commands.choose_files, _club, "Ctrl+I")
    add(file, "Import a folder…", commands.choose_folder, _club, "Ctrl+Shift+I")
    printing = file.addMenu("Print")
    _fill_print_menu(printing, window, entries, commands)
    file.addSeparator()
    add(file, "Open or start a club…", commands.choose_club, keys="Ctrl+O")
    add(file, "Open the demo club", commands.open_demo)
    file.addSeparator()
    add(file, "Back up to a file…", keeping.back_up, _saved_club)
    add(file, "Set or change the passphrase…", keeping.change_passphrase, _saved_club)
    add(file, "Erase a player from the backups…", keeping.erase_former, _saved_club)
    add(file, "Restore a backup…", keeping.restore)
    file.addSeparator()
    add(file, "Quit", window.close, keys="Ctrl+Q")

    edit = bar.addMenu("&Edit")
    add(edit, "Undo", partial(steps.undo_latest, window, workspace), _club, "Ctrl+Z")
    add(edit, "Redo", partial(steps.redo_latest, window, workspace), _club, "Ctrl+Shift+Z Ctrl+Y")
    add(edit, "History of changes…", commands.show_history, _club, "Ctrl+H")
    edit.addSeparator()
    add(edit, "Add a player…", commands.add_player, _club, "Ctrl+Shift+N")
    add(edit, "Add an injury…", commands.add_injury, _current_players, "Ctrl+N")
    edit.addSeparator()
    add(edit, "Teams and groups…", commands.edit_teams, _saved_club)
    add(edit, "Club settings…", commands.edit_settings, _current, "Ctrl+,")
    add(edit, "Your name…", commands.change_author, _club)

    view = bar.addMenu("&View")
    for number, name in enumerate(views.pages, 1):
        add(view, name, partial(views.show_page, name), keys=f"Ctrl+{number}")
    view.addSeparator()
    themes = QActionGroup(view)
    for choice, title in _THEMES.items():
        action = themes.addAction(add(view, title, partial(views.set_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == views.theme)

    add(bar.addMenu("&Help"), "Guide", commands.show_guide, keys="F1")
    return printing
