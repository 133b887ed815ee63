"""The Qt application."""

import sys
from functools import cache
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import pitchload_resources
from pitchload_desktop import places
from pitchload_desktop.ui import theme


@cache
def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("Pitchload")
    app.setWindowIcon(QIcon(str(pitchload_resources.ROOT / "icon.png")))
    app.setStyle("Fusion")
    app.setFont(theme.font(13))
    return app


def run(folder: Path | None, *, demo: bool = False) -> int:
    from pitchload_desktop.shell.window import Window
    from pitchload_desktop.ui.parts import show_error

    app = application()
    window = Window()
    sys.excepthook = lambda kind, error, trace: show_error(window, error)
    window.show()
    app.processEvents()
    window.open_club(folder or places.last_club(), demo=demo)
    return app.exec()
