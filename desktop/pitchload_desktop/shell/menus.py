"""The window's menus and shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from pitchload_desktop.shell.guide import GuideDialog

if TYPE_CHECKING:
    from pitchload_desktop.shell.window import Window

# Title -> (report, whether it is for the player in view alone)
_REPORTS = {
    "Squad sheet": ("squad", False),
    "Coach sheet": ("coach", False),
    "This player's report": ("player", True),
    "Every player's report": ("player", False),
    "Rest or play, and decisions": ("decisions", False),
    "Movement report": ("movement", False),
    "Season audit": ("audit", False),
}


def _add(menu: QMenu, text: str, action: Callable[[], object], keys: str = "") -> QAction:
    added = menu.addAction(text)
    added.setShortcut(QKeySequence(keys))
    added.triggered.connect(lambda: action())
    return added


def build_menus(window: "Window") -> None:
    bar, workspace = window.menuBar(), window.workspace
    file, edit, view = bar.addMenu("&File"), bar.addMenu("&Edit"), bar.addMenu("&View")
    need_a_club = [
        _add(file, "Import files…", window.choose_files, "Ctrl+I"),
        _add(file, "Import a folder…", window.choose_folder, "Ctrl+Shift+I"),
        _add(edit, "Add a player…", window.add_player, "Ctrl+Shift+N"),
    ]
    settings = _add(edit, "Club settings…", window.edit_settings, "Ctrl+,")
    printing = file.addMenu("Print")
    injury = _add(edit, "Add an injury…", window.add_injury, "Ctrl+N")
    need_players = [printing.menuAction()]
    for as_pdf, heading in ((False, "{}…"), (True, "{} as PDF…")):
        for title, (report, alone) in _REPORTS.items():
            keys = "Ctrl+P" * (report == "squad" and not as_pdf)
            need_players.append(
                _add(
                    printing,
                    heading.format(title),
                    partial(window.print_report, report, alone=alone, as_pdf=as_pdf),
                    keys,
                )
            )
        printing.addSeparator()
    window.top_bar.print_button.setMenu(printing)
    file.addSeparator()
    _add(file, "Open or start a club…", window.choose_club, "Ctrl+O")
    _add(file, "Open the demo club", window.open_demo)
    file.addSeparator()
    need_saving = [
        _add(file, "Back up to a file…", window.keeping.back_up),
        _add(file, "Set or change the passphrase…", window.keeping.change_passphrase),
        _add(file, "Erase a player from the backups…", window.keeping.erase_former),
    ]
    _add(file, "Restore a backup…", window.keeping.restore)
    file.addSeparator()
    _add(file, "Quit", window.close, "Ctrl+Q")
    edit.addSeparator()
    need_a_club.append(_add(edit, "Undo a change…", window.undo_a_change, "Ctrl+Z"))

    for number, name in enumerate(window.page_buttons, 1):
        _add(view, name, partial(window.show_page, name), f"Ctrl+{number}")
    view.addSeparator()
    themes = QActionGroup(view)
    for choice, title in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
        action = themes.addAction(_add(view, title, partial(window.set_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == window.theme_choice)

    _add(bar.addMenu("&Help"), "Guide", lambda: GuideDialog(window).show(), "F1")

    def enable() -> None:
        for action in need_a_club:
            action.setEnabled(workspace.is_open)
        for action in need_saving:
            action.setEnabled(workspace.is_open and workspace.club.exists)
        for action in need_players:
            action.setEnabled(workspace.is_open and bool(workspace.briefing.players))
        # These forms are filled from the records in view, and would save old values back.
        settings.setEnabled(workspace.is_current)
        injury.setEnabled(workspace.is_current and bool(workspace.briefing.players))

    workspace.changed.connect(enable)
    workspace.outdated.connect(enable)
    enable()
