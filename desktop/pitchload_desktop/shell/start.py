"""Starting the application with its window."""

import sys
from pathlib import Path

from pitchload_desktop import places
from pitchload_desktop.shell.app import application
from pitchload_desktop.shell.window import Window
from pitchload_desktop.ui.parts import show_error


def run(folder: Path | None, *, demo: bool = False) -> int:
    app = application()
    window = Window()
    sys.excepthook = lambda kind, error, trace: show_error(window, error)
    window.show()
    app.processEvents()
    window.open_club(folder or places.last_club(), demo=demo)
    return app.exec()
